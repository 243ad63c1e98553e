#include "graphs/contraction/hierarchy.h"

#include <string.h>

#include "base/memory.h"
#include "base/vectorised.h"
#include "graphs/contraction/forest.h"
#include "graphs/contraction/pivot_order.h"

/* No branch has more than its share of the vertices, unless it is small anyway. */
enum { BRANCHES = 64, SMALLEST_TRUNK_TREE = 32 };

enum { VERTICES_PER_TASK = 4096 };

/* The first two count a subtree's vertices. Once it has its place, they say where the next child's
 * go. */
typedef struct {
    uint32_t in_trunk, in_branches;
    uint32_t child_depth;
} tree_node;

typedef struct {
    hierarchy *h;
    const elimination *e;
    uint32_t *parent; /* by rank, as the nodes */
    tree_node *nodes;
    uint32_t *occupant; /* by position: a vertex of the core, or else a rank */
} layout;

static void assign_positions(const layout *l)
{
    hierarchy *h = l->h;
    const elimination *e = l->e;
    const uint32_t largest_branch = MAX(e->vertex_count / BRANCHES, SMALLEST_TRUNK_TREE);
    tree_node all = {0};
    for (uint32_t rank = 0; rank < e->eliminated_count; rank++) {
        tree_node *node = &l->nodes[rank],
                  *parent = l->parent[rank] == NO_RANK ? &all : &l->nodes[l->parent[rank]];
        ++*(node->in_trunk + node->in_branches >= largest_branch ? &node->in_trunk
                                                                 : &node->in_branches);
        parent->in_trunk += node->in_trunk;
        parent->in_branches += node->in_branches;
    }
    h->trunk_end = h->core_size + all.in_trunk;
    all = (tree_node){0, h->trunk_end, 0};
    for (const graph_part *part = e->remaining->parts; all.in_trunk < h->core_size; part++)
        for (uint32_t i = 0; i < part->member_count; i++)
            l->occupant[all.in_trunk++] = part->members[i];
    for (uint32_t rank = e->eliminated_count; rank-- > 0;) {
        tree_node *node = &l->nodes[rank],
                  *parent = l->parent[rank] == NO_RANK ? &all : &l->nodes[l->parent[rank]];
        tree_node place = *parent;
        parent->in_trunk += node->in_trunk;
        parent->in_branches += node->in_branches;
        l->occupant[node->in_trunk ? place.in_trunk++ : place.in_branches++] = rank;
        place.child_depth += !node->in_trunk;
        h->height = MAX(h->height, place.child_depth);
        *node = place;
    }
}

/* Counts the arcs, or writes them; returns how many. */
static inline uint64_t list_arcs(const layout *l, uint32_t position, const network *net,
                                 bool writing)
{
    const elimination *e = l->e;
    const uint32_t occupant = l->occupant[position];
    const bool in_core = net == &l->h->core;
    const neighbour *list =
        in_core ? e->remaining->vertices[occupant].list : e->kept + e->first_kept[occupant];
    const uint64_t degree = in_core ? e->remaining->vertices[occupant].degree
                                    : e->first_kept[occupant + 1] - e->first_kept[occupant];
    const weight bound = e->remaining->bound;
    uint64_t count = 0;
    for (uint64_t i = 0; i < degree; i++) {
        const weight length = net == &l->h->downward ? list[i].in : list[i].out;
        if (writing && length.units <= bound.units) {
            net->heads[net->first[position] + count] = l->h->position[list[i].vertex];
            net->weights[net->first[position] + count] = length;
        }
        count += length.units <= bound.units;
    }
    return count;
}

/* Ranks are scattered over the positions, and their arcs take two reads to reach. GCC drops a
 * call that only prefetches, unless it is inlined. */
static SPECIALISED void prefetch_kept(const layout *l, size_t position)
{
    enum { AHEAD = 32 };
    if (position + AHEAD >= l->h->vertex_count)
        return;
    const neighbour *soon = l->e->kept + l->e->first_kept[l->occupant[position + AHEAD / 2]];
    __builtin_prefetch(&l->e->first_kept[l->occupant[position + AHEAD]]);
    __builtin_prefetch(soon);
    __builtin_prefetch((const char *)soon + CACHE_LINE);
}

static void count_arcs(void *state, int worker, size_t index)
{
    (void)worker;
    const layout *l = state;
    hierarchy *h = l->h;
    const size_t end = MIN(h->vertex_count, (index + 1) * VERTICES_PER_TASK);
    for (uint32_t position = (uint32_t)(index * VERTICES_PER_TASK); position < end; position++) {
        const uint32_t occupant = l->occupant[position];
        if (position < h->core_size) {
            h->position[occupant] = position;
            h->core.first[position + 1] = list_arcs(l, position, &h->core, false);
            continue;
        }
        prefetch_kept(l, position);
        h->position[l->e->order[occupant]] = position;
        h->depth[position] = MAX(l->nodes[occupant].child_depth, 1) - 1;
        h->upward.first[position + 1] = list_arcs(l, position, &h->upward, false);
        if (!l->e->remaining->symmetric)
            h->downward.first[position + 1] = list_arcs(l, position, &h->downward, false);
    }
}

