"""Colours, plates, squares and moves, as plain integers."""

from itertools import permutations
from typing import NamedTuple

RED, WHITE, BLUE = COLOURS = (0, 1, 2)

Face = tuple[int, int, int]
"""A plate as it lies: its colours from the left. Its kind is the middle one."""

FACES: tuple[Face, ...] = tuple((a, b, c) for a, b, c in permutations(COLOURS))

PLATES = 12
PLATES_OF_A_KIND = 4
MARKERS = 6
MARKERS_OF_A_COLOUR = 2
USUAL_FIRST_ROW = 12

ROW = 4
"""A square is `row * ROW + column`. The spare fourth column keeps rows apart in a bit mask."""

UNSTATED = -1
"""The colour of a move written without its colour letter."""


def square_at(row: int, column: int) -> int:
    return row * ROW + column


def row_of(square: int) -> int:
    return square // ROW


def column_of(square: int) -> int:
    return square % ROW


class Move(NamedTuple):
    """One turn. `face` is the plate laid, on the row of `target`; `origin` is None to place."""

    face: Face | None
    colour: int
    origin: int | None
    target: int


PASS = Move(None, UNSTATED, None, square_at(0, 3))
"""Its target is in the spare column, so it equals no other move."""


def side_of(seat: int, players: int) -> int:
    """The side that a seat plays for: its team with four players, else itself."""
    return seat % 2 if players == 4 else seat


def sides(players: int) -> int:
    return 3 if players == 3 else 2


def seats_of(side: int, players: int) -> range:
    return range(side, players, sides(players))
