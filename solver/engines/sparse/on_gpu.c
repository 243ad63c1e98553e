/* The host lists each batch's ascent; the device sweeps a group of batches at a time. A group takes
 * the GPU far less time than its rows take to write, so nothing would be gained by overlapping. */
#include <string.h>

#include "base/memory.h"
#include "kernels/cuda/sweep.h"
#include "solver/engines/sparse/sweep.h"
#include "solver/sinks/gpu_rows.h"
#include "solver/sinks/lanes.h"

/* The climb and the trunk take a block for each batch, so it takes this many to fill a GPU. */
enum { MOST_BATCHES = 512 };
static const double MOST_GROUP_BYTES = 24e9;

static size_t row_bytes(const task *t)
{
    return t->problem->targets.count * type_size(t->types.work);
}

/* Each segment has slots for the deepest branch. */
static size_t most_segments(const task *t)
{
    return MAX(2,
               MIN(MOST_SEGMENTS, t->problem->arcs.vertex_count / MAX(2 * facts_of(t).height, 64)));
}

/* Divides the device memory for a group, or with NULL only measures it. */
static size_t carve(const task *t, size_t batches, char *memory, gpu_sweep_group *group)
{
    const size_t lanes = batches * GPU_BATCH, size = type_size(t->types.work),
                 trunk_end = facts_of(t).trunk_end;
    const size_t ascent = largest_ascent(t, GPU_BATCH);
    carving from = {memory, SWEEP_ALIGNMENT, 0};
    group->sources = carve_off(&from, lanes * sizeof(uint32_t));
    group->ascents = carve_off(&from, batches * ascent * sizeof(uint32_t));
    group->ascent_starts = carve_off(&from, (batches + 1) * sizeof(uint64_t));
    group->climbed = carve_off(&from, lanes * ascent * size);
    group->entries = carve_off(&from, lanes * ascent * sizeof(uint32_t));
    group->entry_counts = carve_off(&from, lanes * sizeof(uint32_t));
    group->slots = carve_off(
        &from,
        lanes * gpu_slots_per_batch(trunk_end, trunk_end + facts_of(t).height, most_segments(t)) *
            size);
    if (tallies_in_lanes(t)) {
        group->totals.tallies = carve_off(&from, gpu_tally_bytes(t, lanes, most_segments(t)));
    } else {
        group->columns = carve_off(&from, lanes * row_bytes(t));
        group->rows = carve_off(&from, lanes * row_bytes(t));
    }
    return from.used;
}

static double group_bytes(const task *t, size_t batches)
{
    return (double)carve(t, batches, NULL, &(gpu_sweep_group){0});
}

/* The program, and what tallying rows uploads. */
static double table_bytes(const task *t)
{
    const bool tallies_rows = t->needs.form == NEEDS_TALLIES && !tallies_in_lanes(t);
    return sweep_program_bytes(t) + 2.0 * facts_of(t).trunk_end * sizeof(uint32_t) +
           (tallies_rows ? (double)gpu_tally_bytes(t, GPU_BATCH, 1) : 0);
}

double least_gpu_sweep_bytes(const task *t)
{
    return table_bytes(t) + group_bytes(t, 1);
}

/* A core that was streamed stays with the host, and the sweep reads it from there. */
static double resident_bytes(const task *t)
{
    const forecast core = estimate_sweep_setup(t, least_gpu_sweep_bytes(t));
    return (core.streamed ? 0 : core.device_bytes) + table_bytes(t);
}

static size_t batches_per_group(const task *t)
{
    const double room =
        fmin(MOST_GROUP_BYTES, 0.95 * (t->machine.device_memory - resident_bytes(t)));
    const double all = (double)divide_up(t->problem->sources.count, GPU_BATCH);
    return (size_t)fmax(1, fmin(fmin(all, MOST_BATCHES), room / group_bytes(t, 1)));
}

/* However few its sources, a group walks the trunk's levels and then a segment, at the memory's
 * latency. */
static double walking_seconds(const task *t, size_t batches)
{
    const sparse_facts facts = facts_of(t);
    const double trunk = facts.trunk_arcs + facts.trunk_end;
    const double all = facts.downward_arcs + t->problem->arcs.vertex_count;
    return (double)divide_up(t->problem->sources.count, batches * GPU_BATCH) *
           (trunk / 10 + descent_share(t->problem, t->problem->targets.count) * (all - trunk) /
                             (double)most_segments(t)) /
           t->machine.speeds->gpu_walk;
}

