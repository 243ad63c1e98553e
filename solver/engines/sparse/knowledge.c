/* Elimination goes by steps of rising degree, so that the planner can give it up after any. */
#include "solver/engines/sparse/knowledge.h"

#include "base/memory.h"
#include "graphs/contraction/pivot_order.h"
#include "solver/engines/sparse/trend.h"

typedef struct {
    elimination elimination; /* which is kept only while one question is planned */
    trend at;
    double ended_for; /* the least pair cost for which it has gone far enough; else infinity */
    double peak_bytes, hierarchy_bytes;
    hierarchy hierarchy;
    sparse_facts facts; /* once that is laid out */
} learnt;

/* The relaxations that the device does while one pair of neighbours is joined. Threads speed up
 * both on a CPU. They are left out for a GPU too, since the core must not depend on them. */
static double pair_cost_of(const task *t)
{
    const machine_profile *speeds = t->machine.speeds;
    const double rate = (t->machine.gpu ? speeds->gpu_tiled : speeds->cpu_tiled)[t->types.work];
    return rate * (t->problem->symmetric ? 2 : 1) / speeds->cpu_joins;
}

/* A share of the time is not divided, and a thread needs some vertices to itself. */
static double seconds_for(const task *t, double joins)
{
    enum { VERTICES_PER_THREAD = 4096 };
    const double serial = 0.08,
                 threads = fmin(t->machine.threads,
                                1 + (double)t->problem->arcs.vertex_count / VERTICES_PER_THREAD);
    return joins / t->machine.speeds->cpu_joins *
           (serial + (1 - serial) / parallel_gain(&t->machine, threads));
}

static double setup_joins(const task *t)
{
    return 2 * (double)t->problem->arcs.arc_count;
}

/* As if no degree ever rose. It would stop before it cost more than closing the whole. */
static double hoped_joins(const task *t)
{
    const double n = t->problem->arcs.vertex_count,
                 degree = (double)t->problem->arcs.arc_count / fmax(1, n);
    return setup_joins(t) + n * fmin(joins_at(degree), n * n / pair_cost_of(t));
}

static bool orders_core(const task *t, trend at)
{
    return worth_ordering(at, pair_cost_of(t), t->problem->symmetric);
}

static bool must_restart(const learnt *known)
{
    return !known->elimination.remaining && !known->hierarchy.position;
}

static bool may_go_on(const learnt *known, double pair_cost)
{
    return (known->elimination.remaining || !known->hierarchy.position) &&
           pair_cost < known->ended_for;
}

static sparse_facts facts_at(const task *t, const learnt *known, trend end)
{
    const bool orders = orders_core(t, end);
    const double share = orders ? likely_share(end) : 1;
    const double done = must_restart(known) ? -setup_joins(t) : known->at.joins;
    return (sparse_facts){
        .core_size = (uint32_t)end.core_size,
        .trunk_end = (uint32_t)end.core_size,
        .height = 1,
        .last_degree = (uint32_t)end.last_degree,
        .upward_arcs = end.upward_arcs,
        .downward_arcs = end.downward_arcs,
        .joins = end.joins,
        .seconds_to_come = seconds_for(t, end.joins - done) +
                           orders * ordering_joins(end) / t->machine.speeds->cpu_joins,
        .peak_bytes = known->peak_bytes + orders * pivot_order_bytes((uint32_t)end.core_size),
        .hierarchy_bytes = known->hierarchy_bytes,
        .share = {share, share},
    };
}

sparse_facts facts_of(const task *t)
{
    const learnt *known = t->knowledge;
    const problem *p = t->problem;
    if (!known)
        return (sparse_facts){
            .height = 1,
            .upward_arcs = (double)p->arcs.arc_count / 2,
            .downward_arcs = (double)p->arcs.arc_count / 2,
            .seconds_to_come = seconds_for(t, hoped_joins(t)),
            .peak_bytes = elimination_starting_bytes(&p->arcs, p->symmetric),
        };
    if (may_go_on(known, pair_cost_of(t)))
        return facts_at(t, known, extrapolate(known->at, pair_cost_of(t), INFINITY));
    return known->hierarchy.position ? known->facts : facts_at(t, known, known->at);
}

