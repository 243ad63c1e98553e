#include "graphs/edges/arc_layout.h"

#include <string.h>

#include "base/memory.h"

static size_t carve(arc_layout *layout, size_t edge_count, char *memory)
{
    network *rows = &layout->rows;
    carving from = {memory, sizeof(uint64_t), sizeof *layout};
    rows->first = carve_off(&from, (rows->vertex_count + (size_t)1) * sizeof *rows->first);
    rows->heads = carve_off(&from, rows->arc_count * sizeof *rows->heads);
    layout->arcs = carve_off(&from, edge_count * sizeof *layout->arcs);
    return from.used;
}

arc_layout *arc_layout_create(const graph *g, const graph_builder *list, failure *error)
{
    const network *net = &g->arcs;
    arc_layout shape = {{net->vertex_count, net->arc_count, .borrows_rows = true},
                        .merged_count = g->reading.merged_count};
    arc_layout *layout = allocate(1, carve(&shape, list->edge_count, NULL), error);
    if (!layout)
        return NULL;
    *layout = shape;
    carve(layout, list->edge_count, (char *)layout);
    memcpy(layout->rows.first, net->first, (net->vertex_count + (size_t)1) * sizeof *net->first);
    memcpy(layout->rows.heads, net->heads, net->arc_count * sizeof *net->heads);
    for (size_t i = 0; i < list->edge_count; i++) {
        const listed_edge edge = list->edges[i];
        layout->arcs[i][0] = (uint32_t)network_find_arc(net, edge.tail, edge.head);
        layout->arcs[i][1] = (uint32_t)network_find_arc(net, edge.head, edge.tail);
    }
    return layout;
}

/* A self-loop is an arc only while it is negative, so one that bears on anything is declined. */
static inline bool weigh_way(network *net, uint32_t arc, bool is_loop, weight length,
                             uint64_t *weighed)
{
    if (length.units == NO_EDGE)
        return true;
    if (is_loop || arc == UINT32_MAX)
        return is_loop && length.units >= 0;
    weight *least = &net->weights[arc];
    *weighed += least->units == NO_EDGE;
    if (least->units == NO_EDGE || weight_less(length, *least, net->exact))
        *least = length;
    return true;
}

bool weigh_layout(const arc_layout *layout, const graph_builder *list, network *net, failure *error)
{
    network made = layout->rows;
    made.exact = !list->weight_tally.fractional;
    if (!(made.weights = allocate(made.arc_count, sizeof *made.weights, error)))
        return false;
    for (uint64_t arc = 0; arc < made.arc_count; arc++)
        made.weights[arc].units = NO_EDGE;
    uint64_t weighed = 0;
    bool fits = true;
    for (size_t i = 0; i < list->edge_count; i++) {
        const listed_edge edge = list->edges[i];
        const bool is_loop = edge.tail == edge.head, own = has_own_reverse(list, i);
        fits &= weigh_way(&made, layout->arcs[i][0], is_loop, edge.length, &weighed);
        if (own || edge.both_ways)
            fits &= weigh_way(&made, layout->arcs[i][1], is_loop,
                              own ? list->reverse[i] : edge.length, &weighed);
    }
    if (!fits || weighed < made.arc_count) {
        network_free(&made);
        return false;
    }
    *net = made;
    return true;
}
