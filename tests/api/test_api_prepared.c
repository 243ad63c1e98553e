/* Prepared graphs, statistics, routes and devices. The argument is the device: cpu or cuda. */
#include <jansson.h>
#include <pthread.h>

#include "base/random.h"
#include "tests/api/calling.h"

enum { SIDE = 20, N = SIDE * SIDE, EXIT_SKIPPED = 77 };

static const char *device = "cpu";

static bool on_gpu(void)
{
    return strcmp(device, "cuda") == 0;
}

/* Streets whose two ways differ, some of them one-way. Shifted weights are of either sign. */
static apsp_graph *grid(bool shifted, bool prepared)
{
    int32_t tails[4 * N], heads[4 * N], weights[4 * N];
    size_t count = 0;
    uint64_t seed = 1;
    for (int32_t i = 0; i < 4 * N; i++) {
        const int32_t v = i / 4, next = v + (i & 1 ? SIDE : 1);
        if (next >= N || random_below(&seed, 10) == 0)
            continue;
        const int32_t tail = tails[count] = i & 2 ? v : next, head = heads[count] = v + next - tail;
        weights[count++] = 1 + (int32_t)random_below(&seed, 30) + shifted * (tail % 7 - head % 7);
    }
    apsp_graph *g;
    apsp_options *options = options_of("keep-edges=true");
    SUCCEEDS(apsp_graph_from_edges(N, count, (apsp_array){tails, APSP_I32},
                                   (apsp_array){heads, APSP_I32}, (apsp_array){weights, APSP_I32},
                                   ABSENT, options, &g, &last_error));
    apsp_options_free(options);
    if (prepared)
        SUCCEEDS(apsp_graph_prepare(g, &last_error));
    return g;
}

/* Lists `count` different vertices, or restores the default if that is 0. */
static void list_some(apsp_options *options, const char *name, size_t count, size_t first)
{
    int32_t vertices[N];
    for (size_t i = 0; i < count; i++)
        vertices[i] = (int32_t)((first + 37 * i) % N);
    SUCCEEDS(apsp_options_set_vertices(
        options, name, count ? (apsp_array){vertices, APSP_I32} : ABSENT, count, &last_error));
}

static apsp_options *on_device(const char *text)
{
    apsp_options *options = options_of(text);
    SUCCEEDS(apsp_options_set(options, "device", device, &last_error));
    return options;
}

enum { MOST_ROUTES = 8 };

typedef struct {
    size_t count;
    struct {
        double distance, weight;
        size_t vertex_count;
        uint32_t vertices[N];
        int64_t edges[N]; /* the first is -1 if they are not named */
    } each[MOST_ROUTES];
} route_list;

static int note_route(void *state, size_t index, const apsp_route *route)
{
    route_list *list = state;
    assert_int_equal(index, list->count++);
    list->each[index].distance = (double)route->distance;
    list->each[index].weight = (double)route->weight;
    list->each[index].vertex_count = route->vertex_count;
    for (size_t i = 0; i < route->vertex_count; i++)
        list->each[index].vertices[i] = route->vertices[i];
    for (size_t i = 0; i + 1 < route->vertex_count; i++)
        list->each[index].edges[i] = route->edges ? route->edges[i] : -1;
    return 0;
}

typedef struct {
    enum { SOLVE, STATS, ROUTES } call;
    apsp_type type;
    const char *options;
    size_t sources, targets, barred; /* how many; 0 for the default */
    bool needs_cpu;
} query;

typedef union {
    double cells[N * N];
    route_list routes;
} answer;

static void note_figures(const apsp_graph *g, const apsp_options *options, double *cells)
{
    apsp_statistics *s;
    SUCCEEDS(apsp_stats(g, options, &s, &last_error));
    *cells++ = (double)s->reachable_pairs;
    *cells++ = (double)s->distance_sum;
    *cells++ = (double)s->diameter;
    for (size_t row = 0; row < s->row_count; row++) {
        *cells++ = (double)s->reach[row];
        *cells++ = (double)((const int64_t *)s->eccentricity.data)[row];
        *cells++ = s->closeness[row];
    }
    apsp_statistics_free(s);
}

