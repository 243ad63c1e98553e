#include "graphs/zones.h"

static void append(network *net, uint64_t *count, uint32_t head, weight w)
{
    net->heads[*count] = head;
    net->weights[(*count)++] = w;
}

apsp_status split_zones(const network *net, uint32_t first_through, network *split, failure *error)
{
    const uint32_t n = net->vertex_count;
    TRY(network_create(split, n + first_through, net->arc_count + first_through, net->exact,
                       error));
    uint64_t count = 0;
    for (uint32_t tail = first_through; tail < n + first_through; tail++) {
        const uint32_t v = tail < n ? tail : tail - n;
        uint64_t arc = net->first[v];
        for (; arc < net->first[v + 1] && net->heads[arc] < v; arc++)
            append(split, &count, net->heads[arc], net->weights[arc]);
        if (tail != v)
            append(split, &count, v, (weight){0});
        for (; arc < net->first[v + 1]; arc++)
            append(split, &count, net->heads[arc], net->weights[arc]);
        split->first[tail + 1] = count;
    }
    return APSP_OK;
}
