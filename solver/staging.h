/* Small pinned buffers through which rows travel to and from the GPU, one for each worker, so that
 * one worker's copy overlaps the others' work. */
#ifndef APSP_SOLVER_STAGING_H
#define APSP_SOLVER_STAGING_H

#include "solver/plan.h"

typedef struct {
    char *buffers;
    size_t row_bytes, rows_each;
    work_context context; /* with as many threads as there are buffers */
} staging;

typedef struct {
    size_t row_bytes, rows_each;
    int workers;
} staging_shape;

/* Enough to keep the bus busy with `row_count` rows at most. */
staging_shape usual_staging(const plan *candidate, size_t row_count, size_t row_bytes);

/* Call staging_free whatever the outcome. */
apsp_status staging_create(staging *stage, const plan *chosen, staging_shape shape,
                           const work_context *context);
void staging_free(staging *stage);

static inline char *staging_buffer(const staging *stage, int worker)
{
    return stage->buffers + (size_t)worker * stage->rows_each * stage->row_bytes;
}

double staging_bytes(staging_shape shape);

#endif
