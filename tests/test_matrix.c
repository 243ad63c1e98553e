/* Graphs that view a matrix, against the same edges as a list. */
#include <string.h>

#include "base/random.h"
#include "graphs/core/arcs.h"
#include "graphs/core/scale.h"
#include "graphs/dense/from_matrix.h"
#include "graphs/dense/shortlist.h"
#include "graphs/search/dijkstra.h"
#include "tests/support.h"

enum { THREADS = 3 };

/* No block divides it, and it is large enough for threads. */
enum { AWKWARD_SIZE = 267 };

/* Row by row, with INFINITY for no edge. */
typedef struct {
    uint32_t size;
    double *values;
} table;

static double *entry(table t, size_t tail, size_t head)
{
    return &t.values[tail * t.size + head];
}

static table constant_table(uint32_t size, double value)
{
    const table t = {size, allocate((size_t)size * size, sizeof(double), &(failure){0})};
    for (size_t i = 0; i < (size_t)size * size; i++)
        t.values[i] = value;
    return t;
}

static table random_table(uint32_t size, uint32_t heaviest, double divisor, uint32_t absent_percent)
{
    const table t = constant_table(size, INFINITY);
    uint64_t seed = size + heaviest;
    for (size_t i = 0; i < (size_t)size * size; i++)
        if (random_below(&seed, 100) >= absent_percent)
            t.values[i] = random_below(&seed, heaviest + 1) / divisor;
    return t;
}

#define PUT_CELL(c_type, absent)                                                                   \
    *(c_type *)cell = value == INFINITY ? (absent) : (c_type)value;                                \
    break

static void put_cell(void *cell, cell_type type, double value)
{
    switch (type) {
    case CELL_I8:
    case CELL_U8: *(int8_t *)cell = (int8_t)value; break;
    case CELL_I16: PUT_CELL(int16_t, INT16_MAX);
    case CELL_U16: PUT_CELL(uint16_t, UINT16_MAX);
    case CELL_I32: PUT_CELL(int32_t, INT32_MAX);
    case CELL_U32: PUT_CELL(uint32_t, UINT32_MAX);
    case CELL_I64: PUT_CELL(int64_t, INT64_MAX);
    case CELL_U64: PUT_CELL(uint64_t, UINT64_MAX);
    case CELL_F32: PUT_CELL(float, INFINITY);
    case CELL_F64: PUT_CELL(double, INFINITY);
    }
}

typedef enum { ROW_MAJOR, COLUMN_MAJOR, EVERY_OTHER_CELL, LAYOUT_COUNT } layout;

static apsp_status try_matrix_graph(graph *g, table t, cell_type type, layout order,
                                    matrix_meaning meaning, failure *error)
{
    const size_t step = cell_size(type) * (order == EVERY_OTHER_CELL ? 2 : 1), line = t.size * step;
    char *cells = allocate(t.size, line, error);
    const dense_weights view = {.cells = cells,
                                .storage = cells,
                                .type = type,
                                .tail_step = order == COLUMN_MAJOR ? step : line,
                                .head_step = order == COLUMN_MAJOR ? line : step};
    for (size_t tail = 0; tail < t.size; tail++)
        for (size_t head = 0; head < t.size; head++)
            put_cell(cells + tail * view.tail_step + head * view.head_step, type,
                     *entry(t, tail, head));
    *g = (graph){0};
    return graph_from_matrix(g, &view, t.size, meaning,
                             &(work_context){.threads = THREADS, .error = error});
}

static graph matrix_graph(table t, cell_type type, layout order, matrix_meaning meaning)
{
    graph g;
    failure error = {0};
    if (try_matrix_graph(&g, t, type, order, meaning, &error) != APSP_OK)
        fail_msg("%s", error.message);
    return g;
}

