#include "graphs/transforms/rounded.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/core/arcs.h"

/* Leaves room for 2^31 arcs in a row, and for the slack in a bound. */
static int exponent_for(long double largest)
{
    enum { HEADROOM_BITS = 40 };
    return largest > ldexp(DBL_MAX, -HEADROOM_BITS) ? HEADROOM_BITS : 0;
}

static weight as_real(weight length, bool exact, int exponent)
{
    return (weight){.real = ldexp(weight_as_double(length, exact), -exponent) + 0};
}

static apsp_status round_costs(const graph *g, graph *rounded, failure *error)
{
    if (!(rounded->costs = allocate_zeroed(g->cost_count, sizeof *g->costs, error)))
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < g->cost_count; i++) {
        second_cost *cost = &rounded->costs[i];
        *cost = g->costs[i];
        cost->exact = false;
        cost->exponent = exponent_for(cost->largest);
        if (!(cost->lengths = allocate(g->arcs.arc_count, sizeof(weight), error)))
            return APSP_ERR_MACHINE;
        for (uint64_t arc = 0; arc < g->arcs.arc_count; arc++)
            cost->lengths[arc] =
                as_real(g->costs[i].lengths[arc], g->costs[i].exact, cost->exponent);
    }
    return APSP_OK;
}

apsp_status round_weights(const graph *g, graph *rounded, const work_context *context)
{
    const network *listed = &g->arcs;
    network *arcs = &rounded->arcs;
    *rounded = *g;
    rounded->exponent = exponent_for(g->largest_magnitude);
    rounded->dense = NULL;
    rounded->costs = NULL;
    *arcs = (network){0};
    TRY(network_create(arcs, listed->vertex_count, listed->arc_count, false, context->error));
    uint64_t count = 0;
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < listed->vertex_count; arcs->first[++tail] = count) {
        TRY(report_progress(context, NULL, 0));
        EACH_ARC (arc, listed, tail, &buffer) {
            arcs->heads[count] = arc.head;
            arcs->weights[count++] = as_real(arc.length, listed->exact, rounded->exponent);
        }
    }
    return round_costs(g, rounded, context->error);
}
