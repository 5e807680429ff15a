/* `Prover`, as in src/plank/_engine/search/prover.py: the search, offered to Python. */
#include "module.h"
#include "search.h"

typedef struct {
    PyObject_HEAD
    Knowledge knowledge;
} Prover;

/* Plates of an unknown kind are left out. */
static bool read_state(PyObject *object, State *state)
{
    Position position;
    if (!read_position(object, &position))
        return false;
    memset(state, 0, sizeof *state);
    state->board = position.board;
    state->players = position.players;
    for (int turn = 0; turn < position.players; turn++) {
        int seat = (seat_to_move(&position) + turn) % position.players;
        state->marks[turn] = position.markers[seat];
        for (int kind = 0; kind < COLOURS; kind++)
            state->hands[turn] += (Hand)position.hands[seat][kind] * one_plate(kind);
    }
    return true;
}

/* Running Python code here also lets other threads have their turn. */
static bool call_check(void *callable)
{
    PyObject *result = PyErr_CheckSignals() < 0 ? NULL : PyObject_CallNoArgs(callable);
    Py_XDECREF(result);
    return result != NULL;
}

static PyObject *prover_prove(PyObject *self, PyObject *arguments)
{
    PyObject *position, *check;
    State state;
    int moves, waiting;
    if (!PyArg_ParseTuple(arguments, "OiiO", &position, &moves, &waiting, &check)
        || !read_state(position, &state))
        return NULL;
    if (moves < 1 || moves > MAX_MOVES || waiting < 0 || waiting > (state.players == 3 ? 2 : 1)) {
        PyErr_SetString(PyExc_ValueError, "moves or waiting is out of range");
        return NULL;
    }
    Proof proof = prove(&((Prover *)self)->knowledge, &state, moves, waiting, call_check, check);
    if (proof == NO_MEMORY)
        return PyErr_NoMemory();
    return proof == STOPPED ? NULL : PyLong_FromLong(proof);
}

static PyObject *prover_danger(PyObject *Py_UNUSED(self), PyObject *arguments)
{
    PyObject *position;
    State state;
    int turn;
    if (!PyArg_ParseTuple(arguments, "Oi", &position, &turn) || !read_state(position, &state))
        return NULL;
    if (turn < 0 || turn >= state.players) {
        PyErr_SetString(PyExc_IndexError, "there is no such seat");
        return NULL;
    }
    return PyLong_FromUnsignedLongLong(danger_from(&state, turn));
}

static PyObject *prover_clear(PyObject *self, PyObject *Py_UNUSED(nothing))
{
    table_clear(&((Prover *)self)->knowledge.table);
    Py_RETURN_NONE;
}

static PyObject *prover_nodes(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromLongLong(((Prover *)self)->knowledge.nodes);
}

static PyObject *prover_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    static char *names[] = {"memory", NULL};
    PyObject *memory;
    if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "O", names, &memory))
        return NULL;
    Py_ssize_t bytes = PyNumber_AsSsize_t(memory, NULL); /* A huge number is clipped. */
    if (bytes == -1 && PyErr_Occurred())
        return NULL;
    Prover *prover = (Prover *)type->tp_alloc(type, 0);
    if (prover)
        table_limit(&prover->knowledge.table, bytes < 0 ? 0 : (size_t)bytes);
    return (PyObject *)prover;
}

static void prover_dealloc(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    table_clear(&((Prover *)self)->knowledge.table);
    type->tp_free(self);
    Py_DECREF(type);
}

static PyMethodDef methods[] = {
    {"prove", prover_prove, METH_VARARGS, NULL},
    {"danger", prover_danger, METH_VARARGS, NULL},
    {"clear", prover_clear, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"nodes", prover_nodes, NULL, NULL, NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)prover_new},
    {Py_tp_dealloc, (void *)prover_dealloc},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {0, NULL},
};

PyType_Spec prover_spec = {"plank._core.Prover", sizeof(Prover), 0, Py_TPFLAGS_DEFAULT, slots};
