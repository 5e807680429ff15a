"""Changes that leave a game the same game: mirrors, other row numbers, renamed colours."""

from collections.abc import Iterable
from typing import NamedTuple

from .pieces import COLOURS, FACES, PASS, ROW, Face, Move, column_of, row_of, square_at
from .position import UNKNOWN, Position


class Symmetry(NamedTuple):
    left_right: bool = False
    top_bottom: bool = False
    shift: int = 0
    """Added to each row number, after a top-to-bottom mirror has negated it."""
    colours: Face = COLOURS
    """What red, white and blue become."""

    def row(self, row: int) -> int:
        return self.shift + (-row if self.top_bottom else row)

    def square(self, square: int) -> int:
        column = column_of(square)
        return square_at(self.row(row_of(square)), 2 - column if self.left_right else column)

    def face(self, face: Face) -> Face:
        a, b, c = (self.colours[colour] for colour in face)
        return (c, b, a) if self.left_right else (a, b, c)

    def move(self, move: Move) -> Move:
        if move == PASS:
            return move
        face, colour, origin, target = move
        return Move(
            face and self.face(face),
            self.colours[colour],
            None if origin is None else self.square(origin),
            self.square(target),
        )

    def position(self, position: Position) -> Position:
        """An empty table keeps its row number, since it names no square."""
        hands = tuple(
            (*(hand[self.colours.index(kind)] for kind in COLOURS), hand[UNKNOWN])
            for hand in position.hands
        )
        if not position.faces:
            return position._replace(hands=hands)
        faces = tuple(map(self.face, position.faces))
        top = min(self.row(position.rows[0]), self.row(position.rows[-1]))
        markers = tuple(
            sum(1 << self.square(square) - top * ROW for square in position.squares_of(seat))
            for seat in range(position.players)
        )
        return Position(
            faces[::-1] if self.top_bottom else faces, top, markers, hands, position.number
        )

    def moving_row(self, old: int, new: int) -> "Symmetry":
        """The same mirrors and colours, with the row numbered `old` becoming `new`."""
        return self._replace(shift=self.shift + new - self.row(old))


MIRRORS = tuple(Symmetry(across, down) for down in (False, True) for across in (False, True))
MIRRORS_AND_COLOURS = tuple(each._replace(colours=face) for face in FACES for each in MIRRORS)


def alike_moves(position: Position, moves: Iterable[Move]) -> list[list[Move]]:
    """Legal moves in groups that differ only by a mirror or by the names of the colours."""
    # A mirror from top to bottom takes the last row to the first. An empty table has one open row.
    last = position.rows[-1] if position.faces else position.top
    in_place = (
        each.moving_row(last if each.top_bottom else position.top, position.top)
        for each in MIRRORS_AND_COLOURS
    )
    symmetries = [each for each in in_place if each.position(position) == position]
    groups: dict[frozenset[Move], list[Move]] = {}
    for move in moves:
        groups.setdefault(frozenset(each.move(move) for each in symmetries), []).append(move)
    return list(groups.values())
