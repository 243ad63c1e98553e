#include "graphs/transforms/zones.h"

#include "base/memory.h"

static void append(network *net, uint64_t *count, uint32_t head, weight w)
{
    net->heads[*count] = head;
    net->weights[(*count)++] = w;
}

static void append_arcs(const network *net, uint32_t v, bool to_itself, network *split,
                        uint64_t *count)
{
    uint64_t arc = net->first[v];
    for (; arc < net->first[v + 1] && net->heads[arc] < v; arc++)
        append(split, count, net->heads[arc], net->weights[arc]);
    if (to_itself)
        append(split, count, v, (weight){0});
    for (; arc < net->first[v + 1]; arc++)
        append(split, count, net->heads[arc], net->weights[arc]);
}

apsp_status split_zones(const network *net, const uint32_t *departures, uint32_t zone_count,
                        network *split, failure *error)
{
    const uint32_t n = net->vertex_count;
    TRY(network_create(split, n + zone_count, net->arc_count + zone_count, net->exact, error));
    uint64_t count = 0;
    for (uint32_t v = 0; v < n; v++) {
        if (departures[v] == v)
            append_arcs(net, v, false, split, &count);
        split->first[v + 1] = count;
    }
    for (uint32_t v = 0; v < n; v++) {
        if (departures[v] != v) {
            append_arcs(net, v, true, split, &count);
            split->first[departures[v] + 1] = count;
        }
    }
    return APSP_OK;
}

uint32_t *number_departures(uint32_t vertex_count, uint32_t first_through, const uint32_t *listed,
                            uint32_t listed_count, uint32_t *zone_count, failure *error)
{
    uint32_t *departures = allocate_zeroed(vertex_count, sizeof *departures, error);
    *zone_count = 0;
    for (uint32_t i = 0; departures && i < listed_count; i++)
        departures[listed[i]] = 1;
    for (uint32_t v = 0; departures && v < vertex_count; v++)
        departures[v] = departures[v] || v < first_through ? vertex_count + (*zone_count)++ : v;
    return departures;
}
