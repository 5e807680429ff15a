/* What the parts that talk to Python share. */
#ifndef PLANK_MODULE_H
#define PLANK_MODULE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "board.h"

/* The counts of the three kinds in a hand are followed by that of the unknown plates. */
enum { UNKNOWN = 3 };

/* A `Position` of position.py. Seats are in their own order, and masks are as in board.h. */
typedef struct {
    Board board;
    long long top, number;
    int players;
    Mask markers[MOST_SEATS];
    int hands[MOST_SEATS][UNKNOWN + 1];
} Position;

static inline int seat_to_move(const Position *position)
{
    return (int)((position->number - 1) % position->players);
}

/* These return false or NULL, with an exception set, when they fail. */
bool load_types(void);
bool read_face(PyObject *object, int face[3]);
bool read_integer(PyObject *object, long long *integer);
bool read_position(PyObject *object, Position *position);
bool is_tuple_of(PyObject *object, Py_ssize_t least, Py_ssize_t most);
PyObject *make_position(const Position *position);
PyObject *with_colour(PyObject *move, int colour);

extern PyType_Spec prover_spec, referee_spec;

#endif
