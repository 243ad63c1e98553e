/* Has igraph load an undirected NCOL file, of "NAME NAME WEIGHT" lines, from standard input, and
 * prints each vertex's closeness. igraph ends the program if a call of its own fails. */
#include <stdio.h>

#include <apsp_igraph.h>

static apsp_status load_graph(apsp_graph **graph, apsp_error *error)
{
    igraph_t loaded;
    igraph_vector_t weights;
    igraph_strvector_t names;
    igraph_set_attribute_table(&igraph_cattribute_table); /* or weights and names are dropped */
    igraph_read_graph_ncol(&loaded, stdin, NULL, true, IGRAPH_ADD_WEIGHTS_YES, IGRAPH_UNDIRECTED);
    igraph_vector_init(&weights, 0);
    igraph_strvector_init(&names, 0);
    EANV(&loaded, "weight", &weights);
    VASV(&loaded, "name", &names);

    const apsp_status status =
        apsp_graph_from_igraph(&loaded, &weights, &names, NULL, graph, error);

    igraph_strvector_destroy(&names);
    igraph_vector_destroy(&weights);
    igraph_destroy(&loaded);
    return status;
}

int main(void)
{
#if IGRAPH_VERSION_MAJOR >= 1
    igraph_setup();
#endif
    apsp_graph *graph;
    apsp_statistics *statistics = NULL;
    apsp_error error;
    apsp_status status = load_graph(&graph, &error);
    if (status == APSP_OK)
        status = apsp_stats(graph, NULL, &statistics, &error);
    if (status == APSP_OK)
        for (size_t vertex = 0; vertex < statistics->row_count; vertex++)
            printf("%s %g\n", apsp_graph_label(graph, vertex), statistics->closeness[vertex]);
    else
        fprintf(stderr, "%s\n", error.message);
    apsp_statistics_free(statistics);
    apsp_graph_free(graph);
    return (int)status;
}
