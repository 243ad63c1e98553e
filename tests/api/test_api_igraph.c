#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "apsp_igraph.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

enum { SIZE = 30, EDGES = 70, PAIRS = SIZE * SIZE };

static void compare_with_igraph(bool directed, apsp_options *options)
{
    igraph_t source;
    igraph_vector_t weights;
    igraph_matrix_t expected;
    igraph_empty(&source, SIZE, directed);
    igraph_vector_init(&weights, EDGES);
    for (int edge = 0; edge < EDGES; edge++) { /* with loops, repeats and isolated vertices */
        igraph_add_edge(&source, edge * 7 % (SIZE - 2), edge * edge % (SIZE - 1));
        VECTOR(weights)[edge] = edge % 9 / 4.0;
    }
    igraph_matrix_init(&expected, 0, 0);
    igraph_distances_dijkstra(&source, &expected, igraph_vss_all(), igraph_vss_all(), &weights,
                              IGRAPH_OUT);
    apsp_graph *g;
    double found[PAIRS];
    assert_int_equal(apsp_graph_from_igraph(&source, &weights, NULL, options, &g, NULL), APSP_OK);
    assert_int_equal(apsp_solve(g, NULL, APSP_F64, found, PAIRS, NULL), APSP_OK);
    for (int pair = 0; pair < PAIRS; pair++)
        assert_true(found[pair] == MATRIX(expected, pair / SIZE, pair % SIZE));
    apsp_graph_free(g);
    igraph_matrix_destroy(&expected);
    igraph_vector_destroy(&weights);
    igraph_destroy(&source);
}

TEST(distances_are_igraphs_in_either_direction)
{
    apsp_options *options;
    assert_int_equal(apsp_options_create(&options, NULL), APSP_OK);
    compare_with_igraph(false, NULL);
    compare_with_igraph(false, options);
    compare_with_igraph(true, options);
    apsp_options_free(options);
}

TEST(names_and_weights_must_fit_the_graph)
{
    igraph_t source;
    igraph_vector_t weights;
    igraph_strvector_t names;
    igraph_empty(&source, 2, IGRAPH_DIRECTED);
    igraph_vector_init(&weights, 1);
    igraph_strvector_init(&names, 2);
    apsp_graph *g;
    apsp_error error;
    assert_int_equal(apsp_graph_from_igraph(&source, &weights, NULL, NULL, &g, &error),
                     APSP_ERR_INPUT);
    assert_non_null(strstr(error.message, "each edge"));
    assert_int_equal(apsp_graph_from_igraph(&source, NULL, &names, NULL, &g, &error),
                     APSP_ERR_INPUT);
    assert_non_null(strstr(error.message, "same label"));
    assert_null(g);
    igraph_strvector_set(&names, 0, "mill");
    igraph_strvector_set(&names, 1, "weir");
    assert_int_equal(apsp_graph_from_igraph(&source, NULL, &names, NULL, &g, NULL), APSP_OK);
    assert_string_equal(apsp_graph_label(g, 1), "weir");
    apsp_graph_free(g);
    igraph_strvector_destroy(&names);
    igraph_vector_destroy(&weights);
    igraph_destroy(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_igraphs_in_either_direction),
        cmocka_unit_test(names_and_weights_must_fit_the_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
