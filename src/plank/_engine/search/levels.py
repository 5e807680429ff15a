"""How plank chooses a move at each of its levels, and how it deals.

The levels count nodes, not seconds, so a seed fixes their games.
"""

from random import Random
from typing import NamedTuple

from plank._notation import writable_moves
from plank._rules import COLOURS, PLATES, PLATES_OF_A_KIND, Move, Position, dealt, side_of, sides

from .search import MAX_MOVES, OutOfTime, Search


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
    "strong": Level(4, 4, 5_000),
    "best": Level(12, 12, 25_000),
}


def on_the_clock(level: Level) -> Level:
    """A level whose search will be stopped from outside. The best one then uses all of its time."""
    if level != LEVELS["best"]:
        return level
    return level._replace(attack=MAX_MOVES, defence=MAX_MOVES, nodes=10**15)


def random_deal(players: int, rng: Random) -> Position:
    plates = list(COLOURS) * PLATES_OF_A_KIND
    rng.shuffle(plates)
    share = PLATES // players
    hands = (plates[seat * share : (seat + 1) * share] for seat in range(players))
    return dealt(tuple((*map(hand.count, COLOURS), 0) for hand in hands))


def choose(level: Level, position: Position, search: Search, rng: Random) -> Move:
    """The fastest win in sight; else a move that puts off any loss for longest.

    If the search runs out of time, the answer is the best move so far.
    """
    moves = writable_moves(position)
    if not level.attack:
        return rng.choice(moves)
    rng.shuffle(moves)
    side = side_of(position.seat, position.players)
    others = [other for other in range(sides(position.players)) if other != side]

    def has_win(move: Move, winner: int, within: int) -> bool:
        if within > 1:  # However short the time, a line that takes one move is never missed.
            search.check_clock()
        return search.wins(position.play(move), winner, within)

    def is_safe(move: Move, depth: int) -> bool:
        return not any(has_win(move, other, depth) for other in others)

    search.budget = search.nodes + level.nodes
    try:
        for depth in range(1, level.attack + 1):
            # Asking move by move means that a win, once proved, cannot be lost to the clock.
            for move in moves if depth > 2 or search.wins(position, side, depth) else ():
                if has_win(move, side, depth - 1):
                    return move
            if depth <= level.defence:
                safe = next((at for at, move in enumerate(moves) if is_safe(move, depth)), None)
                if safe is None:
                    break
                del moves[:safe]
    except OutOfTime:
        pass
    finally:
        search.budget = None
    return moves[0]
