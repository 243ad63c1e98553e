/* The next hub is the vertex that lies on most of the routes that no hub is on yet, judged by a
 * sample of trees (Delling, Goldberg, Pajor and Werneck, 2014). A vertex beside a tree's root would
 * seem to be on nearly all, so a route counts for a vertex by how far along it that lies
 * (Geisberger, Sanders and Schultes, 2008). */
#include "graphs/hubs/ranking.h"

#include <string.h>

#include "base/random.h"
#include "graphs/search/frontier.h"

enum { NODES_PER_VERTEX = 12, MOST_TREES_AT_ONCE = 1024, ROUTE_MASS = 1 << 16 };

#define NO_NODE UINT32_MAX

/* A vertex of a sampled tree. They lie in preorder. */
typedef struct {
    uint32_t vertex, parent, subtree_end;
    uint32_t depth; /* from 1; 0 once a hub lies on its route */
    uint64_t mass;  /* the sum of ROUTE_MASS / depth over its subtree */
} node;

typedef struct {
    labelled_core *core;
    failure *error;
    uint32_t *roots, root_count; /* the vertices that are no hubs, shuffled */
    uint32_t trees_begun;
    search_tree trees[MOST_TREES_AT_ONCE];
    size_t starts[MOST_TREES_AT_ONCE];

    node *nodes;
    size_t node_count, node_capacity;
    uint32_t *first_node, *nodes_by_vertex;
    int64_t *scores;
    dijkstra queue;
} sample;

static void grow_tree(void *state, int worker, size_t index)
{
    sample *s = state;
    const uint32_t number = s->trees_begun + (uint32_t)index;
    core_search(s->core, worker, s->roots[number], (int)(number % s->core->sides), s->core->ranked,
                &s->trees[index], s->error);
}

/* A tree's distances are spent, and their room holds each subtree's size, and then its next place.
 */
static void lay_out_tree(void *state, int worker, size_t index)
{
    (void)worker;
    const sample *s = state;
    const search_tree tree = s->trees[index];
    const uint32_t start = (uint32_t)s->starts[index];
    for (size_t i = 0; i < tree.count; i++)
        tree.vertices[i].distance.units = 1;
    for (size_t i = tree.count; i-- > 1;)
        tree.vertices[tree.vertices[i].parent].distance.units += tree.vertices[i].distance.units;
    for (size_t i = 0; i < tree.count; i++) {
        tree_vertex *v = &tree.vertices[i], *parent = &tree.vertices[v->parent];
        const uint32_t size = (uint32_t)v->distance.units,
                       place = i ? (uint32_t)parent->distance.units : start,
                       above = i ? parent->parent : NO_NODE,
                       depth = i ? s->nodes[above].depth + 1 : 1;
        s->nodes[place] = (node){v->vertex, above, place + size, depth, ROUTE_MASS / depth};
        parent->distance.units += size;
        v->distance.units = place + 1;
        v->parent = place;
    }
    for (size_t i = start + tree.count; i-- > start + (size_t)1;)
        s->nodes[s->nodes[i].parent].mass += s->nodes[i].mass;
}

static apsp_status take_sample(sample *s, const work_context *context)
{
    const size_t wanted = MIN((size_t)NODES_PER_VERTEX * s->root_count, INT32_MAX / 2);
    for (size_t count = NODES_PER_VERTEX;
         s->node_count < wanted && s->trees_begun < s->root_count;) {
        count = MIN(MIN(count, MOST_TREES_AT_ONCE), s->root_count - s->trees_begun);
        TRY(run_in_parallel(context, NULL, count, grow_tree, s));
        for (size_t i = 0; i < count; i++) {
            s->starts[i] = s->node_count;
            s->node_count += s->trees[i].count;
        }
        if (s->node_count >= NO_NODE)
            return FAIL(s->error, APSP_ERR_INPUT, "the graph is too large for hub labels");
        TRY(reserve(&s->nodes, &s->node_capacity, s->node_count + 1, sizeof *s->nodes, s->error));
        TRY(run_in_parallel(context, NULL, count, lay_out_tree, s));
        s->trees_begun += (uint32_t)count;
        count = MIN(4 * (size_t)s->trees_begun,
                    1 + (wanted - s->node_count) * s->trees_begun / (s->node_count + 1));
    }
    return APSP_OK;
}

