/* Fails each allocation and each thread's start in turn. LeakSanitizer shows that nothing leaks. */
#include <errno.h>
#include <jansson.h>
#include <pthread.h>

#include "tests/api/calling.h"

typedef void *thread_body(void *state);

/* The linker's --wrap fixes the symbols' names. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
int real_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                void *state) __asm__("__real_pthread_create");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void *failing_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");
int failing_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                   void *state) __asm__("__wrap_pthread_create");

static long requests_left = -1;

static bool fails(void)
{
    if (__atomic_fetch_sub(&requests_left, 1, __ATOMIC_RELAXED) != 0)
        return false;
    errno = ENOMEM;
    return true;
}

void *failing_malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *block, size_t size)
{
    return fails() ? NULL : real_realloc(block, size);
}

void *failing_aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : real_aligned_alloc(alignment, size);
}

int failing_create(pthread_t *thread, const pthread_attr_t *attributes, thread_body *body,
                   void *state)
{
    return fails() ? EAGAIN : real_create(thread, attributes, body, state);
}

enum { THREADED = 130, SMALL = 12 };

/* What the calls below take and give. */
static struct {
    const apsp_matrix *matrix;
    apsp_graph *graph;
    apsp_options *options;
    scratch_file file;
} given;
static double output[THREADED * THREADED];

/* A call may do without a thread, or try again; its answer must then be the same. */
static void fail_each_request(apsp_status (*attempt)(void), apsp_status usual)
{
    static char expected[sizeof output];
    memset(output, 0, sizeof output);
    assert_int_equal(attempt(), usual);
    memcpy(expected, output, sizeof output);
    int refusals = 0;
    for (long spared = 0, unused = -1; unused < 0; spared++) {
        memset(output, 0, sizeof output);
        requests_left = spared;
        const apsp_status status = attempt();
        unused = requests_left;
        requests_left = -1;
        if (status == usual) {
            assert_true(status != APSP_OK || memcmp(expected, (char *)output, sizeof output) == 0);
        } else {
            FAILS(status, APSP_ERR_MACHINE, "memory");
            refusals++;
        }
    }
    assert_true(refusals > 0);
}

static apsp_status make_options(void)
{
    apsp_options *options;
    TRY(apsp_options_create(&options, &last_error));
    apsp_status status = apsp_options_set(options, "kernel", "tiled", &last_error);
    if (status == APSP_OK)
        status = apsp_options_set_vertices(options, "sources", I32(1), 1, &last_error);
    apsp_options_free(options);
    return status;
}

static apsp_status solve_and_free(apsp_graph *g)
{
    const apsp_status status =
        apsp_solve(g, given.options, APSP_F64, output, COUNT_OF(output), &last_error);
    apsp_graph_free(g);
    return status;
}

static apsp_status solve_matrix(void)
{
    apsp_graph *g;
    TRY(apsp_graph_from_matrix(given.matrix, given.options, &g, &last_error));
    return solve_and_free(g);
}

static apsp_status solve_edges_with_second_cost(void)
{
    apsp_graph *g;
    TRY(apsp_graph_from_edges(3, 2, I32(0, 1), I32(1, 2), given.matrix->weights, F64(0.5, 2), NULL,
                              &g, &last_error));
    return solve_and_free(g);
}

static apsp_status skim_edges(void)
{
    apsp_graph *g;
    TRY(apsp_graph_with_skims(3, 2, I32(0, 1), I32(1, 2), given.matrix->weights, ABSENT,
                              (apsp_array[]){F64(0.5, 2), F64(1.0 / 3, 1)}, 2, NULL, &g,
                              &last_error));
    const apsp_status status = apsp_skims(
        g, given.options, APSP_F64, (void *[]){output, output + 9, output + 18}, 3, 9, &last_error);
    apsp_graph_free(g);
    return status;
}

static apsp_status solve_file(void)
{
    apsp_graph *g;
    TRY(apsp_graph_read(given.file.path, NULL, &g, &last_error));
    return solve_and_free(g);
}

static apsp_status solve_batch(void)
{
    const apsp_matrix matrices[] = {*given.matrix, *given.matrix};
    return apsp_solve_batch(matrices, 2, given.options, APSP_F64,
                            (void *[]){output, output + COUNT_OF(output) / 2}, &last_error);
}

