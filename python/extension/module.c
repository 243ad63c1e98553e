/* apsp._native: the C library, for the package's own use. */
#include "python/extension/functions.h"

typedef struct {
    PyMethodDef method;
    module_function *function;
} entry;

/* Every function runs through this, bound to a capsule of its entry. */
static PyObject *run(PyObject *capsule, PyObject *arguments)
{
    const entry *called = PyCapsule_GetPointer(capsule, NULL);
    library_call call;
    memset(&call, 0, offsetof(library_call, error));
    call.kept = PyList_New(0);
    PyObject *result = call.kept ? called->function(&call, arguments) : NULL;
    if (!call.borrows_options)
        apsp_options_free(call.options);
    Py_XDECREF(call.kept);
    return result;
}

#define ENTRY(name)                                                                                \
    {                                                                                              \
        {#name, run, METH_VARARGS, NULL}, NATIVE(name)                                             \
    }
static entry entries[] = {MODULE_FUNCTIONS(ENTRY)};

static bool add_function(PyObject *module, entry *e)
{
    PyObject *bound = PyCapsule_New(e, NULL, NULL);
    PyObject *function = bound ? PyCFunction_New(&e->method, bound) : NULL;
    const bool added = PyModule_AddObjectRef(module, e->method.ml_name, function) == 0;
    Py_XDECREF(function);
    Py_XDECREF(bound);
    return added;
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "apsp._native", .m_size = -1};

PyMODINIT_FUNC PyInit__native(void); /* NOLINT(bugprone-reserved-identifier): Python's rule */

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = import_objects() ? PyModule_Create(&definition) : NULL;
    for (size_t i = 0; module && i < sizeof entries / sizeof *entries; i++)
        if (!add_function(module, &entries[i]))
            Py_CLEAR(module);
    if (module && PyModule_AddStringConstant(module, "VERSION", apsp_version()) < 0)
        Py_CLEAR(module);
    return module;
}
