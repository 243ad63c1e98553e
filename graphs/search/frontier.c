#include "graphs/search/frontier.h"

#include "base/memory.h"

apsp_status dijkstra_create(dijkstra *search, uint32_t vertex_count, failure *error)
{
    *search = (dijkstra){
        .distances = allocate(vertex_count, sizeof(weight), error),
        .reached = allocate(vertex_count + (size_t)1, sizeof(uint32_t), error),
        .reached_count = UINT32_MAX,
        .keys = allocate((size_t)vertex_count + HEAP_ARITY, sizeof(int64_t), error),
        .vertices = allocate(vertex_count, sizeof(uint32_t), error),
        .places = allocate(vertex_count, sizeof(uint32_t), error),
    };
    if (!search->distances || !search->reached || !search->keys || !search->vertices ||
        !search->places)
        return APSP_ERR_MACHINE;
    /* Keys past the heap's end stay largest, so a node always has four children to compare. */
    for (size_t i = 0; i < (size_t)vertex_count + HEAP_ARITY; i++)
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
