"""`plank position`."""

import click

from plank._files import Context, Reader
from plank._messages import Language
from plank._notation import write_position
from plank._records import At, Game

from ..console import Console
from ..options.common import pass_console, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..output import open_report


@click.command("position")
@click.option("--all", "every", is_flag=True, help="The start, and one after each main-line move.")
@position_options
@letters_option
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    every: bool,
    position: str | None,
    deal: str | None,
    at: At | None,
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

    with open_report(console, destination, reader) as output:
        for text in given_games(console, reader, strings, position, deal):
            output.write(text)
