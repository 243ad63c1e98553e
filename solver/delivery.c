#include "solver/delivery.h"

#include "base/memory.h"
#include "solver/store.h"
#include "solver/verify.h"

/* Room for a row of any type. */
static size_t row_room(const plan *chosen)
{
    return round_up(chosen->problem->targets.count * sizeof(weight), CACHE_LINE);
}

apsp_status delivery_create(delivery *out, const plan *chosen, row_sink sink,
                            const work_context *context)
{
    *out = (delivery){
        .plan = chosen,
        .context = context,
        .sink = sink,
        .rows_to_verify = choose_rows_to_verify(chosen->problem->sources.count,
                                                chosen->options.verify_rows, context->error),
        .scratch = allocate_aligned(2 * (size_t)context->threads, row_room(chosen), context->error),
    };
    return status_of(context->error);
}

void delivery_free(delivery *out)
{
    free(out->rows_to_verify);
    free(out->scratch);
    *out = (delivery){0};
}

apsp_status deliver_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    failure *error = out->context->error;
    void *stored = out->scratch + (2 * (size_t)worker + 1) * row_room(out->plan);
    TRY(store_row(out->plan, row, cells, stored, error));
    if (out->rows_to_verify[row]) {
        TRY(verify_row(out->plan, row, stored, error));
        __atomic_fetch_add(&out->rows_verified, 1, __ATOMIC_RELAXED);
    }
    return out->sink.put_row(out->sink.state, row, stored, error);
}

apsp_status deliver_vertex_row(delivery *out, int worker, uint32_t row, const void *cells)
{
    const plan *chosen = out->plan;
    const vertex_list targets = chosen->problem->targets;
    if (!targets.vertices)
        return deliver_row(out, worker, row, cells);
    void *gathered = out->scratch + 2 * (size_t)worker * row_room(chosen);
    row_kernels_for(chosen->options.isa, chosen->work_type)
        ->gather(gathered, cells, targets.vertices, targets.count);
    return deliver_row(out, worker, row, gathered);
}

forecast estimate_delivery(const plan *candidate)
{
    const problem *p = candidate->problem;
    const double bytes =
        (double)p->sources.count * p->targets.count * (double)type_size(candidate->dtype);
    return (forecast){
        .seconds = bytes / candidate->profile.write_bandwidth,
        .host_bytes = 2.0 * candidate->options.threads * (double)row_room(candidate),
    };
}
