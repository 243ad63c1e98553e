#include "solver/sweep_setup.h"

#include <string.h>

#include "base/memory.h"
#include "solver/types.h"

_Static_assert(NO_COLUMN == NO_VERTEX, "a vertex without a column is a step without one");

static uint32_t slot_of(const hierarchy *h, uint32_t position)
{
    return position < h->trunk_end ? position : h->trunk_end + h->depth[position];
}

/* For each position its column; NO_COLUMN if no target is there; UNNEEDED if none descends from it
 * either, so that the sweep shrinks with the list of targets. */
#define UNNEEDED (NO_COLUMN - 1)

static void find_columns(const plan *chosen, uint32_t *columns)
{
    const hierarchy *h = &chosen->hierarchy;
    for (uint32_t v = 0; v < h->vertex_count; v++) {
        const uint32_t column = column_of_vertex(chosen->problem, v);
        columns[h->position[v]] = column == NO_COLUMN ? UNNEEDED : column;
    }
    for (uint32_t position = h->vertex_count; position-- > h->core_size;) {
        for (uint64_t arc = h->downward.first[position];
             columns[position] != UNNEEDED && arc < h->downward.first[position + 1]; arc++) {
            const uint32_t tail = h->downward.heads[arc];
            if (tail >= h->core_size && columns[tail] == UNNEEDED)
                columns[tail] = NO_COLUMN;
        }
    }
}

static apsp_status write_descent(sweep_setup *setup, const plan *chosen, const uint32_t *columns,
                                 failure *error)
{
    const hierarchy *h = &chosen->hierarchy;
    const size_t most_arcs = h->downward.arc_count + h->core_size;
    if (most_arcs > UINT32_MAX)
        return FAIL(error, APSP_ERR_INPUT,
                    "the sparse kernel sweeps at most 2^32 arcs; use --kernel dijkstra");
    sweep_step *steps = allocate(h->vertex_count, sizeof *steps, error);
    uint32_t *slots = allocate(most_arcs, sizeof *slots, error), count = 0;
    void *lengths = allocate(most_arcs, type_size(chosen->work_type), error);
    sweep_program *program = &setup->program;
    program->steps = steps;
    program->down_slots = slots;
    program->down_lengths = lengths;
    if (!steps || !slots || !lengths)
        return APSP_ERR_MACHINE;
    for (uint32_t position = 0; position < h->vertex_count; position++) {
        if (columns[position] == UNNEEDED)
            continue;
        if (position < h->core_size) {
            slots[count] = position;
            put_work_value(lengths, count++, chosen->work_type, (weight){0}, chosen->problem);
        }
        for (uint64_t arc = h->downward.first[position]; arc < h->downward.first[position + 1];
             arc++) {
            slots[count] = slot_of(h, h->downward.heads[arc]);
            put_work_value(lengths, count++, chosen->work_type, h->downward.weights[arc],
                           chosen->problem);
        }
        steps[program->step_count++] =
            (sweep_step){position, slot_of(h, position), columns[position], count};
    }
    setup->down_arc_count = count;
    return APSP_OK;
}

apsp_status order_rows(const plan *chosen, uint32_t *rows, failure *error)
{
    const hierarchy *h = &chosen->hierarchy;
    uint32_t *row_at = allocate(h->vertex_count, sizeof *row_at, error);
    if (!row_at)
        return APSP_ERR_MACHINE;
    memset(row_at, 0xff, h->vertex_count * sizeof *row_at);
    for (uint32_t row = 0; row < chosen->problem->sources.count; row++)
        row_at[h->position[departure_of_row(chosen->problem, row)]] = row;
    for (uint32_t position = 0; position < h->vertex_count; position++)
        if (row_at[position] != NO_VERTEX)
            *rows++ = row_at[position];
    free(row_at);
    return APSP_OK;
}

