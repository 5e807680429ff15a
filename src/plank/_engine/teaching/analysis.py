"""A verdict on each move of a position, from a search that deepens while its results are read."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from plank._records import Game
from plank._rules import Move, alike_moves, broken_rule, legal_moves, side_of, sides

from ..search.search import MAX_MOVES, OutOfTime, Search
from ..search.solver import DEFAULT_SECONDS, likeliest_first, set_clock
from .mistakes import Cases, Win, fitting_starts, winning_line


class MoveVerdict(NamedTuple):
    move: Move
    moves_to_win: int | None
    """The winner's own moves, counting this one if it wins. Negative if it loses."""

    def rank(self) -> float:
        """Sorts the fastest win first, and the fastest loss last."""
        return -1 / self.moves_to_win if self.moves_to_win else 0


def cases_after(game: Game, moves: Sequence[Move]) -> Cases:
    """Where some moves lead under each deal that fits them and, if any does, the main line too."""
    starts = fitting_starts(game.start, moves)
    played = set(fitting_starts(game.start, game.main_line.moves))
    return [each.after(moves) for each in [each for each in starts if each in played] or starts]


class Analysis:
    """One thread may `run` it while another reads it, or stops it.

    Where the deal is unknown, a verdict holds under every deal that allows the move.
    """

    def __init__(self, game: Game, moves: Sequence[Move]) -> None:
        self.position = game.start.after(moves)
        self.depth = 0
        """A move with no verdict neither wins nor loses within this many."""
        self.best_line: list[Move] = []
        """It is set once the best move is proved, which may be before the search ends."""
        self.is_finished = False
        self._game, self._moves = game, moves
        self._side = side_of(self.position.seat, self.position.players)
        self._verdicts: dict[Move, int | None] = {}
        self._is_stopped = False

    def is_of(self, game: Game, moves: Sequence[Move]) -> bool:
        """Whether it answers the same question."""
        same_deals = not game.start.hidden or game.main_line.moves == self._game.main_line.moves
        return same_deals and (game.start, moves) == (self._game.start, self._moves)

    def verdicts(self) -> list[MoveVerdict]:
        """The best first."""
        return sorted(map(MoveVerdict._make, self._verdicts.items()), key=MoveVerdict.rank)

    def stop(self) -> None:
        self._is_stopped = True

    def run(self, search: Search, on_change: Callable[[], None]) -> None:
        """Until every move has a verdict, or for as long as `solve` would."""
        search.on_progress = self._check_stop
        set_clock(search, DEFAULT_SECONDS)
        with suppress(OutOfTime):
            self._check_stop()
            self._deepen(search, on_change)
        self.is_finished = True
        on_change()

    def _check_stop(self) -> None:
        if self._is_stopped:
            raise OutOfTime

    def _deepen(self, search: Search, on_change: Callable[[], None]) -> None:
        position, cases = self.position, cases_after(self._game, self._moves)
        after: dict[Move, Cases] = {move: [] for move, _after in likeliest_first(search, cases[0])}
        for move in legal_moves(position):
            self._check_stop()
            after[move] = [each.play(move) for each in cases if not broken_rule(each, move)]
        self._verdicts = {move: None for move in after if after[move]}
        # What the main line shows of an unknown deal may tell apart moves that look alike.
        undecided = [[move] for move in self._verdicts]
        if not position.hidden:
            undecided = alike_moves(position, self._verdicts)
        wins: dict[Move, Win] = {}
        while undecided and self.depth < MAX_MOVES:
            depth = self.depth + 1
            for alike, side in product(undecided, range(sides(position.players))):
                self._check_stop()
                left = depth - (side == self._side)
                if all(search.wins(each, side, left) for each in after[alike[0]]):
                    for move in alike:
                        wins[move] = Win(side, left)
                        self._verdicts[move] = depth if side == self._side else -depth
                    on_change()
            undecided = [alike for alike in undecided if alike[0] not in wins]
            best = self.verdicts()[0].move
            if best in wins and not self.best_line:
                self.best_line = [best, *winning_line(search, after[best], wins[best])]
            self.depth = depth
            on_change()
