/* Making graphs, which Python holds as capsules. */
#include "python/extension/call.h"
#include "python/extension/functions.h"
#include "python/extension/labels.h"
#include "python/extension/matrix.h"

static const char CAPSULE_NAME[] = "apsp.Graph";

typedef struct {
    apsp_graph *graph;
    matrix_buffers buffers; /* a dense graph is a view of these */
} held_graph;

static void free_held_graph(PyObject *capsule)
{
    held_graph *held = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    apsp_graph_free(held->graph);
    matrix_release(&held->buffers);
    PyMem_Free(held);
}

static PyObject *empty_capsule(held_graph **held)
{
    *held = PyMem_Calloc(1, sizeof **held);
    if (!*held) {
        PyErr_NoMemory();
        return NULL;
    }
    PyObject *capsule = PyCapsule_New(*held, CAPSULE_NAME, free_held_graph);
    if (!capsule)
        PyMem_Free(*held);
    return capsule;
}

PyObject *graph_capsule(apsp_graph ***graph)
{
    held_graph *held;
    PyObject *capsule = empty_capsule(&held);
    *graph = capsule ? &held->graph : NULL;
    return capsule;
}

int parse_graph(PyObject *capsule, void *graph)
{
    const held_graph *held = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    *(apsp_graph **)graph = held ? held->graph : NULL;
    return held != NULL;
}

PyObject *native_graph_from_matrix(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *object, *options;
    if (!PyArg_ParseTuple(arguments, "OO!", &object, &PyDict_Type, &options))
        return NULL;
    held_graph *held;
    apsp_matrix matrix;
    library_call call;
    PyObject *capsule = empty_capsule(&held);
    if (!capsule || !matrix_borrow(object, &held->buffers, &matrix) ||
        !enter_library(&call, options) ||
        !leave_library(&call,
                       apsp_graph_from_matrix(&matrix, call.options, &held->graph, &call.error)))
        Py_CLEAR(capsule);
    return capsule;
}

PyObject *native_graph_from_edges(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Py_ssize_t vertex_count;
    Py_buffer tails, heads, weights, along;
    PyObject *options, *arrays;
    if (!PyArg_ParseTuple(arguments, "nO&O&O&O&O!O!", &vertex_count, parse_input_array, &tails,
                          parse_input_array, &heads, parse_input_array, &weights, parse_input_array,
                          &along, &PyTuple_Type, &arrays, &PyDict_Type, &options))
        return NULL;
    held_graph *held;
    library_call call;
    PyObject *capsule = empty_capsule(&held);
    array_list skims = {0};
    if (!capsule || !borrow_arrays(arrays, parse_input_array, &skims) ||
        !enter_library(&call, options) ||
        !leave_library(&call, apsp_graph_with_skims((size_t)vertex_count, buffer_count(&tails),
                                                    buffer_array(&tails), buffer_array(&heads),
                                                    buffer_array(&weights), buffer_array(&along),
                                                    skims.inputs, skims.count, call.options,
                                                    &held->graph, &call.error)))
        Py_CLEAR(capsule);
    PyBuffer_Release(&tails);
    PyBuffer_Release(&heads);
    PyBuffer_Release(&weights);
    PyBuffer_Release(&along);
    release_arrays(&skims);
    return capsule;
}

PyObject *native_choose_weight(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    PyObject *listed, *options;
    if (!PyArg_ParseTuple(arguments, "O!O!", &PyTuple_Type, &listed, &PyDict_Type, &options))
        return NULL;
    size_t count = (size_t)PyTuple_Size(listed), chosen = SIZE_MAX;
    edge_attribute *all = PyMem_Calloc(count, sizeof *all);
    bool good = all || PyErr_NoMemory();
    for (size_t i = 0; good && i < count; i++)
        good = PyArg_Parse(PyTuple_GetItem(listed, (Py_ssize_t)i), "(ssp)", &all[i].name,
                           &all[i].value, &all[i].partial);
    library_call call;
    good = good && enter_library(&call, options) &&
           leave_library(&call,
                         choose_weight_attribute(all, count, call.options, &chosen, &call.error));
    PyMem_Free(all);
    return good ? PyLong_FromSsize_t((Py_ssize_t)chosen) : NULL;
}

