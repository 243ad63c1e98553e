#include "solver/small_loads.h"

#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "base/vectorised.h"
#include "graphs/core/scale.h"
#include "graphs/core/ties.h"
#include "graphs/edges/turns.h"
#include "kernels/cpu/small.h"
#include "solver/small.h"

enum { MOST = MOST_CLOSED_VERTICES };

/* An arc that is itself a shortest route between its ends. No other can carry a load. */
typedef struct {
    double length, load;
    uint16_t tail, head, ways; /* the last counts the edges that share it */
} short_arc;

typedef struct {
    const graph_builder *edges;
    size_t size, stride, arc_count;
    double slack;     /* for ties, as a share of a distance */
    double *lengths;  /* of each edge forwards, and then backwards */
    double *cells;    /* a row holds the distances to its vertex, from each source */
    uint64_t *marks;  /* a row for each 64 arcs: those that each source's routes take */
    uint16_t *arc_at; /* by cell, counted from 1 */
    short_arc *arcs;
    uint16_t *tight, *ordered; /* the arcs of one source's routes */
} loading;

static size_t cell_of(const loading *l, size_t edge, bool back)
{
    const listed_edge own = l->edges->edges[edge];
    return back ? own.tail * l->stride + own.head : own.head * l->stride + own.tail;
}

/* Leaves decimal lengths in whole units. Returns false where doubles could not tell tied routes:
 * for lengths that are not positive, too large, or inexact and far apart. */
static bool take_lengths(loading *l, bool *exact)
{
    const size_t count = l->edges->edge_count;
    double least = INFINITY, largest = 0;
    for (size_t edge = 0; edge < count; edge++) {
        const edge_ways ways = builder_ways(l->edges, edge);
        l->lengths[edge] = weight_as_double(ways.forward.value, ways.forward.whole);
        l->lengths[count + edge] = weight_as_double(ways.reverse.value, ways.reverse.whole);
    }
    int places = 0;
    for (size_t way = 0; way < 2 * count; way++) {
        const double length = l->lengths[way] < INFINITY ? l->lengths[way] : 0;
        least = MIN(least, l->lengths[way]);
        largest = MAX(largest, length);
        places = places_for_real(fabs(length), places);
    }
    const double scale = (*exact = places != NOT_DECIMAL) ? power_of_ten(places) : 1;
    for (size_t way = 0; scale > 1 && way < 2 * count; way++)
        l->lengths[way] = rint(l->lengths[way] * scale);
    l->slack = *exact ? 0 : RELATIVE_TIES.relative;
    return least > 0 && (*exact ? largest * scale < LARGEST_SMALL_UNITS
                                : largest < 1e5 * least && largest < 1e300);
}

static void close_matrix(const loading *l)
{
    const size_t count = l->edges->edge_count;
    for (size_t i = 0; i < l->size * l->stride; i++)
        l->cells[i] = INFINITY;
    for (size_t v = 0; v < l->size; v++)
        l->cells[v * l->stride + v] = 0;
    for (size_t edge = 0; edge < count; edge++) {
        for (int back = 0; back < 2; back++) {
            double *cell = &l->cells[cell_of(l, edge, back)];
            *cell = MIN(*cell, l->lengths[back * count + edge]);
        }
    }
    close_small(l->cells, l->size, l->stride);
}

static bool is_short(const loading *l, size_t edge, bool back)
{
    const double length = l->lengths[back * l->edges->edge_count + edge];
    return length - l->cells[cell_of(l, edge, back)] <= l->slack * MIN(length, DBL_MAX);
}

/* By ascending tail. Returns false if more edges share an arc than can be counted. */
static bool list_short_arcs(loading *l)
{
    for (size_t edge = 0; edge < l->edges->edge_count; edge++)
        for (int back = 0; back < 2; back++)
            if ((l->arc_at[cell_of(l, edge, back)] += is_short(l, edge, back)) == UINT16_MAX)
                return false;
    for (size_t tail = 0; tail < l->size; tail++) {
        for (size_t head = 0, cell = tail; head < l->size; head++, cell += l->stride) {
            const uint16_t ways = l->arc_at[cell];
            l->arcs[l->arc_count] =
                (short_arc){l->cells[cell], 0, (uint16_t)tail, (uint16_t)head, ways};
            l->arc_count += ways > 0;
            l->arc_at[cell] = (uint16_t)l->arc_count;
        }
    }
    return true;
}

VECTORISED static void mark_tight_arcs(const loading *l)
{
    const size_t stride = l->stride;
    const double factor = 1 + l->slack;
    memset(l->marks, 0, round_up(l->arc_count, 64) / 64 * stride * sizeof *l->marks);
    for (size_t i = 0; i < l->arc_count; i++) {
        const short_arc arc = l->arcs[i];
        const double *near = l->cells + arc.tail * stride, *far = l->cells + arc.head * stride;
        uint64_t *marks = l->marks + i / 64 * stride;
        const uint64_t bit = UINT64_C(1) << i % 64;
#pragma omp simd
        for (size_t source = 0; source < stride; source++)
            marks[source] |= near[source] + arc.length - factor * far[source] <= 0 ? bit : 0;
    }
}

