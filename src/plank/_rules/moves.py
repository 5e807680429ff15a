"""The legal moves, and which rule any other move breaks."""

from typing import Literal

from .pieces import COLOURS, FACES, PASS, ROW, UNSTATED, Move, column_of, row_of, square_at
from .position import Position


def legal_moves(position: Position) -> list[Move]:
    """Every legal move: none in a won game, and the pass alone when nothing else is left.

    The first plate is listed on one row only. Seeded games depend on the order.
    """
    if position.winner() is not None:
        return []
    seat = position.seat
    origins: list[list[int | None]] = [[] for _ in COLOURS]
    if position.is_moving(seat):
        for square in position.squares_of(seat):
            origins[position.colour_at(square) or 0].append(square)
    else:
        origins = [[None] if count else [] for count in position.stock(seat)]

    taken, first = sum(position.markers), position.top * ROW
    moves = [
        Move(None, colour, origin, first + offset)
        for index, face in enumerate(position.faces)
        for offset, colour in enumerate(face, index * ROW)
        if not taken >> offset & 1
        for origin in origins[colour]
    ]
    if kinds := position.kinds(seat):
        moves += [
            Move(face, colour, origin, target)
            for row in position.open_rows
            for face in FACES
            if face[1] in kinds
            for target, colour in enumerate(face, square_at(row, 0))
            for origin in origins[colour]
        ]
    return moves or [PASS]


def perft(position: Position, depth: int) -> int:
    """The number of legal sequences of exactly `depth` moves."""
    if depth == 0:
        return 1
    count = 0
    pending = [(position, depth)]
    while pending:
        position, depth = pending.pop()
        moves = legal_moves(position)
        if depth == 1:
            count += len(moves)
        else:
            pending += [(position.play(move), depth - 1) for move in moves]
    return count


def threats(position: Position, seat: int) -> set[int]:
    """The squares on which a seat could complete a line, were it that seat's move.

    Plates of an unknown kind are not counted on.
    """
    turn = position._replace(number=seat + 1)
    own = set(position.squares_of(seat))
    return {
        move.target
        for move in legal_moves(turn)
        if not own.isdisjoint(move.target + step for step in (-ROW, -1, 1, ROW))
        and not (move.face and position.hidden)
        and turn.play(move).winning_line(seat)
    }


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
