/* The Python objects that the extension uses, fetched once. */
#ifndef APSP_PYTHON_IMPORTS_H
#define APSP_PYTHON_IMPORTS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdbool.h>

typedef struct {
    PyObject *ndarray, *csr_array, *csr_matrix, *negative_cycle_error, *convert_matrix;
    PyObject *reworded, *warn;
    PyObject *shape, *indptr, *indices, *data; /* names of attributes */
} imports;

extern imports imported;

/* Here and throughout the extension, false or NULL means that an exception is set. */
bool import_objects(void);

#endif
