#include "graphs/hubs/core.h"

#include <string.h>

#include "base/text.h"
#include "graphs/search/frontier.h"

/* The hubs of a batch are searched from at once, so none prunes another's search. That wastes
 * little while they are few beside the hubs before them. */
enum { LARGEST_BATCH = 256, HUBS_BEFORE_EACH = 8 };

apsp_status core_create(labelled_core *core, const network *arcs, bool symmetric, weight bound,
                        const work_context *context)
{
    enum { VERTICES_PER_SEARCHER = 64 };
    failure *error = context->error;
    const uint32_t size = arcs->vertex_count;
    const int searchers = (int)MIN((uint32_t)context->threads, 1 + size / VERTICES_PER_SEARCHER);
    *core = (labelled_core){
        .size = size,
        .sides = symmetric ? 1 : 2,
        .arcs[OUTWARD] = *arcs,
        .bound = bound,
        .type = label_type_for(bound, arcs->exact),
        .hub_of = allocate(size, sizeof *core->hub_of, error),
        .vertex_of = allocate(size, sizeof *core->vertex_of, error),
        .labels[OUTWARD] =
            allocate_zeroed((symmetric ? 1 : 2) * (size_t)size, sizeof(hub_label), error),
        .searchers = allocate_aligned((size_t)searchers, sizeof *core->searchers, error),
    };
    if (!core->hub_of || !core->vertex_of || !core->labels[OUTWARD] || !core->searchers)
        return APSP_ERR_MACHINE;
    memset(core->hub_of, 0xff, size * sizeof *core->hub_of);
    core->labels[INWARD] = core->labels[OUTWARD] + (symmetric ? 0 : size);
    while (core->searcher_count < searchers) {
        core_searcher *s = &core->searchers[core->searcher_count++];
        *s = (core_searcher){.parents = allocate(size, sizeof *s->parents, error)};
        dijkstra_create(&s->search, size, error);
        hub_table_create(&s->table, size, core->type, error);
    }
    if (symmetric)
        core->arcs[INWARD] = *arcs;
    else
        network_reverse(arcs, &core->arcs[INWARD], error);
    return status_of(error);
}

void core_free(labelled_core *core)
{
    for (int i = 0; i < core->searcher_count; i++) {
        dijkstra_free(&core->searchers[i].search);
        free(core->searchers[i].table.cells);
        free(core->searchers[i].parents);
    }
    for (size_t i = 0; core->labels[OUTWARD] && i < (size_t)core->sides * core->size; i++)
        free(core->labels[OUTWARD][i].cells);
    if (core->sides == 2)
        network_free(&core->arcs[INWARD]);
    free(core->labels[OUTWARD]);
    free(core->searchers);
    free(core->hub_of);
    free(core->vertex_of);
    *core = (labelled_core){0};
}

double core_working_bytes(const labelled_core *core)
{
    enum { TREE_VERTICES = 8 }; /* for each vertex, in the trees of one batch */
    const double each = DIJKSTRA_BYTES_PER_VERTEX + sizeof(uint32_t);
    return (core->sides - 1) * network_bytes(core->arcs) +
           core->searcher_count * (each * core->size + hub_table_bytes(core->size)) +
           (double)core->size * core->sides *
               (sizeof(hub_label) + TREE_VERTICES * sizeof(tree_vertex));
}

apsp_status core_search(const labelled_core *core, int worker, uint32_t root, int side,
                        uint32_t first_open, search_tree *tree, failure *error)
{
    core_searcher *s = &core->searchers[worker];
    const network arcs = core->arcs[side];
    const hub_label *far = core->labels[!side];
    const weight infinity = weight_infinity(arcs.exact);
    dijkstra search = s->search;
    frontier_clear(&search, &arcs);
    frontier_offer(&search, root, (weight){0}, infinity);
    table_spread(&s->table, core->labels[side][root]);
    s->parents[root] = 0;
    for (tree->count = 0; search.size > 0;) {
        const uint32_t tail = frontier_settle(&search), place = (uint32_t)tree->count;
        const weight distance = search.distances[tail];
        __builtin_prefetch(far[search.vertices[0]].cells);
        __builtin_prefetch(top_hubs(far[search.vertices[0]], core->type));
        if (table_meets_within(&s->table, far[tail], distance))
            continue;
        if (place == tree->capacity && reserve(&tree->vertices, &tree->capacity, place + 16,
                                               sizeof *tree->vertices, error) != APSP_OK)
            break;
        tree->vertices[tree->count++] = (tree_vertex){distance, tail, s->parents[tail]};
        for (uint64_t arc = arcs.first[tail]; arc < arcs.first[tail + 1]; arc++) {
            const uint32_t head = arcs.heads[arc];
            const weight through = weight_add(distance, arcs.weights[arc], arcs.exact);
            if (through.units < search.distances[head].units && core->hub_of[head] >= first_open &&
                through.units <= core->bound.units) {
                frontier_offer(&search, head, through, infinity);
                s->parents[head] = place;
            }
        }
    }
    table_clear(&s->table, core->labels[side][root]);
    s->search = search;
    return status_of(error);
}

typedef struct {
    labelled_core *core;
    uint32_t first, count; /* its hubs */
    size_t part_count;
    failure *error;
    search_tree trees[2][LARGEST_BATCH];

    /* [side][later][earlier]: the distance out of the later hub to the earlier one, or into it. */
    weight among[2][LARGEST_BATCH][LARGEST_BATCH];
} batch;

