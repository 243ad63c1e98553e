/* The sparse method, subsets, zones and statistics on one device: test_sparse cpu|cuda [PATTERN]
 * Every row is verified, so each solve is also a comparison with the independent solver. */
#include <string.h>

#include "base/random.h"
#include "graphs/contraction/elimination.h"
#include "graphs/contraction/pivot_order.h"
#include "graphs/generate/generate.h"
#include "solver/engines/sparse/knowledge.h"
#include "tests/support.h"

static bool on_gpu;

static solve_options sparse_options(void)
{
    solve_options options = options_named("sparse");
    options.device = on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    return options;
}

/* Elimination goes further the cheaper the profile says that it is. */
static machine_profile profile_with_joins(double joins_per_second)
{
    const gpu_device gpu = presumed_gpu();
    machine_profile profile = default_profile(ISA_AVX2, &gpu);
    for (number_type type = TYPE_U16; type < TYPE_COUNT; type++)
        profile.cpu_tiled[type] = profile.gpu_tiled[type] = 1e10;
    profile.cpu_joins = joins_per_second;
    return profile;
}

static apsp_status add_arc(void *builder, uint32_t tail, uint32_t head, uint32_t units)
{
    return builder_add(builder, tail, head, whole_weight(units), false, &(failure){0});
}

static graph road(uint32_t vertex_count)
{
    graph_builder builder = {0};
    find_generator("road")->generate((generator_settings){vertex_count, .seed = 5}, add_arc,
                                     &builder, &(failure){0});
    return finish_graph(&builder, vertex_count);
}

static void any_core_from_none_to_all(void **state)
{
    (void)state;
    static const double joins[] = {1e18, 3e7, 1e-3};
    for (uint32_t i = 0; i < 30; i++) {
        graph g = i % 5 == 4 ? road(700)
                             : random_graph((random_recipe){150 + 9 * i, .degree = 0.8 + i % 4,
                                                            .undirected = i % 2,
                                                            .heaviest = 1 + i % 7 * 9, .seed = i});
        const machine_profile profile = profile_with_joins(joins[i % 3]);
        solve_options options = sparse_options();
        options.profile = &profile;
        options.work_type = (number_type)(TYPE_U16 + i / 6);
        trial t;
        trial_solve(&t, &g, NULL, &options);
        const uint32_t n = g.arcs.vertex_count;
        assert_in_range(t.solver.plan.forecast.core_size, i % 3 == 2 ? n : i % 3,
                        i % 3 == 0 ? 0 : n - (i % 3 == 1));
        trial_free(&t);
        graph_free(&g);
    }
}

/* A cube, numbered in no useful order. If `layered`, no arc leads back to a lower layer. */
static graph lattice(uint32_t side, bool layered)
{
    const uint32_t n = side * side * side, scatter = 1009; /* a prime */
    graph_builder builder = {0};
    uint64_t seed = side;
    for (uint32_t v = 0; v < n; v++)
        for (uint32_t step = 1; step < n; step *= side)
            if (v / step % side + 1 < side)
                builder_add(&builder, v * scatter % n, (v + step) * scatter % n,
                            whole_weight(1 + random_below(&seed, 99)),
                            !layered || step < side * side, &(failure){0});
    return finish_graph(&builder, n);
}

static void an_ordered_core_spares_most_of_the_closing(void **state)
{
    (void)state;
    for (int layered = 0; layered < 2; layered++) {
        graph g = lattice(16, layered);
        const uint32_t n = g.arcs.vertex_count;
        uint32_t *place = calloc(n, sizeof *place);
        closing_share before, after;
        failure error = {0};
        find_closing_share(&g.arcs, !layered, &before, &error);
        order_pivots(&g.arcs, !layered, place, &error);
        find_closing_share(&g.arcs, !layered, &after, &error);
        assert_false(failed(&error));
        assert_true(before.in_small_tiles > 0.5 && after.in_small_tiles < 0.25);
        assert_true(before.in_large_tiles > 2 * after.in_large_tiles);
        free(place);
        graph_free(&g);
    }
}

/* So many vertices fill most of a sketch, and give the greatest costs. */
static void a_vast_core_gets_each_place_once(void **state)
{
    (void)state;
    graph g = lattice(45, false);
    const uint32_t n = g.arcs.vertex_count;
    uint32_t *place = calloc(2 * (size_t)n, sizeof *place), *uses = place + n;
    assert_int_equal(order_pivots(&g.arcs, true, place, &(failure){0}), APSP_OK);
    for (uint32_t v = 0; v < n; v++)
        assert_int_equal(uses[place[v]]++, 0);
    free(place);
    graph_free(&g);
}

