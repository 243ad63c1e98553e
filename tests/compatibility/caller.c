/* A user's program, written for release 0.1.0: it calls every function and sets every option.
 * Compiled against that release's header, it tests the library's binary interface; against the
 * current one, that such a program still compiles. */
#include <apsp.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { N = 3, CELLS = N * N };

static apsp_error error;
static const apsp_array ABSENT = {0};
static const int32_t TAILS[] = {0, 1, 0};
static const int64_t HEADS[] = {1, 2, 2};
static const double WEIGHTS[] = {0.1, 0.2, 7};
static const double DISTANCES[CELLS] = {0, 0.1, 0.3, INFINITY, 0, 0.2, INFINITY, INFINITY, 0};

static void succeeds(apsp_status status)
{
    if (status != APSP_OK)
        fail_msg("status %d: %s", status, error.message);
}

static apsp_graph *triangle(apsp_array along)
{
    apsp_graph *g = NULL;
    succeeds(apsp_graph_from_edges(N, 3, (apsp_array){TAILS, APSP_I32},
                                   (apsp_array){.data = HEADS, .type = APSP_I64},
                                   (apsp_array){WEIGHTS, APSP_F64}, along, NULL, &g, &error));
    return g;
}

static void constants_and_version(void **state)
{
    (void)state;
    const int statuses[] = {APSP_OK,
                            APSP_ERR_MACHINE,
                            APSP_ERR_INPUT,
                            APSP_ERR_NEGATIVE_CYCLE,
                            APSP_ERR_VERIFICATION,
                            APSP_ERR_CANCELLED};
    const int types[] = {APSP_AUTO, APSP_U16, APSP_I32, APSP_F32, APSP_F64, APSP_I64};
    for (int i = 0; i < 6; i++) {
        assert_int_equal(statuses[i], i);
        assert_int_equal(types[i], i);
    }
    assert_int_equal(sizeof error.message, 2048);
    assert_non_null(strchr(apsp_version(), '.'));
}

static void option_names(void **state)
{
    (void)state;
    static const char *const settings[][2] = {
        {"directed", "true"},    {"undirected", "true"},    {"unweighted", "false"},
        {"unweighted", "true"},  {"zeros", "absent"},       {"format", "csv"},
        {"columns", "1,2"},      {"weight", "minutes"},     {"along", "miles"},
        {"kernel", "dijkstra"},  {"device", "cpu"},         {"work-type", "i64"},
        {"verify", "all"},       {"through-zones", "true"}, {"cutoff", "2.5"},
        {"device-memory", "1G"}, {"profile", "p.json"},     {"threads", "2"},
        {"memory", "512M"},
    };
    apsp_options *options = NULL;
    succeeds(apsp_options_create(&options, &error));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        succeeds(apsp_options_set(options, settings[i][0], settings[i][1], &error));
        succeeds(apsp_options_set(options, settings[i][0], NULL, &error));
    }
    assert_int_equal(apsp_options_set(options, "no-such-option", "1", &error), APSP_ERR_INPUT);
    assert_non_null(strstr(error.message, "no-such-option"));
    apsp_options_free(options);
}

static void lists_of_vertices(void **state)
{
    (void)state;
    const int32_t vertices[] = {0, 1, 2};
    const char *const names[] = {"sources", "no-through", "targets"};
    apsp_graph *g = triangle(ABSENT);
    apsp_options *options = NULL;
    succeeds(apsp_options_create(&options, &error));
    for (int i = 0; i < 3; i++)
        succeeds(apsp_options_set_vertices(options, names[i], (apsp_array){&vertices[i], APSP_I32},
                                           1, &error));
    float distance = 0;
    succeeds(apsp_solve(g, options, APSP_F32, &distance, 1, &error));
    assert_true(distance == 7);
    apsp_options_free(options);
    apsp_graph_free(g);
}

static int take_block(void *state, size_t first_row, size_t row_count, const void *distances)
{
    memcpy((double *)state + first_row * N, distances, row_count * N * sizeof(double));
    return 0;
}

static void buffer_blocks_and_predecessors(void **state)
{
    (void)state;
    apsp_graph *g = triangle(ABSENT);
    apsp_type type = APSP_AUTO;
    succeeds(apsp_auto_type(g, NULL, &type, &error));
    assert_int_equal(type, APSP_F64);

    double whole[CELLS] = {0}, blocks[CELLS] = {0};
    apsp_block_callback *callback = take_block;
    succeeds(apsp_solve(g, NULL, APSP_F64, whole, CELLS, &error));
    succeeds(apsp_solve_to_blocks(g, NULL, APSP_F64, callback, blocks, &error));
    assert_memory_equal(whole, DISTANCES, sizeof DISTANCES);
    assert_memory_equal(blocks, DISTANCES, sizeof DISTANCES);

    int32_t before[CELLS] = {0};
    const int32_t first_row[] = {APSP_NO_PREDECESSOR, 0, 1};
    succeeds(apsp_predecessors(g, NULL, before, CELLS, &error));
    assert_memory_equal(before, first_row, sizeof first_row);
    apsp_graph_free(g);
}

