/* `plank._core`: the search and the referee, compiled. src/plank/_core.pyi lists what it offers. */
#include "module.h"

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "plank._core", NULL, -1, NULL, NULL, NULL, NULL, NULL,
};

static bool add_type(PyObject *module, PyType_Spec *spec)
{
    PyObject *type = PyType_FromSpec(spec);
    bool added = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return added;
}

PyMODINIT_FUNC PyInit__core(void)
{
    PyObject *module = load_types() ? PyModule_Create(&definition) : NULL;
    if (module && !(add_type(module, &prover_spec) && add_type(module, &referee_spec)))
        Py_CLEAR(module);
    return module;
}
