/* The engines that search, on one device: test_searches cpu|cuda [PATTERN]
 * The independent solver checks the rows of each solve, and tallies are compared with rows. */
#include <string.h>

#include "graphs/search/clusters.h"
#include "tests/support.h"

static bool on_gpu;

static solve_options options_with(const char *kernel, uint32_t variant)
{
    solve_options options = options_named(kernel);
    options.device = on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    options.isa = (instruction_set)(variant % (best_instruction_set() + 1));
    return options;
}

static graph with_equal_weights(graph g, double each)
{
    graph_builder builder = {0};
    for (uint32_t tail = 0; tail < g.arcs.vertex_count; tail++)
        for (uint64_t arc = g.arcs.first[tail]; arc < g.arcs.first[tail + 1]; arc++)
            builder_add(&builder, tail, g.arcs.heads[arc], real_weight(each), false, &(failure){0});
    graph equal = finish_graph(&builder, g.arcs.vertex_count);
    graph_free(&g);
    return equal;
}

/* Numbered in no useful order, so `length` is not to be a multiple of 7. */
static graph ring(uint32_t length, int64_t heaviest)
{
    graph_builder builder = {0};
    for (uint32_t i = 0; i < length; i++)
        builder_add(&builder, 7 * i % length, 7 * (i + 1) % length, whole_weight(1 + i % heaviest),
                    true, &(failure){0});
    return finish_graph(&builder, length);
}

static void expect_rows_and_tallies(const graph *g, const problem_scope *scope,
                                    const solve_options *options, bool extras)
{
    trial rows, tallied;
    trial_solve(&rows, g, scope, options);
    const problem *p = &rows.solver.problem;
    double *amounts = calloc(g->arcs.vertex_count, sizeof *amounts);
    for (uint32_t v = 0; v < g->arcs.vertex_count; v++)
        amounts[v] = v % 3;
    statistics s = statistics_sink((statistics_request){
        extras, .bins = extras ? 2 : 0, .opportunities = extras ? amounts : NULL, .decay = 0.01});
    trial_tally(&tallied, g, scope, options, &s);
    for (uint32_t row = 0; row < p->sources.count; row++) {
        uint32_t reached = 0;
        double sum = 0;
        for (uint32_t column = 0; column < p->targets.count; column++) {
            const double distance = (double)trial_distance(&rows, row, column);
            reached += isfinite(distance) && column != own_column(p, row);
            sum += isfinite(distance) ? distance : 0;
        }
        const row_tally *got = &s.rows[row];
        assert_int_equal(got->reached, reached);
        assert_true(fabs((double)got->whole_sum + got->real_sum - sum) <= 1e-12 * fabs(sum));
    }
    statistics_free(&s);
    free(amounts);
    trial_free(&rows);
    trial_free(&tallied);
}

/* Cases mix types, directions, zones, subsets, cutoffs and the kind of weight. */
static void check_case(const char *kernel, uint32_t i, uint32_t n, uint32_t verify_rows)
{
    static const double steps[] = {1, 3, 0, 1 / 3.0};
    const double step = steps[i % 4];
    graph g = random_graph((random_recipe){n, .degree = 0.9 + i % 3 * 2, .undirected = i % 2,
                                           .heaviest = 9, .divisor = i % 4 == 3 ? 7.0000001 : 0,
                                           .negative = i % 8 == 2, .seed = i});
    if (strcmp(kernel, "bfs") == 0)
        g = with_equal_weights(g, step);
    g.first_through = i % 7 < 2 ? n / 9 : 0;
    uint32_t *backwards = calloc(n, sizeof *backwards);
    for (uint32_t v = 0; v < n; v++)
        backwards[v] = n - 1 - v;
    const problem_scope scope = {
        .sources = {i % 6 == 1 ? backwards : NULL, i % 6 == 1 ? n / 2 + i : 0},
        .targets = {i % 3 == 1 ? backwards : NULL, i % 3 == 1 ? n / 3 : 0},
        .has_cutoff = i % 9 < 4,
        .cutoff = i % 9 * 2.1};
    solve_options options = options_with(kernel, i / 5);
    options.work_type = i % 4 == 3 ? TYPE_F64 : (number_type)(TYPE_U16 + i % 5);
    options.verify_rows = verify_rows;
    expect_rows_and_tallies(&g, &scope, &options, i / 2 % 2);
    free(backwards);
    graph_free(&g);
}