static void search_from_hub(void *state, int worker, size_t index)
{
    batch *b = state;
    const labelled_core *core = b->core;
    const uint32_t own = (uint32_t)index / core->sides, hub = b->first + own;
    const int side = (int)index % core->sides;
    search_tree *tree = &b->trees[side][own];
    core_search(core, worker, core->vertex_of[hub], side, hub, tree, b->error);
    for (uint32_t later = own + 1; later < b->count; later++)
        b->among[!side % core->sides][later][own] =
            core->searchers[worker].search.distances[core->vertex_of[b->first + later]];
}

/* Whether an earlier hub of the batch lies on as short a route. */
static SPECIALISED bool is_needless(const batch *b, const weight *to_earlier, hub_label label,
                                    weight distance, number_type type)
{
    for (size_t i = label.count; i-- > 0 && hub_at(label, i, type) >= b->first;)
        if (weight_add(to_earlier[hub_at(label, i, type) - b->first], length_at(label, i, type),
                       type != TYPE_F64)
                .units <= distance.units)
            return true;
    return false;
}

apsp_status refuse_label_bytes(double most_bytes, failure *error)
{
    return FAIL(
        error, APSP_ERR_MACHINE,
        "the hub labels have outgrown their estimate, and the %s of memory that is left for "
        "them (--memory)",
        format_bytes(fmax(0, most_bytes)).text);
}

apsp_status refuse_label_length(failure *error)
{
    return FAIL(error, APSP_ERR_INPUT, "a vertex's hub label would have over %d hubs", MOST_HUBS);
}

static apsp_status make_room(labelled_core *core, hub_label *label, failure *error)
{
    if (label->count == MOST_HUBS)
        return refuse_label_length(error);
    const uint32_t room = MIN(MOST_HUBS, label->room + label->room / 2 + 16);
    const size_t hub_bytes =
        type_size(core->type) + (core->size > TOP_HUBS ? sizeof(uint32_t) : sizeof(uint16_t));
    char *cells = allocate(room * hub_bytes + LABEL_ALIGNMENT, 1, error), *old = label->cells;
    if (!cells)
        return APSP_ERR_MACHINE;
    __atomic_fetch_add(&core->label_bytes, (room - label->room) * hub_bytes, __ATOMIC_RELAXED);
    *label = label_moved(*label, cells, room, core->type);
    free(old);
    return APSP_OK;
}

static SPECIALISED void add_tree(const batch *b, int side, uint32_t own, size_t part,
                                 number_type type)
{
    labelled_core *core = b->core;
    const search_tree tree = b->trees[side][own];
    const uint32_t first = (uint32_t)(part * core->size / b->part_count),
                   end = (uint32_t)((part + 1) * core->size / b->part_count);
    for (const tree_vertex *v = tree.vertices; v < tree.vertices + tree.count; v++) {
        hub_label *label = &core->labels[!side][v->vertex];
        if (v->vertex - first >= end - first ||
            is_needless(b, b->among[side][own], *label, v->distance, type))
            continue;
        if (label->count == label->room && make_room(core, label, b->error) != APSP_OK)
            return;
        label_append(label, b->first + own, v->distance, type);
    }
}

static void add_to_labels(void *state, int worker, size_t index)
{
    (void)worker;
    const batch *b = state;
    for (uint32_t own = 0; own < b->count; own++)
        BY_LABEL_TYPE(b->core->type, add_tree, b, (int)(index / b->part_count), own,
                      index % b->part_count);
}

static void free_trees(batch *b)
{
    for (int side = 0; side < 2; side++)
        for (size_t i = 0; i < LARGEST_BATCH; i++)
            free(b->trees[side][i].vertices);
}

/* No later search passes a labelled hub, and most arcs of a social network lead to one. */
static void drop_arcs_to_hubs(void *state, int worker, size_t side)
{
    (void)worker;
    const labelled_core *core = state;
    const network arcs = core->arcs[side];
    uint64_t kept = 0, arc = 0;
    for (uint32_t tail = 0; tail < core->size; arcs.first[++tail] = kept) {
        for (; arc < arcs.first[tail + 1]; arc++) {
            const uint32_t head = arcs.heads[kept] = arcs.heads[arc];
            arcs.weights[kept] = arcs.weights[arc];
            kept += core->hub_of[head] >= core->labelled;
        }
    }
}

apsp_status core_label(labelled_core *core, double most_bytes, const work_context *context)
{
    const work_context team = with_threads(context, core->searcher_count);
    const size_t sides = (size_t)core->sides;
    batch *b = allocate(1, sizeof *b, context->error);
    if (!b)
        return APSP_ERR_MACHINE;
    memset(b->trees, 0, sizeof b->trees);
    b->core = core;
    b->error = context->error;
    b->part_count = divide_up((size_t)team.threads, sides);
    while (core->labelled < core->ranked &&
           report_progress(context, "labelling", log1p(core->labelled) / log1p(core->size)) ==
               APSP_OK) {
        b->first = core->labelled;
        b->count =
            MIN(core->ranked - b->first, MIN(LARGEST_BATCH, 1 + b->first / HUBS_BEFORE_EACH));
        run_in_parallel(&team, NULL, b->count * sides, search_from_hub, b);
        run_in_parallel(&team, NULL, b->part_count * sides, add_to_labels, b);
        core->labelled += b->count;
        if (b->first >= HUBS_BEFORE_EACH &&
            (core->labelled ^ b->first) > b->first) /* at each power of 2 */
            run_in_parallel(&team, NULL, sides, drop_arcs_to_hubs, core);
        if ((double)core->label_bytes > most_bytes)
            refuse_label_bytes(most_bytes, context->error);
    }
    free_trees(b);
    free(b);
    return status_of(context->error);
}
