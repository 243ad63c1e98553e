#include "graphs/search/eccentricity.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/components.h"
#include "graphs/core/labels.h"

typedef struct {
    diameter_search *d;
    network reversed;
    dijkstra from_pivot, to_pivot;
    weight infinity;
    bool stopped;

    /* By vertex, of its distance to its farthest target: what it does not pass, and a guess. The
     * guess is infinite once it has been a pivot. */
    weight *upper, *lower;
    uint32_t *members; /* of the strong component in hand, if the network is symmetric */

    /* Unless it is symmetric: its strong components, the largest of them, and for each the longest
     * that a route from it can be without entering the largest. */
    components parts;
    uint32_t giant;
    weight *avoiding;
} bounding;

static weight longer(weight a, weight b)
{
    return a.units > b.units ? a : b;
}

static uint64_t degree(const network *net, uint32_t vertex)
{
    return net->first[vertex + 1] - net->first[vertex];
}

static void close_source(diameter_search *d, uint32_t vertex)
{
    d->open_count -= d->open[vertex] != NO_VERTEX;
    d->open[vertex] = NO_VERTEX;
}

static void close_if_bounded(const bounding *b, uint32_t vertex)
{
    if (b->d->best_source != NO_VERTEX && b->upper[vertex].units <= b->d->best.units)
        close_source(b->d, vertex);
}

/* The distance to the farthest of the targets, leaving one out; or a negative one if there is none.
 */
static weight farthest_target(const bounding *b, uint32_t left_out, bool only_open)
{
    for (uint32_t i = b->from_pivot.reached_count; i-- > 0;) {
        const uint32_t v = b->from_pivot.reached[i];
        if (v != left_out && b->d->is_target[v] && (!only_open || b->d->open[v] != NO_VERTEX))
            return b->from_pivot.distances[v];
    }
    return (weight){.units = -1};
}

static void search_from(bounding *b, uint32_t pivot)
{
    diameter_search *d = b->d;
    search_limits limits = d->limits;
    limits.inward = &b->reversed;
    dijkstra_run(&b->from_pivot, d->net, &pivot, 1, limits);
    const weight own = farthest_target(b, d->open[pivot], false);
    if (d->open[pivot] != NO_VERTEX && own.units >= 0 &&
        (d->best_source == NO_VERTEX || own.units > d->best.units)) {
        d->best_source = pivot;
        d->best = own;
    }
    close_source(d, pivot);
    limits.inward = d->net;
    if (!d->symmetric)
        dijkstra_run(&b->to_pivot, &b->reversed, &pivot, 1, limits);
}

/* Where sources are targets, a pair of which either has been ruled out is no longer than the best.
 */
static void bound_by_pivot(bounding *b, uint32_t pivot, const uint32_t *members)
{
    const diameter_search *d = b->d;
    const bool exact = d->net->exact;
    const dijkstra *to_pivot = d->symmetric ? &b->from_pivot : &b->to_pivot;
    const uint32_t *part = b->parts.of_vertex,
                   *reaching = d->symmetric && !d->cuts_off ? members : to_pivot->reached;
    const weight zero = {0}, farthest = longer(zero, farthest_target(b, NO_VERTEX, false)),
                 onward = longer(zero, farthest_target(b, NO_VERTEX, d->mirrored));
    for (uint32_t i = 0; i < to_pivot->reached_count; i++) {
        const uint32_t v = reaching[i];
        const weight there = to_pivot->distances[v], back = b->from_pivot.distances[v];
        weight upper = weight_add(there, onward, exact);
        if (part && part[v] != part[pivot])
            upper = part[pivot] == b->giant ? longer(upper, b->avoiding[part[v]]) : b->infinity;
        if (!d->cuts_off)
            b->upper[v].units = MIN(b->upper[v].units, upper.units);
        const weight past = back.units >= farthest.units ? zero
                            : exact ? (weight){.units = farthest.units - back.units}
                                    : (weight){.real = farthest.real - back.real};
        b->lower[v] = longer(b->lower[v], longer(past, d->is_target[pivot] ? there : zero));
    }
    b->lower[pivot] = b->infinity;
}