const hierarchy *hierarchy_of(const task *t)
{
    return &((const learnt *)t->knowledge)->hierarchy;
}

/* While the core does not fit it goes on by halves, since going to the end takes memory too. */
static double wanted_pair_cost(const task *t, const contest *now)
{
    const learnt *known = t->knowledge;
    if (!now->overflows || !known || known->ended_for > pair_cost_of(t))
        return pair_cost_of(t);
    return known->ended_for > 1 ? known->ended_for / 2 : 0;
}

static double step_degree(trend at)
{
    enum { FIRST_STEP = 6 };
    return fmax(FIRST_STEP, 1.4 * at.next_degree);
}

/* The first steps can make a graph look far harder than it is. So they are taken whatever the
 * forecast, as long as they come to a small part of the leader's time. */
static bool worth_a_look(const task *t, const contest *now)
{
    enum { TELLING_DEGREE = 14, LOOKS_PER_ANSWER = 12 };
    const learnt *known = t->knowledge;
    if (known && known->at.next_degree > TELLING_DEGREE)
        return false;
    const double joins =
        known
            ? setup_joins(t) + extrapolate(known->at, pair_cost_of(t), step_degree(known->at)).joins
            : hoped_joins(t);
    return LOOKS_PER_ANSWER * seconds_for(t, joins) < now->leader_seconds;
}

missing_fact sparse_wants(const task *t, const contest *now)
{
    const learnt *known = t->knowledge;
    if (known ? may_go_on(known, wanted_pair_cost(t, now)) : !now->overflows)
        return now->contends || worth_a_look(t, now) ? FACT_DECISIVE : FACT_NONE;
    return known && !known->hierarchy.position && !now->overflows ? FACT_DETAIL : FACT_NONE;
}

static apsp_status lay_out(learnt *known, const task *t, const work_context *context)
{
    failure *error = context->error;
    hierarchy *h = &known->hierarchy;
    sparse_facts *facts = &known->facts;
    *facts = facts_at(t, known, known->at);
    TRY(hierarchy_create(h, &known->elimination, context));
    facts->seconds_to_come = 0;
    facts->trunk_end = h->trunk_end;
    facts->trunk_arcs = (double)h->downward.first[h->trunk_end];
    facts->height = h->height;
    if (!orders_core(t, known->at))
        return APSP_OK;
    TRY(order_core(h, t->problem->symmetric, error));
    return find_closing_share(&h->core, t->problem->symmetric, &facts->share, error);
}

static apsp_status take_step(learnt *known, const task *t, double pair_cost,
                             const work_context *context)
{
    const problem *p = t->problem;
    elimination *e = &known->elimination;
    const elimination_limits limits = {
        .pair_cost = ordered_pair_cost(known->at, pair_cost),
        .most_degree = step_degree(known->at),
        .most_bytes = t->machine.memory - verifier_bytes(p, t->verify_rows, 1),
    };
    hierarchy_free(&known->hierarchy);
    if (!e->remaining) {
        TRY(elimination_create(e, &p->arcs, p->symmetric, p->bound, context));
        known->ended_for = INFINITY;
    }
    if (known->at.core_size == 0)
        known->at = observe_trend(e, known->at);
    TRY(eliminate(e, limits, context));
    known->at = observe_trend(e, known->at);
    if (known->at.next_degree <= limits.most_degree)
        known->ended_for = pair_cost;
    known->hierarchy_bytes = ordered_bytes(e) + core_bytes(e);
    known->peak_bytes = elimination_bytes(e) + known->hierarchy_bytes;
    return APSP_OK;
}

apsp_status sparse_learn(void **knowledge, const task *t, const contest *now,
                         const work_context *context)
{
    learnt *known = *knowledge;
    const double pair_cost = wanted_pair_cost(t, now);
    if (known && known->elimination.remaining && !may_go_on(known, pair_cost))
        return lay_out(known, t, context);
    if (!known && !(*knowledge = known = allocate_zeroed(1, sizeof *known, context->error)))
        return APSP_ERR_MACHINE;
    return take_step(known, t, pair_cost, context);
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
