"""The limits that every format shares, and the faults for going past them."""

from plank._messages.findings import GAME_START, Fault, Place
from plank._messages.translation import _, ngettext

MAX_DIGITS = 9
MAX_DEPTH = 100
MAX_GAME = 4 * 1024 * 1024
"""Characters in one game, in short notation or words."""
MAX_DATA_GAME = 4 * MAX_GAME
"""Characters in one game of JSON or CSV, which spell out much more about each move."""


def whole_number(digits: str, place: Place = GAME_START) -> int:
    """Read ASCII digits, after a minus sign or dash if any."""
    size = digits if digits[0].isdigit() else digits[1:]
    if len(size) > MAX_DIGITS:
        message = ngettext(
            "this number has {count} digit; the limit is {limit}",
            "this number has {count} digits; the limit is {limit}",
            len(size),
            limit=MAX_DIGITS,
        )
        raise Fault("limit", message, place, _("check for a missing space"))
    return int(size) if size == digits else -int(size)


def too_deep(place: Place) -> Fault:
    return Fault("limit", _("variations are nested more than {limit} deep", limit=MAX_DEPTH), place)


def too_long(limit: int) -> Fault:
    return Fault(
        "limit",
        _("this game is longer than {limit} MiB of text", limit=limit >> 20),
        help=_("check for a missing result or an unclosed comment"),
    )
