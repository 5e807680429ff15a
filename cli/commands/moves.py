"""`plank moves`."""

import click

from plank._files import Context, Reader
from plank._messages import Language
from plank._notation import short_move, writable_moves
from plank._records import At, Game

from ..console import Console
from ..options.common import pass_console, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..output import open_report


@click.command("moves")
@position_options
@letters_option
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    position: str | None,
    deal: str | None,
    at: At | None,
    language: Language | None,
) -> None:
    """List the legal moves, one a line.

    With several games, a blank line comes between their lists.

    \b
    Examples:
      plank moves --deal rrwbbb/rrwwwb
      plank example | plank moves --at 5
    """

    def listing(game: Game, context: Context) -> str:
        letters = language or game.language
        moves = writable_moves(game.position_at(at))
        return "".join(short_move(move, letters) + "\n" for move in moves)

    with open_report(console, destination, reader) as output:
        for index, text in enumerate(given_games(console, reader, listing, position, deal)):
            output.write(f"\n{text}" if index else text)
