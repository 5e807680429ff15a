/* Positions and moves, to and from Python. Whatever could be out of range is checked here. */
#include "module.h"

/* Leaves room to add and to multiply by ROW. The notation's numbers are far smaller. */
#define LARGEST_INTEGER (1LL << 56)

static PyObject *move_type, *position_type;
/* Each face as a tuple, by its first two colours. */
static PyObject *face_tuples[COLOURS][COLOURS];

static PyObject *imported(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *found = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return found;
}

bool load_types(void)
{
    for (int index = 0; index < FACES; index++) {
        const int *face = FACE_COLOURS[index];
        if (!(face_tuples[face[0]][face[1]] = Py_BuildValue("(iii)", face[0], face[1], face[2])))
            return false;
    }
    return (move_type = imported("plank._rules.pieces", "Move")) != NULL
           && (position_type = imported("plank._rules.position", "Position")) != NULL;
}

static bool refuse(const char *reason)
{
    PyErr_SetString(PyExc_ValueError, reason);
    return false;
}

bool is_tuple_of(PyObject *object, Py_ssize_t least, Py_ssize_t most)
{
    if (!PyTuple_Check(object)) {
        PyErr_SetString(PyExc_TypeError, "expected a tuple");
        return false;
    }
    Py_ssize_t size = PyTuple_GET_SIZE(object);
    return (least <= size && size <= most) || refuse("a tuple has the wrong length");
}

static bool read_between(PyObject *object, long long least, long long most, long long *integer)
{
    if (!PyLong_Check(object)) { /* So that reading it runs no Python code. */
        PyErr_SetString(PyExc_TypeError, "expected an integer");
        return false;
    }
    int overflow;
    *integer = PyLong_AsLongLongAndOverflow(object, &overflow);
    bool in_range = !overflow && least <= *integer && *integer <= most;
    return in_range || refuse("a number is out of range");
}

bool read_integer(PyObject *object, long long *integer)
{
    return read_between(object, -LARGEST_INTEGER, LARGEST_INTEGER, integer);
}

static bool read_counts(PyObject *object, int size, int most, int *counts)
{
    if (!is_tuple_of(object, size, size))
        return false;
    for (int index = 0; index < size; index++) {
        long long integer;
        if (!read_between(PyTuple_GET_ITEM(object, index), 0, most, &integer))
            return false;
        counts[index] = (int)integer;
    }
    return true;
}

bool read_face(PyObject *object, int face[3])
{
    if (!read_counts(object, 3, COLOURS - 1, face))
        return false;
    return (1 << face[0] | 1 << face[1] | 1 << face[2]) == 7 || refuse("a plate repeats a colour");
}

static bool read_board(PyObject *faces, Board *board)
{
    if (!is_tuple_of(faces, 0, PLATES))
        return false;
    for (Py_ssize_t row = 0; row < PyTuple_GET_SIZE(faces); row++) {
        int face[3];
        if (!read_face(PyTuple_GET_ITEM(faces, row), face))
            return false;
        *board = with_plate(board, face, false);
    }
    return true;
}

static bool read_seats(PyObject *markers, PyObject *hands, Position *position)
{
    if (!is_tuple_of(hands, 2, MOST_SEATS))
        return false;
    position->players = (int)PyTuple_GET_SIZE(hands);
    if (!is_tuple_of(markers, position->players, position->players))
        return false;
    int plates = position->board.rows;
    Mask empty = position->board.squares;
    for (int seat = 0; seat < position->players; seat++) {
        int *hand = position->hands[seat];
        long long mask;
        if (!read_between(PyTuple_GET_ITEM(markers, seat), 0, 1LL << ROW * PLATES, &mask)
            || !read_counts(PyTuple_GET_ITEM(hands, seat), UNKNOWN + 1, PLATES, hand))
            return false;
        position->markers[seat] = (Mask)mask << FIRST;
        if (position->markers[seat] & ~empty)
            return refuse("a marker is not on a square of its own");
        for (int kind = 0; kind < COLOURS; kind++)
            if (hand[kind] > PLATES_OF_A_KIND)
                return refuse("a hand has too many plates of one kind");
        empty ^= position->markers[seat];
        plates += hand[0] + hand[1] + hand[2] + hand[UNKNOWN];
    }
    return plates <= PLATES || refuse("there are too many plates");
}

bool read_position(PyObject *object, Position *position)
{
    memset(position, 0, sizeof *position);
    return is_tuple_of(object, 5, 5) && read_board(PyTuple_GET_ITEM(object, 0), &position->board)
           && read_integer(PyTuple_GET_ITEM(object, 1), &position->top)
           && read_seats(PyTuple_GET_ITEM(object, 2), PyTuple_GET_ITEM(object, 3), position)
           && read_between(PyTuple_GET_ITEM(object, 4), 1, LARGEST_INTEGER, &position->number);
}

/* `tuple.__new__(type, items)`, which skips a named tuple's constructor. It consumes `items`. */
static PyObject *named_tuple(PyObject *type, PyObject *items)
{
    PyObject *arguments = items ? PyTuple_Pack(1, items) : NULL;
    PyObject *made = arguments ? PyTuple_Type.tp_new((PyTypeObject *)type, arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    Py_XDECREF(items);
    return made;
}

PyObject *with_colour(PyObject *move, int colour)
{
    return named_tuple(move_type,
                       Py_BuildValue("(OiOO)", PyTuple_GET_ITEM(move, 0), colour,
                                     PyTuple_GET_ITEM(move, 2), PyTuple_GET_ITEM(move, 3)));
}

static PyObject *face_item(const Position *position, int row)
{
    Mask left = (Mask)1 << (FIRST + ROW * row);
    const Board *board = &position->board;
    return Py_NewRef(face_tuples[colour_at(board, left)][colour_at(board, left << 1)]);
}

static PyObject *markers_item(const Position *position, int seat)
{
    return PyLong_FromUnsignedLongLong(position->markers[seat] >> FIRST);
}

static PyObject *hand_item(const Position *position, int seat)
{
    const int *hand = position->hands[seat];
    return Py_BuildValue("(iiii)", hand[0], hand[1], hand[2], hand[UNKNOWN]);
}

static PyObject *tuple_of(const Position *position, int size,
                          PyObject *(*item_at)(const Position *, int))
{
    PyObject *tuple = PyTuple_New(size);
    for (int index = 0; tuple && index < size; index++) {
        PyObject *item = item_at(position, index);
        if (item)
            PyTuple_SET_ITEM(tuple, index, item);
        else
            Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *make_position(const Position *position)
{
    PyObject *faces = tuple_of(position, position->board.rows, face_item);
    PyObject *markers = faces ? tuple_of(position, position->players, markers_item) : NULL;
    PyObject *hands = markers ? tuple_of(position, position->players, hand_item) : NULL;
    PyObject *items =
        hands ? Py_BuildValue("(OLOOL)", faces, position->top, markers, hands, position->number)
              : NULL;
    Py_XDECREF(faces);
    Py_XDECREF(markers);
    Py_XDECREF(hands);
    return named_tuple(position_type, items);
}
