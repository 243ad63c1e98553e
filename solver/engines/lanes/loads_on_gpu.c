#include "solver/engines/lanes/loads.h"

_Static_assert(NO_TARGET == NO_VERTEX, "column_of_vertex gives the kernels their columns");

/* The arcs, the columns, and two for each source. */
static size_t sum_count(const problem *p)
{
    return p->arcs.arc_count + p->targets.count + 2 * (size_t)p->sources.count;
}

static size_t table_rows(const task *t)
{
    return t->needs.trip_count > 0 ? t->problem->arcs.vertex_count : 0;
}

static size_t lanes_at_once(const task *t, size_t group_lanes)
{
    const network *net = &t->problem->arcs;
    const double room = fmin(2e9, t->machine.device_memory / 4),
                 lane_bytes = (24 + 2.0 * (double)type_size(t->types.work)) * net->vertex_count +
                              (double)net->arc_count / 8;
    return MIN(round_up(MIN(group_lanes, t->problem->sources.count), GPU_BATCH),
               GPU_BATCH * (size_t)fmax(1, room / lane_bytes / GPU_BATCH));
}

void carve_gpu_loader(const task *t, carving *from, size_t group_lanes, gpu_loader *loader)
{
    const problem *p = t->problem;
    loader->lanes = lanes_at_once(t, group_lanes);
    const size_t n = p->arcs.vertex_count, cells = loader->lanes * n,
                 trips = (size_t)t->needs.trip_count;
    gpu_slices *s = &loader->slices;
    s->arc_count = p->arcs.arc_count;
    s->rows = carve_off(from, cells * type_size(t->types.work));
    s->columns = carve_off(from, n * sizeof *s->columns);
    s->table.rows = carve_off(from, p->sources.count * sizeof *s->table.rows);
    s->table.first = carve_off(from, (table_rows(t) + 1) * sizeof *s->table.first);
    s->table.columns = carve_off(from, trips * sizeof *s->table.columns);
    s->table.trips = carve_off(from, trips * sizeof *s->table.trips);
    s->sums.arcs = carve_off(from, sum_count(p) * sizeof(double));
    s->distances = carve_off(from, cells * type_size(t->types.work));
    s->routes = carve_off(from, cells * sizeof *s->routes);
    s->onward = carve_off(from, cells * sizeof *s->onward);
    s->steps = carve_off(from, cells * sizeof *s->steps);
    s->uncounted = carve_off(from, cells / SLICE * sizeof *s->uncounted);
    s->wanted = carve_off(from, cells / SLICE);
    s->tight = carve_off(from, loader->lanes / SLICE * s->arc_count * sizeof *s->tight);
    s->step_count = carve_off(from, sizeof *s->step_count);
}

/* By the bytes that move, and the launches of the rounds. */
double gpu_slice_seconds(const task *t)
{
    const problem *p = t->problem;
    const machine_profile *speeds = t->machine.speeds;
    const batch_work work = expected_work(t);
    const double n = p->arcs.vertex_count, rounds = (p->uniform ? 1 : 2) * work.rounds + 4;
    return (n * (2000 + 4 * rounds) +
            work.vertices * (8000 + 1000 * (double)p->arcs.arc_count / n)) /
               speeds->gpu_bandwidth +
           rounds * 8 * speeds->gpu_launch_seconds * SLICE /
               (double)MIN(p->sources.count, lanes_at_once(t, p->sources.count));
}

double gpu_loader_host_bytes(const task *t)
{
    return (double)(sum_count(t->problem) + t->problem->arcs.vertex_count) * sizeof(double);
}

static apsp_status upload_table(const gpu_trip_table *there, const batch_order *order,
                                uint32_t *rows, const delivery *out)
{
    const gpu_device *gpu = out->task.machine.gpu;
    const network *table = out->loads->table;
    const size_t count = out->task.problem->sources.count;
    failure *error = out->context->error;
    for (size_t i = 0; i < count; i++)
        rows[i] = whole_row(out, order->rows[i]);
    TRY(gpu_copy(gpu, (void *)there->rows, rows, count * sizeof *rows, error));
    TRY(gpu_copy(gpu, (void *)there->first, table->first,
                 ((size_t)table->vertex_count + 1) * sizeof *table->first, error));
    TRY(gpu_copy(gpu, (void *)there->columns, table->heads, table->arc_count * sizeof *table->heads,
                 error));
    return gpu_copy(gpu, (void *)there->trips, table->weights,
                    table->arc_count * sizeof *table->weights, error);
}

apsp_status begin_gpu_loads(gpu_loader *loader, const batch_order *order, delivery *out)
{
    const problem *p = out->task.problem;
    const gpu_device *gpu = out->task.machine.gpu;
    const uint32_t n = p->arcs.vertex_count;
    failure *error = out->context->error;
    gpu_slices *s = &loader->slices;
    if (!(loader->on_host = allocate_zeroed(sum_count(p) + n, sizeof(double), error)))
        return APSP_ERR_MACHINE;
    uint32_t *scratch = (uint32_t *)(loader->on_host + sum_count(p));
    for (uint32_t v = 0; v < n; v++)
        scratch[v] = column_of_vertex(p, v);
    TRY(gpu_copy(gpu, (void *)s->columns, scratch, n * sizeof *scratch, error));
    TRY(gpu_copy(gpu, s->sums.arcs, loader->on_host, sum_count(p) * sizeof(double), error));
    if (out->loads->table)
        return upload_table(&s->table, order, scratch, out);
    s->table.first = NULL;
    return APSP_OK;
}

apsp_status load_on_gpu(const gpu_loader *loader, const gpu_search_group *group, size_t first,
                        delivery *out)
{
    const problem *p = out->task.problem;
    const gpu_device *gpu = out->task.machine.gpu;
    for (size_t done = 0; done < group->sources.count; done += loader->lanes) {
        TRY(report_progress(out->context, STAGE_ROUTING,
                            (double)(first + done) / p->sources.count));
        gpu_slices s = loader->slices;
        s.graph = group->graph;
        s.source_count = (uint32_t)MIN(loader->lanes, group->sources.count - done);
        s.table.rows += first + done;
        s.sums.ending = s.sums.arcs + p->arcs.arc_count;
        s.sums.routed = s.sums.ending + p->targets.count + first + done;
        s.sums.costs = s.sums.routed + p->sources.count;
        const gpu_search_output output = {(uint32_t)done, s.source_count,
                                          .vertex_count = p->arcs.vertex_count, .rows = s.rows};
        TRY(gpu_read_search(gpu, group, &output, out->context, &out->report->kernel_seconds));
        TRY(gpu_load_slices(gpu, &s, out->context, &out->report->kernel_seconds));
    }
    return APSP_OK;
}

apsp_status finish_gpu_loads(const gpu_loader *loader, const batch_order *order, delivery *out)
{
    const problem *p = out->task.problem;
    TRY(gpu_copy(out->task.machine.gpu, loader->on_host, loader->slices.sums.arcs,
                 sum_count(p) * sizeof(double), out->context->error));
    const double *routed = loader->on_host + p->arcs.arc_count + p->targets.count;
    for (size_t i = 0; i < p->sources.count; i++)
        deliver_row_load(out, order->rows[i], routed[i], routed[p->sources.count + i]);
    return deliver_inward_loads(loader->on_host, out);
}
