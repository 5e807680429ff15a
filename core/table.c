#include "table.h"

#include <stdlib.h>
#include <string.h>

/* A key's first word is the plates, and the others say who is on each square. That takes 48 bits
 * of each. The hands go above them in words 1 and 2, and an entry's bounds in word 0. */
enum { SPARE = 48, SMALLEST_PART = 8, CANDIDATES = 8 };
#define LOW_BITS (((uint64_t)1 << SPARE) - 1)
#define LEFT_COLUMN ((Mask)0x1111111111111111)

static Mask left_to_right(Mask mask)
{
    return (mask & LEFT_COLUMN << 1) | (mask & LEFT_COLUMN) << 2 | (mask >> 2 & LEFT_COLUMN);
}

static Mask swap_groups(Mask mask, Mask lower, int width)
{
    return (mask & lower) << width | (mask >> width & lower);
}

/* The table must have a plate. */
static Mask top_to_bottom(Mask mask, int rows)
{
    mask = mask << 32 | mask >> 32;
    mask = swap_groups(mask, 0x0000ffff0000ffff, 16);
    mask = swap_groups(mask, 0x00ff00ff00ff00ff, 8);
    return swap_groups(mask, 0x0f0f0f0f0f0f0f0f, 4) >> (64 - ROW * rows);
}

/* Bit 0 of `mirror` is left to right, and bit 1 is top to bottom. */
static Mask mirrored(Mask mask, int mirror, int rows)
{
    mask = mirror & 1 ? left_to_right(mask >> FIRST) : mask >> FIRST;
    return mirror & 2 ? top_to_bottom(mask, rows) : mask;
}

/* `order` lists the colours by their new names. */
static uint64_t renamed(Hand hand, const int order[COLOURS])
{
    return (held(hand, order[0]) * 5 + held(hand, order[1])) * 5 + held(hand, order[2]);
}

static Key form_of(const State *state, uint64_t plates, int mirror, const int order[COLOURS])
{
    const Mask *marks = state->marks;
    const Hand *hands = state->hands;
    int rows = state->board.rows;
    Key key;
    key.words[0] = plates;
    key.words[1] = mirrored(marks[0] | marks[2], mirror, rows)
                   | (renamed(hands[0], order) << 8 | renamed(hands[1], order)) << SPARE;
    key.words[2] = mirrored(marks[1] | marks[3], mirror, rows)
                   | (renamed(hands[2], order) << 8 | renamed(hands[3], order)) << SPARE;
    key.words[3] = mirrored(marks[2] | marks[3], mirror, rows);
    return key;
}

static bool is_less(const Key *one, const Key *other)
{
    for (int word = 0; word < 4; word++)
        if (one->words[word] != other->words[word])
            return one->words[word] < other->words[word];
    return false;
}

/* The least of the four mirror images, each with its colours named after its top row. */
Key key_of(const State *state)
{
    const Board *board = &state->board;
    if (!board->rows)
        return form_of(state, 1, 0, FACE_COLOURS[0]); /* Zero would mean an empty entry. */

    uint64_t plates[4], least = LOW_BITS;
    int orders[4][COLOURS];
    for (int mirror = 0; mirror < 4; mirror++) {
        Mask colours[COLOURS];
        for (int colour = 0; colour < COLOURS; colour++) {
            colours[colour] = mirrored(board->colours[colour], mirror, board->rows);
            orders[mirror][(colours[colour] & 7) >> 1] = colour;
        }
        /* Each of the six faces gives its row a different digit, from 4 to 10. */
        plates[mirror] = colours[orders[mirror][0]] + 2 * colours[orders[mirror][1]];
        least = plates[mirror] < least ? plates[mirror] : least;
    }
    Key best = {{LOW_BITS, 0, 0, 0}};
    for (int mirror = 0; mirror < 4; mirror++) {
        if (plates[mirror] == least) {
            Key key = form_of(state, least, mirror, orders[mirror]);
            best = is_less(&key, &best) ? key : best;
        }
    }
    return best;
}

static uint64_t hash_of(const Key *key)
{
    uint64_t hash = key->words[0] & LOW_BITS;
    for (int word = 1; word <= 4; word++) {
        hash *= 0x9e3779b97f4a7c15;
        hash ^= hash >> 32 ^ (word < 4 ? key->words[word] : 0);
    }
    return hash * 0x9e3779b97f4a7c15;
}