static void a_second_cost_in_each_integer_type(void **state)
{
    (void)state;
    const float tolls[] = {10, 20, 1};
    apsp_graph *g = triangle((apsp_array){tolls, APSP_F32});
    uint16_t u16[CELLS] = {0};
    int32_t i32[CELLS] = {0};
    int64_t i64[CELLS] = {0};
    succeeds(apsp_solve(g, NULL, APSP_U16, u16, CELLS, &error));
    succeeds(apsp_solve(g, NULL, APSP_I32, i32, CELLS, &error));
    succeeds(apsp_solve(g, NULL, APSP_I64, i64, CELLS, &error));
    assert_true(u16[2] == 30 && i32[2] == 30 && i64[2] == 30);
    assert_true(u16[3] == UINT16_MAX && i32[3] == INT32_MAX && i64[3] == INT64_MAX);
    apsp_graph_free(g);
}

static void matrices_and_a_batch(void **state)
{
    (void)state;
    const int32_t offsets[] = {0, 2, 3, 3}, heads[] = {1, 2, 2};
    const double weights[] = {0.1, 7, 0.2};
    const double by_column[] = {0, INFINITY, INFINITY, 0.1, 0, INFINITY, 7, 0.2, 0};
    const apsp_matrix matrices[] = {
        {.vertex_count = N,
         .weights = {weights, APSP_F64},
         .offsets = {offsets, APSP_I32},
         .heads = {heads, APSP_I32}},
        {.vertex_count = N,
         .weights = {by_column, APSP_F64},
         .row_stride = sizeof(double),
         .column_stride = N * sizeof(double)},
    };
    double batch[2][CELLS] = {{0}};
    succeeds(apsp_solve_batch(matrices, 2, NULL, APSP_F64, (void *[]){batch[0], batch[1]}, &error));
    for (int i = 0; i < 2; i++) {
        apsp_graph *g = NULL;
        double alone[CELLS] = {0};
        succeeds(apsp_graph_from_matrix(&matrices[i], NULL, &g, &error));
        succeeds(apsp_solve(g, NULL, APSP_F64, alone, CELLS, &error));
        assert_memory_equal(alone, DISTANCES, sizeof DISTANCES);
        assert_memory_equal(batch[i], DISTANCES, sizeof DISTANCES);
        apsp_graph_free(g);
    }
}

static int cancel(void *state, const char *stage, double fraction)
{
    *(int *)state += stage != NULL && fraction >= 0 && fraction <= 1;
    return 1;
}

static void reading_and_cancelling(void **state)
{
    (void)state;
    apsp_graph *g = NULL;
    succeeds(apsp_graph_read(TESTS "/compatibility/inputs/town.tntp", NULL, &g, &error));
    assert_int_equal(apsp_graph_vertex_count(g), N);
    assert_int_equal(apsp_graph_zone_count(g), 2);
    assert_string_equal(apsp_graph_label(g, 2), "3");

    apsp_options *options = NULL;
    apsp_progress_callback *callback = cancel;
    int calls = 0;
    double distances[CELLS];
    succeeds(apsp_options_create(&options, &error));
    apsp_options_set_progress(options, callback, &calls);
    assert_int_equal(apsp_solve(g, options, APSP_F64, distances, CELLS, &error),
                     APSP_ERR_CANCELLED);
    assert_int_equal(calls, 1);
    apsp_options_free(options);
    apsp_graph_free(g);

    succeeds(apsp_graph_read(TESTS "/compatibility/inputs/cycle.txt", NULL, &g, &error));
    assert_int_equal(apsp_solve(g, NULL, APSP_F64, distances, CELLS, NULL),
                     APSP_ERR_NEGATIVE_CYCLE);
    apsp_graph_free(g);
}

static void expect_result(const char *path, const char *const *labels)
{
    apsp_result *result = NULL;
    succeeds(apsp_result_open(path, &result, &error));
    succeeds(apsp_result_check(result, NULL, &error));
    assert_int_equal(apsp_result_rows(result), N);
    assert_int_equal(apsp_result_columns(result), N);
    assert_int_equal(apsp_result_type(result), APSP_F64);
    assert_string_equal(apsp_result_source(result, 0), labels[0]);
    assert_string_equal(apsp_result_target(result, 2), labels[2]);

    double distances[CELLS] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, (long)apsp_result_offset(result), SEEK_SET), 0);
    assert_int_equal(fread(distances, sizeof distances, 1, file), 1);
    assert_memory_equal(distances, DISTANCES, sizeof DISTANCES);
    fclose(file);
    apsp_result_close(result);
}

static void results_old_and_new(void **state)
{
    (void)state;
    const char *const labels[] = {"Mill, upper", "Brücke", "-7"};
    expect_result(TESTS "/fixtures/version1.bin", labels);

    char path[64];
    snprintf(path, sizeof path, "caller-%ld.bin", (long)getpid());
    apsp_graph *g = triangle(ABSENT);
    succeeds(apsp_graph_set_labels(g, labels, &error));
    succeeds(apsp_solve_to_file(g, NULL, APSP_AUTO, path, &error));
    expect_result(path, labels);
    remove(path);
    apsp_graph_free(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_and_version),
        cmocka_unit_test(option_names),
        cmocka_unit_test(lists_of_vertices),
        cmocka_unit_test(buffer_blocks_and_predecessors),
        cmocka_unit_test(a_second_cost_in_each_integer_type),
        cmocka_unit_test(matrices_and_a_batch),
        cmocka_unit_test(reading_and_cancelling),
        cmocka_unit_test(results_old_and_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
