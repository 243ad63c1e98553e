#include "solver/share.h"

#include <string.h>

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

typedef struct {
    uint64_t graph, scope, method, work_type;
} plan_outline;

/* Arcs that lost to parallel ones are not in the graph, yet they bear on the stored type. */
static plan_outline outline_of(const plan *chosen)
{
    const problem *p = chosen->problem;
    return (plan_outline){hash_bytes(&chosen->dtype, sizeof chosen->dtype, hash_graph(p->graph)),
                          hash_scope(p, 0), (uint64_t)(chosen->method - METHODS),
                          chosen->work_type};
}

/* What a rank was told by name is used or refused, never swapped. */
static apsp_status check_can_follow(const solve_options *options, const method *m,
                                    number_type work_type, failure *error)
{
    const bool on_gpu = options->device == DEVICE_AUTO ? m->on_gpu : options->device == DEVICE_CUDA;
    if (on_gpu == m->on_gpu && (!options->kernel || strcmp(options->kernel, m->name) == 0) &&
        (options->work_type == TYPE_AUTO || options->work_type == work_type))
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "rank 0 runs %s on %s in %s, which rank %d's flags rule out; give every rank the "
                "same --kernel, --device and --work-type",
                m->name, m->on_gpu ? "cuda" : "cpu", type_name(work_type), options->ranks->rank);
}

apsp_status agree_on_plan(plan *chosen, const work_context *context)
{
    const problem *p = chosen->problem;
    const solve_options asked = chosen->options;
    failure *error = context->error;
    if (!asked.ranks)
        return APSP_OK;
    const plan_outline own = outline_of(chosen);
    plan_outline leaders = own;
    TRY(ranks_copy_from_leader(asked.ranks, &leaders, sizeof leaders, error));
    if (own.graph != leaders.graph || own.scope != leaders.scope)
        return FAIL(error, APSP_ERR_INPUT,
                    "rank %d read %s than rank 0; give every machine the same file",
                    asked.ranks->rank,
                    own.graph != leaders.graph ? "another graph"
                                               : "other --sources, --targets or --no-through");
    if (own.method == leaders.method && own.work_type == leaders.work_type)
        return APSP_OK;
    const method *m = &METHODS[leaders.method];
    solve_options following = asked;
    following.kernel = m->name;
    following.device = m->on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    following.work_type = (number_type)leaders.work_type;
    TRY(check_can_follow(&asked, m, following.work_type, error));
    plan_free(chosen);
    TRY(plan_create(chosen, p, &following, context));
    chosen->options = asked;
    return APSP_OK;
}
