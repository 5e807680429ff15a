"""`plank position`."""

import click

from plank._files.reading import Context
from plank._messages.languages import Language
from plank._notation.positions import write_position
from plank._records.game import Game

from ..options.common import pass_session, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..session import Session


@click.command("position")
@click.option("--all", "every", is_flag=True, help="The start, and one after each main-line move.")
@position_options
@letters_option
@writes
@pass_session
def command(
    session: Session,
    every: bool,
    position: str | None,
    deal: str | None,
    at: int | None,
    language: Language | None,
) -> None:
    """Print a position string for each game.

    \b
    Examples:
      plank example | plank position --at 2
      plank position --all games.plank
    """

    def strings(game: Game, context: Context) -> str:
        letters = language or game.language
        moves = game.moves_until(at)
        positions = game.start.walk(moves) if every else [game.start.after(moves)]
        return "".join(write_position(each, letters) + "\n" for each in positions)

    with session.report() as output:
        for text in given_games(session, strings, position, deal):
            output.write(text)
