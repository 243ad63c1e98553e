/* As caller.c, for the functions, options and members that release 0.2.0 added. */
#include <apsp.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { N = 3, CELLS = N * N };

static apsp_error error;
static const apsp_array ABSENT = {0};
static const int32_t TAILS[] = {0, 1, 0}, HEADS[] = {1, 2, 2};
static const double WEIGHTS[] = {1, 2, 7}, TOLLS[] = {10, 20, 1};

static void succeeds(apsp_status status)
{
    if (status != APSP_OK)
        fail_msg("status %d: %s", status, error.message);
}

static apsp_array reals(const double *values)
{
    return (apsp_array){values, APSP_F64};
}

static apsp_array indices(const int32_t *values)
{
    return (apsp_array){values, APSP_I32};
}

static apsp_options *options_with(const char *name, const char *value)
{
    apsp_options *options = NULL;
    succeeds(apsp_options_create(&options, &error));
    succeeds(apsp_options_set(options, name, value, &error));
    return options;
}

static apsp_graph *triangle(size_t skim_count)
{
    apsp_graph *g = NULL;
    apsp_options *options = options_with("keep-edges", "true");
    const apsp_array tolls = reals(TOLLS);
    succeeds(apsp_graph_with_skims(N, 3, indices(TAILS), indices(HEADS), reals(WEIGHTS), ABSENT,
                                   &tolls, skim_count, options, &g, &error));
    succeeds(apsp_graph_prepare(g, &error));
    apsp_options_free(options);
    return g;
}

static void option_names(void **state)
{
    (void)state;
    static const char *const settings[][2] = {
        {"keep-edges", "true"}, {"direction", "way"}, {"reverse-weight", "back"},
        {"labels", "name"},     {"harmonic", "true"}, {"histogram", "4"},
        {"reverse", "true"},    {"decay", "0.5"},
    };
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        apsp_options_free(options_with(settings[i][0], settings[i][1]));
}

static void skims_of_arrays_and_of_a_file(void **state)
{
    (void)state;
    apsp_graph *g = triangle(1);
    apsp_type types[2] = {APSP_AUTO, APSP_AUTO};
    double lengths[CELLS] = {0}, tolls[CELLS] = {0};
    succeeds(apsp_skim_types(g, NULL, types, 2, &error));
    assert_true(types[0] == APSP_F32 && types[1] == APSP_F32);
    succeeds(apsp_skims(g, NULL, APSP_F64, (void *[]){lengths, tolls}, 2, CELLS, &error));
    assert_true(lengths[2] == 3 && tolls[2] == 30);
    apsp_graph_free(g);

    apsp_options *options = options_with("weight", "minutes");
    double minutes[16] = {0}, miles[16] = {0};
    succeeds(apsp_options_add_skim(options, "miles", &error));
    succeeds(apsp_graph_read(TESTS "/compatibility/inputs/roads.csv", options, &g, &error));
    succeeds(apsp_skims(g, NULL, APSP_F64, (void *[]){minutes, miles}, 2, 16, &error));
    assert_true(minutes[3] == 4 && miles[3] == 33);
    apsp_options_free(options);
    apsp_graph_free(g);
}

static int take_pairs(void *state, size_t row, size_t count, const uint32_t *columns,
                      const void *distances)
{
    for (size_t i = 0; i < count; i++)
        ((double *)state)[row * N + columns[i]] = ((const double *)distances)[i];
    return 0;
}

static void new_weights_and_pairs(void **state)
{
    (void)state;
    apsp_graph *g = triangle(0), *changed = NULL;
    apsp_pair_callback *callback = take_pairs;
    double found[CELLS] = {0};
    const double expected[CELLS] = {0, 10, 1, 0, 0, 20, 0, 0, 0};
    succeeds(apsp_graph_with_weights(g, 3, reals(TOLLS), ABSENT, NULL, &changed, &error));
    succeeds(apsp_solve_to_pairs(changed, NULL, APSP_F64, callback, found, &error));
    assert_memory_equal(found, expected, sizeof expected);
    apsp_graph_free(changed);
    apsp_graph_free(g);
}

