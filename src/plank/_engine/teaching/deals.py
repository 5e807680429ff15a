"""The deals that a game could have had, when its own is unknown."""

from collections.abc import Iterator, Sequence
from itertools import product

from plank._rules.pieces import COLOURS, Move
from plank._rules.position import UNKNOWN, Position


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
