#include "solver/delivery.h"

#include "base/memory.h"
#include "solver/store.h"
#include "solver/verify.h"

/* Room for a row of any type. */
static size_t row_room(const plan *chosen)
{
    return round_up(chosen->problem->targets.count * sizeof(weight), CACHE_LINE);
}

apsp_status delivery_create(delivery *out, const plan *chosen, const work_context *context)
{
    *out = (delivery){
        .plan = chosen,
        .context = context,
        .early_rows = chosen->early_rows,
        .rows_to_verify = choose_rows_to_verify(chosen->problem->sources.count,
                                                chosen->options.verify_rows, context->error),
        .scratch = allocate_aligned(2 * (size_t)context->threads, row_room(chosen), context->error),
    };
    return status_of(context->error);
}

void delivery_free(delivery *out)
{
    if (out->early_rows != out->plan->early_rows)
        early_rows_free(out->early_rows);
    free(out->rows_to_verify);
    free(out->scratch);
    *out = (delivery){0};
}

static void *work_row(const delivery *out, int worker)
{
    return out->scratch + 2 * (size_t)worker * row_room(out->plan);
}

apsp_status deliver_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    failure *error = out->context->error;
    const tally_source source = tally_source_of(out->plan->problem, row);
    const row_kernels *rows = row_kernels_for(out->plan->options.isa, out->plan->work_type);
    if (out->statistics) {
        deliver_tally(out, row,
                      rows->tally(cells, &out->statistics->rules, &source,
                                  bins_of_worker(out->statistics, worker)));
        return APSP_OK;
    }
    __atomic_fetch_add(&out->rows_delivered, 1, __ATOMIC_RELAXED);
    void *stored = out->scratch + (2 * (size_t)worker + 1) * row_room(out->plan);
    const tally_rules rules = cell_rules(out->plan->problem);
    if (rules.has_cutoff || rules.along_bits) {
        void *trimmed = work_row(out, worker);
        rows->trim(trimmed, cells, &rules, &source);
        cells = trimmed;
    }
    TRY(store_row(out->plan, row, cells, stored, error));
    if (out->rows_to_verify[row]) {
        TRY(verify_row(out->plan, out->early_rows, row, stored, error));
        __atomic_fetch_add(&out->rows_verified, 1, __ATOMIC_RELAXED);
    }
    return out->sink.put_row(out->sink.state, whole_row(out, row), stored, error);
}

apsp_status deliver_vertex_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    const plan *chosen = out->plan;
    const vertex_list targets = chosen->problem->targets;
    if (!targets.vertices)
        return deliver_row(out, worker, row, cells);
    void *gathered = work_row(out, worker);
    row_kernels_for(chosen->options.isa, chosen->work_type)
        ->gather(gathered, cells, targets.vertices, targets.count);
    return deliver_row(out, worker, row, gathered);
}

void deliver_tally(delivery *out, uint32_t row, row_tally tally)
{
    out->statistics->rows[whole_row(out, row)] = tally;
    __atomic_fetch_add(&out->rows_delivered, 1, __ATOMIC_RELAXED);
}

bool lane_totals_suffice(const plan *chosen)
{
    const problem *p = chosen->problem;
    const statistics_request *request = &chosen->options.statistics;
    return request->wanted && !request->harmonic && !request->histogram && !p->shift.heights &&
           !p->has_cutoff && !p->along_bits &&
           (!p->arcs.exact || (double)p->bound.units * p->targets.count < 0x1p53);
}

void deliver_lane_totals(delivery *out, uint32_t row, lane_totals totals)
{
    const problem *p = out->plan->problem;
    row_tally tally = {.reached = (uint32_t)totals.reached - (own_column(p, row) != NO_VERTEX)};
    if (p->arcs.exact) {
        tally.whole_sum = (int64_t)totals.sum;
        tally.farthest.whole = (int64_t)totals.farthest;
    } else {
        tally.real_sum = totals.sum;
        tally.farthest.real = totals.farthest;
    }
    deliver_tally(out, row, tally);
}

double delivery_bytes(const plan *candidate)
{
    const problem *p = candidate->problem;
    const statistics_request *request = &candidate->options.statistics;
    const double threads = candidate->options.threads;
    const double oracle_bytes =
        12.0 * p->arcs.vertex_count * fmin(threads + 4, candidate->options.verify_rows) +
        early_rows_bytes(p, candidate->options.verify_rows, candidate->options.threads);
    return 2 * threads * (double)row_room(candidate) + oracle_bytes +
           (request->wanted ? (double)p->sources.count * sizeof(row_tally) : 0) +
           (request->histogram ? threads * FINE_BINS * sizeof(uint64_t) : 0);
}

/* A file takes one write at a time, while the other workers go on with their rows. Converting and
 * checksumming a row passes over it twice. */
double seconds_with_delivery(const plan *candidate, int workers, double thread_seconds)
{
    const problem *p = candidate->problem;
    const machine_profile *profile = &candidate->profile;
    const double pairs = (double)p->sources.count * p->targets.count,
                 gain = parallel_gain(candidate, workers) * rank_count(candidate->options.ranks);
    if (!candidate->options.statistics.wanted) {
        const double bytes = pairs * (double)type_size(candidate->dtype),
                     turns = workers > 1 ? p->sources.count * profile->write_turn_seconds : 0,
                     writing = bytes / profile->write_bandwidth + turns;
        return fmax(writing,
                    (thread_seconds + 2 * bytes / profile->cpu_bandwidth + writing) / gain);
    }
    if (candidate->method->eliminates && lane_totals_suffice(candidate))
        return thread_seconds / gain;
    if (candidate->method->on_gpu)
        return 16 * pairs / profile->gpu_bandwidth;

    const bool divides =
        candidate->options.statistics.harmonic || candidate->options.statistics.histogram;
    return (thread_seconds + pairs / (divides ? profile->cpu_tally : profile->cpu_sums)) / gain;
}