static graph listed_graph(table t, matrix_meaning meaning)
{
    graph_builder builder = {0};
    for (uint32_t tail = 0; tail < t.size; tail++) {
        for (uint32_t head = 0; head < t.size; head++) {
            const double value = *entry(t, tail, head);
            if (value == INFINITY || tail == head || (value == 0 && meaning.zeros == ZEROS_ABSENT))
                continue;
            const listed_weight length = meaning.unweighted ? whole_weight(1)
                                         : value == trunc(value) && fabs(value) <= 0x1p53
                                             ? whole_weight((int64_t)value)
                                             : real_weight(value);
            assert_int_equal(
                builder_add(&builder, tail, head, length, meaning.undirected, &(failure){0}),
                APSP_OK);
        }
    }
    return finish_graph(&builder, t.size);
}

static void assert_same_arcs(const network *got, const network *want)
{
    assert_int_equal(got->exact, want->exact);
    assert_int_equal(got->arc_count, want->arc_count);
    arc_buffer buffer;
    uint64_t next = 0;
    for (uint32_t tail = 0; tail < want->vertex_count; tail++) {
        EACH_ARC (arc, got, tail, &buffer) {
            assert_true(next < want->first[tail + 1] && arc.head == want->heads[next] &&
                        arc.length.units == want->weights[next].units);
            next++;
        }
        assert_int_equal(next, want->first[tail + 1]);
    }
}

/* In every layout: the same graph, the same problem, and the same distances, some verified. */
static void check_table(table t, cell_type type, matrix_meaning meaning)
{
    solve_options options = options_named("tiled");
    options.verify_rows = 3;
    graph listed = listed_graph(t, meaning);
    trial want;
    trial_solve(&want, &listed, NULL, &options);
    for (layout order = 0; order < LAYOUT_COUNT; order++) {
        graph g = matrix_graph(t, type, order, meaning);
        assert_same_arcs(&g.arcs, &listed.arcs);
        assert_int_equal(g.reading.edge_count, listed.reading.edge_count);
        trial got;
        trial_solve(&got, &g, NULL, &options);
        assert_int_equal(got.solver.problem.places, want.solver.problem.places);
        assert_true(got.solver.problem.lightest == want.solver.problem.lightest);
        assert_int_equal(got.solver.problem.symmetric, want.solver.problem.symmetric);
        assert_int_equal(got.solver.plan.task.types.stored, want.solver.plan.task.types.stored);
        assert_int_equal(got.solver.report.rows_verified, MIN(t.size, 3));
        assert_memory_equal(got.cells, want.cells, t.size * want.row_bytes);
        trial_free(&got);
        graph_free(&g);
    }
    trial_free(&want);
    graph_free(&listed);
}

static const matrix_meaning PLAIN = {.zeros = ZEROS_EDGE};

static void every_cell_type(void **state)
{
    (void)state;
    for (cell_type type = CELL_I8; type <= CELL_F64; type++) {
        const table t = random_table(AWKWARD_SIZE, 127, 1, cell_size(type) > 1 ? 30 : 0);
        check_table(t, type, PLAIN);
        free(t.values);
    }
}

static void every_meaning_and_size(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {1, 2, 64, 65, AWKWARD_SIZE};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const table t = random_table(sizes[i], 20, 4, 50);
        for (int choice = 0; choice < 8; choice++)
            check_table(t, CELL_F32,
                        (matrix_meaning){.zeros = choice & 1 ? ZEROS_ABSENT : ZEROS_EDGE,
                                         .undirected = choice & 2,
                                         .unweighted = choice & 4});
        free(t.values);
    }
}

/* Whole, decimal and inexact; light and heavy enough for the bound to be tightened; and complete,
 * with gaps, and so thin that it is compressed. */
static void every_kind_of_weight(void **state)
{
    (void)state;
    static const double divisors[] = {1, 1000, 7};
    static const uint32_t absent_percents[] = {0, 40, 97};
    for (size_t i = 0; i < COUNT_OF(divisors); i++) {
        for (size_t j = 0; j < COUNT_OF(absent_percents); j++) {
            const table t = random_table(AWKWARD_SIZE, 1 << 30, divisors[i], absent_percents[j]);
            check_table(t, CELL_F64, PLAIN);
            free(t.values);
        }
    }
}

