#include "solver/problem/costs.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/core/scale.h"
#include "graphs/transforms/zones.h"

weight cost_in_units(const cost_rule *rule, weight listed)
{
    const bool whole = rule->listed->exact;
    return rule->scale.exact ? (weight){.units = scaled_units(listed, whole, rule->scale.places)}
                             : (weight){.real = weight_as_double(listed, whole)};
}

/* A route has under n arcs, and takes none twice. */
static void bound_totals(const problem *p, cost_rule *rule)
{
    const network *listed = &p->graph->arcs;
    const bool exact = rule->scale.exact;
    weight sum = {0}, largest = {0};
    for (uint64_t arc = 0; arc < listed->arc_count; arc++) {
        const weight cost = cost_in_units(rule, rule->listed->lengths[arc]);
        sum = weight_add(sum, cost, exact);
        largest.units = MAX(largest.units, cost.units);
    }
    const uint32_t hops = listed->vertex_count - 1;
    rule->scale.bound =
        exact ? (weight){.units = (int64_t)MIN((wide_integer)largest.units * hops, sum.units)}
              : (weight){.real = 1.001 * fmin(largest.real * hops, sum.real)};
}

static network weighted_by_cost(const problem *p, const cost_rule *rule)
{
    network costs = p->graph->arcs;
    costs.weights = rule->listed->lengths;
    costs.exact = rule->listed->exact;
    return costs;
}

/* The limits are those of the weights. */
static apsp_status choose_scale(const problem *p, cost_rule *rule, failure *error)
{
    const network costs = weighted_by_cost(p, rule);
    rule->scale = (answer_scale){
        .exact = true, .places = decimal_places(&costs), .exponent = rule->listed->exponent};
    if (rule->scale.places != NOT_DECIMAL) {
        bound_totals(p, rule);
        if (rule->scale.bound.units <= largest_exact_distance(costs.exact))
            return APSP_OK;
    }
    rule->scale = (answer_scale){.exponent = rule->listed->exponent};
    bound_totals(p, rule);
    if (!costs.exact && rule->scale.bound.real <= DBL_MAX / 4)
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT,
                "the costs of %s are too large: a total could overflow; use a coarser unit; a "
                "matrix accepts rounding with --dtype f64",
                rule->listed->replaces_distance ? "--along" : "a --skim");
}

/* The bits that all the costs take below the weight; or 0 if they do not fit there. */
static int lay_out_bits(problem *p)
{
    int bits = 0;
    for (cost_rule *rule = p->costs + p->cost_count; rule-- > p->costs;) {
        rule->low_bit = bits;
        bits += rule->bits = 64 - __builtin_clzll((uint64_t)rule->scale.bound.units | 1);
        if (!p->arcs.exact || !rule->scale.exact || bits > 62)
            return 0;
    }
    return p->bound.units < INFINITY_I64 >> bits ? bits : 0;
}

/* Into the weights of `packed`, which may be `p`. */
static apsp_status pack(const problem *p, problem *packed, int bits, failure *error)
{
    network costs = p->graph->arcs, split = {0};
    if (!(costs.weights = allocate_zeroed(costs.arc_count, sizeof(weight), error)))
        return APSP_ERR_MACHINE;
    for (const cost_rule *rule = p->costs; rule < p->costs + p->cost_count; rule++)
        for (uint64_t arc = 0; arc < costs.arc_count; arc++)
            costs.weights[arc].units |= cost_in_units(rule, rule->listed->lengths[arc]).units
                                        << rule->low_bit;
    if (!p->departures ||
        split_zones(&costs, p->departures, p->barred_count, &split, error) == APSP_OK) {
        const weight *low = p->departures ? split.weights : costs.weights;
        for (uint64_t arc = 0; arc < p->arcs.arc_count; arc++) {
            const int64_t units = p->arcs.weights[arc].units;
            packed->arcs.weights[arc].units =
                units > p->bound.units ? INFINITY_I64 : units << bits | low[arc].units;
        }
        packed->bound.units =
            p->bound.units << bits |
            (p->cost_count > 1 ? (INT64_C(1) << bits) - 1 : p->costs->scale.bound.units);
        packed->packed_bits = bits;
        network_is_symmetric(&packed->arcs, &packed->symmetric,
                             &(work_context){.threads = 1, .error = error});
    }
    network_free(&split);
    free(costs.weights);
    return status_of(error);
}

