#include "solver/staging.h"

#include "base/memory.h"

/* Pinning costs half a second a GiB, and a few workers already fill the bus. */
enum { BUFFER_BYTES = 1 << 20, MOST_WORKERS = 8 };

staging_shape usual_staging(const plan *candidate, size_t row_count, size_t row_bytes)
{
    const size_t rows_each = divide_up(BUFFER_BYTES, MAX(row_bytes, 1)),
                 useful = MIN(divide_up(row_count, rows_each), MOST_WORKERS);
    return (staging_shape){row_bytes, rows_each,
                           MAX(1, MIN(candidate->options.threads, (int)useful))};
}

apsp_status staging_create(staging *stage, const plan *chosen, staging_shape shape,
                           const work_context *context)
{
    *stage =
        (staging){.row_bytes = shape.row_bytes, .rows_each = shape.rows_each, .context = *context};
    stage->context.threads = MIN(context->threads, shape.workers);
    stage->buffers =
        gpu_allocate_pinned(&chosen->gpu, (size_t)staging_bytes(shape), context->error);
    return status_of(context->error);
}

void staging_free(staging *stage)
{
    gpu_free_pinned(stage->buffers);
    stage->buffers = NULL;
}

double staging_bytes(staging_shape shape)
{
    return (double)((size_t)shape.workers * shape.rows_each * shape.row_bytes);
}
