"""The search's move generator. Tests hold it to `plank._rules.moves`."""

from collections.abc import Iterator

from plank._rules import MARKERS, MARKERS_OF_A_COLOUR

from .boards import ABOVE, BELOW, FIRST, SQUARES, USABLE, Board, Masks, State, around

EVERYWHERE = SQUARES | ABOVE | BELOW

Stages = tuple[bool, ...]
"""Which moves to give, in order: True stands for those that threaten, and False for the others."""
THREATENING, QUIET, ALL = (True,), (False,), (True, False)


def answers(danger: int) -> int:
    """Where a move must go to meet some threats: a square, an edge, or nowhere (0)."""
    if danger & SQUARES:
        return 0 if danger & danger - 1 else danger
    if danger & ABOVE:
        return 0 if danger & BELOW else ABOVE
    return BELOW


def successors(
    board: Board, marks: Masks, hands: Masks, where: int, stages: Stages = ALL
) -> Iterator[State]:
    """The states after each move onto `where`. core/moves.h gives them in the same order.

    There is a pass only among the quiet moves to everywhere.
    """
    mine, hand, others, their_hands = marks[0], hands[0], marks[1:], hands[1:]
    theirs = sum(others)
    moving = mine.bit_count() == MARKERS
    # For each colour, what the mover's markers are once one is picked up.
    lifted: list[tuple[int, ...]] = []
    for squares in board.colours:
        own = mine & squares
        if moving:
            low = own & -own
            lifted.append((mine ^ low, mine ^ own ^ low))
        else:
            lifted.append(() if own.bit_count() == MARKERS_OF_A_COLOUR else (mine,))

    # A move can only leave a threat if it is near another marker, or if one stands already, or
    # if it is the sixth marker, which frees all the others to move.
    near = -1
    if mine.bit_count() != MARKERS - 1 and not board.threats[mine] & ~theirs:
        near = around(mine)
    free = where & ~(mine | theirs)
    edges = where & USABLE[hand] & (ABOVE | BELOW)
    any_move = False

    for threatening in stages:
        threats, live, next_hands = board.threats, USABLE[hand] & ~theirs, (*their_hands, hand)
        for squares, bases in zip(board.colours, lifted):  # noqa: B905
            targets = squares & (free & near if threatening else free) if bases else 0
            while targets:
                target = targets & -targets
                targets ^= target
                any_move = True
                for base in bases:
                    after = base | target
                    if (target & near and threats[after] & live > 0) == threatening:
                        yield board, (*others, after), next_hands

        for edge in ABOVE, BELOW:
            if not edges & edge:
                continue
            row = FIRST if edge == ABOVE else FIRST + 4 * len(board.faces)
            shift = 4 if edge == ABOVE else 0
            close = near << shift & 7 << row
            if threatening and not close:
                continue
            rest = tuple([mask << 4 for mask in others]) if shift else others
            unblocked = ~(theirs << shift)
            for grown, plate, places in board.plates(edges & edge):
                threats, next_hands = grown.threats, (*their_hands, hand - plate)
                live = USABLE[hand - plate] & unblocked
                any_move = True
                for target, colour in places:
                    if threatening and not target & close:
                        continue
                    for base in lifted[colour]:
                        after = base << shift | target
                        if (target & close and threats[after] & live > 0) == threatening:
                            yield grown, (*rest, after), next_hands

    if not any_move and False in stages and where == EVERYWHERE:
        yield board, (*others, mine), (*their_hands, hand)
