/* Several costs, predecessors and routes on graphs large enough for every path through the tracer,
 * against a plain Bellman-Ford over tuples: test_skims cpu|cuda */
#include <string.h>

#include "base/random.h"
#include "solver/sinks/memory.h"
#include "tests/support.h"

enum { N = 90, MOST_EDGES = 6000, COSTS = 3, HOPS = COSTS + 1 };

static bool on_gpu;

/* The weight, the costs and the hops. */
typedef struct {
    int64_t at[COSTS + 2];
} tuple;

static const tuple FAR = {{INT64_MAX}};

typedef struct {
    uint32_t edge_count, tails[MOST_EDGES], heads[MOST_EDGES];
    tuple steps[MOST_EDGES];
    double units[COSTS + 1];
    int64_t cutoff;
    uint32_t backwards[N];
    problem_scope scope;
    graph graph;
    tuple best[N][N];
} example;

static tuple sum_of(tuple a, tuple b)
{
    for (int i = 0; i <= HOPS; i++)
        a.at[i] += b.at[i];
    return a;
}

static bool precedes(tuple a, tuple b)
{
    for (int i = 0; i <= HOPS; i++)
        if (a.at[i] != b.at[i])
            return a.at[i] < b.at[i];
    return false;
}

static void solve_plainly(example *e, uint32_t source)
{
    tuple *best = e->best[source];
    for (uint32_t v = 0; v < N; v++)
        best[v] = v == source ? (tuple){{0}} : FAR;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < e->edge_count; i++) {
            const uint32_t tail = e->tails[i];
            if (best[tail].at[0] == INT64_MAX ||
                (tail < e->graph.first_through && tail != source) ||
                !precedes(sum_of(best[tail], e->steps[i]), best[e->heads[i]]))
                continue;
            best[e->heads[i]] = sum_of(best[tail], e->steps[i]);
            changed = true;
        }
    }
}

/* Small numbers make for ties and circles of weight 0. 2^-40 has too many places to be exact, but
 * its sums are; 2^50 is too large to pack; and an edge of 1e-30 is lighter than any slack. */
static example *make_example(uint32_t i, uint32_t costs, uint32_t edge_count)
{
    static const double units[] = {1, 0x1p-40, 0.25, 0x1p50, 0x1p-40};
    example *e = calloc(1, sizeof *e);
    uint64_t seed = i;
    graph_builder builder = {0};
    failure error = {0};
    for (uint32_t c = 0; c <= COSTS; c++)
        e->units[c] = units[i % 4 == 0 ? 0 : random_below(&seed, c ? 5 : 3)];
    builder_expect_costs(&builder, &e->graph, costs, &error);
    const bool negative = i % 3 == 0;
    for (uint32_t k = 0; k < edge_count; k++) {
        const uint32_t tail = e->tails[k] = k % 3 == 1 ? e->heads[k - 1] : random_below(&seed, N),
                       head = e->heads[k] = k % 3 == 1 ? e->tails[k - 1] : random_below(&seed, N);
        tuple *step = &e->steps[k];
        step->at[0] = random_below(&seed, 2 + i % 7) + negative * ((int64_t)(tail % 5) - head % 5);
        step->at[HOPS] = 1;
        builder_add(&builder, tail, head, real_weight((double)step->at[0] * e->units[0]), false,
                    &error);
        for (uint32_t c = 1; c <= costs; c++) {
            step->at[c] = random_below(&seed, 2);
            builder_add_cost(&builder, c - 1, real_weight((double)step->at[c] * e->units[c]),
                             &error);
        }
    }
    builder_add(&builder, N, N + 1,
                real_weight(e->units[0] > 1e-9 || i % 5 > 1 ? e->units[0] : 1e-30), false, &error);
    for (uint32_t c = 0; c < costs; c++)
        builder_add_cost(&builder, c, real_weight(i % 2 || e->units[c + 1] > 1e-9 ? 0 : 1e-30),
                         &error);
    builder_finish(&builder, labels_numbered(N + 2, &error), &e->graph, &error);
    builder_free(&builder);
    assert_false(failed(&error));
    e->edge_count = edge_count;
    e->graph.first_through = i % 3 == 1 ? 9 : 0;
    e->cutoff = i % 7 < 2 ? i % 4 : INT32_MAX;
    for (uint32_t v = 0; v < N; v++) {
        e->backwards[v] = N - 1 - v;
        solve_plainly(e, v);
    }
    e->scope = (problem_scope){{NULL, N},
                               {e->backwards, N},
                               .skims = true,
                               .has_cutoff = i % 7 < 2,
                               .cutoff = (double)e->cutoff * e->units[0]};
    return e;
}

static void free_example(example *e)
{
    graph_free(&e->graph);
    free(e);
}

