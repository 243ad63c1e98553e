/* Totalling rows of distances: plainly, and with each of the options that make a sweep form its
 * rows. */
#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "bench/calibration/cpu.h"

enum { COLUMNS = 32768, ROWS = 100, FARTHEST = 10 * FINE_BINS };

typedef struct {
    tally_rules rules;
    int64_t sum;
    int32_t cells[COLUMNS];
    uint64_t bins[FINE_BINS];
} tally_work;

static apsp_status run_tally(void *state, const work_context *context, double *seconds)
{
    tally_work *work = state;
    const row_kernels *kernels = row_kernels_for(best_instruction_set(), TYPE_I32);
    const tally_source source = {.own_column = UINT32_MAX};
    const double started = clock_seconds();
    for (int row = 0; row < ROWS; row++) {
        const row_tally tally = kernels->tally((row_cells){work->cells, NULL, COLUMNS},
                                               &work->rules, &source, work->bins);
        if (tally.whole_sum != work->sum || tally.reached != COLUMNS)
            return check_failed(context, "totalling a row");
    }
    *seconds = clock_seconds() - started;
    return APSP_OK;
}

static apsp_status measure_tally(const calibration *c, tally_work *work, const char *name,
                                 bool harmonic, bool histogram, double *rate)
{
    work->rules = (tally_rules){.exact = true,
                                .harmonic = harmonic,
                                .histogram = histogram,
                                .narrow = true,
                                .bins_per_unit = (double)FINE_BINS / FARTHEST,
                                .column_count = COLUMNS};
    const cpu_row row = {name, 1, "M/s", 1e-6 * ROWS * COLUMNS, 0, true};
    return measure_rate(c, row, run_tally, work, rate);
}

apsp_status bench_tally(const calibration *c)
{
    tally_work *work = allocate_zeroed(1, sizeof *work, c->context->error);
    if (!work)
        return APSP_ERR_MACHINE;
    uint64_t seed = 1;
    for (size_t column = 0; column < COLUMNS; column++) {
        work->cells[column] = (int32_t)random_below(&seed, FARTHEST);
        work->sum += work->cells[column];
    }
    double plain, harmonic, histogram;
    if (measure_tally(c, work, "distances", false, false, &plain) == APSP_OK &&
        measure_tally(c, work, "distances, with --harmonic", true, false, &harmonic) == APSP_OK &&
        measure_tally(c, work, "distances, with --histogram", false, true, &histogram) == APSP_OK) {
        c->profile->cpu_sums = 1e6 * plain;
        c->profile->cpu_tally = 1e6 * sqrt(harmonic * histogram);
    }
    free(work);
    return status_of(c->context->error);
}
