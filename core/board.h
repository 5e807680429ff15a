/* Plates and markers as bit masks. This follows src/plank/_engine/search/boards.py.
 *
 * A mask has four bits a row, and the top row starts at bit 8. In a mask of threats, bits 0 to 2
 * are the kinds of plate that would win above the table, and bits 4 to 6 below it.
 */
#ifndef PLANK_BOARD_H
#define PLANK_BOARD_H

#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Mask;

enum { COLOURS = 3, FACES = 6, PLATES = 12, PLATES_OF_A_KIND = 4, MARKERS = 6, MOST_SEATS = 4 };
enum { ROW = 4, FIRST = 8 };

#define ABOVE ((Mask)0x07)
#define BELOW ((Mask)0x70)
#define SQUARES (~(Mask)0xff)
#define EVERYWHERE (SQUARES | ABOVE | BELOW)

/* The ways that a plate can lie, in the order of `FACES` in pieces.py. */
static const int FACE_COLOURS[FACES][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                           {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

typedef struct {
    Mask colours[COLOURS];
    Mask squares;
    Mask column_lines; /* The top squares of three in a column that have every colour. */
    int rows;
} Board;

/* A hand has four bits for each kind of plate. */
typedef unsigned Hand;

static inline Hand one_plate(int kind) { return 1u << 4 * kind; }

static inline unsigned held(Hand hand, int kind) { return hand >> 4 * kind & 15; }

/* The bits of a mask of threats that a hand can carry out. */
static inline Mask usable(Hand hand)
{
    unsigned some = hand + 0x777; /* Sets the top bit of each count that is not zero. */
    return SQUARES | 0x11 * ((some >> 3 & 1) | (some >> 6 & 2) | (some >> 9 & 4));
}

static inline Mask lowest(Mask mask) { return mask & (0 - mask); }

static inline bool several(Mask mask) { return (mask & (mask - 1)) != 0; }

static inline int count(Mask mask)
{
    int bits = 0;
    for (; mask; mask &= mask - 1)
        bits++;
    return bits;
}

/* At least the squares that share a line of three with any of these. */
static inline Mask around(Mask mask)
{
    Mask in_row = mask << 1 | mask >> 1 | mask << 2 | mask >> 2;
    return in_row | mask << 4 | mask >> 4 | mask << 8 | mask >> 8;
}

/* The squares whose column has one of these within so many rows, counting down from there. */
static inline Mask in_two_rows(Mask mask) { return mask | mask >> ROW; }
static inline Mask in_three_rows(Mask mask) { return mask | mask >> ROW | mask >> 2 * ROW; }

/* The board with one more plate. Above the table, every square moves down a row. */
static inline Board with_plate(const Board *board, const int face[3], bool above)
{
    int shift = above ? ROW : 0, row = above ? FIRST : FIRST + ROW * board->rows;
    Board grown;
    for (int column = 0; column < 3; column++) {
        int colour = face[column];
        grown.colours[colour] = board->colours[colour] << shift | (Mask)1 << (row + column);
    }
    grown.squares = board->squares << shift | (Mask)7 << row;
    grown.column_lines = in_three_rows(grown.colours[0]) & in_three_rows(grown.colours[1])
                         & in_three_rows(grown.colours[2]) & grown.squares;
    grown.rows = board->rows + 1;
    return grown;
}

/* The square must be on the table. */
static inline int colour_at(const Board *board, Mask square)
{
    return square & board->colours[0] ? 0 : square & board->colours[1] ? 1 : 2;
}

/* The squares of the colours that a seat has put both markers on. */
static inline Mask spent_squares(const Board *board, Mask mine)
{
    Mask spent = 0;
    for (int colour = 0; colour < COLOURS; colour++)
        spent |= several(mine & board->colours[colour]) ? board->colours[colour] : 0;
    return spent;
}

/* Whether all six of a seat's markers are on the table. */
static inline bool is_moving(const Board *board, Mask mine)
{
    return mine && spent_squares(board, mine) == board->squares;
}

/* The kinds of plate that have a colour in any of some columns. */
static inline Mask kinds_with(int colour, Mask columns)
{
    Mask middle = (Mask)1 << colour;
    return (columns & 2 ? middle : 0) | (columns & 5 ? 7 ^ middle : 0);
}

/* Where some markers lack one for a line. Unless `any_colour`, the seat must have that marker. */
static inline Mask lines_of(const Board *board, Mask mine, bool any_colour)
{
    Mask left = mine >> 1, down = mine >> ROW, lines = board->column_lines, pairs = mine & down;
    Mask found = ((left & (mine >> 2 | mine << 1)) | (mine << 1 & mine << 2)
                  | (lines & down & mine >> 8) | (lines & mine & mine >> 8) << 4
                  | (lines & pairs) << 8)
                 & board->squares;
    if (!(found | pairs))
        return 0;

    Mask spent = spent_squares(board, mine);
    if (any_colour || spent == board->squares)
        spent = 0; /* With all six on the table, any of them may be moved. */
    found &= ~spent;

    int last_pair = FIRST + ROW * (board->rows - 2);
    if ((pairs >> FIRST | pairs >> last_pair) & 7) {
        const Mask *colours = board->colours;
        Mask red = in_two_rows(colours[0]), white = in_two_rows(colours[1]);
        Mask blue = in_two_rows(colours[2]);
        Mask lacking[COLOURS] = {white & blue, red & blue, red & white};
        for (int colour = 0; colour < COLOURS; colour++) {
            Mask ready = colours[colour] & spent ? 0 : pairs & lacking[colour];
            found |= kinds_with(colour, ready >> FIRST);
            found |= kinds_with(colour, ready >> last_pair) << 4;
        }
    }
    return found;
}

/* For a seat's markers: where it would win, were the squares free. */
static inline Mask threats(const Board *board, Mask mine) { return lines_of(board, mine, false); }

/* A board, then each seat's markers and hand, starting with the seat to move.
 * Seats beyond `players` hold zeros. */
typedef struct {
    Board board;
    int players;
    Mask marks[MOST_SEATS];
    Hand hands[MOST_SEATS];
} State;

static inline Mask taken(const State *state)
{
    return state->marks[0] | state->marks[1] | state->marks[2] | state->marks[3];
}

/* Where the seat that moves in `turn` turns could win now. */
static inline Mask danger_from(const State *state, int turn)
{
    return threats(&state->board, state->marks[turn]) & ~taken(state) & usable(state->hands[turn]);
}

#endif
