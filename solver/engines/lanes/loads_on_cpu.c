#include <string.h>

#include "solver/engines/lanes/loads.h"

void carve_zeroed_for_loads(const task *t, carving *from, cpu_loader *loader)
{
    const problem *p = t->problem;
    loader->sums = carve_off(from, (p->arcs.arc_count + p->targets.count) * sizeof(double));
    loader->slice.items = carve_off(from, p->arcs.vertex_count * sizeof(uint32_t));
}

void carve_cpu_loader(const task *t, carving *from, cpu_loader *loader)
{
    const size_t items = (size_t)t->problem->arcs.vertex_count + 2, cells = items * SLICE;
    load_slice *s = &loader->slice;
    loader->distances = carve_off(from, items * BATCH_BYTES);
    s->columns = carve_off(from, items * sizeof *s->columns);
    s->onward = carve_off(from, cells * sizeof *s->onward);
    s->routes = carve_off(from, cells * sizeof *s->routes);
    s->steps = carve_off(from, cells * sizeof *s->steps);
    s->uncounted = carve_off(from, items * sizeof *s->uncounted);
    s->stack = carve_off(from, items * sizeof *s->stack);
    s->selected = carve_off(from, items * sizeof *s->selected);
    s->first = carve_off(from, items * sizeof(tight_arc *));
    s->arcs = carve_off(from, (t->problem->arcs.arc_count + 1) * sizeof *s->arcs);
}

/* Equal weights tie far more often. The numbers were fitted on generated graphs. */
double cpu_slice_seconds(const task *t)
{
    const network *net = &t->problem->arcs;
    /* Where sources reach different parts of the graph, a slice meets less of it than its batch. */
    const double joint = expected_work(t).vertices,
                 vertices = t->problem->has_cutoff
                                ? joint
                                : fmin(joint, sqrt(joint * t->problem->reach.widest)),
                 degree = (double)net->arc_count / net->vertex_count;
    const double tight = t->problem->uniform ? degree : fmin(degree, 12) / 2;
    return cache_penalty(vertices) * vertices * (20 + 1.3 * degree + 7 * tight) /
           t->machine.speeds->cpu_bellman_ford;
}

static char *slice_distances(const cpu_loader *loader, const search_graph *g, size_t slice)
{
    return loader->distances + slice * (loader->slice.item_count + 1) * SLICE * type_size(g->type);
}

static void read_part(const cpu_loader *loader, const search_graph *g, const search_kernel *kernel,
                      const search_scratch *search, size_t part, size_t slices)
{
    _Alignas(CACHE_LINE) char cells[TALLY_CHUNK][BATCH_BYTES];
    const size_t bytes = SLICE * type_size(g->type);
    for (size_t first = 0; first < search->reached_count; first += TALLY_CHUNK) {
        const size_t count = MIN(TALLY_CHUNK, search->reached_count - first);
        kernel->read(g, search, part, search->reached + first, count, cells);
        for (size_t slice = 0; slice < slices; slice++) {
            char *to = slice_distances(loader, g, slice) + (first + 1) * bytes;
            for (size_t i = 0; i < count; i++)
                for (size_t line = 0; line < bytes; line += CACHE_LINE)
                    memcpy(to + i * bytes + line, cells[i] + slice * bytes + line, CACHE_LINE);
        }
    }
}

static void place_trips(const load_slice *s, lane_rows some, const delivery *out)
{
    const network *table = out->loads->table;
    memset(s->onward, 0, ((size_t)s->item_count + 1) * SLICE * sizeof *s->onward);
    for (size_t lane = 0; lane < some.count; lane++) {
        const uint32_t row = whole_row(out, some.rows[lane]);
        for (uint64_t i = table->first[row]; i < table->first[row + 1]; i++) {
            const size_t item =
                s->items[listed_vertex(out->task.problem->targets, table->heads[i])];
            s->onward[item * SLICE + lane] += table->weights[i].real;
        }
    }
}

static void load_one_slice(cpu_loader *loader, const search_graph *g, lane_rows some, delivery *out)
{
    double routed[SLICE] = {0}, costs[SLICE] = {0}, *arcs = loader->sums;
    if (loader->slice.has_table)
        place_trips(&loader->slice, some, out);
    const uint32_t *copies = out->loads->copies;
    for (size_t lane = 0; lane < some.count; lane++)
        loader->slice.trips[lane] =
            copies ? copies[listed_vertex(out->task.problem->sources, some.rows[lane])] : 1;
    brandes_kernel_for(out->task.machine.isa, g->type)
        ->load(g, &loader->slice,
               &(slice_sums){arcs, arcs + out->task.problem->arcs.arc_count, routed, costs});
    for (size_t lane = 0; lane < some.count; lane++)
        deliver_row_load(out, some.rows[lane], routed[lane], costs[lane]);
}

void load_on_cpu(cpu_loader *loader, const search_graph *g, const search_kernel *kernel,
                 const search_scratch *search, lane_rows batch, delivery *out)
{
    const size_t lanes = cpu_lanes(&out->task);
    load_slice *s = &loader->slice;
    s->vertices = search->reached;
    s->item_count = search->reached_count;
    s->has_table = out->loads->table != NULL;
    for (uint32_t i = 0; i < s->item_count; i++) {
        s->items[s->vertices[i]] = i + 1;
        s->columns[i + 1] = column_of_vertex(out->task.problem, s->vertices[i]);
    }
    for (size_t first = 0; first < batch.count && report_progress(out->context, NULL, 0) == APSP_OK;
         first += SLICE) {
        const size_t left = batch.count - first;
        if (first % lanes == 0)
            read_part(loader, g, kernel, search, first / lanes, divide_up(MIN(lanes, left), SLICE));
        s->distances = slice_distances(loader, g, first % lanes / SLICE);
        load_one_slice(loader, g, (lane_rows){batch.rows + first, MIN(SLICE, left)}, out);
    }
    for (uint32_t i = 0; i < s->item_count; i++)
        s->items[s->vertices[i]] = 0;
}
