"""`plank replay`."""

import sys
import time
from collections.abc import Iterator

import click

from plank._files import Context, Reader
from plank._messages import Language, _
from plank._records import At, Game
from plank._render import replay_frames

from ..console import Console, is_terminal
from ..help import usage_error
from ..options.common import Seconds, pass_console, reads_games, writes
from ..options.language import language_option
from ..options.position import move_address
from ..output import open_report


@click.command("replay")
@click.option(
    "--step",
    is_flag=True,
    help="Open a board to step through, try moves and annotate on; ? gives help.",
)
@click.option(
    "--at",
    type=move_address,
    metavar="N",
    help="Start at move N; 8v1 is move 8 in variation 1.",
)
@click.option("--delay", type=Seconds(), metavar="S", help="Play by itself, S seconds a move.")
@click.option("--variations", is_flag=True, help="Show the side lines too.")
@language_option("The language of letters and labels. The default is each game's own.")
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    step: bool,
    at: At | None,
    delay: float | None,
    variations: bool,
    language: Language | None,
) -> None:
    """Show games move by move.

    Each move comes with the board, the hands and its comments. [wA] is the last move, (w ) is
    where it came from, and *wA* and #wA# are a winning line.

    \b
    Examples:
      plank example | plank replay
      plank replay --step --at 8 games.plank
      plank replay --variations --lang es games.plank
    """
    if step:
        if destination or not is_terminal(sys.stdout):
            raise usage_error(_("--step needs a terminal; leave it out to get the replay as text"))
        from ..interactive.viewer import view

        view(console, reader, at or 0, language, delay)
        return

    def numbered(game: Game, context: Context) -> tuple[Game, int]:
        game.find(at)  # A game that lacks the move is reported, and left out.
        return game, context.number

    games: Iterator[tuple[Game, int]] = console.follow(reader.read(numbered, grain=1))
    with open_report(console, destination, reader) as output:
        for game, number in games:
            console.end_progress()
            letters = language or game.language
            colours, locale = output.colours, output.locale
            for frame in replay_frames(game, number, letters, variations, colours, locale, at or 0):
                if delay and not output.is_empty:
                    output.flush()
                    time.sleep(delay)
                output.write(frame)
