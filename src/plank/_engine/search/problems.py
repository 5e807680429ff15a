"""`plank solve`: solving many positions, in one process or in several."""

from collections.abc import Callable, Generator, Iterable
from functools import cache
from typing import NamedTuple

from plank._files import ordered_map
from plank._messages import Language
from plank._notation import read_position

from .search import Search
from .solver import Grade, Verdict, solve_and_grade, ungraded, unsolved


class Problem(NamedTuple):
    """A position, with what has been proved about it so far."""

    verdict: Verdict
    letters: Language
    grades: list[Grade] | None = None


def read_problem(line: str) -> Problem:
    """From a position string."""
    position, language = read_position(line)
    return Problem(unsolved(position), language or "en")


@cache
def _search(memory: int) -> Search:
    """One for each process, so that its table serves every position."""
    return Search(memory)


class Solving(NamedTuple):
    max_moves: int | None
    seconds: float | None
    all_moves: bool
    memory: int

    def solved(
        self, problems: Iterable[Problem], jobs: int, progress: Callable[[int, int], None]
    ) -> Generator[Problem, None, None]:
        """In order. With one job, `progress` gets each problem's nodes, from 0, and its depth."""
        if self.all_moves:
            problems = (each._replace(grades=ungraded(each.verdict)) for each in problems)
        if jobs > 1:
            yield from ordered_map(self._solve, problems, jobs)
            return
        for problem in problems:
            try:
                _watch(_search(self.memory), problem, progress)
                self._solve(problem)
            finally:
                # After Ctrl-C, what has been proved so far still holds. It is given first, and the
                # interruption goes on when the next problem is asked for.
                yield problem
        _search.cache_clear()

    def _solve(self, problem: Problem) -> Problem:
        verdict, grades = problem.verdict, problem.grades
        solve_and_grade(_search(self.memory), verdict, grades, self.max_moves, self.seconds)
        return problem


def _watch(search: Search, problem: Problem, progress: Callable[[int, int], None]) -> None:
    before, grades = search.nodes, problem.grades or []

    def report() -> None:
        grading = [each.depth for _moves, each in grades if each.depth and each.winner is None]
        progress(search.nodes - before, 1 + min(grading, default=problem.verdict.depth))

    search.on_progress = report
    report()
