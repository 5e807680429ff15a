/* This is src/plank/_engine/search/prover.py, step for step, and the reasons are given there.
 * Tests insist that the two visit the same number of nodes, so change both or neither. */
#include "search.h"

#include <stdlib.h>

#include "judgement.h"

enum { CHECK_EVERY = 512, RANKED_FROM = 3 };

/* A defender's moves, with the most promising first. */
typedef struct {
    State children[MOST_MOVES];
    int scores[MOST_MOVES], order[MOST_MOVES];
    int size, attacker;
} Ranking;

typedef struct {
    Knowledge *knowledge;
    Check *check;
    void *context;
    /* Two for each number of moves from RANKED_FROM up. They are too large for the stack. */
    Ranking *rankings;
} Search;

/* A node whose children are being tried. */
typedef struct {
    Search *search;
    int moves, waiting;
    Proof proof;
} Node;

static Proof attack(Search *search, const State *state, int moves);
static Proof defend(Search *search, const State *state, int moves, int waiting);

static bool try_attack(void *context, const State *child)
{
    Node *node = context;
    Proof proof = defend(node->search, child, node->moves - 1, node->waiting);
    if (proof != NEVER)
        node->proof = proof;
    return proof == WON || proof == STOPPED;
}

static bool try_defence(void *context, const State *child)
{
    Node *node = context;
    node->proof = node->waiting == 2 ? defend(node->search, child, node->moves, 1)
                                     : attack(node->search, child, node->moves);
    return node->proof != WON;
}

static bool rank(void *context, const State *child)
{
    Ranking *ranking = context;
    int index = ranking->size++, place = index, score = promise(child, ranking->attacker);
    ranking->children[index] = *child;
    ranking->scores[index] = score;
    for (; place && ranking->scores[ranking->order[place - 1]] < score; place--)
        ranking->order[place] = ranking->order[place - 1];
    ranking->order[place] = index;
    return false;
}

static bool try_ranked_defences(Node *node, const State *state, Mask where, bool threatening)
{
    Ranking *ranking = &node->search->rankings[2 * (node->moves - RANKED_FROM) + node->waiting - 1];
    ranking->size = 0;
    ranking->attacker = node->waiting - 1;
    each_successor(state, where, threatening, rank, ranking);
    for (int place = 0; place < ranking->size; place++)
        if (try_defence(node, &ranking->children[ranking->order[place]]))
            return true;
    return false;
}

static Proof attack(Search *search, const State *state, int moves)
{
    if (danger_from(state, 0))
        return WON;
    if (moves == 1)
        return NOT_YET;
    Mask danger = danger_from(state, 1), where = danger ? answers(danger) : EVERYWHERE;
    if (!where)
        return NEVER;
    if (moves == 2 && state->players == 4 && !has_hope(state, 2))
        return NOT_YET;

    if (!(++search->knowledge->nodes % CHECK_EVERY) && !search->check(search->context))
        return STOPPED;
    Node node = {search, moves, state->players == 3 ? 2 : 1, NEVER};
    if (moves == 2) {
        if (!each_successor(state, where, true, try_attack, &node)
            && (state->players > 2 || !can_wait(&state->board, state->marks[0], state->marks[1])))
            each_successor(state, where, false, try_attack, &node);
        return node.proof == NEVER ? NOT_YET : node.proof;
    }

    Table *table = &search->knowledge->table;
    Key key = key_of(state);
    Bounds known = table_find(table, &key);
    if (known.enough <= moves)
        return WON;
    if (known.too_few >= moves)
        return known.too_few == FOR_EVER ? NEVER : NOT_YET;
    if (moves > 3 && known.too_few < moves - 2 && !danger) {
        Proof sooner = attack(search, state, moves - 2);
        if (sooner != NOT_YET)
            return sooner;
    }

    if (!each_successor(state, where, true, try_attack, &node))
        each_successor(state, where, false, try_attack, &node);
    if (node.proof != STOPPED) {
        Bounds proved = {node.proof == WON ? moves : FOR_EVER,
                         node.proof == WON ? 0 : node.proof == NEVER ? FOR_EVER : moves};
        table_store(table, &key, proved);
    }
    return node.proof;
}

static Proof defend(Search *search, const State *state, int moves, int waiting)
{
    if (danger_from(state, 0))
        return NEVER;
    Mask danger = waiting == 1 ? danger_from(state, 1) : 0, where = EVERYWHERE;
    if (danger) {
        if (!(where = answers(danger)))
            return WON;
        if (moves == 1 && where & SQUARES && state->players == 2) {
            bool blocked = can_block(&state->board, state->marks[1], state->marks[0], where);
            return blocked ? NOT_YET : WON;
        }
    } else if (moves == 1) {
        if (!has_hope(state, waiting))
            return NOT_YET;
    } else if (moves == 2 && state->players == 4 && !has_hope(state, 1) && !has_hope(state, 3)) {
        return NOT_YET;
    }

    if (moves > 3 && state->players != 3) {
        Proof counter = attack(search, state, moves - 2);
        if (counter == WON || counter == STOPPED)
            return counter == WON ? NEVER : STOPPED;
    }
    Node node = {search, moves, waiting, WON};
    if (moves < RANKED_FROM) {
        if (!each_successor(state, where, true, try_defence, &node))
            each_successor(state, where, false, try_defence, &node);
    } else if (!try_ranked_defences(&node, state, where, true)) {
        try_ranked_defences(&node, state, where, false);
    }
    return node.proof;
}

Proof prove(Knowledge *knowledge, const State *state, int moves, int waiting, Check *check,
            void *context)
{
    Search search = {knowledge, check, context, NULL};
    if (moves >= RANKED_FROM) {
        search.rankings = malloc(2 * (size_t)(moves - RANKED_FROM + 1) * sizeof(Ranking));
        if (!search.rankings)
            return NO_MEMORY;
    }
    Proof proof = waiting ? defend(&search, state, moves, waiting) : attack(&search, state, moves);
    free(search.rankings);
    return proof;
}
