#include "solver/sinks/statistics.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/scale.h"
#include "solver/problem/decoding.h"
#include "solver/sinks/delivery.h"
#include "solver/verify/checks.h"

/* The fine bins have a power of ten for their width, so any round multiple of it is round too. They
 * run from -depth to bound + depth: all that undoing the potentials can give. */
static void choose_fine_bins(tally_rules *rules, const problem *p)
{
    const double depth = weight_as_double(p->answer.depth, rules->exact);
    const double span = weight_as_double(p->answer.bound, rules->exact) + 2 * depth;
    double width = pow(10, ceil(log10(fmax(span / (FINE_BINS - 2), DBL_MIN))));
    if (rules->exact) {
        width = fmax(width, 1);
        rules->bin_width.whole = llround(width);
        rules->bin_origin.whole =
            -(int64_t)round_up((size_t)p->answer.depth.units, (size_t)rules->bin_width.whole);
    } else {
        rules->bin_width.real = width;
        rules->bin_origin.real = -ceil(depth / width) * width;
    }
}

static apsp_status begin(sink *self, const delivery *out)
{
    statistics *s = (statistics *)self;
    failure *error = out->context->error;
    s->problem = out->task.problem;
    s->rows = allocate_zeroed(s->problem->sources.count, sizeof *s->rows, error);
    self->rules = cell_rules(s->problem, out->task.types);
    self->rules.harmonic = self->needs.harmonic;
    self->rules.histogram = self->needs.histogram;
    if (self->needs.histogram) {
        choose_fine_bins(&self->rules, s->problem);
        self->bins =
            allocate_zeroed((size_t)out->context->threads * FINE_BINS, sizeof *self->bins, error);
    }
    return status_of(error);
}

static apsp_status put(sink *self, uint32_t row, const void *tally, failure *error)
{
    ((statistics *)self)->rows[row] = *(const row_tally *)tally;
    return status_of(error);
}

static long double units_of(const statistics *s, tally_number number)
{
    return s->sink.rules.exact ? (long double)number.whole : number.real;
}

static long double summed_units(const statistics *s, const row_tally *tally)
{
    return s->sink.rules.exact ? (long double)tally->whole_sum : tally->real_sum;
}

/* Only at the end, since a GPU's tallies all come on one thread. */
static void verify_if_chosen(void *state, int worker, size_t row)
{
    (void)worker;
    const delivery *out = state;
    const statistics *s = (const statistics *)out->sink;
    const row_tally *got = &s->rows[whole_row(out, (uint32_t)row)];
    if (out->checker->chosen[row])
        verify_figures(out->checker, (uint32_t)row,
                       &(row_figures){got->reached, got->whole_sum, got->real_sum,
                                      units_of(s, got->farthest), got->harmonic},
                       s->sink.rules.harmonic, out->context->error);
}

/* Rows are added in their own order, so the totals do not depend on the threads or the ranks. A row
 * is all zeros except on the rank that tallied it, so adding up its words copies it. */
static apsp_status finish(sink *self, const delivery *out)
{
    statistics *s = (statistics *)self;
    const ranks *all = out->task.machine.ranks;
    const uint32_t rows = s->problem->sources.count;
    failure *error = out->context->error;
    run_in_parallel(out->context, "verifying", out->rows_delivered, verify_if_chosen, (void *)out);
    for (size_t bin = FINE_BINS; s->sink.bins && bin < (size_t)out->context->threads * FINE_BINS;
         bin++)
        s->sink.bins[bin % FINE_BINS] += s->sink.bins[bin];
    TRY(ranks_combine(all, s->sink.bins, s->sink.bins ? FINE_BINS : 0, COMBINE_SUM, error));
    TRY(ranks_combine(all, (uint64_t *)s->rows, rows * (sizeof *s->rows / sizeof(uint64_t)),
                      COMBINE_SUM, error));
    for (uint32_t row = 0; row < rows; row++) {
        tally_merge(&s->total, &s->rows[row], s->sink.rules.exact);
        s->reachable_pairs += s->rows[row].reached;
        s->total.reached = s->reachable_pairs > 0;
    }
    if (!s->sink.bins || out->task.verify_rows == 0)
        return APSP_OK;
    return verify_histogram(out->checker, s->sink.bins, FINE_BINS,
                            units_of(s, s->sink.rules.bin_origin),
                            units_of(s, s->sink.rules.bin_width), s->reachable_pairs,
                            summed_units(s, &s->total), error);
}

