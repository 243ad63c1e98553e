#include "graphs/search/path_edges.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/ties.h"

typedef struct {
    double length;
    uint32_t head;
    int32_t name;
} named_arc;

typedef struct {
    size_t vertex_count, *first;
    named_arc *arcs;
    uint32_t *queue, *hops; /* the second counts from 1, and is 0 until a vertex is met */
    double slack;           /* as a share of the lengths that are compared */
} path_finder;

static bool is_shortest(const path_finder *f, double before, double length, double after)
{
    return before + length - after <= f->slack * (fabs(before) + fabs(length));
}

/* An arc that is no shortest route itself is on none, and in a dense graph few are. */
static void list_arcs(path_finder *f, const way_index *index, const double *distances,
                      const int32_t *names)
{
    size_t count = 0;
    for (size_t v = 0; v < f->vertex_count; f->first[++v] = count) {
        for (size_t i = index->first[v]; i < index->first[v + 1]; i++) {
            const size_t way = index->ways[i];
            const listed_weight listed = way_weight(index->edges, way);
            const named_arc arc = f->arcs[count] = (named_arc){
                weight_as_double(listed.value, listed.whole), way_head(index->edges, way),
                names ? names[way / 2] : (int32_t)(way / 2)};
            count += arc.length < INFINITY &&
                     is_shortest(f, 0, arc.length, distances[v * f->vertex_count + arc.head]);
        }
    }
}

/* Breadth first, so that edges of weight 0 lead round no circle. */
static void list_row(const path_finder *f, uint32_t source, const double *distances, size_t most,
                     int32_t *row)
{
    uint32_t *hops = f->hops, *queue = f->queue, count = 1;
    memset(hops, 0, f->vertex_count * sizeof *hops);
    memset(row, 0xff, f->vertex_count * most * sizeof *row);
    hops[queue[0] = source] = 1;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t tail = queue[next], known = (uint32_t)MIN(hops[tail] - 1, most);
        for (const named_arc *arc = f->arcs + f->first[tail]; arc < f->arcs + f->first[tail + 1];
             arc++) {
            if (hops[arc->head] || distances[arc->head] == INFINITY ||
                !is_shortest(f, distances[tail], arc->length, distances[arc->head]))
                continue;
            hops[queue[count++] = arc->head] = hops[tail] + 1;
            memcpy(row + arc->head * most, row + tail * most, known * sizeof *row);
            if (known < most)
                row[arc->head * most + known] = arc->name;
        }
    }
}

apsp_status list_path_edges(const graph *g, const double *distances, path_table table,
                            failure *error)
{
    way_index index = {0};
    const size_t n = g->arcs.vertex_count;
    path_finder f = {n, .slack = g->arcs.exact ? 0 : RELATIVE_TIES.relative};
    if (way_index_create(&index, g, error) == APSP_OK && index.edges->edge_count > INT32_MAX)
        record_failure(error, APSP_ERR_INPUT,
                       "the edges along paths are for fewer than 2^31 edges");
    if (!failed(error)) {
        f.first = allocate_zeroed(n + 1, sizeof *f.first + 2 * sizeof *f.queue, error);
        f.arcs = allocate(2 * index.edges->edge_count + 1, sizeof *f.arcs, error);
    }
    if (f.first && f.arcs) {
        f.queue = (uint32_t *)(f.first + n + 1);
        f.hops = f.queue + n;
        list_arcs(&f, &index, distances, table.names);
        for (uint32_t source = 0; source < n; source++)
            list_row(&f, source, distances + source * n, table.most,
                     table.edges + source * n * table.most);
    }
    free(f.first);
    free(f.arcs);
    way_index_free(&index);
    return status_of(error);
}