static void check_cases(uint32_t count, uint32_t n, uint32_t verify_rows)
{
    for (uint32_t i = 0; i < count; i++) {
        check_case("bfs", i, n + i, verify_rows);
        check_case("bellman-ford", i, n / 2 + i, verify_rows);
        if (!on_gpu)
            check_case("dijkstra", i, n / 4 + i, verify_rows);
    }
}

static void brief_tour(void **state)
{
    (void)state;
    check_cases(20, 200, VERIFY_ALL);
}

static void several_batches(void **state)
{
    (void)state;
    check_cases(on_gpu ? 12 : 15, on_gpu ? 4500 : 560, 200);
}

/* Many levels take many planes, and lanes that run against the order take many passes. */
static void long_rings(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 2; i++) {
        graph g = ring(1200, i ? 5 : 1);
        solve_options options = options_with(i ? "bellman-ford" : "bfs", best_instruction_set());
        options.verify_rows = 40;
        expect_rows_and_tallies(&g, NULL, &options, true);
        graph_free(&g);
    }
}

static void a_small_gpu_takes_fewer_batches_at_once(void **state)
{
    (void)state;
    if (!on_gpu)
        skip();
    for (uint32_t i = 0; i < 2; i++) {
        graph g =
            with_equal_weights(random_graph((random_recipe){9000, .degree = 4, .heaviest = 1}), 1);
        solve_options options = options_with(i ? "bellman-ford" : "bfs", 0);
        options.verify_rows = 100;
        options.device_memory = 64 << 20;
        expect_rows_and_tallies(&g, NULL, &options, false);
        graph_free(&g);
    }
}

static void bfs_refuses_unequal_weights(void **state)
{
    (void)state;
    static const char *const graphs[] = {"0 1 2; 1 2 3", "0 1 2; 1 2 0", "0 1 -1; 1 2 -1"};
    for (size_t i = 0; i < COUNT_OF(graphs); i++) {
        graph g = graph_from_text(graphs[i]);
        const solve_options options = options_with("bfs", 0);
        trial t;
        assert_int_equal(trial_plan(&t, &g, NULL, &options), APSP_ERR_INPUT);
        assert_non_null(strstr(t.error.message, "to be equal"));
        trial_free(&t);
        graph_free(&g);
    }
}

static void groups_of_sources_lie_together(void **state)
{
    (void)state;
    enum { N = 1000, SIZE = 50, INVERSE_OF_7 = 143 };
    graph g = ring(N, 1);
    uint32_t all[N], order[N], apart = 0;
    for (uint32_t v = 0; v < N; v++)
        all[v] = v;
    assert_int_equal(
        cluster_sources(&g.arcs, (source_list){all, all, N}, SIZE, order, &(failure){0}), APSP_OK);
    for (uint32_t i = 0; i < N; i++) {
        const uint32_t hops = (order[i] + N - order[i - i % SIZE]) * INVERSE_OF_7 % N;
        apart += MIN(hops, N - hops) > SIZE;
        all[order[i]] = N;
    }
    assert_in_range(apart, 0, SIZE);
    for (uint32_t v = 0; v < N; v++)
        assert_int_equal(all[v], N);
    graph_free(&g);
}

static void a_sample_finds_the_reach_and_the_dimension(void **state)
{
    (void)state;
    graph g = ring(50000, 1);
    reach_sample near, all;
    sample_reach(&g.arcs, (weight){.units = 10}, true, &near, &(failure){0});
    sample_reach(&g.arcs, weight_infinity(true), false, &all, &(failure){0});
    assert_true(near.vertices == 21 && near.arcs == 42 && all.vertices == 50000);
    assert_true(fabs(all.dimension - 1) < 0.1 && fabs(hops_around(&all, 200) - 100) < 10);
    graph_free(&g);
}

int main(int argc, char **argv)
{
    on_gpu = argc > 1 && strcmp(argv[1], "cuda") == 0;
    if (on_gpu && !gpu_present())
        return EXIT_SKIPPED;
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brief_tour),
        cmocka_unit_test(several_batches),
        cmocka_unit_test(long_rings),
        cmocka_unit_test(a_small_gpu_takes_fewer_batches_at_once),
        cmocka_unit_test(bfs_refuses_unequal_weights),
        cmocka_unit_test(groups_of_sources_lie_together),
        cmocka_unit_test(a_sample_finds_the_reach_and_the_dimension),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