static apsp_status index_nodes(sample *s)
{
    s->nodes_by_vertex = allocate(s->node_count, sizeof *s->nodes_by_vertex, s->error);
    if (!s->nodes_by_vertex)
        return APSP_ERR_MACHINE;
    for (const node *n = s->nodes; n < s->nodes + s->node_count; n++) {
        s->first_node[n->vertex]++;
        s->scores[n->vertex] += (int64_t)(n->depth * n->mass);
    }
    for (uint32_t v = 0; v < s->core->size; v++)
        s->first_node[v + 1] += s->first_node[v];
    for (uint32_t i = 0; i < s->node_count; i++)
        s->nodes_by_vertex[--s->first_node[s->nodes[i].vertex]] = i;
    return APSP_OK;
}

static void cut_subtree(const sample *s, uint32_t top)
{
    node *nodes = s->nodes;
    const uint64_t mass = nodes[top].mass;
    for (uint32_t i = nodes[top].parent; i != NO_NODE; i = nodes[i].parent) {
        nodes[i].mass -= mass;
        s->scores[nodes[i].vertex] -= (int64_t)(nodes[i].depth * mass);
    }
    for (uint32_t i = top; i < nodes[top].subtree_end;) {
        node *n = &nodes[i];
        s->scores[n->vertex] -= (int64_t)(n->depth * n->mass);
        i = n->depth ? i + 1 : n->subtree_end;
        n->depth = 0;
    }
}

static int64_t key_of(const sample *s, uint32_t vertex)
{
    const labelled_core *core = s->core;
    uint64_t degrees = 0;
    for (int side = 0; side < 2; side++)
        degrees += core->arcs[side].first[vertex + 1] - core->arcs[side].first[vertex];
    return -s->scores[vertex] - (int64_t)degrees;
}

/* Scores only fall, so one that is out of date need only be mended when it comes first. */
static void choose_greedily(sample *s, uint32_t count)
{
    dijkstra *queue = &s->queue;
    for (uint32_t i = 0; i < s->root_count; i++)
        heap_sift_up(queue, queue->size++, key_of(s, s->roots[i]), s->roots[i]);
    while (s->core->ranked < count) {
        const int64_t key = queue->keys[0];
        const uint32_t v = heap_pop(queue);
        if (key != key_of(s, v)) {
            heap_sift_up(queue, queue->size++, key_of(s, v), v);
            continue;
        }
        core_rank(s->core, v);
        for (uint32_t i = s->first_node[v]; i < s->first_node[v + 1]; i++)
            if (s->nodes[s->nodes_by_vertex[i]].depth)
                cut_subtree(s, s->nodes_by_vertex[i]);
    }
}

static void shuffle_roots(sample *s)
{
    uint64_t seed = s->core->ranked;
    for (uint32_t v = 0; v < s->core->size; v++) {
        if (s->core->hub_of[v] != NO_HUB)
            continue;
        const uint32_t place = random_below(&seed, s->root_count + 1);
        s->roots[s->root_count++] = s->roots[place];
        s->roots[place] = v;
    }
}

double ranking_bytes(const labelled_core *core)
{
    enum { VERTEX_BYTES = 16 + DIJKSTRA_BYTES_PER_VERTEX };
    const size_t node_bytes = sizeof(node) + sizeof(tree_vertex) + sizeof(uint32_t);
    return (double)core->size * (double)(VERTEX_BYTES + NODES_PER_VERTEX * node_bytes);
}

apsp_status rank_hubs(labelled_core *core, uint32_t count, bool samples,
                      const work_context *context)
{
    failure *error = context->error;
    const work_context team = with_threads(context, core->searcher_count);
    sample s = {core, error, allocate_zeroed(core->size, sizeof *s.roots, error),
                .first_node = allocate_zeroed(core->size + (size_t)1, sizeof *s.first_node, error),
                .scores = allocate_zeroed(core->size, sizeof *s.scores, error)};
    if (dijkstra_create(&s.queue, core->size, error) == APSP_OK && s.roots && s.first_node &&
        s.scores) {
        shuffle_roots(&s);
        if ((!samples || take_sample(&s, &team) == APSP_OK) && index_nodes(&s) == APSP_OK)
            choose_greedily(&s, count);
    }
    for (size_t i = 0; i < MOST_TREES_AT_ONCE; i++)
        free(s.trees[i].vertices);
    dijkstra_free(&s.queue);
    free(s.roots);
    free(s.nodes);
    free(s.first_node);
    free(s.nodes_by_vertex);
    free(s.scores);
    return status_of(error);
}
