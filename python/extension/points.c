/* The distances and the routes between listed pairs of a graph's vertices. */
#include "python/extension/functions.h"
#include "python/extension/numbers.h"

/* One end of each pair: an array of int64, or a single pair's vertex. */
typedef struct {
    array_view view;
    long long only;
} pair_ends;

/* `finder` is None for arrays. For a single pair it is a dict of each label's vertex, and a
 * function of the end's name and a label that the dict lacks. */
static bool parse_ends(PyObject *finder, PyObject *const given[2], pair_ends ends[2])
{
    for (int end = 0; end < 2; end++) {
        if (finder == Py_None) {
            if (!parse_input_array(given[end], &ends[end].view))
                return false;
            continue;
        }
        PyObject *vertex =
            Py_XNewRef(PyDict_GetItemWithError(PyTuple_GetItem(finder, 0), given[end]));
        if (!vertex && !PyErr_Occurred())
            vertex = PyObject_CallFunction(PyTuple_GetItem(finder, 1), "sO",
                                           end ? "target" : "source", given[end]);
        if (!vertex)
            return false;
        ends[end].only = PyLong_AsLongLong(vertex);
        ends[end].view = (array_view){{&ends[end].only, APSP_I64}, .count = 1};
        Py_DECREF(vertex);
    }
    return true;
}

PyObject *native_distances(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    PyObject *finder, *given[2];
    pair_ends ends[2];
    int type;
    any_cell one;
    array_view cells = {.output = &one};
    if (!PyArg_ParseTuple(arguments, "O&OiOOO|O&", parse_graph, &graph, &call->keywords, &type,
                          &finder, &given[0], &given[1], parse_output_array, &cells) ||
        !parse_ends(finder, given, ends) ||
        !CALL_LIBRARY(call, apsp_pairs, graph, call->options, ends[0].view.array,
                      ends[1].view.array, ends->view.count, (apsp_type)type, cells.output))
        return NULL;
    return cells.output == &one ? number_of_cell(one, (apsp_type)type) : Py_NewRef(Py_None);
}

typedef struct {
    long double distance, weight;
    size_t vertex_count;
} route_facts;

/* Routes are gathered without the GIL. */
typedef struct {
    route_facts *routes;
    int64_t *words; /* for each route: its vertices, and its edges */
    size_t count, capacity;
    int64_t cells_in_row; /* for a matrix whose cells are its edges; else 0 */
} gathered_routes;

static int gather(void *state, size_t index, const apsp_route *route)
{
    gathered_routes *all = state;
    const size_t needed = all->count + 2 * route->vertex_count;
    if (needed > all->capacity) {
        int64_t *larger = realloc(all->words, 2 * needed * sizeof *larger);
        if (!larger)
            return 1;
        all->words = larger;
        all->capacity = 2 * needed;
    }
    all->routes[index] = (route_facts){route->distance, route->weight, route->vertex_count};
    for (size_t i = 0; i < route->vertex_count; i++)
        all->words[all->count++] = route->vertices[i];
    for (size_t i = 1; i < route->vertex_count; i++)
        all->words[all->count++] =
            all->cells_in_row ? route->vertices[i - 1] * all->cells_in_row + route->vertices[i]
                              : route->edges[i - 1];
    return 0;
}

static PyObject *path_of(PyObject *labels, const int64_t *vertices, size_t count)
{
    enum { AHEAD = 16 };
    PyObject *path = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; path && i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(PyTuple_GetItem(labels, vertices[i + AHEAD]), 1);
        PyList_SetItem(path, (Py_ssize_t)i, Py_NewRef(PyTuple_GetItem(labels, vertices[i])));
    }
    return path;
}

static PyObject *label_of_end(PyObject *labels, const pair_ends *ends, size_t index)
{
    return Py_NewRef(PyTuple_GetItem(labels, ((const int64_t *)ends->view.array.data)[index]));
}

enum { ROUTE_ATTRIBUTES = 6 };

/* Takes over the values. A frozen dataclass's own __init__ takes as long as a short route does. */
static PyObject *make_route(PyObject *type, PyObject *names,
                            PyObject *const values[ROUTE_ATTRIBUTES])
{
    PyObject *route = PyErr_Occurred() ? NULL : PyType_GenericAlloc((PyTypeObject *)type, 0);
    for (int i = 0; i < ROUTE_ATTRIBUTES; i++) {
        if (route && PyObject_GenericSetAttr(route, PyTuple_GetItem(names, i), values[i]) < 0)
            Py_CLEAR(route);
        Py_XDECREF(values[i]);
    }
    return route;
}

static PyObject *list_routes(const gathered_routes *all, const pair_ends ends[2], PyObject *labels,
                             PyObject *type, PyObject *names)
{
    const size_t count = ends->view.count;
    PyObject *found = PyList_New((Py_ssize_t)count);
    /* The collector would pass over the growing lists again and again. */
    const int collects = count > 1 && PyGC_Disable();
    const int64_t *words = all->words;
    for (size_t i = 0; found && i < count; i++) {
        const size_t vertices = all->routes[i].vertex_count, edges = vertices - (vertices > 0);
        PyObject *const values[ROUTE_ATTRIBUTES] = {
            label_of_end(labels, &ends[0], i),
            label_of_end(labels, &ends[1], i),
            number_of_length(all->routes[i].distance),
            number_of_length(all->routes[i].weight),
            path_of(labels, words, vertices),
            PyBytes_FromStringAndSize(edges ? (const char *)(words + vertices) : "",
                                      (Py_ssize_t)(edges * sizeof *words))};
        PyObject *route = make_route(type, names, values);
        if (!route || PyList_SetItem(found, (Py_ssize_t)i, route) < 0)
            Py_CLEAR(found);
        words = vertices ? words + vertices + edges : words;
    }
    if (collects)
        PyGC_Enable();
    return found;
}

PyObject *native_routes(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    pair_ends ends[2];
    int is_dense;
    PyObject *labels, *type, *names, *finder, *given[2], *found = NULL;
    if (!PyArg_ParseTuple(arguments, "O&OO!pOO!OOO", parse_graph, &graph, &call->keywords,
                          &PyTuple_Type, &labels, &is_dense, &type, &PyTuple_Type, &names, &finder,
                          &given[0], &given[1]) ||
        !parse_ends(finder, given, ends))
        return NULL;
    gathered_routes all = {call_allocate(call, ends->view.count, sizeof *all.routes),
                           .cells_in_row = is_dense ? PyTuple_Size(labels) : 0};
    if (all.routes && CALL_LIBRARY(call, apsp_routes, graph, call->options, ends[0].view.array,
                                   ends[1].view.array, ends->view.count, gather, &all))
        found = list_routes(&all, ends, labels, type, names);
    free(all.words);
    return found;
}