static void ask(const apsp_graph *g, query q, size_t turn, bool plainly, answer *got)
{
    const bool on_cpu = plainly || q.needs_cpu;
    apsp_options *options = on_cpu ? options_of(q.options) : on_device(q.options);
    if (on_cpu)
        SUCCEEDS(apsp_options_set(options, "device", "cpu", &last_error));
    if (plainly) {
        SUCCEEDS(apsp_options_set(options, "kernel", "dijkstra", &last_error));
        SUCCEEDS(apsp_options_set(options, "verify", "none", &last_error));
    }
    list_some(options, "sources", q.sources, 3 * turn);
    list_some(options, "targets", q.targets, 5 * turn + 1);
    list_some(options, "no-through", q.barred, turn / 2);
    memset(got, 0, sizeof *got);
    if (q.call == SOLVE)
        SUCCEEDS(apsp_solve(g, options, q.type, got->cells, COUNT_OF(got->cells), &last_error));
    else if (q.call == STATS)
        note_figures(g, options, got->cells);
    else
        SUCCEEDS(apsp_routes(g, options, I32(0, 399, 45, 0), I32(399, 7, 45, 42), 4, note_route,
                             &got->routes, &last_error));
    apsp_options_free(options);
}

TEST(a_run_of_questions_gets_the_answers_of_an_unprepared_graph)
{
    /* Neighbours differ in little, so that what is wrongly kept shows. Two queries bar the same
     * vertices if their places, halved, are equal. */
    static const query queries[] = {
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 5, .targets = 9},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 5, .targets = 9},
        {SOLVE, APSP_I32, "kernel=sparse threads=1", .sources = 70, .targets = 30},
        {SOLVE, APSP_F32, "kernel=sparse threads=3", .sources = 0},
        {STATS, APSP_AUTO, "kernel=sparse", .sources = 40},
        {STATS, APSP_AUTO, "kernel=sparse reverse=true", .sources = 40, .targets = 100},
        {ROUTES, APSP_AUTO, "", .needs_cpu = true},
        {SOLVE, APSP_I64, "kernel=sparse work-type=i64", .sources = 20},
        {SOLVE, APSP_F64, "kernel=tiled", .sources = 3, .targets = 50},
        {SOLVE, APSP_I32, "kernel=tiled threads=1", .sources = 90},
        {STATS, APSP_AUTO, "kernel=tiled", .sources = 30, .targets = 60},
        {SOLVE, APSP_F64, "kernel=dijkstra", .sources = 4, .needs_cpu = true},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 20, .barred = 40},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 9, .targets = 80, .barred = 40},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 20, .barred = 40},
        {ROUTES, APSP_AUTO, "", .barred = 40, .needs_cpu = true},
        {SOLVE, APSP_F64, "kernel=sparse cutoff=60", .sources = 20},
        {SOLVE, APSP_I32, "kernel=sparse cutoff=90", .sources = 20},
        {STATS, APSP_AUTO, "kernel=sparse cutoff=90", .sources = 33},
        {ROUTES, APSP_AUTO, "cutoff=90", .needs_cpu = true},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 8, .needs_cpu = true},
        {SOLVE, APSP_F64, "kernel=sparse", .sources = 8},
        {SOLVE, APSP_F64, "", .sources = 50, .targets = 50},
        {STATS, APSP_AUTO, "reverse=true", .sources = 10},
    };
    static answer got, wanted;
    for (int shifted = 0; shifted < 2; shifted++) {
        apsp_graph *prepared = grid(shifted, true), *plain = grid(shifted, false);
        for (size_t i = 0; i < COUNT_OF(queries); i++) {
            ask(prepared, queries[i], i, false, &got);
            ask(plain, queries[i], i, true, &wanted);
            if (memcmp((char *)&got, (char *)&wanted, sizeof got) != 0)
                fail_msg("query %zu differs%s", i, shifted ? ", with negative weights" : "");
        }
        apsp_graph_free(prepared);
        apsp_graph_free(plain);
    }
}

