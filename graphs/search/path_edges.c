#include "graphs/search/path_edges.h"

#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "graphs/core/scale.h"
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
    double longest;         /* no route is longer */
} path_finder;

static double way_length(const graph_builder *edges, size_t way)
{
    const listed_weight listed = way_weight(edges, way);
    return weight_as_double(listed.value, listed.whole);
}

/* How far the distances may be from the sums of their edges: whole ones not at all, decimals by
 * their one rounding to doubles, and inexact ones by the rule for ties. */
static void size_up_rounding(path_finder *f, const graph_builder *edges)
{
    int places = 0;
    for (size_t way = 0; way < 2 * edges->edge_count; way++) {
        const double length = fabs(way_length(edges, way));
        if (length == INFINITY)
            continue;
        f->longest = MAX(f->longest, MIN(length * (double)f->vertex_count, DBL_MAX));
        places = places_for_real(length, places);
    }
    f->slack = places == NOT_DECIMAL ? RELATIVE_TIES.relative : places > 0 ? 2 * DBL_EPSILON : 0;
}

/* An arc that is no shortest route itself is on none, and in a dense graph few are. */
static void list_arcs(path_finder *f, const way_index *index, const double *distances,
                      const int32_t *names)
{
    size_t count = 0;
    for (size_t v = 0; v < f->vertex_count; f->first[++v] = count) {
        for (size_t i = index->first[v]; i < index->first[v + 1]; i++) {
            const size_t way = index->ways[i];
            const named_arc arc = f->arcs[count] =
                (named_arc){way_length(index->edges, way), way_head(index->edges, way),
                            names ? names[way / 2] : (int32_t)(way / 2)};
            count += arc.length - distances[v * f->vertex_count + arc.head] <=
                     RELATIVE_TIES.relative * f->longest;
        }
    }
}

/* Breadth first, so that edges of weight 0 lead round no circle. An arc may be `spare` too long.
 * Returns whether every vertex that has a distance was met. */
static bool try_row(const path_finder *f, uint32_t source, const double *distances, double spare,
                    size_t most, int32_t *row)
{
    uint32_t *hops = f->hops, *queue = f->queue, count = 1;
    memset(hops, 0, f->vertex_count * sizeof *hops);
    memset(row, 0xff, f->vertex_count * most * sizeof *row);
    hops[queue[0] = source] = 1;
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t tail = queue[next], known = (uint32_t)MIN(hops[tail] - 1, most);
        for (const named_arc *arc = f->arcs + f->first[tail]; arc < f->arcs + f->first[tail + 1];
             arc++) {
            if (hops[arc->head] ||
                distances[tail] + arc->length - distances[arc->head] >
                    spare + f->slack * (fabs(distances[tail]) + fabs(arc->length)))
                continue;
            hops[queue[count++] = arc->head] = hops[tail] + 1;
            memcpy(row + arc->head * most, row + tail * most, known * sizeof *row);
            if (known < most)
                row[arc->head * most + known] = arc->name;
        }
    }
    for (size_t v = 0; count < f->vertex_count && v < f->vertex_count; v++)
        if (!hops[v] && distances[v] < INFINITY)
            return false;
    return true;
}

/* Huge sums, and inexact ones that cancel, may be rounded by more than the slack. */
static apsp_status list_row(const path_finder *f, uint32_t source, const double *distances,
                            size_t most, int32_t *row, failure *error)
{
    double spare = 0;
    while (!try_row(f, source, distances, spare, most, row)) {
        spare =
            MAX(4 * spare, MAX(f->longest * DBL_EPSILON / (double)f->vertex_count, DBL_TRUE_MIN));
        if (spare > RELATIVE_TIES.relative * f->longest)
            return FAIL(error, APSP_ERR_VERIFICATION, "no route fits the distances from vertex %u",
                        source);
    }
    return APSP_OK;
}

apsp_status list_path_edges(const graph *g, const double *distances, path_table table,
                            failure *error)
{
    way_index index = {0};
    const size_t n = g->arcs.vertex_count;
    path_finder f = {.vertex_count = n};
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
        size_up_rounding(&f, index.edges);
        list_arcs(&f, &index, distances, table.names);
        for (uint32_t source = 0; source < n && !failed(error); source++)
            list_row(&f, source, distances + source * n, table.most,
                     table.edges + source * n * table.most, error);
    }
    free(f.first);
    free(f.arcs);
    way_index_free(&index);
    return status_of(error);
}
