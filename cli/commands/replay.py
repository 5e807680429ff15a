"""`plank replay`."""

import time
from collections.abc import Iterator

import click

from plank._files.reading import Context
from plank._messages.languages import Language
from plank._records.game import Game
from plank._render.replay import replay

from ..options.common import Seconds, game_option, pass_session, reads_games, writes
from ..options.language import language_option
from ..session import Session


def numbered(game: Game, context: Context) -> tuple[Game, int]:
    return game, context.number


@click.command("replay")
@click.option("--step", is_flag=True, help="Step back and forth with the arrow keys; ? gives help.")
@click.option("--delay", type=Seconds(), metavar="S", help="Play by itself, S seconds a move.")
@click.option("--variations", is_flag=True, help="Show the side lines too.")
@language_option("The language of letters and labels. The default is each game's own.")
@game_option
@reads_games
@writes
@pass_session
def command(
    session: Session, step: bool, delay: float | None, variations: bool, language: Language | None
) -> None:
    """Show games move by move.

    Each move comes with the board, the hands and its comments. [wA] is the last move, (w ) is
    where it came from, and *wA* and #wA# are a winning line.

    \b
    Examples:
      plank example | plank replay
      plank replay --variations --lang es games.plank
    """
    games: Iterator[tuple[Game, int]] = session.values(numbered, grain=1)
    if step:
        from ..interactive.viewer import view

        view(session, games, language, delay)
        return
    with session.report() as output:
        for game, number in games:
            session.console.end_progress()
            letters = language or game.language
            for frame in replay(game, number, letters, variations, output.colours, output.locale):
                if delay and not output.is_empty:
                    output.flush()
                    time.sleep(delay)
                output.write(frame)