/* Closes what it can of the members, and gives the next pivot; or NO_VERTEX if none is open. */
static uint32_t choose_pivot(const bounding *b, const uint32_t *members, uint32_t count,
                             bool central)
{
    const network *net = b->d->net;
    uint32_t farthest = NO_VERTEX, middle = members[0];
    for (const uint32_t *v = members; v < members + count; v++) {
        const int64_t nearer = b->lower[middle].units - b->lower[*v].units;
        if (central && (nearer > 0 || (nearer == 0 && degree(net, *v) > degree(net, middle))))
            middle = *v;
        if (b->d->open[*v] != NO_VERTEX)
            close_if_bounded(b, *v);
        if (b->d->open[*v] == NO_VERTEX)
            continue;
        if (farthest == NO_VERTEX || b->upper[*v].units > b->upper[farthest].units ||
            (b->upper[*v].units == b->upper[farthest].units &&
             degree(net, *v) < degree(net, farthest)))
            farthest = *v;
    }
    return central && farthest != NO_VERTEX && b->lower[middle].units != b->infinity.units
               ? middle
               : farthest;
}

/* In ascending order if they are many, so that passes over them run through memory. */
static uint32_t list_reached(const bounding *b, uint32_t *vertices)
{
    const uint32_t count = b->from_pivot.reached_count;
    if (count < b->d->net->vertex_count / 4)
        memcpy(vertices, b->from_pivot.reached, count * sizeof *vertices);
    else
        for (uint32_t v = 0, listed = 0; listed < count; v++) {
            vertices[listed] = v;
            listed += b->from_pivot.distances[v].units != b->infinity.units;
        }
    return count;
}

/* Without members, they are what the first pivot reaches. */
static void settle_component(bounding *b, uint32_t pivot, const uint32_t *members, uint32_t count)
{
    diameter_search *d = b->d;
    for (bool central = false; pivot != NO_VERTEX && !b->stopped; central = !central) {
        search_from(b, pivot);
        if (!members) {
            count = list_reached(b, b->members);
            members = b->members;
        }
        bound_by_pivot(b, pivot, members);
        pivot = choose_pivot(b, members, count, central);
        b->stopped =
            !d->goes_on(d->state, b->from_pivot.reached_count + (double)b->to_pivot.reached_count,
                        d->open_count);
    }
}

static uint32_t best_connected(const network *net, const uint32_t *vertices, uint32_t count)
{
    uint32_t best = vertices ? vertices[0] : 0;
    for (uint32_t i = 0; i < count; i++)
        if (degree(net, vertices ? vertices[i] : i) > degree(net, best))
            best = vertices ? vertices[i] : i;
    return best;
}

static void settle_symmetric(bounding *b)
{
    const diameter_search *d = b->d;
    settle_component(b, best_connected(d->net, NULL, d->net->vertex_count), NULL, 0);
    for (uint32_t v = 0; v < d->net->vertex_count && d->open_count > 0 && !b->stopped; v++) {
        if (d->open[v] != NO_VERTEX)
            close_if_bounded(b, v);
        if (d->open[v] != NO_VERTEX)
            settle_component(b, v, NULL, 0);
    }
}

static uint32_t component_size(const bounding *b, uint32_t first)
{
    const uint32_t *members = b->parts.members, *part = b->parts.of_vertex;
    uint32_t end = first;
    while (end < b->d->net->vertex_count && part[members[end]] == part[members[first]])
        end++;
    return end - first;
}

/* A route leaves each vertex of a component at most once. Returns whether it can reach the giant,
 * past which this is no bound on its own. */
