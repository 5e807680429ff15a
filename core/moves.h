/* The search's moves, in the same order as src/plank/_engine/search/move_generator.py gives them. */
#ifndef PLANK_MOVES_H
#define PLANK_MOVES_H

#include "board.h"

/* Two markers can go to each of 36 squares, or to each square of 12 ways to lay a plate. */
enum { MOST_MOVES = 2 * 36 + 2 * 3 * 12 };

/* Is shown the state after a move, and returns true to see no more. */
typedef bool Visit(void *context, const State *child);

/* Where a move must go to meet some threats: a square, an edge, or nowhere (0). */
static inline Mask answers(Mask danger)
{
    if (danger & SQUARES)
        return several(danger) ? 0 : danger;
    if (danger & ABOVE)
        return danger & BELOW ? 0 : ABOVE;
    return BELOW;
}

/* Visits the moves onto `where` that threaten, or else those that don't. Returns true if stopped.
 * There is a pass only among the quiet moves to everywhere. */
static inline bool each_successor(
    const State *state, Mask where, bool threatening, Visit *visit, void *context)
{
    const Board *board = &state->board;
    const int last = state->players - 1;
    const Mask mine = state->marks[0], theirs = taken(state) ^ mine;
    const Hand hand = state->hands[0];

    /* For each colour, what the mover's markers are once one is picked up. */
    Mask lifted[COLOURS][2];
    int choices[COLOURS], placed = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        Mask own = mine & board->colours[colour];
        placed += (own != 0) + several(own);
    }
    for (int colour = 0; colour < COLOURS; colour++) {
        Mask own = mine & board->colours[colour];
        lifted[colour][0] = placed == MARKERS ? mine ^ lowest(own) : mine;
        lifted[colour][1] = mine ^ own ^ lowest(own);
        choices[colour] = placed == MARKERS ? 2 : !several(own);
    }

    /* A move can only leave a threat if it is near another marker, or if one stands already, or
     * if it is the sixth marker, which frees all the others to move. */
    Mask near_mine = ~(Mask)0;
    if (placed != MARKERS - 1 && !(threats(board, mine) & ~theirs))
        near_mine = around(mine);
    const Mask wanted = threatening ? near_mine : ~(Mask)0;

    State child = *state;
    for (int seat = 0; seat < last; seat++) {
        child.marks[seat] = state->marks[seat + 1];
        child.hands[seat] = state->hands[seat + 1];
    }
    child.hands[last] = hand;
    bool any_move = false;

    Mask live = usable(hand) & ~theirs;
    for (int colour = 0; colour < COLOURS; colour++) {
        Mask targets = board->colours[colour] & where & ~(mine | theirs) & wanted;
        for (; targets && choices[colour]; targets &= targets - 1) {
            Mask target = lowest(targets);
            any_move = true;
            for (int choice = 0; choice < choices[colour]; choice++) {
                Mask after = child.marks[last] = lifted[colour][choice] | target;
                bool threatens = target & near_mine && threats(board, after) & live;
                if (threatens == threatening && visit(context, &child))
                    return true;
            }
        }
    }

    for (int above = 1; above >= 0; above--) {
        Mask kinds = (where & usable(hand)) >> (above ? 0 : 4) & 7;
        int shift = above ? ROW : 0, row = above ? FIRST : FIRST + ROW * board->rows;
        Mask targets = (threatening ? near_mine << shift : wanted) & (Mask)7 << row;
        if (!kinds || !targets || !(above || board->rows))
            continue;
        any_move = true;
        for (int seat = 0; seat < last; seat++)
            child.marks[seat] = state->marks[seat + 1] << shift;
        for (int index = 0; index < FACES; index++) {
            const int *face = FACE_COLOURS[index];
            if (!(kinds >> face[1] & 1))
                continue;
            child.board = with_plate(board, face, above);
            child.hands[last] = hand - one_plate(face[1]);
            live = usable(child.hands[last]) & ~(theirs << shift);
            for (int column = 0; column < 3; column++) {
                Mask target = targets & (Mask)1 << (row + column);
                for (int choice = 0; target && choice < choices[face[column]]; choice++) {
                    Mask after = child.marks[last] = lifted[face[column]][choice] << shift | target;
                    bool threatens =
                        target & near_mine << shift && threats(&child.board, after) & live;
                    if (threatens == threatening && visit(context, &child))
                        return true;
                }
            }
        }
    }

    if (any_move || threatening || where != EVERYWHERE)
        return false;
    child.marks[last] = mine;
    return visit(context, &child);
}

#endif
