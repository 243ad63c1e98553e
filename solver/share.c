#include "solver/share.h"

#include "base/memory.h"
#include "solver/dense.h"
#include "solver/identity.h"
#include "solver/layout.h"
#include "solver/sweep_setup.h"

/* A sweep is quickest over sources that are neighbours in the hierarchy. Ranks may have eliminated
 * differently, so the leader's order is the one that counts. */
static apsp_status order_for_sharing(const plan *chosen, uint32_t *order, failure *error)
{
    const uint32_t count = chosen->problem->sources.count;
    if (chosen->method->eliminates)
        TRY(order_rows(chosen, order, error));
    for (uint32_t row = 0; !chosen->method->eliminates && row < count; row++)
        order[row] = row;
    return ranks_copy_from_leader(chosen->options.ranks, order, count * sizeof *order, error);
}

static void take_own_rows(share *part, const plan *chosen, const uint64_t *finished,
                          uint32_t missing)
{
    const problem *p = chosen->problem;
    const ranks *all = chosen->options.ranks;
    const bool dense = chosen->method->run == run_dense;
    uint32_t count = 0;
    for (uint64_t i = 0, met = 0; i < p->sources.count; i++) {
        const uint32_t row = part->rows[i];
        if (finished && finished[row])
            continue;
        const int owner = dense ? owner_of_row(all, departure_of_row(p, row))
                                : (int)(met++ * (uint64_t)rank_count(all) / missing);
        part->rows_before += owner < own_rank(all);
        if (owner == own_rank(all)) {
            part->vertices[count] = listed_vertex(p->sources, row);
            part->rows[count++] = row;
        }
    }
    part->problem.sources = (vertex_list){part->vertices, count};
    part->needed = count > 0 || (dense && missing > 0);
}

apsp_status share_create(share *part, const plan *chosen, const uint64_t *finished, failure *error)
{
    const uint32_t count = chosen->problem->sources.count;
    const size_t rank_total = (size_t)rank_count(chosen->options.ranks);
    *part = (share){.problem = *chosen->problem, .plan = *chosen, .needed = true};
    part->plan.problem = &part->problem;
    for (uint32_t row = 0; finished && row < count; row++)
        part->rows_before += finished[row] != 0;
    if (rank_total == 1 && part->rows_before == 0)
        return APSP_OK;
    part->plan.early_rows = NULL;
    if (chosen->options.verify_rows != VERIFY_ALL)
        part->plan.options.verify_rows =
            (uint32_t)divide_up(chosen->options.verify_rows, rank_total);
    part->rows = allocate(count, sizeof *part->rows, error);
    part->vertices = allocate(count, sizeof *part->vertices, error);
    if (!part->rows || !part->vertices)
        return APSP_ERR_MACHINE;
    TRY(order_for_sharing(chosen, part->rows, error));
    take_own_rows(part, chosen, finished, count - part->rows_before);
    return APSP_OK;
}

void share_free(share *part)
{
    free(part->rows);
    free(part->vertices);
}

apsp_status agree_on_plan(plan *chosen, const work_context *context)
{
    const problem *p = chosen->problem;
    solve_options options = chosen->options;
    if (!options.ranks)
        return APSP_OK;
    const uint64_t own[] = {hash_graph(p->graph), (uint64_t)(chosen->method - METHODS),
                            chosen->work_type};
    uint64_t leaders[] = {own[0], own[1], own[2]};
    TRY(ranks_copy_from_leader(options.ranks, leaders, sizeof leaders, context->error));
    if (own[0] != leaders[0])
        return FAIL(context->error, APSP_ERR_INPUT,
                    "rank %d read another graph than rank 0; give every machine the same file",
                    options.ranks->rank);
    if (own[1] == leaders[1] && own[2] == leaders[2])
        return APSP_OK;
    const solve_options asked = options;
    options.kernel = METHODS[leaders[1]].name;
    options.device = METHODS[leaders[1]].on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    options.work_type = (number_type)leaders[2];
    plan_free(chosen);
    TRY(plan_create(chosen, p, &options, context));
    chosen->options = asked;
    return APSP_OK;
}
