/* The ways to solve one graph, and to open a result file. */
#include <float.h>

#include "tests/api/calling.h"

enum { N = 150, PAIRS = N * N };

static const char *const KERNELS[] = {"kernel=tiled", "kernel=sparse", "kernel=dijkstra",
                                      "kernel=naive", "kernel=reference"};

/* 0 -> 1 -> 2 -> 3. */
static apsp_graph *chain_of(apsp_array weights)
{
    apsp_graph *g;
    SUCCEEDS(apsp_graph_from_edges(4, 3, I32(0, 1, 2), I32(1, 2, 3), weights, ABSENT, NULL, &g,
                                   &last_error));
    return g;
}

TEST(an_undirected_result_is_exactly_symmetric)
{
    twins s = twins_create(N, 0.02, REAL, 1);
    apsp_options *undirected = options_of("undirected=true");
    apsp_graph *g = graph_of(&s.compressed, undirected);
    double *expected = distances_of(g, "kernel=reference");
    for (size_t k = 0; k < COUNT_OF(KERNELS); k++) {
        static float narrow[PAIRS];
        double *d = distances_of(g, KERNELS[k]);
        apsp_options *options = options_of(KERNELS[k]);
        SUCCEEDS(apsp_solve(g, options, APSP_F32, narrow, PAIRS, &last_error));
        for (size_t at = 0; at < PAIRS; at++) {
            const size_t image = at % N * N + at / N;
            assert_true(d[at] == d[image] && narrow[at] == narrow[image]);
            assert_true(d[at] == expected[at] || fabs(d[at] / expected[at] - 1) < N * DBL_EPSILON);
            assert_true(narrow[at] == d[at] || fabs(narrow[at] / d[at] - 1) < N * FLT_EPSILON);
        }
        apsp_options_free(options);
        free(d);
    }
    free(expected);
    apsp_graph_free(g);
    apsp_options_free(undirected);
    twins_free(&s);
}

TEST(f64_takes_weights_of_any_size)
{
    const struct {
        apsp_array weights;
        double across_two, across_three;
    } cases[] = {
        {F64(1e300, 1e300, 1), 2e300, 2e300},
        {F64(1, DBL_MAX, DBL_MAX), DBL_MAX, INFINITY},
        {F64(0x1p53, 1, 0x1p53), 0x1p53, 0x1p54},
        {I64(INT64_MAX, INT64_MAX, 1), 0x1p64, 0x1p64},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        apsp_graph *g = chain_of(cases[i].weights);
        double *d = distances_of(g, "verify=all");
        assert_true(d[2] == cases[i].across_two && d[3] == cases[i].across_three);
        int32_t before[16];
        SUCCEEDS(apsp_predecessors(g, NULL, before, 16, &last_error));
        assert_int_equal(before[2], 1);
        free(d);
        apsp_graph_free(g);
    }
}

TEST(types_follow_the_weights)
{
    const struct {
        apsp_array weights;
        apsp_type automatic;
    } cases[] = {{F64(1, 2, 3), APSP_F32},
                 {F64(1, 2, 0.5), APSP_F64},
                 {I32(1, 2, 1 << 30), APSP_F64},
                 {I64(1, 2, INT64_C(1) << 60), APSP_I64}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        apsp_graph *g = chain_of(cases[i].weights);
        apsp_type type;
        uint16_t d[16];
        SUCCEEDS(apsp_auto_type(g, NULL, &type, &last_error));
        assert_int_equal(type, cases[i].automatic);
        assert_int_equal(apsp_solve(g, NULL, APSP_U16, d, 16, NULL), i ? APSP_ERR_INPUT : APSP_OK);
        assert_true(i > 0 || (d[3] == 6 && d[4] == UINT16_MAX));
        REFUSED(apsp_solve(g, NULL, APSP_AUTO, d, 16, &last_error), "named type");
        REFUSED(apsp_solve(g, NULL, APSP_U16, d, 15, &last_error), "the buffer holds 15");
        apsp_graph_free(g);
    }
}

static void set_list(apsp_options *options, const char *name, apsp_array vertices, size_t count)
{
    SUCCEEDS(apsp_options_set_vertices(options, name, vertices, count, &last_error));
}

