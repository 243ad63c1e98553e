#include "graphs/search/dijkstra.h"

#include "base/memory.h"
#include "base/vectorised.h"
#include "graphs/core/arcs.h"

/* Each of these two lists the vertices one step past a level, and returns the new length of the
 * list. The first follows the arcs out of the level, which starts at `next`. */
static SPECIALISED uint32_t push_level(const dijkstra *search, const network *net, uint32_t next,
                                       weight through, bool mostly_known)
{
    weight *distances = search->distances;
    uint32_t *queue = search->reached, count = search->reached_count;
    const weight infinity = weight_infinity(net->exact);
    for (const uint32_t level_end = count; next < level_end; next++) {
        const uint32_t tail = queue[next];
        for (uint64_t arc = net->first[tail], end = net->first[tail + 1]; arc < end; arc++) {
            const uint32_t head = net->heads[arc];
            const int64_t known = distances[head].units;
            if (mostly_known && known != infinity.units) /* a branch that is then foreseen */
                continue;
            queue[count] = head;
            distances[head].units = MIN(known, through.units);
            count += known == infinity.units;
        }
        __builtin_prefetch(&net->heads[net->first[queue[MIN(next + 4, count - 1)]]]);
    }
    return count;
}

/* The second has each vertex that is left look for one arc from the level. */
static uint32_t pull_level(const dijkstra *search, const network *inward, weight level,
                           weight through)
{
    weight *distances = search->distances;
    uint32_t count = search->reached_count;
    const weight infinity = weight_infinity(inward->exact);
    for (uint32_t v = 0; v < inward->vertex_count; v++) {
        if (distances[v].units != infinity.units)
            continue;
        uint64_t arc = inward->first[v];
        const uint64_t end = inward->first[v + 1];
        while (arc < end && distances[inward->heads[arc]].units != level.units)
            arc++;
        search->reached[count] = v;
        count += arc < end;
        distances[v] = arc < end ? through : infinity;
    }
    return count;
}

static void search_by_levels(dijkstra *search, const network *net, search_limits limits,
                             weight farthest)
{
    enum { PULLS_PER_PUSH = 2, PULLS_PER_VERTEX = 4, HIGH_DEGREE = 24 };
    uint64_t arcs_left = net->arc_count;
    for (uint32_t next = 0; next < search->reached_count;) {
        const uint32_t level_end = search->reached_count;
        const weight level = search->distances[search->reached[next]],
                     through = weight_add(level, *limits.step, net->exact);
        if (through.units > farthest.units || through.units == weight_infinity(net->exact).units)
            return;
        uint64_t arcs = 0;
        for (uint32_t i = next; limits.inward && i < level_end; i++)
            arcs += net->first[search->reached[i] + 1] - net->first[search->reached[i]];
        arcs_left -= arcs;
        const uint64_t pulls = arcs_left / 2 + net->vertex_count +
                               PULLS_PER_VERTEX * (uint64_t)(net->vertex_count - level_end);
        search->reached_count = PULLS_PER_PUSH * arcs > pulls
                                    ? pull_level(search, limits.inward, level, through)
                                : net->arc_count / HIGH_DEGREE > net->vertex_count
                                    ? push_level(search, net, next, through, true)
                                    : push_level(search, net, next, through, false);
        next = level_end;
    }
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
        search_by_levels(&heap, net, limits, farthest);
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
