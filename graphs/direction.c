#include "graphs/direction.h"

#include <string.h>

#include "base/memory.h"

enum { SAMPLED_SOURCES = 32 };

static int ascending(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static bool has_arc(const network *net, uint32_t tail, uint32_t head)
{
    return bsearch(&head, net->heads + net->first[tail], net->first[tail + 1] - net->first[tail],
                   sizeof head, ascending);
}

static bool has_two_way_edge(const network *net)
{
    for (uint32_t tail = 0; tail < net->vertex_count; tail++)
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
            if (has_arc(net, net->heads[arc], tail))
                return true;
    return false;
}

static uint32_t count_reached(const network *net, uint32_t source, uint32_t *queue, bool *seen)
{
    memset(seen, 0, net->vertex_count * sizeof *seen);
    uint32_t count = 0;
    queue[count++] = source;
    seen[source] = true;
    for (uint32_t i = 0; i < count; i++) {
        for (uint64_t arc = net->first[queue[i]]; arc < net->first[queue[i] + 1]; arc++) {
            if (!seen[net->heads[arc]])
                queue[count++] = net->heads[arc];
            seen[net->heads[arc]] = true;
        }
    }
    return count - 1;
}

/* A dense matrix shows its own direction, and would be slow to search. */
apsp_status looks_undirected(const network *net, bool *suspect, failure *error)
{
    *suspect = false;
    if (net->dense || net->arc_count == 0 || has_two_way_edge(net))
        return APSP_OK;
    const uint64_t n = net->vertex_count, samples = MIN(n, SAMPLED_SOURCES);
    uint32_t *queue = allocate(n, sizeof *queue, error);
    bool *seen = allocate(n, sizeof *seen, error);
    uint64_t reached = 0;
    for (uint64_t i = 0; queue && seen && i < samples && 2 * reached <= samples * (n - 1); i++)
        reached += count_reached(net, (uint32_t)((2 * i + 1) * n / (2 * samples)), queue, seen);
    *suspect = queue && seen && 2 * reached <= samples * (n - 1);
    free(queue);
    free(seen);
    return status_of(error);
}