static void statistics(void **state)
{
    (void)state;
    apsp_graph *g = triangle(0);
    apsp_options *options = options_with("harmonic", "true");
    apsp_statistics *s = NULL;
    succeeds(apsp_options_set_opportunities(options, reals(TOLLS), N, &error));
    succeeds(apsp_stats(g, options, &s, &error));
    assert_true(s->reachable_pairs == 3 && s->distance_sum == 6 && s->diameter == 3);
    assert_true(s->mean_distance == 2 && fabs(s->efficiency - 11.0 / 36) < 1e-9);
    assert_true(s->row_count == N && s->reach[0] == 2 && s->eccentricity.type == APSP_I64);
    assert_true(((const int64_t *)s->eccentricity.data)[0] == 3);
    assert_true(s->closeness[1] == 0.5 && s->harmonic[1] == 0.25 && s->accessibility[1] == 21);
    assert_non_null(strstr(s->json, "\"diameter\""));
    apsp_statistics_free(s);
    apsp_options_free(options);
    apsp_graph_free(g);
}

static int judge_route(void *state, size_t index, const apsp_route *route)
{
    *(int *)state += index == 0 && route->distance == 3 && route->weight == 3 &&
                     route->vertex_count == 3 && route->vertices[1] == 1 && route->edges[1] == 1;
    return 0;
}

static void routes(void **state)
{
    (void)state;
    apsp_graph *g = triangle(0);
    apsp_route_callback *callback = judge_route;
    int right = 0;
    succeeds(apsp_routes(g, NULL, indices(TAILS), indices(&HEADS[2]), 1, callback, &right, &error));
    assert_int_equal(right, 1);
    apsp_graph_free(g);
}

static void betweenness(void **state)
{
    (void)state;
    apsp_graph *g = triangle(0);
    apsp_loads *loads = NULL;
    succeeds(apsp_betweenness(g, NULL, &loads, &error));
    assert_true(loads->vertices[1] == 1 && loads->edge_count == 3);
    assert_true(loads->tails[1] == 1 && loads->heads[1] == 2 && loads->edges[1] == 2);
    assert_null(loads->reverse);
    apsp_loads_free(loads);
    apsp_graph_free(g);
}

static void count_warning(void *state, const char *message)
{
    *(int *)state += message[0] != '\0';
}

static void flows_of_each_form_of_trips(void **state)
{
    (void)state;
    const int32_t origins[] = {0, 2, 1}, destinations[] = {2, 0, 1};
    const double amounts[] = {5, 2, 1}, matrix[CELLS] = {0, 0, 5, 0, 1, 0, 2, 0, 0};
    const apsp_trips forms[] = {
        {3, reals(amounts), indices(origins), indices(destinations), NULL},
        {.count = CELLS, .amounts = reals(matrix)},
        {.path = TESTS "/compatibility/inputs/numbered_trips.txt"},
    };
    apsp_graph *g = triangle(0);
    apsp_options *options = options_with("device", "cpu");
    apsp_warning_callback *callback = count_warning;
    int warnings = 0;
    apsp_options_set_warnings(options, callback, &warnings);
    for (int i = 0; i < 3; i++) {
        apsp_loads *loads = NULL;
        succeeds(apsp_flows(g, options, &forms[i], &loads, &error));
        assert_true(loads->edges[0] == 5 && loads->reverse[0] == 0 && loads->total_cost == 15);
        assert_true(loads->trips == 8 && loads->unrouted_trips == 2 &&
                    loads->intrazonal_trips == 1);
        assert_non_null(strstr(loads->json, "\"total_cost\""));
        apsp_loads_free(loads);
    }
    assert_int_equal(warnings, 3);
    apsp_options_free(options);
    apsp_graph_free(g);
}

static void a_gpu_that_is_not_there(void **state)
{
    (void)state;
    apsp_gpu gpu = {.free_bytes = 0};
    size_t count = 999;
    assert_int_equal(sizeof gpu.name, 256);
    assert_int_not_equal(apsp_device(999, &gpu, &count, &error), APSP_OK);
    assert_true(count < 999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(option_names),
        cmocka_unit_test(skims_of_arrays_and_of_a_file),
        cmocka_unit_test(new_weights_and_pairs),
        cmocka_unit_test(statistics),
        cmocka_unit_test(routes),
        cmocka_unit_test(betweenness),
        cmocka_unit_test(flows_of_each_form_of_trips),
        cmocka_unit_test(a_gpu_that_is_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
