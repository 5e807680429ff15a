"""`plank replay`."""

import time
from collections.abc import Iterator

import click

from plank._files.reading import Context, Reader
from plank._messages.languages import Language
from plank._records.game import Game
from plank._render.replay import replay

from ..console import Console
from ..options.common import (
    Seconds,
    pass_console,
    reads_games,
    writes,
)
from ..options.language import language_option
from ..output import (
    open_report,
)


def numbered(game: Game, context: Context) -> tuple[Game, int]:
    return game, context.number


@click.command("replay")
@click.option("--step", is_flag=True, help="Step back and forth with the arrow keys; ? gives help.")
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
      plank replay --variations --lang es games.plank
    """
    games: Iterator[tuple[Game, int]] = console.follow(reader.read(numbered, grain=1))
    if step:
        from ..interactive.viewer import view

        view(console, reader, games, language, delay, destination)
        return
    with open_report(console, destination, reader) as output:
        for game, number in games:
            console.end_progress()
            letters = language or game.language
            for frame in replay(game, number, letters, variations, output.colours, output.locale):
                if delay and not output.is_empty:
                    output.flush()
                    time.sleep(delay)
                output.write(frame)