TEST(lists_and_a_cutoff_shape_the_result)
{
    enum { NONE = APSP_NO_PREDECESSOR, FAR = INT32_MAX };
    apsp_graph *g = chain_of(I32(1, 2, 4));
    apsp_options *options = options_of("cutoff=6.5");
    int32_t d[4];
    set_list(options, "sources", I64(1, 0), 2);
    set_list(options, "targets", I32(3, 1), 2);
    SUCCEEDS(apsp_solve(g, options, APSP_I32, d, 4, &last_error));
    assert_memory_equal(d, I32(6, 0, FAR, 1).data, sizeof d);
    SUCCEEDS(apsp_predecessors(g, options, d, 4, &last_error));
    assert_memory_equal(d, I32(2, NONE, NONE, 0).data, sizeof d);
    set_list(options, "no-through", I32(2), 1);
    SUCCEEDS(apsp_solve(g, options, APSP_I32, d, 4, &last_error));
    assert_memory_equal(d, I32(FAR, 0, FAR, 1).data, sizeof d);

    set_list(options, "sources", I32(1, 1), 2);
    SUCCEEDS(apsp_solve(g, options, APSP_I32, d, 4, &last_error));
    assert_memory_equal(d, I32(FAR, 0, FAR, 0).data, sizeof d);
    REFUSED(apsp_predecessors(g, options, d, 4, &last_error), "listed twice");
    set_list(options, "sources", I32(4), 1);
    REFUSED(apsp_solve(g, options, APSP_I32, d, 4, &last_error), "sources[0] is 4");
    set_list(options, "sources", I32(0), 0);
    SUCCEEDS(apsp_solve(g, options, APSP_I32, NULL, 0, &last_error));
    set_list(options, "sources", ABSENT, 0);
    REFUSED(apsp_solve(g, options, APSP_I32, d, 4, &last_error), "4 x 2");
    apsp_options_free(options);
    apsp_graph_free(g);
}

static apsp_status solve_negative_ring(size_t n)
{
    enum { MOST = 600 };
    static int32_t vertices[MOST + 1], weights[MOST];
    static float distances[MOST * MOST];
    for (size_t v = 0; v < n; v++) {
        vertices[v + 1] = (int32_t)((v + 1) % n);
        weights[v] = -1;
    }
    apsp_graph *g;
    SUCCEEDS(apsp_graph_from_edges(n, n, (apsp_array){vertices, APSP_I32},
                                   (apsp_array){vertices + 1, APSP_I32},
                                   (apsp_array){weights, APSP_I32}, ABSENT, NULL, &g, &last_error));
    const apsp_status status = apsp_solve(g, NULL, APSP_F32, distances, n * n, &last_error);
    apsp_graph_free(g);
    return status;
}

TEST(a_negative_cycle_is_listed_as_far_as_it_fits)
{
    FAILS(solve_negative_ring(3), APSP_ERR_NEGATIVE_CYCLE, ": 0 -> 1 -> 2 -> 0");
    FAILS(solve_negative_ring(600), APSP_ERR_NEGATIVE_CYCLE, " -> ...");
}

typedef struct {
    double cells[PAIRS];
    size_t rows;
    bool busy, overlapped;
} gathered;

static int gather(void *state, size_t first_row, size_t row_count, const void *distances)
{
    gathered *all = state;
    all->overlapped |= __atomic_exchange_n(&all->busy, true, __ATOMIC_ACQUIRE);
    memcpy(all->cells + first_row * N, distances, row_count * N * sizeof(double));
    all->rows += row_count;
    __atomic_store_n(&all->busy, false, __ATOMIC_RELEASE);
    return 0;
}

TEST(blocks_make_up_the_result_one_at_a_time)
{
    twins s = twins_create(N, 0.03, DECIMAL_SHIFTED, 2);
    apsp_graph *g = graph_of(&s.compressed, NULL);
    apsp_options *options = options_of("threads=4 kernel=dijkstra");
    static gathered all;
    SUCCEEDS(apsp_solve_to_blocks(g, options, APSP_F64, gather, &all, &last_error));
    double *expected = distances_of(g, "kernel=reference");
    assert_int_equal(all.rows, N);
    assert_false(all.overlapped);
    assert_memory_equal(all.cells, expected, sizeof all.cells);
    free(expected);
    apsp_options_free(options);
    apsp_graph_free(g);
    twins_free(&s);
}

TEST(opportunities_must_suit_the_graph)
{
    apsp_graph *g;
    apsp_statistics *figures;
    apsp_options *options = options_of("decay=0");
    SUCCEEDS(apsp_graph_from_edges(2, 1, I32(0), I32(1), ABSENT, ABSENT, NULL, &g, &last_error));
    REFUSED(apsp_stats(g, options, &figures, &last_error), "--opportunities");
    SUCCEEDS(apsp_options_set_opportunities(options, I32(1, 2, 3), 3, &last_error));
    REFUSED(apsp_stats(g, options, &figures, &last_error), "the graph has 2 vertices");
    SUCCEEDS(apsp_options_set_opportunities(options, F32(1, 2), 2, &last_error));
    REFUSED(apsp_options_set_opportunities(options, I64(1, -2), 2, &last_error), "[1] is -2");
    REFUSED(apsp_options_set_opportunities(options, F64(NAN, 2), 2, &last_error), "[0] is nan");
    SUCCEEDS(apsp_stats(g, options, &figures, &last_error));
    assert_true(figures->accessibility[0] == 3 && figures->accessibility[1] == 2);
    apsp_statistics_free(figures);
    apsp_options_free(options);
    apsp_graph_free(g);
}

