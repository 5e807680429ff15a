"""Solving a position: the outcome, the length of the fastest win, and a best line."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, NamedTuple

from plank._messages import Fault, _
from plank._rules import Move, Position, alike_moves, legal_moves, seats_of, side_of, sides

from . import NEVER, NOT_YET, WON
from .search import MAX_MOVES, OutOfTime, Search

DEFAULT_SECONDS = 30.0

_LEAST_GRADING = {2: 7, 3: 7, 4: 5}
"""By the number of players. Seven moves show every known win from a two-player opening."""
_PAIR_DEPTH, _PAIR_TURNS = 7, 3
"""Limits on `_outnumbered`, which are enough for every three-player deal."""

Outcome = Literal["win", "loss", "unknown"]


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
    hopeless: set[int] = field(default_factory=set)
    """The sides that cannot in any number of moves."""

    @property
    def outcome(self) -> Outcome:
        return "unknown" if self.winner is None else "win" if self.winner == self.side else "loss"

    @property
    def winners(self) -> Sequence[int]:
        """The seats of the winning side."""
        return () if self.winner is None else seats_of(self.winner, self.position.players)

    @property
    def depth(self) -> int:
        """No side can force a win within this many of its moves."""
        return min(self.cleared) if self.moves is None else max(0, self.moves - 1)

    @property
    def nobody_can_win(self) -> bool:
        """With three players, each may be unable to win against the other two."""
        return len(self.hopeless) == len(self.cleared)


class Grade(NamedTuple):
    """Moves that are the same but for symmetry, and the verdict for whoever plays one."""

    moves: list[Move]
    verdict: Verdict


def unsolved(position: Position) -> Verdict:
    """Raises `unknown-deal` if the position cannot be searched."""
    if position.hidden and position.winner() is None:
        raise Fault(
            "unknown-deal",
            _("the deal is unknown and plates are still in hand, so this cannot be solved"),
            help=_('add a tag such as [Deal "rrwbbb/rrwwwb"], or name the plates in the position'),
        )
    side = side_of(position.seat, position.players)
    return Verdict(position, side, cleared=[0] * sides(position.players))


def set_clock(search: Search, seconds: float | None) -> None:
    search.deadline = None if seconds is None else time.monotonic() + seconds


def solve(search: Search, verdict: Verdict, max_moves: int | None = None) -> None:
    """Deepen until a win is proved or a limit is reached."""
    position = verdict.position
    if (seat := position.winner()) is not None:
        verdict.winner, verdict.moves = side_of(seat, position.players), 0
        return
    limit = min(max_moves or MAX_MOVES, MAX_MOVES)
    order = sorted(range(len(verdict.cleared)), key=lambda side: side != verdict.side)
    try:
        for moves, side in product(range(1, limit + 1), order):
            if _wins(search, verdict, side, moves):
                break
            if position.players == 3 and not max_moves and 0 < moves - _PAIR_DEPTH <= _PAIR_TURNS:
                if _outnumbered(search, position, side, moves - _PAIR_DEPTH):
                    verdict.hopeless.add(side)
        else:
            return
    except OutOfTime:
        return
    deadline, search.deadline = search.deadline, None  # A proved win always gets its line.
    verdict.line = best_line(search, position, side, moves)
    verdict.winner, verdict.moves, search.deadline = side, moves, deadline


def _wins(search: Search, verdict: Verdict, side: int, moves: int, played: int = 0) -> bool:
    """Whether a side wins within so many moves, some already played. If not, that is noted."""
    if side not in verdict.hopeless:
        proof = search.prove(verdict.position, side, moves - played)
        if proof == WON:
            return True
        if proof == NEVER:
            verdict.hopeless.add(side)
    verdict.cleared[side] = moves
    return False


def _outnumbered(search: Search, position: Position, seat: int, turns: int) -> bool:
    """Whether the other two of three players are shown to force a line before this one can.

    The search is content with any defence that holds, even if it only repeats. So for the first
    few turns, this looks through all the defences for one that wins.
    """
    proof = search.prove(position, seat, _PAIR_DEPTH)
    if proof != NOT_YET or not turns:
        return proof == NEVER
    afters = map(position.play, legal_moves(position))
    beaten = (_outnumbered(search, after, seat, turns - 1) for after in afters)
    return all(beaten) if position.seat == seat else any(beaten)


def fastest_win(search: Search, position: Position, side: int, horizon: int) -> int | None:
    return next((n for n in range(horizon + 1) if search.wins(position, side, n)), None)


def likeliest_first(search: Search, position: Position) -> list[tuple[Move, Position]]:
    """The legal moves and where they lead: blocks, then threats. The order never varies."""

    def rank(pair: tuple[Move, Position]) -> tuple[int, bool]:
        after = pair[1]
        return search.ways_to_win(after, after.seat), not search.ways_to_win(after, position.seat)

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


def blank_grade(position: Position, moves: list[Move]) -> Grade:
    """A grade to fill in, for some legal moves that are the same but for symmetry."""
    side, cleared = side_of(position.seat, position.players), [0] * sides(position.players)
    return Grade(moves, Verdict(position.play(moves[0]), side, cleared=cleared))


def ungraded(verdict: Verdict) -> list[Grade]:
    """A grade to fill in for the legal moves, in groups that need solving only once."""
    position = verdict.position
    return [blank_grade(position, moves) for moves in alike_moves(position, legal_moves(position))]


def usual_horizon(verdict: Verdict) -> int:
    """How far to grade the moves of a position, once the search for its outcome has ended."""
    least = _LEAST_GRADING[verdict.position.players]
    if verdict.moves:
        return max(verdict.moves + 1, least)
    return least if verdict.nobody_can_win else MAX_MOVES


def grade(search: Search, grades: list[Grade], horizon: int) -> None:
    """Deepen all the moves together. A win's length counts the move itself."""
    try:
        for moves, (_alike, each) in product(range(1, min(horizon, MAX_MOVES) + 1), grades):
            for side in range(len(each.cleared)):
                if each.winner is None and _wins(search, each, side, moves, int(side == each.side)):
                    each.winner, each.moves = side, moves
    except OutOfTime:
        pass


def solve_and_grade(
    search: Search,
    verdict: Verdict,
    grades: list[Grade] | None,
    max_moves: int | None,
    seconds: float | None,
) -> None:
    """Fill in a position's verdict and any grades, within the limits that a user gave."""
    if seconds is None and max_moves is None:
        seconds = DEFAULT_SECONDS
    if grades and seconds:  # Or a position that is never solved would leave the grades no time.
        seconds /= 2
    set_clock(search, seconds)
    solve(search, verdict, max_moves)
    if grades:
        set_clock(search, seconds)
        grade(search, grades, max_moves or usual_horizon(verdict))
