/* From one source's distances to its routes. An arc is tight if it lies on a shortest route; a
 * vertex takes the tight arc that gives it the least costs, once all their tails have theirs. So
 * the routes do not depend on the engine that found the distances. */
#ifndef APSP_SOLVER_ROUTES_TRACER_H
#define APSP_SOLVER_ROUTES_TRACER_H

#include "graphs/search/tight.h"
#include "kernels/cpu/rows.h"
#include "solver/routes/map.h"

typedef struct {
    const route_map *map;
    uint32_t source, start; /* the same, but for a zone */

    /* The vertices that have been met, unless the count is past their number; and for each: */
    uint32_t *met, met_count;
    weight *distances, *totals;
    uint32_t *parents; /* in the graph; NO_PARENT for the source */
    uint8_t *states;   /* 0 for any other */

    uint32_t *only_tight; /* its one tight arc, if a scan has found it */
    uint32_t *last_tight, *tight_arcs, *earlier_tight, tight_count; /* lists, which count from 1 */
    uint32_t *order, *next_order, ordered_count;                    /* parents first */
    uint32_t *stack, *heap, *heap_places, heap_size;
    bool has_order;
} tracer;

/* The memory is zeroed, and is kept by the caller. */
size_t tracer_bytes(const problem *p);
tracer tracer_in(void *memory, const route_map *map);

/* Traces every route of a row of the keys. Fails if the cells cannot be distances. The totals
 * may be left out unless they are wanted. */
apsp_status trace_row(tracer *t, uint32_t source, row_cells cells, number_type type,
                      bool wants_totals, failure *error);

/* Distances in the keys from one source, each found when it is asked for. */
typedef struct prober {
    void (*start)(struct prober *self, uint32_t vertex);
    weight (*distance)(struct prober *self, uint32_t vertex);
    void (*free)(struct prober *self);
} prober;

/* Or else, just the routes to some vertices. Those cost as much as the shortest routes to them have
 * vertices. */
void trace_from(tracer *t, uint32_t source, prober *distances);
apsp_status trace_to(tracer *t, uint32_t target, prober *distances, failure *error);

/* Whether the vertex has been met, and is within any cutoff. */
static inline bool is_routed(const tracer *t, uint32_t vertex)
{
    const problem *keys = t->map->problem->keys;
    if (!t->states[vertex] || !keys->has_cutoff)
        return t->states[vertex];
    const weight *heights = keys->shift.heights, distance = t->distances[vertex];
    if (keys->arcs.exact)
        return distance.units + (heights ? heights[vertex].units - heights[t->source].units : 0) <=
               keys->cutoff.units;
    return distance.real + (heights ? heights[vertex].real - heights[t->source].real : 0) <=
           keys->cutoff.real;
}

#endif
