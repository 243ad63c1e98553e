#include "graphs/transforms/junctions.h"

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    expansion *made;
    const graph *given;
    const graph_builder *edges;
    size_t *first_turn; /* of those from each way */
    bool *is_barred;
    uint32_t *approach_counts; /* of each vertex */
    failure *error;
} expanding;

static uint32_t add_vertex(expansion *e, uint32_t owner, size_t way)
{
    e->owners[e->vertex_count] = owner;
    e->ways[e->vertex_count] = way;
    return e->vertex_count++;
}

static void find_junctions(const expanding *x)
{
    const graph *g = x->given;
    for (const turn *t = g->turns; t < g->turns + g->turn_count; t++) {
        const uint32_t via = way_tail(x->edges, t->to);
        x->made->is_junction[via] |=
            !x->is_barred[via] && way_is_open(x->edges, t->from) && way_is_open(x->edges, t->to);
        x->first_turn[t->from + 1]++;
    }
    for (size_t way = 0; way < 2 * x->edges->edge_count; way++)
        x->first_turn[way + 1] += x->first_turn[way];
}

static bool have_same_turns(const expanding *x, size_t way, size_t other)
{
    const size_t *first = x->first_turn, count = first[way + 1] - first[way];
    const turn *a = x->given->turns + first[way], *b = x->given->turns + first[other];
    bool same = count == first[other + 1] - first[other];
    for (size_t i = 0; same && i < count; i++)
        same = a[i].to == b[i].to && same_weight(a[i].penalty, b[i].penalty);
    return same;
}

/* Sharing an approach also keeps parallel edges one step of a route, as they are without turns. */
static uint32_t approach_of(const expanding *x, size_t way, uint32_t first_approach)
{
    expansion *e = x->made;
    for (uint32_t approach = first_approach; approach < e->vertex_count; approach++)
        if (have_same_turns(x, way, e->ways[approach]))
            return approach;
    return add_vertex(e, way_head(x->edges, way), way);
}

static void number_vertices(const expanding *x)
{
    expansion *e = x->made;
    const uint32_t limit = place_limit(x->given);
    for (uint32_t v = 0; v < limit; v++)
        add_vertex(e, v, NO_WAY);
    for (uint32_t v = 0; v < x->given->arcs.vertex_count; v++) {
        const uint32_t first_approach = e->vertex_count;
        for (size_t i = e->index.first[v]; i < e->index.first[v + 1]; i++) {
            const size_t way = e->index.ways[i] ^ 1;
            e->arrives[way] = !way_is_open(x->edges, way) ? NO_VERTEX
                              : e->is_junction[v]         ? approach_of(x, way, first_approach)
                                                          : v;
        }
        x->approach_counts[v] = e->vertex_count - first_approach;
    }
    e->first_departure = e->vertex_count;
    for (uint32_t v = 0; v < limit; v++)
        e->departures[v] = x->is_barred[v] || e->is_junction[v] ? add_vertex(e, v, NO_WAY) : v;
    e->first_exit = e->vertex_count;
    for (size_t way = 0; way < 2 * x->edges->edge_count; way++) {
        const uint32_t tail = way_tail(x->edges, way);
        e->leaves[way] = e->arrives[way] == NO_VERTEX ? NO_VERTEX
                         : e->is_junction[tail]       ? add_vertex(e, tail, way)
                                                      : e->departures[tail];
    }
}

static void add_link(const expanding *x, junction_link link)
{
    expansion *e = x->made;
    if (link.head != NO_VERTEX && !is_no_edge(link.penalty) &&
        reserve(&e->links, &e->link_capacity, e->link_count + 1, sizeof link, x->error) == APSP_OK)
        e->links[e->link_count++] = link;
}

static void link_approach(const expanding *x, uint32_t approach)
{
    const expansion *e = x->made;
    const uint32_t via = e->owners[approach];
    const turn *next = x->given->turns + x->first_turn[e->ways[approach]],
               *end = x->given->turns + x->first_turn[e->ways[approach] + 1];
    add_link(x, (junction_link){approach, via, whole_weight(0)});
    for (size_t i = e->index.first[via]; i < e->index.first[via + 1]; i++) {
        const size_t way = e->index.ways[i];
        add_link(
            x, (junction_link){approach, e->leaves[way],
                               next < end && next->to == way ? next++->penalty : whole_weight(0)});
    }
}

/* A junction's links may number the square of its edges. */
static apsp_status check_memory(const expanding *x, double memory)
{
    const expansion *e = x->made;
    double links = 0;
    for (uint32_t v = e->first_exit; v < e->vertex_count; v++)
        links += x->approach_counts[e->owners[v]];
    const double needed =
        links * sizeof(junction_link) + builder_bytes(links, 0, x->given->cost_count);
    if (needed <= memory)
        return APSP_OK;
    return FAIL(x->error, APSP_ERR_MACHINE,
                "the junctions of --turns need %s of memory, but only %s is available (--memory)",
                format_bytes(needed).text, format_bytes(memory).text);
}

static apsp_status expand(const expanding *x, vertex_list barred, double memory)
{
    expansion *e = x->made;
    for (uint32_t i = 0; i < barred.count; i++)
        x->is_barred[barred.vertices[i]] = true;
    find_junctions(x);
    number_vertices(x);
    TRY(check_memory(x, memory));
    for (uint32_t v = place_limit(x->given); v < e->first_departure && !failed(x->error); v++)
        link_approach(x, v);
    for (uint32_t v = e->first_exit; v < e->vertex_count; v++)
        add_link(x, (junction_link){e->departures[e->owners[v]], v, whole_weight(0)});
    return status_of(x->error);
}

apsp_status expand_junctions(expansion *made, const graph *g, vertex_list barred, double memory,
                             failure *error)
{
    TRY(way_index_create(&made->index, g, error));
    const size_t limit = place_limit(g), ways = 2 * made->index.edges->edge_count,
                 most = 2 * (limit + ways);
    if (most > INT32_MAX)
        return FAIL(error, APSP_ERR_INPUT, "the graph has too many edges for --turns");
    made->is_junction = allocate_zeroed(limit, sizeof *made->is_junction, error);
    made->departures = allocate(limit, sizeof *made->departures, error);
    made->leaves = allocate(ways, sizeof *made->leaves, error);
    made->arrives = allocate(ways, sizeof *made->arrives, error);
    made->owners = allocate(most, sizeof *made->owners, error);
    made->ways = allocate(most, sizeof *made->ways, error);
    const expanding x = {made,
                         g,
                         made->index.edges,
                         allocate_zeroed(ways + 1, sizeof *x.first_turn, error),
                         allocate_zeroed(limit, sizeof *x.is_barred, error),
                         allocate(limit, sizeof *x.approach_counts, error),
                         error};
    if (!failed(error))
        expand(&x, barred, memory);
    free(x.first_turn);
    free(x.is_barred);
    free(x.approach_counts);
    return status_of(error);
}

void expansion_free(expansion *e)
{
    way_index_free(&e->index);
    free(e->is_junction);
    free(e->departures);
    free(e->leaves);
    free(e->arrives);
    free(e->owners);
    free(e->ways);
    free(e->links);
}
