/* Making a graph of a DataFrame's columns, which _frames.py takes apart. */
#include "python/extension/arrays.h"
#include "python/extension/call.h"
#include "python/extension/functions.h"
#include "python/extension/labels.h"

/* A converter for "O&", from (texts, the number of columns, whether they are named). */
static int parse_top(PyObject *object, void *parsed)
{
    frame_top *top = parsed;
    PyObject *texts;
    Py_ssize_t width;
    if (!object) { /* a later argument was refused */
        PyMem_Free((void *)top->texts);
        return 0;
    }
    if (!PyArg_ParseTuple(object, "O!np", &PyTuple_Type, &texts, &width, &top->named))
        return 0;
    top->column_count = (size_t)width;
    top->sample_rows = (size_t)(PyTuple_Size(texts) / width - 1);
    top->texts = texts_of(texts, (size_t)PyTuple_Size(texts));
    return top->texts ? Py_CLEANUP_SUPPORTED : 0;
}

PyObject *native_choose_columns(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    frame_top top;
    PyObject *options;
    size_t chosen[FRAME_ROLES];
    library_call call;
    if (!PyArg_ParseTuple(arguments, "O&O!", parse_top, &top, &PyDict_Type, &options))
        return NULL;
    const bool good = enter_library(&call, options) &&
                      leave_library(&call, frame_choose(&top, call.options, chosen, &call.error));
    PyMem_Free((void *)top.texts);
    return good ? PyBytes_FromStringAndSize((const char *)chosen, sizeof chosen) : NULL;
}

PyObject *native_canonical_id(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const char *label;
    char digits[FRAME_ID_BYTES];
    if (!PyArg_ParseTuple(arguments, "s", &label))
        return NULL;
    return PyUnicode_FromString(frame_canonical_id(label, digits));
}

/* From (values, words), of which either may be None. */
static bool take_column(PyObject *pair, Py_buffer *buffer, frame_column *column)
{
    PyObject *words;
    if (!pair || !PyArg_ParseTuple(pair, "O&O", parse_input_array, buffer, &words))
        return false;
    column->values = buffer_array(buffer);
    return words == Py_None || (column->words = texts_of(words, (size_t)PyTuple_Size(words)));
}

PyObject *native_graph_from_frame(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    enum { LABELS = FRAME_ROLES };
    frame_top top;
    Py_ssize_t vertex_count;
    PyObject *pairs, *options;
    if (!PyArg_ParseTuple(arguments, "O&O!nO!", parse_top, &top, &PyTuple_Type, &pairs,
                          &vertex_count, &PyDict_Type, &options))
        return NULL;
    Py_buffer buffers[LABELS + 1] = {0};
    frame_column columns[LABELS + 1] = {0};
    apsp_graph **graph;
    library_call call;
    PyObject *capsule = graph_capsule(&graph);
    for (int i = 0; capsule && i <= LABELS; i++)
        if (!take_column(PyTuple_GetItem(pairs, i), &buffers[i], &columns[i]))
            Py_CLEAR(capsule);
    if (!capsule || !enter_library(&call, options) ||
        !leave_library(&call,
                       graph_from_frame(&top, columns, buffer_count(&buffers[0]), columns[LABELS],
                                        (size_t)vertex_count, call.options, graph, &call.error)))
        Py_CLEAR(capsule);
    for (int i = 0; i <= LABELS; i++) {
        PyBuffer_Release(&buffers[i]);
        PyMem_Free((void *)columns[i].words);
    }
    PyMem_Free((void *)top.texts);
    return capsule;
}
