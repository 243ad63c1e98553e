/* Loads by elimination. Each shortcut counts its shortest routes; sweeps load the shortcuts; and
 * those are unfolded from the top, each handing its load to the pairs of arcs that made it. */
#include "solver/engines/chordal/sweeps.h"

static number_type work_type(const task *t)
{
    if (t->machine.gpu && type_size(t->types.work) <= sizeof(int32_t))
        return TYPE_I32;
    return t->machine.gpu ||
                   weight_add(t->problem->bound, tie_slack_weight(t->problem->ties), true).units >=
                       INT64_C(1) << 53
               ? TYPE_I64
               : TYPE_F64;
}

/* The rows that are checked are unfolded apart. */
static forecast estimate_shared(const task *t)
{
    forecast f = estimate_shortcuts(t, 1, 2);
    f.seconds = estimate_shortcuts(t, 1, 3).seconds;
    f.host_bytes += delivery_bytes(t) + 4 * order_facts_of(t).links * sizeof(double);
    return f;
}

static forecast size(const task *t)
{
    return (t->machine.gpu ? estimate_gpu_tree : estimate_cpu_tree)(t, estimate_shared(t));
}

typedef struct {
    const chordal *order;
    shortcuts arcs;
    int64_t slack;
    const weight *own_lengths; /* on the way up: of the network's own arcs, by the order's */
    int64_t spread;            /* on the way up: no two routes counted for one arc differ by more */
    double *loads;             /* on the way down */
} unfolding;

static unfolding unfolding_of(const task *t, const shortcuts *s)
{
    return (unfolding){chordal_of(t), *s, .slack = tie_slack_weight(t->problem->ties).units};
}

/* Whether a route of this length ties with the arc's shortest. */
static SPECIALISED bool ties_with(const unfolding *u, size_t arc, int64_t length)
{
    return length <= u->arcs.lengths[arc].units + u->slack;
}

static SPECIALISED int64_t length_over(const unfolding *u, size_t first, size_t second)
{
    return u->arcs.lengths[first].units + u->arcs.lengths[second].units;
}

/* The two routes that a triangle gives between its middle and its top. */
static SPECIALISED void each_route(unfolding *u, triangle t,
                                   void (*visit)(unfolding *u, size_t arc, size_t first,
                                                 size_t second))
{
    visit(u, 2 * t.middle_top + UPWARD, 2 * t.low_middle + DOWNWARD, 2 * t.low_top + UPWARD);
    visit(u, 2 * t.middle_top + DOWNWARD, 2 * t.low_top + DOWNWARD, 2 * t.low_middle + UPWARD);
}

/* A route that ties with the shortest so far is counted with it, and a shorter one replaces it. */
static SPECIALISED void offer(unfolding *u, size_t arc, size_t first, size_t second)
{
    weight *counts = u->arcs.attributes, *least = &u->arcs.lengths[arc];
    const int64_t length = length_over(u, first, second), gain = least->units - length;
    if (!ties_with(u, arc, length) || length >= INFINITY_I64)
        return;
    const bool ties = gain <= u->slack;
    counts[arc].real = counts[first].real * counts[second].real + (ties ? counts[arc].real : 0);
    least->units = MIN(least->units, length);
    u->spread = MIN(u->spread + (ties ? llabs(gain) : 0), u->slack + 1);
}

static SPECIALISED void offer_triangle(void *state, triangle t)
{
    each_route(state, t, offer);
}

/* If the routes that were counted may not all tie with the shortest, they are counted again, now
 * that the lengths are final. */
static void count_above(void *state, uint32_t middle, uint32_t *link_to)
{
    unfolding u = *(unfolding *)state;
    const uint32_t *links = u.order->first + middle;
    for (int pass = 0; pass == 0 || (pass == 1 && u.spread > u.slack); pass++) {
        for (size_t arc = 2 * (size_t)links[0]; arc < 2 * (size_t)links[1]; arc++)
            u.arcs.attributes[arc].real = ties_with(&u, arc, u.own_lengths[arc].units);
        each_triangle(u.order, middle, link_to, offer_triangle, &u);
    }
}

