/* apsp._native: the C library, for the package's own use. */
#include "python/extension/functions.h"

static PyMethodDef functions[] = {
    {"graph_from_matrix", native_graph_from_matrix, METH_VARARGS, NULL},
    {"graph_from_edges", native_graph_from_edges, METH_VARARGS, NULL},
    {"read_graph", native_read_graph, METH_VARARGS, NULL},
    {"vertex_count", native_vertex_count, METH_VARARGS, NULL},
    {"zones", native_zones, METH_VARARGS, NULL},
    {"set_labels", native_set_labels, METH_VARARGS, NULL},
    {"labels", native_labels, METH_VARARGS, NULL},
    {"auto_type", native_auto_type, METH_VARARGS, NULL},
    {"solve", native_solve, METH_VARARGS, NULL},
    {"skim_types", native_skim_types, METH_VARARGS, NULL},
    {"skims", native_skims, METH_VARARGS, NULL},
    {"weight_source", native_weight_source, METH_VARARGS, NULL},
    {"solve_to_file", native_solve_to_file, METH_VARARGS, NULL},
    {"predecessors", native_predecessors, METH_VARARGS, NULL},
    {"pairs", native_pairs, METH_VARARGS, NULL},
    {"solve_batch", native_solve_batch, METH_VARARGS, NULL},
    {"describe_result", native_describe_result, METH_VARARGS, NULL},
    {"check_result", native_check_result, METH_VARARGS, NULL},
    {"prepare", native_prepare, METH_VARARGS, NULL},
    {"choose_weight", native_choose_weight, METH_VARARGS, NULL},
    {"pack", native_pack, METH_VARARGS, NULL},
    {"unpack", native_unpack, METH_VARARGS, NULL},
    {"choose_columns", native_choose_columns, METH_VARARGS, NULL},
    {"graph_from_frame", native_graph_from_frame, METH_VARARGS, NULL},
    {"read_table", native_read_table, METH_VARARGS, NULL},
    {"ask", native_ask, METH_VARARGS, NULL},
    {"options", native_options, METH_VARARGS, NULL},
    {"with_weights", native_with_weights, METH_VARARGS, NULL},
    {"routes", native_routes, METH_VARARGS, NULL},
    {"device", native_device, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "apsp._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void); /* NOLINT(bugprone-reserved-identifier): Python's rule */

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = import_objects() ? PyModule_Create(&definition) : NULL;
    if (module && PyModule_AddStringConstant(module, "VERSION", apsp_version()) < 0)
        Py_CLEAR(module);
    return module;
}
