#include "graphs/transforms/zoned.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/arcs.h"

/* For each vertex, the zone that it is a member of, or NO_VERTEX. The caller frees it. */
static uint32_t *find_members(const graph *g, failure *error)
{
    const uint32_t n = g->arcs.vertex_count, *zone_of = g->nodes.zone_of;
    uint32_t *member_of = allocate_zeroed(place_limit(g), sizeof *member_of, error);
    if (!member_of)
        return NULL;
    uint32_t *has_centroid = member_of + n;
    for (uint32_t v = 0; v < n; v++)
        if (zone_of[v] != NO_VERTEX)
            has_centroid[zone_of[v]] |= g->nodes.is_centroid[v];
    for (uint32_t v = 0; v < n; v++)
        member_of[v] =
            zone_of[v] != NO_VERTEX && (g->nodes.is_centroid[v] || !has_centroid[zone_of[v]])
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
            (!through_zones && (g->nodes.is_centroid[v] || v < g->first_through)))
            barred[z->barred.count++] = v;
    free(member_of);
    free(is_listed);
    return status_of(error);
}

typedef struct {
    uint32_t tail, head;
    weight length;
    uint64_t given;
} zoned_arc;

typedef struct {
    const graph *given;
    uint32_t *member_of;
    uint32_t *way_in; /* of each barred member, else NO_VERTEX; its way out is the next vertex */
    zoned_arc *arcs;
    size_t count, capacity;
    failure *error;
} zoning;

static void add_arc(zoning *z, zoned_arc arc)
{
    if (arc.tail != NO_VERTEX && arc.head != NO_VERTEX &&
        reserve(&z->arcs, &z->capacity, z->count + 1, sizeof *z->arcs, z->error) == APSP_OK)
        z->arcs[z->count++] = arc;
}

static void list_arcs(zoning *z)
{
    const network *net = &z->given->arcs;
    uint64_t given = 0;
    arc_buffer buffer;
    for (uint32_t v = 0; v < net->vertex_count && !failed(z->error); v++) {
        const uint32_t in = z->way_in[v], out = in == NO_VERTEX ? NO_VERTEX : in + 1;
        EACH_ARC (arc, net, v, &buffer) {
            const uint32_t tails[] = {v, out}, heads[] = {arc.head, z->way_in[arc.head]};
            for (int i = 0; i < 4; i++)
                add_arc(z, (zoned_arc){tails[i / 2], heads[i % 2], arc.length, given});
            given++;
        }
        if (z->member_of[v] == NO_VERTEX)
            continue;
        const uint32_t zone = net->vertex_count + z->member_of[v],
                       ends[][2] = {{v, zone}, {zone, v}, {in, zone}, {zone, out}};
        for (size_t i = 0; i < COUNT_OF(ends); i++)
            add_arc(z, (zoned_arc){ends[i][0], ends[i][1], .given = NO_ARC});
    }
}

static int by_tail_and_head(const void *left, const void *right)
{
    const zoned_arc *a = left, *b = right;
    return a->tail != b->tail ? (a->tail > b->tail) - (a->tail < b->tail)
                              : (a->head > b->head) - (a->head < b->head);
}

static apsp_status fill_graph(zoned_graph *made, const zoning *z)
{
    const graph *given = z->given;
    graph *g = &made->graph;
    TRY(network_create(&g->arcs, labels_count(g->labels), z->count, given->arcs.exact, z->error));
    made->given_arcs = allocate(z->count, sizeof *made->given_arcs, z->error);
    g->costs = allocate_zeroed(given->cost_count, sizeof *g->costs, z->error);
    TRY(status_of(z->error));
    for (size_t i = 0; i < z->count; i++) {
        g->arcs.first[z->arcs[i].tail + 1]++;
        g->arcs.heads[i] = z->arcs[i].head;
        g->arcs.weights[i] = z->arcs[i].length;
        made->given_arcs[i] = z->arcs[i].given;
    }
    for (uint32_t v = 0; v < g->arcs.vertex_count; v++)
        g->arcs.first[v + 1] += g->arcs.first[v];
    for (uint32_t c = 0; c < given->cost_count; c++) {
        g->costs[c] = given->costs[c];
        if (!(g->costs[c].lengths = allocate_zeroed(z->count, sizeof(weight), z->error)))
            return APSP_ERR_MACHINE;
        for (size_t i = 0; i < z->count; i++)
            if (z->arcs[i].given != NO_ARC)
                g->costs[c].lengths[i] = given->costs[c].lengths[z->arcs[i].given];
    }
    return APSP_OK;
}

/* A way in or out has its member's label. */
static apsp_status number_vertices(zoned_graph *made, zoning *z)
{
    const graph *given = z->given;
    const uint32_t n = given->arcs.vertex_count, limit = place_limit(given);
    label_set *labels = made->graph.labels;
    memset(z->way_in, 0xff, n * sizeof *z->way_in);
    for (uint32_t v = 0; v < limit; v++) {
        made->numbers[v] = v;
        TRY(labels_append(labels, place_text(given, v), z->error));
    }
    for (uint32_t i = 0; i < made->barred.count; i++) {
        const uint32_t v = made->barred.vertices[i];
        if (z->member_of[v] == NO_VERTEX)
            continue;
        z->way_in[v] = labels_count(labels);
        for (int way = 0; way < 2; way++)
            TRY(labels_append(labels, labels_text(given->labels, v), z->error));
    }
    for (uint32_t zone = n; zone < limit; zone++)
        ((uint32_t *)made->barred.vertices)[made->barred.count++] = zone;
    return APSP_OK;
}

apsp_status zoned_create(zoned_graph *made, const graph *g, failure *error)
{
    made->graph = (graph){.cost_count = g->cost_count,
                          .labels = labels_create(error),
                          .reading = g->reading,
                          .largest_magnitude = g->largest_magnitude,
                          .magnitude_sum = g->magnitude_sum};
    made->numbers = allocate(place_limit(g), sizeof *made->numbers, error);
    zoning z = {g, find_members(g, error), allocate(g->arcs.vertex_count, sizeof *z.way_in, error),
                .error = error};
    if (z.member_of && !failed(error) && number_vertices(made, &z) == APSP_OK)
        list_arcs(&z);
    if (z.count > 0)
        qsort(z.arcs, z.count, sizeof *z.arcs, by_tail_and_head);
    if (!failed(error))
        fill_graph(made, &z);
    made->graph.added_vertices = made->graph.arcs.vertex_count - g->arcs.vertex_count;
    made->graph.bytes_beside = graph_bytes(g) + (double)(z.count * sizeof *made->given_arcs);
    free(z.member_of);
    free(z.way_in);
    free(z.arcs);
    return status_of(error);
}

void zoned_free(zoned_graph *z)
{
    graph_free(&z->graph);
    free(z->given_arcs);
    free(z->numbers);
    free((void *)z->barred.vertices);
    *z = (zoned_graph){0};
}
