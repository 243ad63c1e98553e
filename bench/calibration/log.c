#include "bench/calibration/log.h"

#include <string.h>

#include "base/memory.h"
#include "bench/calibration/bench.h"

/* Running out of memory is recorded in the context, where the suite finds it. */
static void append(const calibration *c, const char *label, measurement row)
{
    measurement_log *log = c->log;
    row.bench = log->bench;
    row.label = escape(label);
    if (reserve(&log->rows, &log->capacity, log->count + 1, sizeof row, c->context->error) ==
        APSP_OK)
        log->rows[log->count++] = row;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double log_timings(const calibration *c, measured_row row, const double *seconds, size_t count)
{
    const double clock_tick = 1e-9;
    double *sorted = allocate(count, sizeof *sorted, c->context->error);
    if (!sorted)
        return NAN;
    memcpy(sorted, seconds, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    const double median = fmax((sorted[(count - 1) / 2] + sorted[count / 2]) / 2, clock_tick);
    const measurement logged = {
        .unit = row.unit,
        .median = row.amount > 0 ? row.amount / median : median * row.time_scale,
        .spread = (sorted[count - 1 - count / 4] - sorted[count / 4]) / median,
        .peak = row.peak,
        .peak_name = row.peak_name,
    };
    free(sorted);
    append(c, row.label, logged);
    return logged.median;
}

void log_skipped(const calibration *c, const char *label, const char *reason)
{
    append(c, label, (measurement){.reason = escape(reason)});
}
