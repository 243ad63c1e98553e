#include "solver/sinks/delivery.h"

#include "base/memory.h"
#include "solver/problem/decoding.h"
#include "solver/sinks/store.h"
#include "solver/verify/checks.h"

size_t row_room(const problem *p)
{
    return round_up(p->targets.count * sizeof(weight), CACHE_LINE);
}

static char *work_row(const delivery *out, int worker)
{
    return out->scratch + 2 * (size_t)worker * row_room(out->task.problem);
}

apsp_status deliver_answer(delivery *out, uint32_t row, const void *answer)
{
    __atomic_fetch_add(&out->rows_delivered, 1, __ATOMIC_RELAXED);
    return out->sink->put(out->sink, whole_row(out, row), answer, out->context->error);
}

apsp_status deliver_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    const task *t = &out->task;
    const problem *p = t->problem;
    const tally_source source = tally_source_of(p, row);
    const row_kernels *rows = row_kernels_for(t->machine.isa, t->types.work);
    if (t->needs.form == NEEDS_TALLIES) {
        uint64_t *bins = out->sink->bins ? out->sink->bins + (size_t)worker * FINE_BINS : NULL;
        const row_tally tally = rows->tally(cells, &out->sink->rules, &source, bins);
        return deliver_answer(out, row, &tally);
    }
    void *stored = work_row(out, worker) + row_room(p);
    const tally_rules rules = cell_rules(p, t->types);
    if (rules.has_cutoff || rules.along_bits) {
        rows->trim(work_row(out, worker), cells, &rules, &source);
        cells = work_row(out, worker);
    }
    TRY(store_row(p, t->types, rows, row, cells, stored, out->context->error));
    if (out->checker->chosen[row])
        TRY(verify_row(out->checker, row, stored, out->context->error));
    for (uint32_t column = 0; p->answer.unit > 1 && column < p->targets.count; column++)
        ((double *)stored)[column] *= p->answer.unit;
    return deliver_answer(out, row, stored);
}

apsp_status deliver_vertex_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    const vertex_list targets = out->task.problem->targets;
    if (!targets.vertices)
        return deliver_row(out, worker, row, cells);
    row_kernels_for(out->task.machine.isa, out->task.types.work)
        ->gather(work_row(out, worker), cells, targets.vertices, targets.count);
    return deliver_row(out, worker, row, work_row(out, worker));
}

bool lane_totals_suffice(const task *t)
{
    const problem *p = t->problem;
    return t->needs.form == NEEDS_TALLIES && !t->needs.harmonic && !t->needs.histogram &&
           !p->shift.heights && !p->has_cutoff && !p->along_bits &&
           (!p->arcs.exact || (double)p->bound.units * p->targets.count < 0x1p53);
}

void deliver_lane_totals(delivery *out, uint32_t row, lane_totals totals)
{
    const problem *p = out->task.problem;
    row_tally tally = {.reached = (uint32_t)totals.reached - (own_column(p, row) != NO_VERTEX)};
    if (p->arcs.exact) {
        tally.whole_sum = (int64_t)totals.sum;
        tally.farthest.whole = (int64_t)totals.farthest;
    } else {
        tally.real_sum = totals.sum;
        tally.farthest.real = totals.farthest;
    }
    deliver_answer(out, row, &tally);
}

double delivery_bytes(const task *t)
{
    const problem *p = t->problem;
    const double threads = t->machine.threads;
    const double output = (double)p->sources.count * p->targets.count *
                          (double)type_size(t->types.stored) / rank_count(t->machine.ranks);
    return 2 * threads * (double)row_room(p) + (t->needs.fills_memory ? output : 0) +
           t->needs.label_copies * (double)labels_bytes(p->graph->labels) +
           verifier_bytes(p, t->verify_rows, t->machine.threads) +
           (t->needs.form == NEEDS_TALLIES ? (double)p->sources.count * sizeof(row_tally) : 0) +
           (t->needs.histogram ? threads * FINE_BINS * sizeof(uint64_t) : 0);
}

/* A file takes one write at a time, while the other workers go on with their rows. Converting and
 * checksumming a row passes over it twice. */
double seconds_with_delivery(const task *t, int workers, double thread_seconds)
{
    const problem *p = t->problem;
    const machine_profile *speeds = t->machine.speeds;
    const double pairs = (double)p->sources.count * p->targets.count,
                 gain = parallel_gain(&t->machine, workers) * rank_count(t->machine.ranks);
    if (t->needs.form == NEEDS_ROWS) {
        const double bytes = pairs * (double)type_size(t->types.stored),
                     turns = workers > 1 ? p->sources.count * speeds->write_turn_seconds : 0,
                     writing = bytes / speeds->write_bandwidth + turns;
        return fmax(writing, (thread_seconds + 2 * bytes / speeds->cpu_bandwidth + writing) / gain);
    }
    if (t->machine.gpu)
        return 16 * pairs / speeds->gpu_bandwidth;
    const bool divides = t->needs.harmonic || t->needs.histogram;
    return (thread_seconds + pairs / (divides ? speeds->cpu_tally : speeds->cpu_sums)) / gain;
}