typedef struct {
    double elimination;
    json_int_t verified_rows;
} effort;

static effort effort_of(const apsp_graph *g, const apsp_options *options)
{
    apsp_statistics *s;
    effort made = {0};
    SUCCEEDS(apsp_stats(g, options, &s, &last_error));
    json_t *summary = json_loads(s->json, 0, NULL);
    assert_int_equal(json_unpack(summary, "{sI s{sF}}", "verified_rows", &made.verified_rows,
                                 "seconds", "elimination", &made.elimination),
                     0);
    json_decref(summary);
    apsp_statistics_free(s);
    return made;
}

TEST(only_the_first_question_eliminates)
{
    apsp_options *options = on_device("kernel=sparse");
    for (int prepared = 0; prepared < 2; prepared++) {
        apsp_graph *g = grid(false, prepared);
        assert_true(effort_of(g, options).elimination > 0);
        assert_int_equal(effort_of(g, options).elimination == 0, prepared);
        apsp_graph_free(g);
    }
    apsp_options_free(options);
}

/* The second answer has earned nothing yet, and a tenth of three searches cannot pay for three. */
TEST(later_questions_verify_less_unless_told)
{
    apsp_graph *g = grid(false, true);
    apsp_options *options = options_of("device=cpu kernel=dijkstra threads=1");
    list_some(options, "sources", 3, 0);
    assert_int_equal(effort_of(g, options).verified_rows, 3);
    assert_true(effort_of(g, options).verified_rows < 3);
    SUCCEEDS(apsp_options_set(options, "verify", "3", &last_error));
    assert_int_equal(effort_of(g, options).verified_rows, 3);
    apsp_options_free(options);
    apsp_graph_free(g);
}

enum { FEW = 6 };

/* A question about a prepared grid, and its answer from an unprepared one. */
typedef struct {
    const apsp_graph *graph;
    apsp_options *options;
    double wanted[FEW * N];
    int right;
} asker;

static void asker_create(asker *a, const apsp_graph *g, const char *options, size_t first)
{
    apsp_graph *plain = grid(false, false);
    *a = (asker){.graph = g, .options = on_device(options)};
    list_some(a->options, "sources", FEW, first);
    SUCCEEDS(apsp_solve(plain, a->options, APSP_F64, a->wanted, COUNT_OF(a->wanted), &last_error));
    apsp_graph_free(plain);
}

static void ask_again(asker *a)
{
    double got[FEW * N];
    a->right += apsp_solve(a->graph, a->options, APSP_F64, got, COUNT_OF(got), NULL) == APSP_OK &&
                memcmp((char *)got, (char *)a->wanted, sizeof got) == 0;
}

static void *ask_five_times(void *state)
{
    for (int i = 0; i < 5; i++)
        ask_again(state);
    return NULL;
}

TEST(threads_share_a_prepared_graph)
{
    static const char *const ways[] = {"kernel=sparse threads=1", "kernel=sparse threads=2",
                                       "kernel=sparse cutoff=70", ""};
    static asker askers[COUNT_OF(ways)];
    pthread_t threads[COUNT_OF(ways)];
    apsp_graph *g = grid(false, true);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        asker_create(&askers[i], g, ways[i], i);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, ask_five_times, &askers[i]), 0);
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        assert_int_equal(askers[i].right, 5);
        apsp_options_free(askers[i].options);
    }
    apsp_graph_free(g);
}

static struct {
    int calls;
    double cells[N * N];
} blocks;

static int ask_from_block(void *state, size_t first_row, size_t row_count, const void *distances)
{
    ask_again(state);
    memcpy(blocks.cells + first_row * N, distances, row_count * N * sizeof(double));
    blocks.calls++;
    return 0;
}