static apsp_status ask_batch(void)
{
    static int32_t edges[2][SMALL * SMALL];
    const apsp_matrix matrices[] = {*given.matrix, *given.matrix};
    apsp_statistics *figures[2];
    apsp_loads *loads[2];
    TRY(apsp_path_edges_batch(matrices, 2, given.options, 1, (int32_t *[]){edges[0], edges[1]},
                              &last_error));
    TRY(apsp_stats_batch(matrices, 2, given.options, figures, &last_error));
    output[0] = edges[1][1] + figures[1]->mean_distance;
    apsp_statistics_free(figures[0]);
    apsp_statistics_free(figures[1]);
    TRY(apsp_betweenness_batch(matrices, 2, given.options, loads, &last_error));
    output[1] = rint(loads[1]->vertices[0] * 1e6);
    apsp_loads_free(loads[0]);
    apsp_loads_free(loads[1]);
    return APSP_OK;
}

/* A failure must leave the former labels whole. */
static apsp_status name_vertices(void)
{
    static const char *const names[SMALL] = {"a", "b", "c", "d", "e", "f",
                                             "g", "h", "i", "j", "k", "l"};
    const apsp_status status = apsp_graph_set_labels(given.graph, names, &last_error);
    for (size_t v = 0; v < SMALL; v++)
        assert_string_equal(apsp_graph_label(given.graph, v), names[v]);
    return status;
}

static apsp_status find_type(void)
{
    apsp_type type;
    TRY(apsp_auto_type(given.graph, given.options, &type, &last_error));
    output[0] = type;
    return APSP_OK;
}

static int note_block(void *state, size_t first_row, size_t row_count, const void *distances)
{
    (void)state;
    memcpy(output + first_row * SMALL, distances, row_count * SMALL * sizeof(double));
    return 0;
}

static apsp_status solve_to_blocks(void)
{
    return apsp_solve_to_blocks(given.graph, given.options, APSP_F64, note_block, NULL,
                                &last_error);
}

static int note_pairs(void *state, size_t row, size_t count, const uint32_t *columns,
                      const void *distances)
{
    (void)state;
    for (size_t i = 0; i < count; i++)
        output[row * SMALL + columns[i]] = ((const double *)distances)[i];
    return 0;
}

static apsp_status solve_to_pairs(void)
{
    return apsp_solve_to_pairs(given.graph, given.options, APSP_F64, note_pairs, NULL, &last_error);
}

static apsp_status find_accessibility(void)
{
    static const double amounts[SMALL] = {1, 2, 3};
    apsp_statistics *figures;
    TRY(apsp_options_set_opportunities(given.options, (apsp_array){amounts, APSP_F64}, SMALL,
                                       &last_error));
    const apsp_status status = apsp_stats(given.graph, given.options, &figures, &last_error);
    if (figures)
        memcpy(output, figures->accessibility, figures->row_count * sizeof(double));
    apsp_statistics_free(figures);
    apsp_options_set_opportunities(given.options, ABSENT, 0, NULL);
    return status;
}

static apsp_status find_predecessors_of_graph(void)
{
    return apsp_predecessors(given.graph, given.options, (int32_t *)output, COUNT_OF(output),
                             &last_error);
}

static apsp_status write_and_check_file(void)
{
    apsp_result *result;
    TRY(apsp_solve_to_file(given.graph, given.options, APSP_AUTO, given.file.path, &last_error));
    TRY(apsp_result_open(given.file.path, &result, &last_error));
    const apsp_status status = apsp_result_check(result, given.options, &last_error);
    apsp_result_close(result);
    return status;
}

static apsp_status solve_graph(void)
{
    return apsp_solve(given.graph, given.options, APSP_F64, output, COUNT_OF(output), &last_error);
}

static apsp_status find_statistics(void)
{
    apsp_statistics *figures;
    TRY(apsp_stats(given.graph, given.options, &figures, &last_error));
    output[0] = (double)figures->distance_sum;
    output[1] = strstr(figures->json, "counts") && strstr(figures->json, "verified_rows");
    memcpy(output + 2, figures->closeness, figures->row_count * sizeof(double));
    apsp_statistics_free(figures);
    return APSP_OK;
}

static apsp_status find_small_answers(void)
{
    apsp_farthest_pair *pair;
    TRY(apsp_diameter(given.graph, given.options, &pair, &last_error));
    output[0] = (double)pair->distance;
    apsp_farthest_pair_free(pair);
    apsp_neighbours *near;
    TRY(apsp_nearest(given.graph, given.options, &near, &last_error));
    memcpy(output + 1, near->distances.data, near->k * sizeof(double));
    apsp_neighbours_free(near);
    return solve_graph();
}

