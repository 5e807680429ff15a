"""The puzzles that lie in games which people have played."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from plank._notation.results import UNFINISHED, winning_side
from plank._records.game import Game
from plank._rules.pieces import side_of
from plank._rules.position import Position

from ..search.search import OutOfTime
from ..search.solver import set_clock
from .proof import Origin, Puzzle, likeness, puzzle_at, shared_search


def puzzles_in(game: Game, name: str, lengths: range, seconds: float) -> tuple[list[Puzzle], int]:
    """The puzzles in a main line, and how many positions took too long to judge.

    The later steps of a puzzle that was played correctly are left out: they would give it away.
    """
    search, moves = shared_search(), game.main_line.moves
    found, undecided = [], 0
    under_way: dict[int, int] = {}  # The moves that a side needs to finish such a puzzle.
    for position, played in zip(game.start.walk(moves), [*moves, None], strict=True):
        if position.hidden:
            continue
        side = side_of(position.seat, position.players)
        expected = under_way.pop(side, 0)
        set_clock(search, seconds)
        try:
            puzzle = puzzle_at(search, position, lengths)
        except OutOfTime:
            puzzle, undecided = None, undecided + 1
        finally:
            set_clock(search, None)
        if puzzle is None:
            if expected > 1:
                under_way[side] = expected - 1
            continue
        if played is None:
            missed = game.result != UNFINISHED and winning_side(game.result) != side
        else:
            missed = played != puzzle.solution[0]
        if missed or puzzle.moves > expected:
            origin = Origin(name, game.language, missed, played)
            found.append(puzzle._replace(origin=origin))
        if not missed:
            under_way[side] = puzzle.moves - 1
    return found, undecided


def selection(found: Iterable[Puzzle], count: int | None, seed: int | None) -> list[Puzzle]:
    """Without repeats: the missed wins and then the others, each easiest first.

    If there are too many, the lengths take turns. A seed picks at random, and None the earliest.
    """
    distinct: dict[Position, Puzzle] = {}
    for puzzle in found:
        key = likeness(puzzle.position)
        if key not in distinct or _group(puzzle) < _group(distinct[key]):
            distinct[key] = puzzle
    puzzles = list(distinct.values())
    if seed is not None:
        Random(str(seed)).shuffle(puzzles)
    taken: Counter[tuple[bool, int]] = Counter()

    def turn(puzzle: Puzzle) -> tuple[bool, int, int]:
        seen, moves = group = _group(puzzle)
        taken[group] += 1
        return seen, taken[group], moves

    return sorted(sorted(puzzles, key=turn)[:count], key=_group)


def _group(puzzle: Puzzle) -> tuple[bool, int]:
    return not (puzzle.origin and puzzle.origin.missed), puzzle.moves
