/* Barred vertices, cutoffs, second costs and routes, against the enumeration of every simple path:
 * test_routes cpu|cuda */
#include <string.h>

#include "base/random.h"
#include "tests/support.h"

enum { N = 8, EDGES = 20, GRAPHS = 96, NONE = -9999 };

static bool on_gpu;

typedef struct {
    uint32_t tail, head;
    int64_t length, cost;
} edge;

typedef struct {
    bool reached;
    int64_t length, cost;
} best_path;

/* Weights count units of 1 / divisor, and costs units of cost_unit. */
typedef struct {
    edge edges[2 * EDGES];
    size_t edge_count;
    double divisor, cost_unit;
    bool along, barred[N];
    int64_t cutoff;
    uint32_t barred_list[N], targets[N];
    problem_scope scope;
    graph graph;
    best_path best[N][N];
} example;

static listed_weight as_listed(double value)
{
    return value == rint(value) ? whole_weight((int64_t)value) : real_weight(value);
}

/* Small weights make for many ties, parallel edges and cycles of weight 0. */
static void add_edges(example *e, uint64_t *seed, bool undirected, bool negative)
{
    graph_builder builder = {0};
    failure error = {0};
    e->graph = (graph){.reading.format = "edgelist"};
    builder_expect_costs(&builder, &e->graph, e->along, &error);
    if (e->along)
        e->graph.costs->replaces_distance = true;
    for (int i = 0; i < EDGES; i++) {
        edge next = {random_below(seed, N), random_below(seed, N), 0, 0};
        next.length = random_below(seed, 4);
        next.cost = random_below(seed, 6);
        if (negative)
            next.length += (int64_t)(next.tail * 5 % 7) - (int64_t)(next.head * 5 % 7);
        e->edges[e->edge_count++] = next;
        if (undirected)
            e->edges[e->edge_count++] = (edge){next.head, next.tail, next.length, next.cost};
        builder_add(&builder, next.tail, next.head, as_listed((double)next.length / e->divisor),
                    undirected, &error);
        if (e->along)
            builder_add_cost(&builder, 0, as_listed((double)next.cost * e->cost_unit), &error);
    }
    builder_finish(&builder, labels_numbered(N, &error), &e->graph, &error);
    builder_free(&builder);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void enumerate(example *e, uint32_t source, uint32_t at, unsigned visited, best_path so_far)
{
    best_path *best = &e->best[source][at];
    if (so_far.length <= e->cutoff && (!best->reached || so_far.length < best->length ||
                                       (so_far.length == best->length && so_far.cost < best->cost)))
        *best = so_far;
    for (const edge *next = e->edges; next < e->edges + e->edge_count; next++)
        if (next->tail == at && !(visited >> next->head & 1) && (at == source || !e->barred[at]))
            enumerate(e, source, next->head, visited | 1U << next->head,
                      (best_path){true, so_far.length + next->length, so_far.cost + next->cost});
}

/* 2^-40 has too many decimal places to be exact, but its sums are; 2^56 is too large to pack. */
static void make_example(example *e, uint64_t seed)
{
    static const double divisors[] = {1, 10, 0x1p40}, cost_units[] = {1, 0.25, 0x1p-40, 0x1p56};
    *e = (example){.divisor = divisors[seed % 3],
                   .cost_unit = cost_units[seed / 3 % 4],
                   .along = seed / 12 % 4 > 0,
                   .cutoff = INT64_MAX};
    const uint64_t choices = random_next(&seed);
    add_edges(e, &seed, choices % 4 == 0, choices % 4 == 1 && e->divisor < 100);
    if (choices & 4) {
        e->cutoff = random_below(&seed, 5);
        e->scope.has_cutoff = true;
        e->scope.cutoff = (double)e->cutoff / e->divisor;
    }
    e->scope.barred.vertices = e->barred_list;
    for (uint32_t v = N; v-- > 0;) {
        e->barred[v] = choices & 8 && random_below(&seed, 3) == 0;
        if (e->barred[v])
            e->barred_list[e->scope.barred.count++] = v;
        e->targets[v] = choices & 16 ? (3 * v + 1) % N : v;
    }
    if (choices & 16)
        e->scope.targets = (vertex_list){e->targets, N};
    for (uint32_t source = 0; source < N; source++)
        enumerate(e, source, source, 1U << source, (best_path){.reached = true});
}

static double expected_answer(const example *e, uint32_t source, uint32_t target)
{
    const best_path best = e->best[source][target];
    return !best.reached ? INFINITY
           : e->along    ? (double)best.cost * e->cost_unit
                         : (double)best.length / e->divisor;
}

static void expect_statistics(const example *e, solve_options options)
{
    trial t;
    statistics totals = statistics_sink((statistics_request){0});
    trial_tally(&t, &e->graph, &e->scope, &options, &totals);
    uint64_t pairs = 0;
    double sum = 0;
    for (uint32_t source = 0; source < N; source++) {
        for (uint32_t target = 0; target < N; target++) {
            const bool counts = source != target && e->best[source][target].reached;
            pairs += counts;
            sum += counts ? expected_answer(e, source, target) : 0;
        }
    }
    assert_int_equal(totals.reachable_pairs, pairs);
    assert_true(fabsl(figures_of_all(&totals).distance_sum - sum) <=
                1e-13 * (fabs(sum) + N / e->divisor));
    statistics_free(&totals);
    trial_free(&t);
}

static void every_kernel_gives_the_enumerated_answers(void **state)
{
    (void)state;
    int packed = 0, traced = 0;
    for (uint64_t seed = 0; seed < GRAPHS; seed++) {
        example e;
        make_example(&e, seed);
        EACH_ENGINE (m) {
            if (!is_general(m, on_gpu))
                continue;
            const solve_options options = options_for(m);
            trial t;
            if (trial_plan(&t, &e.graph, &e.scope, &options) == APSP_OK &&
                trial_run(&t) == APSP_OK) {
                for (uint32_t row = 0; row < N; row++)
                    for (uint32_t column = 0; column < N; column++)
                        assert_true(trial_distance(&t, row, column) ==
                                    expected_answer(&e, row, e.targets[column]));
                expect_statistics(&e, options);
                packed += t.solver.problem.routing == ROUTES_PACKED_IN_PLACE;
                traced += t.solver.problem.underlying != NULL;
            } else {
                fail_msg("graph %d, %s: %s", (int)seed, m->name, t.error.message);
            }
            trial_free(&t);
        }
        graph_free(&e.graph);
    }
    assert_true(packed > 0 && traced > 0);
}

/* Follows the vertices over the edges as listed, taking the best of any parallel ones. */
static void expect_best_route(const example *e, const uint32_t *vertices, uint32_t count)
{
    best_path sum = {0};
    for (uint32_t i = 1; i < count; i++) {
        best_path step = {false, INT64_MAX, 0};
        for (const edge *each = e->edges; each < e->edges + e->edge_count; each++)
            if (each->tail == vertices[i - 1] && each->head == vertices[i] &&
                (each->length < step.length ||
                 (each->length == step.length && each->cost < step.cost)))
                step = (best_path){true, each->length, each->cost};
        assert_true(step.reached);
        assert_false(i > 1 && e->barred[vertices[i - 1]]);
        sum = (best_path){true, sum.length + step.length, sum.cost + step.cost};
    }
    const best_path best = e->best[vertices[0]][vertices[count - 1]];
    assert_int_equal(sum.length, best.length);
    assert_true(!e->along || sum.cost == best.cost);
}

typedef struct {
    const example *e;
    const problem *problem;
    int32_t predecessors[N * N];
    size_t taken;
} route_check;

static apsp_status expect_route(void *state, size_t index, const route *r, failure *error)
{
    route_check *check = state;
    const example *e = check->e;
    assert_int_equal(index, check->taken++);
    assert_int_equal(r->source + r->target * N, index);
    assert_int_equal(r->vertices != NULL, e->best[r->source][r->target].reached);
    assert_int_equal(check->predecessors[r->source * N + r->target],
                     r->vertices && r->count > 1 ? (int32_t)r->vertices[r->count - 2] : NONE);
    if (!r->vertices)
        return APSP_OK;
    assert_int_equal(r->vertices[0], r->source);
    assert_int_equal(r->vertices[r->count - 1], r->target);
    expect_best_route(e, r->vertices, r->count);
    assert_true(answer_length(check->problem, r->answer) ==
                expected_answer(e, r->source, r->target));
    return status_of(error);
}

static void every_route_exists_and_sums_to_the_answer(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (uint64_t)10 * GRAPHS; seed++) {
        example e;
        make_example(&e, seed);
        e.scope.targets = (vertex_list){0};
        e.scope.routes = true;
        failure error = {0};
        const work_context context = {.threads = 2, .error = &error};
        instance solver = {.options = options_named(NULL)};
        route_check check = {&e, .problem = &solver.problem};
        uint32_t pairs[N * N][2];
        for (uint32_t i = 0; i < N * N; i++)
            pairs[i][0] = i % N, pairs[i][1] = i / N;
        const route_request request = {(const uint32_t(*)[2])pairs, COUNT_OF(pairs),
                                       .take = expect_route, .state = &check};
        if (instance_pose(&solver, &e.graph, e.scope, &context) != APSP_OK ||
            instance_predecessors(&solver, check.predecessors, &context) != APSP_OK ||
            instance_routes(&solver, request, &context) != APSP_OK)
            fail_msg("graph %d: %s", (int)seed, error.message);
        assert_int_equal(check.taken, N * N);
        instance_free(&solver);
        graph_free(&e.graph);
    }
}

