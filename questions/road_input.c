#include "questions/road_input.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/readers/tables/costs.h"

typedef struct {
    const job *job;
    const graph_builder *edges;
    const curve_options *asked;
    apsp_curves given;
} curve_source;

static bool has_column(const curve_source *c, cost_role role)
{
    const graph *g = c->job->graph;
    return g->has_curves && *g->costs[role - COST_CAPACITY].source;
}

static double column_value(const curve_source *c, cost_role role, size_t edge)
{
    const cost_column *column = &c->edges->costs[role - COST_CAPACITY];
    return weight_as_double(column->values[edge], !column->tally.fractional);
}

/* From the caller's array, or else the option's number, or else the graph's column. */
static apsp_status take_parameter(const curve_source *c, cost_role role, apsp_array given,
                                  size_t edge, double *value)
{
    const char *flag = cost_wording(role)->flag;
    const size_t index = role - COST_CAPACITY;
    failure *error = c->job->call->context.error;
    if (!is_absent(given))
        *value = real_at(given, edge);
    else if (c->asked->is_number[index])
        *value = c->asked->numbers[index];
    else if (has_column(c, role))
        *value = column_value(c, role, edge) * (role == COST_CAPACITY && has_column(c, COST_LANES)
                                                    ? column_value(c, COST_LANES, edge)
                                                    : 1);
    else if (c->asked->columns[index])
        return FAIL(error, APSP_ERR_INPUT, "the graph was not read with %s %s", flag,
                    quote(c->asked->columns[index]).text);
    else if (role == COST_CAPACITY)
        return FAIL(error, APSP_ERR_INPUT,
                    "the edges have no capacity; give a column or a number with --capacity");
    if (*value >= 0 && *value < INFINITY)
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT, "%s[%zu] must be finite and not negative", flag + 2, edge);
}

static apsp_status take_toll(const curve_source *c, size_t edge, double *toll)
{
    failure *error = c->job->call->context.error;
    *toll = is_absent(c->given.cost) ? 0 : real_at(c->given.cost, edge);
    for (uint32_t i = 0; i < c->asked->price_count; i++) {
        if (!has_column(c, COST_PRICE + i))
            return FAIL(error, APSP_ERR_INPUT, "the graph was not read with this --cost");
        *toll += c->asked->prices[i].factor * column_value(c, COST_PRICE + i, edge);
    }
    return *toll >= 0 && *toll < INFINITY
               ? APSP_OK
               : FAIL(error, APSP_ERR_INPUT, "cost[%zu] must be finite and not negative", edge);
}

static apsp_status add_way(const curve_source *c, edge_roads *made, struct edge_way way,
                           double time)
{
    const job *j = c->job;
    const listed_edge edge = c->edges->edges[way.edge];
    const uint32_t tail = way.is_back ? edge.head : edge.tail,
                   head = way.is_back ? edge.tail : edge.head;
    double capacity = 0, alpha = 0.15, beta = 4, toll;
    TRY(take_parameter(c, COST_CAPACITY, c->given.capacity, way.edge, &capacity));
    TRY(take_parameter(c, COST_ALPHA, c->given.alpha, way.edge, &alpha));
    TRY(take_parameter(c, COST_BETA, c->given.beta, way.edge, &beta));
    TRY(take_toll(c, way.edge, &toll));
    const bool congests = time * alpha > 0 && beta > 0;
    if (congests && capacity == 0)
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "edge %zu of %zu, from %s to %s, congests but has no capacity; give it one, an "
                    "alpha of 0, or a weight of inf to close it",
                    way.edge + 1, c->edges->edge_count, quote(place_text(j->graph, edge.tail)).text,
                    quote(place_text(j->graph, edge.head)).text);
    way.time = time * (1 + (congests ? 0 : alpha));
    made->ways[made->way_count++] = way;
    made->roads.links[made->roads.link_count++] =
        (road_link){.fixed = way.time + toll,
                    .delay = congests ? time * alpha : 0,
                    .per_capacity = congests ? 1 / capacity : 0,
                    .power = congests ? beta : 4,
                    .tail = departure_of(&j->solver->problem, tail),
                    .head = head};
    return APSP_OK;
}

