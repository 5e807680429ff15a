"""Whether a side can force a win within a number of its own moves."""

import time
from collections.abc import Callable

from plank._rules.pieces import MARKERS, MARKERS_OF_A_COLOUR, ROW, side_of, sides
from plank._rules.position import Position

from .boards import SQUARES, USABLE, Board, Boards, Masks, around
from .move_generator import EVERYWHERE, answers, successors

DEFAULT_MEMORY = 512
"""Megabytes."""
MAX_MOVES = 200
"""Keeps the search within Python's stack."""

_ENTRY_BYTES = 230
"""Measured on a long search, with room for a dictionary that is growing."""
_CHECK_EVERY = 512
_NEVER = 1 << 30
_SIXTH = 1 << 80
"""A marker far off the table. With it, five markers count as free to move."""


class OutOfTime(Exception):
    """The search reached its deadline, or its budget of nodes."""


class Search:
    """A depth-first proof search. What it learns is kept from one question to the next."""

    def __init__(self, memory: int = DEFAULT_MEMORY) -> None:
        self.boards = Boards()
        self.nodes = 0
        self.deadline: float | None = None
        """On the clock of `time.monotonic`."""
        self.budget: int | None = None
        """The value of `nodes` at which to stop."""
        self.on_progress: Callable[[], None] | None = None
        self._capacity = (memory << 20) // _ENTRY_BYTES
        # With the attacker to move: the fewest moves known to win, the most known not to.
        self._enough: dict[int, int] = {}
        self._too_few: dict[int, int] = {}
        self._players = 2

    def wins(self, position: Position, side: int, moves: int) -> bool:
        """Whether a side makes a line within so many of its moves, whatever the others do."""
        players = position.players
        winner = position.winner()
        if winner is not None or moves == 0:
            return winner is not None and side_of(winner, players) == side
        if players != self._players:
            self._players = players
            self._forget()
        waiting = (side - position.seat) % sides(players)
        state = self.boards.state(position)
        return self._defend(*state, moves, waiting) if waiting else self._attack(*state, moves)

    def _attack(self, board: Board, marks: Masks, hands: Masks, moves: int) -> bool:
        """The attacker is to move."""
        free = ~sum(marks)
        if board.threats[marks[0]] & free & USABLE[hands[0]]:
            return True
        if moves == 1:
            return False
        where = EVERYWHERE
        if danger := board.threats[marks[1]] & free & USABLE[hands[1]]:
            if not (where := answers(danger)):
                return False

        self.nodes += 1
        if not self.nodes % _CHECK_EVERY:
            self._check_limits()
        waiting = 2 if len(marks) == 3 else 1
        if moves == 2:
            quiet = len(marks) > 2 or not _can_wait(board, *marks)
            for child in successors(board, marks, hands, where, quiet):
                if self._defend(*child, 1, waiting):
                    return True
            return False

        key = board.key(marks, hands)
        if self._enough.get(key, _NEVER) <= moves:
            return True
        if self._too_few.get(key, 0) >= moves:
            return False
        for child in successors(board, marks, hands, where):
            if self._defend(*child, moves - 1, waiting):
                self._enough[key] = moves
                return True
        self._too_few[key] = moves
        return False

    def _defend(self, board: Board, marks: Masks, hands: Masks, moves: int, waiting: int) -> bool:
        """Whether the attacker wins, when `waiting` defenders move first."""
        free = ~sum(marks)
        if board.threats[marks[0]] & free & USABLE[hands[0]]:
            return False
        if waiting == 2:
            return all(
                self._defend(*child, moves, 1)
                for child in successors(board, marks, hands, EVERYWHERE)
            )
        where = EVERYWHERE
        if danger := board.threats[marks[1]] & free & USABLE[hands[1]]:
            if not (where := answers(danger)):
                return True
            if moves == 1 and where & SQUARES and len(marks) == 2:
                return not _can_block(board, marks[1], marks[0], where)
        # A quicker win of the defender's own settles it, and is cheap to look for.
        if moves > 3 and len(marks) != 3 and self._attack(board, marks, hands, moves - 2):
            return False
        for child in successors(board, marks, hands, where):
            if not self._attack(*child, moves):
                return False
        return True

    def _check_limits(self) -> None:
        if self.on_progress:
            self.on_progress()
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfTime
        if self.budget is not None and self.nodes > self.budget:
            raise OutOfTime
        entries = len(self._enough) + len(self._too_few)
        if entries + self.boards.size > self._capacity:
            # Boards are cheap to work out again; results are not.
            self.boards.clear()
            if entries > self._capacity * 3 // 4:
                self._forget()

    def _forget(self) -> None:
        self._enough.clear()
        self._too_few.clear()


def _can_block(board: Board, mine: int, theirs: int, square: int) -> bool:
    """Whether the defender can take the one threatened square without uncovering another."""
    red, white, blue = board.colours
    own = theirs & (red if square & red else white if square & white else blue)
    if theirs.bit_count() == MARKERS:
        return bool(own & ~board.threats[mine])
    return own.bit_count() < MARKERS_OF_A_COLOUR


def _can_wait(board: Board, mine: int, theirs: int) -> bool:
    """Whether the defender is sure of a harmless move, after any move that makes no threat.

    Then only a threat can win in two. Otherwise having to move may itself lose.
    """
    placed, moving = mine.bit_count(), theirs.bit_count() == MARKERS
    free = ~(mine | theirs)
    loose = 0  # The defender's markers that will have somewhere to go.
    for squares in board.colours:
        may_take = placed < MARKERS and (mine & squares).bit_count() < MARKERS_OF_A_COLOUR
        if (squares & free).bit_count() > may_take:
            if (theirs & squares).bit_count() < MARKERS_OF_A_COLOUR:
                return True
            loose |= theirs & squares
    if not moving:
        return False
    # A marker that blocks a line must stay. The attacker's move has to pin every other one.
    loose &= ~board.threats[mine | _SIXTH if placed == MARKERS - 1 else mine]
    if loose & ~around(mine):
        return True
    pinning = free & (board.squares << ROW | board.squares >> ROW)
    while loose and pinning:
        pinning &= around(loose & -loose)
        loose &= loose - 1
    return not pinning
