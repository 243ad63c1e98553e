/* The questions whose answers are tables; routes; and devices. */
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
    array_view amounts, origins, destinations;
    if (!PyArg_ParseTuple(arguments, "sO&O!O&O&O&O", &name, parse_graph, &graph, &PyDict_Type,
                          &call->keywords, parse_input_array, &amounts, parse_input_array, &origins,
                          parse_input_array, &destinations, &table))
        return NULL;
    const apsp_trips trips = {amounts.count, amounts.array, origins.array, destinations.array,
                              NULL};
    given_table given;
    const question_input input = {&trips, table == Py_None ? NULL : &given};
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

/* Routes are gathered without the GIL. */
typedef struct {
    long double (*lengths)[2];
    int64_t *words; /* for each route: its vertex count, its vertices, and its edges */
    size_t count, capacity;
} gathered_routes;

static int gather(void *state, size_t index, const apsp_route *route)
{
    gathered_routes *all = state;
    const size_t needed = all->count + 2 * route->vertex_count + 1;
    if (needed > all->capacity) {
        int64_t *larger = realloc(all->words, 2 * needed * sizeof *larger);
        if (!larger)
            return 1;
        all->words = larger;
        all->capacity = 2 * needed;
    }
    all->lengths[index][0] = route->distance;
    all->lengths[index][1] = route->weight;
    all->words[all->count++] = (int64_t)route->vertex_count;
    for (size_t i = 0; i < route->vertex_count; i++)
        all->words[all->count++] = route->vertices[i];
    for (size_t i = 1; i < route->vertex_count; i++)
        all->words[all->count++] = route->edges[i - 1];
    return 0;
}

PyObject *native_routes(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *words = NULL;
    array_view sources, targets;
    Py_buffer lengths;
    if (!PyArg_ParseTuple(arguments, "O&O!O&O&w*", parse_graph, &graph, &PyDict_Type,
                          &call->keywords, parse_input_array, &sources, parse_input_array, &targets,
                          &lengths))
        return NULL;
    gathered_routes all = {.lengths = lengths.buf};
    if (CALL_LIBRARY(call, apsp_routes, graph, call->options, sources.array, targets.array,
                     sources.count, gather, &all))
        words = PyByteArray_FromStringAndSize((const char *)all.words,
                                              (Py_ssize_t)(all.count * sizeof *all.words));
    free(all.words);
    PyBuffer_Release(&lengths);
    return words;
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