static size_t part_of(uint64_t hash) { return (size_t)(hash >> 56); }

static size_t home_of(const Part *part, uint64_t hash)
{
    return (size_t)((hash >> 24 & 0xffffffff) * part->size >> 32);
}

static size_t next_of(const Part *part, size_t index)
{
    return index + 1 < part->size ? index + 1 : 0;
}

static Bounds bounds_of(const Key *entry)
{
    /* `enough` counts down from FOR_EVER, so that an empty entry claims nothing. */
    uint64_t word = entry->words[0];
    Bounds bounds = {FOR_EVER - (int)(word >> 56), (int)(word >> SPARE & 255)};
    return bounds;
}

/* The key's entry, or else the empty one where it would go. A part is never quite full. */
static Key *entry_for(const Part *part, const Key *key, uint64_t hash)
{
    for (size_t index = home_of(part, hash);; index = next_of(part, index)) {
        Key *entry = &part->entries[index];
        if (!entry->words[0]
            || (!((entry->words[0] ^ key->words[0]) & LOW_BITS) && entry->words[1] == key->words[1]
                && entry->words[2] == key->words[2] && entry->words[3] == key->words[3]))
            return entry;
    }
}

static bool has_room(const Part *part) { return part->count < part->size / 4 * 3; }

/* A part stays as it is once it has its share of the memory, or if there is no more. */
static void grow(Part *part, size_t largest)
{
    size_t size = part->size ? 2 * part->size : SMALLEST_PART;
    Part grown = {NULL, size < largest ? size : largest, part->count};
    if (grown.size <= part->size || !(grown.entries = calloc(grown.size, sizeof(Key))))
        return;
    for (size_t index = 0; index < part->size; index++) {
        const Key *entry = &part->entries[index];
        if (entry->words[0])
            *entry_for(&grown, entry, hash_of(entry)) = *entry;
    }
    free(part->entries);
    *part = grown;
}

/* A guess at how much an entry cost to prove. */
static int worth(const Key *entry)
{
    Bounds bounds = bounds_of(entry);
    return bounds.enough < FOR_EVER ? bounds.enough : bounds.too_few;
}

/* The least valuable of the first entries that a look-up of this hash passes, or NULL. */
static Key *victim_for(const Part *part, uint64_t hash)
{
    Key *victim = NULL;
    size_t index = home_of(part, hash);
    for (int tried = 0; tried < CANDIDATES && part->entries[index].words[0]; tried++) {
        if (!victim || worth(&part->entries[index]) < worth(victim))
            victim = &part->entries[index];
        index = next_of(part, index);
    }
    return victim;
}

void table_limit(Table *table, size_t bytes)
{
    size_t size = bytes / PARTS / sizeof(Key);
    table->largest_part = size < UINT32_MAX ? size : UINT32_MAX;
}

void table_clear(Table *table)
{
    for (int index = 0; index < PARTS; index++)
        free(table->parts[index].entries);
    memset(table->parts, 0, sizeof table->parts);
}

Bounds table_find(const Table *table, const Key *key)
{
    static const Bounds nothing = {FOR_EVER, 0};
    uint64_t hash = hash_of(key);
    const Part *part = &table->parts[part_of(hash)];
    return part->size ? bounds_of(entry_for(part, key, hash)) : nothing;
}

void table_store(Table *table, const Key *key, Bounds bounds)
{
    uint64_t hash = hash_of(key);
    Part *part = &table->parts[part_of(hash)];
    if (!has_room(part))
        grow(part, table->largest_part);
    if (!part->size)
        return;
    Key *entry = entry_for(part, key, hash);
    if (entry->words[0]) {
        Bounds known = bounds_of(entry);
        bounds.enough = known.enough < bounds.enough ? known.enough : bounds.enough;
        bounds.too_few = known.too_few > bounds.too_few ? known.too_few : bounds.too_few;
    } else if (has_room(part)) {
        part->count++;
    } else if (!(entry = victim_for(part, hash))) {
        return;
    }
    *entry = *key;
    entry->words[0] |= (uint64_t)((FOR_EVER - bounds.enough) << 8 | bounds.too_few) << SPARE;
}
