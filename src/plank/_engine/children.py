"""The search's move generator. Tests hold it to `plank._rules.moves`."""

from collections.abc import Iterator

from plank._rules.pieces import MARKERS, MARKERS_OF_A_COLOUR

from .boards import ABOVE, BELOW, FIRST, SQUARES, USABLE, Board, Masks, State

EVERYWHERE = SQUARES | ABOVE | BELOW


def answers(danger: int) -> int:
    """Where a move must go to meet some threats: a square, an edge, or nowhere (0)."""
    if danger & SQUARES:
        return 0 if danger & danger - 1 else danger
    if danger & ABOVE:
        return 0 if danger & BELOW else ABOVE
    return BELOW


def children(
    board: Board, marks: Masks, hands: Masks, where: int, quiet: bool = True
) -> Iterator[State]:
    """The states after each move onto `where`. Moves that threaten come first.

    Without `quiet`, only those come. There is a pass only when asked for every move.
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

    later: list[State] = []
    any_move = False
    # A marker can only make a threat from two squares away or less.
    near = (
        -1
        if quiet
        else mine << 1
        | mine >> 1
        | mine << 2
        | mine >> 2
        | mine << 4
        | mine >> 4
        | mine << 8
        | mine >> 8
    )
    free = where & near & ~(mine | theirs)
    threats, live, next_hands = board.threats, USABLE[hand] & ~theirs, (*their_hands, hand)
    for squares, bases in zip(board.colours, lifted):  # noqa: B905
        targets = squares & free if bases else 0
        while targets:
            target = targets & -targets
            targets ^= target
            any_move = True
            for base in bases:
                after = base | target
                if threats[after] & live:
                    yield board, (*others, after), next_hands
                elif quiet:
                    later.append((board, (*others, after), next_hands))

    if edges := where & USABLE[hand] & (ABOVE | BELOW):
        lowered = tuple([mask << 4 for mask in others])
        for grown, plate, row in board.plates(edges):
            if row == FIRST:
                shift, rest, face = 4, lowered, grown.faces[0]
            else:
                shift, rest, face = 0, others, grown.faces[-1]
            threats, next_hands = grown.threats, (*their_hands, hand - plate)
            live = USABLE[hand - plate] & ~(theirs << shift)
            target = 1 << row
            any_move = True
            for colour in face:
                for base in lifted[colour]:
                    after = base << shift | target
                    if threats[after] & live:
                        yield grown, (*rest, after), next_hands
                    elif quiet:
                        later.append((grown, (*rest, after), next_hands))
                target <<= 1

    yield from later
    if not any_move and quiet and where == EVERYWHERE:
        yield board, (*others, mine), (*their_hands, hand)