static void a_large_core_is_ordered(void **state)
{
    (void)state;
    for (int layered = 0; layered < 2; layered++) {
        graph g = lattice(22, layered);
        uint32_t sources[200];
        for (uint32_t i = 0; i < COUNT_OF(sources); i++)
            sources[i] = 50 * i;
        const machine_profile profile = profile_with_joins(3e6);
        solve_options options = sparse_options();
        options.profile = &profile;
        options.threads = 1;
        trial t;
        trial_solve(&t, &g, &(problem_scope){.sources = {sources, COUNT_OF(sources)}}, &options);
        assert_true(facts_of(&t.solver.plan.task).share.in_small_tiles < 0.6);
        trial_free(&t);
        graph_free(&g);
    }
}

/* A long chain, two hubs that share every other vertex, and nothing at all. */
static void extreme_shapes(void **state)
{
    (void)state;
    enum { N = 900 };
    for (int shape = 0; shape < 3; shape++) {
        graph_builder builder = {0};
        for (uint32_t v = 2; shape < 2 && v < N; v++) {
            builder_add(&builder, shape ? 0 : v - 1, v, whole_weight(v % 3), true, &(failure){0});
            builder_add(&builder, shape ? v : 0, 1, whole_weight(v % 5), shape, &(failure){0});
        }
        graph g = finish_graph(&builder, N);
        const machine_profile profile = profile_with_joins(1e9);
        solve_options options = sparse_options();
        options.profile = &profile;
        trial t;
        trial_solve(&t, &g, NULL, &options);
        assert_int_equal(t.solver.report.rows_verified, N);
        trial_free(&t);
        graph_free(&g);
    }
}

static vertex_list shuffled(uint32_t *vertices, uint32_t vertex_count, uint32_t count,
                            uint64_t seed)
{
    for (uint32_t v = 0; v < vertex_count; v++) {
        const uint32_t other = random_below(&seed, v + 1);
        vertices[v] = v;
        vertices[v] = vertices[other];
        vertices[other] = v;
    }
    return (vertex_list){count ? vertices : NULL, count};
}

typedef struct {
    uint64_t pairs;
    long double sum, diameter, harmonic;
} matrix_totals;

static bool is_counted(const trial *t, uint32_t row, uint32_t column)
{
    return isfinite(trial_distance(t, row, column)) &&
           own_column(&t->solver.problem, row) != column;
}

static matrix_totals total_of(const trial *t)
{
    matrix_totals totals = {.diameter = -INFINITY};
    for (uint32_t row = 0; row < t->solver.problem.sources.count; row++) {
        for (uint32_t column = 0; column < t->solver.problem.targets.count; column++) {
            if (!is_counted(t, row, column))
                continue;
            const long double distance = trial_distance(t, row, column);
            totals.pairs++;
            totals.sum += distance;
            totals.diameter = MAX(totals.diameter, distance);
            totals.harmonic += distance > 0 ? 1 / distance : 0;
        }
    }
    return totals;
}

static void expect_histogram(const statistics *s, const trial *matrix)
{
    enum { BINS = 7 };
    const histogram_shape shape = shape_histogram(s, BINS);
    assert_in_range(shape.count, 1, BINS);
    uint64_t counts[BINS] = {0};
    for (uint32_t row = 0; row < matrix->solver.problem.sources.count; row++) {
        for (uint32_t column = 0; column < matrix->solver.problem.targets.count; column++) {
            uint32_t bin = 0;
            while (bin + 1 < shape.count &&
                   trial_distance(matrix, row, column) >= histogram_edge(s, shape, bin + 1))
                bin++;
            counts[bin] += is_counted(matrix, row, column);
        }
    }
    for (uint32_t bin = 0; bin < shape.count; bin++)
        assert_int_equal(histogram_count(s, shape, bin), counts[bin]);
}

static void expect_close(long double got, long double want)
{
    if (!(fabsl(got - want) <= 1e-11 * fabsl(want)))
        fail_msg("%.20Lg is not %.20Lg", got, want);
}

static void expect_accessibility(const statistics *s, const trial *matrix)
{
    const problem *p = &matrix->solver.problem;
    for (uint32_t row = 0; row < p->sources.count; row++) {
        long double want = 0;
        for (uint32_t column = 0; column < p->targets.count; column++)
            if (isfinite(trial_distance(matrix, row, column)))
                want += s->asked.opportunities[listed_vertex(p->targets, column)] *
                        expl(-s->asked.decay * trial_distance(matrix, row, column));
        expect_close(figures_of_row(s, row).accessibility, want);
    }
}

