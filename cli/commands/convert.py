"""`plank convert`."""

import click

from plank._files import Reader, Writing
from plank._files.conversion import Conversion, Droppable, Mirror
from plank._formats import FORMATS
from plank._messages import Language, _
from plank._records.editing import Renumbering

from ..console import Console
from ..help import usage_error
from ..options.common import choice, jobs_option, pass_console, reads_games, to_option, writes
from ..options.language import language_option
from ..output import write_games


@click.command("convert")
@to_option(like_input=False)
@language_option("The language of letters and sentences. The default is en.")
@click.option(
    "--drop",
    type=choice("comments", "variations", "tags"),
    multiple=True,
    help="Leave these out; repeat for more. Deal, Position and Players always stay.",
)
@click.option(
    "--one-line", is_flag=True, help="One game a line. Line breaks in comments become spaces."
)
@click.option(
    "--bom", is_flag=True, help="Start CSV with the mark that Excel needs to show accents."
)
@click.option(
    "--mirror",
    "mirrors",
    type=choice("left-right", "top-bottom"),
    multiple=True,
    help="Mirror the table; repeat for both.",
)
@click.option(
    "--renumber",
    "rows",
    type=choice("first", "top"),
    help="Renumber rows so that the first plate is row 12, or so that the top row is 1.",
)
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    writing: Writing,
    language: Language | None,
    drop: tuple[Droppable, ...],
    one_line: bool,
    bom: bool,
    mirrors: tuple[Mirror, ...],
    rows: Renumbering | None,
) -> None:
    """Write games in another notation or language.

    short, words and json keep everything. csv and xlsx, one move a row, have no place for
    variations.

    \b
    Examples:
      plank example | plank convert --to words --lang es
      plank convert --to json --drop comments games.plank
      plank convert -o games.xlsx games.plank
      plank convert --mirror left-right --renumber top games.plank
    """
    notation = writing.choose()
    if one_line and FORMATS[notation].is_sheet:
        message = _(
            "--one-line does not go with {notation}, which has one move a row", notation=notation
        )
        raise usage_error(message)
    if bom and not FORMATS[notation].keeps_bom:
        raise usage_error(_("--bom is only for CSV; add --to csv"))
    conversion = Conversion(notation, language or "en", drop, one_line, mirrors, rows)
    write_games(
        console, console.follow(reader.read(conversion)), destination, reader, notation, bom
    )
