"""The referee for an install without the compiled core, where core/referee.c does this job.

It only says where legal play stops, and builds nothing on the way. `broken_rule` says why.
"""

from itertools import cycle

from .moves import legal_moves
from .pieces import MARKERS, PASS, ROW, UNSTATED, Move, row_of
from .position import UNKNOWN, Position

_PLATES_LEFT = 3


class Referee:
    """A game in progress, changed in place."""

    __slots__ = ("_above", "_below", "_free", "_seats", "_start", "number", "winner")

    def __init__(self, start: Position) -> None:
        self._start = start
        self.number = start.number
        self.winner: int | None = None
        # The first squares of the rows just above and just below the table.
        self._above = (start.top - 1) * ROW
        self._below = (start.top + len(start.faces)) * ROW
        # Squares map to their colours: each is either free or in one seat's own mapping.
        self._free: dict[int, int] = {}
        # For each seat: its squares; the kinds it may lay; its markers in hand and plates left.
        self._seats: list[tuple[dict[int, int], list[int], list[int]]] = []
        unseen = None
        for hand in start.hands:
            if hand[UNKNOWN]:
                unseen = kinds = unseen or start.off_table()
            else:
                kinds = list(hand)
            self._seats.append(({}, kinds, [2, 2, 2, sum(hand)]))
        if start.faces:
            self._set_out(start)

    def _set_out(self, start: Position) -> None:
        free, row = self._free, start.top * ROW
        for face in start.faces:
            free[row], free[row + 1], free[row + 2] = face
            row += ROW
        for seat, (mine, _, stock) in enumerate(self._seats):
            for square in start.squares_of(seat):
                mine[square] = colour = free.pop(square)
                stock[colour] -= 1
        self.winner = start.winner()

    def position(self) -> Position:
        """The position reached. Meaningless once a move has been refused."""
        colours = dict(self._free)
        for mine, _, _ in self._seats:
            colours.update(mine)
        if not colours:
            return self._start._replace(number=self.number)
        first = self._above + ROW
        return Position(
            tuple(
                (colours[s], colours[s + 1], colours[s + 2]) for s in range(first, self._below, ROW)
            ),
            row_of(first),
            tuple(sum(1 << square - first for square in mine) for mine, _, _ in self._seats),
            tuple(
                (0, 0, 0, stock[_PLATES_LEFT]) if hand[UNKNOWN] else tuple(kinds)
                for hand, (_, kinds, stock) in zip(self._start.hands, self._seats, strict=True)
            ),
            self.number,
        )

    def run(self, moves: list[Move], start: int, stop: int) -> int:
        """Play `moves[start:stop]`, and return the index of the first illegal one, or `stop`.

        Colours left unstated are filled in, in `moves` itself.
        """
        if self.winner is not None:
            return start
        free, seats, above, below = self._free, self._seats, self._above, self._below
        offset = self.number - start
        seat = (self.number - 1) % len(seats)
        turns = cycle(seats[seat:] + seats[:seat] if seat else seats)
        for index, (mine, kinds, stock) in zip(range(start, stop), turns):  # noqa: B905
            # A slice is a plain tuple, which unpacks faster than a named one.
            face, stated, origin, target = moves[index][:]
            row = target & -4
            if face is not None:
                if above + 4 == below:
                    if row < 4:
                        return index
                    above, below = row - 4, row + 4
                elif row == below:
                    below += 4
                elif row == above:
                    above -= 4
                else:
                    return index
                if not (kinds[face[1]] and stock[3]):
                    return index
                kinds[face[1]] -= 1
                stock[3] -= 1
                free[row], free[row + 1], free[row + 2] = face

            colour = free.pop(target, -2)
            if colour != stated:
                if moves[index] == PASS:
                    self._above, self._below, self.number = above, below, offset + index
                    if legal_moves(self.position()) == [PASS]:
                        continue
                if stated != UNSTATED or colour < 0:
                    return index
                moves[index] = Move(face, colour, origin, target)

            if origin is None:
                if not stock[colour]:
                    return index
                stock[colour] -= 1
            elif len(mine) == MARKERS and mine.pop(origin, -2) == colour:
                free[origin] = colour
            else:
                return index
            mine[target] = colour

            if (row + 1 in mine and row in mine and row + 2 in mine) or (
                (target - 4 in mine or target + 4 in mine) and _in_column_line(mine, target)
            ):
                self.winner = (offset + index - 1) % len(seats)
                stop = index + 1
                break
        self._above, self._below, self.number = above, below, offset + stop
        return stop


def _in_column_line(mine: dict[int, int], square: int) -> bool:
    colour = mine[square]
    up, down = mine.get(square - ROW, colour), mine.get(square + ROW, colour)
    # A missing neighbour counts as the square's own colour; three different colours sum to 3.
    if up != colour and 3 - colour - up in (down, mine.get(square - 2 * ROW)):
        return True
    return down != colour and mine.get(square + 2 * ROW) == 3 - colour - down
