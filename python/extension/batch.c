/* Solving many matrices into one block of memory, which costs far fewer page faults than many. */
#include "python/extension/call.h"
#include "python/extension/functions.h"
#include "python/extension/matrix.h"

typedef struct {
    size_t count;
    matrix_buffers *buffers;
    apsp_matrix *matrices;
    void **distances;
} batch;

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

static bool batch_borrow(PyObject *graphs, batch *b)
{
    const size_t count = (size_t)PyTuple_GET_SIZE(graphs);
    b->buffers = PyMem_Calloc(count, sizeof *b->buffers);
    b->matrices = PyMem_Calloc(count, sizeof *b->matrices);
    b->distances = PyMem_Calloc(count, sizeof *b->distances);
    if (!b->buffers || !b->matrices || !b->distances) {
        PyErr_NoMemory();
        return false;
    }
    b->count = count;
    for (size_t i = 0; i < count; i++) {
        if (!matrix_borrow(PyTuple_GET_ITEM(graphs, i), &b->buffers[i], &b->matrices[i])) {
            name_failed_graph(i);
            return false;
        }
    }
    return true;
}

static void batch_release(batch *b)
{
    for (size_t i = 0; i < b->count; i++)
        matrix_release(&b->buffers[i]);
    PyMem_Free(b->buffers);
    PyMem_Free(b->matrices);
    PyMem_Free(b->distances);
}

static PyObject *vertex_counts(const batch *b)
{
    PyObject *counts = PyList_New((Py_ssize_t)b->count);
    for (size_t i = 0; counts && i < b->count; i++) {
        PyObject *count = PyLong_FromSize_t(b->matrices[i].vertex_count);
        if (!count || PyList_SetItem(counts, (Py_ssize_t)i, count) < 0)
            Py_CLEAR(counts);
    }
    return counts;
}

static bool solve_into(const batch *b, PyObject *options, PyObject *block)
{
    Py_buffer cells;
    if (!parse_output_array(block, &cells))
        return false;
    char *next = cells.buf;
    for (size_t i = 0; i < b->count; i++) {
        b->distances[i] = next;
        next += b->matrices[i].vertex_count * b->matrices[i].vertex_count * (size_t)cells.itemsize;
    }
    library_call call;
    const bool solved =
        enter_library(&call, options) &&
        leave_library(&call, apsp_solve_batch(b->matrices, b->count, call.options,
                                              buffer_type(&cells), b->distances, &call.error));
    PyBuffer_Release(&cells);
    return solved;
}

PyObject *native_solve_batch(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *graphs, *options, *allocate;
    if (!PyArg_ParseTuple(arguments, "O!O!O", &PyTuple_Type, &graphs, &PyDict_Type, &options,
                          &allocate))
        return NULL;
    batch b = {0};
    PyObject *counts = batch_borrow(graphs, &b) ? vertex_counts(&b) : NULL;
    PyObject *block = counts ? PyObject_CallOneArg(allocate, counts) : NULL;
    PyObject *result =
        block && solve_into(&b, options, block) ? PyTuple_Pack(2, block, counts) : NULL;
    Py_XDECREF(block);
    Py_XDECREF(counts);
    batch_release(&b);
    return result;
}
