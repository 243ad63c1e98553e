#include "graphs/contraction/chordal.h"

#include <string.h>

static size_t carve(chordal *c, char *memory)
{
    const size_t n = c->vertex_count + (size_t)1;
    uint32_t **by_vertex[] = {&c->position,    &c->parent, &c->depth,
                              &c->subtree_end, &c->first,  &c->first_lower};
    carving from = {memory, sizeof(double), sizeof *c};
    for (size_t i = 0; i < COUNT_OF(by_vertex); i++)
        *by_vertex[i] = carve_off(&from, n * sizeof(uint32_t));
    c->upper = carve_off(&from, c->link_count * sizeof *c->upper);
    c->upper_depth = carve_off(&from, c->link_count * sizeof *c->upper_depth);
    c->lower = carve_off(&from, c->link_count * sizeof *c->lower);
    return from.used;
}

typedef struct {
    uint32_t rank, parent, size, next_place;
} tree_node;

typedef struct {
    chordal *c;
    const least_degree *order;
    tree_node *nodes;
} layout;

enum { VERTICES_PER_TASK = 4096 };

/* A vertex's parent is the first of its neighbours to go. */
static void choose_parents(void *state, int worker, size_t index)
{
    (void)worker;
    const layout *l = state;
    const least_degree *o = l->order;
    const size_t end = MIN(o->vertex_count, (index + 1) * VERTICES_PER_TASK);
    for (size_t v = index * VERTICES_PER_TASK; v < end; v++) {
        const uint32_t *neighbours = o->pool + o->lists[v].start;
        uint32_t least = NO_POSITION;
        for (uint32_t i = 0; i < o->lists[v].length; i++)
            least = MIN(least, l->nodes[neighbours[i]].rank);
        l->nodes[v].parent = least == NO_POSITION ? NO_POSITION : o->order[least];
    }
}

static void number_in_preorder(chordal *c, const least_degree *o, tree_node *nodes)
{
    const uint32_t n = o->vertex_count;
    for (const uint32_t *v = o->order; v < o->order + n; v++)
        if (nodes[*v].parent != NO_POSITION)
            nodes[nodes[*v].parent].size += nodes[*v].size;
    for (uint32_t rank = n, next_root = 0; rank-- > 0;) {
        tree_node *node = &nodes[o->order[rank]];
        const bool is_root = node->parent == NO_POSITION;
        uint32_t *next = is_root ? &next_root : &nodes[node->parent].next_place;
        const uint32_t position = c->position[o->order[rank]] = *next;
        c->parent[position] = is_root ? NO_POSITION : c->position[node->parent];
        c->depth[position] = is_root ? 0 : c->depth[c->parent[position]] + 1;
        c->subtree_end[position] = *next += node->size;
        c->first[position + 1] = o->lists[o->order[rank]].length;
        c->height = MAX(c->height, c->depth[position] + 1);
        node->next_place = position + 1;
    }
}

static void copy_links(void *state, int worker, size_t index)
{
    (void)worker;
    const layout *l = state;
    const least_degree *o = l->order;
    const chordal *c = l->c;
    const size_t end = MIN(o->vertex_count, (index + 1) * VERTICES_PER_TASK);
    for (size_t v = index * VERTICES_PER_TASK; v < end; v++) {
        uint32_t *upper = c->upper + c->first[c->position[v]];
        for (uint32_t i = 0; i < o->lists[v].length; i++)
            upper[i] = c->position[o->pool[o->lists[v].start + i]];
    }
}

/* Listing the links by their upper ends, and dealing them back, sorts them. In preorder, that stays
 * in the cache. */
static void sort_links(chordal *c, uint32_t *next)
{
    const uint32_t n = c->vertex_count;
    for (uint32_t link = 0; link < c->link_count; link++)
        c->first_lower[c->upper[link] + 1]++;
    for (uint32_t position = 0; position < n; position++)
        c->first_lower[position + 1] += next[position] = c->first_lower[position];
    for (uint32_t position = 0; position < n; position++)
        for (uint32_t link = c->first[position]; link < c->first[position + 1]; link++)
            c->lower[next[c->upper[link]]++].link = position;
    memcpy(next, c->first, n * sizeof *next);
    for (uint32_t position = 0; position < n; position++) {
        for (uint32_t i = c->first_lower[position]; i < c->first_lower[position + 1]; i++) {
            const uint32_t low = c->lower[i].link;
            c->upper[next[low]] = position;
            c->upper_depth[next[low]] = c->depth[position];
            c->lower[i] = (struct lower_link){c->first[low], next[low]++};
        }
    }
}

static apsp_status lay_out(layout l, const work_context *context)
{
    const uint32_t n = l.c->vertex_count;
    for (uint32_t rank = 0; rank < n; rank++)
        l.nodes[l.order->order[rank]] = (tree_node){rank, NO_POSITION, 1, 0};
    TRY(run_in_parallel(context, NULL, divide_up(n, VERTICES_PER_TASK), choose_parents, &l));
    number_in_preorder(l.c, l.order, l.nodes);
    for (uint32_t position = 0; position < n; position++)
        l.c->first[position + 1] += l.c->first[position];
    TRY(run_in_parallel(context, NULL, divide_up(n, VERTICES_PER_TASK), copy_links, &l));
    sort_links(l.c, (uint32_t *)l.nodes);
    return APSP_OK;
}

chordal *chordal_create(const least_degree *order, const work_context *context)
{
    failure *error = context->error;
    if (order->links >= INT32_MAX) {
        record_failure(error, APSP_ERR_INPUT,
                       "the sparse kernel holds at most 2^31 shortcuts; use --kernel bellman-ford");
        return NULL;
    }
    chordal shape = {1, order->vertex_count, (uint32_t)order->links, .triangles = order->triangles};
    chordal *c = allocate_zeroed(1, carve(&shape, NULL), error);
    tree_node *nodes = allocate_zeroed(order->vertex_count, sizeof *nodes, error);
    if (c && nodes) {
        *c = shape;
        carve(c, (char *)c);
    }
    if (!c || !nodes || lay_out((layout){c, order, nodes}, context) != APSP_OK) {
        free(c);
        c = NULL;
    }
    free(nodes);
    return c;
}

chordal *chordal_share(chordal *c)
{
    if (c)
        __atomic_add_fetch(&c->sharers, 1, __ATOMIC_RELAXED);
    return c;
}

void chordal_release(chordal *c)
{
    if (c && __atomic_sub_fetch(&c->sharers, 1, __ATOMIC_ACQ_REL) == 0)
        free(c);
}

size_t chordal_arc(const chordal *c, uint32_t tail, uint32_t head)
{
    const uint32_t from = c->position[tail], to = c->position[head], top = MIN(from, to);
    uint32_t low = c->first[MAX(from, to)], high = c->first[MAX(from, to) + 1];
    if (low == high)
        return SIZE_MAX;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(c->upper[middle] <= top ? &low : &high) = middle;
    }
    return c->upper[low] == top ? 2 * (size_t)low + (from > to ? UPWARD : DOWNWARD) : SIZE_MAX;
}