static void huge_weights_that_stand_for_no_edge(void **state)
{
    (void)state;
    const table t = random_table(AWKWARD_SIZE, 1000, 100, 30);
    for (size_t i = 0; i < (size_t)t.size * t.size; i++)
        t.values[i] = fmin(t.values[i], 1e18);
    *entry(t, 100, 200) = 1e15;
    check_table(t, CELL_F64, PLAIN);
    free(t.values);
}

static void negative_weights(void **state)
{
    (void)state;
    const table t = random_table(AWKWARD_SIZE, 1 << 30, 4, 20);
    for (size_t tail = 0; tail < t.size; tail++)
        for (size_t head = 0; head < t.size; head++)
            *entry(t, tail, head) += 1e6 * ((double)(tail % 17) - (double)(head % 17));
    check_table(t, CELL_F64, PLAIN);
    const matrix_meaning undirected = {.zeros = ZEROS_EDGE, .undirected = true};
    *entry(t, 1, 2) = -1.5;
    *entry(t, 2, 1) = -2.5;
    graph got = matrix_graph(t, CELL_F64, ROW_MAJOR, undirected),
          want = listed_graph(t, undirected);
    assert_same_arcs(&got.arcs, &want.arcs);
    graph_free(&got);
    graph_free(&want);
    free(t.values);
}

/* Rows longer than one block, where the very last arc differs from all the others. */
static void one_cell_decides(void **state)
{
    (void)state;
    static const struct {
        double value;
        int places;
    } cases[] = {{2.5, 1},       {1e-9, 9}, {1e-10, NOT_DECIMAL}, {2. / 3, NOT_DECIMAL},
                 {1e14 + .5, 1}, {1e30, 0}};
    const table t = constant_table(1029, 2);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *entry(t, t.size - 1, t.size - 2) = cases[i].value;
        for (layout order = ROW_MAJOR; order <= COLUMN_MAJOR; order++) {
            graph g = matrix_graph(t, CELL_F64, order, PLAIN);
            assert_int_equal(decimal_places(&g.arcs), cases[i].places);
            assert_false(g.arcs.exact || g.dense->symmetric);
            assert_true(g.largest_magnitude == fmax(2, cases[i].value));
            assert_true(g.dense->survey.lightest == fmin(2, cases[i].value));
            graph_free(&g);
        }
    }
    free(t.values);
}

static void the_first_invalid_cell_is_named(void **state)
{
    (void)state;
    const table t = constant_table(AWKWARD_SIZE, 1);
    *entry(t, 100, 266) = NAN;
    *entry(t, 200, 200) = -INFINITY;
    for (layout order = ROW_MAJOR; order <= COLUMN_MAJOR; order++) {
        graph g;
        failure error = {0};
        assert_int_equal(try_matrix_graph(&g, t, CELL_F32, order, PLAIN, &error), APSP_ERR_INPUT);
        assert_non_null(strstr(error.message, order == ROW_MAJOR ? "[100, 266]" : "[200, 200]"));
        graph_free(&g);
    }
    free(t.values);
}

static void the_sum_is_exact_where_it_decides_the_dtype(void **state)
{
    (void)state;
    const table t = constant_table(3, 0);
    *entry(t, 0, 1) = 0x1p53;
    *entry(t, 0, 2) = 1;
    for (cell_type type = CELL_I64; type <= CELL_F64; type++) {
        graph g = matrix_graph(t, type, ROW_MAJOR, PLAIN);
        assert_true(g.magnitude_sum == 0x1p53L + 1);
        graph_free(&g);
    }
    free(t.values);
}

