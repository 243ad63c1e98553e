#include "graphs/tight.h"

#include <string.h>

#include "graphs/arcs.h"

static bool is_tight(weight from, weight length, weight to, bool exact)
{
    return weight_add(from, length, exact).units == to.units &&
           to.units != weight_infinity(exact).units;
}

void keep_tight_arcs(const network *net, const weight *distances, const weight *other,
                     network *tight)
{
    uint64_t count = 0;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            tight->heads[count] = net->heads[arc];
            tight->weights[count] = other[arc];
            count += is_tight(distances[tail], net->weights[arc], distances[net->heads[arc]],
                              net->exact);
        }
        tight->first[tail + 1] = count;
    }
    tight->arc_count = count;
}

void find_parents(const network *net, const weight *distances, uint32_t source, uint32_t *parents,
                  uint32_t *queue)
{
    arc_buffer buffer;
    memset(parents, 0xff, net->vertex_count * sizeof *parents);
    queue[0] = source;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const uint32_t tail = queue[next];
        EACH_ARC (arc, net, tail, &buffer) {
            if (is_tight(distances[tail], arc.length, distances[arc.head], net->exact) &&
                parents[arc.head] == NO_PARENT && arc.head != source) {
                parents[arc.head] = tail;
                queue[count++] = arc.head;
            }
        }
    }
}
