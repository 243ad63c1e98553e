/* The distances and the routes between listed pairs of a graph's vertices. */
#include "python/extension/functions.h"
#include "python/extension/numbers.h"

/* One end of each pair: an array of int64, or for a single pair an int. */
typedef struct {
    array_view view;
    long long only;
} pair_ends;

static int parse_ends(PyObject *object, void *ends)
{
    pair_ends *e = ends;
    if (!PyLong_Check(object))
        return parse_input_array(object, &e->view);
    e->view = (array_view){{&e->only, APSP_I64}, .count = 1};
    return (e->only = PyLong_AsLongLong(object)) != -1 || !PyErr_Occurred();
}

PyObject *native_distances(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    pair_ends sources, targets;
    int type;
    any_cell one;
    array_view cells = {.output = &one};
    if (!PyArg_ParseTuple(arguments, "O&OiO&O&|O&", parse_graph, &graph, &call->keywords, &type,
                          parse_ends, &sources, parse_ends, &targets, parse_output_array, &cells) ||
        !CALL_LIBRARY(call, apsp_pairs, graph, call->options, sources.view.array,
                      targets.view.array, sources.view.count, (apsp_type)type, cells.output))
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
    int64_t last_edge;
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
    for (size_t i = 1; i < route->vertex_count; i++) {
        const int64_t edge = all->words[all->count++] =
            all->cells_in_row ? route->vertices[i - 1] * all->cells_in_row + route->vertices[i]
                              : route->edges[i - 1];
        all->last_edge = edge > all->last_edge ? edge : all->last_edge;
    }
    return 0;
}

/* The tuple's items at so many positions; without a tuple, the positions themselves. */
static PyObject *list_of(PyObject *items, const int64_t *positions, size_t count)
{
    enum { AHEAD = 16 };
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        if (items && i + AHEAD < count)
            __builtin_prefetch(PyTuple_GetItem(items, positions[i + AHEAD]), 1);
        PyObject *item = items ? Py_XNewRef(PyTuple_GetItem(items, positions[i]))
                               : PyLong_FromLongLong(positions[i]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)i, item) < 0)
            Py_CLEAR(list);
    }
    return list;
}

/* Many routes share their edges' ints, which would otherwise be most of their memory. */
static PyObject *shared_edge_numbers(const gathered_routes *all)
{
    enum { WORDS_PER_EDGE = 4 };
    if ((int64_t)(all->count / WORDS_PER_EDGE) <= all->last_edge)
        return NULL;
    PyObject *range = PyObject_CallFunction((PyObject *)&PyRange_Type, "L", all->last_edge + 1LL);
    PyObject *numbers = range ? PySequence_Tuple(range) : NULL;
    Py_XDECREF(range);
    return numbers;
}

static PyObject *label_of_end(PyObject *labels, const pair_ends *ends, size_t index)
{
    return PyTuple_GetItem(labels, ((const int64_t *)ends->view.array.data)[index]);
}

static PyObject *list_routes(const gathered_routes *all, const pair_ends ends[2], PyObject *labels,
                             PyObject *make_route)
{
    const size_t count = ends->view.count;
    PyObject *numbers = shared_edge_numbers(all),
             *found = PyErr_Occurred() ? NULL : PyList_New((Py_ssize_t)count);
    /* The collector would pass over the growing lists again and again. */
    const int collects = count > 1 && PyGC_Disable();
    const int64_t *words = all->words;
    for (size_t i = 0; found && i < count; i++) {
        const size_t vertices = all->routes[i].vertex_count, edges = vertices - (vertices > 0);
        PyObject *route = PyObject_CallFunction(
            make_route, "OONNNN", label_of_end(labels, &ends[0], i),
            label_of_end(labels, &ends[1], i), number_of_length(all->routes[i].distance),
            number_of_length(all->routes[i].weight), list_of(labels, words, vertices),
            list_of(numbers, vertices ? words + vertices : NULL, edges));
        if (!route || PyList_SetItem(found, (Py_ssize_t)i, route) < 0)
            Py_CLEAR(found);
        words = vertices ? words + vertices + edges : words;
    }
    if (collects)
        PyGC_Enable();
    Py_XDECREF(numbers);
    return found;
}

PyObject *native_routes(library_call *call, PyObject *arguments)
{
    const apsp_graph *graph;
    pair_ends ends[2];
    int is_dense;
    PyObject *labels, *make_route, *found = NULL;
    if (!PyArg_ParseTuple(arguments, "O&OO&O&O!pO", parse_graph, &graph, &call->keywords,
                          parse_ends, &ends[0], parse_ends, &ends[1], &PyTuple_Type, &labels,
                          &is_dense, &make_route))
        return NULL;
    gathered_routes all = {call_allocate(call, ends->view.count, sizeof *all.routes),
                           .cells_in_row = is_dense ? PyTuple_Size(labels) : 0};
    if (all.routes && CALL_LIBRARY(call, apsp_routes, graph, call->options, ends[0].view.array,
                                   ends[1].view.array, ends->view.count, gather, &all))
        found = list_routes(&all, ends, labels, make_route);
    free(all.words);
    return found;
}
