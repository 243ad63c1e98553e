/* The host lists each batch's ascent; the device sweeps a group of batches at a time. A group takes
 * the GPU far less time than its rows take to write, so nothing would be gained by overlapping. */
#include <string.h>

#include "base/memory.h"
#include "kernels/cuda/sweep.h"
#include "solver/gpu_rows.h"
#include "solver/sparse.h"
#include "solver/sweep_setup.h"

/* Enough to fill any GPU; more memory would only be slower to allocate. */
enum { MOST_BATCHES = 512, ALIGNMENT = 256 };
static const double MOST_GROUP_BYTES = 8e9;

static size_t row_bytes(const plan *c)
{
    return c->problem->targets.count * type_size(c->work_type);
}

static void *take(char *memory, size_t *used, size_t bytes)
{
    const size_t start = *used;
    *used += round_up(bytes, ALIGNMENT);
    return memory && bytes > 0 ? memory + start : NULL;
}

/* Each segment has slots for the deepest branch. */
static size_t most_segments(const plan *c)
{
    return MAX(2,
               MIN(MOST_SEGMENTS, c->problem->arcs.vertex_count / MAX(2 * c->sparse.height, 64)));
}

/* Divides the device memory for a group, or with NULL only measures it. */
static size_t carve(const plan *c, size_t batches, char *memory, gpu_sweep_group *group)
{
    const size_t lanes = batches * GPU_BATCH, size = type_size(c->work_type),
                 trunk_end = c->sparse.trunk_end;
    const size_t ascent = largest_ascent(c, GPU_BATCH), totals = lane_totals_suffice(c) ? lanes : 0;
    size_t used = 0;
    group->sources = take(memory, &used, lanes * sizeof(uint32_t));
    group->ascents = take(memory, &used, batches * ascent * sizeof(uint32_t));
    group->ascent_starts = take(memory, &used, (batches + 1) * sizeof(uint64_t));
    group->climbed = take(memory, &used, lanes * ascent * size);
    group->entries = take(memory, &used, lanes * ascent * sizeof(uint32_t));
    group->entry_counts = take(memory, &used, lanes * sizeof(uint32_t));
    group->slots = take(
        memory, &used,
        lanes * gpu_slots_per_batch(trunk_end, trunk_end + c->sparse.height, most_segments(c)) *
            size);
    group->partial_totals = take(memory, &used, totals * most_segments(c) * sizeof(lane_totals));
    group->totals = take(memory, &used, totals * sizeof(lane_totals));
    group->columns = take(memory, &used, (lanes - totals) * row_bytes(c));
    group->rows = take(memory, &used, (lanes - totals) * row_bytes(c));
    return used;
}

static double group_bytes(const plan *c, size_t batches)
{
    return (double)carve(c, batches, NULL, &(gpu_sweep_group){0});
}

/* The program, and what tallying rows uploads. */
static double table_bytes(const plan *c)
{
    const double tally = 12.0 * c->problem->targets.count + 8 * FINE_BINS;
    return sweep_program_bytes(c) + (c->options.statistics.wanted ? tally : 0);
}

double least_gpu_sweep_bytes(const plan *candidate)
{
    return table_bytes(candidate) + group_bytes(candidate, 1);
}

/* A core that was streamed stays with the host, and the sweep reads it from there. */
static double resident_bytes(const plan *c)
{
    const forecast core = estimate_sweep_setup(c);
    return (core.streamed ? 0 : core.device_bytes) + table_bytes(c);
}

static size_t batches_per_group(const plan *c)
{
    const double room = fmin(MOST_GROUP_BYTES, 0.95 * (plan_device_budget(c) - resident_bytes(c)));
    const double all = (double)divide_up(c->problem->sources.count, GPU_BATCH);
    return (size_t)fmax(1, fmin(fmin(all, MOST_BATCHES), room / group_bytes(c, 1)));
}

/* However few its sources, a group walks the trunk and then a segment, at the memory's latency. */
static double walking_seconds(const plan *c, size_t batches)
{
    const sparse_facts *facts = &c->sparse;
    const double trunk = facts->trunk_arcs + facts->trunk_end;
    const double all = facts->downward_arcs + c->problem->arcs.vertex_count;
    return (double)divide_up(c->problem->sources.count, batches * GPU_BATCH) *
           (trunk + (all - trunk) / (double)most_segments(c)) / c->profile.gpu_walk;
}

