"""Listing and counting legal moves."""

from .pieces import COLOURS, FACES, PASS, ROW, Move, square_at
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
