"""Players of graded strength. They count nodes, not seconds, so a seed fixes their games."""

from random import Random
from typing import NamedTuple

from plank._rules.moves import legal_moves
from plank._rules.pieces import COLOURS, PLATES, PLATES_OF_A_KIND, Move, side_of, sides
from plank._rules.position import Position, dealt

from .search import OutOfTime, Search


class Level(NamedTuple):
    attack: int
    """It finds its own wins of up to this many moves."""
    defence: int
    """It avoids losses of up to this many moves."""
    nodes: int = 100_000
    """The most that it searches for one move."""


LEVELS = {
    "random": Level(0, 0),
    "beginner": Level(1, 0),
    "casual": Level(1, 1),
    "club": Level(2, 2),
    "strong": Level(4, 4, 10_000),
    "best": Level(12, 12, 60_000),
}


def random_deal(players: int, rng: Random) -> Position:
    plates = list(COLOURS) * PLATES_OF_A_KIND
    rng.shuffle(plates)
    share = PLATES // players
    hands = (plates[seat * share : (seat + 1) * share] for seat in range(players))
    return dealt(tuple((*map(hand.count, COLOURS), 0) for hand in hands))


def choose(level: Level, position: Position, search: Search, rng: Random) -> Move:
    """The fastest win in sight; else a move that puts off any loss for longest."""
    moves = legal_moves(position)
    if not level.attack:
        return rng.choice(moves)
    rng.shuffle(moves)
    side = side_of(position.seat, position.players)
    others = [other for other in range(sides(position.players)) if other != side]
    search.budget = search.nodes + level.nodes
    safest = 0
    try:
        for depth in range(1, level.attack + 1):
            if search.wins(position, side, depth):
                search.budget = None
                return next(m for m in moves if search.wins(position.play(m), side, depth - 1))
            if depth > level.defence:
                continue
            for index in range(safest, len(moves)):
                after = position.play(moves[index])
                if not any(search.wins(after, other, depth) for other in others):
                    safest = index
                    break
            else:
                break
    except OutOfTime:
        pass
    finally:
        search.budget = None
    return moves[safest]
