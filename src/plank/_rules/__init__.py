"""Pieces, positions, legal moves and symmetry. No text and no I/O.

Front: the names below.
"""

from .core import IS_COMPILED, WANTS_PURE, Referee
from .moves import Rule, broken_rule, legal_moves, perft, target_colour, threats, with_colour
from .pieces import (
    BLUE,
    COLOURS,
    FACES,
    MARKERS,
    MARKERS_OF_A_COLOUR,
    PASS,
    PLATES,
    PLATES_OF_A_KIND,
    RED,
    ROW,
    UNSTATED,
    USUAL_FIRST_ROW,
    WHITE,
    Face,
    Move,
    column_of,
    row_of,
    seats_of,
    side_of,
    sides,
    square_at,
)
from .position import UNKNOWN, Hand, Position, dealt, unknown_deal
from .symmetry import MIRRORS, MIRRORS_AND_COLOURS, Symmetry, alike_moves
