"""Search, and what is built on it: solving, annotation, puzzles and bots.

Front: the names below for solving and choosing a move, `playing`, `puzzles` and `teaching`.
"""

from .search.levels import LEVELS, choose, random_deal
from .search.problems import Problem, Solving, read_problem
from .search.search import DEFAULT_MEMORY, MAX_MOVES, Search
from .search.solver import (
    DEFAULT_SECONDS,
    Grade,
    Outcome,
    Verdict,
    blank_grade,
    grade,
    set_clock,
    solve,
    solve_and_grade,
    ungraded,
    unsolved,
)
