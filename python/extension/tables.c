/* Tables, as _tables.py and _frames.py take them apart. */
#include "python/extension/functions.h"
#include "python/extension/labels.h"

/* From (name, values, words). The values are int64 or float64, or None for the rows' numbers. */
static bool borrow_column(library_call *call, PyObject *triple, table_column *column, size_t *rows)
{
    PyObject *values, *words;
    Py_buffer buffer;
    if (!PyArg_ParseTuple(triple, "sOO", &column->name, &values, &words))
        return false;
    if (values == Py_None)
        return true;
    if (!view_array(values, PyBUF_RECORDS_RO, &buffer))
        return false;
    column->values = (apsp_array){buffer.buf, buffer.format[0] == 'd' ? APSP_F64 : APSP_I64};
    column->stride = buffer.strides[0];
    *rows = (size_t)buffer.shape[0];
    return words == Py_None || (column->words = texts_of(call, words, (size_t)PyTuple_Size(words)));
}

bool borrow_table(library_call *call, PyObject *object, given_table *table)
{
    *table = (given_table){.path = PyBytes_Check(object) ? PyBytes_AsString(object) : NULL};
    if (!PyTuple_Check(object))
        return true;
    table->column_count = (size_t)PyTuple_Size(object);
    table_column *columns = call_allocate(call, table->column_count, sizeof *columns);
    table->columns = columns;
    for (size_t i = 0; columns && i < table->column_count; i++)
        if (!borrow_column(call, PyTuple_GetItem(object, (Py_ssize_t)i), &columns[i],
                           &table->row_count))
            return false;
    return columns != NULL;
}

PyObject *native_read_table(library_call *call, PyObject *arguments)
{
    apsp_graph *graph;
    int role;
    PyObject *table, *found = NULL;
    given_table given;
    void *items = NULL;
    size_t bytes;
    if (PyArg_ParseTuple(arguments, "O&iOO!", parse_graph, &graph, &role, &table, &PyDict_Type,
                         &call->keywords) &&
        borrow_table(call, table, &given) &&
        CALL_LIBRARY(call, read_given_table, graph, (given_role)role, &given, call->options, &items,
                     &bytes))
        found = PyBytes_FromStringAndSize(items, (Py_ssize_t)bytes);
    free(items);
    return found;
}

PyObject *native_choose_columns(library_call *call, PyObject *arguments)
{
    int named;
    PyObject *table;
    given_table given;
    size_t chosen[FRAME_ROLES];
    if (!PyArg_ParseTuple(arguments, "OpO!", &table, &named, &PyDict_Type, &call->keywords) ||
        !borrow_table(call, table, &given) ||
        !CALL_LIBRARY(call, frame_choose, &given, named, call->options, chosen))
        return NULL;
    return PyBytes_FromStringAndSize((const char *)chosen, sizeof chosen);
}

PyObject *native_graph_from_frame(library_call *call, PyObject *arguments)
{
    int named;
    array_view ends;
    PyObject *table, *labels;
    given_table edges, vertices;
    if (!PyArg_ParseTuple(arguments, "OpO&OO!", &table, &named, parse_input_array, &ends, &labels,
                          &PyDict_Type, &call->keywords) ||
        !borrow_table(call, table, &edges) || !borrow_table(call, labels, &vertices))
        return NULL;
    edges.row_count = ends.count / 2;
    apsp_graph *graph = NULL;
    const bool made =
        CALL_LIBRARY(call, graph_from_frame, &edges, named, (const int64_t(*)[2])ends.array.data,
                     &vertices, call->options, &graph);
    return graph_capsule(made, graph);
}

PyObject *native_graph_from_square(library_call *call, PyObject *arguments)
{
    PyObject *table;
    given_table given;
    apsp_graph *graph = NULL;
    const bool made = PyArg_ParseTuple(arguments, "OO!", &table, &PyDict_Type, &call->keywords) &&
                      borrow_table(call, table, &given) &&
                      CALL_LIBRARY(call, graph_from_square, &given, call->options, &graph);
    return graph_capsule(made, graph);
}
