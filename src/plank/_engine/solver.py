"""Solving a position: the outcome, the length of the fastest win, and a best line."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from plank._messages.faults import Fault
from plank._rules.moves import legal_moves
from plank._rules.pieces import Move, seats_of, side_of, sides
from plank._rules.position import Position

from .boards import USABLE
from .search import MAX_MOVES, OutOfTime, Search

DEFAULT_SECONDS = 30.0


@dataclass
class Verdict:
    """What has been proved about a position, filled in as the search goes."""

    position: Position
    side: int
    """The side that the outcome is for."""
    winner: int | None = None
    moves: int | None = None
    """The winner's own moves, in the fastest win."""
    line: list[Move] = field(default_factory=list)
    cleared: list[int] = field(default_factory=list)
    """For each side, the most moves in which it cannot force a win."""

    @property
    def outcome(self) -> str:
        return "unknown" if self.winner is None else "win" if self.winner == self.side else "loss"

    @property
    def winners(self) -> Sequence[int]:
        """The seats of the winning side."""
        return () if self.winner is None else seats_of(self.winner, self.position.players)

    @property
    def depth(self) -> int:
        """No side can force a win within this many of its moves."""
        return min(self.cleared) if self.moves is None else max(0, self.moves - 1)


def unsolved(position: Position) -> Verdict:
    """Raises `unknown-deal` if the position cannot be searched."""
    if position.hidden and position.winner() is None:
        raise Fault(
            "unknown-deal",
            "the deal is unknown and plates are still in hand, so this cannot be solved",
            help='add a tag such as [Deal "rrwbbb/rrwwwb"], or name the plates in the position',
        )
    side = side_of(position.seat, position.players)
    return Verdict(position, side, cleared=[0] * sides(position.players))


def time_limit(seconds: float | None, max_moves: int | None) -> float | None:
    return DEFAULT_SECONDS if seconds is None and max_moves is None else seconds


def set_clock(search: Search, seconds: float | None) -> None:
    search.deadline = None if seconds is None else time.monotonic() + seconds


def solve(search: Search, verdict: Verdict, max_moves: int | None = None) -> None:
    """Deepen until a win is proved or a limit is reached."""
    position, cleared = verdict.position, verdict.cleared
    if (seat := position.winner()) is not None:
        verdict.winner, verdict.moves = side_of(seat, position.players), 0
        return
    limit = min(max_moves or MAX_MOVES, MAX_MOVES)
    order = sorted(range(len(cleared)), key=lambda side: side != verdict.side)
    try:
        for moves, side in product(range(1, limit + 1), order):
            if search.wins(position, side, moves):
                break
            cleared[side] = moves
        else:
            return
    except OutOfTime:
        return
    deadline, search.deadline = search.deadline, None  # A proved win always gets its line.
    verdict.line = best_line(search, position, side, moves)
    verdict.winner, verdict.moves, search.deadline = side, moves, deadline


def fastest_win(search: Search, position: Position, side: int, horizon: int) -> int | None:
    return next((n for n in range(horizon + 1) if search.wins(position, side, n)), None)


def likeliest_first(search: Search, position: Position) -> list[tuple[Move, Position]]:
    """The legal moves and where they lead: blocks, then threats. The order never varies."""

    def rank(pair: tuple[Move, Position]) -> tuple[int, bool]:
        board, marks, hands = search.boards.state(pair[1])
        theirs, mine = (board.threats[marks[i]] & ~sum(marks) & USABLE[hands[i]] for i in (0, -1))
        return theirs.bit_count(), not mine

    return sorted(((move, position.play(move)) for move in legal_moves(position)), key=rank)


def best_line(search: Search, position: Position, side: int, moves: int) -> list[Move]:
    """The fastest win against the longest defence. `moves` must be that win's exact length."""
    line = []
    while moves:
        attacking = side_of(position.seat, position.players) == side
        move, position = next(
            (move, after)
            for move, after in likeliest_first(search, position)
            if search.wins(after, side, moves - 1) == attacking
        )
        line.append(move)
        moves -= attacking
    return line


def ungraded(verdict: Verdict) -> dict[Move, Verdict]:
    """A verdict to fill in for each legal move, from the point of view of its player."""
    position = verdict.position
    return {
        move: Verdict(
            position.play(move),
            verdict.side,
            cleared=[0] * len(verdict.cleared),
        )
        for move in legal_moves(position)
    }


def grade(search: Search, grades: dict[Move, Verdict], horizon: int) -> None:
    """Deepen all the moves together. A win's length counts the move itself."""
    try:
        for moves in range(1, min(horizon, MAX_MOVES) + 1):
            for each in grades.values():
                for side in range(len(each.cleared)):
                    if each.winner is not None:
                        break
                    if search.wins(each.position, side, moves - (side == each.side)):
                        each.winner, each.moves = side, moves
                    else:
                        each.cleared[side] = moves
    except OutOfTime:
        pass
