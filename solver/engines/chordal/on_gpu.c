/* A batch walks the whole forest in order, at the memory's latency. So the batches go in as few
 * groups as fill the GPU, all of one size. */
#include "kernels/cuda/tree.h"
#include "solver/engines/chordal/sweeps.h"

_Static_assert((int)GPU_TREE_LANES == (int)TREE_LANES, "trips are laid out alike on both devices");

enum { WARPS_PER_MULTIPROCESSOR = 40 };
static const double MOST_GROUP_BYTES = 16e9;

static size_t trip_bytes(const task *t)
{
    return t->needs.trip_count > 0 ? (size_t)t->problem->targets.count * BATCH_BYTES : 0;
}

/* Divides the device memory, or with NULL only measures it. The program has only its counts set. */
static size_t carve(const task *t, size_t batches, char *memory, gpu_tree_group *group)
{
    tree_program *program = &group->program;
    const size_t n = t->problem->arcs.vertex_count, lanes = batches * TREE_LANES,
                 states = 2 * lanes * program->height;
    carving from = {memory, GPU_ALIGNMENT, 0};
    program->parent = carve_off(&from, n * sizeof *program->parent);
    program->depth = carve_off(&from, n * sizeof *program->depth);
    program->first = carve_off(&from, (n + 1) * sizeof *program->first);
    program->arcs = carve_off(&from, program->arc_count * sizeof *program->arcs);
    program->attributes = carve_off(&from, program->arc_count * sizeof(double));
    program->steps = carve_off(&from, 2 * n * sizeof *program->steps);
    group->sources = carve_off(&from, lanes * sizeof *group->sources);
    group->trips = trip_bytes(t) ? carve_off(&from, batches * trip_bytes(t)) : NULL;
    group->distances = carve_off(&from, states * type_size(t->types.work));
    group->routes = carve_off(&from, states * sizeof(double));
    group->onward = carve_off(&from, states * sizeof(double));
    group->sums =
        carve_off(&from, GPU_SUM_COPIES * ((size_t)program->arc_count + t->problem->targets.count) *
                             sizeof(double));
    group->totals = carve_off(&from, 2 * lanes * sizeof(double));
    return from.used;
}

static double most_bytes(const task *t, size_t batches)
{
    const order_facts facts = order_facts_of(t);
    gpu_tree_group group = {.program = {.arc_count = (uint32_t)fmin(2 * facts.links, UINT32_MAX),
                                        .height = (uint32_t)facts.height}};
    return (double)carve(t, batches, NULL, &group);
}

static size_t batches_per_group(const task *t)
{
    const size_t all = divide_up(t->problem->sources.count, TREE_LANES);
    const double fixed = most_bytes(t, 0),
                 room = fmin(MOST_GROUP_BYTES, 0.95 * t->machine.device_memory - fixed),
                 most = fmin(room / (most_bytes(t, 1) - fixed),
                             WARPS_PER_MULTIPROCESSOR * t->machine.gpu->multiprocessors);
    return divide_up(all, divide_up(all, (size_t)fmax(1, most)));
}

forecast estimate_gpu_tree(const task *t, forecast shared)
{
    const problem *p = t->problem;
    const machine_profile *speeds = t->machine.speeds;
    const size_t batches = batches_per_group(t);
    const double walked = descent_arcs(t, p) + 2 * climb_arcs(t) + 3 * descent_steps(t, p),
                 seconds = ((double)divide_up(p->sources.count, batches * TREE_LANES) * walked /
                                speeds->gpu_walk +
                            12 * walked * p->sources.count / speeds->gpu_sweep) /
                           rank_count(t->machine.ranks);
    const double uploaded = most_bytes(t, 0) / 4 +
                            (double)divide_up(p->sources.count, TREE_LANES) * (double)trip_bytes(t);
    shared.kernel_seconds += seconds;
    shared.seconds += seconds + 3 * uploaded / speeds->transfer_bandwidth +
                      4 * t->needs.trip_count / speeds->cpu_sums;
    shared.host_bytes += (double)(trip_bytes(t) + batches * TREE_LANES * 2 * sizeof(double));
    shared.device_bytes = most_bytes(t, batches);
    return shared;
}

