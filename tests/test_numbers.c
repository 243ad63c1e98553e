/* Exactness, the choice of types, and negative weights, against answers known by hand. */
#include <string.h>

#include "base/random.h"
#include "tests/support.h"

typedef struct {
    const char *arcs;
    number_type asked_dtype, asked_work_type;
    number_type dtype, work_type;
    bool exact;
    long double from_0_to_2;
} accepted;

static void expect_solved(const accepted *row)
{
    graph g = graph_from_text(row->arcs);
    solve_options options = options_named("tiled");
    options.dtype = row->asked_dtype;
    options.work_type = row->asked_work_type;
    trial t;
    trial_solve(&t, &g, NULL, &options);
    if (t.solver.plan.task.types.stored != row->dtype ||
        t.solver.plan.task.types.work != row->work_type ||
        t.solver.plan.task.types.exact != row->exact ||
        trial_distance(&t, 0, 2) != row->from_0_to_2)
        fail_msg("%s: stored as %s, computed in %s, exact %d: %.20Lg", row->arcs,
                 type_name(t.solver.plan.task.types.stored),
                 type_name(t.solver.plan.task.types.work), t.solver.plan.task.types.exact,
                 trial_distance(&t, 0, 2));
    trial_free(&t);
    graph_free(&g);
}

static void types_follow_the_weights(void **state)
{
    (void)state;
    static const accepted rows[] = {
        {"0 1 16383; 1 2 16383", 0, 0, TYPE_F32, TYPE_U16, true, 32766},
        {"0 1 16383; 1 2 16384", 0, 0, TYPE_F32, TYPE_I32, true, 32767},
        {"0 1 8388608; 1 2 8388608", 0, 0, TYPE_F32, TYPE_I32, true, 16777216},
        {"0 1 8388608; 1 2 8388609", 0, 0, TYPE_F64, TYPE_I32, true, 16777217},
        {"0 1 1073741822; 1 2 1", 0, 0, TYPE_F64, TYPE_F64, true, 1073741823},
        {"0 1 9007199254740992; 1 2 1", 0, 0, TYPE_I64, TYPE_I64, true, 9007199254740993.0L},
        {"0 1 4611686018427387901; 1 2 1", 0, 0, TYPE_I64, TYPE_I64, true, 4611686018427387902.0L},
        {"0 1 -9007199254740992; 1 2 -1", 0, 0, TYPE_I64, TYPE_U16, true, -9007199254740993.0L},
        {"0 1 0.1; 1 2 0.2", 0, 0, TYPE_F64, TYPE_U16, true, 0.3},
        {"0 1 9000000.1; 1 2 0.000000001", 0, 0, TYPE_F64, TYPE_F64, true, 9000000.100000001},
        {"0 1 0.1; 1 2 0.0000000002", 0, 0, TYPE_F64, TYPE_F64, false, 0.1 + 0.0000000002},
        {"0 1 10000000.1; 1 2 0.000000001", 0, 0, TYPE_F64, TYPE_F64, false,
         10000000.1 + 0.000000001},
        {"0 1 1e300; 1 2 1e300", 0, 0, TYPE_F64, TYPE_F64, false, 2e300},
        /* A huge arc that no shortest path needs costs neither speed nor exactness. */
        {"0 1 0.1; 1 2 0.2; 2 0 0.5; 0 2 1e30", 0, 0, TYPE_F64, TYPE_U16, true, 0.3},
        {"0 1 1; 1 2 2; 2 0 5; 0 2 9223372036854775807", 0, 0, TYPE_I64, TYPE_U16, true, 3},
        {"0 1 0.3; 1 2 -0.1; 2 0 -0.2", 0, 0, TYPE_F64, TYPE_U16, true, 0.2},
        {"0 1 65533; 1 2 1", TYPE_U16, 0, TYPE_U16, TYPE_I32, true, 65534},
        {"0 1 -5; 1 2 1", TYPE_I32, 0, TYPE_I32, TYPE_U16, true, -4},
        {"2 1 5; 1 0 1", TYPE_I32, 0, TYPE_I32, TYPE_U16, true, INFINITY},
        {"0 1 16777216; 1 2 3", TYPE_F32, 0, TYPE_F32, TYPE_I32, true, 16777220},
        {"0 1 16777216; 1 2 3", TYPE_F32, TYPE_F32, TYPE_F32, TYPE_F32, false, 16777220},
        {"0 1 9007199254740993; 1 2 2", TYPE_F64, 0, TYPE_F64, TYPE_I64, true, 0x1p53 + 4},
        {"0 1 4611686018427387904; 1 2 1", TYPE_F64, 0, TYPE_F64, TYPE_F64, false, 0x1p62},
        {"0 1 1e308; 1 2 1e308", TYPE_F64, 0, TYPE_F64, TYPE_F64, false, INFINITY},
        {"0 1 1e-60; 1 2 0.5", TYPE_F32, 0, TYPE_F32, TYPE_F64, false, 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_solved(&rows[i]);
}

static void lost_digits_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *arcs;
        number_type dtype, work_type;
        const char *words;
    } rows[] = {
        {"0 1 4611686018427387902; 1 2 1", 0, 0, "too large"},
        {"0 1 -9000000000000000001; 1 2 1", 0, 0, "too large"},
        {"0 1 -3000000000000000000; 1 2 -3000000000000000000", 0, 0, "too large"},
        {"0 1 1e308; 1 2 1e308", 0, 0, "too large"},
        {"0 1 0.5", TYPE_I32, 0, "fractional"},
        {"0 1 65534; 1 2 1", TYPE_U16, 0, "from \"0\" to \"2\""},
        {"0 1 -1", TYPE_U16, 0, "cannot hold"},
        {"0 1 2147483647", TYPE_I32, 0, "cannot hold"},
        {"0 1 1e39", TYPE_F32, 0, "cannot hold"},
        {"0 1 32767", 0, TYPE_U16, "--work-type u16"},
        {"0 1 16777217", 0, TYPE_F32, "--dtype f32"},
        {"0 1 9007199254740993", 0, TYPE_F64, "--work-type f64"},
        {"0 1 0.12345678912", 0, TYPE_I64, "need f64"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        graph g = graph_from_text(rows[i].arcs);
        solve_options options = options_named("tiled");
        options.dtype = rows[i].dtype;
        options.work_type = rows[i].work_type;
        trial t;
        if (trial_plan(&t, &g, NULL, &options) == APSP_OK)
            trial_run(&t);
        if (t.error.status != APSP_ERR_INPUT || !strstr(t.error.message, rows[i].words))
            fail_msg("%s: status %d, %s", rows[i].arcs, t.error.status, t.error.message);
        trial_free(&t);
        graph_free(&g);
    }
}

static void the_bound_covers_every_distance(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 300; seed++) {
        graph g = random_graph((random_recipe){2 + seed % 60, .degree = 0.5 + seed % 7 * 0.4,
                                               .undirected = seed % 3 == 0, .heaviest = 100000,
                                               .seed = seed});
        const solve_options options = options_named("reference");
        trial t; /* verification, which ignores the bound, would notice a dropped arc */
        trial_solve(&t, &g, NULL, &options);
        for (uint32_t i = 0; i < g.arcs.vertex_count; i++)
            for (uint32_t j = 0; j < g.arcs.vertex_count; j++)
                assert_true(isinf(trial_distance(&t, i, j)) ||
                            trial_distance(&t, i, j) <= t.solver.problem.bound.units);
        trial_free(&t);
        graph_free(&g);
    }
}

