/* Options, and the ways to make a graph. */
#include "tests/api/calling.h"

#define INF INFINITY

static const double PATH[] = {0, 2, 5, INF, 0, 3, INF, INF, 0};

/* Frees the graph. */
static void expect(apsp_graph *g, const double *expected)
{
    const size_t n = apsp_graph_vertex_count(g);
    static const char *const ways[] = {"", "verify=all"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        double *distances = distances_of(g, ways[i]);
        assert_memory_equal(distances, expected, n * n * sizeof *distances);
        free(distances);
    }
    apsp_graph_free(g);
}

static apsp_status from_edges(apsp_array heads, apsp_array weights, apsp_array along,
                              apsp_graph **g)
{
    return apsp_graph_from_edges(3, 3, I32(0, 1, 0), heads, weights, along, NULL, g, &last_error);
}

TEST(edges_take_weights_of_every_type)
{
    const apsp_array weights[] = {I32(2, 3, 9), I64(2, 3, 9), F32(2, 3, 9), F64(2, 3, INF)};
    apsp_graph *g;
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        SUCCEEDS(from_edges(I64(1, 2, 2), weights[i], ABSENT, &g));
        expect(g, PATH);
    }
    SUCCEEDS(from_edges(I32(1, 2, 2), ABSENT, ABSENT, &g));
    expect(g, (double[]){0, 1, 1, INF, 0, 1, INF, INF, 0});
    SUCCEEDS(from_edges(I32(1, 2, 2), F64(0.1, 0.2, 1), ABSENT, &g));
    expect(g, (double[]){0, 0.1, 0.3, INF, 0, 0.2, INF, INF, 0});
}

TEST(a_second_cost_is_totalled_along_the_routes)
{
    apsp_graph *g;
    SUCCEEDS(from_edges(I32(1, 2, 2), I32(1, 1, 9), F64(2, 3, 0.5), &g));
    expect(g, PATH);
}

TEST(bad_edges_are_refused_by_position)
{
    apsp_graph *g;
    REFUSED(from_edges(I32(1, 3, 2), ABSENT, ABSENT, &g), "heads[1] is 3");
    assert_null(g);
    REFUSED(from_edges(I64(1, 2, -1), ABSENT, ABSENT, &g), "heads[2] is -1");
    REFUSED(from_edges(F64(1, 2, 2), ABSENT, ABSENT, &g), "heads must be");
    REFUSED(from_edges(I32(1, 2, 2), F64(1, NAN, 1), ABSENT, &g), "weights[1] is NaN");
    REFUSED(from_edges(I32(1, 2, 2), F32(-INF, 1, 1), ABSENT, &g), "weights[0] is NaN or -inf");
    REFUSED(from_edges(I32(1, 2, 2), I64(1, 1, INT64_MIN), ABSENT, &g), "weights[2] is too large");
    REFUSED(from_edges(I32(1, 2, 2), (apsp_array){NULL, APSP_F64}, ABSENT, &g), "weights must be");
    REFUSED(from_edges(I32(1, 2, 2), ABSENT, F64(1, -1, 1), &g), "along[1]");
    REFUSED(from_edges(I32(1, 2, 2), ABSENT, ABSENT, NULL), "is NULL");
}

TEST(matrices_come_compressed_or_with_any_strides)
{
    const int32_t none = INT32_MAX;
    const apsp_matrix forms[] = {
        {3, F64(9, 2, 4, 3), I64(0, 3, 4, 4), I32(2, 1, 1, 2), 0, 0},
        {3, I32(-7, 2, 3), I32(1, 2, 3, 3), I64(-7, 1, 2), 0, 0},
        {3, F64(0, 2, 9, INF, 0, 3, INF, INF, 0), ABSENT, ABSENT, 0, 0},
        {3, I32(0, none, none, 2, 0, none, 9, 3, 0), ABSENT, ABSENT, 4, 12},
        {3, F32(0, -1, 2, -1, 9, -1, INF, -1, 0, -1, 3, -1, INF, -1, INF, -1, 0), ABSENT, ABSENT,
         24, 8},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect(graph_of(&forms[i], NULL), PATH);
        double distances[9];
        SUCCEEDS(
            apsp_solve_batch(&forms[i], 1, NULL, APSP_F64, (void *[]){distances}, &last_error));
        assert_memory_equal(distances, PATH, sizeof PATH);
    }
}