PyObject *native_with_weights(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    Py_buffer weights, reverse;
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O!", parse_graph, &graph, parse_input_array, &weights,
                          parse_input_array, &reverse, &PyDict_Type, &options))
        return NULL;
    held_graph *held;
    library_call call;
    PyObject *capsule = empty_capsule(&held);
    if (!capsule || !enter_library(&call, options) ||
        !leave_library(&call, apsp_graph_with_weights(
                                  graph, buffer_count(&weights), buffer_array(&weights),
                                  buffer_array(&reverse), call.options, &held->graph, &call.error)))
        Py_CLEAR(capsule);
    PyBuffer_Release(&weights);
    PyBuffer_Release(&reverse);
    return capsule;
}

PyObject *native_read_graph(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const char *path;
    PyObject *options;
    if (!PyArg_ParseTuple(arguments, "yO!", &path, &PyDict_Type, &options))
        return NULL;
    held_graph *held;
    library_call call;
    PyObject *capsule = empty_capsule(&held);
    if (!capsule || !enter_library(&call, options) ||
        !leave_library(&call, apsp_graph_read(path, call.options, &held->graph, &call.error)))
        Py_CLEAR(capsule);
    return capsule;
}

PyObject *native_vertex_count(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph))
        return NULL;
    return PyLong_FromSize_t(apsp_graph_vertex_count(graph));
}

/* Only the zones of a table of nodes have labels past the vertices'. */
static size_t first_zone(const apsp_graph *graph)
{
    const size_t n = apsp_graph_vertex_count(graph);
    return apsp_graph_label(graph, n) ? n : 0;
}

static const char *zone_label(const void *graph, size_t zone)
{
    return apsp_graph_label(graph, first_zone(graph) + zone);
}

PyObject *native_zones(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph))
        return NULL;
    return Py_BuildValue("nN", (Py_ssize_t)first_zone(graph),
                         label_tuple(zone_label, graph, apsp_graph_zone_count(graph)));
}

PyObject *native_weight_source(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph))
        return NULL;
    return PyUnicode_FromString(graph_weight_source(graph));
}

static const char *vertex_label(const void *graph, size_t vertex)
{
    return apsp_graph_label(graph, vertex);
}

PyObject *native_labels(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph))
        return NULL;
    return label_tuple(vertex_label, graph, apsp_graph_vertex_count(graph));
}

PyObject *native_set_labels(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    apsp_graph *graph;
    PyObject *strings;
    if (!PyArg_ParseTuple(arguments, "O&O!", parse_graph, &graph, &PyTuple_Type, &strings))
        return NULL;
    apsp_error error;
    const char **labels = texts_of(strings, apsp_graph_vertex_count(graph));
    const bool good = labels && succeeded(apsp_graph_set_labels(graph, labels, &error), &error);
    PyMem_Free(labels);
    return good ? Py_NewRef(Py_None) : NULL;
}

PyObject *native_prepare(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    apsp_graph *graph;
    apsp_error error;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph) ||
        !succeeded(apsp_graph_prepare(graph, &error), &error))
        return NULL;
    Py_RETURN_NONE;
}

PyObject *native_pack(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const apsp_graph *graph;
    if (!PyArg_ParseTuple(arguments, "O&", parse_graph, &graph))
        return NULL;
    PyObject *words = PyByteArray_FromStringAndSize(
        NULL, (Py_ssize_t)(graph_pack(graph, NULL) * sizeof(int64_t)));
    if (words)
        graph_pack(graph, (int64_t *)PyByteArray_AsString(words));
    return words;
}

PyObject *native_unpack(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    Py_buffer words;
    if (!PyArg_ParseTuple(arguments, "O&", parse_input_array, &words))
        return NULL;
    apsp_graph **graph;
    apsp_error error;
    PyObject *capsule = graph_capsule(&graph);
    if (capsule &&
        !succeeded(graph_unpack(words.buf, (size_t)words.len / sizeof(int64_t), graph, &error),
                   &error))
        Py_CLEAR(capsule);
    PyBuffer_Release(&words);
    return capsule;
}
