/* Prints the distances of the graph in the file named, or of a small one made from arrays. */
#include <stdio.h>
#include <stdlib.h>

#include <apsp.h>

static apsp_status make_small_graph(apsp_graph **graph, apsp_error *error)
{
    const int32_t tails[] = {0, 1, 0}, heads[] = {1, 2, 2};
    const double weights[] = {1.5, 2, 7};
    const apsp_array no_second_cost = {0};
    return apsp_graph_from_edges(3, 3, (apsp_array){tails, APSP_I32}, (apsp_array){heads, APSP_I32},
                                 (apsp_array){weights, APSP_F64}, no_second_cost, NULL, graph,
                                 error);
}

static apsp_status print_distances(const apsp_graph *graph, apsp_error *error)
{
    const size_t n = apsp_graph_vertex_count(graph);
    double *distances = calloc(n * n, sizeof *distances);
    if (!distances) {
        *error = (apsp_error){"out of memory"};
        return APSP_ERR_MACHINE;
    }
    const apsp_status status = apsp_solve(graph, NULL, APSP_F64, distances, n * n, error);
    if (status == APSP_OK)
        for (size_t row = 0; row < n; row++)
            for (size_t column = 0; column < n; column++)
                printf("%g%c", distances[row * n + column], column + 1 < n ? ' ' : '\n');
    free(distances);
    return status;
}

int main(int argc, char **argv)
{
    apsp_graph *graph;
    apsp_error error;
    apsp_status status = argc > 1 ? apsp_graph_read(argv[1], NULL, &graph, &error)
                                  : make_small_graph(&graph, &error);
    if (status == APSP_OK)
        status = print_distances(graph, &error);
    if (status != APSP_OK)
        fprintf(stderr, "%s\n", error.message);
    apsp_graph_free(graph);
    return (int)status;
}
