/* Compiled once for each work type and instruction set: see vector.h. */
#include "kernels/cpu/rows.h"

#include "kernels/cpu/vector.h"

static void fill_infinity(void *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((value *)cells)[i] = VALUE_INFINITY;
}

/* Adding, where choosing would do, keeps the loops free of branches, so they are vectorised. */
static inline double widened(value cell)
{
    return (double)cell + (cell < VALUE_INFINITY ? 0.0 : (double)INFINITY);
}

static void widen(double *restrict to, const void *cells, size_t count, double divisor)
{
    const value *restrict from = cells;
    if (divisor == 1) {
        for (size_t i = 0; i < count; i++)
            to[i] = widened(from[i]);
    } else {
        for (size_t i = 0; i < count; i++)
            to[i] = widened(from[i]) / divisor;
    }
}

static void gather(void *to, const void *cells, const uint32_t *indices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ((value *)to)[i] = ((const value *)cells)[indices[i]];
}

static inline tally_number number_of(value cell, bool exact)
{
    return exact ? (tally_number){.whole = (int64_t)cell} : (tally_number){.real = (double)cell};
}

static void trim(void *to, const void *cells, const tally_rules *given, const tally_source *source)
{
    const tally_rules rules = *given;
    for (uint32_t column = 0; column < rules.column_count; column++) {
        const value cell = ((const value *)cells)[column];
        tally_number distance = number_of(cell < VALUE_INFINITY ? cell : 0, rules.exact);
        const bool kept = cell < VALUE_INFINITY && tally_decode(&rules, source, column, &distance);
        ((value *)to)[column] = !kept              ? VALUE_INFINITY
                                : rules.along_bits ? (value)distance.whole
                                                   : cell;
    }
}

static inline row_tally tally_with(const value *cells, tally_rules rules, tally_source source,
                                   uint64_t *bins)
{
    row_tally total = {0};
    for (uint32_t column = 0; column < rules.column_count; column++) {
        const value cell = cells[rules.cell_of_column ? rules.cell_of_column[column] : column];
        if (cell >= VALUE_INFINITY || column == source.own_column)
            continue;
        tally_number distance = number_of(cell, rules.exact);
        if (!tally_decode(&rules, &source, column, &distance))
            continue;
        const uint32_t bin = tally_add(&total, &rules, distance);
        if (rules.histogram)
            bins[bin]++;
    }
    return total;
}

/* The commonest rules get a copy of the loop with their choices made. */
static row_tally tally(const void *cells, const tally_rules *rules, const tally_source *source,
                       uint64_t *bins)
{
    if (rules->exact && !rules->harmonic && !rules->histogram && !rules->cell_of_column &&
        !rules->column_shift && !rules->has_cutoff && !rules->along_bits)
        return tally_with(cells, (tally_rules){.exact = true, .column_count = rules->column_count},
                          *source, bins);
    return tally_with(cells, *rules, *source, bins);
}

const row_kernels TABLE_NAME(row_kernels_) = {
    .fill_infinity = fill_infinity,
    .widen = widen,
    .gather = gather,
    .trim = trim,
    .tally = tally,
};
