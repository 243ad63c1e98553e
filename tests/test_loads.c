/* Betweenness and flows from every engine of one device: test_loads cpu|cuda [PATTERN]
 * The independent solver checks all sources, or else dijkstra's loads are the reference. */
#include <string.h>

#include "base/random.h"
#include "graphs/contraction/triangles.h"
#include "tests/support.h"

static bool on_gpu;

typedef struct {
    failure error;
    network_loads found;
} outcome;

/* Free found.arcs. */
static outcome load(const graph *g, problem_scope scope, solve_options options,
                    const network *trips)
{
    outcome o = {0};
    const work_context context = {.threads = options.threads, .error = &o.error};
    instance solver = {.options = options};
    scope.loads = true;
    trip_table copy = {0};
    trips_begin(&copy, g, (trip_budget){0}, &o.error);
    for (uint32_t v = 0; trips && v < trips->vertex_count; v++)
        for (uint64_t i = trips->first[v]; i < trips->first[v + 1]; i++)
            trips_add(&copy, (listed_trip){v, trips->heads[i], trips->weights[i].real}, &o.error);
    trips_end(&copy, &o.error);
    load_sink into = sink_into_loads(&o.found);
    if (instance_pose(&solver, g, scope, &context) == APSP_OK &&
        (!trips || instance_select_trips(&solver, &copy.pairs, &o.error) == APSP_OK))
        instance_answer(&solver, &into.sink, &context);
    trips_free(&copy);
    instance_free(&solver);
    return o;
}

static void expect_close(double got, double want)
{
    if (!(fabs(got - want) <= 1e-10 * fabs(want)))
        fail_msg("%.17g is not %.17g", got, want);
}

static void expect_every_engine_to_agree(const graph *g, problem_scope scope, const network *trips,
                                         uint32_t variant, uint32_t verify_rows)
{
    solve_options options = options_named("dijkstra");
    options.verify_rows = verify_rows;
    const outcome want = load(g, scope, options, trips);
    assert_string_equal(want.error.message, "");
    EACH_ENGINE_FOR (e, FOR_LOADS) {
        if (e->on_gpu != on_gpu || e->loads == &BRANDES_METHOD)
            continue;
        options = options_for(e);
        options.verify_rows = variant % 3;
        if (variant % 2 == 0) /* so that a GPU takes the sources a few at a time */
            options.device_memory = (e->breadth_first ? 16 : 6) << 20;
        options.isa = (instruction_set)(variant / 2 % (best_instruction_set() + 1));
        const outcome got = load(g, scope, options, trips);
        if (e->breadth_first && strstr(got.error.message, "to be equal"))
            continue;
        assert_string_equal(got.error.message, "");
        for (uint64_t arc = 0; arc < g->arcs.arc_count; arc++)
            expect_close(got.found.arcs[arc], want.found.arcs[arc]);
        expect_close(got.found.unrouted_trips, want.found.unrouted_trips);
        free(got.found.arcs);
    }
    free(want.found.arcs);
}

static network random_trips(uint32_t n, uint64_t seed)
{
    network trips;
    network_create(&trips, n, 5 * (uint64_t)n, false, &(failure){0});
    for (uint32_t v = 0; v < n; v++) {
        trips.first[v + 1] = trips.first[v] + random_below(&seed, 6);
        for (uint64_t i = trips.first[v]; i < trips.first[v + 1]; i++) {
            trips.heads[i] = (uint32_t)((i * 7) % n);
            trips.weights[i].real = random_below(&seed, 9) / 3.0;
        }
    }
    trips.arc_count = trips.first[n];
    return trips;
}

