"""The library's solver."""

from dataclasses import dataclass
from typing import Literal

from plank._engine.search import solver
from plank._engine.search.search import DEFAULT_MEMORY, Search
from plank._messages.faults import Fault
from plank._notation.letters import SEATS

from .errors import public_error
from .positions import Move, Position


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """What has been proved, as in `plank solve --format json`."""

    outcome: Literal["win", "loss", "draw", "unknown"]
    """For the side to move."""
    winners: tuple[str, ...]
    moves: int | None
    """How many of the winner's own moves the fastest win takes."""
    line: tuple[Move, ...]
    """Best play, to the win."""
    depth: int
    """No side can force a win within this many of its moves."""


def solve(
    position: Position,
    *,
    max_moves: int | None = None,
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Solution:
    """Search for a forced win, for 30 seconds if neither limit is given. `memory` is in MB.

    Raises `PlankError` with the code `unknown-deal` while unknown plates are in hand.
    """
    if (max_moves is not None and max_moves < 1) or memory < 1:
        raise ValueError("max_moves and memory must be at least 1")
    try:
        verdict = solver.unsolved(position._position)
    except Fault as fault:
        raise public_error(fault) from None
    search = Search(memory)
    solver.set_clock(search, solver.time_limit(seconds, max_moves))
    solver.solve(search, verdict, max_moves)
    return Solution(
        outcome=verdict.outcome,
        winners=tuple(SEATS[seat] for seat in verdict.winners),
        moves=verdict.moves,
        line=tuple(map(Move, verdict.line)),
        depth=verdict.depth,
    )