TEST(bad_matrices_are_refused_alone_and_in_a_batch)
{
    const struct {
        apsp_matrix matrix;
        const char *complaint;
    } cases[] = {
        {{2, ABSENT, I32(0, 2, 1), I32(1, 0), 0, 0}, "offsets[2]"},
        {{2, ABSENT, I32(-1, 0, 0), I32(1), 0, 0}, "offsets[0]"},
        {{2, ABSENT, I32(0, 1, 1), I32(2), 0, 0}, "heads[0] is 2"},
        {{2, ABSENT, I32(0, 1, 1), ABSENT, 0, 0}, "heads must be"},
        {{2, F64(NAN), I32(0, 1, 1), I32(1), 0, 0}, "weights[0] is NaN"},
        {{2, F64(0, 1, NAN, 0), ABSENT, ABSENT, 0, 0}, "entry [1, 0] is NaN"},
        {{2, F64(0, 1, 0, 0), ABSENT, ABSENT, 0, 0}, "ambiguous"},
        {{2, F64(0, 1, 1, 0), ABSENT, ABSENT, 16, 4}, "stride"},
        {{2, ABSENT, ABSENT, ABSENT, 0, 0}, "weights must be"},
        {{(size_t)1 << 31, F64(0), ABSENT, ABSENT, 0, 0}, "too many"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        apsp_graph *g;
        double distances[4];
        REFUSED(apsp_graph_from_matrix(&cases[i].matrix, NULL, &g, &last_error),
                cases[i].complaint);
        REFUSED(apsp_solve_batch(&cases[i].matrix, 1, NULL, APSP_F64, (void *[]){distances},
                                 &last_error),
                cases[i].complaint);
    }
}

TEST(options_give_a_matrix_its_meaning)
{
    const apsp_matrix matrix = {.vertex_count = 3, .weights = F64(0, 2, 0, 0, 0, 3, 0, 0, 0)};
    apsp_options *options = options_of("zeros=absent");
    expect(graph_of(&matrix, options), PATH);
    SUCCEEDS(apsp_options_set(options, "undirected", "true", &last_error));
    SUCCEEDS(apsp_options_set(options, "unweighted", "true", &last_error));
    expect(graph_of(&matrix, options), (double[]){0, 1, 2, 1, 0, 1, 2, 1, 0});
    REFUSED(apsp_options_set(options, "directed", "false", &last_error), "cannot be false");
    REFUSED(apsp_options_set(options, "undirected", "false", &last_error), "cannot be false");
    SUCCEEDS(apsp_options_set(options, "undirected", NULL, &last_error));
    SUCCEEDS(apsp_options_set(options, "unweighted", "false", &last_error));
    REFUSED(apsp_options_set(options, "zeros", "maybe", &last_error), "expected edge or absent");
    expect(graph_of(&matrix, options), PATH);
    apsp_options_free(options);
}

TEST(bad_options_are_refused)
{
    apsp_options *options = options_of("directed=true");
    REFUSED(apsp_options_set(options, "colour", "red", &last_error), "no option \"colour\"");
    REFUSED(apsp_options_set(options, "dtype", "f32", &last_error), "no option");
    REFUSED(apsp_options_set(options, "threads", "0", &last_error), "from 1 to");
    REFUSED(apsp_options_set(options, "kernel", "quick", &last_error), "no such kernel");
    REFUSED(apsp_options_set(options, "unweighted", "1", &last_error), "true or false");
    REFUSED(apsp_options_set(options, "undirected", "true", &last_error), "contradict");
    REFUSED(apsp_options_set_vertices(options, "rows", I32(0), 1, &last_error), "no list");
    REFUSED(apsp_options_set_vertices(options, "sources", I32(-1), 1, &last_error), "sources[0]");
    assert_int_equal(apsp_options_set(NULL, "threads", "1", NULL), APSP_ERR_INPUT);
    apsp_options_free(options);
}

TEST(labels_are_replaced_whole_or_not_at_all)
{
    const apsp_array absent = {0};
    apsp_graph *g;
    assert_int_equal(apsp_graph_from_edges(2, 0, absent, absent, absent, absent, NULL, &g, NULL),
                     APSP_OK);
    assert_int_equal(apsp_graph_set_labels(g, (const char *[]){"a", "b"}, NULL), APSP_OK);
    assert_int_equal(apsp_graph_set_labels(g, (const char *[]){"c", "c"}, NULL), APSP_ERR_INPUT);
    assert_int_equal(apsp_graph_set_labels(g, (const char *[]){"c", NULL}, NULL), APSP_ERR_INPUT);
    assert_string_equal(apsp_graph_label(g, 0), "a");
    assert_int_equal(apsp_graph_zone_count(g), 0);
    apsp_graph_free(g);
}

TEST(a_file_keeps_its_labels)
{
    const scratch_file file = scratch_with("from,to,km,toll\na,b,2,7\nb,c,3,7\n");
    apsp_options *options = options_of("weight=km");
    apsp_graph *g;
    SUCCEEDS(apsp_graph_read(file.path, options, &g, &last_error));
    assert_string_equal(apsp_graph_label(g, 2), "c");
    assert_null(apsp_graph_label(g, 3));
    expect(g, PATH);
    remove(file.path);
    REFUSED(apsp_graph_read(file.path, options, &g, &last_error), file.path);
    apsp_options_free(options);
}

TEST(a_graph_may_have_one_vertex_or_none)
{
    for (size_t n = 0; n <= 1; n++) {
        apsp_graph *g;
        apsp_type type;
        int32_t predecessor = 0;
        SUCCEEDS(
            apsp_graph_from_edges(n, 0, ABSENT, ABSENT, ABSENT, ABSENT, NULL, &g, &last_error));
        SUCCEEDS(apsp_auto_type(g, NULL, &type, &last_error));
        assert_int_equal(type, APSP_F32);
        SUCCEEDS(apsp_predecessors(g, NULL, &predecessor, n, &last_error));
        assert_int_equal(predecessor, n ? APSP_NO_PREDECESSOR : 0);
        expect(g, PATH);
        expect(graph_of(&(apsp_matrix){.vertex_count = n, .weights = F64(5)}, NULL), PATH);
    }
}

/* The middle vertex's betweenness on a path of two edges. */
static double middle_load(const apsp_graph *g)
{
    apsp_loads *loads;
    SUCCEEDS(apsp_betweenness(g, NULL, &loads, &last_error));
    const double load = loads->vertices[1];
    apsp_loads_free(loads);
    return load;
}

static apsp_graph *read_table(const char *text, const char *flags)
{
    const scratch_file file = scratch_with(text);
    apsp_options *options = options_of(flags);
    apsp_graph *g;
    SUCCEEDS(apsp_graph_read(file.path, options, &g, &last_error));
    apsp_options_free(options);
    remove(file.path);
    return g;
}

TEST(new_weights_change_neither_reverse_weights_nor_halving)
{
    const char *table = "source,target,ab,ba\na,b,1,1\nb,c,1,9\n";
    const apsp_array ones = I32(1, 1);
    apsp_graph *made, *again, *g = read_table(table, "keep-edges=true weight=ab reverse-weight=ba");
    REFUSED(apsp_graph_with_weights(g, 2, ones, ABSENT, NULL, &made, &last_error), "`reverse`");
    SUCCEEDS(apsp_graph_with_weights(g, 2, ones, ones, NULL, &made, &last_error));
    assert_true(middle_load(g) == 2 && middle_load(made) == 2);
    apsp_graph_free(made);
    apsp_graph_free(g);

    g = read_table(table, "keep-edges=true weight=ab undirected=true");
    SUCCEEDS(apsp_graph_with_weights(g, 2, ones, I32(1, 9), NULL, &made, &last_error));
    assert_true(middle_load(g) == 1 && middle_load(made) == 1);
    REFUSED(apsp_graph_with_weights(made, 2, ones, ABSENT, NULL, &again, &last_error), "`reverse`");
    apsp_graph_free(made);
    apsp_graph_free(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_take_weights_of_every_type),
        cmocka_unit_test(a_second_cost_is_totalled_along_the_routes),
        cmocka_unit_test(bad_edges_are_refused_by_position),
        cmocka_unit_test(matrices_come_compressed_or_with_any_strides),
        cmocka_unit_test(bad_matrices_are_refused_alone_and_in_a_batch),
        cmocka_unit_test(options_give_a_matrix_its_meaning),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(labels_are_replaced_whole_or_not_at_all),
        cmocka_unit_test(a_file_keeps_its_labels),
        cmocka_unit_test(a_graph_may_have_one_vertex_or_none),
        cmocka_unit_test(new_weights_change_neither_reverse_weights_nor_halving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