static apsp_status load_with_new_weights(void)
{
    apsp_graph *changed = NULL;
    apsp_loads *between = NULL, *flows = NULL;
    const apsp_trips trips = {2, F64(3, 4), I32(0, 0), I32(2, 1), NULL};
    apsp_status status = apsp_graph_with_weights(given.graph, 3, F64(0, 0.1, 1.0 / 3), ABSENT, NULL,
                                                 &changed, &last_error);
    if (status == APSP_OK)
        status = apsp_betweenness(changed, given.options, &between, &last_error);
    if (status == APSP_OK)
        status = apsp_flows(changed, given.options, &trips, &flows, &last_error);
    if (flows) {
        assert_true(between->vertices[1] == 1 && flows->edges[0] == 7 && flows->edges[2] == 0);
        memcpy(output, flows->edges, flows->edge_count * sizeof(double));
    }
    apsp_loads_free(between);
    apsp_loads_free(flows);
    apsp_graph_free(changed);
    return status;
}

static int note_route(void *state, size_t index, const apsp_route *route)
{
    (void)state;
    output[index * SMALL] = (double)route->distance;
    for (size_t i = 1; i < route->vertex_count; i++)
        output[index * SMALL + i] = (double)route->edges[i - 1];
    return 0;
}

static apsp_status find_routes_of_graph(void)
{
    return apsp_routes(given.graph, given.options, I32(0, 7), I32(9, 2), 2, note_route, NULL,
                       &last_error);
}

/* The second round follows any failure of the first, and must find the graph fit for use. */
static apsp_status prepare_and_ask_twice(void)
{
    TRY(apsp_graph_from_matrix(given.matrix, given.options, &given.graph, &last_error));
    apsp_status status = apsp_graph_prepare(given.graph, &last_error);
    for (int round = 0; round < 2; round++) {
        const bool has_failed = status != APSP_OK;
        status = solve_graph();
        if (status == APSP_OK)
            status = find_routes_of_graph();
        assert_true(status == APSP_OK || !has_failed);
    }
    apsp_graph_free(given.graph);
    return status;
}

static void fail_with(const apsp_matrix *matrix, const char *options, apsp_status (*attempt)(void),
                      apsp_status usual)
{
    given.matrix = matrix;
    given.options = options_of(options);
    fail_each_request(attempt, usual);
    apsp_options_free(given.options);
    given.options = NULL;
}

TEST(making_options_survives)
{
    fail_each_request(make_options, APSP_OK);
}

TEST(every_kernel_survives)
{
    static const char *const ways[] = {"kernel=tiled threads=2", "kernel=sparse threads=2",
                                       "kernel=dijkstra threads=2"};
    twins thin = twins_create(THREADED, 0.02, DECIMAL_SHIFTED, 4),
          thick = twins_create(SMALL, 0.9, DECIMAL_SHIFTED, 5);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        fail_with(&thin.compressed, ways[i], solve_matrix, APSP_OK);
        fail_with(&thick.dense, ways[i], solve_matrix, APSP_OK);
    }
    fail_with(&thin.dense, "threads=2 cutoff=1", solve_matrix, APSP_OK);
    fail_with(&thick.dense, "verify=1 threads=2", solve_batch, APSP_OK);
    twins_free(&thin);
    twins_free(&thick);
}

TEST(a_batchs_questions_survive)
{
    twins small = twins_create(SMALL, 0.4, DECIMAL, 6);
    fail_with(&small.compressed, "threads=2", ask_batch, APSP_OK);
    twins_free(&small);
}

TEST(small_answers_survive)
{
    twins thin = twins_create(THREADED, 0.02, DECIMAL, 4);
    given.options = options_of("kernel=dijkstra k=2 threads=2");
    given.graph = graph_of(&thin.compressed, given.options);
    SUCCEEDS(apsp_options_set_vertices(given.options, "targets", I32(3, 9), 2, &last_error));
    fail_each_request(find_small_answers, APSP_OK);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
    given.options = NULL;
    twins_free(&thin);
}

TEST(unusual_weights_survive)
{
    const apsp_matrix huge = {.vertex_count = 2, .weights = F64(0, 1e308, 1e308, 0)},
                      cycle = {.vertex_count = 2, .weights = F64(0, 1, -2, 0)},
                      whole = {.weights = F64(1, 2)}, real = {.weights = F64(1 / 3.0, 2)};
    fail_with(&huge, "undirected=true", solve_matrix, APSP_OK);
    fail_with(&cycle, "", solve_matrix, APSP_ERR_NEGATIVE_CYCLE);
    fail_with(&whole, "", solve_edges_with_second_cost, APSP_OK);
    fail_with(&real, "", solve_edges_with_second_cost, APSP_OK);
    fail_with(&real, "", skim_edges, APSP_OK);
    fail_with(&whole, "kernel=sparse", skim_edges, APSP_OK);
}