forecast estimate_gpu_sweep(const task *t)
{
    enum { DEGREE_PER_ENTRY = 3 };
    const problem *p = t->problem;
    const size_t batches = batches_per_group(t);
    forecast f = estimate_sweep_setup(t, least_gpu_sweep_bytes(t));
    const double core_reads =
        (double)facts_of(t).core_size * facts_of(t).last_degree / DEGREE_PER_ENTRY;
    const double crossing_bus = f.streamed ? core_reads * (double)type_size(t->types.work) /
                                                 t->machine.speeds->transfer_bandwidth
                                           : 0;
    const double each =
        (relaxations_per_source(t) + core_reads) / t->machine.speeds->gpu_sweep + crossing_bus;
    const double sweeping =
        (walking_seconds(t, batches) + p->sources.count * each) / rank_count(t->machine.ranks);
    f.kernel_seconds += sweeping;
    f.seconds +=
        sweeping + (tallies_in_lanes(t) ? 0 : seconds_with_delivery(t, t->machine.threads, 0));
    f.host_bytes +=
        delivery_bytes(t) + gpu_tally_host_bytes(batches * GPU_BATCH) +
        (double)staging_bytes(usual_staging(&t->machine, t->problem->sources.count, row_bytes(t))) +
        (double)(batches * largest_ascent(t, GPU_BATCH) * sizeof(uint32_t));
    f.device_bytes = fmax(f.device_bytes, resident_bytes(t) + group_bytes(t, batches));
    return f;
}

typedef struct {
    const task *task;
    delivery *out;
    const sweep_setup *setup;
    gpu_sweep_group group;
    void *device_blocks[5]; /* the program's three, the levels', and the group's */
    int device_block_count;
    staging stage;
    bool core_is_mapped;

    size_t first_source; /* of the group */
    size_t largest_ascent, seen_words;
    uint32_t *ascents; /* `largest_ascent` apart, until they are packed */
    uint64_t ascent_starts[MOST_BATCHES + 1];
    uint64_t *seen; /* for each worker */
} gpu_sweeping;

/* With `host` NULL, only allocates. */
static void *put_on_device(gpu_sweeping *s, const void *host, size_t bytes)
{
    failure *error = s->out->context->error;
    void *block = s->device_blocks[s->device_block_count++] =
        gpu_allocate(s->task->machine.gpu, bytes, error);
    if (block && host)
        gpu_copy(s->task->machine.gpu, block, host, bytes, error);
    return block;
}

static void upload_program(gpu_sweeping *s)
{
    const network *upward = &hierarchy_of(s->task)->upward;
    sweep_program *program = &s->group.program;
    *program = s->setup->program;
    program->up_first =
        put_on_device(s, upward->first, ((size_t)program->vertex_count + 1) * sizeof(uint64_t));
    program->up_heads = put_on_device(s, upward->heads, upward->arc_count * sizeof(uint32_t));
    carve_program(s->task,
                  put_on_device(s, s->setup->memory, carve_program(s->task, NULL, program)),
                  program);
}

/* Into about equal work, where a step of the core or the trunk counts as one arc. Branches are cut
 * at their roots, whose slot is the first after the trunk's; the first of them starts a segment. */
static void cut_segments(gpu_sweeping *s, uint32_t top_steps)
{
    const sweep_program *program = &s->setup->program;
    gpu_sweep_group *group = &s->group;
    const size_t top_arcs = top_steps ? program->steps[top_steps - 1].arc_end : 0,
                 share = divide_up(s->setup->down_arc_count - top_arcs + program->step_count +
                                       top_steps,
                                   most_segments(s->task) - 1);
    size_t next_cut = 0;
    for (uint32_t step = 0; step < program->step_count; step++) {
        const size_t work = step <= top_steps
                                ? 2 * (size_t)step
                                : program->steps[step - 1].arc_end - top_arcs + step + top_steps;
        if (step == top_steps ||
            (program->steps[step].slot <= program->trunk_end && work >= next_cut)) {
            group->segment_starts[group->segment_count++] = step;
            group->top_segments += step < top_steps;
            next_cut = work + share;
        }
    }
    group->segment_starts[group->segment_count] = program->step_count;
}

/* Sorts the trunk's steps by level. Returns how many steps precede the branches. */
static uint32_t level_trunk(gpu_sweeping *s)
{
    const sweep_program *program = &s->setup->program;
    const size_t size = program->trunk_end + (size_t)2;
    uint32_t *order = allocate_zeroed(3 * size, sizeof *order, s->out->context->error),
             top_steps = 0;
    if (!order)
        return 0;
    uint32_t *starts = order + size, *levels = starts + size; /* from 1, by position */
    for (uint32_t arc = 0;
         top_steps < program->step_count && program->steps[top_steps].slot < program->trunk_end;) {
        const sweep_step *step = &program->steps[top_steps++];
        uint32_t level = 1;
        for (; arc < step->arc_end; arc++)
            level = MAX(level, levels[program->down_slots[arc]] + 1);
        if (step->position >= program->core.size)
            starts[(levels[step->position] = level) + 1]++;
        s->group.level_count = MAX(s->group.level_count, levels[step->position]);
    }
    for (uint32_t level = 1; level <= s->group.level_count; level++)
        starts[level + 1] += starts[level];
    for (uint32_t step = 0; step < top_steps; step++)
        if (levels[program->steps[step].position])
            order[starts[levels[program->steps[step].position]]++] = step;
    s->group.trunk_steps = put_on_device(s, order, 2 * size * sizeof *order);
    s->group.level_starts = s->group.trunk_steps + size;
    free(order);
    return top_steps;
}

