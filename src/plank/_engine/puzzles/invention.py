"""New puzzles, from games that the program plays against itself."""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from plank._rules.position import Position

from ..playing.bots import LEVELS, choose, random_deal
from ..search.search import OutOfTime
from ..search.solver import set_clock
from .proof import Puzzle, likeness, puzzle_at, shared_search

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