TEST(every_other_call_survives)
{
    twins s = twins_create(SMALL, 0.8, WHOLE_SHIFTED, 6);
    given.file = scratch_with("a b 1\nb c 2\n");
    given.options = options_of("zeros=edge threads=2");
    given.graph = graph_of(&s.dense, given.options);
    fail_each_request(solve_file, APSP_OK);
    fail_each_request(name_vertices, APSP_OK);
    SUCCEEDS(apsp_options_set_vertices(given.options, "no-through", I32(3), 1, &last_error));
    fail_each_request(find_type, APSP_OK);
    fail_each_request(solve_to_blocks, APSP_OK);
    fail_each_request(solve_to_pairs, APSP_OK);
    fail_each_request(find_accessibility, APSP_OK);
    SUCCEEDS(apsp_options_set_vertices(given.options, "targets", I32(5, 2), 2, &last_error));
    fail_each_request(find_predecessors_of_graph, APSP_OK);
    fail_each_request(write_and_check_file, APSP_OK);
    remove(given.file.path);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
    twins_free(&s);
}

TEST(a_prepared_graph_survives)
{
    twins s = twins_create(SMALL, 0.3, WHOLE_SHIFTED, 7);
    fail_with(&s.compressed, "keep-edges=true kernel=sparse verify=1 threads=1",
              prepare_and_ask_twice, APSP_OK);
    twins_free(&s);
}

TEST(loads_survive)
{
    given.options = options_of("keep-edges=true threads=1");
    SUCCEEDS(apsp_graph_from_edges(3, 3, I32(0, 1, 0), I32(1, 2, 2), ABSENT, ABSENT, given.options,
                                   &given.graph, &last_error));
    SUCCEEDS(apsp_graph_prepare(given.graph, &last_error));
    fail_each_request(load_with_new_weights, APSP_OK);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
}

TEST(statistics_routes_and_repeats_survive)
{
    twins s = twins_create(SMALL, 0.3, WHOLE_SHIFTED, 7);
    given.options = options_of("keep-edges=true harmonic=true histogram=3 threads=2");
    given.graph = graph_of(&s.compressed, given.options);
    fail_each_request(find_statistics, APSP_OK);
    fail_each_request(find_routes_of_graph, APSP_OK);
    SUCCEEDS(apsp_options_set(given.options, "reverse", "true", &last_error));
    fail_each_request(find_statistics, APSP_OK);
    SUCCEEDS(apsp_options_set_vertices(given.options, "sources", I32(4, 1, 4), 3, &last_error));
    SUCCEEDS(apsp_options_set_vertices(given.options, "targets", I32(5, 5), 2, &last_error));
    fail_each_request(solve_graph, APSP_OK);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
    twins_free(&s);
}

static apsp_status ask_under_turns(void)
{
    apsp_graph *g, *again = NULL;
    apsp_loads *loads = NULL;
    TRY(apsp_graph_read(given.file.path, given.options, &g, &last_error));
    apsp_status status =
        apsp_graph_with_weights(g, 3, I32(1, 2, 9), ABSENT, NULL, &again, &last_error);
    if (status == APSP_OK)
        status = apsp_betweenness(again, NULL, &loads, &last_error);
    if (status == APSP_OK)
        status = apsp_routes(again, NULL, I32(0), I32(2), 1, note_route, NULL, &last_error);
    output[1] = loads ? loads->vertices[1] : 0;
    apsp_loads_free(loads);
    apsp_graph_free(again);
    apsp_graph_free(g);
    return status;
}

TEST(turns_survive)
{
    const scratch_file turns = scratch_with("node_id,ib_link_id,ob_link_id,penalty\n2,a,b,3\n");
    given.file = scratch_with("link_id,from,to,time\na,1,2,1\nb,2,3,1\nc,1,3,1\n");
    given.options = options_of("keep-edges=true turn-factor=0.5");
    SUCCEEDS(apsp_options_set(given.options, "turns", turns.path, &last_error));
    fail_each_request(ask_under_turns, APSP_OK);
    remove(turns.path);
    remove(given.file.path);
    apsp_options_free(given.options);
}