apsp_status sweep_setup_create(sweep_setup *setup, const plan *chosen, const work_context *context,
                               double *kernel_seconds)
{
    const hierarchy *h = &chosen->hierarchy;
    const problem *p = chosen->problem;
    failure *error = context->error;
    void *up_lengths = allocate(h->upward.arc_count, type_size(chosen->work_type), error);
    uint32_t *by_position = allocate_zeroed(h->vertex_count, sizeof *by_position, error);
    *setup = (sweep_setup){
        .program = {.vertex_count = h->vertex_count,
                    .column_count = p->targets.count,
                    .trunk_end = h->trunk_end,
                    .slot_count = h->trunk_end + h->height,
                    .up_first = h->upward.first,
                    .up_heads = h->upward.heads,
                    .up_lengths = up_lengths},
        .rows = allocate(p->sources.count, sizeof *setup->rows, error),
        .sources = allocate(p->sources.count, sizeof *setup->sources, error),
    };
    if (up_lengths && by_position && setup->rows && setup->sources &&
        order_rows(chosen, setup->rows, error) == APSP_OK) {
        for (uint64_t arc = 0; arc < h->upward.arc_count; arc++)
            put_work_value(up_lengths, arc, chosen->work_type, h->upward.weights[arc], p);
        for (uint32_t i = 0; i < p->sources.count; i++)
            setup->sources[i] = h->position[departure_of_row(p, setup->rows[i])];
        find_columns(chosen, by_position);
        write_descent(setup, chosen, by_position, error);
    }
    free(by_position);
    TRY(status_of(error));
    /* Elimination treats both directions alike, so a symmetric network has a symmetric core. */
    TRY(closure_load(&setup->core, chosen, &h->core, p->symmetric, context));
    TRY(closure_close(&setup->core, context, kernel_seconds));
    setup->program.core = closure_matrix(&setup->core);
    return APSP_OK;
}

void sweep_setup_free(sweep_setup *setup)
{
    closure_free(&setup->core);
    free((void *)setup->program.up_lengths);
    free((void *)setup->program.steps);
    free((void *)setup->program.down_slots);
    free((void *)setup->program.down_lengths);
    free(setup->rows);
    free(setup->sources);
    *setup = (sweep_setup){0};
}

/* In preorder, an ancestor of any of a stretch of positions is in the stretch or is an ancestor of
 * its first. The stretch is the batch and the vertices between that are no sources. */
size_t largest_ascent(const plan *chosen, size_t batch_size)
{
    const size_t n = chosen->problem->arcs.vertex_count, height = chosen->sparse.height;
    const size_t stretch = batch_size + n - chosen->problem->sources.count;
    return MIN(n, chosen->sparse.trunk_end + MIN(stretch + height, batch_size * height));
}

double core_reads_per_source(const plan *candidate)
{
    enum { DEGREE_PER_ENTRY = 3 };
    return (double)candidate->sparse.core_size * candidate->sparse.last_degree / DEGREE_PER_ENTRY;
}

double relaxations_per_source(const plan *candidate)
{
    enum { PER_COLUMN = 3, PER_CORE_VERTEX = 5, TARGET_FANOUT = 4 };
    const problem *p = candidate->problem;
    const sparse_facts *facts = &candidate->sparse;
    const double needed = fmin(1, (double)TARGET_FANOUT * p->targets.count / p->arcs.vertex_count);
    return needed * facts->downward_arcs + (double)PER_COLUMN * p->targets.count +
           (double)PER_CORE_VERTEX * facts->core_size + core_reads_per_source(candidate);
}

double sweep_program_bytes(const plan *candidate)
{
    const double arcs = candidate->sparse.upward_arcs + candidate->sparse.downward_arcs +
                        candidate->sparse.core_size;
    return (double)candidate->problem->arcs.vertex_count * (sizeof(sweep_step) + sizeof(uint64_t)) +
           arcs * (double)(sizeof(uint32_t) + type_size(candidate->work_type));
}

/* The hierarchy is at most the size of the elimination that it is made from, which is freed before
 * the core is allocated. */
forecast estimate_sweep_setup(const plan *candidate)
{
    forecast f =
        estimate_closure(candidate, candidate->sparse.core_size, candidate->problem->symmetric);
    f.seconds += candidate->sparse.seconds_to_come;
    f.host_bytes = candidate->sparse.bytes +
                   fmax(candidate->sparse.bytes, f.host_bytes + sweep_program_bytes(candidate));
    return f;
}