forecast estimate_sparse_gpu(const plan *candidate)
{
    const problem *p = candidate->problem;

    const size_t batches = batches_per_group(candidate);
    forecast f = estimate_sweep_setup(candidate);
    const double crossing_bus = f.streamed ? core_reads_per_source(candidate) *
                                                 (double)type_size(candidate->work_type) /
                                                 candidate->profile.transfer_bandwidth
                                           : 0;
    const double each =
        relaxations_per_source(candidate) / candidate->profile.gpu_sweep + crossing_bus;
    const double sweeping = (walking_seconds(candidate, batches) + p->sources.count * each) /
                            rank_count(candidate->options.ranks);
    f.kernel_seconds += sweeping;
    f.seconds += sweeping + seconds_with_delivery(candidate, candidate->options.threads, 0);
    f.host_bytes += delivery_bytes(candidate) +
                    staging_bytes(usual_staging(candidate, candidate->problem->sources.count,
                                                row_bytes(candidate))) +
                    (double)(batches * largest_ascent(candidate, GPU_BATCH) * sizeof(uint32_t));
    f.device_bytes =
        fmax(f.device_bytes, resident_bytes(candidate) + group_bytes(candidate, batches));
    return f;
}

enum { PROGRAM_ARRAYS = 6 };

typedef struct {
    const plan *plan;
    delivery *out;
    sweep_setup setup;
    gpu_sweep_group group;
    void *device_blocks[PROGRAM_ARRAYS + 1];
    int device_block_count;
    staging stage;
    bool core_is_mapped;

    size_t first_source; /* of the group */
    size_t largest_ascent, seen_words;
    uint32_t *ascents; /* `largest_ascent` apart, until they are packed */
    uint64_t ascent_starts[MOST_BATCHES + 1];
    uint64_t *seen; /* for each worker */
    lane_totals *totals;
} gpu_sweeping;

/* With `host` NULL, only allocates. */
static void *put_on_device(gpu_sweeping *s, const void *host, size_t bytes)
{
    failure *error = s->out->context->error;
    void *block = s->device_blocks[s->device_block_count++] =
        gpu_allocate(&s->plan->gpu, bytes, error);
    if (block && host)
        gpu_copy(&s->plan->gpu, block, host, bytes, error);
    return block;
}

static void upload_program(gpu_sweeping *s)
{
    const size_t size = type_size(s->plan->work_type), down = s->setup.down_arc_count,
                 up = s->plan->hierarchy.upward.arc_count;
    sweep_program *program = &s->group.program;
    *program = s->setup.program;
    program->up_first =
        put_on_device(s, program->up_first, ((size_t)program->vertex_count + 1) * sizeof(uint64_t));
    program->up_heads = put_on_device(s, program->up_heads, up * sizeof(uint32_t));
    program->up_lengths = put_on_device(s, program->up_lengths, up * size);
    program->steps = put_on_device(s, program->steps, program->step_count * sizeof(sweep_step));
    program->down_slots = put_on_device(s, program->down_slots, down * sizeof(uint32_t));
    program->down_lengths = put_on_device(s, program->down_lengths, down * size);
}

/* Cuts at the roots of branches, whose slot is the first after the trunk's, into about equal work.
 */
static void cut_segments(gpu_sweeping *s)
{
    const sweep_program *program = &s->setup.program;
    gpu_sweep_group *group = &s->group;
    const size_t share =
        divide_up(s->setup.down_arc_count + program->step_count, most_segments(s->plan) - 1);
    size_t next_cut = 0;
    group->segment_count = 1;
    for (uint32_t step = 0; step < program->step_count; step++) {
        const size_t work = step ? (size_t)program->steps[step - 1].arc_end + step : 0;
        if (program->steps[step].slot == program->trunk_end && work >= next_cut) {
            group->segment_starts[group->segment_count++] = step;
            next_cut = work + share;
        }
    }
    group->segment_starts[group->segment_count] = program->step_count;
}

static void list_ascent(void *state, int worker, size_t batch)
{
    gpu_sweeping *s = state;
    const size_t first = batch * GPU_BATCH;
    s->ascent_starts[batch + 1] = find_ascent(
        &s->plan->hierarchy, s->setup.sources + s->first_source + first,
        (uint32_t)MIN(GPU_BATCH, s->group.source_count - first),
        s->seen + (size_t)worker * s->seen_words, s->ascents + batch * s->largest_ascent);
}

