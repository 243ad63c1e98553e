#include "graphs/hubs/merging.h"

enum { POSITIONS_PER_TASK = 512, LARGEST_BLOCK = 2 << 20 };

typedef struct label_block {
    struct label_block *earlier;
    size_t used, size;
    _Alignas(LABEL_ALIGNMENT) char cells[];
} label_block;

void hub_labels_free(hub_labels *made)
{
    while (made->blocks) {
        label_block *block = made->blocks;
        made->blocks = block->earlier;
        free(block);
    }
    free(made->labels[OUTWARD]);
    *made = (hub_labels){0};
}

/* A hub that one or more of a vertex's neighbours have. */
typedef struct {
    weight length;
    uint32_t hub, mentions;
} candidate;

typedef struct {
    _Alignas(CACHE_LINE) hub_table table;
    candidate *lists[2];
    size_t capacities[2];
    label_block *block;
} merger;

typedef struct {
    hub_labels *made;
    const hierarchy *h;
    const labelled_core *core;
    hub_label *labels[2]; /* by position */
    merger *mergers;
    size_t block_bytes;
    double most_bytes;
    failure *error;
} descent;

static char *take_cells(const descent *d, merger *m, size_t bytes)
{
    hub_labels *made = d->made;
    if (!m->block || m->block->used + bytes > m->block->size) {
        const size_t size = MAX(d->block_bytes, sizeof(label_block) + bytes);
        if (!(m->block = allocate_aligned(size, 1, d->error)))
            return NULL;
        *m->block = (label_block){__atomic_exchange_n(&made->blocks, m->block, __ATOMIC_RELAXED), 0,
                                  size - sizeof(label_block)};
        if ((double)__atomic_add_fetch(&made->block_bytes, size, __ATOMIC_RELAXED) > d->most_bytes)
            refuse_label_bytes(d->most_bytes, d->error);
    }
    m->block->used += bytes;
    return m->block->cells + m->block->used - bytes;
}

/* The list ends in NO_HUB, and so does what is made of it. Returns the length without that. */
static SPECIALISED size_t merge_label(const candidate *list, hub_label label, weight step,
                                      weight bound, candidate *merged, number_type type)
{
    candidate *to = merged;
    for (size_t i = 0; i < label.count; i++) {
        const uint32_t hub = hub_at(label, i, type);
        const weight length = weight_add(step, length_at(label, i, type), type != TYPE_F64);
        while (list->hub < hub)
            *to++ = *list++;
        const bool both = list->hub == hub;
        *to = (candidate){
            {both && list->length.units < length.units ? list->length.units : length.units},
            hub,
            both ? list->mentions + 1 : 1};
        list += both;
        to += to->length.units <= bound.units;
    }
    while ((*to = *list++).hub != NO_HUB)
        to++;
    return (size_t)(to - merged);
}

/* A hub is needless if a higher one lies on as short a route to it. Then the neighbour on that
 * route lacks it, so a hub that every neighbour has is not tested. */
static size_t drop_needless(const descent *d, const merger *m, int side, size_t count,
                            uint32_t neighbours)
{
    candidate *list = m->lists[0];
    const weight infinity = weight_infinity(d->made->type != TYPE_F64);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t hub = list[i].hub;
        if (list[i].mentions < neighbours) {
            const hub_label back =
                d->labels[!side][hub < d->core->size ? d->core->vertex_of[hub] : hub];
            if (table_meets_within(&m->table, back, list[i].length))
                continue;
        }
        table_put(&m->table, hub, list[i].length);
        list[kept++] = list[i];
    }
    for (size_t i = 0; i < kept; i++)
        table_put(&m->table, list[i].hub, infinity);
    return kept;
}

static SPECIALISED apsp_status label_typed(const descent *d, merger *m, int side, uint32_t position,
                                           number_type type)
{
    const network *arcs = side == OUTWARD ? &d->h->upward : &d->h->downward;
    const uint64_t first = arcs->first[position], end = arcs->first[position + 1];
    size_t most = 2, count = 0;
    for (uint64_t arc = first; arc < end; arc++)
        most += d->labels[side][arcs->heads[arc]].count;
    for (int i = 0; i < 2; i++)
        if (most > m->capacities[i])
            TRY(reserve(&m->lists[i], &m->capacities[i], most, sizeof(candidate), d->error));
    m->lists[(end - first) % 2]->hub = NO_HUB;
    for (uint64_t arc = first; arc < end; arc++)
        count =
            merge_label(m->lists[(end - arc) % 2], d->labels[side][arcs->heads[arc]],
                        arcs->weights[arc], d->core->bound, m->lists[(end - arc + 1) % 2], type);
    if (end - first > 1)
        count = drop_needless(d, m, side, count, (uint32_t)(end - first));
    candidate *list = m->lists[0];
    list[count++] = (candidate){.hub = position};
    if (count > MOST_HUBS)
        return refuse_label_length(d->error);
    hub_label shape = {NULL, (uint16_t)count, (uint16_t)count, (uint32_t)count};
    while (shape.top_count > 0 && list[shape.top_count - 1].hub >= TOP_HUBS)
        shape.top_count--;
    hub_label label = {take_cells(d, m, label_bytes(shape, type)), .room = shape.room};
    if (!label.cells)
        return APSP_ERR_MACHINE;
    for (size_t i = 0; i < count; i++)
        label_append(&label, list[i].hub, list[i].length, type);
    d->labels[side][position] = label;
    return APSP_OK;
}

