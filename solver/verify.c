#include "solver/verify.h"

#include <float.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"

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

static bool cut_off(const problem *p, weight distance)
{
    return p->has_cutoff && !p->graph->along.lengths &&
           weight_less(p->cutoff, distance, p->arcs.exact);
}

/* Whether rounding may fairly have put the distance on either side of the cutoff. */
static bool borders_cutoff(const plan *chosen, weight distance)
{
    const problem *p = chosen->problem;
    const double cutoff = problem_length(p, p->cutoff);
    return p->has_cutoff && !chosen->exact && !p->graph->along.lengths &&
           fabs(problem_length(p, distance) - cutoff) <= tolerance(chosen, cutoff);
}

static long double expected_value(const plan *chosen, weight distance)
{
    const problem *p = chosen->problem;
    if (distance.units == weight_infinity(p->answer.exact).units || cut_off(p, distance))
        return INFINITY;
    const bool whole = p->answer.exact && p->answer.places == 0;
    const long double value =
        whole ? (long double)distance.units : (long double)answer_length(p, distance);
    return chosen->dtype == TYPE_F32 ? (float)value : value;
}

apsp_status verify_row(const plan *chosen, early_rows *early, uint32_t row, const void *stored,
                       failure *error)
{
    const problem *p = chosen->problem;
    weight *distances = take_oracle_row(early, p, row, error);
    for (uint32_t column = 0; distances && column < p->targets.count; column++) {
        const uint32_t target = listed_vertex(p->targets, column);
        const long double got = stored_value(stored, column, chosen->dtype);
        const long double want = expected_value(chosen, distances[target]);
        if (got == want || borders_cutoff(chosen, distances[target]) ||
            (isfinite(want) && fabsl(got - want) <= tolerance(chosen, (double)want)))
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

/* A row's statistics by their definitions. */
typedef struct {
    uint32_t reached;
    wide_integer whole_sum;
    long double sum, magnitude, farthest, harmonic;
} expected_tally;

static expected_tally tally_distances(const problem *p, uint32_t row, const weight *distances)
{
    expected_tally want = {.farthest = -INFINITY};
    for (uint32_t column = 0; column < p->targets.count; column++) {
        const uint32_t target = listed_vertex(p->targets, column);
        const weight distance = distances[target];
        if (target == listed_vertex(p->sources, row) ||
            distance.units == weight_infinity(p->answer.exact).units || cut_off(p, distance))
            continue;
        const long double value = p->answer.exact ? (long double)distance.units : distance.real;
        want.reached++;
        want.whole_sum += p->answer.exact ? distance.units : 0;
        want.sum += value;
        want.magnitude += fabsl(value);
        want.farthest = MAX(want.farthest, value);
        want.harmonic += value > 0 ? 1 / (double)value : 0;
    }
    return want;
}

/* The first statistic that disagrees, or NULL. Summing costs up to n epsilons more. */
static const char *wrong_statistic(const plan *chosen, const row_tally *got,
                                   const expected_tally *want)
{
    const problem *p = chosen->problem;
    const bool whole = p->answer.exact;
    const long double farthest = whole ? (long double)got->farthest.whole : got->farthest.real;
    const long double sum_error =
        whole ? (long double)(got->whole_sum - want->whole_sum) : got->real_sum - want->sum;
    if (got->reached != want->reached)
        return "reach";
    if (got->reached > 0 &&
        !(fabsl(farthest - want->farthest) <= tolerance(chosen, (double)want->farthest)))
        return "eccentricity";
    if (!(fabsl(sum_error) <=
          2 * tolerance(chosen, (double)want->magnitude) + got->reached * reweighting_tolerance(p)))
        return "distance sum";
    /* Reciprocals magnify reweighting's absolute error without limit. */
    const double harmonic_error = 2 * tolerance(chosen, (double)want->harmonic) +
                                  p->targets.count * DBL_EPSILON * (double)want->harmonic;
    if (chosen->options.statistics.harmonic && reweighting_tolerance(p) == 0 &&
        got->harmonic != want->harmonic &&
        !(fabsl(got->harmonic - want->harmonic) <= harmonic_error))
        return "harmonic sum";
    return NULL;
}

apsp_status verify_tally(const plan *chosen, early_rows *early, uint32_t row,
                         const row_tally *tally, failure *error)
{
    const problem *p = chosen->problem;
    weight *distances = take_oracle_row(early, p, row, error);
    if (!distances)
        return status_of(error);
    const expected_tally want = tally_distances(p, row, distances);
    uint32_t doubtful = 0;
    for (uint32_t column = 0; column < p->targets.count; column++)
        doubtful += borders_cutoff(chosen, distances[listed_vertex(p->targets, column)]);
    free(distances);
    /* Where pairs may fairly differ, the sums may too, and only the reach can be judged. */
    const char *wrong = doubtful == 0 ? wrong_statistic(chosen, tally, &want)
                        : llabs((int64_t)tally->reached - want.reached) > doubtful ? "reach"
                                                                                   : NULL;
    if (!wrong)
        return APSP_OK;
    return FAIL(
        error, APSP_ERR_VERIFICATION,
        "verification failed: the %s kernel and the independent solver disagree on the %s of %s; "
        "try another --kernel or --device, and please report this",
        chosen->method->name, wrong,
        quote(labels_text(p->graph->labels, listed_vertex(p->sources, row))).text);
}

/* One shifted arc errs by about epsilon times the depth; the tolerance is n times epsilon times
 * the distance, which may be as short as the lightest arc. */
bool reweighting_costs_digits(const problem *p)
{
    return !p->arcs.exact && p->lightest * p->arcs.vertex_count < p->shift.depth.real;
}
