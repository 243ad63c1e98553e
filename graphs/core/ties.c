#include "graphs/core/ties.h"

#include "base/memory.h"
#include "graphs/core/components.h"
#include "graphs/core/scale.h"

/* Two routes between the same ends form a cycle, if directions are ignored. So unless arcs lighter
 * than `limit` form one, a route with a rival is at least that long, or the rival is. Routes of
 * weight 0 tie exactly, and are left out. `parents` is scratch for each vertex. */
static bool has_cycle_under(const network *net, double limit, uint32_t *parents)
{
    for (uint32_t v = 0; v < net->vertex_count; v++)
        parents[v] = v;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++)
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
            if (net->weights[arc].real == 0)
                unite(parents, tail, net->heads[arc]);
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            const uint32_t head = net->heads[arc];
            const double length = net->weights[arc].real;
            if (length == 0 || length >= limit || unite(parents, tail, head))
                continue;
            const uint64_t twin = network_find_arc(net, head, tail);
            const double back = twin == NO_ARC ? INFINITY : net->weights[twin].real;
            const bool joined_by_twin = back == 0 || (head < tail && back < limit);
            if (!joined_by_twin)
                return true;
        }
    }
    return false;
}

/* Shares of the bound: the tolerance; and 8,192 roundings of a double, which no sum's error nears.
 */
#define MOST_SLACK TIE_TOLERANCE
#define LEAST_SLACK (TIE_TOLERANCE / 64)

/* The slack is at most this share of the shortest route that has a rival. */
#define RIVAL_SHARE (32 * TIE_TOLERANCE)

/* A large network has both longer and shorter routes than a small one, and is far slower to search
 * from every source. So its least slack may be a larger share of a rival, up to 10^-4. */
static double leniency(const network *net)
{
    return fmax(1, fmin(net->vertex_count / 16.0, 0x1p15));
}

apsp_status choose_tie_rule(const network *net, double bound, tie_rule *rule, failure *error)
{
    uint32_t *parents = allocate(net->vertex_count, sizeof *parents, error);
    if (!parents)
        return APSP_ERR_MACHINE;
    double slack = LEAST_SLACK * bound;
    *rule = RELATIVE_TIES;
    if (isnormal(0x1p-52 * bound) &&
        !has_cycle_under(net, slack / RIVAL_SHARE / leniency(net), parents)) {
        while (slack < MOST_SLACK * bound &&
               !has_cycle_under(net, 2 * slack / RIVAL_SHARE, parents))
            slack *= 2;
        *rule = (tie_rule){.absolute = slack};
    }
    free(parents);
    return APSP_OK;
}

bool has_light_arc(const network *net, tie_rule rule)
{
    for (uint64_t arc = 0; arc < net->arc_count; arc++)
        if (weight_as_double(net->weights[arc], net->exact) < SLACKS_OF_SOLID_ARC * rule.absolute)
            return true;
    return false;
}

bool listed_values_tie(weight a, weight b, bool whole)
{
    return a.units == b.units ||
           (!whole && fabs(a.real - b.real) <= TIE_TOLERANCE * fmin(fabs(a.real), fabs(b.real)) &&
            !(is_decimal(a.real) && is_decimal(b.real)));
}
