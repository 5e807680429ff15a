/* What the search has proved, by position. Keys are whole positions, so a match is never wrong. */
#ifndef PLANK_TABLE_H
#define PLANK_TABLE_H

#include <stddef.h>

#include "board.h"

/* The same for all positions that differ only by mirrors and names of colours. */
typedef struct {
    uint64_t words[4];
} Key;

/* With the attacker to move: the fewest moves known to win, and the most known not to. */
typedef struct {
    int enough, too_few;
} Bounds;

/* As `enough`, FOR_EVER says that no win is known. As `too_few`, it says that there is none. */
enum { FOR_EVER = 255, PARTS = 256 };

/* The table is in parts that grow one at a time, so growing needs no pause and no spare room. */
typedef struct {
    Key *entries;
    size_t size, count;
} Part;

typedef struct {
    Part parts[PARTS];
    size_t largest_part;
} Table;

Key key_of(const State *state);

/* Each takes a table that starts as zeros. */
void table_limit(Table *table, size_t bytes);
void table_clear(Table *table);
Bounds table_find(const Table *table, const Key *key);
void table_store(Table *table, const Key *key, Bounds bounds);

#endif
