"""The limits that every format shares, and the faults for going past them."""

from collections.abc import Sequence

from plank._messages import GAME_START, Fault, Place, _, ngettext
from plank._rules import PASS, PLATES, Move, Position, legal_moves, row_of

MAX_DIGITS = 9
MAX_NUMBER: int = 10**MAX_DIGITS - 1
"""The highest number of a row or a move."""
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


def writable_moves(position: Position) -> list[Move]:
    """The legal moves, but for any on a row whose number is too long to be read.

    Some are always left, since a plate that may go at one end of the table may go at the other.
    """
    moves = legal_moves(position)
    if max(map(abs, position.open_rows)) <= MAX_NUMBER:
        return moves
    return [move for move in moves if abs(row_of(move.target)) <= MAX_NUMBER]


def check_digits(start: Position, moves: Sequence[Move]) -> None:
    """Raises `limit` if a line of a game has a row or a move whose number could not be read."""
    if start.number + len(moves) - 1 > MAX_NUMBER:
        message = _("a move number would have more than {limit} digits", limit=MAX_DIGITS)
        raise Fault("limit", message)
    # A table is short, so one row tells whether any other can be near the limit.
    last = moves[-1] if moves else PASS
    if last == PASS or abs(row_of(last.target)) + PLATES > MAX_NUMBER:
        if max(map(abs, [start.top, *(row_of(move.target) for move in moves)])) > MAX_NUMBER:
            message = _("a row number would have more than {limit} digits", limit=MAX_DIGITS)
            raise Fault("limit", message)


def too_deep(place: Place) -> Fault:
    return Fault("limit", _("variations are nested more than {limit} deep", limit=MAX_DEPTH), place)


def too_long(limit: int) -> Fault:
    return Fault(
        "limit",
        _("this game is longer than {limit} MiB of text", limit=limit >> 20),
        help=_("check for a missing result or an unclosed comment"),
    )
