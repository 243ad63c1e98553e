#include "graphs/traffic/minimise.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    const convex_problem *problem;
    double *gradient, *direction, *last_point, *last_gradient, *best_point;
    double *steps,
        *changes; /* rings of the latest steps, and of the gradient's changes over them */
    double curvatures[MINIMISER_MEMORY], stretch;
    size_t step_count;
} minimiser;

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_multiple(double *to, double factor, const double *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] += factor * from[i];
}

static double largest_magnitude(const double *values, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, fabs(values[i]));
    return largest;
}

static void choose_direction(const minimiser *m)
{
    const size_t n = m->problem->count,
                 oldest = m->step_count - MIN(m->step_count, MINIMISER_MEMORY);
    double *d = m->direction, parts[MINIMISER_MEMORY];
    for (size_t i = 0; i < n; i++)
        d[i] = -m->gradient[i];
    for (size_t k = m->step_count; k-- > oldest;) {
        const size_t at = k % MINIMISER_MEMORY;
        parts[at] = dot(m->steps + at * n, d, n) / m->curvatures[at];
        add_multiple(d, -parts[at], m->changes + at * n, n);
    }
    for (size_t i = 0; i < n; i++)
        d[i] *= m->stretch * m->problem->scales[i];
    for (size_t k = oldest; k < m->step_count; k++) {
        const size_t at = k % MINIMISER_MEMORY;
        add_multiple(d, parts[at] - dot(m->changes + at * n, d, n) / m->curvatures[at],
                     m->steps + at * n, n);
    }
}

static void remember_step(minimiser *m)
{
    const convex_problem *p = m->problem;
    double curvature = 0, scaled = 0;
    for (size_t i = 0; i < p->count; i++) {
        const double step = m->last_point[i] = p->point[i] - m->last_point[i],
                     change = m->last_gradient[i] = m->gradient[i] - m->last_gradient[i];
        curvature += step * change;
        scaled += change * change * p->scales[i];
    }
    if (!(curvature > 0 && scaled > 0))
        return;
    const size_t at = m->step_count++ % MINIMISER_MEMORY;
    memcpy(m->steps + at * p->count, m->last_point, p->count * sizeof(double));
    memcpy(m->changes + at * p->count, m->last_gradient, p->count * sizeof(double));
    m->curvatures[at] = curvature;
    m->stretch = curvature / scaled;
}

/* A step is shortened until the slope at its end rises at no more than half the rate that it fell.
 */
static apsp_status descend(minimiser *m, const char *stage, const work_context *context)
{
    const double LONGEST_STEP = 4;
    const convex_problem *p = m->problem;
    const size_t n = p->count;
    double least = INFINITY;
    TRY(p->gradient(p->state, m->gradient));
    for (int taken = 1;;) {
        if (largest_magnitude(m->gradient, n) < least) {
            least = largest_magnitude(m->gradient, n);
            memcpy(m->best_point, p->point, n * sizeof(double));
        }
        if (least <= p->tolerance || taken >= p->most_gradients)
            break;
        TRY(report_progress(context, stage, (double)taken / p->most_gradients));
        choose_direction(m);
        memcpy(m->last_point, p->point, n * sizeof(double));
        memcpy(m->last_gradient, m->gradient, n * sizeof(double));
        const double fall = -dot(m->gradient, m->direction, n);
        double length = fmin(1, LONGEST_STEP / largest_magnitude(m->direction, n)), rise = INFINITY;
        for (; fall > 0 && rise > fall / 2 && taken < 2 * p->most_gradients; taken++) {
            memcpy(p->point, m->last_point, n * sizeof(double));
            add_multiple(p->point, length, m->direction, n);
            TRY(p->gradient(p->state, m->gradient));
            rise = dot(m->gradient, m->direction, n);
            length *= fmax(0.1, fall / (fall + rise));
        }
        if (!(fall > 0))
            break;
        remember_step(m);
    }
    memcpy(p->point, m->best_point, n * sizeof(double));
    return APSP_OK;
}

apsp_status minimise(const convex_problem *p, const char *stage, const work_context *context)
{
    const size_t n = p->count;
    double *block = allocate(n, MINIMISER_VECTORS * sizeof *block, context->error);
    if (block)
        descend(&(minimiser){p, block, block + n, block + 2 * n, block + 3 * n, block + 4 * n,
                             block + 5 * n, block + (5 + MINIMISER_MEMORY) * n, .stretch = 1},
                stage, context);
    free(block);
    return status_of(context->error);
}