/* Cases mix directions, zones, subsets, cutoffs, tables, and weights of every width. */
static void check_case(uint32_t i, uint32_t n, uint32_t verify_rows)
{
    static const int64_t heaviest[] = {1, 3, 1000, INT64_C(1) << 46};
    graph g = random_graph((random_recipe){n, .degree = 0.9 + i % 3, .undirected = i % 2,
                                           .heaviest = heaviest[i / 2 % 4],
                                           .divisor = i % 5 == 3 ? 7.0000001 : 0, .seed = i});
    for (uint64_t arc = 0; i % 5 < 2 && arc < g.arcs.arc_count; arc++)
        g.arcs.weights[arc].units = i % 5 ? MAX(g.arcs.weights[arc].units, 1) : 2;
    g.first_through = i % 7 < 2 ? n / 9 : 0;
    uint32_t *backwards = calloc(n, sizeof *backwards);
    for (uint32_t v = 0; v < n; v++)
        backwards[v] = n - 1 - v;
    const problem_scope scope = {.sources = {i % 6 == 1 ? backwards : NULL, i % 6 == 1 ? n / 2 : 0},
                                 .targets = {i % 3 == 1 ? backwards : NULL, i % 3 == 1 ? n / 3 : 0},
                                 .has_cutoff = i % 9 < 3,
                                 .cutoff = i % 9 * (i % 5 ? (double)heaviest[i / 2 % 4] : 3)};
    network trips = random_trips(n, i);
    expect_every_engine_to_agree(&g, scope, i % 11 < 4 ? &trips : NULL, i, verify_rows);
    network_free(&trips);
    free(backwards);
    graph_free(&g);
}

static void brief_tour(void **state)
{
    (void)state;
    for (uint32_t i = 0; i < 45; i++)
        check_case(i, 40 + 3 * i, VERIFY_ALL);
}

static void several_batches(void **state)
{
    (void)state;
    for (uint32_t i = 45; i < 56; i++)
        check_case(i, 600 + i, 5);
}

static graph grid(uint32_t side)
{
    graph_builder builder = {0};
    for (uint32_t v = 0; v < side * side; v++)
        for (uint32_t step = 1; step <= side; step += side - 1)
            if (v / step % side + 1 < side)
                builder_add(&builder, v, v + step, whole_weight(1), true, &(failure){0});
    return finish_graph(&builder, side * side);
}

typedef struct {
    uint32_t count, *turns;
} visits;

static void take_turn(void *state, uint32_t middle, uint32_t *link_to)
{
    visits *v = state;
    v->turns[middle] = link_to[0] = __atomic_add_fetch(&v->count, 1, __ATOMIC_RELAXED);
}

static void threads_keep_the_order_of_ancestors(void **state)
{
    (void)state;
    graph g = grid(120);
    failure error = {0};
    const work_context context = {.threads = 16, .error = &error};
    least_degree order;
    assert_int_equal(least_degree_create(&order, &g.arcs, &error), APSP_OK);
    assert_int_equal(least_degree_advance(&order, INFINITY, INFINITY, &context), APSP_OK);
    chordal *c = chordal_create(&order, &context);
    assert_int_equal(middle_threads(context.threads, c->triangles), 16);
    for (int way = UPWARD; way <= DOWNWARD; way++) {
        visits v = {0, calloc(c->vertex_count + (size_t)1, sizeof *v.turns)};
        assert_int_equal(each_middle(c, way, take_turn, &v, &context), APSP_OK);
        assert_int_equal(v.count, c->vertex_count);
        for (uint32_t at = 0; at < c->vertex_count; at++) {
            assert_int_not_equal(v.turns[at], 0);
            if (c->parent[at] != NO_POSITION)
                assert_int_equal(v.turns[at] < v.turns[c->parent[at]], way == UPWARD);
        }
        free(v.turns);
    }
    chordal_release(c);
    least_degree_free(&order);
    graph_free(&g);
}

/* A ring, with two hubs that are each joined to all of it. */
static void hubs_are_ordered_in_linear_time(void **state)
{
    (void)state;
    enum { RIM = 40000 };
    failure error = {0};
    graph_builder builder = {0};
    for (uint32_t v = 0; v < RIM; v++) {
        builder_add(&builder, v, (v + 1) % RIM, whole_weight(1), true, &error);
        for (uint32_t hub = RIM; hub < RIM + 2; hub++)
            builder_add(&builder, v, hub, whole_weight(1 + (v + hub) % 7), true, &error);
    }
    graph g = finish_graph(&builder, RIM + 2);
    least_degree order;
    assert_int_equal(least_degree_create(&order, &g.arcs, &error), APSP_OK);
    least_degree_advance(&order, 1000.0 * RIM, INFINITY,
                         &(work_context){.threads = 1, .error = &error});
    assert_int_equal(order.eliminated_count, RIM + 2);
    assert_true(order.degree_sum == 0 && order.links == 4 * (RIM + 2) - 10);
    least_degree_free(&order);
    solve_options options = options_named("sparse");
    options.verify_rows = 3;
    const outcome o = load(&g, (problem_scope){.sources = {NULL, 3}}, options, NULL);
    assert_string_equal(o.error.message, "");
    free(o.found.arcs);
    graph_free(&g);
}

