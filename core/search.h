/* The proof search. It knows nothing of Python. */
#ifndef PLANK_SEARCH_H
#define PLANK_SEARCH_H

#include "table.h"

/* The first three are as in src/plank/_engine/search/proofs.py. */
typedef enum { NOT_YET, WON, NEVER, STOPPED, NO_MEMORY } Proof;

enum { MAX_MOVES = 200 };

typedef struct {
    Table table;
    long long nodes;
} Knowledge;

/* Is called every few hundred nodes, and returns false to stop the search. */
typedef bool Check(void *context);

/* Whether the attacker wins within 1 to MAX_MOVES moves, when `waiting` defenders move first. */
Proof prove(Knowledge *knowledge, const State *state, int moves, int waiting, Check *check,
            void *context);

#endif
