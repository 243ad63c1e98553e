#ifndef APSP_API_GRAPH_H
#define APSP_API_GRAPH_H

#include <sys/stat.h>

#include "api/call.h"
#include "graphs/contraction/order_store.h"
#include "graphs/edges/builder.h"

struct apsp_graph {
    graph graph;
    char *path;         /* of its file, which no output may replace; or NULL */
    struct stat mapped; /* that file as it was read, if the graph is a view of it */
    bool names_edges;
    struct shelf *shelf; /* NULL unless it is prepared */
    order_store *orders; /* likewise; shared with those that have other weights */
};

/* Around the making of a graph. The second frees it after a failure, and ends the call. */
apsp_status begin_handle(call *c, const apsp_options *options, apsp_graph **g);
apsp_status end_handle(call *c, apsp_graph **g, apsp_error *error);

/* Builds the graph on `labels`, unless they are NULL or the call has failed, and frees the builder.
 */
apsp_status finish_graph(call *c, graph_builder *builder, label_set *labels, graph *g);

/* Warns if a file's or a table's edges look two-way, but were not taken so. */
void hint_at_direction(const call *c, const graph *g);

/* One distinct string for each vertex. NULL on failure. */
label_set *labels_of_texts(const char *const *texts, size_t count, failure *error);

/* A file that was written over, not replaced, shows through a view of it. */
apsp_status check_file_is_unchanged(const apsp_graph *g, failure *error);

apsp_status check_names_edges(const apsp_graph *g, failure *error);

/* Fills in a zeroed graph. Call graph_free whatever the outcome. */
apsp_status graph_of_matrix(call *c, const apsp_matrix *matrix, graph *g);

#endif