static void expect_skims(const example *e, const engine *way)
{
    static double cells[COSTS + 1][N][N];
    failure error = {0};
    const work_context context = {.threads = 3, .error = &error};
    instance solver = {.options = options_for(way)};
    solver.options.dtype = TYPE_F64;
    buffer_sink buffers[COSTS + 1];
    sink *sinks[COSTS + 1];
    for (uint32_t c = 0; c <= COSTS; c++) {
        buffers[c] = sink_into_buffer(cells[c], N, TYPE_F64);
        sinks[c] = &buffers[c].sink;
    }
    if (instance_pose(&solver, &e->graph, e->scope, &context) == APSP_OK)
        instance_answer_all(&solver, sinks, &context);
    instance_free(&solver);
    assert_string_equal(error.message, "");
    for (uint32_t i = 0; i < (COSTS + 1) * N * N; i++) {
        const uint32_t c = i / N / N, row = i / N % N, column = i % N;
        const tuple best = e->best[row][e->backwards[column]];
        const double want = best.at[0] <= e->cutoff ? (double)best.at[c] * e->units[c] : INFINITY;
        const double rounding = c == 0 && e->units[0] < 1e-9 ? 1e-12 * e->units[0] : 0;
        assert_true(cells[c][row][column] == want ||
                    fabs(cells[c][row][column] - want) <= rounding);
    }
}

static void skims_follow_one_route(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 40; i++) {
        example *e = make_example(i, COSTS, N * (2 + i % 3));
        EACH_ENGINE (way)
            if (is_general(way, on_gpu) && way->automatic)
                expect_skims(e, way);
        free_example(e);
    }
}

static bool is_last_step(const example *e, uint32_t source, uint32_t tail, uint32_t head)
{
    for (uint32_t k = 0; k < e->edge_count; k++)
        if (e->tails[k] == tail && e->heads[k] == head &&
            !precedes(e->best[source][head], sum_of(e->best[source][tail], e->steps[k])))
            return tail == source || tail >= e->graph.first_through;
    return false;
}

static apsp_status expect_route(void *state, size_t index, const route *r, failure *error)
{
    (void)index;
    const example *e = state;
    const tuple best = e->best[r->source][r->target];
    assert_int_equal(r->count, best.at[0] <= e->cutoff ? best.at[HOPS] + 1 : 0);
    for (uint32_t i = 1; i < r->count; i++)
        assert_true(is_last_step(e, r->source, r->vertices[i - 1], r->vertices[i]));
    return status_of(error);
}

static void expect_routes(example *e, solve_options options, double joins_per_second)
{
    static int32_t predecessors[N][N];
    static uint32_t pairs[N * N][2];
    const gpu_device gpu = presumed_gpu();
    machine_profile profile = default_profile(ISA_AVX2, &gpu);
    profile.cpu_joins = joins_per_second;
    options.profile = &profile;
    failure error = {0};
    const work_context context = {.threads = 3, .error = &error};
    instance solver = {.options = options};
    e->scope.routes = true;
    if (instance_pose(&solver, &e->graph, e->scope, &context) == APSP_OK)
        instance_predecessors(&solver, predecessors[0], &context);
    assert_string_equal(error.message, "");
    for (uint32_t i = 0; i < N * N; i++) {
        const uint32_t source = pairs[i][0] = i / N, target = pairs[i][1] = i % N;
        const int32_t before = predecessors[source][N - 1 - target];
        if (source == target || e->best[source][target].at[0] > e->cutoff)
            assert_int_equal(before, APSP_NO_PREDECESSOR);
        else
            assert_true(before >= 0 && is_last_step(e, source, (uint32_t)before, target));
    }
    static const char *const probing[] = {"dijkstra", "sparse", "labels"};
    for (size_t i = 0; i < COUNT_OF(probing); i++) {
        solver.options.kernel = probing[i];
        const route_request all = {(const uint32_t(*)[2])pairs, COUNT_OF(pairs),
                                   .take = expect_route, .state = e};
        instance_routes(&solver, all, &context);
        /* A pair that comes alone is walked, and not traced. */
        for (size_t pair = 0; pair < COUNT_OF(pairs); pair += 97)
            instance_routes(&solver,
                            (route_request){all.pairs + pair, 1, .take = expect_route, .state = e},
                            &context);
        assert_string_equal(error.message, "");
        assert_string_equal(solver.plan.engine->name, probing[i]);
    }
    instance_free(&solver);
}

/* The last cases are dense, and so are thinned first. Elimination leaves cores of all sizes. */
static void routes_have_the_fewest_edges(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 40; i++) {
        example *e = make_example(i, 0, i < 32 ? N * (2 + i % 3) : MOST_EDGES);
        const char *kernels[] = {"sparse", "tiled", "bellman-ford", NULL};
        solve_options options = options_named(kernels[i / 2 % 4]);
        options.device = on_gpu ? DEVICE_CUDA : DEVICE_CPU;
        expect_routes(e, options, i % 2 ? 1e12 : 1e8);
        free_example(e);
    }
}

int main(int argc, char **argv)
{
    on_gpu = argc > 1 && strcmp(argv[1], "cuda") == 0;
    if (on_gpu && !gpu_present())
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skims_follow_one_route),
        cmocka_unit_test(routes_have_the_fewest_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
