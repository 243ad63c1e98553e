/* The order is found in steps of growing work, so that the planner can give it up after any. */
#include "solver/engines/chordal/order.h"

#include "graphs/contraction/order_store.h"
#include "solver/problem/columns.h"
#include "solver/problem/identity.h"

/* Of least_degree, in the time that the profile gives a join; and what an arc takes besides. */
enum { STEPS_PER_JOIN = 16, STEPS_PER_ARC = 60 };

typedef struct {
    least_degree so_far; /* kept only while one question is planned */
    order_facts facts;
    double steps_to_come;
    fitted_order *whole;
} learnt;

/* As if no degree ever rose past the mean of those that remain. */
static void extrapolate(learnt *known, double remaining, double degree_sum)
{
    const least_degree *o = &known->so_far;
    const double degree = degree_sum / fmax(1, remaining), beyond = remaining - degree,
                 links = beyond * degree + degree * degree / 2,
                 triangles = (beyond + degree / 3) * degree * degree / 2;
    known->facts = (order_facts){
        o->links + links, o->triangles + triangles, .height = 2 * degree + 1,
        .peak_bytes = least_degree_bytes(o->vertex_count, (double)o->pool_used + degree_sum)};
    known->steps_to_come = STEPS_PER_ARC / 4.0 * links + 2 * beyond * degree * degree;
}

/* Before anything is learnt, earlier weights of the same edges may have shown more. The time that
 * their answers took goes towards an order that they all could have shared. */
order_facts order_facts_of(const task *t)
{
    const network *net = &t->problem->arcs;
    const order_history before = order_store_history(t->machine.orders);
    learnt hoped = {.so_far.vertex_count = net->vertex_count};
    const learnt *known = t->knowledge ? t->knowledge : &hoped;
    if (!t->knowledge)
        extrapolate(&hoped, net->vertex_count,
                    fmin((double)net->arc_count, net->vertex_count * (net->vertex_count - 1.0)));
    order_facts facts = known->facts;
    if (!known->whole && t->problem->graph->has_new_weights) {
        facts.links = fmax(facts.links, before.links);
        facts.triangles = fmax(facts.triangles, before.triangles);
        facts.height = fmax(facts.height, before.height);
    }
    facts.is_final = known->whole;
    facts.seconds_to_come = fmax(
        0, known->steps_to_come / STEPS_PER_JOIN / t->machine.speeds->cpu_joins - before.seconds);
    return facts;
}

const chordal *chordal_of(const task *t)
{
    return ((const learnt *)t->knowledge)->whole->order;
}

const uint32_t *chordal_arcs_of(const task *t)
{
    return ((const learnt *)t->knowledge)->whole->arcs;
}

missing_fact order_wants(const task *t, const contest *now)
{
    return now->contends && !now->overflows && !order_facts_of(t).is_final ? FACT_DECISIVE
                                                                           : FACT_NONE;
}

static uint64_t hash_arcs(const network *net)
{
    return hash_bytes(
        net->heads, net->arc_count * sizeof *net->heads,
        hash_bytes(net->first, (net->vertex_count + (size_t)1) * sizeof *net->first, 0));
}

static apsp_status take_step(learnt *known, const task *t, const work_context *context)
{
    const network *net = &t->problem->arcs;
    least_degree *o = &known->so_far;
    if (!o->order) {
        if ((known->whole =
                 order_store_find(t->machine.orders, net, hash_arcs(net), context->error)))
            return APSP_OK;
        TRY(least_degree_create(o, net, context->error));
    }
    /* The forecast fits as things are, so this allows some progress. */
    TRY(least_degree_advance(
        o, 1.5 * o->steps + 1,
        fmax(t->machine.memory, least_degree_bytes(o->vertex_count, (double)o->pool_used) + 1),
        context));
    extrapolate(known, o->vertex_count - o->eliminated_count, o->degree_sum);
    chordal *made = o->eliminated_count == o->vertex_count ? chordal_create(o, context) : NULL;
    if (made) {
        least_degree_free(o);
        known->whole = fit_order(made, net, hash_arcs(net), context->error);
        order_store_keep(t->machine.orders, known->whole);
    }
    chordal_release(made);
    return status_of(context->error);
}

apsp_status order_learn(void **knowledge, const task *t, const contest *now,
                        const work_context *context)
{
    (void)now;
    learnt *known = *knowledge;
    if (!known && !(*knowledge = known = allocate_zeroed(1, sizeof *known, context->error)))
        return APSP_ERR_MACHINE;
    TRY(take_step(known, t, context));
    if (known->whole) {
        const chordal *c = known->whole->order;
        known->facts = (order_facts){c->link_count, c->triangles, .height = c->height};
        known->steps_to_come = 0;
    }
    order_store_note_size(t->machine.orders, known->facts.links, known->facts.triangles,
                          known->facts.height);
    return APSP_OK;
}

void order_forget(void *knowledge, bool all)
{
    learnt *known = knowledge;
    known->steps_to_come += known->so_far.steps;
    least_degree_free(&known->so_far);
    if (!all)
        return;
    fitted_order_release(known->whole);
    free(known);
}

apsp_status order_by_position(const task *t, uint32_t *rows, failure *error)
{
    return list_rows_by_position(t->problem, chordal_of(t)->position, rows, error);
}
