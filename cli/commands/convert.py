"""`plank convert`."""

from dataclasses import dataclass
from typing import BinaryIO, Literal, cast

import click

from plank._files.reading import Context
from plank._formats.game_text import Notation
from plank._formats.table import FORMATS, OUTPUT_NOTATIONS, notation_for, writer_of
from plank._formats.writing import Written, losses, pack, write_game
from plank._messages.findings import Fault
from plank._messages.languages import Language
from plank._messages.translation import _
from plank._records import editing
from plank._records.game import Game
from plank._records.rearranging import Renumbering, rearrange
from plank._rules.symmetry import Symmetry

from ..errors import Failure, usage_error
from ..files.output_names import Content
from ..options.common import choice, jobs_option, pass_session, reads_games, writes
from ..options.language import language_option
from ..session import Session

_Droppable = Literal["comments", "variations", "tags"]
_Mirror = Literal["left-right", "top-bottom"]


@dataclass(frozen=True)
class _Conversion:
    notation: Notation
    language: Language
    drop: tuple[_Droppable, ...]
    one_line: bool
    mirrors: tuple[_Mirror, ...]
    rows: Renumbering | None

    def __call__(self, game: Game, context: Context) -> Written:
        if "variations" in self.drop:
            editing.drop_variations(game)
        if "tags" in self.drop:
            editing.drop_tags(game)
        if "comments" in self.drop:
            editing.drop_comments(game)
        if self.one_line:
            editing.join_comment_lines(game)
        if self.mirrors or self.rows:
            mirror = Symmetry("left-right" in self.mirrors, "top-bottom" in self.mirrors)
            context.warnings.extend(rearrange(game, mirror, self.rows))
        context.warnings.extend(losses(game, self.notation))
        return write_game(game, self.notation, self.language, self.one_line)


@click.command("convert")
@click.option(
    "--to",
    type=choice(*OUTPUT_NOTATIONS),
    help="The default follows the name of the output file, and is otherwise short.",
)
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
@pass_session
def command(
    session: Session,
    to: Notation | None,
    language: Language | None,
    drop: tuple[_Droppable, ...],
    one_line: bool,
    bom: bool,
    mirrors: tuple[_Mirror, ...],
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
    notation = to or notation_for(session.destination) or "short"
    if one_line and notation in ("csv", "xlsx"):
        message = _(
            "--one-line does not go with {notation}, which has one move a row", notation=notation
        )
        raise usage_error(message)
    if bom and notation != "csv":
        raise usage_error(_("--bom is only for CSV; add --to csv"))
    conversion = _Conversion(notation, language or "en", drop, one_line, mirrors, rows)
    if FORMATS[notation].is_text:
        session.write_games(session.values(conversion), bom=bom)
        return
    writer_of(notation)  # A missing extra is reported before anything is read.
    with session.output(content=cast(Content, notation)) as output:
        try:
            pack(session.values(conversion), notation, cast(BinaryIO, output.as_file()))
        except Fault as fault:
            raise Failure(fault.message) from None