statistics statistics_sink(bool harmonic, bool histogram)
{
    return (statistics){.sink = {{NEEDS_TALLIES, .harmonic = harmonic, .histogram = histogram},
                                 put,
                                 .begin = begin,
                                 .finish = finish}};
}

void statistics_free(statistics *s)
{
    free(s->rows);
    free(s->sink.bins);
}

/* Dividing in double where the units fit one rounds once, as the matrix's entries do. */
static long double unscaled(const statistics *s, long double units)
{
    const double scale = power_of_ten(s->problem->answer.places);
    return scale > 1 && fabsl(units) <= 0x1p53L ? (double)units / scale : units / scale;
}

static long double tally_length(const statistics *s, tally_number length)
{
    return unscaled(s, units_of(s, length));
}

static long double tally_sum(const statistics *s, const row_tally *tally)
{
    return unscaled(s, summed_units(s, tally));
}

static double tally_harmonic(const statistics *s, const row_tally *tally)
{
    return tally->harmonic * power_of_ten(s->problem->answer.places);
}

static uint32_t other_targets(const statistics *s, uint32_t row)
{
    return s->problem->targets.count - (own_column(s->problem, row) != NO_VERTEX);
}

total_figures figures_of_all(const statistics *s)
{
    uint64_t pairs = 0;
    for (uint32_t row = 0; row < s->problem->sources.count; row++)
        pairs += other_targets(s, row);
    const long double sum = tally_sum(s, &s->total);
    return (total_figures){pairs, sum,
                           s->reachable_pairs ? tally_length(s, s->total.farthest) : NAN,
                           (double)(sum / (long double)s->reachable_pairs),
                           tally_harmonic(s, &s->total) / (double)pairs};
}

static double finite_or_nan(double value)
{
    return isfinite(value) ? value : NAN;
}

vertex_figures figures_of_row(const statistics *s, uint32_t row)
{
    const row_tally *tally = &s->rows[row];
    return (vertex_figures){tally->reached, tally_length(s, tally->farthest),
                            finite_or_nan((double)(tally->reached / tally_sum(s, tally))),
                            finite_or_nan(tally_harmonic(s, tally) / other_targets(s, row))};
}

static int64_t fine_bin_of_zero(const statistics *s)
{
    return llroundl(-units_of(s, s->sink.rules.bin_origin) / units_of(s, s->sink.rules.bin_width));
}

histogram_shape shape_histogram(const statistics *s, uint32_t most_bins)
{
    static const int round_tenths[] = {10, 20, 25, 40, 50};
    if (s->reachable_pairs == 0)
        return (histogram_shape){0};
    int64_t first = 0, last = FINE_BINS - 1;
    while (first < last && s->sink.bins[first] == 0)
        first++;
    while (last > first && s->sink.bins[last] == 0)
        last--;
    const int64_t zero = fine_bin_of_zero(s);
    for (int64_t decade = 1;; decade *= 10) {
        for (size_t i = 0; i < COUNT_OF(round_tenths); i++) {
            const int64_t width = decade * round_tenths[i] / 10;
            const int64_t start =
                zero + (int64_t)floor((double)(first - zero) / (double)width) * width;
            if ((last - start) / width < most_bins)
                return (histogram_shape){(uint32_t)((last - start) / width + 1), (size_t)width,
                                         start};
        }
    }
}

long double histogram_edge(const statistics *s, histogram_shape shape, uint32_t bin)
{
    const int64_t fine =
        shape.first_fine + (int64_t)(bin * shape.fine_per_bin) - fine_bin_of_zero(s);
    const long double width = units_of(s, s->sink.rules.bin_width);
    return width < 1 ? (long double)fine / roundl(1 / width)
                     : unscaled(s, (long double)fine * width);
}

uint64_t histogram_count(const statistics *s, histogram_shape shape, uint32_t bin)
{
    const int64_t start = shape.first_fine + (int64_t)(bin * shape.fine_per_bin);
    uint64_t count = 0;
    for (int64_t fine = MAX(start, 0); fine < MIN(start + (int64_t)shape.fine_per_bin, FINE_BINS);
         fine++)
        count += s->sink.bins[fine];
    return count;
}
