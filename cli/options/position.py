"""The three ways to give a position: as a string, as a deal, or as a point in a record."""

from collections.abc import Iterator

import click

from plank._files import Context, Reader, Task, Value
from plank._messages import Fault, Language, _
from plank._notation import read_deal, read_position
from plank._records import At, Game, new_game, read_address
from plank._rules import Position

from ..console import Console
from ..help import bad_value, usage_error
from .common import may_read_games, require_input, together


def move_address(text: str) -> At:
    """The type of `--at`."""
    try:
        address = read_address(text)
    except Fault as fault:
        raise bad_value(fault.message) from None
    return address if address.variation else address.number


start_options = together(
    click.option(
        "--position",
        metavar="STRING",
        help='A position string, such as "rbw.A./wbr..B 12 rrwbb/rrwww A 3".',
    ),
    click.option(
        "--deal", metavar="DEAL", help="The empty table, with a deal such as rrwbbb/rrwwwb."
    ),
)

position_options = together(
    start_options,
    click.option(
        "--at",
        type=move_address,
        metavar="N",
        help="After move N of a record; 0 is the start, and 8v1 is move 8 in variation 1. "
        "The default is the end.",
    ),
    may_read_games,
)


def read_start(position: str | None, deal: str | None) -> tuple[Position, Language | None] | None:
    """What `--position` or `--deal` gives, and the language of its letters."""
    if position is not None and deal is not None:
        raise usage_error(_("give --position or --deal, not both"))
    if position is not None:
        return read_position(position)
    return None if deal is None else read_deal(deal)


def given_games(
    console: Console, reader: Reader, task: Task[Value], position: str | None, deal: str | None
) -> Iterator[Value]:
    """What a task makes of the position given, as a game with no moves, or else of each game."""
    if (position is not None or deal is not None) and (
        reader.options.files or reader.options.games
    ):
        raise usage_error(_("give a position, a deal or records, but only one of these"))
    start = read_start(position, deal)
    if start is None:
        require_input(reader)
        yield from console.follow(reader.read(task))
        return
    game: Game = new_game(start[0], {}, start[1] or "en")
    try:
        value = task(game, Context(1, "short", []))
    except Fault as fault:
        if fault.code == "no-such-move":
            raise usage_error(_("--at needs a record")) from None
        raise
    if value is not None:
        yield value
