/* An elimination laid out for sweeping. Every shortest path climbs by upward arcs, perhaps crosses
 * the core, and descends by downward arcs.
 *
 * Vertices are renumbered by position: first the core, then the trees that hang from it, each in
 * preorder. All of a vertex's arcs join it to its ancestors or to the core, so a sweep in this
 * order need remember only the core and one vertex at each depth, and neighbouring sources climb
 * through nearly the same vertices. */
#ifndef APSP_GRAPHS_HIERARCHY_H
#define APSP_GRAPHS_HIERARCHY_H

#include "graphs/elimination.h"

typedef struct {
    uint32_t vertex_count, core_size;
    uint32_t height;    /* one more than the greatest depth */
    uint32_t *position; /* of each vertex */
    uint32_t *depth;    /* at each position; 0 at a tree's root and in the core */

    /* By position. The arcs of these two are in no order, and `downward` lists each vertex's arcs
     * in: its `heads` are their tails. */
    network upward, downward;
    network core;
} hierarchy;

/* Call hierarchy_free whatever the outcome. */
apsp_status hierarchy_create(hierarchy *h, const elimination *e, bool exact, failure *error);
void hierarchy_free(hierarchy *h);

/* Lists in `found`, ascending, the positions that upward arcs reach from the given ones, those
 * included; returns how many. `seen` is scratch, with a bit for each position. */
uint32_t find_ascent(const hierarchy *h, const uint32_t *starts, uint32_t start_count,
                     uint64_t *seen, uint32_t *found);

#endif
