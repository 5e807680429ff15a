"""The depth-first proof search, for an install without the compiled core.

core/search.c is the same search, step for step. Bots count nodes, so tests insist that the two
visit the same number: change both or neither.
"""

from collections.abc import Callable, Iterator
from functools import partial

from plank._rules import Position

from . import CHECK_EVERY, NEVER, NOT_YET, WON
from .boards import SQUARES, USABLE, Board, Boards, Masks, State
from .judgement import can_block, can_wait, has_hope, promise
from .move_generator import ALL, EVERYWHERE, QUIET, THREATENING, answers, successors

_ENTRY_BYTES = 230
"""Measured on a long search, with room for a dictionary that is growing."""
_RANKED_FROM = 3
"""With fewer moves left than this, sorting the defences costs more than it saves."""
_FOR_EVER = 255


class Prover:
    """What it learns is kept from one question to the next, in up to `memory` bytes."""

    def __init__(self, memory: int) -> None:
        self.nodes = 0
        self._boards = Boards()
        self._capacity = memory // _ENTRY_BYTES
        self._check: Callable[[], None] | None = None
        # With the attacker to move: the fewest moves known to win, the most known not to.
        self._enough: dict[int, int] = {}
        self._too_few: dict[int, int] = {}

    def __del__(self) -> None:
        self._boards.clear()  # They refer to each other, and would wait for the collector.

    def prove(self, position: Position, moves: int, waiting: int, check: Callable[[], None]) -> int:
        """What holds for the attacker within so many moves, when `waiting` defenders move first.

        The game must not be over. `check` is called at every node, and may raise.
        """
        board, marks, hands = self._boards.state(position)
        self._check = check
        try:
            if waiting:
                return self._defend(board, marks, hands, moves, waiting)
            return self._attack(board, marks, hands, moves)
        finally:
            self._check = None

    def danger(self, position: Position, turn: int) -> int:
        """A mask of the ways in which the seat that moves in `turn` turns could win now."""
        board, marks, hands = self._boards.state(position)
        return board.threats[marks[turn]] & ~sum(marks) & USABLE[hands[turn]]

    def clear(self) -> None:
        """Forget what has been proved."""
        self._enough.clear()
        self._too_few.clear()

    def _attack(self, board: Board, marks: Masks, hands: Masks, moves: int) -> int:
        """The attacker is to move."""
        free = ~sum(marks)
        if board.threats[marks[0]] & free & USABLE[hands[0]]:
            return WON
        if moves == 1:
            return NOT_YET
        where = EVERYWHERE
        if danger := board.threats[marks[1]] & free & USABLE[hands[1]]:
            if not (where := answers(danger)):
                return NEVER
        players = len(marks)
        # A team's second move is the partner's.
        if moves == 2 and players == 4 and not has_hope(board, marks, 2):
            return NOT_YET

        self.nodes += 1
        if self._check:
            self._check()
        if not self.nodes % CHECK_EVERY:
            self._limit_memory()
        waiting = 2 if players == 3 else 1
        if moves == 2:
            stages = THREATENING if players == 2 and can_wait(board, *marks) else ALL
            for child in successors(board, marks, hands, where, stages):
                if self._defend(*child, 1, waiting) == WON:
                    return WON
            return NOT_YET

        key = board.key(marks, hands)
        if self._enough.get(key, _FOR_EVER) <= moves:
            return WON
        too_few = self._too_few.get(key, 0)
        if too_few >= moves:
            return NEVER if too_few == _FOR_EVER else NOT_YET
        # A position that is new to the search may follow a blunder, which a short look will show.
        if moves > 3 and too_few < moves - 2 and not danger:
            if (sooner := self._attack(board, marks, hands, moves - 2)) != NOT_YET:
                return sooner

        # Play can come back to this position, so the tables may know more by the end.
        proof = NEVER
        for child in successors(board, marks, hands, where):
            reply = self._defend(*child, moves - 1, waiting)
            if reply == WON:
                self._enough[key] = min(moves, self._enough.get(key, moves))
                return WON
            if reply == NOT_YET:
                proof = NOT_YET
        too_few = _FOR_EVER if proof == NEVER else moves
        self._too_few[key] = max(too_few, self._too_few.get(key, 0))
        return proof

    def _defend(self, board: Board, marks: Masks, hands: Masks, moves: int, waiting: int) -> int:
        """What holds for the attacker, when `waiting` defenders move first."""
        free = ~sum(marks)
        if board.threats[marks[0]] & free & USABLE[hands[0]]:
            return NEVER
        where = EVERYWHERE
        if waiting == 1 and (danger := board.threats[marks[1]] & free & USABLE[hands[1]]):
            if not (where := answers(danger)):
                return WON
            if moves == 1 and where & SQUARES and len(marks) == 2:
                return NOT_YET if can_block(board, marks[1], marks[0], where) else WON
        elif moves == 1:
            if not has_hope(board, marks, waiting):
                return NOT_YET
        elif moves == 2 and len(marks) == 4:
            if not (has_hope(board, marks, 1) or has_hope(board, marks, 3)):
                return NOT_YET

        # A quicker win of the defender's own settles it, and is cheap to look for.
        if moves > 3 and len(marks) != 3 and self._attack(board, marks, hands, moves - 2) == WON:
            return NEVER
        if moves < _RANKED_FROM:
            children = successors(board, marks, hands, where)
        else:
            children = _ranked(board, marks, hands, where, waiting - 1)
        for child in children:
            proof = self._defend(*child, moves, 1) if waiting == 2 else self._attack(*child, moves)
            if proof != WON:
                return proof
        return WON

    def _limit_memory(self) -> None:
        entries = len(self._enough) + len(self._too_few)
        if entries + self._boards.size > self._capacity:
            # Boards are cheap to work out again; results are not.
            self._boards.clear()
            if entries > self._capacity * 3 // 4:
                self.clear()


def _ranked(board: Board, marks: Masks, hands: Masks, where: int, attacker: int) -> Iterator[State]:
    """A defender's moves, the most promising first. `attacker` is its turn after them."""
    for stage in THREATENING, QUIET:
        children = list(successors(board, marks, hands, where, stage))
        if len(children) > 1:
            children.sort(key=partial(promise, attacker), reverse=True)
        yield from children
