"""`plank filter`."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import click

from plank._collection.criteria import Criteria
from plank._collection.equivalence import fingerprint
from plank._collection.tasks import Context, write_like_input
from plank._formats.game_text import GameText
from plank._formats.rejects import Rejects
from plank._formats.writing import Written
from plank._io.archives import split_name
from plank._records.game import Game

from ..errors import Failure
from ..filter_options import condition_options
from ..options import PATH, jobs_option, pass_session, reads_games, writes
from ..session import Session


@dataclass(frozen=True)
class _Selection:
    criteria: Criteria
    unique: bool
    rename_colours: bool
    counting: bool

    def __call__(self, game: Game, context: Context) -> tuple[bytes, Written] | None:
        if not self.criteria.accept(game, context.number):
            return None
        key = fingerprint(game, self.rename_colours) if self.unique else b""
        return key, Written([]) if self.counting else write_like_input(game, context)


@click.command("filter")
@condition_options
@click.option(
    "--unique",
    is_flag=True,
    help="Drop repeats, even if mirrored, on other rows, or with other tags and notes.",
)
@click.option("--rename-colours", is_flag=True, help="As --unique, and renamed colours repeat too.")
@click.option("-c", "--count", "counting", is_flag=True, help="Print only how many games match.")
@click.option(
    "--split",
    type=click.IntRange(1),
    metavar="N",
    help="With -o games.plank, put N games each in games-0001.plank and so on.",
)
@click.option(
    "--rejects", type=PATH, metavar="FILE", help="Save invalid games, as written, to FILE."
)
@jobs_option
@reads_games
@writes
@pass_session
def command(
    session: Session,
    /,
    unique: bool,
    rename_colours: bool,
    counting: bool,
    split: int | None,
    rejects: str | None,
    **conditions: Any,
) -> None:
    """Select games.

    A game must meet all the conditions. Repeat --tag or --match to ask for several tags; repeat
    any other condition to accept any of its values.

    \b
    Examples:
      plank filter --winner B --min-moves 10 games.plank
      plank filter --unique --count games.plank
      plank filter --match 'Event=(?i)club' --rejects bad.plank games.plank
    """
    destination = None if session.destination == "-" else session.destination
    if split and (counting or not destination):
        raise click.UsageError("--split needs -o FILE, and does not go with --count")
    if rejects and os.path.realpath(rejects) == os.path.realpath(destination or "-"):
        raise click.UsageError("--rejects needs a file of its own")
    if rejects and rejects != "-" and session.inputs.include(rejects):
        raise click.UsageError("the file for --rejects is also an input")

    selection = _Selection(
        Criteria(**conditions), unique or rename_colours, rename_colours, counting
    )
    games = _first_of_each(session.values(selection))
    with ExitStack() as stack:
        if rejects:
            output, written = stack.enter_context(session.output(rejects)), Rejects()

            def reject(game_text: GameText) -> None:
                output.write_record(written.text(game_text))
                if game_text.details.is_clipped:
                    session.console.note(f"plank: {rejects} gets only the start of that game")

            session.on_reject = reject
        if counting:
            with session.report() as report:
                report.write(f"{sum(1 for _ in games)}\n")
        elif split and destination:
            _write_parts(session, games, destination, split)
        else:
            session.write_games(games)
    if rejects and len(written.kinds) > 1:
        session.console.note(f"plank: {rejects} mixes notations; separate them to read them again")


def _first_of_each(games: Iterator[tuple[bytes, Written]]) -> Iterator[Written]:
    seen = set()
    for key, game in games:
        if not key or key not in seen:
            seen.add(key)
            yield game


def _write_parts(session: Session, games: Iterator[Written], name: str, size: int) -> None:
    stem = split_name(name)[0]
    suffix = name.removeprefix(stem)
    part = 0
    for part, first in enumerate(games, 1):
        path = f"{stem}-{part:04}{suffix}"
        if os.path.exists(path) and session.inputs.include(path):
            raise Failure(f"{path} is an input, so it cannot be one of the parts")
        session.write_games(chain([first], islice(games, min(size, 10**15) - 1)), path)
    if os.path.exists(stale := f"{stem}-{part + 1:04}{suffix}"):
        session.console.note(f"plank: {stale} and any after it are left from an earlier run")
