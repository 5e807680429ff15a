"""`plank convert`."""

from dataclasses import dataclass

import click

from plank._collection.tasks import Context
from plank._formats.game_text import Notation
from plank._formats.table import NOTATIONS, notation_for
from plank._formats.writing import Written, losses, write_game
from plank._messages.languages import Language
from plank._records import editing
from plank._records.game import Game
from plank._records.rearranging import Renumbering, rearrange
from plank._rules.symmetry import Symmetry

from ..language import language_option
from ..options import choice, jobs_option, pass_session, reads_games, writes
from ..session import Session


@dataclass(frozen=True)
class _Conversion:
    notation: Notation
    language: Language
    drop: tuple[str, ...]
    one_line: bool
    mirrors: tuple[str, ...]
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
    type=choice(*NOTATIONS),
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
    drop: tuple[str, ...],
    one_line: bool,
    mirrors: tuple[str, ...],
    rows: Renumbering | None,
) -> None:
    """Write games in another notation or language.

    short, words and json keep everything. csv, one move a row, has no place for variations.

    \b
    Examples:
      plank example | plank convert --to words --lang es
      plank convert --to json --drop comments games.plank
      plank convert --mirror left-right --renumber top games.plank
    """
    notation = to or notation_for(session.destination) or "short"
    if one_line and notation == "csv":
        raise click.UsageError("--one-line does not go with csv, which has one move a row")
    conversion = _Conversion(notation, language or "en", drop, one_line, mirrors, rows)
    session.write_games(session.values(conversion))