static void list_ascent(void *state, int worker, size_t batch)
{
    gpu_sweeping *s = state;
    const size_t first = batch * GPU_BATCH;
    s->ascent_starts[batch + 1] = find_ascent(
        hierarchy_of(s->task), s->setup->order.sources + s->first_source + first,
        (uint32_t)MIN(GPU_BATCH, s->group.source_count - first),
        s->seen + (size_t)worker * s->seen_words, s->ascents + batch * s->largest_ascent);
}

static apsp_status upload_group(gpu_sweeping *s)
{
    const gpu_device *gpu = s->task->machine.gpu;
    failure *error = s->out->context->error;
    const size_t batches = divide_up(s->group.source_count, GPU_BATCH);
    uint64_t *starts = s->ascent_starts;
    TRY(run_in_parallel(s->out->context, NULL, batches, list_ascent, s));
    for (size_t batch = 0; batch < batches; batch++) {
        memmove(s->ascents + starts[batch], s->ascents + batch * s->largest_ascent,
                starts[batch + 1] * sizeof *s->ascents);
        starts[batch + 1] += starts[batch];
    }
    TRY(gpu_copy(gpu, (void *)s->group.sources, s->setup->order.sources + s->first_source,
                 s->group.source_count * sizeof(uint32_t), error));
    TRY(gpu_copy(gpu, (void *)s->group.ascents, s->ascents, starts[batches] * sizeof *s->ascents,
                 error));
    return gpu_copy(gpu, (void *)s->group.ascent_starts, starts, (batches + 1) * sizeof *starts,
                    error);
}

static apsp_status sweep_group(const gpu_sweeping *s)
{
    delivery *out = s->out;
    gpu_sweep_group group = s->group;
    const gpu_rows block = {group.rows, group.program.column_count,
                            s->setup->order.rows + s->first_source, .count = group.source_count};
    if (!group.rows)
        TRY(begin_gpu_tallies(out, &block, (char *)s->group.totals.tallies, &group.totals));
    TRY(gpu_sweep(s->task->machine.gpu, &group, out->context, &out->report->kernel_seconds));
    return group.rows ? deliver_gpu_rows(out, &block, &s->stage)
                      : deliver_gpu_tallies(out, &block, &group.totals);
}

static apsp_status sweep_groups(gpu_sweeping *s, const row_store *core)
{
    const task *t = s->task;
    const work_context *context = s->out->context;
    const size_t batches = batches_per_group(t), lanes = batches * GPU_BATCH,
                 source_count = t->problem->sources.count;
    upload_program(s);
    if (core->layout.home == IN_HOST_MEMORY) {
        s->group.program.core.cells = gpu_map(
            t->machine.gpu, core->cells, core->layout.own_rows * core->row_bytes, context->error);
        s->core_is_mapped = s->group.program.core.cells != NULL;
    }
    cut_segments(s, level_trunk(s));
    if (!failed(context->error))
        gpu_part_slots(t->machine.gpu, &s->group, context->error);
    carve(t, batches, put_on_device(s, NULL, (size_t)group_bytes(t, batches)), &s->group);
    s->largest_ascent = largest_ascent(t, GPU_BATCH);
    s->seen_words = round_up(divide_up(hierarchy_of(t)->vertex_count, 64), CACHE_LINE);
    s->ascents = allocate(batches * s->largest_ascent, sizeof *s->ascents, context->error);
    s->seen = allocate((size_t)context->threads * s->seen_words, sizeof *s->seen, context->error);
    s->stage = usual_staging(&t->machine, lanes, row_bytes(t));
    if (t->needs.form != NEEDS_TALLIES)
        s->stage.buffers =
            gpu_allocate_pinned(t->machine.gpu, staging_bytes(s->stage), context->error);
    for (; s->first_source < source_count; s->first_source += lanes) {
        TRY(report_progress(context, STAGE_SWEEPING,
                            (double)s->first_source / (double)source_count));
        s->group.source_count = (uint32_t)MIN(lanes, source_count - s->first_source);
        TRY(upload_group(s));
        TRY(sweep_group(s));
    }
    return APSP_OK;
}

apsp_status sweep_on_gpu(const sweep_setup *setup, const row_store *core, delivery *out)
{
    gpu_sweeping s = {&out->task, out, .setup = setup};
    const apsp_status status = sweep_groups(&s, core);
    for (int i = 0; i < s.device_block_count; i++)
        gpu_free(s.device_blocks[i]);
    gpu_free_pinned(s.stage.buffers);
    if (s.core_is_mapped)
        gpu_unmap(core->cells);
    free(s.ascents);
    free(s.seen);
    return status;
}
