/* Statistics, loads, routes and devices. */
#include "python/extension/arrays.h"
#include "python/extension/call.h"
#include "python/extension/tables.h"

/* A bytearray, so that NumPy's view of it can be written to; None of NULL. */
static PyObject *copy_of(const void *words, size_t count)
{
    return words ? PyByteArray_FromStringAndSize(words, (Py_ssize_t)(count * sizeof(int64_t)))
                 : Py_NewRef(Py_None);
}

PyObject *native_stats(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *options, *figures = NULL;
    apsp_statistics *s = NULL;
    library_call call;
    if (PyArg_ParseTuple(arguments, "O&O!", parse_graph, &graph, &PyDict_Type, &options) &&
        enter_library(&call, options) &&
        leave_library(&call, apsp_stats(graph, call.options, &s, &call.error)))
        figures = Py_BuildValue(
            "siNNNNN", s->json, (int)s->eccentricity.type, copy_of(s->reach, s->row_count),
            copy_of(s->eccentricity.data, s->row_count), copy_of(s->closeness, s->row_count),
            copy_of(s->harmonic, s->row_count), copy_of(s->accessibility, s->row_count));
    apsp_statistics_free(s);
    return figures;
}

static PyObject *loads_tuple(const apsp_graph *graph, const apsp_loads *l)
{
    const Py_ssize_t end_bytes = (Py_ssize_t)(l->edge_count * sizeof *l->tails);
    return Py_BuildValue("sy#y#NNN", l->json, (const char *)l->tails, end_bytes,
                         (const char *)l->heads, end_bytes,
                         copy_of(l->vertices, apsp_graph_vertex_count(graph)),
                         copy_of(l->edges, l->edge_count), copy_of(l->reverse, l->edge_count));
}

PyObject *native_loads(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *options, *table, *found = NULL;
    Py_buffer amounts, origins, destinations;
    if (!PyArg_ParseTuple(arguments, "O&O!O&O&O&O", parse_graph, &graph, &PyDict_Type, &options,
                          parse_input_array, &amounts, parse_input_array, &origins,
                          parse_input_array, &destinations, &table))
        return NULL;
    const apsp_trips trips = {buffer_count(&amounts), buffer_array(&amounts),
                              buffer_array(&origins), buffer_array(&destinations), NULL};
    borrowed_table given;
    apsp_loads *loads = NULL;
    library_call call;
    if (borrow_table(table, &given) && enter_library(&call, options) &&
        leave_library(&call,
                      table != Py_None
                          ? flows_of_table(graph, call.options, &given.table, &loads, &call.error)
                      : amounts.obj ? apsp_flows(graph, call.options, &trips, &loads, &call.error)
                                    : apsp_betweenness(graph, call.options, &loads, &call.error)))
        found = loads_tuple(graph, loads);
    apsp_loads_free(loads);
    release_table(&given);
    PyBuffer_Release(&amounts);
    PyBuffer_Release(&origins);
    PyBuffer_Release(&destinations);
    return found;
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

PyObject *native_routes(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *options, *words = NULL;
    Py_buffer sources, targets, lengths;
    if (!PyArg_ParseTuple(arguments, "O&O!O&O&w*", parse_graph, &graph, &PyDict_Type, &options,
                          parse_input_array, &sources, parse_input_array, &targets, &lengths))
        return NULL;
    gathered_routes all = {.lengths = lengths.buf};
    library_call call;
    if (enter_library(&call, options)) {
        const apsp_status status =
            apsp_routes(graph, call.options, buffer_array(&sources), buffer_array(&targets),
                        buffer_count(&sources), gather, &all, &call.error);
        if (leave_library(&call, status))
            words = copy_of(all.words ? (const void *)all.words : "", all.count);
        else if (status == APSP_ERR_CANCELLED && !call.interrupted)
            PyErr_NoMemory();
    }
    free(all.words);
    PyBuffer_Release(&sources);
    PyBuffer_Release(&targets);
    PyBuffer_Release(&lengths);
    return words;
}

PyObject *native_device(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "n", &index))
        return NULL;
    apsp_gpu gpu;
    apsp_error error;
    size_t count;
    PyThreadState *thread = PyEval_SaveThread();
    const apsp_status status = apsp_device((size_t)index, &gpu, &count, &error);
    PyEval_RestoreThread(thread);
    return Py_BuildValue("nsKz", (Py_ssize_t)count, gpu.name, (unsigned long long)gpu.free_bytes,
                         status == APSP_OK ? NULL : error.message);
}
