"""The options of `plank filter` that select games, and reading their values."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import click

from plank._collection import one_date, person
from plank._collection.selection import read_opening, read_target
from plank._messages import Fault, Message, _, quoted
from plank._notation import RESULTS, SEATS, Date, DateOrder, Result, is_tag, read_deal, read_result
from plank._records import english_name

from ..help import bad_value, for_click
from .common import choice, converted, date_order_option, read_pair, together


def _each(read: Callable[[str], Any]) -> dict[str, Any]:
    return converted(read, multiple=True)


def _pair(text: str) -> tuple[str, str]:
    if "=" not in text and (advice := _date_advice(text)):
        raise bad_value(advice)
    return read_pair(text)


def _date_advice(text: str) -> Message | None:
    """For an attempt to compare dates, as in Date>=2026."""
    name, *rest = re.split("[<>]", text, maxsplit=1)
    if rest and english_name(name.strip()) == "Date":
        return _("--tag and --match cannot compare dates; use --since DATE or --until DATE")
    return None


def name_warnings(names: Iterable[str]) -> Iterator[Message]:
    """About the names in --tag and --match that no tag can have."""
    for name in names:
        if not is_tag(name, ""):
            yield _date_advice(name) or _(
                "no tag can be called {name}, so no game matches; --invert gives the opposite of a "
                "condition, and --since and --until compare dates",
                name=quoted(name),
            )


def _name(text: str) -> str:
    if not person(text):
        raise bad_value(_("the name is empty"))
    return text


def read_bound(option: str, text: str | None, order: DateOrder | None) -> Date | None:
    """The value of --since or --until, which cannot be read until --date-order is known."""
    try:
        date = None if text is None else one_date(text, order)
    except Fault as fault:
        problem = _("{problem}; {advice}", problem=fault.message, advice=fault.help)
    else:
        if date or text is None:
            return date
        problem = _(
            "{text} is not a date; try 2026-12-25, 25/12/2026, 2026-12 or 2026", text=quoted(text)
        )
    raise click.BadParameter(for_click(problem), param_hint=repr(option))


def _pattern(text: str) -> tuple[str, re.Pattern[str]]:
    name, pattern = _pair(text)
    try:
        return name, re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        message = _(
            "{text} is not a regular expression: {reason}", text=repr(pattern), reason=str(error)
        )
        raise bad_value(message) from None


def _result(text: str) -> Result:
    if not (result := read_result(text)):
        raise bad_value(
            _("{text} is not one of {items}", text=repr(text), items=", ".join(RESULTS))
        )
    return result


condition_options = together(
    click.option(
        "--tag",
        "tags",
        metavar="NAME=VALUE",
        help="A tag has exactly this value.",
        **_each(_pair),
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
        **_each(read_opening),
    ),
    click.option(
        "--reaches",
        "targets",
        metavar="POSITION",
        help="The main line reaches this position, in any mirror image and on any rows.",
        **_each(read_target),
    ),
    click.option(
        "--played-by", metavar="NAME", help="This player was in any seat.", **_each(_name)
    ),
    click.option(
        "--won-by", metavar="NAME", help="This player, or their team, won.", **_each(_name)
    ),
    click.option("--since", metavar="DATE", help="Played on this date or later."),
    click.option("--until", metavar="DATE", help="Played on this date or earlier."),
    date_order_option,
    click.option("-v", "--invert", is_flag=True, help="Keep the games that fail the conditions."),
)