static void expect_statistics(const graph *g, const problem_scope *scope, solve_options options,
                              statistics_request asked, const trial *matrix)
{
    trial t;
    statistics s = statistics_sink(asked);
    trial_tally(&t, g, scope, &options, &s);
    const matrix_totals want = total_of(matrix);
    assert_int_equal(t.solver.report.rows_verified, t.solver.problem.sources.count);
    assert_int_equal(s.reachable_pairs, want.pairs);
    expect_close(figures_of_all(&s).distance_sum, want.sum);
    expect_close(want.pairs ? figures_of_all(&s).diameter : 0, want.diameter);
    const total_figures all = figures_of_all(&s);
    if (asked.harmonic)
        expect_close(all.pairs ? all.efficiency * (double)all.pairs : 0, want.harmonic);
    if (asked.bins)
        expect_histogram(&s, matrix);
    if (asked.opportunities)
        expect_accessibility(&s, matrix);
    statistics_free(&s);
    trial_free(&t);
}

/* Cases mix subsets, zones, negative, decimal and inexact weights. */
static void check_case(uint32_t i)
{
    enum { N = 200 };
    static const double divisors[] = {0, 100, 0, 7.0000001};
    const bool negative = i % 5 == 1 && i % 4 != 3;
    graph g =
        random_graph((random_recipe){N, .degree = 2.5, .undirected = i % 5 == 0, .heaviest = 300,
                                     .divisor = divisors[i % 4], .negative = negative, .seed = i});
    g.first_through = i % 3 == 2 ? 25 : 0;
    uint32_t sources[N], targets[N];
    const problem_scope scope = {.sources = shuffled(sources, N, i % 2 ? 0 : 1 + i * 37 % N, i),
                                 .targets =
                                     shuffled(targets, N, i % 3 ? 20 + i * 53 % 180 : 0, ~i)};
    double amounts[N];
    for (uint32_t v = 0; v < N; v++)
        amounts[v] = v % 7 * 0.3;
    const statistics_request requests[] = {
        {0},
        {.harmonic = true, .bins = 2, .opportunities = amounts, .decay = 0.01},
        /* The sweep has a kernel for each term alone. */
        {.harmonic = true},
        {.bins = 2},
        {.opportunities = amounts, .decay = i % 7 < 3 ? 0 : 0.01},
    };
    const machine_profile profile = profile_with_joins(1e8);
    EACH_ENGINE (m) {
        if (!is_general(m, on_gpu) || !m->automatic)
            continue;
        solve_options options = options_for(m);
        options.profile = &profile;
        options.work_type = i % 4 == 3 ? TYPE_F64 : (number_type)(TYPE_U16 + i / 4 % 5);
        options.isa = (instruction_set)(i % (best_instruction_set() + 1));
        trial matrix;
        trial_solve(&matrix, &g, &scope, &options);
        for (size_t r = 0; r < (strcmp(m->name, "sparse") == 0 ? COUNT_OF(requests) : 2); r++)
            expect_statistics(&g, &scope, options, requests[r], &matrix);
        trial_free(&matrix);
    }
    graph_free(&g);
}

static void brief_tour(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 20; i++)
        check_case(i);
}

static void statistics_agree_with_the_matrix(void **state)
{
    (void)state;
    for (uint32_t i = 20; i < 80; i++)
        check_case(i);
}

/* Sums that wrap each lane many times over, and the last that are too large for a double. */
static void sums_do_not_overflow(void **state)
{
    (void)state;
    enum { N = 1200 };
    static const int64_t spokes[] = {16383, 536870911, INT64_C(3) << 40, INT64_C(1) << 60};
    for (size_t i = 0; i < COUNT_OF(spokes) * (best_instruction_set() + 1); i++) {
        const int64_t spoke = spokes[i % COUNT_OF(spokes)];
        graph_builder builder = {0};
        for (uint32_t v = 1; v < N; v++)
            builder_add(&builder, 0, v, whole_weight(spoke), true, &(failure){0});
        graph g = finish_graph(&builder, N);
        solve_options options = sparse_options();
        options.verify_rows = 3;
        options.isa = (instruction_set)(i / COUNT_OF(spokes));
        options.work_type = spoke > INT32_MAX ? TYPE_I64 : TYPE_AUTO;
        trial t;
        statistics s = statistics_sink((statistics_request){0});
        trial_tally(&t, &g, NULL, &options, &s);
        assert_true(s.total.whole_sum == (wide_integer)spoke * 2 * (N - 1) * (N - 1));
        statistics_free(&s);
        trial_free(&t);
        graph_free(&g);
    }
}

