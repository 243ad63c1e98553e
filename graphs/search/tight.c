#include "graphs/search/tight.h"

#include <string.h>

#include "graphs/core/arcs.h"

void find_parents(const network *net, tie_rule ties, const weight *distances, uint32_t source,
                  uint32_t *parents, uint32_t *queue)
{
    arc_buffer buffer;
    memset(parents, 0xff, net->vertex_count * sizeof *parents);
    queue[0] = source;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const uint32_t tail = queue[next];
        EACH_ARC (arc, net, tail, &buffer) {
            if (distances[arc.head].units != weight_infinity(net->exact).units &&
                is_tight(ties, distances[tail], arc.length, distances[arc.head]) &&
                parents[arc.head] == NO_PARENT && arc.head != source) {
                parents[arc.head] = tail;
                queue[count++] = arc.head;
            }
        }
    }
}
