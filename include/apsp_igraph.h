/* Makes an apsp graph of any igraph_t, for igraph 0.10 or later. The program that includes this
 * links igraph itself, so libapsp may have been built without it. */
#ifndef APSP_IGRAPH_H
#define APSP_IGRAPH_H

#include <igraph.h>
#include <stdio.h>
#include <stdlib.h>

#include "apsp.h"

/* Not for callers. */
static inline apsp_status apsp_igraph_fail_(apsp_status status, const char *message,
                                            apsp_error *error)
{
    if (error)
        snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

/* Not for callers. */
static inline apsp_status apsp_igraph_copy_edges_(const igraph_t *source,
                                                  const igraph_vector_t *weights,
                                                  const apsp_options *options, apsp_graph **g,
                                                  apsp_error *error)
{
    const size_t count = (size_t)igraph_ecount(source);
    int64_t *ends = (int64_t *)calloc(count + 1, 2 * sizeof *ends);
    if (!ends)
        return apsp_igraph_fail_(APSP_ERR_MACHINE, "out of memory", error);
    for (size_t edge = 0; edge < count; edge++) {
        ends[edge] = IGRAPH_FROM(source, edge);
        ends[count + edge] = IGRAPH_TO(source, edge);
    }
    const apsp_array tails = {ends, APSP_I64}, heads = {ends + count, APSP_I64};
    const apsp_array lengths = {weights ? VECTOR(*weights) : NULL, weights ? APSP_F64 : APSP_AUTO};
    const apsp_array no_second_cost = {NULL, APSP_AUTO};
    const apsp_status status =
        apsp_graph_from_edges((size_t)igraph_vcount(source), count, tails, heads, lengths,
                              no_second_cost, options, g, error);
    free(ends);
    return status;
}

/* Not for callers. */
static inline apsp_status apsp_igraph_copy_names_(const igraph_strvector_t *names, apsp_graph *g,
                                                  apsp_error *error)
{
    const size_t count = apsp_graph_vertex_count(g);
    const char **labels = (const char **)calloc(count + 1, sizeof *labels);
    if (!labels)
        return apsp_igraph_fail_(APSP_ERR_MACHINE, "out of memory", error);
    for (size_t vertex = 0; vertex < count; vertex++)
        labels[vertex] = igraph_strvector_get(names, (igraph_integer_t)vertex);
    const apsp_status status = apsp_graph_set_labels(g, labels, error);
    free((void *)labels);
    return status;
}

/* Copies `source`, whose vertices and edges keep their ids. As in igraph's own functions, `weights`
 * has one for each edge, or is NULL for weights of 1. `names` has a distinct one for each vertex,
 * or is NULL. EANV and VASV give both from attributes.
 *
 * An undirected source makes an undirected graph: the call sets "undirected" in `options`, unless
 * that is NULL, and clears it afterwards. Otherwise it is as apsp_graph_from_edges. */
static inline apsp_status apsp_graph_from_igraph(const igraph_t *source,
                                                 const igraph_vector_t *weights,
                                                 const igraph_strvector_t *names,
                                                 apsp_options *options, apsp_graph **g,
                                                 apsp_error *error)
{
    if (g)
        *g = NULL;
    if (!source || !g)
        return apsp_igraph_fail_(APSP_ERR_INPUT, "source and g may not be NULL", error);
    if (weights && igraph_vector_size(weights) != igraph_ecount(source))
        return apsp_igraph_fail_(APSP_ERR_INPUT, "weights must have one for each edge", error);
    if (names && igraph_strvector_size(names) != igraph_vcount(source))
        return apsp_igraph_fail_(APSP_ERR_INPUT, "names must have one for each vertex", error);
    apsp_options *chosen = options;
    apsp_status status = options ? APSP_OK : apsp_options_create(&chosen, error);
    if (status == APSP_OK && !igraph_is_directed(source))
        status = apsp_options_set(chosen, "undirected", "true", error);
    if (status == APSP_OK)
        status = apsp_igraph_copy_edges_(source, weights, chosen, g, error);
    if (status == APSP_OK && names)
        status = apsp_igraph_copy_names_(names, *g, error);
    if (status != APSP_OK) {
        apsp_graph_free(*g);
        *g = NULL;
    }
    if (!options)
        apsp_options_free(chosen);
    else if (!igraph_is_directed(source))
        apsp_options_set(options, "undirected", NULL, NULL);
    return status;
}

#endif
