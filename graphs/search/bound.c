/* Within a strong component, any two vertices are joined through its hub: at most the hub's
 * in-eccentricity plus its out-eccentricity. A path crosses a chain of components, so the heaviest
 * chain, with its joining arcs, bounds every distance. */
#include "graphs/search/bound.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/core/components.h"
#include "graphs/core/scale.h"
#include "graphs/dense/shortlist.h"
#include "graphs/dense/survey.h"
#include "graphs/search/dijkstra.h"

static weight larger(weight a, weight b)
{
    return a.units > b.units ? a : b;
}

static weight smaller(weight a, weight b)
{
    return a.units < b.units ? a : b;
}

/* A shortest path has under n arcs; in a complete network one will do. */
static weight longest_by_hops(const network *net, weight heaviest)
{
    const uint64_t others = net->vertex_count - 1;
    const uint64_t hops = net->arc_count == others * net->vertex_count ? 1 : others;
    return net->exact
               ? (weight){.units = (int64_t)MIN((wide_integer)heaviest.units * hops, INFINITY_I64)}
               : (weight){.real = heaviest.real * (double)hops};
}

/* Nor does it take any edge twice. */
static weight bound_by_total(const network *net, weight heaviest, long double total)
{
    return smaller(longest_by_hops(net, heaviest),
                   net->exact ? (weight){.units = (int64_t)MIN(total, INFINITY_I64)}
                              : (weight){.real = (double)MIN(total, DBL_MAX)});
}

static weight bound_by_counting(const network *net, bool symmetric)
{
    weight heaviest = {0};
    wide_integer units = 0;
    double reals = 0;
    for (uint64_t arc = 0; arc < net->arc_count; arc++) {
        heaviest = larger(heaviest, net->weights[arc]);
        if (net->exact)
            units += net->weights[arc].units;
        else
            reals += net->weights[arc].real;
    }
    return bound_by_total(net, heaviest, ((long double)units + reals) / (symmetric ? 2 : 1));
}

/* The survey from before scaling will do, unless the total has to be known exactly. */
static apsp_status bound_by_survey(const network *net, bool symmetric, weight *bound,
                                   const work_context *context)
{
    arc_survey arcs = net->dense->survey;
    const int copies = symmetric ? 2 : 1;
    if (net->exact && !net->dense_heights) {
        const int64_t heaviest =
            scaled_units(arcs.largest, dense_has_integers(net->dense), net->dense_places);
        *bound = longest_by_hops(net, (weight){.units = heaviest});
        if (arcs.sum * power_of_ten(net->dense_places) / copies >= 1.001L * bound->units)
            return APSP_OK;
    }
    if (net->exact || net->dense_heights)
        TRY(survey_arcs(net, &arcs, context));
    *bound = bound_by_total(net, arcs.largest, arcs.sum / copies);
    return APSP_OK;
}

typedef struct {
    const network *net;
    network reversed;
    components parts;
    uint32_t *hubs;
    dijkstra searches[2]; /* from the hubs, and to them */
    bool symmetric, roughly;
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

static void prepare_searches(void *state, int worker, size_t backward)
{
    (void)worker;
    hub_search *s = state;
    if (dijkstra_create(&s->searches[backward], s->net->vertex_count, s->error) != APSP_OK)
        return;
    if (backward)
        network_reverse(s->net, &s->reversed, s->error);
    else if ((s->symmetric ? find_connected : find_components)(s->net, &s->parts, s->error) ==
                 APSP_OK &&
             (s->hubs = allocate(s->parts.count, sizeof *s->hubs, s->error)))
        choose_hubs(s);
}

/* Any routes bound the distances. Those of a breadth-first search take a fraction of the time. */
static void flood(const hub_search *s, const network *net, weight *lengths, uint32_t *queue)
{
    enum { AHEAD = 8 };
    const weight infinity = weight_infinity(net->exact);
    uint32_t count = 0;
    for (uint32_t v = 0; v < net->vertex_count; v++)
        lengths[v] = infinity;
    for (; count < s->parts.count; count++)
        lengths[queue[count] = s->hubs[count]].units = 0;
    for (uint32_t next = 0; next < count && count < net->vertex_count; next++) {
        const uint32_t tail = queue[next];
        if (next + 2 * AHEAD < count) {
            __builtin_prefetch(&net->first[queue[next + 2 * AHEAD]]);
            __builtin_prefetch(&net->heads[net->first[queue[next + AHEAD]]]);
            __builtin_prefetch(&net->weights[net->first[queue[next + AHEAD]]]);
        }
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            const uint32_t head = net->heads[arc];
            const weight through = weight_add(lengths[tail], net->weights[arc], net->exact);
            if (through.units >= lengths[head].units ||
                (!s->symmetric && s->parts.of_vertex[head] != s->parts.of_vertex[tail]))
                continue;
            if (lengths[head].units == infinity.units)
                queue[count++] = head;
            lengths[head] = through;
        }
    }
}

static void search_from_hubs(void *state, int worker, size_t backward)
{
    (void)worker;
    hub_search *s = state;
    const network *net = backward ? &s->reversed : s->net;
    dijkstra *search = &s->searches[backward];
    if (s->roughly)
        flood(s, net, search->distances, search->reached);
    else
        dijkstra_run(search, net, s->hubs, s->parts.count,
                     (search_limits){.regions = s->parts.of_vertex});
}