TEST(a_callback_may_ask_the_same_graph)
{
    enum { ROWS = 40 };
    static asker inner;
    static double wanted[ROWS * N];
    apsp_graph *g = grid(false, true);
    apsp_options *options = on_device("kernel=sparse threads=2");
    list_some(options, "sources", ROWS, 0);
    asker_create(&inner, g, "kernel=sparse threads=1", 11);
    SUCCEEDS(apsp_solve(g, options, APSP_F64, wanted, COUNT_OF(wanted), &last_error));
    blocks.calls = 0;
    SUCCEEDS(apsp_solve_to_blocks(g, options, APSP_F64, ask_from_block, &inner, &last_error));
    assert_int_equal(inner.right, blocks.calls);
    assert_memory_equal(blocks.cells, wanted, sizeof wanted);
    apsp_options_free(inner.options);
    apsp_options_free(options);
    apsp_graph_free(g);
}

static int cancel_in_turn(void *state, const char *stage, double fraction)
{
    (void)stage;
    (void)fraction;
    return --*(int *)state < 0;
}

static int cancel_block(void *state, size_t first_row, size_t row_count, const void *distances)
{
    (void)state;
    (void)first_row;
    (void)row_count;
    (void)distances;
    return 1;
}

TEST(a_cancelled_question_spoils_nothing)
{
    static const char *const ways[] = {"kernel=sparse", "kernel=tiled"};
    static asker a;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        asker_create(&a, NULL, ways[i], 2);
        int turn = 0;
        for (apsp_status status = APSP_ERR_CANCELLED; status != APSP_OK && turn < 6; turn++) {
            int reports_left = turn;
            apsp_graph *g = grid(false, true);
            a.graph = g;
            apsp_options_set_progress(a.options, cancel_in_turn, &reports_left);
            status = apsp_solve(g, a.options, APSP_F64, blocks.cells, COUNT_OF(a.wanted), NULL);
            assert_true(status == APSP_ERR_CANCELLED || (turn > 0 && status == APSP_OK));
            apsp_options_set_progress(a.options, NULL, NULL);
            ask_again(&a);
            assert_int_equal(apsp_solve_to_blocks(g, a.options, APSP_F64, cancel_block, NULL, NULL),
                             APSP_ERR_CANCELLED);
            ask_again(&a);
            apsp_graph_free(g);
        }
        assert_int_equal(a.right, 2 * turn);
        apsp_options_free(a.options);
    }
}

static apsp_graph *listed(size_t n, size_t count, apsp_array tails, apsp_array heads,
                          apsp_array weights, apsp_array along, const char *text)
{
    apsp_graph *g;
    apsp_options *options = options_of(text);
    SUCCEEDS(
        apsp_graph_from_edges(n, count, tails, heads, weights, along, options, &g, &last_error));
    apsp_options_free(options);
    return g;
}

TEST(a_negative_cycle_is_reported_every_time)
{
    apsp_graph *g = listed(3, 3, I32(0, 1, 2), I32(1, 2, 0), I32(1, 1, -3), ABSENT, "");
    apsp_options *reverse = options_of("reverse=true");
    apsp_statistics *s;
    double d[9];
    SUCCEEDS(apsp_graph_prepare(g, &last_error));
    for (int i = 0; i < 2; i++) {
        FAILS(apsp_solve(g, NULL, APSP_F64, d, 9, &last_error), APSP_ERR_NEGATIVE_CYCLE, "0 -> 1");
        FAILS(apsp_stats(g, reverse, &s, &last_error), APSP_ERR_NEGATIVE_CYCLE, "0 -> 1");
        assert_null(s);
    }
    apsp_options_free(reverse);
    apsp_graph_free(g);
}

