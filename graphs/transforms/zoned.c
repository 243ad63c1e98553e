#include "graphs/transforms/zoned.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "graphs/edges/listed_edges.h"
#include "graphs/transforms/junctions.h"

/* For each vertex, the zone that it is a member of, or NO_VERTEX. The caller frees it. */
static uint32_t *find_members(const graph *g, failure *error)
{
    const uint32_t n = g->arcs.vertex_count, *zone_of = g->nodes.zone_of;
    uint32_t *member_of = allocate_zeroed(place_limit(g), sizeof *member_of, error);
    if (!member_of)
        return NULL;
    uint32_t *has_centroid = member_of + n;
    for (uint32_t v = 0; v < n; v++)
        if (zone_of && zone_of[v] != NO_VERTEX)
            has_centroid[zone_of[v]] |= g->nodes.is_centroid[v];
    for (uint32_t v = 0; v < n; v++)
        member_of[v] = zone_of && zone_of[v] != NO_VERTEX &&
                               (g->nodes.is_centroid[v] || !has_centroid[zone_of[v]])
                           ? zone_of[v]
                           : NO_VERTEX;
    return member_of;
}

apsp_status zoned_list_barred(zoned_graph *z, const graph *g, vertex_list listed,
                              bool through_zones, failure *error)
{
    const uint32_t n = g->arcs.vertex_count;
    uint32_t *member_of = find_members(g, error),
             *barred = allocate(place_limit(g), sizeof *barred, error);
    bool *is_listed = allocate_zeroed(place_limit(g), sizeof *is_listed, error);
    z->barred = (vertex_list){barred, 0};
    for (uint32_t i = 0; is_listed && i < listed.count; i++)
        is_listed[listed.vertices[i]] = true;
    for (uint32_t v = 0; member_of && barred && is_listed && v < n; v++)
        if (is_listed[v] || (member_of[v] != NO_VERTEX && is_listed[n + member_of[v]]) ||
            (!through_zones &&
             ((g->nodes.labels && g->nodes.is_centroid[v]) || v < g->first_through)))
            barred[z->barred.count++] = v;
    free(member_of);
    free(is_listed);
    return status_of(error);
}

typedef struct {
    uint32_t tail, head;
    listed_weight length, penalty;
    uint64_t origin;
} zoned_edge;

typedef struct {
    zoned_graph *made;
    const graph *given;
    expansion junctions; /* zeroed without turns */
    uint32_t *member_of;
    uint32_t *way_in; /* of each barred member, else NO_VERTEX; its way out is the next vertex */
    graph_builder builder;
    size_t capacity;
    failure *error;
} zoning;

static listed_weight cost_of(const zoning *z, uint32_t index, const zoned_edge *edge)
{
    const second_cost *cost = &z->given->costs[index];
    if (edge->origin == NO_ARC)
        return whole_weight(0);
    if (z->given->turn_count == 0)
        return (listed_weight){cost->exact, cost->lengths[edge->origin]};
    const listed_weight own = {cost->exact,
                               z->junctions.index.edges->costs[index].values[edge->origin / 2]};
    return cost->includes_turns ? decimal_sum(own, edge->penalty) : own;
}

static apsp_status add_edge(zoning *z, uint32_t tail, uint32_t head, const zoned_edge *edge)
{
    zoned_graph *made = z->made;
    const size_t count = z->builder.edge_count;
    if (tail == NO_VERTEX || head == NO_VERTEX)
        return APSP_OK;
    const listed_weight length =
        edge->penalty.value.units ? decimal_sum(edge->length, edge->penalty) : edge->length;
    if (edge->length.whole && edge->penalty.whole && !length.whole)
        return FAIL(z->error, APSP_ERR_INPUT,
                    "a weight and a turn's penalty overflow 64-bit integers; use a coarser unit, "
                    "or write inf for a ban");
    TRY(reserve(&made->origins, &z->capacity, count + 1, sizeof *made->origins, z->error));
    made->origins[count] = edge->origin;
    TRY(builder_add(&z->builder, made->reversed ? head : tail, made->reversed ? tail : head, length,
                    false, z->error));
    for (uint32_t i = 0; i < z->given->cost_count; i++)
        TRY(builder_add_cost(&z->builder, i, cost_of(z, i, edge), z->error));
    return APSP_OK;
}