static void add_free_link(road_network *roads, uint32_t tail, uint32_t head)
{
    roads->links[roads->link_count++] = (road_link){.power = 4, .tail = tail, .head = head};
}

/* A barred vertex's links leave from its departure, which no link enters but its zone's. */
static void join_zones(const job *j, road_network *roads)
{
    const problem *p = &j->solver->problem;
    const network *zoned = &j->solver->zoned.graph.arcs;
    const uint32_t n = j->graph->arcs.vertex_count;
    for (uint32_t zone = n; zone < place_limit(j->graph); zone++) {
        for (uint64_t arc = zoned->first[zone]; arc < zoned->first[zone + 1]; arc++) {
            const uint32_t member = zoned->heads[arc];
            if (member >= n)
                continue;
            add_free_link(roads, departure_of(p, zone), departure_of(p, member));
            add_free_link(roads, member, zone);
            if (departure_of(p, member) != member)
                add_free_link(roads, departure_of(p, member), member);
        }
    }
}

static apsp_status take_links(const curve_source *c, edge_roads *made)
{
    failure *error = c->job->call->context.error;
    const size_t count = made->edge_count = c->edges->edge_count,
                 most = 2 * count + (c->job->graph->nodes.labels
                                         ? 3 * (size_t)c->job->graph->arcs.vertex_count
                                         : 0);
    if (most >= UINT32_MAX)
        return FAIL(error, APSP_ERR_INPUT, "an equilibrium takes fewer than 2^31 edges");
    made->roads.links = allocate(most, sizeof *made->roads.links, error);
    made->ways = allocate(2 * count, sizeof *made->ways, error);
    if (!made->roads.links || !made->ways)
        return APSP_ERR_MACHINE;
    for (size_t i = 0; i < 2 * count; i++) {
        const edge_ways ways = builder_ways(c->edges, i / 2);
        const listed_weight length = i % 2 ? ways.reverse : ways.forward;
        const double time = weight_as_double(length.value, length.whole);
        if (time < INFINITY && c->edges->edges[i / 2].tail != c->edges->edges[i / 2].head)
            TRY(add_way(c, made, (struct edge_way){i / 2, .is_back = i % 2}, time));
    }
    join_zones(c->job, &made->roads);
    for (uint32_t i = 0; i < made->roads.link_count; i++)
        price_link(&made->roads.links[i]);
    return APSP_OK;
}

static apsp_status take_demand(const instance *in, road_network *roads, failure *error)
{
    const network *table = &in->trips.table;
    TRY(network_create(&roads->trips, table->vertex_count, table->arc_count, false, error));
    if (!(roads->origins = allocate(table->vertex_count, sizeof *roads->origins, error)))
        return APSP_ERR_MACHINE;
    for (uint32_t row = 0; row < table->vertex_count; row++) {
        roads->origins[row] = departure_of_row(&in->problem, row);
        roads->trips.first[row + 1] = table->first[row + 1];
    }
    for (uint64_t i = 0; i < table->arc_count; i++) {
        roads->trips.heads[i] = listed_vertex(in->problem.targets, table->heads[i]);
        roads->trips.weights[i].real = as_given(&in->trips, table->weights[i].real);
    }
    return APSP_OK;
}

apsp_status take_roads(const job *j, const graph_builder *edges, edge_roads *made)
{
    failure *error = j->call->context.error;
    const curve_source c = {j, edges, &j->call->chosen.reading.curves,
                            j->input.curves ? *j->input.curves : (apsp_curves){0}};
    const apsp_array arrays[] = {c.given.capacity, c.given.alpha, c.given.beta, c.given.cost};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        if (is_absent(arrays[i]))
            continue;
        TRY(check_weights(arrays[i], c.given.edge_count, "each of the curves", error));
        if (c.given.edge_count != edges->edge_count)
            return FAIL(error, APSP_ERR_INPUT,
                        "the curves are for %zu edges, but the graph has %zu", c.given.edge_count,
                        edges->edge_count);
    }
    made->roads.vertex_count = j->solver->problem.arcs.vertex_count;
    TRY(take_links(&c, made));
    return take_demand(j->solver, &made->roads, error);
}

void edge_roads_free(edge_roads *made)
{
    free(made->roads.links);
    network_free(&made->roads.trips);
    free(made->roads.origins);
    free(made->ways);
}
