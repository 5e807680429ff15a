"""What the tests of the search share: the plain rules to hold it to, and positions to try.

It uses private modules because the search takes private positions.
"""

import os
from functools import cache
from random import Random

import pytest

from plank._engine.search.search import Search
from plank._rules.moves import legal_moves, threats
from plank._rules.pieces import FACES, ROW, side_of
from plank._rules.position import Position
from support import out, random_position

HARD = "bwrA.. 12 rrbbb/rrwwwb B 2"


def need_compiled():
    """Skip without the compiled core, or fail in CI unless the run is meant to be pure."""
    if "referee: compiled" not in (version := out("--version")):
        wants_pure = "PLANK_PURE is set" in version
        assert wants_pure or not os.environ.get("PLANK_REQUIRE_TOOLS"), "the core was not built"
        pytest.skip("the compiled core is not in use")


@cache
def naive_wins(position, side, moves):
    """Minimax on the rules alone."""
    winner = position.winner()
    if winner is not None or not moves:
        return winner is not None and side_of(winner, position.players) == side
    ours = side_of(position.seat, position.players) == side
    results = (naive_wins(position.play(m), side, moves - ours) for m in legal_moves(position))
    return any(results) if ours else all(results)


def open_positions(players, seeds):
    found = (random_position(Random(seed), players, 45) for seed in seeds)
    return [position for position in found if position.winner() is None]


def crowded_positions(seeds):
    """Two players with five or six markers each on a few plates, and no win in one."""
    for rng in map(Random, seeds):
        kinds = rng.sample([0, 1, 2] * 4, 12)
        rows, laid = rng.choice([(4, 2), (5, 2), (5, 3), (6, 0), (6, 3)])
        faces = tuple(rng.choice([f for f in FACES if f[1] == kind]) for kind in kinds[:rows])
        held = kinds[rows : rows + 6 - laid], kinds[rows + 6 - laid :]
        hands = tuple((*map(hand.count, range(3)), 0) for hand in held)
        squares = []
        for colour in rng.sample(range(3), 3):
            squares += rng.sample([row * ROW + f.index(colour) for row, f in enumerate(faces)], 4)
        squares = squares[: rng.choice([10, 12, 12])]
        markers = tuple(sum(1 << square for square in squares[seat::2]) for seat in (0, 1))
        position = Position(faces, 12, markers, hands, len(squares) + 1)
        if position.winner() is None and not threats(position, 0):
            yield position


def calm_positions(players, seeds, foresight=1):
    """After random moves that allow no quick win, so that the search has work to do."""
    search = Search()

    def is_calm(position):
        next_side = side_of(position.seat, players)
        return position.winner() is None and not search.wins(position, next_side, foresight)

    for rng in map(Random, seeds):
        position = random_position(rng, players, 1)
        for _ in range(rng.randrange(10 * players)):
            moves = legal_moves(position)
            afters = map(position.play, rng.sample(moves, len(moves)))
            position = next(filter(is_calm, afters), position)
        yield position