/* Brandes' method. An arc is taken once all those into its tail have been. */
static void load_source(const loading *l, size_t source, double *vertices)
{
    short_arc *arcs = l->arcs;
    uint16_t *tight = l->tight, *ordered = l->ordered, first[MOST + 1] = {0}, waiting[MOST] = {0};
    double routes[MOST] = {0}, onward[MOST] = {0};
    size_t count = 0, listed = 0;
    for (size_t i = 0; i < l->arc_count; i += 64)
        for (uint64_t marks = l->marks[i / 64 * l->stride + source]; marks; marks &= marks - 1)
            tight[count++] = (uint16_t)(i + (size_t)__builtin_ctzll(marks));
    for (size_t i = 0; i < count; i++) {
        first[arcs[tight[i]].tail + 1]++;
        waiting[arcs[tight[i]].head]++;
    }
    for (size_t v = 0; v < l->size; v++)
        first[v + 1] += first[v];
    routes[source] = 1;
    for (size_t next = 0, v = source;; next++) {
        for (size_t i = first[v]; waiting[v] == 0 && i < first[v + 1]; i++)
            ordered[listed++] = tight[i];
        if (next == listed)
            break;
        v = arcs[ordered[next]].head;
        routes[v] += routes[arcs[ordered[next]].tail];
        waiting[v]--;
    }
    while (listed-- > 0) {
        short_arc *arc = &arcs[ordered[listed]];
        const double load = (1 + onward[arc->head]) * (routes[arc->tail] / routes[arc->head]);
        arc->load += load;
        onward[arc->tail] += load;
    }
    onward[source] = 0;
    for (size_t v = 0; v < l->size; v++)
        vertices[v] += onward[v];
}

static void spread(const loading *l, double *block, edge_loads *edges)
{
    const size_t count = l->edges->edge_count;
    uint32_t *ends = (uint32_t *)(block + 2 * count);
    *edges = (edge_loads){count, block, block + count, ends, ends + count};
    for (size_t edge = 0; edge < count; edge++) {
        edges->tails[edge] = l->edges->edges[edge].tail;
        edges->heads[edge] = l->edges->edges[edge].head;
        for (int back = 0; back < 2; back++) {
            const short_arc *arc =
                is_short(l, edge, back) ? &l->arcs[l->arc_at[cell_of(l, edge, back)] - 1] : NULL;
            block[back * count + edge] = arc ? arc->load / arc->ways : 0;
        }
    }
}

static size_t carve(loading *l, char *memory)
{
    const size_t cells = l->size * l->stride, arcs = MIN(cells, 2 * l->edges->edge_count) + 1;
    carving from = {memory, CACHE_LINE, 0};
    l->cells = carve_off(&from, cells * sizeof *l->cells);
    l->marks = carve_off(&from, (arcs / 64 + 1) * l->stride * sizeof *l->marks);
    l->arc_at = carve_off(&from, cells * sizeof *l->arc_at);
    l->arcs = carve_off(&from, arcs * sizeof *l->arcs);
    l->tight = carve_off(&from, arcs * sizeof *l->tight);
    l->ordered = carve_off(&from, arcs * sizeof *l->ordered);
    return from.used;
}

/* The edges' loads overwrite their lengths, so that block becomes part of the answer. */
static bool load_all(loading *l, small_loads *found)
{
    memset(l->arc_at, 0, l->size * l->stride * sizeof *l->arc_at);
    if (!take_lengths(l, &found->exact))
        return false;
    close_matrix(l);
    if (!list_short_arcs(l))
        return false;
    mark_tight_arcs(l);
    for (size_t source = 0; source < l->size; source++)
        load_source(l, source, found->vertices);
    spread(l, l->lengths, &found->edges);
    return true;
}

bool find_small_loads(const graph *g, small_loads *found)
{
    const size_t n = g->arcs.vertex_count;
    if (n == 0 || n > MOST)
        return false;
    failure error = {0};
    graph_builder scratch = {0};
    loading l = {listed_edges(g, &scratch, &error), n, .stride = round_up(n, SMALL_PADDING)};
    char *block = l.edges ? allocate_aligned(1, carve(&l, NULL), &error) : NULL;
    l.lengths = block ? allocate(l.edges->edge_count, 3 * sizeof *l.lengths, &error) : NULL;
    found->vertices = allocate_zeroed(n, sizeof *found->vertices, &error);
    const bool done = l.lengths && found->vertices && carve(&l, block) && load_all(&l, found);
    if (!done) {
        free(l.lengths);
        free(found->vertices);
    }
    free(block);
    builder_free(&scratch);
    return done;
}
