"""A position, and what can be read off it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .pieces import (
    COLOURS,
    MARKERS,
    MARKERS_OF_A_COLOUR,
    PASS,
    PLATES,
    PLATES_OF_A_KIND,
    ROW,
    USUAL_FIRST_ROW,
    Face,
    Move,
    column_of,
    row_of,
)

Hand = tuple[int, ...]
"""Plates in hand: the counts of the three kinds, then of plates whose kind is unknown."""

UNKNOWN = 3


class Position(NamedTuple):
    """The table, the hands and the turn. Methods trust their arguments: see `broken_rule`."""

    faces: tuple[Face, ...]
    top: int
    """The number of the top row; on an empty table, the row for the first plate."""
    markers: tuple[int, ...]
    """A bit mask a seat. Bit 0 is the top left square."""
    hands: tuple[Hand, ...]
    number: int
    """The number of the next move, which also says whose it is."""

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def seat(self) -> int:
        return (self.number - 1) % len(self.hands)

    @property
    def rows(self) -> range:
        return range(self.top, self.top + len(self.faces))

    @property
    def open_rows(self) -> tuple[int, ...]:
        """The rows where the program would lay a plate."""
        return (self.top - 1, self.top + len(self.faces)) if self.faces else (self.top,)

    @property
    def hidden(self) -> bool:
        """Whether any plate in hand is of an unknown kind."""
        return any(hand[UNKNOWN] for hand in self.hands)

    def colour_at(self, square: int) -> int | None:
        """None if the square is not on the table."""
        index = row_of(square) - self.top
        return self.faces[index][column_of(square)] if 0 <= index < len(self.faces) else None

    def seat_at(self, square: int) -> int | None:
        if row_of(square) in self.rows:
            bit = 1 << square - self.top * ROW
            for seat, mask in enumerate(self.markers):
                if mask & bit:
                    return seat
        return None

    def squares_of(self, seat: int) -> list[int]:
        """Where a seat's markers stand, in reading order."""
        squares = []
        mask, before_first = self.markers[seat], self.top * ROW - 1
        while mask:
            bit = mask & -mask
            squares.append(before_first + bit.bit_length())
            mask ^= bit
        return squares

    def stock(self, seat: int) -> list[int]:
        """A seat's markers in hand, counted by colour."""
        counts = [MARKERS_OF_A_COLOUR] * len(COLOURS)
        for square in self.squares_of(seat):
            counts[self.faces[row_of(square) - self.top][column_of(square)]] -= 1
        return counts

    def is_moving(self, seat: int) -> bool:
        """Whether all of a seat's markers are on the table."""
        return self.markers[seat].bit_count() == MARKERS

    def off_table(self) -> list[int]:
        """The plates not yet laid, counted by kind."""
        counts = [PLATES_OF_A_KIND] * len(COLOURS)
        for face in self.faces:
            counts[face[1]] -= 1
        return counts

    def kinds(self, seat: int) -> list[int]:
        """The kinds of plate that a seat may lay."""
        hand = self.hands[seat]
        counts = self.off_table() if hand[UNKNOWN] else hand
        return [kind for kind in COLOURS if counts[kind]]

    def winning_line(self, seat: int) -> tuple[int, ...]:
        """The squares of a seat's completed lines, in reading order."""
        mask, first = self.markers[seat], self.top * ROW
        found: set[int] = set()
        for step in (1, ROW):
            starts = mask & mask >> step & mask >> 2 * step
            for offset in range(starts.bit_length()):
                if starts >> offset & 1:
                    line = range(first + offset, first + offset + 3 * step, step)
                    if len({self.colour_at(square) for square in line}) == 3:
                        found.update(line)
        return tuple(sorted(found))

    def winner(self) -> int | None:
        """The seat with a line."""
        for seat, mask in enumerate(self.markers):
            three_together = mask & (mask >> 1 & mask >> 2 | mask >> ROW & mask >> 2 * ROW)
            if three_together and self.winning_line(seat):
                return seat
        return None

    def play(self, move: Move) -> "Position":
        """The position after a legal move."""
        faces, top, markers, hands, number = self
        if move == PASS:
            return Position(faces, top, markers, hands, number + 1)
        seat = self.seat
        face, _, origin, target = move
        if face:
            if faces and row_of(target) > top:
                faces = (*faces, face)
            else:
                faces, top = (face, *faces), row_of(target)
                markers = tuple(mask << ROW for mask in markers)
            hand = list(hands[seat])
            hand[UNKNOWN if hand[UNKNOWN] else face[1]] -= 1
            hands = (*hands[:seat], tuple(hand), *hands[seat + 1 :])
        mask = markers[seat] | 1 << target - top * ROW
        if origin is not None:
            mask ^= 1 << origin - top * ROW
        markers = (*markers[:seat], mask, *markers[seat + 1 :])
        return Position(faces, top, markers, hands, number + 1)

    def walk(self, moves: Iterable[Move]) -> Iterator["Position"]:
        """This position, then the one after each of some legal moves."""
        position = self
        yield position
        for move in moves:
            position = position.play(move)
            yield position

    def after(self, moves: Iterable[Move]) -> "Position":
        position = self
        for move in moves:
            position = position.play(move)
        return position


def dealt(hands: tuple[Hand, ...]) -> Position:
    """The empty table."""
    return Position((), USUAL_FIRST_ROW, (0,) * len(hands), hands, 1)


def unknown_deal(players: int) -> Position:
    return dealt(((0, 0, 0, PLATES // players),) * players)
