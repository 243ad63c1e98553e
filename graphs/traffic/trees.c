#include "graphs/traffic/trees.h"

#include <string.h>

#include "base/text.h"
#include "graphs/contraction/triangles.h"

static apsp_status find_order(road_hierarchy *h, const road_network *given, double memory,
                              const work_context *context)
{
    graph plain = {0};
    least_degree order = {0};
    if (graph_of_links(given, &plain, context->error) == APSP_OK &&
        least_degree_create(&order, &plain.arcs, context->error) == APSP_OK &&
        least_degree_advance(&order, INFINITY, memory, context) == APSP_OK) {
        if (order.eliminated_count == order.vertex_count)
            h->order = chordal_create(&order, context);
        else
            record_failure(context->error, APSP_ERR_MACHINE,
                           "ordering the network needs over %s of memory (--memory)",
                           format_bytes(memory).text);
    }
    least_degree_free(&order);
    graph_free(&plain);
    return status_of(context->error);
}

static size_t carve(road_hierarchy *h, char *memory)
{
    road_network *roads = &h->roads;
    const size_t n = roads->vertex_count + (size_t)2, m = roads->link_count,
                 shortcuts = h->order->link_count;
    carving from = {memory, CACHE_LINE, 0};
    roads->links = carve_off(&from, m * sizeof *roads->links);
    roads->origins = carve_off(&from, roads->trips.vertex_count * sizeof *roads->origins);
    roads->trips.heads = carve_off(&from, roads->trips.arc_count * sizeof(uint32_t));
    h->first_in = carve_off(&from, n * sizeof *h->first_in);
    h->given = carve_off(&from, m * sizeof *h->given);
    h->costs = carve_off(&from, m * sizeof *h->costs);
    h->arcs = carve_off(&from, m * sizeof *h->arcs);
    h->lengths = carve_off(&from, shortcuts * sizeof *h->lengths);
    h->distances = carve_off(&from, shortcuts * sizeof *h->distances);
    h->descending = carve_off(&from, (shortcuts + 1) * sizeof *h->descending);
    h->first_descending = carve_off(&from, n * sizeof *h->first_descending);
    return from.used;
}

static void renumber(road_hierarchy *h, const road_network *given)
{
    const uint32_t *position = h->order->position;
    uint32_t *next = h->first_in + 1;
    for (uint32_t i = 0; i < given->link_count; i++)
        next[position[given->links[i].head] + 1]++;
    for (uint32_t v = 0; v < given->vertex_count; v++)
        next[v + 1] += next[v];
    for (uint32_t i = 0; i < given->link_count; i++) {
        road_link link = given->links[i];
        const uint32_t place = next[position[link.head]]++;
        h->given[place] = i;
        h->arcs[place] = (uint32_t)chordal_arc(h->order, link.tail, link.head);
        link.tail = position[link.tail];
        link.head = position[link.head];
        h->roads.links[place] = link;
    }
    for (uint32_t row = 0; row < given->trips.vertex_count; row++)
        h->roads.origins[row] = position[given->origins[row]];
    for (uint64_t i = 0; i < given->trips.arc_count; i++)
        h->roads.trips.heads[i] = position[given->trips.heads[i]];
}

apsp_status road_hierarchy_create(road_hierarchy *h, const road_network *given, double memory,
                                  double *bytes, const work_context *context)
{
    TRY(find_order(h, given, memory, context));
    h->roads = *given;
    const size_t size = carve(h, NULL);
    *bytes = (double)size + chordal_bytes(h->order->vertex_count, h->order->link_count);
    char *block = allocate_zeroed(1, size, context->error);
    if (block) {
        carve(h, block);
        renumber(h, given);
    }
    return status_of(context->error);
}

void road_hierarchy_free(road_hierarchy *h)
{
    free(h->roads.links);
    chordal_release(h->order);
}

