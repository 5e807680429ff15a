"""Which rule a move breaks."""

from typing import Literal

from .moves import legal_moves
from .pieces import PASS, UNSTATED, Move, column_of, row_of
from .position import Position

Rule = Literal[
    "no-such-square",
    "plate-misplaced",
    "plate-not-held",
    "square-taken",
    "wrong-colour",
    "no-marker-left",
    "must-place",
    "must-move",
    "not-your-marker",
    "cannot-pass",
    "game-over",
]


def broken_rule(position: Position, move: Move) -> Rule | None:
    """The code of the broken rule that a player would notice first, or None for a legal move."""
    if position.winner() is not None:
        return "game-over"
    if move == PASS:
        return None if legal_moves(position) == [PASS] else "cannot-pass"

    seat = position.seat
    face, stated, origin, target = move
    if origin is not None and not position.is_moving(seat):
        return "must-place"
    if origin is None and position.is_moving(seat):
        return "must-move"

    if face:
        if face[1] not in position.kinds(seat):
            return "plate-not-held"
        row = row_of(target)
        if not (row in position.open_rows if position.faces else row >= 1):
            return "plate-misplaced"
    colour = target_colour(position, move)
    if colour is None:
        return "no-such-square"

    if origin is not None and position.seat_at(origin) != seat:
        on_table = face or position.colour_at(origin) is not None
        return "not-your-marker" if on_table else "no-such-square"
    if stated not in (UNSTATED, colour):
        return "wrong-colour"
    if position.seat_at(target) is not None:
        return "square-taken"
    if origin is None:
        return None if position.stock(seat)[colour] else "no-marker-left"
    return None if position.colour_at(origin) == colour else "wrong-colour"


def target_colour(position: Position, move: Move) -> int | None:
    """The colour of the square that a move ends on, or None if there is no such square."""
    return move.face[column_of(move.target)] if move.face else position.colour_at(move.target)


def with_colour(position: Position, move: Move) -> Move:
    """A legal move with its colour filled in."""
    colour = None if move == PASS else target_colour(position, move)
    return move if colour is None else move._replace(colour=colour)