static void counts_may_pass_64_bits(void **state)
{
    (void)state;
    graph g = grid(40);
    expect_every_engine_to_agree(&g, (problem_scope){.sources = {NULL, 70}}, NULL, 1, 2);
    graph_free(&g);
}

/* Each diamond of a chain doubles the routes. */
static graph chain_of_diamonds(uint32_t diamonds)
{
    graph_builder builder = {0};
    for (uint32_t v = 0; v < 3 * diamonds; v += 3) {
        for (uint32_t side = 1; side <= 2; side++) {
            builder_add(&builder, v, v + side, whole_weight(1), false, &(failure){0});
            builder_add(&builder, v + side, v + 3, whole_weight(1), false, &(failure){0});
        }
    }
    return finish_graph(&builder, 3 * diamonds + 1);
}

/* Of two trips from the chain's start, the second is tiny and has 2^1020 routes. */
static void only_the_routes_of_trips_are_counted(void **state)
{
    (void)state;
    enum { FAR = 3 * 1020 };
    graph g = chain_of_diamonds(17000);
    const network trips = {1,
                           2,
                           false,
                           (uint64_t[]){0, 2},
                           (uint32_t[]){3, FAR},
                           .weights = (weight[]){{.real = 8}, {.real = 1e-30}}};
    EACH_ENGINE_FOR (e, FOR_LOADS) {
        if (e->on_gpu != on_gpu)
            continue;
        const outcome o = load(&g, (problem_scope){0}, options_for(e), &trips);
        assert_string_equal(o.error.message, "");
        expect_close(o.found.arcs ? o.found.vertices[1] : 0, 4);
        expect_close(o.found.arcs ? o.found.vertices[FAR - 1] : 0, 0.5e-30);
        free(o.found.arcs);
    }
    graph_free(&g);
}

static void counts_past_a_double_are_refused(void **state)
{
    (void)state;
    for (uint32_t diamonds = 1020; diamonds <= 1024; diamonds += 4) {
        graph g = chain_of_diamonds(diamonds);
        EACH_ENGINE_FOR (e, FOR_LOADS) {
            if (e->on_gpu != on_gpu)
                continue;
            const outcome o = load(&g, (problem_scope){.sources = {NULL, 1}}, options_for(e), NULL);
            if (diamonds == 1024)
                assert_non_null(strstr(o.error.message, "too many to count"));
            else
                expect_close(o.found.arcs ? o.found.vertices[3] : 0, 3 * (diamonds - 1));
            free(o.found.arcs);
        }
        graph_free(&g);
    }
}

static void zeros_are_infinitesimal_and_ties_share(void **state)
{
    (void)state;
    graph g = graph_from_text("0 1 1; 0 2 1; 0 3 0; 1 4 1; 2 4 1; 3 0 0; 3 4 2");
    const double want[] = {1.5, 1.5, 1, 0.5, 0.5, 0, 0};
    const outcome o = load(&g, (problem_scope){.sources = {NULL, 1}}, options_named(NULL), NULL);
    for (size_t arc = 0; arc < COUNT_OF(want); arc++)
        assert_true(o.found.arcs && o.found.arcs[arc] == want[arc]);
    assert_true(o.found.vertices && o.found.vertices[1] == 0.5 && o.found.vertices[4] == 0);
    assert_true(o.found.total_cost == 4);
    free(o.found.arcs);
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
        cmocka_unit_test(threads_keep_the_order_of_ancestors),
        cmocka_unit_test(hubs_are_ordered_in_linear_time),
        cmocka_unit_test(counts_may_pass_64_bits),
        cmocka_unit_test(only_the_routes_of_trips_are_counted),
        cmocka_unit_test(counts_past_a_double_are_refused),
        cmocka_unit_test(zeros_are_infinitesimal_and_ties_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
