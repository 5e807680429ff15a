"""What the search can tell without trying moves. core/judgement.h does the same."""

from plank._rules import MARKERS, MARKERS_OF_A_COLOUR, ROW

from .boards import SQUARES, USABLE, Board, Masks, State, around
from .move_generator import answers

_SIXTH = 1 << 80
"""A marker far off the table. With it, five markers count as free to move."""

_UNANSWERABLE, _ON_A_SQUARE = 1000, 20
"""What a threat adds to a move's promise. One at an edge leaves many replies, and adds nothing."""


def has_hope(board: Board, marks: Masks, turn: int) -> bool:
    """Whether a seat might win on its next move, when each seat before it moves once.

    It needs two markers of a line, and the third square must not be held by a seat that is still
    placing. A line at an edge counts whatever its hand, since another seat might lay the plate.
    """
    squares = board.threats[marks[turn]]
    if squares:
        for mask in marks:
            if squares & mask and mask.bit_count() != MARKERS:
                squares &= ~mask
    return squares != 0


def can_block(board: Board, mine: int, theirs: int, square: int) -> bool:
    """Whether the defender can take the one threatened square without uncovering another."""
    red, white, blue = board.colours
    own = theirs & (red if square & red else white if square & white else blue)
    if theirs.bit_count() == MARKERS:
        return bool(own & ~board.threats[mine])
    return own.bit_count() < MARKERS_OF_A_COLOUR


def can_wait(board: Board, mine: int, theirs: int) -> bool:
    """Whether the defender is sure of a harmless move, after any move that makes no threat.

    Then only a threat can win in two. Otherwise having to move may itself lose.
    """
    placed, moving = mine.bit_count(), theirs.bit_count() == MARKERS
    free = ~(mine | theirs)
    loose = 0  # The defender's markers that will have somewhere to go.
    for squares in board.colours:
        may_take = placed < MARKERS and (mine & squares).bit_count() < MARKERS_OF_A_COLOUR
        if (squares & free).bit_count() > may_take:
            if (theirs & squares).bit_count() < MARKERS_OF_A_COLOUR:
                return True
            loose |= theirs & squares
    if not moving:
        return False
    # A marker that blocks a line must stay. The attacker's move has to pin every other one.
    loose &= ~board.threats[mine | _SIXTH if placed == MARKERS - 1 else mine]
    if loose & ~around(mine):
        return True
    pinning = free & (board.squares << ROW | board.squares >> ROW)
    while loose and pinning:
        pinning &= around(loose & -loose)
        loose &= loose - 1
    return not pinning


def promise(attacker: int, child: State) -> int:
    """How likely the move that led here is to be a good defence. It changes no answer.

    Threats come first, because they use up the attacker's moves. After those, a lone defender does
    best to prepare more threats, and a team to take away the other team's room.
    """
    board, marks, hands = child
    players, taken = len(marks), sum(marks)
    score = 0
    if danger := board.threats[marks[-1]] & ~taken & USABLE[hands[-1]]:
        score = _UNANSWERABLE if not answers(danger) else _ON_A_SQUARE if danger & SQUARES else 0
    if players < 4:
        score += _room(board, marks[-1], taken)
    if players > 2:
        score -= _room(board, marks[attacker], taken)
    if players == 4:
        score -= _room(board, marks[2], taken)
    return score


def _room(board: Board, mine: int, taken: int) -> int:
    """How many squares a seat could use towards lines that it has begun."""
    clear = board.squares & ~(taken ^ mine)
    rows = clear & clear >> 1 & clear >> 2 & (mine | mine >> 1 | mine >> 2)
    columns = board.column_lines & clear & clear >> 4 & clear >> 8 & (mine | mine >> 4 | mine >> 8)
    useful = (rows * 0x7 | columns | columns << 4 | columns << 8) & ~mine
    if useful and mine.bit_count() != MARKERS:
        for squares in board.colours:
            if (mine & squares).bit_count() == MARKERS_OF_A_COLOUR:
                useful &= ~squares
    return useful.bit_count()
