#include "graphs/arcs.h"

#include "base/memory.h"
#include "graphs/potential.h"
#include "graphs/scale.h"

static void read_line(const network *net, size_t offset, size_t step, size_t count, weight *values)
{
    const dense_weights *dense = net->dense;
    dense_read(dense->cells + offset, dense->type, step, count,
               net->dense_exact && !dense->unweighted, values);
    for (size_t i = 0; (dense->zero_is_absent || dense->unweighted) && i < count; i++) {
        if (dense->zero_is_absent && values[i].units == 0)
            values[i].units = DENSE_ABSENT;
        else if (dense->unweighted && values[i].units != DENSE_ABSENT)
            values[i].units = 1;
    }
}

size_t read_dense_arcs(const network *net, uint32_t tail, uint32_t first_column, arc_buffer *buffer)
{
    const dense_weights *dense = net->dense;
    const size_t count = MIN(BUFFERED_ARCS, net->vertex_count - first_column);
    const size_t along = tail * dense->tail_step + first_column * dense->head_step;
    weight *lengths = buffer->lengths;
    read_line(net, along, dense->head_step, count, lengths);
    if (dense->both_ways) {
        weight back[BUFFERED_ARCS];
        read_line(net, tail * dense->head_step + first_column * dense->tail_step, dense->tail_step,
                  count, back);
        for (size_t i = 0; i < count; i++)
            if (lengths[i].units == DENSE_ABSENT ||
                (back[i].units != DENSE_ABSENT &&
                 weight_less(back[i], lengths[i], net->dense_exact)))
                lengths[i] = back[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t head = first_column + (uint32_t)i;
        buffer->heads[kept] = head;
        lengths[kept] = lengths[i];
        kept += lengths[i].units != DENSE_ABSENT && (head != tail || lengths[i].units < 0);
    }
    for (size_t i = 0; net->dense_scaled && i < kept; i++)
        lengths[i].units = scaled_units(lengths[i], net->dense_exact, net->dense_places);
    for (size_t i = 0; net->dense_heights && i < kept; i++)
        lengths[i] = shifted_weight(lengths[i], net->dense_heights[tail],
                                    net->dense_heights[buffer->heads[i]], net->exact);
    return kept;
}
