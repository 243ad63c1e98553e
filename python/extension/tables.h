/* A table, as _tables.py and _frames.py take it apart. */
#ifndef APSP_PYTHON_TABLES_H
#define APSP_PYTHON_TABLES_H

#include "python/extension/functions.h"

typedef struct {
    given_table table;
    Py_buffer *buffers; /* of its columns */
} borrowed_table;

/* From a path, or a tuple of columns; None leaves it zeroed. Release it whatever the outcome. */
bool borrow_table(PyObject *object, borrowed_table *borrowed);
void release_table(borrowed_table *borrowed);

#endif