/* The matrix alone would take 72 MB in the narrowest type. */
static void memory_caps_shrink_the_batches(void **state)
{
    (void)state;
    graph g = road(6000);
    solve_options options = sparse_options();
    options.verify_rows = 50;
    options.threads = 8;
    options.memory = on_gpu ? options.memory : 24 << 20;
    options.device_memory = 16 << 20;
    trial t;
    trial_solve(&t, &g, NULL, &options);
    assert_in_range(on_gpu ? t.solver.plan.forecast.device_bytes
                           : t.solver.plan.forecast.host_bytes,
                    6 << 20, on_gpu ? 16 << 20 : 24 << 20);
    trial_free(&t);
    options.memory = options.device_memory = 1 << 20;
    assert_int_equal(trial_plan(&t, &g, NULL, &options), APSP_ERR_MACHINE);
    trial_free(&t);
    graph_free(&g);
}

static bool note_stage(void *closings, const char *stage, double fraction)
{
    (void)fraction;
    *(int *)closings += stage && strcmp(stage, "loading") == 0;
    return true;
}

/* Each question has other rows, other columns or another sink, and every row is verified. */
static void one_preparation_answers_many_questions(void **state)
{
    (void)state;
    enum { N = 400 };
    graph g = random_graph((random_recipe){N, .degree = 4, .heaviest = 50, .negative = true});
    g.first_through = 20;
    EACH_ENGINE (e) {
        if (!is_general(e, on_gpu) || !e->automatic)
            continue;
        const solve_options options = options_for(e);
        uint32_t sources[N], targets[N];
        int preparations = 0, turns = 0;
        trial t;
        trial_solve(&t, &g, &(problem_scope){.sources = shuffled(sources, N, 30, 0)}, &options);
        t.context.observer = note_stage;
        t.context.observer_state = &preparations;
        for (uint32_t i = 1; i < 6; i++) {
            instance_select(&t.solver, shuffled(sources, N, i * 97 % 194, i),
                            shuffled(targets, N, i * 50 % 150, ~i), &t.error);
            const method *before = t.solver.plan.method;
            statistics s = statistics_sink((statistics_request){i == 4, .bins = i == 4 ? 2 : 0});
            assert_int_equal(
                i % 2 ? trial_run(&t) : instance_answer(&t.solver, &s.sink, &t.context), APSP_OK);
            assert_int_equal(t.solver.report.rows_verified, t.solver.problem.sources.count);
            assert_true(t.solver.planner.learning_seconds == 0);
            turns += t.solver.plan.method != before;
            statistics_free(&s);
        }
        assert_int_equal(preparations, e->distances->prepare ? turns : 0);
        preparations = 0;
        instance_forget(&t.solver);
        assert_int_equal(trial_run(&t), APSP_OK);
        assert_int_equal(preparations > 0, e->distances->prepare != NULL);
        trial_free(&t);
    }
    graph_free(&g);
}

static void expect_choice(graph g, uint32_t source_count, const char *kernel)
{
    solve_options options = default_solve_options();
    options.threads = 2;
    const problem_scope scope = {.sources = {NULL, source_count}};
    trial t;
    assert_int_equal(trial_plan(&t, &g, &scope, &options), APSP_OK);
    assert_string_equal(t.solver.plan.engine->name, kernel);
    assert_false(t.solver.plan.engine->on_gpu); /* these end before CUDA could start */
    trial_free(&t);
    graph_free(&g);
}

static void auto_follows_the_graph(void **state)
{
    (void)state;
    expect_choice(road(5000), 0, "sparse");
    expect_choice(road(5000), 2, "dijkstra");
    expect_choice(random_graph((random_recipe){500, .degree = 400, .heaviest = 9}), 0, "tiled");
}

static void threads_find_one_arc_that_has_no_mirror(void **state)
{
    (void)state;
    graph g = lattice(62, false);
    const work_context context = {.threads = 3, .error = &(failure){0}};
    bool symmetric;
    for (uint64_t arc = 0; arc < g.arcs.arc_count; arc += g.arcs.arc_count / 5) {
        for (int change = 1; change >= -1; change -= 2) {
            g.arcs.weights[arc].units += change;
            assert_int_equal(network_is_symmetric(&g.arcs, &symmetric, &context), APSP_OK);
            assert_int_equal(symmetric, change < 0);
        }
    }
    g.arcs.first[g.arcs.vertex_count] = --g.arcs.arc_count;
    assert_int_equal(network_is_symmetric(&g.arcs, &symmetric, &context), APSP_OK);
    assert_false(symmetric);
    graph_free(&g);
}

