#include "solver/verify.h"

#include <float.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "solver/oracle.h"

/* One row from each of `wanted` equal stretches; from the last, the very last, which lies in the
 * padded tile and at the largest offset. */
bool *choose_rows_to_verify(uint32_t row_count, uint32_t wanted, failure *error)
{
    bool *chosen = allocate_zeroed(row_count, sizeof *chosen, error);
    const uint64_t count = MIN(wanted, row_count);
    uint64_t seed = row_count;
    for (uint64_t i = 0; chosen && i < count; i++) {
        const uint32_t start = (uint32_t)(i * row_count / count),
                       end = (uint32_t)((i + 1) * row_count / count);
        chosen[end == row_count ? end - 1 : start + random_below(&seed, end - start)] = true;
    }
    return chosen;
}

double reweighting_tolerance(const problem *p)
{
    return p->arcs.exact ? 0 : 4.0 * p->arcs.vertex_count * DBL_EPSILON * p->shift.depth.real;
}

static double tolerance(const plan *chosen, double distance)
{
    if (chosen->exact)
        return 0;
    const problem *p = chosen->problem;
    const double epsilon = chosen->work_type == TYPE_F32 ? FLT_EPSILON : DBL_EPSILON;
    const double storing =
        chosen->dtype == TYPE_F32 ? FLT_EPSILON * fabs(distance) + FLT_TRUE_MIN : 0;
    return p->arcs.vertex_count * epsilon * fabs(distance) + reweighting_tolerance(p) + storing;
}

static long double expected_value(const plan *chosen, weight distance)
{
    const problem *p = chosen->problem;
    if (distance.units == weight_infinity(p->arcs.exact).units)
        return INFINITY;
    const bool whole = p->arcs.exact && p->places == 0;
    const long double value =
        whole ? (long double)distance.units : (long double)problem_length(p, distance);
    return chosen->dtype == TYPE_F32 ? (float)value : value;
}

apsp_status verify_row(const plan *chosen, uint32_t row, const void *stored, failure *error)
{
    const problem *p = chosen->problem;
    weight *distances = oracle_distances(p, row, error);
    for (uint32_t column = 0; distances && column < p->targets.count; column++) {
        const uint32_t target = listed_vertex(p->targets, column);
        const long double got = stored_value(stored, column, chosen->dtype);
        const long double want = expected_value(chosen, distances[target]);
        if (got == want || (isfinite(want) && fabsl(got - want) <= tolerance(chosen, (double)want)))
            continue;
        record_failure(error, APSP_ERR_VERIFICATION,
                       "verification failed: from %s to %s the %s kernel gave %.19Lg, and the "
                       "independent solver %.19Lg; "
                       "try another --kernel or --device, and please report this",
                       quote(labels_text(p->graph->labels, listed_vertex(p->sources, row))).text,
                       quote(labels_text(p->graph->labels, target)).text, chosen->method->name, got,
                       want);
        break;
    }
    free(distances);
    return status_of(error);
}

/* One shifted arc errs by about epsilon times the depth; the tolerance is n times epsilon times
 * the distance, which may be as short as the lightest arc. */
bool reweighting_costs_digits(const problem *p)
{
    const network *listed = &p->graph->arcs;
    for (uint64_t arc = 0; reweighting_tolerance(p) > 0 && arc < listed->arc_count; arc++) {
        const double magnitude = fabs(listed->weights[arc].real);
        if (magnitude > 0 && magnitude * listed->vertex_count < p->shift.depth.real)
            return true;
    }
    return false;
}
