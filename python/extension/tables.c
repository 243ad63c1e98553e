#include "python/extension/tables.h"

#include "python/extension/call.h"
#include "python/extension/labels.h"

/* From (name, values, words). The values are int64 or float64, or None for the rows' numbers. */
static bool borrow_column(PyObject *triple, Py_buffer *buffer, table_column *column, size_t *rows)
{
    PyObject *values, *words;
    if (!PyArg_ParseTuple(triple, "sOO", &column->name, &values, &words))
        return false;
    if (values == Py_None)
        return true;
    if (PyObject_GetBuffer(values, buffer, PyBUF_RECORDS_RO) < 0)
        return false;
    column->values = (apsp_array){buffer->buf, buffer->format[0] == 'd' ? APSP_F64 : APSP_I64};
    column->stride = buffer->strides[0];
    *rows = (size_t)buffer->shape[0];
    return words == Py_None || (column->words = texts_of(words, (size_t)PyTuple_Size(words)));
}

bool borrow_table(PyObject *object, borrowed_table *borrowed)
{
    given_table *table = &borrowed->table;
    *borrowed =
        (borrowed_table){.table.path = PyBytes_Check(object) ? PyBytes_AsString(object) : NULL};
    if (!PyTuple_Check(object))
        return true;
    const size_t count = (size_t)PyTuple_Size(object);
    table_column *columns = PyMem_Calloc(count, sizeof *columns);
    table->columns = columns;
    if (!columns || !(borrowed->buffers = PyMem_Calloc(count, sizeof *borrowed->buffers)))
        return PyErr_NoMemory();
    table->column_count = count;
    for (size_t i = 0; i < count; i++)
        if (!borrow_column(PyTuple_GetItem(object, (Py_ssize_t)i), &borrowed->buffers[i],
                           &columns[i], &table->row_count))
            return false;
    return true;
}

void release_table(borrowed_table *borrowed)
{
    for (size_t i = 0; i < borrowed->table.column_count; i++) {
        PyBuffer_Release(&borrowed->buffers[i]);
        PyMem_Free((void *)borrowed->table.columns[i].words);
    }
    PyMem_Free(borrowed->buffers);
    PyMem_Free((void *)borrowed->table.columns);
}

PyObject *native_read_table(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    apsp_graph *graph;
    int role;
    PyObject *table, *options, *found = NULL;
    if (!PyArg_ParseTuple(arguments, "O&iOO!", parse_graph, &graph, &role, &table, &PyDict_Type,
                          &options))
        return NULL;
    borrowed_table given;
    library_call call;
    void *items = NULL;
    size_t bytes;
    if (borrow_table(table, &given) && enter_library(&call, options) &&
        leave_library(&call, read_given_table(graph, (given_role)role, &given.table, call.options,
                                              &items, &bytes, &call.error)))
        found = PyBytes_FromStringAndSize(items, (Py_ssize_t)bytes);
    free(items);
    release_table(&given);
    return found;
}

PyObject *native_choose_columns(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    int named;
    PyObject *table, *options, *found = NULL;
    if (!PyArg_ParseTuple(arguments, "OpO!", &table, &named, &PyDict_Type, &options))
        return NULL;
    borrowed_table given;
    library_call call;
    size_t chosen[FRAME_ROLES];
    if (borrow_table(table, &given) && enter_library(&call, options) &&
        leave_library(&call, frame_choose(&given.table, named, call.options, chosen, &call.error)))
        found = PyBytes_FromStringAndSize((const char *)chosen, sizeof chosen);
    release_table(&given);
    return found;
}

PyObject *native_graph_from_frame(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    int named;
    Py_buffer ends;
    PyObject *table, *labels, *options;
    if (!PyArg_ParseTuple(arguments, "Opy*OO!", &table, &named, &ends, &labels, &PyDict_Type,
                          &options))
        return NULL;
    borrowed_table edges = {0}, vertices = {0};
    apsp_graph **graph;
    library_call call;
    PyObject *capsule = graph_capsule(&graph);
    const bool borrowed = capsule && borrow_table(table, &edges) && borrow_table(labels, &vertices);
    edges.table.row_count = (size_t)ends.len / sizeof(int64_t[2]);
    if (!borrowed || !enter_library(&call, options) ||
        !leave_library(&call, graph_from_frame(&edges.table, named, ends.buf, &vertices.table,
                                               call.options, graph, &call.error)))
        Py_CLEAR(capsule);
    release_table(&edges);
    release_table(&vertices);
    PyBuffer_Release(&ends);
    return capsule;
}
