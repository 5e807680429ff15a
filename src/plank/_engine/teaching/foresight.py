"""What can be forced, whichever of several deals is the real one.

The `cases` are one position under each possible deal. A known deal makes a single case.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plank._rules.legality import broken_rule
from plank._rules.pieces import Move, side_of, sides
from plank._rules.position import Position

from ..search.search import Search
from ..search.solver import fastest_win, likeliest_first

Cases = Sequence[Position]


class Win(NamedTuple):
    side: int
    moves: int
    """The side's own moves, under the deal that needs most."""


def played(cases: Cases, move: Move) -> Cases:
    return [position.play(move) for position in cases]


def rivals(side: int, players: int) -> list[int]:
    return [other for other in range(sides(players)) if other != side]


def sure_win(search: Search, cases: Cases, side: int, horizon: int) -> Win | None:
    """The fastest win that a side has in every case."""
    longest = 0
    for position in cases:
        if (moves := fastest_win(search, position, side, horizon)) is None:
            return None
        longest = max(longest, moves)
    return Win(side, longest)


def sure_loss(search: Search, cases: Cases, side: int, horizon: int) -> Win | None:
    """The fastest win that one of a side's rivals has in every case."""
    for moves in range(1, horizon + 1):
        for other in rivals(side, cases[0].players):
            if all(search.wins(position, other, moves) for position in cases):
                return Win(other, moves)
    return None


def common_moves(search: Search, cases: Cases) -> Iterator[tuple[Move, Cases]]:
    """The moves that are legal in every case, likeliest first, and where they lead."""
    for move, after in likeliest_first(search, cases[0]):
        if not (move.face and any(broken_rule(position, move) for position in cases[1:])):
            yield move, [after, *played(cases[1:], move)]


def winning_line(search: Search, cases: Cases, win: Win) -> list[Move]:
    """The fastest win against the longest defence, as far as all the cases share its moves."""
    line: list[Move] = []
    side, moves = win
    while moves:
        attacking = side_of(cases[0].seat, cases[0].players) == side
        for move, after in common_moves(search, cases):
            if all(search.wins(position, side, moves - 1) for position in after) == attacking:
                line.append(move)
                cases, moves = after, moves - attacking
                break
        else:
            break
    return line