static void add_up_counts(void *state, int worker, size_t index)
{
    (void)worker;
    network *net = ((network **)state)[index];
    uint64_t count = 0;
    for (uint32_t position = 0; position < net->vertex_count; position++)
        net->first[position + 1] = count += net->first[position + 1];
    net->arc_count = count;
}

static void write_arcs(void *state, int worker, size_t index)
{
    (void)worker;
    const layout *l = state;
    const hierarchy *h = l->h;
    const size_t end = MIN(h->vertex_count, (index + 1) * VERTICES_PER_TASK);
    for (uint32_t position = (uint32_t)(index * VERTICES_PER_TASK); position < end; position++) {
        if (position < h->core_size) {
            list_arcs(l, position, &h->core, true);
            continue;
        }
        prefetch_kept(l, position);
        list_arcs(l, position, &h->upward, true);
        if (!l->e->remaining->symmetric)
            list_arcs(l, position, &h->downward, true);
    }
}

static apsp_status lay_out(layout *l, const work_context *context)
{
    hierarchy *h = l->h;
    const size_t tasks = divide_up(h->vertex_count, VERTICES_PER_TASK);
    network *networks[] = {&h->core, &h->upward, &h->downward};
    TRY(find_forest(l->e, l->parent, context));
    assign_positions(l);
    TRY(run_in_parallel(context, NULL, tasks, count_arcs, l));
    const work_context team = with_threads(context, (int)tasks);
    TRY(run_in_parallel(&team, NULL, l->e->remaining->symmetric ? 2 : 3, add_up_counts,
                        (void *)networks));
    return run_in_parallel(context, NULL, tasks, write_arcs, l);
}

apsp_status hierarchy_create(hierarchy *h, const elimination *e, const work_context *context)
{
    failure *error = context->error;
    const uint32_t n = e->vertex_count;
    const bool exact = e->remaining->exact;
    *h = (hierarchy){
        .vertex_count = n,
        .core_size = n - e->eliminated_count,
        .height = 1,
        .position = allocate(n, sizeof *h->position, error),
        .depth = allocate_zeroed(n, sizeof *h->depth, error),
    };
    TRY(network_create(&h->upward, n, e->upward_arcs, exact, error));
    if (e->remaining->symmetric)
        h->downward = h->upward;
    else
        TRY(network_create(&h->downward, n, e->downward_arcs, exact, error));
    TRY(network_create(&h->core, h->core_size, e->degree_sum, exact, error));
    layout l = {h, e, allocate(e->eliminated_count, sizeof *l.parent, error),
                allocate_zeroed(e->eliminated_count, sizeof *l.nodes, error),
                allocate(n, sizeof *l.occupant, error)};
    if (h->position && h->depth && l.parent && l.nodes && l.occupant)
        lay_out(&l, context);
    free(l.parent);
    free(l.nodes);
    free(l.occupant);
    return status_of(error);
}

static void move_positions(uint32_t *positions, uint64_t count, const uint32_t *place,
                           uint32_t core_size)
{
    for (uint64_t i = 0; i < count; i++)
        if (positions[i] < core_size)
            positions[i] = place[positions[i]];
}

apsp_status order_core(hierarchy *h, bool symmetric, failure *error)
{
    uint32_t *place = allocate(h->core_size, sizeof *place, error);
    if (place && order_pivots(&h->core, symmetric, place, error) == APSP_OK) {
        move_positions(h->position, h->vertex_count, place, h->core_size);
        move_positions(h->upward.heads, h->upward.arc_count, place, h->core_size);
        if (h->downward.heads != h->upward.heads)
            move_positions(h->downward.heads, h->downward.arc_count, place, h->core_size);
    }
    free(place);
    return status_of(error);
}

void hierarchy_free(hierarchy *h)
{
    free(h->position);
    free(h->depth);
    if (h->downward.first != h->upward.first)
        network_free(&h->downward);
    network_free(&h->upward);
    network_free(&h->core);
    *h = (hierarchy){0};
}

/* Upward arcs lead to lower positions, so one descending pass over the bits finds them all. */
uint32_t find_ascent(const hierarchy *h, const uint32_t *starts, uint32_t start_count,
                     uint64_t *seen, uint32_t *found)
{
    uint32_t last = 0, count = 0;
    memset(seen, 0, divide_up(h->vertex_count, 64) * sizeof *seen);
    for (uint32_t i = 0; i < start_count; i++) {
        seen[starts[i] / 64] |= UINT64_C(1) << starts[i] % 64;
        last = MAX(last, starts[i]);
    }
    for (uint32_t word = last / 64 + 1; word-- > 0;) {
        while (seen[word]) {
            const uint32_t position = word * 64 + 63 - (uint32_t)__builtin_clzll(seen[word]);
            seen[word] ^= UINT64_C(1) << position % 64;
            found[count++] = position;
            for (uint64_t arc = h->upward.first[position], end = h->upward.first[position + 1];
                 arc < end; arc++)
                seen[h->upward.heads[arc] / 64] |= UINT64_C(1) << h->upward.heads[arc] % 64;
        }
    }
    for (uint32_t i = 0; i < count / 2; i++) {
        const uint32_t later = found[i];
        found[i] = found[count - 1 - i];
        found[count - 1 - i] = later;
    }
    return count;
}
