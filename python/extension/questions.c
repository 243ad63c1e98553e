/* The questions whose answers are tables; options; and devices. */
#include "python/extension/functions.h"

/* By each column's name, NumPy's name of its type, and a bytearray, so that its view is writable.
 */
static PyObject *table_of(const answer_table *table)
{
    PyObject *columns = PyDict_New();
    for (size_t i = 0; columns && i < table->column_count; i++) {
        const answer_column *column = &table->columns[i];
        if (!column->cells)
            continue;
        const bool narrow = column->kind == COLUMN_VERTEX;
        const Py_ssize_t bytes = (Py_ssize_t)table->row_count * (narrow ? 4 : 8);
        PyObject *entry = Py_BuildValue("sN",
                                        narrow                           ? "u4"
                                        : column->kind == COLUMN_INTEGER ? "i8"
                                                                         : "f8",
                                        PyByteArray_FromStringAndSize(column->cells, bytes));
        if (!entry || PyDict_SetItemString(columns, column->name, entry) < 0)
            Py_CLEAR(columns);
        Py_XDECREF(entry);
    }
    return columns;
}

PyObject *native_ask(library_call *call, PyObject *arguments)
{
    const char *name;
    const apsp_graph *graph;
    PyObject *table, *result = NULL;
    array_view amounts, origins, destinations, of_edges[4] = {0};
    if (!PyArg_ParseTuple(arguments, "sO&O!O&O&O&O|O&O&O&O&", &name, parse_graph, &graph,
                          &PyDict_Type, &call->keywords, parse_input_array, &amounts,
                          parse_input_array, &origins, parse_input_array, &destinations, &table,
                          parse_input_array, &of_edges[0], parse_input_array, &of_edges[1],
                          parse_input_array, &of_edges[2], parse_input_array, &of_edges[3]))
        return NULL;
    const apsp_trips trips = {amounts.count, amounts.array, origins.array, destinations.array,
                              NULL};
    apsp_curves curves = {0, of_edges[0].array, of_edges[1].array, of_edges[2].array,
                          of_edges[3].array};
    for (size_t i = 0; i < 4; i++) /* the caller has seen that those given are of one length */
        curves.edge_count = of_edges[i].count ? of_edges[i].count : curves.edge_count;
    given_table given;
    const question_input input = {&trips, table == Py_None ? NULL : &given, &curves};
    answer *found = NULL;
    if (borrow_table(call, table, &given) &&
        CALL_LIBRARY(call, ask_by_name, name, graph, call->options, input, &found))
        result = Py_BuildValue("sNN", found->json, table_of(&found->tables[0]),
                               table_of(&found->tables[1]));
    answer_free(found);
    return result;
}

PyObject *native_options(library_call *Py_UNUSED(call), PyObject *Py_UNUSED(arguments))
{
    PyObject *all = PyDict_New();
    int is_switch;
    const char *name;
    for (size_t i = 0; all && (name = library_option(i, &is_switch)); i++)
        if (PyDict_SetItemString(all, name, is_switch ? Py_True : Py_False) < 0)
            Py_CLEAR(all);
    return all;
}

PyObject *native_keep_options(library_call *call, PyObject *arguments)
{
    return PyArg_ParseTuple(arguments, "O!", &PyDict_Type, &call->keywords) ? options_capsule(call)
                                                                            : NULL;
}

PyObject *native_device(library_call *call, PyObject *arguments)
{
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "n", &index))
        return NULL;
    apsp_gpu gpu;
    size_t count;
    PyThreadState *thread = PyEval_SaveThread();
    const apsp_status status = apsp_device((size_t)index, &gpu, &count, &call->error);
    PyEval_RestoreThread(thread);
    return Py_BuildValue("nsKz", (Py_ssize_t)count, gpu.name, (unsigned long long)gpu.free_bytes,
                         status == APSP_OK ? NULL : call->error.message);
}
