/* The library's labels as Python's strings. */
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

#endif
