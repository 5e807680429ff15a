"""What can be forced, whichever of several deals is the real one.

The `cases` are one position under each possible deal. A known deal makes a single case.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from plank._rules.moves import broken_rule
from plank._rules.pieces import COLOURS, Move, side_of, sides
from plank._rules.position import UNKNOWN, Position

from ..search.search import Search
from ..search.solver import fastest_win, likeliest_first


def fitting_starts(start: Position, moves: Sequence[Move]) -> list[Position]:
    """The start with each set of hands under which all these moves are legal.

    There is always one. A start whose hands are known is the only one.
    """
    if not start.hidden:
        return [start]
    laid = [[0] * len(COLOURS) for _hand in start.hands]
    for turn, move in enumerate(moves, start.seat):
        if move.face:
            laid[turn % start.players][move.face[1]] += 1
    end = start.after(moves)
    return [
        start._replace(
            hands=tuple(
                (*(one + other for one, other in zip(shown, held, strict=True)), 0)
                for shown, held in zip(laid, shares, strict=True)
            )
        )
        for shares in _shares(end.off_table(), [hand[UNKNOWN] for hand in end.hands])
    ]


def _shares(plates: Sequence[int], sizes: Sequence[int]) -> Iterator[list[tuple[int, ...]]]:
    """Each way to share out plates, counted by kind, into hands of these sizes."""
    if not sizes:
        yield []
        return
    for hand in product(*(range(count + 1) for count in plates)):
        if sum(hand) == sizes[0]:
            left = [count - taken for count, taken in zip(plates, hand, strict=True)]
            for others in _shares(left, sizes[1:]):
                yield [hand, *others]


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