/* Shifting by potentials rounds a weight by a share of their depth, however light it is. A zone's
 * two halves would make rivals of its own arcs, so the arcs are taken as listed where they can be.
 */
static apsp_status choose_weight_ties(problem *p, failure *error)
{
    p->ties = p->arcs.exact ? EXACT_TIES : RELATIVE_TIES;
    if (!p->arcs.exact && p->shift.heights)
        p->ties.absolute = TIE_TOLERANCE * p->shift.depth.real;
    if (p->arcs.exact || p->shift.heights || p->arcs.dense)
        return APSP_OK;
    return choose_tie_rule(p->graph->arcs.dense ? &p->arcs : &p->graph->arcs, p->bound.real,
                           &p->ties, error);
}

/* Where nothing is left to break a tie, the least total will do, and no slack is needed. */
static apsp_status choose_cost_ties(const problem *p, cost_rule *rule, failure *error)
{
    const network costs = weighted_by_cost(p, rule);
    rule->ties = (tie_rule){.whole = rule->scale.exact};
    if (rule->scale.exact || (rule == p->costs + p->cost_count - 1 && !p->wants_routes))
        return APSP_OK;
    return choose_tie_rule(&costs, rule->scale.bound.real, &rule->ties, error);
}

/* Shortcuts compare parts of routes, which takes absolute slacks. Among near ties they could then
 * make the ends of a light arc each other's predecessors. */
static bool shortcuts_can_carry(const problem *p)
{
    bool can = p->ties.relative == 0 && !(p->wants_routes && has_light_arc(&p->arcs, p->ties));
    for (uint32_t i = 0; i < p->cost_count; i++)
        can &= p->costs[i].ties.relative == 0;
    return can;
}

static apsp_status make_underlying(problem *p, int bits, failure *error)
{
    problem *under = allocate(1, sizeof *under + packed_weight_bytes(p), error);
    if (!under)
        return APSP_ERR_MACHINE;
    *under = *p;
    p->underlying = under;
    under->asked = p;
    under->answer_cost = NULL;
    if (p->routing == ROUTES_PACKED) {
        under->arcs.weights = (weight *)(under + 1);
        TRY(pack(p, under, bits, error));
    }
    under->answer = (answer_scale){under->arcs.exact, .bound = under->bound};
    return APSP_OK;
}

apsp_status add_costs(problem *p, uint32_t count, bool routes, failure *error)
{
    if (count == 0 && !routes)
        return APSP_OK;
    TRY(choose_weight_ties(p, error));
    if (p->arcs.dense) {
        p->routing = ROUTES_SEARCHED;
        return APSP_OK;
    }
    if (!(p->costs = allocate_zeroed(count, sizeof *p->costs, error)))
        return APSP_ERR_MACHINE;
    p->cost_count = count;
    p->wants_routes = routes;
    for (uint32_t i = 0; i < count; i++) {
        p->costs[i].listed = &p->graph->costs[i];
        TRY(choose_scale(p, &p->costs[i], error));
        TRY(choose_cost_ties(p, &p->costs[i], error));
    }
    *p = output_problem(p, 0);
    const int bits = routes ? 0 : lay_out_bits(p);
    p->routing = bits > 0 ? (output_count(p) == 1 ? ROUTES_PACKED_IN_PLACE : ROUTES_PACKED)
                 : shortcuts_can_carry(p) ? ROUTES_CARRIED
                                          : ROUTES_TRACED;
    return p->routing == ROUTES_PACKED_IN_PLACE ? pack(p, p, bits, error)
                                                : make_underlying(p, bits, error);
}

problem output_problem(const problem *p, uint32_t output)
{
    problem view = *p;
    const uint32_t from_end = output_count(p) - output;
    if (from_end <= p->cost_count) {
        view.answer_cost = &p->costs[p->cost_count - from_end];
        view.answer = view.answer_cost->scale;
    }
    return view;
}
