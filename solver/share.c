#include "solver/share.h"

#include <string.h>

#include "base/memory.h"
#include "solver/problem/identity.h"

static void take_own_rows(share *part, const plan *chosen, const uint64_t *finished)
{
    const task *t = &chosen->task;
    const method *way = chosen->method;
    const ranks *all = t->machine.ranks;
    const uint32_t missing = t->problem->sources.count - part->rows_finished;
    uint32_t count = 0, *vertices = part->rows + t->problem->sources.count;
    for (uint64_t i = 0, met = 0; i < t->problem->sources.count; i++) {
        const uint32_t row = part->rows[i];
        if (finished && finished[row])
            continue;
        const int owner =
            way->owner ? way->owner(t, row) : (int)(met++ * (uint64_t)rank_count(all) / missing);
        if (owner == own_rank(all)) {
            vertices[count] = listed_vertex(t->problem->sources, row);
            part->rows[count++] = row;
        }
    }
    part->problem.sources = (vertex_list){vertices, count};
    part->needed = count > 0 || (way->owner && missing > 0);
}

/* Ranks may have eliminated differently, so the leader's order is the one that counts. */
apsp_status share_create(share *part, const plan *chosen, const uint64_t *finished, failure *error)
{
    const task *t = &chosen->task;
    const uint32_t count = t->problem->sources.count;
    const size_t rank_total = (size_t)rank_count(t->machine.ranks);
    *part = (share){.problem = *t->problem, .needed = true};
    for (uint32_t row = 0; finished && row < count; row++)
        part->rows_finished += finished[row] != 0;
    if (rank_total == 1 && part->rows_finished == 0)
        return APSP_OK;
    part->verify_rows =
        t->verify_rows == VERIFY_ALL ? VERIFY_ALL : (uint32_t)divide_up(t->verify_rows, rank_total);
    part->rows = allocate(2 * (size_t)count, sizeof *part->rows, error);
    if (!part->rows)
        return APSP_ERR_MACHINE;
    for (uint32_t row = 0; row < count; row++)
        part->rows[row] = row;
    if (chosen->method->order)
        TRY(chosen->method->order(t, part->rows, error));
    TRY(ranks_copy_from_leader(t->machine.ranks, part->rows, count * sizeof *part->rows, error));
    take_own_rows(part, chosen, finished);
    return APSP_OK;
}

apsp_status count_rows_before(const share *part, const uint64_t *finished, const task *t,
                              uint32_t *before, failure *error)
{
    const ranks *all = t->machine.ranks;
    uint64_t *missing = allocate_zeroed((size_t)rank_count(all), sizeof *missing, error);
    if (!missing)
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; part->rows && i < part->problem.sources.count; i++)
        missing[own_rank(all)] += !finished || !finished[part->rows[i]];
    ranks_combine(all, missing, (size_t)rank_count(all), COMBINE_SUM, error);
    *before = 0;
    for (uint32_t row = 0; finished && row < t->problem->sources.count; row++)
        *before += finished[row] != 0;
    for (int rank = 0; rank < own_rank(all); rank++)
        *before += (uint32_t)missing[rank];
    free(missing);
    return status_of(error);
}

/* What a rank was told by name is used or refused, never swapped. */
static apsp_status follow(solve_options *options, const engine *e, number_type work_type,
                          bool is_underlying, failure *error)
{
    const device_choice device = e->on_gpu ? DEVICE_CUDA : DEVICE_CPU;
    if ((options->device != DEVICE_AUTO && options->device != device) ||
        (options->kernel && strcmp(options->kernel, e->name) != 0) ||
        (!is_underlying && options->work_type != TYPE_AUTO && options->work_type != work_type))
        return FAIL(
            error, APSP_ERR_INPUT,
            "rank 0 runs %s on %s in %s, which rank %d's flags rule out; give every rank the "
            "same --kernel, --device and --work-type",
            e->name, device_name(e), type_name(work_type), options->ranks->rank);
    options->kernel = e->name;
    options->device = device;
    *(is_underlying ? &options->underlying_type : &options->work_type) = work_type;
    return APSP_OK;
}

/* Arcs that lost to parallel ones are not in the graph, yet they bear on the stored type. */
apsp_status agree_on_plan(problem *p, const plan *chosen, arithmetic types, solve_options *options,
                          bool *differs, failure *error)
{
    p->graph_hash = hash_graph(p);
    struct {
        uint64_t graph, scope, engine, work_type;
    } own = {hash_bytes(&types.stored, sizeof types.stored, p->graph_hash), hash_scope(p, 0),
             (uint64_t)(chosen->engine - ENGINES), chosen->task.types.work},
      leaders = own;
    TRY(ranks_copy_from_leader(options->ranks, &leaders, sizeof leaders, error));
    if (own.graph != leaders.graph || own.scope != leaders.scope)
        return FAIL(error, APSP_ERR_INPUT,
                    "rank %d read %s than rank 0; give every machine the same file",
                    options->ranks->rank,
                    own.graph != leaders.graph ? "another graph"
                                               : "other --sources, --targets or --no-through");
    *differs = own.engine != leaders.engine || own.work_type != leaders.work_type;
    return follow(options, &ENGINES[leaders.engine], (number_type)leaders.work_type, p->underlying,
                  error);
}
