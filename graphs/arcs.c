#include "graphs/arcs.h"

#include "base/memory.h"
#include "graphs/blocks.h"

size_t read_dense_arcs(const network *net, uint32_t tail, uint32_t first_column, arc_buffer *buffer)
{
    const uint32_t count = MIN(BUFFERED_ARCS, net->vertex_count - first_column);
    read_block(net, (dense_block){tail, first_column, 1, count}, buffer->lengths);
    size_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const weight length = buffer->lengths[i];
        buffer->heads[kept] = first_column + i;
        buffer->lengths[kept] = length;
        kept += length.units != DENSE_ABSENT;
    }
    return kept;
}
