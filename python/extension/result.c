/* What a result file holds, and where. */
#include "python/extension/call.h"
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

PyObject *native_describe_result(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const char *path;
    apsp_result *result;
    apsp_error error;
    if (!PyArg_ParseTuple(arguments, "y", &path) ||
        !succeeded(apsp_result_open(path, &result, &error), &error))
        return NULL;
    PyObject *sources = label_tuple(source_label, result, apsp_result_rows(result));
    PyObject *targets =
        sources ? label_tuple(target_label, result, apsp_result_columns(result)) : NULL;
    PyObject *description = Py_BuildValue("NNiK", sources, targets, (int)apsp_result_type(result),
                                          (unsigned long long)apsp_result_offset(result));
    apsp_result_close(result);
    return description;
}

PyObject *native_check_result(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    const char *path;
    PyObject *options;
    library_call call;
    if (!PyArg_ParseTuple(arguments, "yO!", &path, &PyDict_Type, &options) ||
        !enter_library(&call, options))
        return NULL;
    apsp_result *result;
    apsp_status status = apsp_result_open(path, &result, &call.error);
    if (status == APSP_OK)
        status = apsp_result_check(result, call.options, &call.error);
    apsp_result_close(result);
    return leave_library(&call, status) ? Py_NewRef(Py_None) : NULL;
}
