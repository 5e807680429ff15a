"""Where puzzles come from: games that people have played, and games that plank plays itself."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from plank._notation.results import UNFINISHED, winning_side
from plank._records.game import Game
from plank._rules.pieces import side_of
from plank._rules.position import Position

from .playing.bots import LEVELS, choose, random_deal
from .puzzle import Origin, Puzzle, likeness, puzzle_at, shared_search
from .search.search import OutOfTime
from .search.solver import set_clock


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


_LEVELS = (LEVELS["casual"], LEVELS["club"])
"""They take a win and block a threat, but overlook longer combinations."""
_MOST_ROUNDS = 12
_MOST_ROWS = {2: 7, 3: 8, 4: 9}
"""A longer table would be printed too small on a worksheet."""


def attempt(seed: int, players: int, moves: int, seconds: float, number: int) -> Puzzle | None:
    """Play one game of a series, up to its first puzzle for A. Raises `OutOfTime`."""
    rng, search = Random(f"{seed}/{moves}/{number}"), shared_search()
    position = random_deal(players, rng)
    levels = [rng.choice(_LEVELS) for _seat in range(players)]
    # Early positions are much alike, so some games must go further before they count.
    rounds = range(rng.randint(2, 4), _MOST_ROUNDS)
    while _goes_on(position):
        if position.seat == 0 and position.number // players in rounds:
            set_clock(search, seconds)
            try:
                if puzzle := puzzle_at(search, position, range(moves, moves + 1)):
                    return puzzle
            finally:
                set_clock(search, None)
        position = position.play(choose(levels[position.seat], position, search, rng))
    return None


def _goes_on(position: Position) -> bool:
    return (
        position.winner() is None
        and len(position.faces) <= _MOST_ROWS[position.players]
        and position.number <= _MOST_ROUNDS * position.players
    )


def fresh(attempts: Iterator[Puzzle | None], seconds: float) -> Iterator[Puzzle | None]:
    """The attempts, with None for a repeat. They end when so long has passed with nothing new."""
    tables: set[Position] = set()
    deadline = time.monotonic() + seconds
    with suppress(OutOfTime):
        for puzzle in attempts:
            if puzzle and (table := _table(puzzle)) not in tables:
                tables.add(table)
                yield puzzle
                deadline = time.monotonic() + seconds
            elif time.monotonic() > deadline:
                return
            else:
                yield None


def _table(puzzle: Puzzle) -> Position:
    """Puzzles that differ only in the plates in hand would look like repeats."""
    position = puzzle.position
    return likeness(position._replace(hands=((0, 0, 0, 0),) * position.players))


def shares(count: int, lengths: range) -> dict[int, int]:
    """How many puzzles of each length to make. The easier ones get what is left over."""
    each, extra = divmod(count, len(lengths))
    return {moves: each + (index < extra) for index, moves in enumerate(lengths[:count])}
