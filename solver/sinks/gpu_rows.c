#include "solver/sinks/gpu_rows.h"

#include "base/memory.h"
#include "kernels/cuda/sweep.h"
#include "solver/problem/decoding.h"

static uint32_t problem_row(const gpu_rows *block, size_t index)
{
    return block->rows ? block->rows[index] : (uint32_t)index;
}

static uint32_t matrix_row_of(const problem *p, const gpu_rows *block, size_t index)
{
    return block->rows ? (uint32_t)index : departure_of_row(p, index);
}

typedef struct {
    delivery *out;
    const gpu_rows *block;
    const staging *stage;
} fetching;

/* Rows that are consecutive on the device are fetched in one copy. */
static void fetch_some(void *state, int worker, size_t part)
{
    const fetching *f = state;
    const task *t = &f->out->task;
    failure *error = f->out->context->error;
    char *buffer = staging_buffer(f->stage, worker);
    const size_t bytes = f->stage->row_bytes,
                 end = MIN((part + 1) * f->stage->rows_each, f->block->count);
    for (size_t first = part * f->stage->rows_each, run; first < end; first += run) {
        const uint32_t row = matrix_row_of(t->problem, f->block, first);
        for (run = 1;
             first + run < end && matrix_row_of(t->problem, f->block, first + run) == row + run;)
            run++;
        gpu_copy(t->machine.gpu, buffer, (const char *)f->block->cells + row * bytes, run * bytes,
                 error);
        for (size_t i = 0; i < run && !failed(error); i++)
            (f->block->rows ? deliver_row : deliver_vertex_row)(
                f->out, worker, problem_row(f->block, first + i), buffer + i * bytes);
    }
}

static apsp_status tally_on_gpu(delivery *out, const gpu_rows *block)
{
    const problem *p = out->task.problem;
    failure *error = out->context->error;
    tally_rules rules = out->sink->rules;
    rules.cell_of_column = block->rows ? NULL : p->targets.vertices;
    tally_source *sources = allocate(block->count, sizeof *sources, error);
    row_tally *tallies = allocate(block->count, sizeof *tallies, error);
    if (sources && tallies) {
        for (size_t i = 0; i < block->count; i++) {
            sources[i] = tally_source_of(p, problem_row(block, i));
            sources[i].matrix_row = matrix_row_of(p, block, i);
        }
        const gpu_tally_job job = {block->cells, block->stride,  out->task.types.work,
                                   &rules,       sources,        block->count,
                                   tallies,      out->sink->bins};
        if (gpu_tally(out->task.machine.gpu, &job, out->context, &out->report->kernel_seconds) ==
            APSP_OK)
            for (size_t i = 0; i < block->count; i++)
                deliver_answer(out, problem_row(block, i), &tallies[i]);
    }
    free(sources);
    free(tallies);
    return status_of(error);
}

apsp_status deliver_gpu_rows(delivery *out, const gpu_rows *block, const staging *stage)
{
    if (out->task.needs.form == NEEDS_TALLIES)
        return tally_on_gpu(out, block);
    fetching f = {out, block, stage};
    const work_context staged = with_threads(out->context, stage->workers);
    return run_in_parallel(&staged, block->rows ? NULL : STAGE_WRITING,
                           divide_up(block->count, stage->rows_each), fetch_some, &f);
}
