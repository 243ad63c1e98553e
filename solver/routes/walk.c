#include "solver/routes/walk.h"

#include "base/memory.h"

/* A vertex with many arcs need not try each, if the start is one arc away, or two equal ones. Gives
 * the arc that the route then takes, or NO_ARC. */
static uint64_t arc_near_start(const route_map *map, uint32_t start, walk_step head)
{
    const problem *p = map->problem;
    const network *in = &map->inward, *out = &p->arcs;
    uint64_t found = network_find_arc(in, head.vertex, start);
    if (found != NO_ARC)
        return is_tight(p->ties, (weight){0}, in->weights[found], head.distance) ? found : NO_ARC;
    const weight step = p->underlying->step;
    if (!map->any_arc_will_do || head.distance.units != weight_add(step, step, in->exact).units ||
        out->first[start + 1] - out->first[start] >
            4 * (in->first[head.vertex + 1] - in->first[head.vertex]))
        return NO_ARC;
    for (uint64_t arc = out->first[start]; found == NO_ARC && arc < out->first[start + 1]; arc++)
        found = network_find_arc(in, head.vertex, out->heads[arc]);
    return found;
}

/* Adds a step for each new tail of a tight arc into this one's vertex. Returns their end.
 * `nearest` is the least distance of the steps before this one. */
static uint32_t step_back(const walk *w, const route_map *map, prober *distances, uint32_t start,
                          uint32_t at, uint32_t count, int64_t *nearest)
{
    enum { MANY_ARCS = 32, FETCHED_TAILS = 8 };
    const network in = map->inward;
    const tie_rule ties = map->problem->ties;
    const walk_step head = w->steps[at];
    const uint32_t before = count;
    uint64_t arc = in.first[head.vertex], end = in.first[head.vertex + 1];
    const uint64_t known = end - arc > MANY_ARCS ? arc_near_start(map, start, head) : NO_ARC;
    if (known != NO_ARC)
        end = (arc = known) + 1;
    /* Where every vertex met lies further on, one of the other arcs must be tight. In exact
     * arithmetic the last then needs no test, if none before it passed. */
    const bool one_is_tight =
        in.exact && !w->wanted_hops && head.distance.units < *nearest && count == at + 1;
    *nearest = MIN(*nearest, head.distance.units);
    while (end > arc && w->met[in.heads[end - 1]])
        end--;
    for (uint64_t soon = arc; distances->foresee && soon < MIN(end, arc + FETCHED_TAILS); soon++) {
        const uint32_t tail = in.heads[soon];
        if (w->met[tail])
            continue;
        __builtin_prefetch(in.heads + in.first[tail]);
        __builtin_prefetch(in.weights + in.first[tail]);
        if (!one_is_tight || soon + 1 < end)
            distances->foresee(distances, tail);
    }
    for (; arc < end; arc++) {
        const uint32_t tail = in.heads[arc];
        if (w->met[tail] || (w->wanted_hops && w->hops[tail] != w->wanted_hops) ||
            (tail != start && !is_through_arc(&in, tail, head.vertex)))
            continue;
        const weight from = one_is_tight && count == before && arc + 1 == end
                                ? (weight){head.distance.units - in.weights[arc].units}
                                : distances->distance(distances, tail);
        if (!is_tight(ties, from, in.weights[arc], head.distance))
            continue;
        w->met[tail] = true;
        w->steps[count++] = (walk_step){from, tail, at, (uint32_t)arc};
        if (tail == start || map->any_arc_will_do)
            break;
    }
    return count;
}

static uint64_t degree(const network *net, uint32_t vertex)
{
    return net->first[vertex + 1] - net->first[vertex];
}

