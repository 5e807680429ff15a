"""The moves that someone may have meant by the one that they wrote."""

from collections.abc import Iterator
from functools import lru_cache

from plank._rules.moves import legal_moves, target_colour
from plank._rules.pieces import COLOURS, FACES, PASS, UNSTATED, Move, column_of, row_of, square_at
from plank._rules.position import Position

_MOST_SUGGESTIONS = 3
_FARTHEST = 6
"""The greatest `distance` at which a move is still worth suggesting."""


def one_slip_from(position: Position, written: Move) -> Iterator[Move]:
    """Those moves one slip away that suit the colours of the table. They may still be illegal.

    A slip is one wrong colour, column or digit, or two colours of the plate swapped.
    """
    if written == PASS:
        return
    for move in _changes(position, written):
        colour = target_colour(position, move)
        if colour is not None and move.colour in (UNSTATED, colour):
            yield move


def _changes(position: Position, written: Move) -> Iterator[Move]:
    face, colour, origin, target = written
    if colour != UNSTATED:
        yield from (Move(face, each, origin, target) for each in COLOURS if each != colour)
    for square in _near_squares(target):
        if not face or not position.faces or row_of(square) in position.open_rows:
            yield Move(face, colour, origin, square)
    if origin is not None:
        own = position.squares_of(position.seat)
        yield from (
            Move(face, colour, each, target) for each in _near_squares(origin) if each in own
        )
    for other in FACES if face else ():
        if face and sum(one == two for one, two in zip(face, other, strict=True)) == 1:
            yield Move(other, colour, origin, target)


@lru_cache(1024)
def _near_squares(square: int) -> tuple[int, ...]:
    row, column = row_of(square), column_of(square)
    across = [square_at(row, each) for each in range(3) if each != column]
    return (*across, *(square_at(each, column) for each in _near_rows(row)))


def _near_rows(row: int) -> list[int]:
    """With a digit changed, dropped or added, the digits reversed, or the count out by one."""
    digits, sign = str(abs(row)), -1 if row < 0 else 1
    spellings = {digits[::-1]}
    for index in range(len(digits) + 1):
        for digit in ("", *"0123456789"):
            spellings.add(digits[:index] + digit + digits[index + 1 :])
            if len(digits) == 1:
                spellings.add(digits[:index] + digit + digits[index:])
    rows = {sign * int(each) for each in spellings if each} | {row - 1, row + 1, -row}
    return sorted(rows - {row})


def nearest_moves(position: Position, move: Move) -> list[Move]:
    """The few legal moves that are most like an illegal one, judged by the position alone."""
    if move == PASS:
        return []
    scored = [(distance(move, each), each) for each in legal_moves(position) if each != PASS]
    least = min((score for score, _ in scored), default=0)
    near = [each for score, each in scored if score <= min(least + 1, _FARTHEST)]
    return near[:_MOST_SUGGESTIONS]


def distance(written: Move, meant: Move) -> int:
    """How unlikely it is that someone wrote one move for the other."""
    cost = 0
    if written.face != meant.face:
        cost += 2 if written.face and written.face[::-1] == meant.face else 4
    if written.colour not in (UNSTATED, meant.colour):
        cost += 3
    if written.origin != meant.origin:
        cost += 3
    if column_of(written.target) != column_of(meant.target):
        cost += 3
    if rows := abs(row_of(written.target) - row_of(meant.target)):
        cost += 2 if rows == 1 else 3 if rows == 2 else 4
    return cost
