#include "graphs/search/dijkstra.h"

#include "base/memory.h"
#include "graphs/core/arcs.h"

enum { ARITY = 4 };

apsp_status dijkstra_create(dijkstra *search, uint32_t vertex_count, failure *error)
{
    *search = (dijkstra){
        .distances = allocate(vertex_count, sizeof(weight), error),
        .reached = allocate(vertex_count + (size_t)1, sizeof(uint32_t), error),
        .reached_count = UINT32_MAX,
        .keys = allocate((size_t)vertex_count + ARITY, sizeof(int64_t), error),
        .vertices = allocate(vertex_count, sizeof(uint32_t), error),
        .places = allocate(vertex_count, sizeof(uint32_t), error),
    };
    if (!search->distances || !search->reached || !search->keys || !search->vertices ||
        !search->places)
        return APSP_ERR_MACHINE;
    /* Keys past the heap's end stay largest, so a node always has four children to compare. */
    for (size_t i = 0; i < (size_t)vertex_count + ARITY; i++)
        search->keys[i] = INT64_MAX;
    return APSP_OK;
}

void dijkstra_free(dijkstra *search)
{
    free(search->distances);
    free(search->reached);
    free(search->keys);
    free(search->vertices);
    free(search->places);
    *search = (dijkstra){0};
}

static inline void put(dijkstra *heap, size_t place, int64_t key, uint32_t vertex)
{
    heap->keys[place] = key;
    heap->vertices[place] = vertex;
    heap->places[vertex] = (uint32_t)place;
}

static inline void sift_up(dijkstra *heap, size_t place, int64_t key, uint32_t vertex)
{
    while (place > 0) {
        const size_t parent = (place - 1) / ARITY;
        if (heap->keys[parent] <= key)
            break;
        put(heap, place, heap->keys[parent], heap->vertices[parent]);
        place = parent;
    }
    put(heap, place, key, vertex);
}

static inline uint32_t pop(dijkstra *heap)
{
    const uint32_t nearest = heap->vertices[0], size = --heap->size;
    int64_t *keys = heap->keys;
    const int64_t key = keys[size];
    keys[size] = INT64_MAX;
    if (size == 0)
        return nearest;
    size_t place = 0;
    for (size_t first = 1; first < size; first = ARITY * place + 1) {
        const size_t left = first + (keys[first + 1] < keys[first]);
        const size_t right = first + 2 + (keys[first + 3] < keys[first + 2]);
        const size_t least = keys[right] < keys[left] ? right : left;
        if (keys[least] >= key)
            break;
        put(heap, place, keys[least], heap->vertices[least]);
        place = least;
    }
    put(heap, place, key, heap->vertices[size]);
    return nearest;
}

static void forget_distances(dijkstra *heap, const network *net, bool all)
{
    const weight infinity = weight_infinity(net->exact);
    if (all || heap->reached_count > net->vertex_count / 8)
        for (uint32_t v = 0; v < net->vertex_count; v++)
            heap->distances[v] = infinity;
    else
        for (uint32_t i = 0; i < heap->reached_count; i++)
            heap->distances[heap->reached[i]] = infinity;
    heap->reached_count = 0;
}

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
    forget_distances(&heap, net, !limits.repeats);
    for (uint32_t i = 0; i < source_count; i++) {
        heap.distances[sources[i]].units = 0;
        if (limits.step)
            heap.reached[heap.reached_count++] = sources[i];
        else
            put(&heap, heap.size++, 0, sources[i]);
    }
    if (limits.step)
        search_by_levels(&heap, net, *limits.step, farthest);
    while (heap.size > 0 && work.arcs <= limits.most_arcs - 1) {
        work.heap_sizes += heap.size;
        const uint32_t tail = heap.reached[heap.reached_count++] = pop(&heap);
        const weight reached = heap.distances[tail];
        work.arcs += net->dense ? net->vertex_count : net->first[tail + 1] - net->first[tail];
        if (!net->dense) {
            __builtin_prefetch(net->heads + net->first[heap.vertices[0]]);
            __builtin_prefetch(net->weights + net->first[heap.vertices[0]]);
        }
        EACH_ARC (arc, net, tail, &buffer) {
            const uint32_t head = arc.head;
            const weight known = heap.distances[head];
            const weight through = weight_add(reached, arc.length, exact);
            if (through.units >= known.units || through.units > farthest.units ||
                (limits.regions && limits.regions[head] != limits.regions[tail]))
                continue;
            heap.distances[head] = through;
            sift_up(&heap, known.units == infinity.units ? heap.size++ : heap.places[head],
                    through.units, head);
        }
    }
    work.gave_up = heap.size > 0;
    while (heap.size > 0) {
        heap.distances[heap.vertices[--heap.size]] = infinity;
        heap.keys[heap.size] = INT64_MAX;
    }
    search->reached_count = heap.reached_count;
    return work;
}
