#include "solver/staging.h"

#include "base/memory.h"

/* Pinning costs half a second a GiB, and a few workers already fill the bus. */
enum { BUFFER_BYTES = 1 << 20, MOST_WORKERS = 8 };

apsp_status staging_create(staging *stage, const plan *chosen, size_t row_count, size_t row_bytes,
                           const work_context *context)
{
    *stage = (staging){.row_bytes = row_bytes,
                       .rows_each = divide_up(BUFFER_BYTES, MAX(row_bytes, 1)),
                       .context = *context};
    const size_t useful = MIN(divide_up(row_count, stage->rows_each), MOST_WORKERS);
    stage->context.threads = MAX(1, MIN(context->threads, (int)useful));
    stage->buffers = gpu_allocate_pinned(
        &chosen->gpu, (size_t)stage->context.threads * stage->rows_each * row_bytes,
        context->error);
    return status_of(context->error);
}

void staging_free(staging *stage)
{
    gpu_free_pinned(stage->buffers);
    stage->buffers = NULL;
}

double staging_bytes(const plan *candidate, size_t row_bytes)
{
    return MIN(candidate->options.threads, MOST_WORKERS) * (double)(BUFFER_BYTES + row_bytes);
}
