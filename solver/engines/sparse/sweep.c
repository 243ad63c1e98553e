#include "solver/engines/sparse/sweep.h"

#include <string.h>

#include "base/memory.h"
#include "solver/problem/columns.h"
#include "solver/problem/types.h"

_Static_assert(NO_TARGET == NO_VERTEX, "a vertex without a column is a step without one");

static uint32_t slot_of(const hierarchy *h, uint32_t position)
{
    return position < h->trunk_end ? position : h->trunk_end + h->depth[position];
}

/* The core's distances come from its closed matrix, so none of it needs a step for another's sake.
 */
static void need_tails(const void *arcs, uint32_t position, uint32_t *columns)
{
    const hierarchy *h = arcs;
    for (uint64_t arc = h->downward.first[position]; arc < h->downward.first[position + 1]; arc++)
        if (h->downward.heads[arc] >= h->core_size)
            need_position(columns, h->downward.heads[arc]);
}

static void write_descent(sweep_setup *setup, const task *t)
{
    const uint32_t *columns = setup->order.columns;
    const hierarchy *h = hierarchy_of(t);
    sweep_program *program = &setup->program;
    sweep_step *steps = (sweep_step *)program->steps;
    uint32_t *slots = (uint32_t *)program->down_slots, count = 0;
    void *lengths = (void *)program->down_lengths;
    for (uint32_t position = 0; position < h->vertex_count; position++) {
        if (columns[position] == UNNEEDED)
            continue;
        if (position < h->core_size) {
            slots[count] = position;
            put_work_value(lengths, count++, t->types.work, (weight){0}, t->problem);
        }
        for (uint64_t arc = h->downward.first[position]; arc < h->downward.first[position + 1];
             arc++) {
            slots[count] = slot_of(h, h->downward.heads[arc]);
            put_work_value(lengths, count++, t->types.work, h->downward.weights[arc], t->problem);
        }
        steps[program->step_count++] =
            (sweep_step){position, slot_of(h, position), columns[position], count};
    }
    setup->down_arc_count = count;
}

apsp_status order_rows(const task *t, uint32_t *rows, failure *error)
{
    return list_rows_by_position(t->problem, hierarchy_of(t)->position, rows, error);
}

size_t carve_program(const task *t, char *memory, sweep_program *program)
{
    const hierarchy *h = hierarchy_of(t);
    const size_t size = type_size(t->types.work), most_arcs = h->downward.arc_count + h->core_size;
    carving from = {memory, SWEEP_ALIGNMENT, 0};
    program->up_lengths = carve_off(&from, h->upward.arc_count * size);
    program->steps = carve_off(&from, h->vertex_count * sizeof(sweep_step));
    program->down_slots = carve_off(&from, most_arcs * sizeof(uint32_t));
    program->down_lengths = carve_off(&from, most_arcs * size);
    return from.used;
}

apsp_status sweep_setup_create(sweep_setup *setup, const task *t, const row_store *core,
                               failure *error)
{
    const hierarchy *h = hierarchy_of(t);
    const problem *p = t->problem;
    *setup = (sweep_setup){.program = {closure_matrix(core), h->vertex_count, p->targets.count,
                                       h->trunk_end, h->trunk_end + h->height,
                                       .up_first = h->upward.first, .up_heads = h->upward.heads}};
    if (h->downward.arc_count + h->core_size > UINT32_MAX)
        return FAIL(error, APSP_ERR_INPUT,
                    "the sparse kernel sweeps at most 2^32 arcs; use --kernel dijkstra");
    if (!(setup->memory = allocate(carve_program(t, NULL, &setup->program), 1, error)))
        return APSP_ERR_MACHINE;
    carve_program(t, setup->memory, &setup->program);
    TRY(order_descent(&setup->order, p, p, h->position, need_tails, h, error));
    for (uint64_t arc = 0; arc < h->upward.arc_count; arc++)
        put_work_value((void *)setup->program.up_lengths, arc, t->types.work,
                       h->upward.weights[arc], p);
    write_descent(setup, t);
    return APSP_OK;
}

size_t largest_ascent(const task *t, size_t batch_size)
{
    return MIN(t->problem->arcs.vertex_count,
               facts_of(t).trunk_end + most_ancestors(t->problem, batch_size, facts_of(t).height));
}

/* A batch of sources that lie far apart climbs through much of the trunk too. */
double relaxations_per_source(const task *t)
{
    enum { PER_COLUMN = 3, PER_CORE_VERTEX = 5 };
    const problem *p = t->problem;
    const sparse_facts facts = facts_of(t);
    const double scattered = 1 - fmin(1, (double)p->sources.count / p->arcs.vertex_count);
    return descent_share(p, p->targets.count) * (facts.downward_arcs - facts.trunk_arcs) +
           (1 + scattered) * facts.trunk_arcs + (double)PER_COLUMN * p->targets.count +
           (double)PER_CORE_VERTEX * facts.core_size;
}

double sweep_program_bytes(const task *t)
{
    const double arcs = facts_of(t).upward_arcs + facts_of(t).downward_arcs + facts_of(t).core_size;
    return (double)t->problem->arcs.vertex_count * (sizeof(sweep_step) + sizeof(uint64_t)) +
           arcs * (double)(sizeof(uint32_t) + type_size(t->types.work));
}

forecast estimate_sweep_setup(const task *t, double sweep_bytes)
{
    const sparse_facts facts = facts_of(t);
    layout core = core_layout(t, facts.core_size, sweep_bytes);
    core.share = facts.share;
    forecast f = estimate_closure(&core);
    f.setup_seconds = f.seconds += facts.seconds_to_come;
    f.host_bytes += facts.hierarchy_bytes + sweep_program_bytes(t);
    f.optimistic = facts.seconds_to_come > 0;
    f.eliminates = true;
    f.core_size = facts.core_size;
    f.swept_arcs = facts.downward_arcs;
    f.joins = facts.joins;
    return f;
}
