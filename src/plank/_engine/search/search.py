"""Whether a side can force a win within a number of its own moves."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from plank._rules import IS_COMPILED, Position, side_of, sides

from . import CHECK_EVERY, NEVER, NOT_YET, WON

if TYPE_CHECKING or IS_COMPILED:
    from plank._core import Prover
else:
    from .prover import Prover

DEFAULT_MEMORY = 512
"""Megabytes."""
MAX_MOVES = 200
"""Keeps the search within Python's stack."""

_REPEATABLE_NODES = 800_000
"""The two cores count the same nodes until a table is full, which takes twice this by default."""


class OutOfTime(Exception):
    """The search reached its deadline, or its budget of nodes."""


class Search:
    """A proof search with limits. What it learns is kept from one question to the next."""

    def __init__(self, memory: int = DEFAULT_MEMORY) -> None:
        self.deadline: float | None = None
        """On the clock of `time.monotonic`."""
        self.budget: int | None = None
        """The value of `nodes` at which to stop. Both cores stop at the same point."""
        self.on_progress: Callable[[], None] | None = None
        """Is called every few hundred nodes. It may raise `OutOfTime`."""
        self._prover = Prover(memory << 20)
        self._players = 2
        self._cleared_at = 0

    @property
    def nodes(self) -> int:
        return self._prover.nodes

    def wins(self, position: Position, side: int, moves: int) -> bool:
        """Whether a side makes a line within so many of its moves, whatever the others do."""
        return self.prove(position, side, moves) == WON

    def prove(self, position: Position, side: int, moves: int) -> int:
        """As `wins`, but giving WON, NOT_YET or NEVER. NEVER is not looked for, only met."""
        players, winner = position.players, position.winner()
        if winner is not None:
            return WON if side_of(winner, players) == side else NEVER
        if moves < 1:
            return NOT_YET
        filling = self.budget is not None and self.nodes > self._cleared_at + _REPEATABLE_NODES
        if filling or players != self._players:
            self._players, self._cleared_at = players, self.nodes
            self._prover.clear()
        waiting = (side - position.seat) % sides(players)
        return self._prover.prove(position, min(moves, MAX_MOVES), waiting, self._check_limits)

    def ways_to_win(self, position: Position, seat: int) -> int:
        """How many squares and new plates would give a seat a line, were it that seat's move."""
        return self._prover.danger(position, (seat - position.seat) % position.players).bit_count()

    def check_clock(self) -> None:
        """For a loop of questions, which may all be answered without counting a node."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfTime

    def _check_limits(self) -> None:
        self.check_clock()
        if self.nodes % CHECK_EVERY:  # Only the slower search, in Python, asks in between.
            return
        if self.on_progress:
            self.on_progress()
        if self.budget is not None and self.nodes > self.budget:
            raise OutOfTime
