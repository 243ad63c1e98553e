/* A wrong predecessor, put in wherever predecessors are found, fails verification. */
#include <stdlib.h>

#include "solver/sinks/skimmer.h"
#include "tests/api/calling.h"

enum { N = 150, VICTIM = 7 };

static int injuries;
static bool injuring;

/* The linker's --wrap fixes these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(find_parents) __real_find_parents, __wrap_find_parents;
__typeof__(trace_row) __real_trace_row, __wrap_trace_row;
__typeof__(skimmer_take_totals) __real_skimmer_take_totals, __wrap_skimmer_take_totals;

/* Another vertex than the true predecessor and the victim itself. */
static uint32_t injured(uint32_t parent)
{
    if (!injuring)
        return parent;
    __atomic_fetch_add(&injuries, 1, __ATOMIC_RELAXED);
    return parent == 0 ? 1 : 0;
}

void __wrap_find_parents(const network *net, tie_rule ties, const weight *distances,
                         uint32_t source, uint32_t *parents, uint32_t *queue)
{
    __real_find_parents(net, ties, distances, source, parents, queue);
    parents[VICTIM] = injured(parents[VICTIM]);
}

apsp_status __wrap_trace_row(tracer *t, uint32_t source, row_cells cells, number_type type,
                             bool wants_totals, failure *error)
{
    TRY(__real_trace_row(t, source, cells, type, wants_totals, error));
    t->parents[VICTIM] = injured(t->parents[VICTIM]);
    return APSP_OK;
}

apsp_status __wrap_skimmer_take_totals(delivery *from, int worker, uint32_t row,
                                       weight *const *planes)
{
    weight *tail = &planes[1 + ((const skimmer *)from->skimmer_state)->map->words][VICTIM];
    tail->units = injured((uint32_t)tail->units);
    return __real_skimmer_take_totals(from, worker, row, planes);
}
// NOLINTEND(bugprone-reserved-identifier)

static void expect_caught(const apsp_matrix *matrix, const char *settings, size_t source_count)
{
    static int32_t found[N * N];
    int32_t sources[N];
    for (int32_t v = 0; v < N; v++)
        sources[v] = v;
    apsp_options *options = options_of(settings);
    SUCCEEDS(apsp_options_set_vertices(options, "sources", (apsp_array){sources, APSP_I32},
                                       source_count, &last_error));
    apsp_graph *g = graph_of(matrix, NULL);
    injuring = false;
    SUCCEEDS(apsp_predecessors(g, options, found, source_count * N, &last_error));
    injuring = true;
    injuries = 0;
    FAILS(apsp_predecessors(g, options, found, source_count * N, &last_error),
          APSP_ERR_VERIFICATION, "predecessor");
    assert_true(injuries > 0);
    apsp_graph_free(g);
    apsp_options_free(options);
}

TEST(wrong_predecessors_are_caught)
{
    for (weight_kind kind = WHOLE; kind <= REAL_SHIFTED; kind++) {
        twins thin = twins_create(N, 0.05, kind, kind), full = twins_create(N, 0.9, kind, kind);
        expect_caught(&thin.compressed, "device=cpu kernel=sparse", N);
        expect_caught(&thin.compressed, "device=cpu kernel=dijkstra", N);
        expect_caught(&full.dense, "device=cpu", N);
        expect_caught(&full.dense, "device=cpu", 3);
        twins_free(&thin);
        twins_free(&full);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(wrong_predecessors_are_caught)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
