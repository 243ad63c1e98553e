/* The library's labels as Python's strings, and back. */
#ifndef APSP_PYTHON_LABELS_H
#define APSP_PYTHON_LABELS_H

#include "python/extension/imports.h"

typedef const char *label_getter(const void *owner, size_t index);

static inline PyObject *label_tuple(label_getter *label, const void *owner, size_t count)
{
    PyObject *labels = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; labels && i < count; i++) {
        const char *text = label(owner, i);
        PyObject *string = PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape");
        if (!string || PyTuple_SetItem(labels, (Py_ssize_t)i, string) < 0)
            Py_CLEAR(labels);
    }
    return labels;
}

/* The UTF-8 of a tuple's first strings, which lasts as long as they do. Free it with PyMem_Free. */
static inline const char **texts_of(PyObject *strings, size_t count)
{
    const char **texts = PyMem_Calloc(count, sizeof *texts);
    if (!texts)
        PyErr_NoMemory();
    for (size_t i = 0; texts && i < count; i++) {
        PyObject *string = PyTuple_GetItem(strings, (Py_ssize_t)i);
        if (!string || !PyArg_Parse(string, "s", &texts[i])) {
            PyMem_Free(texts);
            return NULL;
        }
    }
    return texts;
}

#endif
