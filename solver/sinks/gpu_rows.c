#include "solver/sinks/gpu_rows.h"

#include "base/memory.h"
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

static void deliver_fetched(const fetching *f, int worker, size_t index, const void *cells)
{
    const gpu_rows *block = f->block;
    if (block->rows)
        deliver_cells(f->out, worker, block->rows[index],
                      (row_cells){cells, block->columns, (uint32_t)block->stride});
    else
        deliver_vertex_row(f->out, worker, (uint32_t)index, cells);
}

/* Rows that are consecutive on the device are fetched in one copy. */
static void fetch_some(void *state, int worker, size_t part)
{
    const fetching *f = state;
    const task *t = &f->out->task;
    failure *error = f->out->context->error;
    char *buffer = staging_buffer(f->stage, worker);
    const size_t bytes = f->block->stride * type_size(t->types.work),
                 end = MIN((part + 1) * f->stage->rows_each, f->block->count);
    for (size_t first = part * f->stage->rows_each, run; first < end; first += run) {
        const uint32_t row = matrix_row_of(t->problem, f->block, first);
        for (run = 1;
             first + run < end && matrix_row_of(t->problem, f->block, first + run) == row + run;)
            run++;
        gpu_copy(t->machine.gpu, buffer, (const char *)f->block->cells + row * bytes, run * bytes,
                 error);
        for (size_t i = 0; i < run && !failed(error); i++)
            deliver_fetched(f, worker, first + i, buffer + i * bytes);
    }
}

size_t gpu_tally_bytes(const task *t, size_t row_count, size_t parts)
{
    enum { ARRAYS = 7 };
    const problem *p = t->problem;
    const size_t column_bytes = (p->targets.vertices ? sizeof(uint32_t) : 0) +
                                (p->column_heights ? sizeof(tally_number) : 0) +
                                (t->needs.accessibility ? sizeof(double) : 0);
    const bool has_terms = needs_further_terms(&t->needs);
    return round_up(row_count, GPU_BATCH) * (sizeof(tally_source) + parts * sizeof(row_tally)) +
           p->targets.count * column_bytes + (has_terms ? sizeof(tally_lookup) : 0) +
           (t->needs.histogram ? FINE_BINS * sizeof(uint64_t) : 0) + (size_t)ARRAYS * GPU_ALIGNMENT;
}

/* NULL for NULL. */
static void *upload(const delivery *out, carving *from, const void *host, size_t bytes)
{
    void *there = host ? carve_off(from, bytes) : NULL;
    if (there)
        gpu_copy(out->task.machine.gpu, there, host, bytes, out->context->error);
    return there;
}

apsp_status begin_gpu_tallies(const delivery *out, const gpu_rows *block, char *scratch,
                              gpu_tallies *tallies)
{
    const problem *p = out->task.problem;
    const size_t lanes = round_up(block->count, GPU_BATCH), columns = p->targets.count;
    tally_source *sources = allocate_zeroed(lanes, sizeof *sources, out->context->error);
    if (!sources)
        return APSP_ERR_MACHINE;
    for (size_t i = 0; i < block->count; i++) {
        sources[i] = tally_source_of(p, problem_row(block, i));
        sources[i].matrix_row = matrix_row_of(p, block, i);
    }
    carving from = {scratch, GPU_ALIGNMENT, 0};
    *tallies =
        (gpu_tallies){out->sink->rules, (uint32_t)block->count, .lane_count = (uint32_t)lanes};
    tally_rules *rules = &tallies->rules;
    rules->cell_of_column =
        upload(out, &from, block->rows ? NULL : p->targets.vertices, columns * sizeof(uint32_t));
    rules->column_shift = upload(out, &from, rules->column_shift, columns * sizeof(tally_number));
    rules->amounts = upload(out, &from, rules->amounts, columns * sizeof(double));
    rules->lookup = upload(out, &from, rules->lookup, sizeof *rules->lookup);
    tallies->sources = upload(out, &from, sources, lanes * sizeof *sources);
    tallies->bins = upload(out, &from, out->sink->bins, FINE_BINS * sizeof(uint64_t));
    tallies->tallies = carve_off(&from, 0);
    free(sources);
    return status_of(out->context->error);
}

apsp_status deliver_gpu_tallies(delivery *out, const gpu_rows *block, const gpu_tallies *tallies)
{
    const gpu_device *gpu = out->task.machine.gpu;
    failure *error = out->context->error;
    if (tallies->bins)
        TRY(gpu_copy(gpu, out->sink->bins, tallies->bins, FINE_BINS * sizeof(uint64_t), error));
    row_tally *totals = allocate(block->count, sizeof *totals, error);
    if (totals &&
        gpu_copy(gpu, totals, tallies->tallies, block->count * sizeof *totals, error) == APSP_OK)
        for (size_t i = 0; i < block->count; i++)
            deliver_answer(out, problem_row(block, i), &totals[i]);
    free(totals);
    return status_of(error);
}

static apsp_status tally_on_gpu(delivery *out, const gpu_rows *block)
{
    const task *t = &out->task;
    gpu_tallies tallies;
    char *scratch =
        gpu_allocate(t->machine.gpu, gpu_tally_bytes(t, block->count, 1), out->context->error);
    if (scratch && begin_gpu_tallies(out, block, scratch, &tallies) == APSP_OK &&
        gpu_tally(t->machine.gpu, block->cells, block->stride, t->types.work, &tallies,
                  out->context, &out->report->kernel_seconds) == APSP_OK)
        deliver_gpu_tallies(out, block, &tallies);
    gpu_free(scratch);
    return status_of(out->context->error);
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