static hierarchy hierarchy_on(int threads, const network *net)
{
    failure error = {0};
    const work_context context = {.threads = threads, .error = &error};
    bool symmetric;
    elimination e;
    hierarchy h;
    assert_int_equal(network_is_symmetric(net, &symmetric, &context), APSP_OK);
    assert_int_equal(elimination_create(&e, net, symmetric, (weight){INT32_MAX}, &context),
                     APSP_OK);
    assert_int_equal(eliminate(&e, (elimination_limits){1, 30, INFINITY}, &context), APSP_OK);
    assert_int_equal(hierarchy_create(&h, &e, &context), APSP_OK);
    assert_in_range(h.core_size, 0, net->vertex_count / 2);
    elimination_free(&e);
    return h;
}

static void expect_same_arcs(const network *a, const network *b)
{
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_memory_equal(a->first, b->first, (a->vertex_count + 1) * sizeof *a->first);
    assert_memory_equal(a->heads, b->heads, a->arc_count * sizeof *a->heads);
    assert_memory_equal(a->weights, b->weights, a->arc_count * sizeof *a->weights);
}

static void the_hierarchy_does_not_depend_on_the_threads(void **state)
{
    (void)state;
    graph graphs[] = {road(40000), lattice(24, false), lattice(24, true)};
    for (graph *g = graphs; g < graphs + COUNT_OF(graphs); g++) {
        hierarchy alone = hierarchy_on(1, &g->arcs);
        for (int threads = 2; threads <= 16; threads *= 8) {
            hierarchy h = hierarchy_on(threads, &g->arcs);
            assert_int_equal(h.trunk_end, alone.trunk_end);
            assert_memory_equal(h.position, alone.position, h.vertex_count * sizeof *h.position);
            assert_memory_equal(h.depth, alone.depth, h.vertex_count * sizeof *h.depth);
            expect_same_arcs(&h.upward, &alone.upward);
            expect_same_arcs(&h.downward, &alone.downward);
            expect_same_arcs(&h.core, &alone.core);
            hierarchy_free(&h);
        }
        hierarchy_free(&alone);
        graph_free(g);
    }
}

/* A random graph fills in quickly. */
static void elimination_keeps_to_its_memory(void **state)
{
    (void)state;
    graph g = random_graph((random_recipe){3000, .degree = 4, .undirected = true, .heaviest = 9});
    failure error = {0};
    const work_context context = {.threads = 2, .error = &error};
    elimination e;
    assert_int_equal(elimination_create(&e, &g.arcs, true, (weight){INT32_MAX}, &context), APSP_OK);
    const double cap = 3 * elimination_bytes(&e);
    assert_int_equal(eliminate(&e, (elimination_limits){1, 100, cap}, &context), APSP_OK);
    assert_true(e.eliminated_count > 0 && elimination_bytes(&e) <= cap);
    assert_int_equal(eliminate(&e, (elimination_limits){1, 100, INFINITY}, &context), APSP_OK);
    assert_true(elimination_bytes(&e) > cap);
    elimination_free(&e);
    graph_free(&g);
}

static bool cancel(void *state, const char *stage, double fraction)
{
    (void)state, (void)stage, (void)fraction;
    return false;
}

/* On a dense graph, loading takes seconds. */
static void loading_can_be_cancelled(void **state)
{
    (void)state;
    graph g = road(100);
    failure error = {0};
    const work_context context = {.threads = 1, .observer = cancel, .error = &error};
    elimination e;
    assert_int_equal(elimination_create(&e, &g.arcs, false, (weight){0}, &context),
                     APSP_ERR_CANCELLED);
    elimination_free(&e);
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
        cmocka_unit_test(any_core_from_none_to_all),
        cmocka_unit_test(an_ordered_core_spares_most_of_the_closing),
        cmocka_unit_test(a_vast_core_gets_each_place_once),
        cmocka_unit_test(threads_find_one_arc_that_has_no_mirror),
        cmocka_unit_test(a_large_core_is_ordered),
        cmocka_unit_test(extreme_shapes),
        cmocka_unit_test(brief_tour),
        cmocka_unit_test(statistics_agree_with_the_matrix),
        cmocka_unit_test(sums_do_not_overflow),
        cmocka_unit_test(memory_caps_shrink_the_batches),
        cmocka_unit_test(one_preparation_answers_many_questions),
        cmocka_unit_test(auto_follows_the_graph),
        cmocka_unit_test(the_hierarchy_does_not_depend_on_the_threads),
        cmocka_unit_test(elimination_keeps_to_its_memory),
        cmocka_unit_test(loading_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
