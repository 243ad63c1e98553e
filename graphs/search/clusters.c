/* Each group is what a breadth-first search first meets of the sources that are left. The searches
 * start in the order of one over the whole network, so that the groups pack without gaps. */
#include "graphs/search/clusters.h"

#include "base/memory.h"
#include "graphs/core/arcs.h"

typedef struct {
    uint32_t met_by;  /* the last search to have done so */
    uint32_t waiting; /* its index as a source, plus 1; or 0 */
} vertex_state;

typedef struct {
    const network *net;
    source_list sources;
    vertex_state *vertices;
    uint32_t *queue, *taken;
    uint32_t search, taken_count;
    double arcs_left;
} gathering;

static void take(gathering *g, uint32_t vertex)
{
    if (g->vertices[vertex].waiting)
        g->taken[g->taken_count++] = g->vertices[vertex].waiting - 1;
    g->vertices[vertex].waiting = 0;
}

static void gather(gathering *g, uint32_t seed, uint32_t end)
{
    arc_buffer buffer;
    take(g, g->sources.vertices[seed]);
    g->queue[0] = g->sources.starts[seed];
    g->vertices[g->queue[0]].met_by = g->search;
    for (uint32_t next = 0, count = 1; next < count && g->arcs_left > 0; next++) {
        EACH_ARC (arc, g->net, g->queue[next], &buffer) {
            if (g->taken_count == end)
                return;
            g->arcs_left--;
            if (g->vertices[arc.head].met_by == g->search)
                continue;
            g->vertices[arc.head].met_by = g->search;
            g->queue[count++] = arc.head;
            take(g, arc.head);
        }
    }
}

/* A search that finds few sources left around it gives up, and the next seed adds to its group. */
static void take_all(gathering *g, const uint32_t *seeds, uint32_t size, uint32_t *order)
{
    enum { PATIENCE = 16 };
    const uint32_t count = g->sources.count;
    g->taken = order;
    g->taken_count = 0;
    for (uint32_t i = 0; i < count; i++)
        g->vertices[g->sources.vertices[i]].waiting = i + 1;
    for (uint32_t i = 0, end = 0; g->taken_count < count; i++) {
        const uint32_t seed = seeds ? seeds[i] : i;
        if (g->taken_count == end) {
            end += MIN(size, count - end);
            g->search++;
            g->arcs_left = PATIENCE * (double)g->net->arc_count * size / count;
        }
        if (g->vertices[g->sources.vertices[seed]].waiting)
            gather(g, seed, end);
    }
}

apsp_status cluster_sources(const network *net, source_list sources, uint32_t size, uint32_t *order,
                            failure *error)
{
    if (sources.count <= size) {
        for (uint32_t i = 0; i < sources.count; i++)
            order[i] = i;
        return APSP_OK;
    }
    gathering g = {net, sources, allocate_zeroed(net->vertex_count, sizeof *g.vertices, error),
                   .queue = allocate(net->vertex_count, sizeof *g.queue, error)};
    uint32_t *seeds = allocate(sources.count, sizeof *seeds, error);
    if (g.vertices && g.queue && seeds) {
        take_all(&g, NULL, sources.count, seeds);
        take_all(&g, seeds, size, order);
    }
    free(g.vertices);
    free(g.queue);
    free(seeds);
    return status_of(error);
}
