"""`plank perft`."""

import click

from plank._files import Context, Reader
from plank._messages import pgettext
from plank._records import At, Game
from plank._rules import Position, legal_moves, perft

from ..console import Console
from ..options.common import pass_console, writes
from ..options.position import given_games, position_options
from ..output import open_report


@click.command("perft")
@click.argument("depth", type=click.IntRange(0))
@position_options
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    depth: int,
    position: str | None,
    deal: str | None,
    at: At | None,
) -> None:
    """Count the legal sequences of exactly DEPTH moves.

    For testing a move generator. A won game has no moves, a forced pass is one, and the first
    plate has one row.

    \b
    Examples:
      plank perft 3 --deal rrwwbb/rrwwbb
      plank example | plank perft 2 --at 4
    """

    def start(game: Game, context: Context) -> Position:
        return game.position_at(at)

    with open_report(console, destination, reader) as output:
        for each in given_games(console, reader, start, position, deal):
            output.write(f"{_count(console, each, depth)}\n")


def _count(console: Console, position: Position, depth: int) -> int:
    """Two moves at a time from the top, to have progress to show."""
    ahead = 2 if depth > 3 else 0
    branches = [position]
    for _ in range(ahead):
        branches = [each.play(move) for each in branches for move in legal_moves(each)]
    console.start_progress(pgettext("progress", "branches"), len(branches))
    total = 0
    for done, branch in enumerate(branches):
        console.progress(done)
        total += perft(branch, depth - ahead)
    console.end_progress()
    return total
