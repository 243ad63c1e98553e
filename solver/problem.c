#include "solver/problem.h"

#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "graphs/arcs.h"
#include "graphs/bound.h"
#include "graphs/scale.h"
#include "graphs/zones.h"

weight problem_weight(const problem *p, weight listed)
{
    return p->arcs.exact ? (weight){.units = scaled_units(listed, p->graph->arcs.exact, p->places)}
                         : listed;
}

double problem_length(const problem *p, weight length)
{
    return weight_as_double(length, p->arcs.exact) / power_of_ten(p->places);
}

static apsp_status copy_arcs(problem *p, bool exact, bool *any_negative, failure *error)
{
    const network *listed = &p->graph->arcs;
    if (listed->dense) {
        p->arcs = *listed;
        p->arcs.exact = p->arcs.dense_scaled = exact;
        p->arcs.dense_places = p->places;
        *any_negative = listed->dense->survey.has_negative;
        return APSP_OK;
    }
    TRY(network_create(&p->arcs, listed->vertex_count, listed->arc_count, exact, error));
    memcpy(p->arcs.first, listed->first,
           ((size_t)listed->vertex_count + 1) * sizeof *listed->first);
    memcpy(p->arcs.heads, listed->heads, listed->arc_count * sizeof *listed->heads);
    for (uint64_t arc = 0; arc < listed->arc_count; arc++) {
        p->arcs.weights[arc] = problem_weight(p, listed->weights[arc]);
        *any_negative |= listed->weights[arc].units < 0;
    }
    return APSP_OK;
}

static apsp_status bar_zones(problem *p, failure *error)
{
    network whole = p->arcs;
    const apsp_status status = split_zones(&whole, p->first_through, &p->arcs, error);
    network_free(&whole);
    return status;
}

/* Sets *fits unless a distance, shifted or not, might pass what the arithmetic holds. Whole numbers
 * read as such may use all of an i64; scaled decimals must convert to a double exactly. */
static apsp_status transform(problem *p, bool exact, bool *fits, const work_context *context)
{
    failure *error = context->error;
    const weight limit = !exact                 ? (weight){.real = DBL_MAX / 4}
                         : p->graph->arcs.exact ? (weight){.units = INFINITY_I64 - 1}
                                                : (weight){.units = INT64_C(1) << DBL_MANT_DIG};
    bool any_negative = false;
    *fits = false;
    TRY(copy_arcs(p, exact, &any_negative, error));
    if (any_negative) {
        TRY(find_potential(&p->arcs, &p->shift, error));
        if (p->shift.cycle)
            return FAIL(error, APSP_ERR_NEGATIVE_CYCLE,
                        "the graph has a negative cycle, so it has no shortest distances");
        if (p->shift.depth.units > limit.units)
            return APSP_OK;
        reweight(&p->arcs, p->shift.heights);
    }
    if (p->first_through > 0)
        TRY(bar_zones(p, error));
    TRY(network_is_symmetric(&p->arcs, &p->symmetric, error));
    TRY(bound_distances(&p->arcs, p->symmetric, &p->bound, context));
    *fits = weight_add(p->bound, p->shift.depth, exact).units <= limit.units;
    return APSP_OK;
}

static bool note_lightest(weight length, void *state)
{
    double *lightest = state;
    if (length.real != 0)
        *lightest = MIN(*lightest, fabs(length.real));
    return false;
}

static double lightest_weight(const network *net)
{
    if (net->dense)
        return net->dense->survey.lightest;
    double lightest = INFINITY;
    any_weight(net, note_lightest, &lightest);
    return lightest;
}

static vertex_list or_all(vertex_list list, const graph *g)
{
    return list.count > 0 ? list : (vertex_list){NULL, g->arcs.vertex_count};
}

/* A mapped matrix is the file cache's; one that was read whole has passed the reader's own check.
 */
static double network_bytes(const network *net)
{
    const double arc_bytes = sizeof *net->heads + sizeof *net->weights;
    return net->dense ? 0
                      : (double)net->vertex_count * sizeof *net->first +
                            (double)net->arc_count * arc_bytes;
}

double problem_bytes(const problem *p)
{
    enum {
        PROGRAM_BYTES = 14 << 20,
        LABEL_BYTES = 40
    }; /* with libraries, stacks and huge pages' slack */
    const network *listed = &p->graph->arcs;
    return PROGRAM_BYTES + 2 * network_bytes(listed) + (double)listed->vertex_count * LABEL_BYTES;
}

/* Proving the bound takes a reversed copy and two searches. */
static apsp_status check_memory(const problem *p, uint64_t cap, failure *error)
{
    enum { SEARCH_BYTES = 72 };
    const network *listed = &p->graph->arcs;
    const double needed =
        problem_bytes(p) + network_bytes(listed) + (double)listed->vertex_count * SEARCH_BYTES;
    if (cap == 0 || needed <= (double)cap)
        return APSP_OK;
    return FAIL(error, APSP_ERR_MACHINE,
                "preparing %u vertices needs %s of memory, but only %s is available (--memory)",
                listed->vertex_count, format_bytes(needed).text, format_bytes((double)cap).text);
}

static apsp_status index_columns(problem *p, failure *error)
{
    const uint32_t n = p->graph->arcs.vertex_count;
    p->column_of = allocate(n, sizeof *p->column_of, error);
    if (!p->column_of)
        return APSP_ERR_MACHINE;
    memset(p->column_of, 0xff, n * sizeof *p->column_of);
    for (uint32_t column = 0; column < p->targets.count; column++)
        p->column_of[p->targets.vertices[column]] = column;
    return APSP_OK;
}

static void undo_transform(problem *p)
{
    network_free(&p->arcs);
    potential_free(&p->shift);
}

apsp_status problem_create(problem *p, const graph *g, const problem_scope *scope,
                           const work_context *context)
{
    *p = (problem){
        .graph = g,
        .sources = or_all(scope->sources, g),
        .targets = or_all(scope->targets, g),
        .places = decimal_places(&g->arcs),
        .lightest = INFINITY,
        .first_through = scope->through_zones ? 0 : g->first_through,
    };
    TRY(check_memory(p, scope->memory, context->error));
    if (p->targets.vertices)
        TRY(index_columns(p, context->error));
    bool fits = false;
    if (p->places != NOT_DECIMAL)
        TRY(transform(p, true, &fits, context));
    if (!fits && g->arcs.exact)
        return FAIL(context->error, APSP_ERR_INPUT,
                    "the weights are too large: a distance could reach 2^62 and overflow 64-bit "
                    "integers; use a coarser unit, and write inf for a closed edge");
    if (!fits) {
        undo_transform(p);
        p->places = 0;
        p->lightest = lightest_weight(&g->arcs);
        TRY(transform(p, false, &fits, context));
    }
    return fits ? APSP_OK
                : FAIL(context->error, APSP_ERR_INPUT,
                       "the weights are too large: a distance could overflow 64-bit floats; use a "
                       "coarser unit, and write inf for a closed edge");
}

void problem_free(problem *p)
{
    undo_transform(p);
    free(p->column_of);
    p->column_of = NULL;
}
