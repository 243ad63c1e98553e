/* One call into the library: its options, the time without the GIL, and its failure. */
#ifndef APSP_PYTHON_CALL_H
#define APSP_PYTHON_CALL_H

#include "python/extension/imports.h"

#include "apsp.h"

typedef struct {
    apsp_options *options;
    apsp_error error;
    PyObject *progress, *warn; /* borrowed; the first may be NULL */
    const char *stage;         /* that `progress` was last told of */
    PyThreadState *thread;
    double next_signal_check;
    bool interrupted;
} library_call;

/* Takes a dict from the names of options to text, to arrays of vertices or amounts, or to None for
 * the default; "progress" and "warn" are callables, and "skims" is a tuple of text. On success the
 * GIL is released until leave_library. Meanwhile use malloc: under tracemalloc, PyMem_RawMalloc
 * takes the GIL. */
bool enter_library(library_call *call, PyObject *options);

/* Raises what a signal's handler raised meanwhile, or else the exception for a failed status. */
bool leave_library(library_call *call, apsp_status status);

bool succeeded(apsp_status status, const apsp_error *error);

#endif