/* Sums far past what the narrow type holds must saturate, not wrap. */
static void a_cutoff_narrows_the_work_type(void **state)
{
    (void)state;
    graph g = random_graph((random_recipe){300, .degree = 2.5, .heaviest = 30000});
    trial whole, cut;
    solve_options options = options_named("dijkstra");
    trial_solve(&whole, &g, NULL, &options);
    assert_int_equal(whole.solver.plan.task.types.work, TYPE_I32);
    EACH_ENGINE (m) {
        if (!is_general(m, on_gpu))
            continue;
        options = options_for(m);
        options.work_type = on_gpu ? TYPE_U16 : TYPE_AUTO;
        trial_solve(&cut, &g, &(problem_scope){.has_cutoff = true, .cutoff = 32765}, &options);
        assert_int_equal(cut.solver.plan.task.types.work, TYPE_U16);
        for (uint32_t i = 0; i < 300 * 300; i++) {
            const long double distance = trial_distance(&whole, i / 300, i % 300);
            assert_true(trial_distance(&cut, i / 300, i % 300) ==
                        (distance <= 32765 ? distance : INFINITY));
        }
        trial_free(&cut);
    }
    trial_free(&whole);
    graph_free(&g);
}

int main(int argc, char **argv)
{
    on_gpu = argc > 1 && strcmp(argv[1], "cuda") == 0;
    if (on_gpu && !gpu_present())
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_gives_the_enumerated_answers),
        cmocka_unit_test(every_route_exists_and_sums_to_the_answer),
        cmocka_unit_test(a_cutoff_narrows_the_work_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