/* A route between the low vertex and one ancestor may go by way of the other. */
static SPECIALISED void go_round(void *state, triangle t)
{
    const road_hierarchy *h = state;
    const double *across = h->distances[t.middle_top], *top = h->lengths[t.low_top],
                 *middle = h->lengths[t.low_middle];
    double *to_top = h->distances[t.low_top], *to_middle = h->distances[t.low_middle];
    to_top[UPWARD] = MIN(to_top[UPWARD], middle[UPWARD] + across[UPWARD]);
    to_top[DOWNWARD] = MIN(to_top[DOWNWARD], across[DOWNWARD] + middle[DOWNWARD]);
    to_middle[UPWARD] = MIN(to_middle[UPWARD], top[UPWARD] + across[DOWNWARD]);
    to_middle[DOWNWARD] = MIN(to_middle[DOWNWARD], across[UPWARD] + top[DOWNWARD]);
}

static void find_distances_below(void *state, uint32_t middle, uint32_t *link_to)
{
    road_hierarchy h = *(road_hierarchy *)state;
    each_triangle(h.order, middle, link_to, go_round, &h);
}

apsp_status customise_roads(road_hierarchy *h, double least, const work_context *context)
{
    const chordal *c = h->order;
    double *by_arc = (double *)h->lengths;
    for (size_t arc = 0; arc < 2 * (size_t)c->link_count; arc++)
        by_arc[arc] = INFINITY;
    for (uint32_t link = 0; link < h->roads.link_count; link++) {
        h->costs[link] = MAX(h->roads.links[link].cost, least);
        by_arc[h->arcs[link]] = MIN(by_arc[h->arcs[link]], h->costs[link]);
    }
    TRY(customise(c, h->lengths, context));
    memcpy(h->distances, h->lengths, c->link_count * sizeof *h->lengths);
    TRY(each_middle(c, DOWNWARD, find_distances_below, h, context));
    uint32_t count = 0;
    for (uint32_t v = 0; v < c->vertex_count; h->first_descending[++v] = count) {
        for (uint32_t link = c->first[v]; link < c->first[v + 1]; link++) {
            const double length = h->lengths[link][DOWNWARD];
            h->descending[count] = (struct descending_arc){length, c->upper[link]};
            count += length < INFINITY && length <= h->distances[link][DOWNWARD] * (1 + 0x1p-44);
        }
    }
    return APSP_OK;
}

VECTORISED static void descend(const road_hierarchy *h, origin_lanes *distances)
{
    for (uint32_t v = 0; v < h->roads.vertex_count; v++) {
        origin_lanes best;
        memcpy(best, distances[v], sizeof best);
        for (uint32_t i = h->first_descending[v]; i < h->first_descending[v + 1]; i++) {
            const double length = h->descending[i].length, *from = distances[h->descending[i].tail];
#pragma omp simd
            for (size_t lane = 0; lane < ORIGIN_LANES; lane++)
                best[lane] = MIN(from[lane] + length, best[lane]);
        }
        memcpy(distances[v], best, sizeof best);
    }
}

void sweep_origins(const road_hierarchy *h, size_t batch, origin_lanes *distances)
{
    const chordal *c = h->order;
    for (size_t i = 0; i < (size_t)c->vertex_count * ORIGIN_LANES; i++)
        ((double *)distances)[i] = INFINITY;
    const size_t first = batch * ORIGIN_LANES;
    for (size_t lane = 0; lane < MIN(ORIGIN_LANES, h->roads.trips.vertex_count - first); lane++) {
        distances[h->roads.origins[first + lane]][lane] = 0;
        for (uint32_t at = h->roads.origins[first + lane]; at != NO_POSITION; at = c->parent[at]) {
            const double here = distances[at][lane];
            for (uint32_t link = c->first[at]; here < INFINITY && link < c->first[at + 1]; link++) {
                double *there = &distances[c->upper[link]][lane];
                *there = MIN(*there, here + h->lengths[link][UPWARD]);
            }
        }
    }
    descend(h, distances);
}