static void label_positions(const descent *d, merger *m, uint32_t first, uint32_t end)
{
    for (uint32_t position = first; position < end; position++)
        for (int side = 0; side < d->core->sides && !failed(d->error); side++)
            BY_LABEL_TYPE(d->made->type, label_typed, d, m, side, position);
}

static void pack_core(void *state, int worker, size_t task)
{
    const descent *d = state;
    const size_t end = MIN(d->core->size, (task + 1) * POSITIONS_PER_TASK);
    for (size_t v = task * POSITIONS_PER_TASK; v < end; v++) {
        for (int side = 0; side < d->core->sides; side++) {
            const hub_label label = d->core->labels[side][v],
                            shape = {NULL, label.top_count, label.count, label.count};
            char *cells = take_cells(d, &d->mergers[worker], label_bytes(shape, d->made->type));
            if (cells)
                d->labels[side][v] = label_moved(label, cells, label.count, d->made->type);
        }
    }
}

static uint32_t next_branch(const hierarchy *h, size_t task)
{
    size_t position = h->trunk_end + task * POSITIONS_PER_TASK;
    while (position < h->vertex_count && h->depth[position] > 0)
        position++;
    return (uint32_t)MIN(position, h->vertex_count);
}

static void label_branches(void *state, int worker, size_t task)
{
    const descent *d = state;
    label_positions(d, &d->mergers[worker], next_branch(d->h, task), next_branch(d->h, task + 1));
}

static void list_by_vertex(void *state, int worker, size_t task)
{
    (void)worker;
    const descent *d = state;
    const size_t end = MIN(d->h->vertex_count, (task + 1) * POSITIONS_PER_TASK);
    for (int side = 0; side < d->core->sides; side++)
        for (size_t v = task * POSITIONS_PER_TASK; v < end; v++)
            d->made->labels[side][v] = d->labels[side][d->h->position[v]];
}

static apsp_status descend(descent *d, const work_context *team)
{
    const hierarchy *h = d->h;
    TRY(run_in_parallel(team, NULL, divide_up(h->core_size, POSITIONS_PER_TASK), pack_core, d));
    label_positions(d, d->mergers, h->core_size, h->trunk_end);
    TRY(run_in_parallel(team, "merging",
                        divide_up(h->vertex_count - h->trunk_end, POSITIONS_PER_TASK),
                        label_branches, d));
    return run_in_parallel(team, NULL, divide_up(h->vertex_count, POSITIONS_PER_TASK),
                           list_by_vertex, d);
}

static int merger_count(uint32_t vertex_count, int threads)
{
    return (int)MIN((uint32_t)threads, 1 + vertex_count / (4 * POSITIONS_PER_TASK));
}

static size_t block_bytes_for(uint32_t vertex_count, int mergers)
{
    enum { BYTES_PER_VERTEX = 32 };
    return MIN(LARGEST_BLOCK, BYTES_PER_VERTEX * (size_t)vertex_count / (size_t)mergers);
}

double merging_bytes(uint32_t vertex_count, int sides, int threads)
{
    const int mergers = merger_count(vertex_count, threads);
    return 2.0 * sides * vertex_count * sizeof(hub_label) +
           mergers *
               (hub_table_bytes(vertex_count) + (double)block_bytes_for(vertex_count, mergers));
}

static void allocate_sides(hub_label *sides[2], const descent *d)
{
    const size_t n = d->h->vertex_count;
    sides[OUTWARD] = allocate(n * (size_t)d->core->sides, sizeof(hub_label), d->error);
    sides[INWARD] = sides[OUTWARD] && d->core->sides == 2 ? sides[OUTWARD] + n : sides[OUTWARD];
}

apsp_status merge_labels(hub_labels *made, const hierarchy *h, const labelled_core *core,
                         double most_bytes, const work_context *context)
{
    failure *error = context->error;
    const work_context team =
        with_threads(context, merger_count(h->vertex_count, context->threads));
    const size_t block_bytes = block_bytes_for(h->vertex_count, team.threads);
    *made = (hub_labels){h->vertex_count, .type = core->type};
    descent d = {made,
                 h,
                 core,
                 .mergers = allocate_aligned((size_t)team.threads, sizeof(merger), error),
                 .block_bytes = block_bytes,
                 .most_bytes = most_bytes + (double)block_bytes * team.threads,
                 .error = error};
    allocate_sides(d.labels, &d);
    allocate_sides(made->labels, &d);
    for (int i = 0; d.mergers && i < team.threads; i++) {
        d.mergers[i] = (merger){0};
        hub_table_create(&d.mergers[i].table, h->vertex_count, core->type, error);
    }
    if (d.mergers && !failed(error))
        descend(&d, &team);
    for (int i = 0; d.mergers && i < team.threads; i++) {
        free(d.mergers[i].table.cells);
        free(d.mergers[i].lists[0]);
        free(d.mergers[i].lists[1]);
    }
    free(d.mergers);
    free(d.labels[OUTWARD]);
    return status_of(error);
}