static void advance_from_start(walk *w, const problem *p, prober *distances)
{
    const network *out = &p->arcs;
    const uint32_t end = w->ahead_count;
    /* Near ties may take a route a little past its target's distance. */
    const weight target = w->steps->distance,
                 farthest = out->exact
                                ? target
                                : (weight){.real = 1.001 * target.real + 1e3 * p->ties.absolute};
    for (; w->ahead_level < end; w->ahead_level++) {
        const uint32_t tail = w->ahead[w->ahead_level];
        const weight from = distances->distance(distances, tail);
        for (uint64_t arc = out->first[tail]; arc < out->first[tail + 1]; arc++) {
            const uint32_t head = out->heads[arc];
            if (w->hops[head] ||
                weight_add(from, out->weights[arc], out->exact).units > farthest.units)
                continue;
            const weight to = distances->distance(distances, head);
            if (to.units == weight_infinity(out->exact).units ||
                !is_tight(p->ties, from, out->weights[arc], to))
                continue;
            w->hops[head] = w->hops[tail] + 1;
            w->ahead[w->ahead_count++] = head;
        }
    }
}

/* Before a level of the walk: has the other search advance while that is less work, and says what
 * the level's tails must be once the two have met. */
static void meet_from_start(walk *w, const route_map *map, prober *distances, uint32_t level,
                            uint32_t count)
{
    if (w->wanted_hops) {
        w->wanted_hops--;
        return;
    }
    uint64_t arcs_back = 0;
    for (uint32_t i = level; i < count; i++)
        arcs_back += degree(&map->inward, w->steps[i].vertex);
    while (w->ahead_level < w->ahead_count) {
        for (uint32_t i = level; i < count && !w->wanted_hops; i++)
            w->wanted_hops = w->hops[w->steps[i].vertex] ? w->hops[w->steps[i].vertex] - 1 : 0;
        uint64_t arcs_ahead = 0;
        for (uint32_t i = w->ahead_level; i < w->ahead_count; i++)
            arcs_ahead += degree(&map->problem->arcs, w->ahead[i]);
        if (w->wanted_hops || arcs_ahead >= arcs_back)
            return;
        advance_from_start(w, map->problem, distances);
    }
}

apsp_status walk_back(walk *w, const route_map *map, prober *distances, uint32_t start,
                      walk_step target, uint32_t *first, failure *error)
{
    const network *in = &map->inward;
    if (!w->met && !(w->met = allocate_zeroed(in->vertex_count, sizeof *w->met, error)))
        return APSP_ERR_MACHINE;
    TRY(reserve(&w->steps, &w->capacity, 1, sizeof *w->steps, error));
    if (map->zero_cycle_starts && !w->hops) {
        if (!(w->hops = allocate_zeroed(in->vertex_count, 2 * sizeof *w->hops, error)))
            return APSP_ERR_MACHINE;
        w->ahead = w->hops + in->vertex_count;
    }
    w->ahead_count = w->ahead_level = w->wanted_hops = 0;
    if (w->hops)
        w->hops[w->ahead[w->ahead_count++] = start] = 1;
    uint32_t count = 1, level_end = 0;
    int64_t nearest = INT64_MAX;
    w->steps[0] = target;
    w->met[target.vertex] = true;
    for (uint32_t at = 0; at < count && w->steps[count - 1].vertex != start; at++) {
        if (w->hops && at == level_end)
            meet_from_start(w, map, distances, at, level_end = count);
        if (w->hops && w->wanted_hops && !w->hops[w->steps[at].vertex])
            continue;
        const size_t most = count + degree(in, w->steps[at].vertex);
        if (most > w->capacity &&
            reserve(&w->steps, &w->capacity, most, sizeof *w->steps, error) != APSP_OK)
            break;
        count = step_back(w, map, distances, start, at, count, &nearest);
    }
    for (uint32_t i = 0; i < count; i++)
        w->met[w->steps[i].vertex] = false;
    for (uint32_t i = 0; i < w->ahead_count; i++)
        w->hops[w->ahead[i]] = 0;
    *first = count - 1;
    return w->steps[*first].vertex == start || failed(error) ? status_of(error)
                                                             : refuse_distances(error);
}

void walk_free(walk *w)
{
    free(w->steps);
    free(w->met);
    free(w->hops);
}
