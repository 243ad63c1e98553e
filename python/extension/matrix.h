/* A matrix with SciPy's meaning, as the library's. Most arrays and CSR matrices are read where they
 * lie; all else goes through convert_matrix in _matrices.py first. */
#ifndef APSP_PYTHON_MATRIX_H
#define APSP_PYTHON_MATRIX_H

#include "python/extension/arrays.h"

/* Keeps a matrix's numbers alive. It starts zeroed. */
typedef struct {
    Py_buffer weights, offsets, heads;
} matrix_buffers;

/* The matrix is to be solved with the option "zeros" set to "absent". Whatever the outcome, call
 * matrix_release. */
bool matrix_borrow(PyObject *object, matrix_buffers *buffers, apsp_matrix *matrix);
void matrix_release(matrix_buffers *buffers);

#endif
