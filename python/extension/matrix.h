/* A matrix with SciPy's meaning, as the library's. Most arrays and CSR matrices are read where they
 * lie; all else goes through convert_matrix in _matrices.py first. */
#ifndef APSP_PYTHON_MATRIX_H
#define APSP_PYTHON_MATRIX_H

#include "python/extension/arrays.h"

/* The matrix is to be solved with the option "zeros" set to "absent". The arrays that hold its
 * numbers are added to the list `kept`. */
bool matrix_borrow(PyObject *object, PyObject *kept, apsp_matrix *matrix);

#endif