static bool bound_avoiding_giant(bounding *b, const uint32_t *members, uint32_t count,
                                 const bool *reaches_giant)
{
    const network *net = b->d->net;
    const uint32_t *part = b->parts.of_vertex, own = part[members[0]];
    weight within = {0}, beyond = {0};
    bool reaches = own == b->giant;
    for (const uint32_t *v = members; v < members + count && own != b->giant; v++) {
        weight heaviest = {0};
        for (uint64_t arc = net->first[*v]; arc < net->first[*v + 1]; arc++) {
            const uint32_t next = part[net->heads[arc]];
            reaches |= reaches_giant[next];
            if (next == own)
                heaviest = longer(heaviest, net->weights[arc]);
            else if (next != b->giant)
                beyond =
                    longer(beyond, weight_add(net->weights[arc], b->avoiding[next], net->exact));
        }
        within = weight_add(within, heaviest, net->exact);
    }
    b->avoiding[own] = weight_add(within, beyond, net->exact);
    for (const uint32_t *v = members; v < members + count && !reaches; v++)
        b->upper[*v].units = MIN(b->upper[*v].units, b->avoiding[own].units);
    return reaches;
}

static void settle_from(bounding *b, uint32_t first)
{
    const uint32_t *members = b->parts.members + first, count = component_size(b, first);
    if (choose_pivot(b, members, count, false) != NO_VERTEX || b->d->best_source == NO_VERTEX)
        settle_component(b, best_connected(b->d->net, members, count), members, count);
}

/* A small component's sources are no quicker to bound than to solve. */
static apsp_status settle_directed(bounding *b, failure *error)
{
    enum { WORTH_BOUNDING = 64 };
    const uint32_t n = b->d->net->vertex_count;
    TRY(find_components(b->d->net, &b->parts, error));
    TRY(network_reverse(b->d->net, &b->reversed, error));
    TRY(dijkstra_create(&b->to_pivot, n, error));
    if (!(b->avoiding = allocate_zeroed(b->parts.count, sizeof(weight) + sizeof(bool), error)))
        return APSP_ERR_MACHINE;
    bool *reaches_giant = (bool *)(b->avoiding + b->parts.count);
    const uint32_t *members = b->parts.members;
    uint32_t giant_first = 0;
    for (uint32_t first = 0, size, most = 0; first < n; first += size) {
        if ((size = component_size(b, first)) > most) {
            most = size;
            giant_first = first;
        }
    }
    b->giant = b->parts.of_vertex[members[giant_first]];
    for (uint32_t first = 0, size; first < n; first += size)
        reaches_giant[b->parts.of_vertex[members[first]]] = bound_avoiding_giant(
            b, members + first, size = component_size(b, first), reaches_giant);
    settle_from(b, giant_first);
    for (uint32_t first = 0, size; first < n && !b->stopped; first += size)
        if ((size = component_size(b, first)) >= WORTH_BOUNDING && first != giant_first)
            settle_from(b, first);
    return APSP_OK;
}

apsp_status rule_out_sources(diameter_search *d, failure *error)
{
    const uint32_t n = d->net->vertex_count;
    bounding b = {d, network_borrow(d->net), .infinity = weight_infinity(d->net->exact),
                  .upper = allocate(n, 2 * sizeof(weight) + sizeof(uint32_t), error)};
    d->best_source = NO_VERTEX;
    if (b.upper && dijkstra_create(&b.from_pivot, n, error) == APSP_OK) {
        b.lower = b.upper + n;
        b.members = (uint32_t *)(b.lower + n);
        for (uint32_t v = 0; v < n; v++) {
            b.upper[v] = d->cuts_off ? d->limits.farthest : b.infinity;
            b.lower[v].units = 0;
        }
        if (d->symmetric)
            settle_symmetric(&b);
        else
            settle_directed(&b, error);
        for (uint32_t v = 0; v < n && d->open_count > 0; v++)
            close_if_bounded(&b, v);
    }
    dijkstra_free(&b.from_pivot);
    dijkstra_free(&b.to_pivot);
    network_free(&b.reversed);
    components_free(&b.parts);
    free(b.avoiding);
    free(b.upper);
    return status_of(error);
}