static apsp_status upload_group(gpu_sweeping *s)
{
    const gpu_device *gpu = &s->plan->gpu;
    failure *error = s->out->context->error;
    const size_t batches = divide_up(s->group.source_count, GPU_BATCH);
    uint64_t *starts = s->ascent_starts;
    TRY(run_in_parallel(s->out->context, NULL, batches, list_ascent, s));
    for (size_t batch = 0; batch < batches; batch++) {
        memmove(s->ascents + starts[batch], s->ascents + batch * s->largest_ascent,
                starts[batch + 1] * sizeof *s->ascents);
        starts[batch + 1] += starts[batch];
    }
    TRY(gpu_copy(gpu, (void *)s->group.sources, s->setup.sources + s->first_source,
                 s->group.source_count * sizeof(uint32_t), error));
    TRY(gpu_copy(gpu, (void *)s->group.ascents, s->ascents, starts[batches] * sizeof *s->ascents,
                 error));
    return gpu_copy(gpu, (void *)s->group.ascent_starts, starts, (batches + 1) * sizeof *starts,
                    error);
}

static apsp_status deliver_group(gpu_sweeping *s, double *kernel_seconds)
{
    const uint32_t *rows = s->setup.rows + s->first_source;
    const size_t count = s->group.source_count;
    if (s->group.rows)
        return deliver_gpu_rows(
            s->out, &(gpu_rows){s->group.rows, s->group.program.column_count, rows, count},
            &s->stage, kernel_seconds);
    TRY(gpu_copy(&s->plan->gpu, s->totals, s->group.totals, count * sizeof *s->totals,
                 s->out->context->error));
    for (size_t i = 0; i < count; i++)
        deliver_lane_totals(s->out, rows[i], s->totals[i]);
    return APSP_OK;
}

static apsp_status sweep_groups(gpu_sweeping *s, double *kernel_seconds)
{
    const plan *chosen = s->plan;
    const work_context *context = s->out->context;
    const size_t batches = batches_per_group(chosen), lanes = batches * GPU_BATCH,
                 source_count = chosen->problem->sources.count;
    TRY(sweep_setup_create(&s->setup, chosen, context, kernel_seconds));
    row_store *core = &s->setup.core.store;
    staging_free(&core->stage);
    upload_program(s);
    if (core->layout.home == IN_HOST_MEMORY) {
        s->group.program.core.cells = gpu_map(
            &chosen->gpu, core->cells, core->layout.own_rows * core->row_bytes, context->error);
        s->core_is_mapped = s->group.program.core.cells != NULL;
    }
    cut_segments(s);
    carve(chosen, batches, put_on_device(s, NULL, (size_t)group_bytes(chosen, batches)), &s->group);
    s->largest_ascent = largest_ascent(chosen, GPU_BATCH);
    s->seen_words = round_up(divide_up(chosen->hierarchy.vertex_count, 64), CACHE_LINE);
    s->ascents = allocate(batches * s->largest_ascent, sizeof *s->ascents, context->error);
    s->seen = allocate((size_t)context->threads * s->seen_words, sizeof *s->seen, context->error);
    s->totals = allocate(lanes, sizeof *s->totals, context->error);
    if (!s->out->statistics)
        TRY(staging_create(&s->stage, chosen, usual_staging(chosen, lanes, row_bytes(chosen)),
                           context));
    for (; s->first_source < source_count; s->first_source += lanes) {
        TRY(report_progress(context, STAGE_SWEEPING,
                            (double)s->first_source / (double)source_count));
        s->group.source_count = (uint32_t)MIN(lanes, source_count - s->first_source);
        TRY(upload_group(s));
        TRY(gpu_sweep(&chosen->gpu, &s->group, context, kernel_seconds));
        TRY(deliver_group(s, kernel_seconds));
    }
    return APSP_OK;
}

apsp_status run_sparse_gpu(const plan *chosen, delivery *out, double *kernel_seconds)
{
    gpu_sweeping s = {.plan = chosen, .out = out};
    const apsp_status status = sweep_groups(&s, kernel_seconds);
    for (int i = 0; i < s.device_block_count; i++)
        gpu_free(s.device_blocks[i]);
    staging_free(&s.stage);
    if (s.core_is_mapped)
        gpu_unmap(s.setup.core.store.cells);
    sweep_setup_free(&s.setup);
    free(s.ascents);
    free(s.seen);
    free(s.totals);
    return status;
}
