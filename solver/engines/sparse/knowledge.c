#include "solver/engines/sparse/knowledge.h"

#include "base/memory.h"

typedef struct {
    sparse_facts facts;
    elimination elimination;
    double pair_cost;    /* down to which it has gone */
    double cut_short_by; /* the rival's seconds, if they ended it; else infinity */
    hierarchy hierarchy;
} learnt;

sparse_facts facts_of(const task *t)
{
    if (t->knowledge)
        return ((const learnt *)t->knowledge)->facts;
    const problem *p = t->problem;
    const double n = p->arcs.vertex_count, arcs = (double)p->arcs.arc_count;
    return (sparse_facts){
        .height = 1,
        .upward_arcs = arcs / 2,
        .downward_arcs = arcs / 2,
        .seconds_to_come = (10 * n + 2 * arcs) / t->machine.speeds->cpu_joins,
        .peak_bytes = elimination_starting_bytes(&p->arcs, p->symmetric),
    };
}

const hierarchy *hierarchy_of(const task *t)
{
    return &((const learnt *)t->knowledge)->hierarchy;
}

/* The relaxations that the device does while one pair of neighbours is joined. */
static double pair_cost_on(const task *t, bool gpu)
{
    const machine_profile *speeds = t->machine.speeds;
    const double rate = gpu ? speeds->gpu_tiled[t->types.work]
                            : speeds->cpu_tiled[t->types.work] * t->machine.threads;
    return rate * (t->problem->symmetric ? 2 : 1) / speeds->cpu_joins;
}

/* Elimination first goes only as far as a GPU would want, which the CPU needs done anyway. While
 * the core does not fit it goes on by steps, since going to the end takes memory of its own. */
static double wanted_pair_cost(const task *t, const standing *now)
{
    const learnt *known = t->knowledge;
    const double own = pair_cost_on(t, t->machine.gpu);
    if (now->overflows && !known)
        return INFINITY;
    if (now->overflows && known->pair_cost <= own)
        return known->pair_cost > 1 ? known->pair_cost / 2 : 0;
    return !known && now->gpu_in_play ? fmax(own, pair_cost_on(t, true)) : own;
}

lesson sparse_wants(const task *t, const standing *now)
{
    const learnt *known = t->knowledge;
    if ((!known || known->elimination.remaining) &&
        wanted_pair_cost(t, now) < (known ? known->pair_cost : INFINITY))
        return LESSON_DECISIVE;
    /* An elimination that a small question cut short is begun again for a far larger one. */
    if (known && !known->elimination.remaining && now->rival_seconds > 4 * known->cut_short_by)
        return LESSON_DECISIVE;
    return known && !known->hierarchy.position && !now->overflows ? LESSON_DETAIL : LESSON_NONE;
}

static apsp_status eliminate_within(learnt *known, elimination_limits limits,
                                    const work_context *context)
{
    elimination *e = &known->elimination;
    TRY(eliminate(e, limits, context));
    const double core = core_bytes(e);
    known->facts = (sparse_facts){
        .core_size = e->vertex_count - e->eliminated_count,
        .trunk_end = e->vertex_count - e->eliminated_count,
        .height = 1,
        .last_degree = e->last_degree,
        .upward_arcs = (double)e->upward.count,
        .downward_arcs = (double)e->downward.count,
        .joins = e->joins,
        .peak_bytes = elimination_bytes(e) + ordered_bytes(e) + 2 * core,
        .hierarchy_bytes = ordered_bytes(e) + core,
    };
    return APSP_OK;
}

static apsp_status lay_out(learnt *known, bool exact, failure *error)
{
    const hierarchy *h = &known->hierarchy;
    TRY(hierarchy_create(&known->hierarchy, &known->elimination, exact, error));
    known->facts.trunk_end = h->trunk_end;
    known->facts.trunk_arcs = (double)h->downward.first[h->trunk_end];
    known->facts.height = h->height;
    return APSP_OK;
}

/* The first few degrees are quick, and show whether the graph collapses. */
apsp_status sparse_learn(void **knowledge, const task *t, const standing *now,
                         const work_context *context)
{
    enum { QUICK_DEGREE = 6 };
    const problem *p = t->problem;
    learnt *known = *knowledge;
    if (known && known->elimination.remaining && sparse_wants(t, now) == LESSON_DETAIL)
        return lay_out(known, p->arcs.exact, context->error);
    elimination_limits limits = {
        .pair_cost = wanted_pair_cost(t, now),
        .most_degree = QUICK_DEGREE,
        .most_joins = now->rival_seconds / 2 * t->machine.speeds->cpu_joins,
        .most_bytes = t->machine.memory - verifier_bytes(p, t->verify_rows, 1),
    };
    if (!known && !(*knowledge = known = allocate_zeroed(1, sizeof *known, context->error)))
        return APSP_ERR_MACHINE;
    hierarchy_free(&known->hierarchy);
    if (!known->elimination.remaining) {
        TRY(elimination_create(&known->elimination, &p->arcs, p->bound, context));
        TRY(eliminate_within(known, limits, context));
        now->glimpsed(now->state);
    }
    known->pair_cost = limits.pair_cost;
    limits.most_degree = INFINITY;
    TRY(eliminate_within(known, limits, context));
    known->cut_short_by = known->facts.joins > limits.most_joins ? now->rival_seconds : INFINITY;
    return APSP_OK;
}

void sparse_forget(void *knowledge, bool all)
{
    learnt *known = knowledge;
    elimination_free(&known->elimination);
    if (!all)
        return;
    hierarchy_free(&known->hierarchy);
    free(known);
}
