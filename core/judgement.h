/* What can be told without trying moves. src/plank/_engine/search/judgement.py gives the reasons. */
#ifndef PLANK_JUDGEMENT_H
#define PLANK_JUDGEMENT_H

#include "moves.h"

/* Whether a seat might win on its next move, when each seat before it moves once. */
static inline bool has_hope(const State *state, int turn)
{
    Mask squares = threats(&state->board, state->marks[turn]);
    for (int seat = 0; squares && seat < state->players; seat++)
        if (squares & state->marks[seat] && !is_moving(&state->board, state->marks[seat]))
            squares &= ~state->marks[seat];
    return squares != 0;
}

/* Whether the defender can take the one threatened square without uncovering another. */
static inline bool can_block(const Board *board, Mask mine, Mask theirs, Mask square)
{
    Mask own = theirs & board->colours[colour_at(board, square)];
    return is_moving(board, theirs) ? (own & ~threats(board, mine)) != 0 : !several(own);
}

/* Whether the defender is sure of a harmless move, after any move that makes no threat. */
static inline bool can_wait(const Board *board, Mask mine, Mask theirs)
{
    const bool placing = !is_moving(board, mine);
    const Mask empty = ~(mine | theirs);
    Mask loose = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        Mask squares = board->colours[colour];
        bool may_take = placing && !several(mine & squares);
        if (may_take ? several(squares & empty) : (squares & empty) != 0) {
            if (!several(theirs & squares))
                return true;
            loose |= theirs & squares;
        }
    }
    if (!is_moving(board, theirs))
        return false;
    loose &= ~lines_of(board, mine, count(mine) == MARKERS - 1);
    if (loose & ~around(mine))
        return true;
    Mask pinning = empty & (board->squares << ROW | board->squares >> ROW);
    for (; loose && pinning; loose &= loose - 1)
        pinning &= around(lowest(loose));
    return !pinning;
}

/* How many squares a seat could use towards lines that it has begun. */
static inline int room(const Board *board, Mask mine, Mask all)
{
    Mask open = board->squares & ~(all ^ mine);
    Mask rows = open & open >> 1 & open >> 2 & (mine | mine >> 1 | mine >> 2);
    Mask columns = board->column_lines & open & open >> 4 & open >> 8 & in_three_rows(mine);
    Mask spent = spent_squares(board, mine);
    return count((rows * 7 | columns | columns << 4 | columns << 8) & ~mine
                 & ~(spent == board->squares ? 0 : spent));
}

/* How likely the move that led here is to be a good defence. More is better. */
static inline int promise(const State *child, int attacker)
{
    const int mover = child->players - 1;
    const Mask all = taken(child), danger = danger_from(child, mover);
    int score = !danger ? 0 : !answers(danger) ? 1000 : danger & SQUARES ? 20 : 0;
    if (child->players < 4)
        score += room(&child->board, child->marks[mover], all);
    if (child->players > 2)
        score -= room(&child->board, child->marks[attacker], all);
    if (child->players == 4)
        score -= room(&child->board, child->marks[2], all);
    return score;
}

#endif