/* From 0 the distances are 1 and 4, and from 1 it is 3; vertex 3 has no edge. */
TEST(statistics_are_those_worked_by_hand)
{
    apsp_graph *g = listed(4, 3, I32(0, 1, 0), I32(1, 2, 2), I32(1, 3, 9), ABSENT, "");
    apsp_options *options = on_device("harmonic=true histogram=4");
    apsp_statistics *s;
    SUCCEEDS(apsp_stats(g, options, &s, &last_error));
    assert_true(s->reachable_pairs == 3 && s->distance_sum == 8 && s->diameter == 4);
    assert_true(fabs(s->mean_distance - 8 / 3.0) < 1e-12);
    assert_true(fabs(s->efficiency - (1 + 1 / 4.0 + 1 / 3.0) / 12) < 1e-12);
    assert_true(s->row_count == 4 && s->eccentricity.type == APSP_I64);
    assert_memory_equal(s->reach, I64(2, 1, 0, 0).data, 4 * sizeof(int64_t));
    assert_memory_equal(s->eccentricity.data, I64(4, 3, 0, 0).data, 4 * sizeof(int64_t));
    assert_true(fabs(s->closeness[0] - 0.4) < 1e-12 && isnan(s->closeness[2]));
    assert_true(fabs(s->harmonic[0] - 1.25 / 3) < 1e-12);
    assert_non_null(strstr(s->json, "\"counts\": [1, 0, 1, 1]"));
    apsp_statistics_free(s);
    apsp_options_free(options);

    options = on_device("reverse=true");
    SUCCEEDS(apsp_options_set_vertices(options, "sources", I32(2, 0), 2, &last_error));
    SUCCEEDS(apsp_stats(g, options, &s, &last_error));
    assert_true(s->row_count == 2 && s->distance_sum == 7 && !s->harmonic && isnan(s->efficiency));
    assert_memory_equal(s->reach, I64(2, 0).data, 2 * sizeof(int64_t));
    apsp_statistics_free(s);
    SUCCEEDS(apsp_options_set_vertices(options, "sources", I32(2, 2), 2, &last_error));
    SUCCEEDS(apsp_stats(g, options, &s, &last_error));
    assert_true(s->row_count == 2 && s->reach[0] == s->reach[1]);
    assert_int_equal(s->reachable_pairs, s->reach[0]);
    apsp_statistics_free(s);
    SUCCEEDS(apsp_options_set_vertices(options, "sources", I32(2), 0, &last_error));
    REFUSED(apsp_stats(g, options, &s, &last_error), "at least one source");
    apsp_options_free(options);
    apsp_graph_free(g);
}

/* The routes from 0 to 2, from 2 to 0 and from 1 to itself. Frees the graph. */
static const route_list *routes_of(apsp_graph *g)
{
    static route_list list;
    memset(&list, 0, sizeof list);
    SUCCEEDS(apsp_routes(g, NULL, I32(0, 2, 1), I64(2, 0, 1), 3, note_route, &list, &last_error));
    assert_true(list.count == 3 && list.each[2].vertex_count == 1 && list.each[2].distance == 0);
    apsp_graph_free(g);
    return &list;
}

TEST(routes_name_the_edges_taken)
{
    const apsp_array tails = I32(0, 0, 0, 1, 2), heads = I32(1, 1, 1, 2, 1),
                     weights = I32(5, 2, 2, 4, 3), along = I32(0, 8, 6, 1, 1);
    const size_t two = 2 * sizeof(int64_t);
    const route_list *r = routes_of(listed(3, 5, tails, heads, weights, ABSENT, "keep-edges=true"));
    assert_true(r->each[0].distance == 6 && r->each[0].vertex_count == 3);
    assert_memory_equal(r->each[0].vertices, I32(0, 1, 2).data, 3 * sizeof(int32_t));
    assert_memory_equal(r->each[0].edges, I64(1, 3).data, two);
    assert_true(r->each[1].vertex_count == 0 && isinf(r->each[1].distance));

    r = routes_of(listed(3, 5, tails, heads, weights, along, "keep-edges=true undirected=true"));
    assert_true(r->each[0].distance == 7 && r->each[0].weight == 5);
    assert_memory_equal(r->each[0].edges, I64(2, 4).data, two);
    assert_memory_equal(r->each[1].edges, I64(4, 2).data, two);

    assert_true(routes_of(listed(3, 5, tails, heads, weights, ABSENT, ""))->each[0].edges[0] == -1);

    apsp_options *keeping = options_of("keep-edges=true");
    const apsp_matrix dense = {.vertex_count = 3, .weights = I32(0, 1, 9, 9, 0, 1, 1, 9, 0)};
    assert_memory_equal(routes_of(graph_of(&dense, keeping))->each[0].edges, I64(1, 5).data, two);
    apsp_options_free(keeping);
}

