#include "solver/sinks/lanes.h"

#include "base/memory.h"
#include "solver/problem/decoding.h"

bool tallies_in_lanes(const task *t)
{
    const problem *p = t->problem;
    return t->needs.form == NEEDS_TALLIES &&
           (!p->answer.exact ||
            (answer_is_narrow(p) && answer_span(p) * p->targets.count < 0x1p53));
}

void begin_lane_tally(const delivery *out, int worker, lane_rows batch, lane_tally *tally)
{
    const task *t = &out->task;
    *tally = (lane_tally){&out->sink->rules, .bins = worker_bins(out, worker)};
    for (size_t lane = 0; lane < MOST_LANES; lane++)
        tally->sources[lane] = lane < batch.count ? tally_source_of(t->problem, batch.rows[lane])
                                                  : (tally_source){.own_column = NO_VERTEX};
    tally_kernels_for(t->machine.isa, t->types.work)->begin(tally);
}

void deliver_lane_tally(delivery *out, lane_rows batch, lane_tally *tally)
{
    tally_kernels_for(out->task.machine.isa, out->task.types.work)->finish(tally);
    for (size_t lane = 0; lane < batch.count; lane++)
        deliver_answer(out, batch.rows[lane], &tally->rows[lane]);
}

/* Rows a power of two apart would share the cache's sets while they are transposed. */
static size_t row_stride(const task *t, size_t columns)
{
    return (divide_up(columns * type_size(t->types.work), CACHE_LINE) | 1) * CACHE_LINE;
}

size_t band_bytes(const task *t)
{
    return CACHE_LINE / type_size(t->types.work) * row_stride(t, t->problem->targets.count);
}

void deliver_columns(delivery *out, int worker, lane_rows batch, row_cells columns, char *band)
{
    const task *t = &out->task;
    const size_t size = type_size(t->types.work), height = CACHE_LINE / size,
                 stride = row_stride(t, columns.count);
    for (size_t first = 0; first < batch.count; first += height) {
        tile_kernels_for(t->machine.isa, t->types.work)
            ->transpose(band, stride / size, (const char *)columns.cells + first * size,
                        cpu_lanes(t), columns.count, height);
        for (size_t lane = first; lane < MIN(first + height, batch.count); lane++) {
            const row_cells row = {band + (lane - first) * stride, columns.columns, columns.count};
            if (deliver_cells(out, worker, batch.rows[lane], row) != APSP_OK)
                return;
        }
    }
}

double lane_seconds(const task *t, double cells)
{
    const machine_profile *speeds = t->machine.speeds;
    const problem *p = t->problem;
    if (!tallies_in_lanes(t))
        return 3 * cells * (double)type_size(t->types.work) / speeds->cpu_bandwidth;
    const int terms = t->needs.harmonic + t->needs.histogram + t->needs.accessibility +
                      (p->shift.heights || p->packed_bits);
    return terms * cells / speeds->cpu_lane_terms;
}
