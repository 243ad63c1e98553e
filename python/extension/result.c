/* What a result file holds, and where. */
#include "python/extension/functions.h"
#include "python/extension/labels.h"

static const char *source_label(const void *result, size_t row)
{
    return apsp_result_source(result, row);
}

static const char *target_label(const void *result, size_t column)
{
    return apsp_result_target(result, column);
}

PyObject *native_describe_result(library_call *call, PyObject *arguments)
{
    const char *path;
    int checks;
    apsp_result *result;
    if (!PyArg_ParseTuple(arguments, "yp", &path, &checks) ||
        !succeeded(apsp_result_open(path, &result, &call->error), &call->error))
        return NULL;
    const bool sound = !checks || CALL_LIBRARY(call, apsp_result_check, result, call->options);
    PyObject *sources = sound ? label_tuple(source_label, result, apsp_result_rows(result)) : NULL;
    PyObject *targets =
        sources ? label_tuple(target_label, result, apsp_result_columns(result)) : NULL;
    PyObject *description = Py_BuildValue("NNiK", sources, targets, (int)apsp_result_type(result),
                                          (unsigned long long)apsp_result_offset(result));
    apsp_result_close(result);
    return description;
}