static apsp_status add_free_edge(zoning *z, uint32_t tail, uint32_t head)
{
    return add_edge(z, tail, head, &(zoned_edge){.length = whole_weight(0), .origin = NO_ARC});
}

/* And from its tail's way out, and to its head's way in. */
static apsp_status add_copies(zoning *z, zoned_edge edge)
{
    const uint32_t n = z->given->arcs.vertex_count,
                   in = edge.tail < n ? z->way_in[edge.tail] : NO_VERTEX,
                   tails[] = {edge.tail, in == NO_VERTEX ? NO_VERTEX : in + 1},
                   heads[] = {edge.head, edge.head < n ? z->way_in[edge.head] : NO_VERTEX};
    for (int i = 0; i < 4; i++)
        TRY(add_edge(z, tails[i / 2], heads[i % 2], &edge));
    return APSP_OK;
}

static apsp_status copy_arcs(zoning *z)
{
    const network *net = &z->given->arcs;
    arc_buffer buffer;
    for (uint32_t v = 0; v < net->vertex_count; v++)
        EACH_ARC (arc, net, v, &buffer)
            TRY(add_copies(z, (zoned_edge){v,
                                           arc.head,
                                           {net->exact, arc.length},
                                           whole_weight(0),
                                           z->made->origin_limit++}));
    return APSP_OK;
}

/* Barring takes the place of departures. */
static apsp_status add_way(zoning *z, uint32_t tail, size_t way, listed_weight penalty)
{
    const expansion *e = &z->junctions;
    return add_copies(z,
                      (zoned_edge){tail < e->first_departure ? tail : e->owners[tail],
                                   e->arrives[way], way_weight(e->index.edges, way), penalty, way});
}

static uint32_t zone_vertex(const zoning *z, uint32_t v)
{
    return z->member_of[v] == NO_VERTEX ? NO_VERTEX : z->given->arcs.vertex_count + z->member_of[v];
}

static apsp_status copy_ways(zoning *z)
{
    const expansion *e = &z->junctions;
    z->made->origin_limit = 2 * e->index.edges->edge_count;
    for (size_t way = 0; way < z->made->origin_limit; way++)
        if (e->leaves[way] < e->first_exit)
            TRY(add_way(z, e->leaves[way], way, whole_weight(0)));
    for (const junction_link *link = e->links; link < e->links + e->link_count; link++) {
        if (link->head >= e->first_exit) {
            TRY(add_way(z, link->tail, e->ways[link->head], link->penalty));
        } else {
            TRY(add_free_edge(z, link->tail, link->head));
            TRY(add_free_edge(z, link->tail, zone_vertex(z, link->head)));
        }
    }
    return APSP_OK;
}

static apsp_status join_zones(zoning *z)
{
    for (uint32_t v = 0; v < z->given->arcs.vertex_count; v++) {
        const uint32_t zone = zone_vertex(z, v), in = z->way_in[v],
                       out = in == NO_VERTEX ? NO_VERTEX : in + 1,
                       ends[][2] = {{v, zone}, {zone, v}, {in, zone}, {zone, out}};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            TRY(add_free_edge(z, ends[i][0], ends[i][1]));
    }
    return APSP_OK;
}

static void bar_zones_and_junctions(const zoning *z)
{
    vertex_list *barred = &z->made->barred;
    const uint32_t n = z->given->arcs.vertex_count;
    for (uint32_t zone = n; zone < place_limit(z->given); zone++)
        ((uint32_t *)barred->vertices)[barred->count++] = zone;
    for (uint32_t v = 0; z->junctions.is_junction && v < n; v++) {
        if (z->junctions.is_junction[v]) {
            ((uint32_t *)barred->vertices)[barred->count++] = v;
            z->made->graph.junction_count++;
        }
    }
}

