/* Searches from many sources at once (see kernels/search.h), for graphs that do not collapse. */
#include <string.h>

#include "base/memory.h"
#include "solver/engines/engine.h"
#include "solver/engines/lanes/leaves.h"
#include "solver/engines/lanes/setup.h"

static apsp_status accepts_equal_weights(const problem *p, failure *error)
{
    TRY(check_any_order(p, error));
    if (p->uniform)
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "--kernel bfs needs all weights%s to be equal, and not negative; count edges with "
                "--unweighted, or use --kernel bellman-ford",
                p->packed_bits ? ", and each further cost's values," : "");
}

static forecast size(const task *t)
{
    return t->machine.gpu ? estimate_gpu_searches(t) : estimate_cpu_searches(t);
}

static apsp_status search_all(void *setup, delivery *out)
{
    const task *t = &out->task;
    batch_order order;
    if (order_sources(t->problem, search_arcs(setup, t->problem), (uint32_t)search_width(t), &order,
                      out->context->error) == APSP_OK)
        (t->machine.gpu ? search_on_gpu : search_on_cpu)(setup, &order, out);
    free(order.rows);
    return status_of(out->context->error);
}

static apsp_status rows(void *setup, delivery *out)
{
    return out->task.problem->loads && !out->task.machine.gpu
               ? load_with_leaves_folded((row_maker){search_all, setup}, out)
               : search_all(setup, out);
}

static apsp_status order_rows(const task *t, uint32_t *rows, failure *error)
{
    batch_order order;
    if (order_sources(t->problem, &t->problem->arcs, (uint32_t)search_width(t), &order, error) ==
        APSP_OK)
        memcpy(rows, order.rows, t->problem->sources.count * sizeof *rows);
    free(order.rows);
    return status_of(error);
}

#define IN_LANES                                                                                   \
    .alternative = searching_from_targets, .size = size, .prepared_bytes = sizeof(search_setup),   \
    .prepare = search_setup_create, .release = search_setup_free, .rows = rows,                    \
    .order = order_rows

const method BFS_METHOD = {.accepts = accepts_equal_weights, IN_LANES};
const method BELLMAN_FORD_METHOD = {.accepts = check_any_order, IN_LANES};