static apsp_status write_and_read_compact(void)
{
    enum { PAIRS = 600 };
    static const int32_t ends[PAIRS] = {3, 1, 4, 1, 5};
    const apsp_array listed = {ends, APSP_I32};
    apsp_result *result;
    TRY(apsp_solve_to_file(given.graph, given.options, APSP_F64, given.file.path, &last_error));
    TRY(apsp_result_open(given.file.path, &result, &last_error));
    apsp_status status =
        apsp_result_pairs(result, NULL, listed, listed, PAIRS, output, &last_error);
    if (status == APSP_OK)
        status =
            apsp_result_block(result, NULL, listed, 5, listed, PAIRS, output + PAIRS, &last_error);
    apsp_result_close(result);
    return status;
}

/* So many pairs pay for hub labels, which are done without if there is no memory for them. */
static apsp_status find_many_distances(void)
{
    static const int32_t sources[COUNT_OF(output)] = {2, 7, 1, 8}, targets[COUNT_OF(output)] = {3};
    return apsp_pairs(given.graph, given.options, (apsp_array){sources, APSP_I32},
                      (apsp_array){targets, APSP_I32}, COUNT_OF(output), APSP_F64, output,
                      &last_error);
}

/* Two classes share two parallel roads, which the second pays to use one of. */
static apsp_status assign_again_and_skim(void)
{
    const apsp_trips trips[] = {{1, F64(30), I32(0), I32(2), NULL},
                                {1, F64(5), I32(0), I32(2), NULL}};
    const apsp_curves curves = {3,      F64(10, 10, 10),      F64(1, 1, 0), F64(1, 1, 1),
                                ABSENT, F64(0, 0, 0, 9, 0, 0)};
    apsp_assignment *first = NULL, *again = NULL;
    apsp_graph *costs = NULL;
    apsp_loads *flows = NULL;
    apsp_status status =
        apsp_assign(given.graph, given.options, trips, &curves, NULL, &first, &last_error);
    if (status == APSP_OK)
        status =
            apsp_assign(given.graph, given.options, trips, &curves, first, &again, &last_error);
    if (status == APSP_OK)
        status = apsp_graph_at_equilibrium(given.graph, again, 1, NULL, &costs, &last_error);
    if (status == APSP_OK)
        status = apsp_solve(costs, NULL, APSP_F64, output, COUNT_OF(output), &last_error);
    if (status == APSP_OK)
        status = apsp_flows(given.graph, given.options, trips, &flows, &last_error);
    if (flows) {
        assert_true(again->iterations == 0 && fabs(again->flow[0] - 20) < 1e-6);
        assert_true(again->class_flows[3] == 0 && again->class_flows[4] == 5);
        assert_true(fabs(again->selection.flow[2] - 20) < 1e-6 && fabs(output[2] - 4) < 1e-6);
        assert_true(flows->selection.pair_count == 1 && flows->selection.trips[0] == 15);
    }
    apsp_assignment_free(first);
    apsp_assignment_free(again);
    apsp_loads_free(flows);
    apsp_graph_free(costs);
    return status;
}

TEST(an_equilibrium_survives)
{
    given.file = scratch_with("0 1 1\n0 1 1\n1 2 1\n");
    given.options = options_of("keep-edges=true threads=1 gap=1e-10 select-link=1 "
                               "classes={\"car\":{},\"bus\":{\"pce\":2}}");
    SUCCEEDS(apsp_graph_read(given.file.path, given.options, &given.graph, &last_error));
    fail_each_request(assign_again_and_skim, APSP_OK);
    remove(given.file.path);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
}

TEST(hub_labels_survive)
{
    twins s = twins_create(30, 0.25, WHOLE_SHIFTED, 8);
    given.file = scratch_with("");
    given.options = options_of("compact=true threads=2");
    given.graph = graph_of(&s.compressed, given.options);
    fail_each_request(write_and_read_compact, APSP_OK);
    fail_each_request(find_many_distances, APSP_OK);
    remove(given.file.path);
    apsp_graph_free(given.graph);
    apsp_options_free(given.options);
    twins_free(&s);
}

int main(void)
{
    json_set_alloc_funcs(failing_malloc, free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(making_options_survives),
        cmocka_unit_test(every_kernel_survives),
        cmocka_unit_test(unusual_weights_survive),
        cmocka_unit_test(every_other_call_survives),
        cmocka_unit_test(a_prepared_graph_survives),
        cmocka_unit_test(a_batchs_questions_survive),
        cmocka_unit_test(small_answers_survive),
        cmocka_unit_test(loads_survive),
        cmocka_unit_test(turns_survive),
        cmocka_unit_test(an_equilibrium_survives),
        cmocka_unit_test(hub_labels_survive),
        cmocka_unit_test(statistics_routes_and_repeats_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