static int cancel_route(void *state, size_t index, const apsp_route *route)
{
    (void)route;
    *(size_t *)state = index;
    return 1;
}

TEST(routes_are_refused_and_cancelled)
{
    apsp_graph *g = grid(false, true);
    size_t last = 9;
    REFUSED(apsp_routes(g, NULL, I32(0, 1), I32(1, N), 2, cancel_route, &last, &last_error),
            "targets[1] is 400");
    FAILS(apsp_routes(g, NULL, I32(0, 1), I32(1, 2), 2, cancel_route, &last, &last_error),
          APSP_ERR_CANCELLED, "cancelled");
    assert_int_equal(last, 0);
    apsp_graph_free(g);
}

TEST(repeated_vertices_repeat_their_rows_and_columns)
{
    const int32_t sources[] = {7, 7, 300, 7, 12, 300}, targets[] = {5, 399, 5, 5, 7};
    double got[COUNT_OF(sources)][COUNT_OF(targets)];
    apsp_graph *g = grid(false, true);
    double *all = distances_of(g, "device=cpu");
    apsp_options *options = on_device("kernel=sparse");
    SUCCEEDS(apsp_options_set_vertices(options, "sources", (apsp_array){sources, APSP_I32},
                                       COUNT_OF(sources), &last_error));
    SUCCEEDS(apsp_options_set_vertices(options, "targets", (apsp_array){targets, APSP_I32},
                                       COUNT_OF(targets), &last_error));
    SUCCEEDS(apsp_solve(g, options, APSP_F64, got, sizeof got / sizeof **got, &last_error));
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        for (size_t j = 0; j < COUNT_OF(targets); j++)
            assert_true(got[i][j] == all[sources[i] * N + targets[j]]);
    free(all);
    apsp_options_free(options);
    apsp_graph_free(g);
}

TEST(a_device_is_described_or_explained)
{
    apsp_gpu gpu;
    size_t count = SIZE_MAX, again = SIZE_MAX;
    last_error.message[0] = 0;
    assert_int_not_equal(apsp_device(SIZE_MAX, &gpu, &count, &last_error), APSP_OK);
    assert_true(*last_error.message && count < SIZE_MAX);
    REFUSED(apsp_device(0, NULL, &count, &last_error), "gpu");
    if (on_gpu()) {
        SUCCEEDS(apsp_device(0, &gpu, &again, &last_error));
        assert_true(*gpu.name && gpu.free_bytes > 0 && count > 0 && again == count);
    }
}

int main(int argc, char **argv)
{
    apsp_gpu gpu;
    size_t count;
    device = argc > 1 ? argv[1] : device;
    if (on_gpu() && apsp_device(0, &gpu, &count, &last_error) != APSP_OK) {
        const char *required = getenv("APSP_REQUIRE_GPU");
        const bool fails = required && strcmp(required, "1") == 0;
        printf("%s: %s\n", fails ? "FAILED" : "SKIPPED", last_error.message);
        return fails ? EXIT_FAILURE : EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_questions_gets_the_answers_of_an_unprepared_graph),
        cmocka_unit_test(only_the_first_question_eliminates),
        cmocka_unit_test(later_questions_verify_less_unless_told),
        cmocka_unit_test(threads_share_a_prepared_graph),
        cmocka_unit_test(a_callback_may_ask_the_same_graph),
        cmocka_unit_test(a_cancelled_question_spoils_nothing),
        cmocka_unit_test(a_negative_cycle_is_reported_every_time),
        cmocka_unit_test(statistics_are_those_worked_by_hand),
        cmocka_unit_test(routes_name_the_edges_taken),
        cmocka_unit_test(routes_are_refused_and_cancelled),
        cmocka_unit_test(repeated_vertices_repeat_their_rows_and_columns),
        cmocka_unit_test(a_device_is_described_or_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
