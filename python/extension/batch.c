/* Solving many matrices into one block of memory, which costs far fewer page faults than many. */
#include "python/extension/functions.h"

/* Starts the pending message as the library starts its own. */
static void name_failed_graph(size_t index)
{
    if (PyErr_Occurred() != PyExc_ValueError && PyErr_Occurred() != PyExc_TypeError)
        return;
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    PyErr_Format(type, "graph %zu: %S", index, value);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
}

/* Gives the list of their vertex counts. */
static PyObject *borrow_matrices(library_call *call, PyObject *graphs, apsp_matrix *matrices)
{
    PyObject *counts = PyList_New(PyTuple_GET_SIZE(graphs));
    for (Py_ssize_t i = 0; counts && i < PyTuple_GET_SIZE(graphs); i++) {
        PyObject *count = NULL;
        if (matrix_borrow(PyTuple_GET_ITEM(graphs, i), call->kept, &matrices[i]))
            count = PyLong_FromSize_t(matrices[i].vertex_count);
        else
            name_failed_graph((size_t)i);
        if (!count || PyList_SetItem(counts, i, count) < 0)
            Py_CLEAR(counts);
    }
    return counts;
}

static bool solve_into(library_call *call, const apsp_matrix *matrices, size_t count,
                       PyObject *block)
{
    Py_buffer cells;
    void **distances = call_allocate(call, count, sizeof *distances);
    if (!distances || !view_array(block, PyBUF_CONTIG | PyBUF_FORMAT, &cells))
        return false;
    char *next = cells.buf;
    for (size_t i = 0; i < count; i++) {
        distances[i] = next;
        next += matrices[i].vertex_count * matrices[i].vertex_count * (size_t)cells.itemsize;
    }
    const apsp_type type = buffer_array(&cells).type;
    return CALL_LIBRARY(call, apsp_solve_batch, matrices, count, call->options, type, distances);
}

PyObject *native_solve_batch(library_call *call, PyObject *arguments)
{
    PyObject *graphs, *allocate;
    if (!PyArg_ParseTuple(arguments, "O!O!O", &PyTuple_Type, &graphs, &PyDict_Type, &call->keywords,
                          &allocate))
        return NULL;
    const size_t count = (size_t)PyTuple_GET_SIZE(graphs);
    apsp_matrix *matrices = call_allocate(call, count, sizeof *matrices);
    PyObject *counts = matrices ? borrow_matrices(call, graphs, matrices) : NULL;
    PyObject *block = counts ? PyObject_CallOneArg(allocate, counts) : NULL;
    PyObject *result =
        block && solve_into(call, matrices, count, block) ? PyTuple_Pack(2, block, counts) : NULL;
    Py_XDECREF(block);
    Py_XDECREF(counts);
    return result;
}