TEST(a_result_file_opens_and_shows_damage)
{
    const scratch_file file = scratch_with("");
    apsp_graph *g = chain_of(I32(1, 2, 4));
    apsp_options *options = options_of("");
    apsp_result *result;
    REFUSED(apsp_result_open(file.path, &result, &last_error), file.path);
    set_list(options, "sources", I32(1, 0), 2);
    SUCCEEDS(apsp_solve_to_file(g, options, APSP_AUTO, file.path, &last_error));
    SUCCEEDS(apsp_result_open(file.path, &result, &last_error));
    assert_int_equal(apsp_result_rows(result), 2);
    assert_int_equal(apsp_result_columns(result), 4);
    assert_int_equal(apsp_result_type(result), APSP_F32);
    assert_string_equal(apsp_result_source(result, 0), "1");
    assert_string_equal(apsp_result_target(result, 3), "3");
    assert_null(apsp_result_source(result, 2));
    SUCCEEDS(apsp_result_check(result, NULL, &last_error));

    float row[4];
    FILE *stream = fopen(file.path, "r+");
    assert_int_equal(fseek(stream, (long)apsp_result_offset(result), SEEK_SET), 0);
    assert_int_equal(fread(row, sizeof row, 1, stream), 1);
    assert_memory_equal(row, F32(INFINITY, 0, 2, 6).data, sizeof row);
    assert_int_equal(fseek(stream, 0, SEEK_CUR), 0);
    fputc(1, stream);
    fclose(stream);
    REFUSED(apsp_result_check(result, NULL, &last_error), "checksum");
    apsp_result_close(result);
    apsp_options_free(options);
    apsp_graph_free(g);
    remove(file.path);
}

TEST(a_named_profile_must_be_usable)
{
    apsp_graph *g = chain_of(ABSENT);
    apsp_options *options = options_of("profile=/dev/null kernel=tiled");
    double d[16];
    REFUSED(apsp_solve(g, options, APSP_F64, d, 16, &last_error), "cannot use the profile");
    apsp_options_free(options);
    apsp_graph_free(g);
}

static apsp_status edge_with_skims(const apsp_array *skims, size_t count, apsp_graph **g)
{
    return apsp_graph_with_skims(2, 1, I32(0), I32(1), I32(3), ABSENT, skims, count, NULL, g,
                                 &last_error);
}

TEST(skims_and_their_buffers_are_checked)
{
    apsp_graph *g;
    REFUSED(edge_with_skims(NULL, 1, &g), "skims");
    REFUSED(edge_with_skims(&ABSENT, 1, &g), "skims[0]");
    REFUSED(edge_with_skims(&ABSENT, 65, &g), "the most is 64");
    REFUSED(edge_with_skims((apsp_array[]){I32(1), F64(-1)}, 2, &g), "skims[1][0] must be finite");
    SUCCEEDS(edge_with_skims(&F64(0.5), 1, &g));
    float time[4];
    double toll[4];
    void *matrices[] = {time, toll};
    REFUSED(apsp_skims(g, NULL, APSP_AUTO, matrices, 1, 4, &last_error), "must be 2");
    REFUSED(apsp_skims(g, NULL, APSP_AUTO, matrices, 2, 3, &last_error), "the buffer holds 3");
    REFUSED(apsp_skims(g, NULL, APSP_AUTO, (void *[]){time, NULL}, 2, 4, &last_error), "holds 0");
    SUCCEEDS(apsp_skims(g, NULL, APSP_AUTO, matrices, 2, 4, &last_error));
    assert_memory_equal(time, F32(0, 3, INFINITY, 0).data, sizeof time);
    assert_memory_equal(toll, F64(0, 0.5, INFINITY, 0).data, sizeof toll);
    SUCCEEDS(apsp_solve(g, NULL, APSP_F64, toll, 4, &last_error));
    assert_true(toll[1] == 3);
    apsp_graph_free(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undirected_result_is_exactly_symmetric),
        cmocka_unit_test(f64_takes_weights_of_any_size),
        cmocka_unit_test(types_follow_the_weights),
        cmocka_unit_test(lists_and_a_cutoff_shape_the_result),
        cmocka_unit_test(a_negative_cycle_is_listed_as_far_as_it_fits),
        cmocka_unit_test(blocks_make_up_the_result_one_at_a_time),
        cmocka_unit_test(opportunities_must_suit_the_graph),
        cmocka_unit_test(a_result_file_opens_and_shows_damage),
        cmocka_unit_test(skims_and_their_buffers_are_checked),
        cmocka_unit_test(a_named_profile_must_be_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