/* onward[c] becomes the most that a path needs from the hub of component c on. */
static weight heaviest_chain(const hub_search *s, const weight *to_hub, weight *onward)
{
    const network *net = s->net;
    const weight *from_hub = s->searches[0].distances;
    const uint32_t *part = s->parts.of_vertex;
    for (uint32_t i = 0; i < net->vertex_count; i++) {
        const uint32_t tail = s->symmetric ? i : s->parts.members[i];
        weight beyond = {0};
        for (uint64_t arc = net->first[tail]; !s->symmetric && arc < net->first[tail + 1]; arc++) {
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

static apsp_status bound_by_hubs(hub_search *s, weight *bound, const work_context *context)
{
    weight *onward = allocate_zeroed(s->parts.count, sizeof *onward, s->error);
    if (run_in_parallel(context, NULL, s->symmetric ? 1 : 2, search_from_hubs, s) == APSP_OK)
        *bound = smaller(*bound, heaviest_chain(s, s->searches[!s->symmetric].distances, onward));
    free(onward);
    return status_of(s->error);
}

/* Whether shortest routes, which may be several times shorter, could allow a narrower type. */
static bool may_narrow(weight bound)
{
    enum { SLACK = 3 };
    const int64_t limits[] = {INFINITY_U16, INFINITY_I32};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (bound.units >= limits[i] && bound.units / SLACK < limits[i])
            return true;
    return bound.units > INT64_C(1) << DBL_MANT_DIG;
}

/* Then the routes of a breadth-first search are the shortest. */
static bool has_equal_weights(const network *net)
{
    uint64_t arc = 1;
    while (arc < net->arc_count && net->weights[arc].units == net->weights[0].units)
        arc++;
    return arc >= net->arc_count;
}

static apsp_status tighten(const network *net, bool symmetric, weight *bound,
                           const work_context *context)
{
    enum { QUICKLY_SEARCHED = 1 << 17 };
    hub_search s = {net, .symmetric = symmetric, .error = context->error};
    const bool equal = has_equal_weights(net);
    s.roughly = equal || (net->exact && net->vertex_count > QUICKLY_SEARCHED);
    if (run_in_parallel(context, NULL, symmetric ? 1 : 2, prepare_searches, &s) == APSP_OK &&
        bound_by_hubs(&s, bound, context) == APSP_OK && s.roughly && !equal && may_narrow(*bound)) {
        s.roughly = false;
        bound_by_hubs(&s, bound, context);
    }
    components_free(&s.parts);
    network_free(&s.reversed);
    dijkstra_free(&s.searches[0]);
    dijkstra_free(&s.searches[1]);
    free(s.hubs);
    return status_of(s.error);
}

/* Takes vertex 0 for the hub of all. */
static const uint32_t DENSE_HUB = 0;

static apsp_status search_from_dense_hub(void *search, const network *net, failure *error)
{
    (void)error;
    dijkstra_run(search, net, &DENSE_HUB, 1, (search_limits){0});
    return APSP_OK;
}

static weight dense_eccentricity(const network *net, const work_context *context)
{
    weight farthest = {0};
    dijkstra search;
    shortlist list = {.whole = *net};
    if (dijkstra_create(&search, net->vertex_count, context->error) == APSP_OK &&
        shortlist_search(&list, DENSE_HUB, search_from_dense_hub, &search, search.distances,
                         context) == APSP_OK)
        for (uint32_t v = 0; v < net->vertex_count; v++)
            farthest = larger(farthest, search.distances[v]);
    shortlist_free(&list);
    dijkstra_free(&search);
    return farthest;
}

/* Transposing the view and negating the heights turns its arcs around. */
static weight dense_in_eccentricity(const network *net, const work_context *context)
{
    const dense_weights transposed = dense_transposed(net->dense);
    weight *negated = allocate(net->vertex_count, sizeof *negated, context->error);
    if (!negated)
        return (weight){0};
    for (uint32_t v = 0; net->dense_heights && v < net->vertex_count; v++)
        negated[v].units = -net->dense_heights[v].units;
    network reversed = *net;
    reversed.dense = &transposed;
    reversed.dense_heights = net->dense_heights ? negated : NULL;
    const weight farthest = dense_eccentricity(&reversed, context);
    free(negated);
    return farthest;
}

/* Gains nothing unless the network is strongly connected. */
static apsp_status tighten_dense(const network *net, bool symmetric, weight *bound,
                                 const work_context *context)
{
    const weight from_hub = dense_eccentricity(net, context);
    if (from_hub.units < bound->units) {
        const weight to_hub = symmetric ? from_hub : dense_in_eccentricity(net, context);
        *bound = smaller(*bound, weight_add(to_hub, from_hub, true));
    }
    return status_of(context->error);
}

apsp_status bound_distances(const network *net, bool symmetric, weight wanted, bool brief,
                            weight *bound, const work_context *context)
{
    if (net->dense)
        TRY(bound_by_survey(net, symmetric, bound, context));
    else
        *bound = bound_by_counting(net, symmetric);
    /* A dense network is slow to search, so only exactness or a wide type is worth it; and below
     * this there is no narrower type, and statistics have a bin for each distance. */
    enum { TIGHT_ENOUGH = 8000 };
    const bool will_do = brief && weight_as_double(*bound, net->exact) < 0x1p52;
    if (!will_do && net->dense && net->exact && bound->units >= INFINITY_I32)
        TRY(tighten_dense(net, symmetric, bound, context));
    else if (!will_do && !net->dense &&
             (!net->exact || MIN(bound->units, wanted.units) > TIGHT_ENOUGH))
        TRY(tighten(net, symmetric, bound, context));
    if (!net->exact)
        bound->real *= 1.001; /* more than any rounding in the sums above */
    return APSP_OK;
}
