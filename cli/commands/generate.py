"""`plank generate`."""

from contextlib import closing
from functools import partial

import click

from plank._collection.jobs import ordered_map
from plank._engine.bots import LEVELS
from plank._engine.match import bot_game
from plank._formats.writing import write_game
from plank._rules.position import Position

from ..options import choice, jobs_option, pass_session, writes
from ..position_options import read_start, start_options
from ..session import Session


def _games(
    seed: int, levels: tuple[str, ...], start: Position | None, most_moves: int, numbers: range
) -> tuple[int, str]:
    games = (bot_game(number, seed, levels, start, most_moves) for number in numbers)
    return numbers[-1], "".join(write_game(game, "short", "en").text(1) for game in games)


@click.command("generate")
@click.option(
    "--games",
    type=click.IntRange(0, 10**15),
    default=1,
    show_default=True,
    metavar="N",
    help="How many.",
)
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="The same seed gives the same games. The default is a new one.",
)
@click.option("--players", type=click.IntRange(2, 4), metavar="N", help="The default is 2.")
@click.option(
    "--bot",
    "bots",
    type=choice(*LEVELS),
    multiple=True,
    help="Give one for all seats, or one for each seat. The default is random.",
)
@click.option(
    "--max-moves",
    type=click.IntRange(0, 100_000),
    default=200,
    show_default=True,
    metavar="N",
    help="Leave a game unfinished after N moves.",
)
@start_options
@jobs_option
@writes
@pass_session
def command(
    session: Session,
    games: int,
    seed: int | None,
    players: int | None,
    bots: tuple[str, ...],
    max_moves: int,
    position: str | None,
    deal: str | None,
) -> None:
    """Have the program play games against itself.

    Each game has a random deal unless one is given. The seed is in each game's Event tag.

    \b
    Examples:
      plank generate --games 100 --seed 1 --players 3
      plank generate --games 2 --seed 1 --bot club --bot casual
    """
    start = (read_start(position, None if deal == "random" else deal) or (None,))[0]
    counts = {players, start and start.players, len(bots) if len(bots) > 1 else None} - {None}
    seats = max(filter(None, counts), default=2)
    if len(counts) > 1 or seats > 4:
        raise click.UsageError("--players, the deal and the bots must agree on 2, 3 or 4 players")
    levels = bots if len(bots) > 1 else (bots or ("random",)) * seats
    if start and start.hidden and set(levels) != {"random"}:
        raise click.UsageError("only the random bot can play with an unknown deal")
    if seed is None:
        from random import randrange

        seed = randrange(10**9)

    grain = 25 if set(levels) <= {"random", "beginner"} else 1
    runs = (range(first, min(first + grain, games + 1)) for first in range(1, games + 1, grain))
    texts = ordered_map(partial(_games, seed, levels, start, max_moves), runs, session.jobs)
    session.console.start_progress(" games", games)
    with session.output() as output, closing(texts):
        for done, text in texts:
            output.write(text)
            output.flush()
            session.console.progress(done)
