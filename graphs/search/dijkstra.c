#include "graphs/search/dijkstra.h"

#include "base/memory.h"
#include "graphs/core/arcs.h"

static void search_by_levels(dijkstra *search, const network *net, weight step, weight farthest)
{
    weight *distances = search->distances;
    uint32_t *queue = search->reached, count = search->reached_count;
    const weight infinity = weight_infinity(net->exact);
    for (uint32_t next = 0; next < count; next++) {
        const uint32_t tail = queue[next];
        const weight through = weight_add(distances[tail], step, net->exact);
        if (through.units > farthest.units || through.units == infinity.units)
            break;
        for (uint64_t arc = net->first[tail], end = net->first[tail + 1]; arc < end; arc++) {
            const uint32_t head = queue[count] = net->heads[arc];
            const int64_t known = distances[head].units;
            distances[head].units = MIN(known, through.units);
            count += known == infinity.units;
        }
        __builtin_prefetch(&net->heads[net->first[queue[MIN(next + 4, count - 1)]]]);
    }
    search->reached_count = count;
}

search_work dijkstra_run(dijkstra *search, const network *net, const uint32_t *sources,
                         uint32_t source_count, search_limits limits)
{
    /* A copy that no store can alias stays in registers. */
    dijkstra heap = *search;
    const bool exact = net->exact;
    arc_buffer buffer;
    const weight infinity = weight_infinity(exact),
                 farthest = limits.repeats ? limits.farthest : infinity;
    search_work work = {0};
    if (!limits.repeats)
        heap.reached_count = UINT32_MAX;
    frontier_clear(&heap, net);
    for (uint32_t i = 0; i < source_count; i++) {
        heap.distances[sources[i]].units = 0;
        if (limits.step)
            heap.reached[heap.reached_count++] = sources[i];
        else
            heap_put(&heap, heap.size++, 0, sources[i]);
    }
    if (limits.step)
        search_by_levels(&heap, net, *limits.step, farthest);
    while (heap.size > 0 && work.arcs <= limits.most_arcs - 1) {
        work.heap_sizes += heap.size;
        const uint32_t tail = frontier_settle(&heap);
        const weight reached = heap.distances[tail];
        work.arcs += net->dense ? net->vertex_count : net->first[tail + 1] - net->first[tail];
        if (!net->dense) {
            __builtin_prefetch(net->heads + net->first[heap.vertices[0]]);
            __builtin_prefetch(net->weights + net->first[heap.vertices[0]]);
        }
        EACH_ARC (arc, net, tail, &buffer) {
            const weight through = weight_add(reached, arc.length, exact);
            if (through.units <= farthest.units &&
                (!limits.regions || limits.regions[arc.head] == limits.regions[tail]))
                frontier_offer(&heap, arc.head, through, infinity);
        }
    }
    work.gave_up = heap.size > 0;
    frontier_abandon(&heap, infinity);
    search->reached_count = heap.reached_count;
    return work;
}
