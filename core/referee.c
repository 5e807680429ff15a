/* `Referee`, as in src/plank/_rules/python_referee.py: it finds where legal play stops. */
#include "module.h"

enum { UNSTATED = -1, PASS_TARGET = 3, NOBODY = -1 };

typedef struct {
    PyObject_HEAD
    Position position;
    int winner;
} Referee;

typedef struct {
    bool lays_plate, moves_marker;
    int face[3];
    long long colour, origin, target;
} Move;

static bool read_move(PyObject *object, Move *move)
{
    if (!is_tuple_of(object, 4, 4))
        return false;
    PyObject *face = PyTuple_GET_ITEM(object, 0), *origin = PyTuple_GET_ITEM(object, 2);
    move->lays_plate = face != Py_None;
    move->moves_marker = origin != Py_None;
    return (!move->lays_plate || read_face(face, move->face))
           && (!move->moves_marker || read_integer(origin, &move->origin))
           && read_integer(PyTuple_GET_ITEM(object, 1), &move->colour)
           && read_integer(PyTuple_GET_ITEM(object, 3), &move->target);
}

static bool is_pass(const Move *move)
{
    return move->target == PASS_TARGET && move->colour == UNSTATED && !move->lays_plate
           && !move->moves_marker;
}

static bool has_line(const Board *board, Mask mine)
{
    return (mine & mine >> 1 & mine >> 2) || (board->column_lines & mine & mine >> 4 & mine >> 8);
}

/* Zero if there is no such square on the table. */
static Mask square_at(const Position *position, long long square)
{
    long long offset = square - position->top * ROW;
    bool in_range = 0 <= offset && offset < ROW * PLATES;
    return in_range ? (Mask)1 << (FIRST + offset) & position->board.squares : 0;
}

static Mask empty_squares(const Position *position)
{
    const Mask *markers = position->markers;
    return position->board.squares & ~(markers[0] | markers[1] | markers[2] | markers[3]);
}

static bool may_lay(const Position *position, int seat, int kind)
{
    const Mask middle_column = 0x2222222222222222;
    const int *hand = position->hands[seat];
    if (hand[UNKNOWN])
        return count(position->board.colours[kind] & middle_column) < PLATES_OF_A_KIND;
    return hand[kind] > 0;
}

static bool must_pass(const Position *position, int seat)
{
    const Board *board = &position->board;
    Mask mine = position->markers[seat];
    for (int kind = 0; kind < COLOURS; kind++)
        if (may_lay(position, seat, kind))
            return false;
    return !(empty_squares(position) & ~(is_moving(board, mine) ? 0 : spent_squares(board, mine)));
}

static bool lay_plate(Position *position, int seat, const Move *move)
{
    long long row = (move->target - (move->target & (ROW - 1))) / ROW; /* Rounds down. */
    int rows = position->board.rows, kind = move->face[1];
    bool above = rows ? row == position->top - 1 : row >= 1;
    if (!(above || (rows && row == position->top + rows)) || !may_lay(position, seat, kind))
        return false;
    int *hand = position->hands[seat];
    hand[hand[UNKNOWN] ? UNKNOWN : kind]--;
    position->board = with_plate(&position->board, move->face, above);
    if (above) {
        position->top = row;
        for (int each = 0; each < MOST_SEATS; each++)
            position->markers[each] <<= ROW;
    }
    return true;
}

/* Returns the colour of the marker played, or UNSTATED if the move is illegal. */
static int play(Position *position, int seat, const Move *move)
{
    if (move->lays_plate && !lay_plate(position, seat, move))
        return UNSTATED;
    const Board *board = &position->board;
    Mask target = square_at(position, move->target) & empty_squares(position);
    int colour = colour_at(board, target);
    if (!target || (move->colour != colour && move->colour != UNSTATED))
        return UNSTATED;

    Mask mine = position->markers[seat], own = mine & board->colours[colour];
    Mask origin = move->moves_marker ? square_at(position, move->origin) & own : 0;
    if (move->moves_marker ? !(origin && is_moving(board, mine)) : several(own))
        return UNSTATED;
    position->markers[seat] = mine ^ origin ^ target;
    return colour;
}

static PyObject *referee_run(PyObject *self, PyObject *const *arguments, Py_ssize_t given)
{
    Referee *referee = (Referee *)self;
    Position *position = &referee->position;
    long long index, stop;
    if (given != 3 || !PyList_Check(arguments[0])) {
        PyErr_SetString(PyExc_TypeError, "run() takes a list of moves, a start and a stop");
        return NULL;
    }
    if (!read_integer(arguments[1], &index) || !read_integer(arguments[2], &stop))
        return NULL;

    PyObject *moves = arguments[0];
    int seat = seat_to_move(position);
    for (; index < stop && referee->winner == NOBODY; index++) {
        Move move;
        PyObject *item = PyList_GetItem(moves, (Py_ssize_t)index);
        if (!item || !read_move(item, &move))
            return NULL;
        if (is_pass(&move)) {
            if (!must_pass(position, seat))
                break;
        } else {
            int colour = play(position, seat, &move);
            if (colour == UNSTATED)
                break;
            if (move.colour == UNSTATED) {
                PyObject *stated = with_colour(item, colour);
                if (!stated || PyList_SetItem(moves, (Py_ssize_t)index, stated) < 0)
                    return NULL;
            }
            if (has_line(&position->board, position->markers[seat]))
                referee->winner = seat;
        }
        position->number++;
        seat = seat + 1 < position->players ? seat + 1 : 0;
    }
    return PyLong_FromLongLong(index);
}

static PyObject *referee_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    if (PyTuple_GET_SIZE(arguments) != 1 || (keywords && PyDict_GET_SIZE(keywords))) {
        PyErr_SetString(PyExc_TypeError, "Referee() takes a position");
        return NULL;
    }
    Referee *referee = (Referee *)type->tp_alloc(type, 0);
    if (!referee || !read_position(PyTuple_GET_ITEM(arguments, 0), &referee->position)) {
        Py_XDECREF(referee);
        return NULL;
    }
    referee->winner = NOBODY;
    for (int seat = referee->position.players - 1; seat >= 0; seat--)
        if (has_line(&referee->position.board, referee->position.markers[seat]))
            referee->winner = seat;
    return (PyObject *)referee;
}

static PyObject *referee_position(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    return make_position(&((Referee *)self)->position);
}

static PyObject *referee_number(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromLongLong(((Referee *)self)->position.number);
}

static PyObject *referee_winner(PyObject *self, void *Py_UNUSED(closure))
{
    int winner = ((Referee *)self)->winner;
    return winner == NOBODY ? Py_NewRef(Py_None) : PyLong_FromLong(winner);
}

static PyMethodDef methods[] = {
    {"run", (PyCFunction)(void (*)(void))referee_run, METH_FASTCALL, NULL},
    {"position", referee_position, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"number", referee_number, NULL, NULL, NULL},
    {"winner", referee_winner, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)referee_new},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {0, NULL},
};

PyType_Spec referee_spec = {"plank._core.Referee", sizeof(Referee), 0, Py_TPFLAGS_DEFAULT, slots};
