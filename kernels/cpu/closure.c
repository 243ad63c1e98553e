#include "kernels/cpu/closure.h"

#include "base/memory.h"
#include "kernels/cpu/tiled.h"

square_matrix cpu_matrix_shape(number_type type, uint32_t size)
{
    const size_t padded = round_up(size, CPU_PADDING), line = CACHE_LINE / type_size(type);
    /* An odd number of cache lines spreads a column over all of the cache's sets. */
    return (square_matrix){.type = type,
                           .size = size,
                           .padded_size = (uint32_t)padded,
                           .stride = padded + line,
                           .end_pivot = size};
}

uint64_t cpu_close_bytes(const square_matrix *matrix)
{
    return (uint64_t)matrix->padded_size * MOST_PIVOTS * 2 * MAX(type_size(matrix->type), 4);
}

static apsp_status close_reference(const square_matrix *matrix, const tile_kernels *kernels,
                                   const work_context *context)
{
    for (size_t pivot = matrix->first_pivot; pivot < matrix->end_pivot; pivot++) {
        TRY(report_progress(context, STAGE_CLOSING, (double)pivot / matrix->size));
        kernels->reference_round(matrix->cells, matrix->stride, matrix->size, pivot);
    }
    return APSP_OK;
}

typedef struct {
    const square_matrix *matrix;
    const tile_kernels *kernels;
    size_t pivot;
} naive_round;

static void relax_band(void *state, int worker, size_t band)
{
    (void)worker;
    const naive_round *round = state;
    const square_matrix *matrix = round->matrix;
    round->kernels->relax_rows(matrix_row(matrix, band * CPU_PADDING), matrix->stride, CPU_PADDING,
                               matrix_row(matrix, round->pivot), round->pivot, matrix->padded_size);
}

static apsp_status close_naive(const square_matrix *matrix, const tile_kernels *kernels,
                               const work_context *context)
{
    enum { MOST_VERTICES_FOR_ONE_THREAD = 512 };
    work_context team = *context;
    if (matrix->size <= MOST_VERTICES_FOR_ONE_THREAD)
        team.threads = 1;
    for (naive_round round = {matrix, kernels, matrix->first_pivot};
         round.pivot < matrix->end_pivot; round.pivot++) {
        TRY(report_progress(context, STAGE_CLOSING, (double)round.pivot / matrix->size));
        TRY(run_in_parallel(&team, NULL, divide_up(matrix->size, CPU_PADDING), relax_band, &round));
    }
    return APSP_OK;
}

apsp_status cpu_close(const square_matrix *matrix, closure_kind kind, instruction_set isa,
                      const work_context *context)
{
    const tile_kernels *kernels = tile_kernels_for(isa, matrix->type);
    switch (kind) {
    case CLOSE_REFERENCE: return close_reference(matrix, kernels, context);
    case CLOSE_NAIVE: return close_naive(matrix, kernels, context);
    default: return close_tiled(matrix, kernels, context);
    }
}