static void the_total_bounds_a_lone_heavy_edge(void **state)
{
    (void)state;
    const table t = constant_table(AWKWARD_SIZE, 0);
    *entry(t, 1, 2) = *entry(t, 2, 1) = INFINITY;
    *entry(t, 5, 260) = *entry(t, 260, 5) = 10.25;
    graph g = matrix_graph(t, CELL_F32, COLUMN_MAJOR, PLAIN);
    const solve_options options = options_named("tiled");
    trial planned;
    assert_int_equal(trial_plan(&planned, &g, NULL, &options), APSP_OK);
    assert_true(planned.solver.problem.symmetric);
    assert_int_equal(planned.solver.problem.bound.units, 1025);
    trial_free(&planned);
    graph_free(&g);
    free(t.values);
}

typedef struct {
    dijkstra search;
    uint32_t source;
    bool searched_whole;
} searcher;

static apsp_status search_from_source(void *state, const network *net, failure *error)
{
    (void)error;
    searcher *s = state;
    s->searched_whole |= net->dense != NULL;
    dijkstra_run(&s->search, net, &s->source, 1, (search_limits){0});
    return APSP_OK;
}

static void check_shortlist(table t, bool last_resort)
{
    failure error = {0};
    const work_context context = {.threads = THREADS, .error = &error};
    dijkstra plain;
    searcher s = {0};
    assert_int_equal(dijkstra_create(&plain, t.size, &error), APSP_OK);
    assert_int_equal(dijkstra_create(&s.search, t.size, &error), APSP_OK);
    for (layout order = ROW_MAJOR; order <= COLUMN_MAJOR; order++) {
        graph g = matrix_graph(t, CELL_F64, order, PLAIN);
        shortlist list = {.whole = g.arcs};
        s.searched_whole = false;
        for (s.source = 0; s.source < t.size; s.source += 100) {
            assert_int_equal(shortlist_search(&list, s.source, search_from_source, &s,
                                              s.search.distances, &context),
                             APSP_OK);
            dijkstra_run(&plain, &g.arcs, &s.source, 1, (search_limits){0});
            assert_memory_equal(s.search.distances, plain.distances, t.size * sizeof(weight));
        }
        assert_int_equal(s.searched_whole, last_resort);
        shortlist_free(&list);
        graph_free(&g);
    }
    dijkstra_free(&plain);
    dijkstra_free(&s.search);
}

/* Every vertex's lightest arcs lead to dead ends, so each pass finds one more arc of a chain. */
static table chain_among_decoys(uint32_t chain_length, double divisor)
{
    enum { DECOYS = 60 };
    const table t = constant_table(AWKWARD_SIZE, INFINITY);
    for (size_t tail = 0; tail < t.size - DECOYS; tail++) {
        for (size_t head = t.size - DECOYS; head < t.size; head++)
            *entry(t, tail, head) = 1 / divisor;
        if (tail < chain_length)
            *entry(t, tail, tail + 1) = 2 / divisor;
    }
    return t;
}

static void a_shortlist_gives_the_whole_networks_distances(void **state)
{
    (void)state;
    for (int divisor = 1; divisor <= 7; divisor += 6) {
        const table tables[] = {random_table(1029, 100000, divisor, 30),
                                chain_among_decoys(10, divisor), chain_among_decoys(200, divisor)};
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            check_shortlist(tables[i], i == 2);
            free(tables[i].values);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_type),
        cmocka_unit_test(every_meaning_and_size),
        cmocka_unit_test(every_kind_of_weight),
        cmocka_unit_test(huge_weights_that_stand_for_no_edge),
        cmocka_unit_test(negative_weights),
        cmocka_unit_test(one_cell_decides),
        cmocka_unit_test(the_first_invalid_cell_is_named),
        cmocka_unit_test(the_sum_is_exact_where_it_decides_the_dtype),
        cmocka_unit_test(the_total_bounds_a_lone_heavy_edge),
        cmocka_unit_test(a_shortlist_gives_the_whole_networks_distances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
