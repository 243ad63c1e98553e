/* The module's functions. _native.pyi gives their signatures. */
#ifndef APSP_PYTHON_FUNCTIONS_H
#define APSP_PYTHON_FUNCTIONS_H

#include "python/extension/imports.h"

#include "apsp_bindings.h"

typedef PyObject *module_function(PyObject *module, PyObject *arguments);

module_function native_graph_from_matrix, native_graph_from_edges, native_read_graph,
    native_vertex_count, native_zones, native_labels, native_set_labels, native_prepare,
    native_with_weights, native_pack, native_unpack, native_weight_source, native_choose_weight;
module_function native_choose_columns, native_graph_from_frame;
module_function native_read_table, native_ask, native_options, native_routes, native_device;
module_function native_auto_type, native_solve, native_solve_to_file, native_predecessors;
module_function native_solve_batch, native_pairs, native_skim_types, native_skims;
module_function native_describe_result, native_check_result;

/* Holds a graph that is yet to be made, in **graph. */
PyObject *graph_capsule(apsp_graph ***graph);

/* A converter for "O&", from a graph's capsule to an apsp_graph *. */
int parse_graph(PyObject *capsule, void *graph);

#endif
