/* Within a strong component, any two vertices are joined through its hub: at most the hub's
 * in-eccentricity plus its out-eccentricity. A path crosses a chain of components, so the heaviest
 * chain, with its joining arcs, bounds every distance. */
#include "graphs/bound.h"

#include "base/memory.h"
#include "graphs/arcs.h"
#include "graphs/components.h"
#include "graphs/dijkstra.h"

static weight larger(weight a, weight b)
{
    return a.units > b.units ? a : b;
}

static weight smaller(weight a, weight b)
{
    return a.units < b.units ? a : b;
}

/* A shortest path has under n arcs and takes no edge twice; in a complete network one will do. */
static weight bound_by_counting(const network *net, bool symmetric)
{
    weight heaviest = {0}, total = {0};
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        EACH_ARC (arc, net, tail, &buffer) {
            heaviest = larger(heaviest, arc.length);
            if (!symmetric || tail < arc.head)
                total = weight_add(total, arc.length, net->exact);
        }
    }
    const uint64_t others = net->vertex_count - 1;
    const uint64_t hops = net->arc_count == others * net->vertex_count ? 1 : others;
    const weight longest =
        net->exact
            ? (weight){.units = (int64_t)MIN((wide_integer)heaviest.units * hops, INFINITY_I64)}
            : (weight){.real = heaviest.real * (double)hops};
    return smaller(total, longest);
}

typedef struct {
    const network *net;
    components parts;
    uint32_t *hubs;
    dijkstra searches[2]; /* from the hubs, and to them */
    failure *error;
} hub_search;

static uint64_t degree(const network *net, uint32_t vertex)
{
    return net->first[vertex + 1] - net->first[vertex];
}

/* The best connected vertex tends to be a central one. */
static void choose_hubs(hub_search *s)
{
    for (uint32_t v = 0; v < s->net->vertex_count; v++)
        s->hubs[s->parts.of_vertex[v]] = v;
    for (uint32_t v = 0; v < s->net->vertex_count; v++) {
        uint32_t *hub = &s->hubs[s->parts.of_vertex[v]];
        if (degree(s->net, v) > degree(s->net, *hub))
            *hub = v;
    }
}

static void search_from_hubs(void *state, int worker, size_t backward)
{
    (void)worker;
    hub_search *s = state;
    network reversed = {0};
    if (dijkstra_create(&s->searches[backward], s->net->vertex_count, s->error) == APSP_OK &&
        (!backward || network_reverse(s->net, &reversed, s->error) == APSP_OK))
        dijkstra_run(&s->searches[backward], backward ? &reversed : s->net, s->hubs, s->parts.count,
                     s->parts.of_vertex);
    network_free(&reversed);
}

/* onward[c] becomes the most that a path needs from the hub of component c on. */
static weight heaviest_chain(const hub_search *s, const weight *to_hub, weight *onward)
{
    const network *net = s->net;
    const weight *from_hub = s->searches[0].distances;
    const uint32_t *part = s->parts.of_vertex;
    for (uint32_t i = 0; i < net->vertex_count; i++) {
        const uint32_t tail = s->parts.members[i];
        weight beyond = {0};
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            const uint32_t head = net->heads[arc];
            if (part[head] == part[tail])
                continue;
            const weight rest = weight_add(to_hub[head], onward[part[head]], net->exact);
            beyond = larger(beyond, weight_add(net->weights[arc], rest, net->exact));
        }
        onward[part[tail]] =
            larger(onward[part[tail]], weight_add(from_hub[tail], beyond, net->exact));
    }
    weight heaviest = {0};
    for (uint32_t v = 0; v < net->vertex_count; v++)
        heaviest = larger(heaviest, weight_add(to_hub[v], onward[part[v]], net->exact));
    return heaviest;
}

static apsp_status tighten(const network *net, bool symmetric, weight *bound,
                           const work_context *context)
{
    hub_search s = {.net = net, .error = context->error};
    weight *onward = NULL;
    if (find_components(net, &s.parts, s.error) == APSP_OK) {
        s.hubs = allocate(s.parts.count, sizeof *s.hubs, s.error);
        onward = allocate_zeroed(s.parts.count, sizeof *onward, s.error);
    }
    if (s.hubs && onward) {
        choose_hubs(&s);
        if (run_in_parallel(context, NULL, symmetric ? 1 : 2, search_from_hubs, &s) == APSP_OK)
            *bound = smaller(*bound, heaviest_chain(&s, s.searches[!symmetric].distances, onward));
    }
    components_free(&s.parts);
    dijkstra_free(&s.searches[0]);
    dijkstra_free(&s.searches[1]);
    free(s.hubs);
    free(onward);
    return status_of(s.error);
}

/* Takes vertex 0 for the hub of all, which gives infinity unless the network is strongly connected.
 * Transposing the view and negating the heights turns its arcs around. */
static apsp_status tighten_dense(const network *net, weight *bound, failure *error)
{
    const uint32_t n = net->vertex_count, hub = 0;
    dense_weights transposed = *net->dense;
    transposed.tail_step = net->dense->head_step;
    transposed.head_step = net->dense->tail_step;
    weight *negated = allocate(n, sizeof *negated, error);
    network views[2] = {*net, *net};
    views[1].dense = &transposed;
    views[1].dense_heights = net->dense_heights ? negated : NULL;
    dijkstra search;
    if (dijkstra_create(&search, n, error) == APSP_OK && negated) {
        for (uint32_t v = 0; net->dense_heights && v < n; v++)
            negated[v].units = -net->dense_heights[v].units;
        weight eccentricities[2] = {{0}, {0}};
        for (int view = 0; view < 2; view++) {
            dijkstra_run(&search, &views[view], &hub, 1, NULL);
            for (uint32_t v = 0; v < n; v++)
                eccentricities[view] = larger(eccentricities[view], search.distances[v]);
        }
        *bound = smaller(*bound, weight_add(eccentricities[0], eccentricities[1], true));
    }
    dijkstra_free(&search);
    free(negated);
    return status_of(error);
}

apsp_status bound_distances(const network *net, bool symmetric, weight *bound,
                            const work_context *context)
{
    *bound = bound_by_counting(net, symmetric);
    /* A dense network is slow to search, so only exactness or a wide type is worth it; and below
     * u16 there is no narrower type. */
    if (net->dense && net->exact && bound->units >= INFINITY_I32)
        TRY(tighten_dense(net, bound, context->error));
    else if (!net->dense && (!net->exact || bound->units >= INFINITY_U16))
        TRY(tighten(net, symmetric, bound, context));
    if (!net->exact)
        bound->real *= 1.001; /* more than any rounding in the sums above */
    return APSP_OK;
}