static apsp_status prepare(void *prepared, delivery *out)
{
    const task *t = &out->task;
    const chordal *c = chordal_of(t);
    const network *net = &t->problem->arcs;
    TRY(shortcuts_create(prepared, t, 1, out->context->error));
    unfolding u = unfolding_of(t, prepared);
    const uint32_t *arc_of = chordal_arcs_of(t);
    for (uint64_t own = 0; own < net->arc_count; own++)
        u.arcs.lengths[arc_of[own]] = net->weights[own];
    const size_t arcs = 2 * (size_t)c->link_count;
    weight *own_lengths = allocate(arcs, sizeof *own_lengths, out->context->error);
    if (own_lengths) {
        u.own_lengths = memcpy(own_lengths, u.arcs.lengths, arcs * sizeof *own_lengths);
        each_middle(c, UPWARD, count_above, &u, out->context);
    }
    free(own_lengths);
    TRY(status_of(out->context->error));
    return keep_shortest(prepared, t, out->context);
}

static SPECIALISED void hand_down(unfolding *u, size_t arc, size_t first, size_t second)
{
    const shortcuts *s = &u->arcs;
    if (!ties_with(u, arc, length_over(u, first, second)) || u->loads[arc] == 0)
        return;
    const double share = u->loads[arc] * (s->attributes[first].real * s->attributes[second].real /
                                          s->attributes[arc].real);
    u->loads[first] += share;
    u->loads[second] += share;
}

static SPECIALISED void unfold_triangle(void *state, triangle t)
{
    each_route(state, t, hand_down);
}

static bool has_load_above(const chordal *c, uint32_t position, const double *loads)
{
    for (size_t arc = 2 * (size_t)c->first[position]; arc < 2 * (size_t)c->first[position + 1];
         arc++)
        if (loads[arc] != 0)
            return true;
    return false;
}

static void unfold_below(void *state, uint32_t middle, uint32_t *link_to)
{
    unfolding u = *(unfolding *)state;
    if (has_load_above(u.order, middle, u.loads))
        each_triangle(u.order, middle, link_to, unfold_triangle, &u);
}

/* `loads` is zeroed scratch for each arc of the order. */
static void unfold(const shortcuts *s, const double *swept, double *loads, const delivery *out)
{
    unfolding u = unfolding_of(&out->task, s);
    u.loads = loads;
    const chordal *c = chordal_of(&out->task);
    const network *net = &out->task.problem->arcs;
    for (uint32_t arc = 0; arc < s->program.arc_count; arc++)
        u.loads[s->origins[arc]] = swept[arc];
    each_middle(c, DOWNWARD, unfold_below, &u, out->context);
    const uint32_t *arc_of = chordal_arcs_of(&out->task);
    for (uint64_t own = 0; own < net->arc_count; own++) {
        const size_t arc = arc_of[own];
        if (ties_with(&u, arc, net->weights[own].units) && u.loads[arc] != 0)
            out->loads->arcs[own] += u.loads[arc] / s->attributes[arc].real;
    }
}

static apsp_status rows(void *prepared, delivery *out)
{
    const shortcuts *s = prepared;
    const task *t = &out->task;
    const chordal *c = chordal_of(t);
    failure *error = out->context->error;
    descent d = {0};
    double *swept =
        allocate_zeroed(s->program.arc_count + 2 * (size_t)c->link_count, sizeof *swept, error);
    if (swept && plan_descent(&d, s, t, t->problem, true, error) == APSP_OK &&
        (t->machine.gpu ? load_tree_on_gpu : load_tree_on_cpu)(&d, estimate_shared(t), swept,
                                                               out) == APSP_OK) {
        unfold(s, swept, swept + s->program.arc_count, out);
    }
    descent_free(&d);
    free(swept);
    return status_of(error);
}

const method UNFOLDING_METHOD = {.accepts = check_any_order,
                                 .wants = order_wants,
                                 .learn = order_learn,
                                 .forget = order_forget,
                                 .work_type = work_type,
                                 .size = size,
                                 .prepared_bytes = sizeof(shortcuts),
                                 .prepares_often = true,
                                 .prepare = prepare,
                                 .release = shortcuts_free,
                                 .rows = rows,
                                 .order = order_by_position};