enum { SMALL = 9, ABSENT = 1000000 };

/* Floyd-Warshall on the signed weights themselves; returns false for a negative cycle. */
static bool close_signed(int64_t d[SMALL][SMALL])
{
    for (int k = 0; k < SMALL; k++)
        for (int i = 0; i < SMALL; i++)
            for (int j = 0; j < SMALL; j++)
                if (d[i][k] != ABSENT && d[k][j] != ABSENT)
                    d[i][j] = MIN(d[i][j], d[i][k] + d[k][j]);
    for (int v = 0; v < SMALL; v++)
        if (d[v][v] < 0)
            return false;
    return true;
}

static graph random_signed_graph(uint64_t seed, int64_t arcs[SMALL][SMALL])
{
    graph_builder builder = {0};
    failure error = {0};
    for (uint32_t i = 0; i < SMALL; i++) {
        for (uint32_t j = 0; j < SMALL; j++) {
            arcs[i][j] = random_below(&seed, 4) ? ABSENT : (int64_t)random_below(&seed, 24) - 4;
            if (arcs[i][j] != ABSENT)
                builder_add(&builder, i, j, real_weight((double)arcs[i][j] / 10), false, &error);
        }
        arcs[i][i] = MIN(arcs[i][i], 0);
    }
    return finish_graph(&builder, SMALL);
}

static void negative_weights_give_distances_or_a_real_cycle(void **state)
{
    (void)state;
    int cycles = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        int64_t arcs[SMALL][SMALL], closed[SMALL][SMALL], around = 0;
        graph g = random_signed_graph(seed, arcs);
        memcpy(closed, arcs, sizeof arcs);
        const solve_options options = options_named("tiled");
        trial t;
        if (close_signed(closed)) {
            trial_solve(&t, &g, NULL, &options);
            for (uint32_t i = 0; i < SMALL; i++)
                for (uint32_t j = 0; j < SMALL; j++)
                    assert_true(trial_distance(&t, i, j) ==
                                (closed[i][j] == ABSENT ? INFINITY : (double)closed[i][j] / 10));
        } else {
            assert_int_equal(trial_plan(&t, &g, NULL, &options), APSP_ERR_NEGATIVE_CYCLE);
            const potential *found = &t.solver.problem.shift;
            for (uint32_t i = 0; i < found->cycle_length; i++)
                around += arcs[found->cycle[i]][found->cycle[(i + 1) % found->cycle_length]];
            assert_true(around < 0);
            cycles++;
        }
        trial_free(&t);
        graph_free(&g);
    }
    assert_in_range(cycles, 100, 500);
}

static void a_zero_cycle_of_long_decimals_is_not_negative(void **state)
{
    (void)state;
    graph g = graph_from_text(
        "0 1 0.0000000003; 1 2 -0.0000000001; 2 0 -0.0000000002; 2 3 0.3; 3 4 -0.1; 4 2 -0.2");
    const solve_options options = options_named("tiled");
    trial t;
    trial_solve(&t, &g, NULL, &options);
    assert_false(t.solver.plan.task.types.exact);
    assert_true(fabsl(trial_distance(&t, 2, 4) - 0.2) < 1e-15);
    trial_free(&t);
    graph_free(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(types_follow_the_weights),
        cmocka_unit_test(lost_digits_are_refused),
        cmocka_unit_test(the_bound_covers_every_distance),
        cmocka_unit_test(negative_weights_give_distances_or_a_real_cycle),
        cmocka_unit_test(a_zero_cycle_of_long_decimals_is_not_negative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