static apsp_status upload_program(const gpu_device *gpu, const tree_program *there,
                                  const tree_program *here, failure *error)
{
    const size_t n = here->vertex_count;
    TRY(gpu_copy(gpu, (void *)there->parent, here->parent, n * sizeof *here->parent, error));
    TRY(gpu_copy(gpu, (void *)there->depth, here->depth, n * sizeof *here->depth, error));
    TRY(gpu_copy(gpu, (void *)there->first, here->first, (n + 1) * sizeof *here->first, error));
    TRY(gpu_copy(gpu, (void *)there->arcs, here->arcs, here->arc_count * sizeof *here->arcs,
                 error));
    TRY(gpu_copy(gpu, (void *)there->attributes, here->attributes, here->arc_count * sizeof(double),
                 error));
    return gpu_copy(gpu, (void *)there->steps, here->steps, here->step_count * sizeof *here->steps,
                    error);
}

/* `buffer` holds a batch's trips, or a group's totals, or the columns' sums. */
static apsp_status load_groups(const descent *d, gpu_tree_group group, size_t lanes, double *buffer,
                               delivery *out)
{
    const task *t = &out->task;
    const gpu_device *gpu = t->machine.gpu;
    failure *error = out->context->error;
    const size_t count = t->problem->sources.count;
    for (size_t first = 0; first < count; first += lanes) {
        TRY(report_progress(out->context, STAGE_ROUTING, (double)first / (double)count));
        group.source_count = (uint32_t)MIN(lanes, count - first);
        TRY(gpu_copy(gpu, (void *)group.sources, d->order.sources + first,
                     group.source_count * sizeof *d->order.sources, error));
        for (size_t lane = 0; group.trips && lane < group.source_count; lane += TREE_LANES) {
            memset(buffer, 0, trip_bytes(t));
            spread_trips(out, d->order.rows + first + lane,
                         MIN(TREE_LANES, group.source_count - lane), buffer);
            TRY(gpu_copy(gpu, (char *)group.trips + lane / TREE_LANES * trip_bytes(t), buffer,
                         trip_bytes(t), error));
        }
        TRY(gpu_load_tree(gpu, &group, first == 0, first + lanes >= count, out->context,
                          &out->report->kernel_seconds));
        TRY(gpu_copy(gpu, buffer, group.totals, 2 * sizeof *buffer * group.source_count, error));
        for (size_t i = 0; i < group.source_count; i++)
            deliver_row_load(out, d->order.rows[first + i], buffer[2 * i], buffer[2 * i + 1]);
    }
    return APSP_OK;
}

apsp_status load_tree_on_gpu(const descent *d, forecast shared, double *arcs, delivery *out)
{
    (void)shared;
    const task *t = &out->task;
    const gpu_device *gpu = t->machine.gpu;
    failure *error = out->context->error;
    const size_t batches = batches_per_group(t), columns = d->program.column_count;
    gpu_tree_group group = {.program = d->program};
    char *memory = gpu_allocate(gpu, carve(t, batches, NULL, &group), error);
    double *buffer =
        allocate(MAX(trip_bytes(t) / sizeof *buffer, MAX(2 * batches * TREE_LANES, columns)),
                 sizeof *buffer, error);
    carve(t, batches, memory, &group);
    if (memory && buffer && upload_program(gpu, &group.program, &d->program, error) == APSP_OK &&
        load_groups(d, group, batches * TREE_LANES, buffer, out) == APSP_OK &&
        gpu_copy(gpu, arcs, group.sums, d->program.arc_count * sizeof *arcs, error) == APSP_OK &&
        gpu_copy(gpu, buffer, group.sums + d->program.arc_count, columns * sizeof *buffer, error) ==
            APSP_OK)
        for (size_t column = 0; column < columns; column++)
            out->loads->ending[column] += buffer[column];
    gpu_free(memory);
    free(buffer);
    return status_of(error);
}
