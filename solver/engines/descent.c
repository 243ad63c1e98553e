#include "solver/engines/descent.h"

#include "base/memory.h"
#include "solver/problem/columns.h"

apsp_status order_descent(descent_order *order, const problem *solved, const problem *asked,
                          const uint32_t *positions, tail_visitor *need_tails, const void *arcs,
                          failure *error)
{
    const size_t n = solved->arcs.vertex_count, count = solved->sources.count;
    if (!(order->rows = allocate(2 * count + n, sizeof *order->rows, error)))
        return APSP_ERR_MACHINE;
    order->sources = order->rows + count;
    order->columns = order->sources + count;
    TRY(list_rows_by_position(solved, positions, order->rows, error));
    for (size_t i = 0; i < count; i++)
        order->sources[i] = positions[departure_of_row(solved, order->rows[i])];
    for (uint32_t v = 0; v < n; v++) {
        const uint32_t column = column_of_vertex(asked, v);
        order->columns[positions[v]] = column == NO_VERTEX ? UNNEEDED : column;
    }
    for (uint32_t position = (uint32_t)n; position-- > 0;)
        if (order->columns[position] != UNNEEDED)
            need_tails(arcs, position, order->columns);
    return APSP_OK;
}

/* In preorder, an ancestor of any of a stretch of positions is in the stretch or is an ancestor of
 * its first. The stretch is the batch and the vertices between that are no sources. */
size_t most_ancestors(const problem *p, size_t batch_size, size_t height)
{
    const size_t n = p->arcs.vertex_count, stretch = batch_size + n - p->sources.count;
    return MIN(n, MIN(stretch + height, batch_size * height));
}

double descent_share(const problem *p, uint32_t target_count)
{
    enum { TARGET_FANOUT = 4 };
    return fmin(1, (double)TARGET_FANOUT * target_count / p->arcs.vertex_count);
}