/* An added vertex has its owner's label. */
static apsp_status number_vertices(zoning *z)
{
    zoned_graph *made = z->made;
    const uint32_t n = z->given->arcs.vertex_count, limit = place_limit(z->given);
    uint32_t count = MAX(limit, z->junctions.first_departure);
    made->first_approach = limit;
    made->approach_count = count - limit;
    if (!(made->owners = allocate(count + 2 * (size_t)made->barred.count, sizeof count, z->error)))
        return APSP_ERR_MACHINE;
    for (uint32_t v = 0; v < count; v++)
        made->owners[v] = v < limit ? v : z->junctions.owners[v];
    memset(z->way_in, 0xff, n * sizeof *z->way_in);
    for (uint32_t i = 0; i < made->barred.count; i++) {
        const uint32_t v = made->barred.vertices[i];
        if (v >= n || z->member_of[v] == NO_VERTEX)
            continue;
        z->way_in[v] = count;
        made->owners[count++] = v;
        made->owners[count++] = v;
    }
    for (uint32_t v = 0; v < count; v++)
        TRY(labels_append(made->graph.labels, place_text(z->given, made->owners[v]), z->error));
    made->graph.added_vertices = count - n;
    return APSP_OK;
}

/* The sums bound a route's totals. Only under turns can it take an edge both ways, or pay more. */
static void describe(graph *g, const graph *given)
{
    g->reading = given->reading;
    g->reading.directed = has_direction(given);
    g->bytes_beside += graph_bytes(given) + (double)(g->listed->edge_count * sizeof(uint64_t));
    if (given->turn_count > 0)
        return;
    g->magnitude_sum = given->magnitude_sum;
    for (uint32_t i = 0; i < g->cost_count; i++)
        g->costs[i].sum = given->costs[i].sum;
}

static apsp_status build(zoning *z, double memory)
{
    const graph *given = z->given;
    graph *g = &z->made->graph;
    if (given->turn_count > 0)
        TRY(expand_junctions(&z->junctions, given, z->made->barred, memory, z->error));
    bar_zones_and_junctions(z);
    TRY(number_vertices(z));
    TRY(builder_expect_costs(&z->builder, g, given->cost_count, z->error));
    for (uint32_t i = 0; i < given->cost_count; i++) {
        g->costs[i] = given->costs[i];
        g->costs[i].lengths = NULL;
        z->builder.costs[i].tally.largest_magnitude = given->costs[i].largest;
    }
    z->builder.weight_tally.largest_magnitude = given->largest_magnitude;
    TRY(given->turn_count > 0 ? copy_ways(z) : copy_arcs(z));
    TRY(join_zones(z));
    TRY(builder_finish(&z->builder, g->labels, g, z->error));
    TRY(builder_keep(&z->builder, g, z->error));
    describe(g, given);
    return APSP_OK;
}

apsp_status zoned_create(zoned_graph *made, const graph *g, bool reversed, double memory,
                         failure *error)
{
    made->graph.labels = labels_create(error);
    made->reversed = reversed;
    zoning z = {made, g, .member_of = find_members(g, error),
                .way_in = allocate(g->arcs.vertex_count, sizeof *z.way_in, error), .error = error};
    if (z.member_of && !failed(error))
        build(&z, memory);
    expansion_free(&z.junctions);
    builder_free(&z.builder);
    free(z.member_of);
    free(z.way_in);
    return status_of(error);
}

apsp_status zoned_add_loads(const zoned_graph *z, const double *arc_loads, double *origin_loads,
                            double *vertex_loads, const work_context *context)
{
    edge_loads edges;
    spread_loads(&z->graph, arc_loads, &edges, context);
    for (size_t i = 0; i < edges.count; i++) {
        const uint32_t tail = z->reversed ? edges.heads[i] : edges.tails[i];
        if (z->origins[i] == NO_ARC)
            continue;
        origin_loads[z->origins[i]] += edges.forward[i];
        if (tail - z->first_approach < z->approach_count)
            vertex_loads[z->owners[tail]] += edges.forward[i];
    }
    free(edges.forward);
    return status_of(context->error);
}

void zoned_free(zoned_graph *z)
{
    graph_free(&z->graph);
    free(z->origins);
    free(z->owners);
    free((void *)z->barred.vertices);
    *z = (zoned_graph){0};
}
