"""The options of `plank filter` that select games, and reading their values."""

import re
from collections.abc import Callable
from typing import Any

import click

from plank._collection.equivalence import Target, standard_opening
from plank._messages.faults import Fault
from plank._notation.deals import read_deal
from plank._notation.letters import SEATS
from plank._notation.positions import read_position
from plank._notation.results import RESULTS, Result, read_result
from plank._records.check import check
from plank._rules.pieces import Move

from .options import choice, together


def _each(read: Callable[[str], Any]) -> dict[str, Any]:
    """Settings for an option that may be repeated, whose values `read` converts."""

    def convert(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> Any:
        try:
            return tuple(map(read, texts))
        except Fault as fault:
            raise click.BadParameter(f"{fault.message} [{fault.code}]") from None

    return {"multiple": True, "callback": convert}


def read_pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise click.BadParameter(f"{text!r} needs a tag's name, '=' and a value, as in PlayerA=Ana")
    return name.strip(), value


def _pattern(text: str) -> tuple[str, re.Pattern[str]]:
    name, pattern = read_pair(text)
    try:
        return name, re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        raise click.BadParameter(f"{pattern!r} is not a regular expression: {error}") from None


def _result(text: str) -> Result:
    if not (result := read_result(text)):
        raise click.BadParameter(f"{text!r} is not one of {', '.join(RESULTS)}")
    return result


def _opening(text: str) -> tuple[Move, ...]:
    """The moves must be legal for some number of players."""
    from plank._formats.text.parsing import read_moves

    faults = []
    for players in "234":
        draft = read_moves(text, None)
        draft.tags, draft.result = [("Players", players)], None
        if not draft.main_line.moves:
            raise click.BadParameter("it has no moves")
        try:
            return standard_opening(check(draft).main_line.moves)
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def _ranges(
    ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> tuple[range, ...]:
    ranges = []
    for part in (part.strip() for text in texts for part in text.split(",")):
        found = re.fullmatch("([0-9]{1,15})?(-)?([0-9]{1,15})?", part)
        if found and part.strip("-") and (found[2] or not found[3]):
            first = int(found[1] or 1)
            last = int(found[3] or 10**15) if found[2] else first
            if 1 <= first <= last:
                ranges.append(range(first, last + 1))
                continue
        raise click.BadParameter(f"{part!r} is not a game number or a range such as 3, 5-9 or 100-")
    return tuple(ranges)


condition_options = together(
    click.option(
        "--tag",
        "tags",
        metavar="NAME=VALUE",
        help="A tag has exactly this value.",
        **_each(read_pair),
    ),
    click.option(
        "--match",
        "patterns",
        metavar="NAME=REGEX",
        help="A tag has a match for this regular expression.",
        **_each(_pattern),
    ),
    click.option(
        "--winner",
        "winners",
        type=choice(*SEATS),
        metavar="SEAT",
        help="This seat, or its team, won.",
        **_each(SEATS.index),
    ),
    click.option(
        "--result", "results", metavar="RESULT", help="Such as 1-0, draw or '*'.", **_each(_result)
    ),
    click.option(
        "--players", type=click.IntRange(2, 4), metavar="N", multiple=True, help="N played."
    ),
    click.option(
        "--deal",
        "deals",
        metavar="DEAL",
        help="The game starts with this deal.",
        **_each(lambda text: read_deal(text)[0]),
    ),
    click.option(
        "--min-moves", type=click.IntRange(0), default=0, metavar="N", help="At least N moves."
    ),
    click.option("--max-moves", type=click.IntRange(0), metavar="N", help="At most N moves."),
    click.option(
        "--opening",
        "openings",
        metavar="MOVES",
        help="The game begins with these moves, in any mirror image and on any rows.",
        **_each(_opening),
    ),
    click.option(
        "--reaches",
        "targets",
        metavar="POSITION",
        help="The main line reaches this position, in any mirror image and on any rows.",
        **_each(lambda text: Target(read_position(text)[0])),
    ),
    click.option(
        "--game",
        "numbers",
        metavar="RANGES",
        multiple=True,
        callback=_ranges,
        help="By number in the input, such as 3, 5-9 or 1,100-.",
    ),
    click.option("-v", "--invert", is_flag=True, help="Keep the games that fail the conditions."),
)
