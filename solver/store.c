#include "solver/store.h"

#include <float.h>

#include "base/memory.h"
#include "base/text.h"
#include "graphs/scale.h"

/* Rows pass through a buffer that stays in the L1 cache. */
enum { CHUNK = 1024 };

/* Part of a row. */
typedef struct {
    const plan *plan;
    uint32_t source;
    size_t first, count;
} span;

static apsp_status refuse_distance(const span *s, size_t column, double distance, failure *error)
{
    const problem *p = s->plan->problem;
    return FAIL(error, APSP_ERR_INPUT,
                "--dtype %s cannot hold the distance from %s to %s, about %g; use --dtype auto",
                type_name(s->plan->dtype), quote(labels_text(p->graph->labels, s->source)).text,
                quote(labels_text(p->graph->labels, listed_vertex(p->targets, column))).text,
                distance);
}

/* Whole distances that may pass 2^53, and so must not pass through a double. */
static apsp_status store_huge(const span *s, const void *cells, void *stored, failure *error)
{
    const problem *p = s->plan->problem;
    const weight *heights = p->answer.heights;
    const number_type dtype = s->plan->dtype, work = s->plan->work_type;
    for (size_t j = s->first; j < s->first + s->count; j++) {
        double narrow = 0;
        if (work != TYPE_I64)
            row_kernels_for(s->plan->options.isa, work)
                ->widen(&narrow, (const char *)cells + j * type_size(work), 1, 1);
        int64_t distance = work == TYPE_I64 ? ((const int64_t *)cells)[j]
                           : isinf(narrow)  ? INFINITY_I64
                                            : (int64_t)narrow;
        const bool reachable = distance < INFINITY_I64;
        if (heights)
            distance += heights[listed_vertex(p->targets, j)].units - heights[s->source].units;
        bool fits = true;
        if (dtype == TYPE_F32) {
            ((float *)stored)[j] = reachable ? (float)distance : INFINITY;
        } else if (dtype == TYPE_F64) {
            ((double *)stored)[j] = reachable ? (double)distance : INFINITY;
            fits = !reachable || (int64_t)(double)distance == distance;
        } else {
            fits = store_integer(stored, j, dtype, reachable, distance);
        }
        if (!fits)
            return refuse_distance(s, j, (double)distance, error);
    }
    return APSP_OK;
}

static void widen_span(const span *s, const void *cells, double *distances)
{
    const problem *p = s->plan->problem;
    const weight *heights = p->answer.heights;
    const double scale = power_of_ten(p->answer.places);
    const number_type work = s->plan->work_type;
    row_kernels_for(s->plan->options.isa, work)
        ->widen(distances, (const char *)cells + s->first * type_size(work), s->count,
                heights ? 1 : scale);
    for (size_t i = 0; heights && i < s->count; i++) {
        const double shift =
            weight_as_double(heights[listed_vertex(p->targets, s->first + i)], p->answer.exact) -
            weight_as_double(heights[s->source], p->answer.exact);
        distances[i] = (distances[i] + shift) / scale;
    }
}

static apsp_status store_span(const span *s, const void *cells, void *stored, failure *error)
{
    const problem *p = s->plan->problem;
    const number_type dtype = s->plan->dtype;
    double buffer[CHUNK];
    double *distances = dtype == TYPE_F64 ? (double *)stored + s->first : buffer;
    widen_span(s, cells, distances);
    if (dtype == TYPE_F32) {
        const bool may_overflow =
            !p->answer.exact && p->answer.bound.real + p->answer.depth.real > FLT_MAX;
        for (size_t i = 0; may_overflow && i < s->count; i++)
            if (isfinite(distances[i]) && fabs(distances[i]) > FLT_MAX)
                return refuse_distance(s, s->first + i, distances[i], error);
        for (size_t i = 0; i < s->count; i++)
            ((float *)stored)[s->first + i] = (float)distances[i];
    } else if (dtype != TYPE_F64) {
        for (size_t i = 0; i < s->count; i++) {
            const bool reachable = distances[i] < INFINITY;
            if (!store_integer(stored, s->first + i, dtype, reachable,
                               reachable ? (int64_t)distances[i] : 0))
                return refuse_distance(s, s->first + i, distances[i], error);
        }
    }
    return APSP_OK;
}

apsp_status store_row(const plan *chosen, uint32_t row, const void *cells, void *stored,
                      failure *error)
{
    const problem *p = chosen->problem;
    const bool huge = p->answer.exact &&
                      p->answer.bound.units + p->answer.depth.units > INT64_C(1) << DBL_MANT_DIG;
    for (size_t first = 0; first < p->targets.count; first += CHUNK) {
        const span part = {chosen, listed_vertex(p->sources, row), first,
                           MIN(CHUNK, p->targets.count - first)};
        TRY(huge ? store_huge(&part, cells, stored, error)
                 : store_span(&part, cells, stored, error));
    }
    return APSP_OK;
}
