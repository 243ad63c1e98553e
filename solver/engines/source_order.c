#include "solver/engines/source_order.h"

#include "base/memory.h"
#include "graphs/search/clusters.h"

apsp_status order_sources(const problem *p, const network *net, uint32_t group_size,
                          batch_order *order, failure *error)
{
    const uint32_t count = p->sources.count;
    if (!(order->rows = allocate(count, 3 * sizeof *order->rows, error)))
        return APSP_ERR_MACHINE;
    order->vertices = order->rows + count;
    order->starts = order->vertices + count;
    for (uint32_t row = 0; row < count; row++) {
        order->vertices[row] = listed_vertex(p->sources, row);
        order->starts[row] = departure_of_row(p, row);
    }
    TRY(cluster_sources(net, (source_list){order->vertices, order->starts, count}, group_size,
                        order->rows, error));
    for (uint32_t i = 0; i < count; i++) {
        order->vertices[i] = listed_vertex(p->sources, order->rows[i]);
        order->starts[i] = departure_of_row(p, order->rows[i]);
    }
    return APSP_OK;
}

double ordering_bytes(const problem *p)
{
    return (double)p->arcs.vertex_count * CLUSTERING_BYTES_PER_VERTEX +
           (double)p->sources.count * 3 * sizeof(uint32_t);
}
