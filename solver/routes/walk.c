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
    const bool one_is_tight = in.exact && head.distance.units < *nearest && count == at + 1;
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
        if (w->met[tail] || (tail != start && !is_through_arc(&in, tail, head.vertex)))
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

apsp_status walk_back(walk *w, const route_map *map, prober *distances, uint32_t start,
                      walk_step target, uint32_t *first, failure *error)
{
    const network *in = &map->inward;
    if (!w->met && !(w->met = allocate_zeroed(in->vertex_count, sizeof *w->met, error)))
        return APSP_ERR_MACHINE;
    TRY(reserve(&w->steps, &w->capacity, 1, sizeof *w->steps, error));
    uint32_t count = 1;
    int64_t nearest = INT64_MAX;
    w->steps[0] = target;
    w->met[target.vertex] = true;
    for (uint32_t at = 0; at < count && w->steps[count - 1].vertex != start; at++) {
        const size_t most =
            count + (in->first[w->steps[at].vertex + 1] - in->first[w->steps[at].vertex]);
        if (most > w->capacity &&
            reserve(&w->steps, &w->capacity, most, sizeof *w->steps, error) != APSP_OK)
            break;
        count = step_back(w, map, distances, start, at, count, &nearest);
    }
    for (uint32_t i = 0; i < count; i++)
        w->met[w->steps[i].vertex] = false;
    *first = count - 1;
    return w->steps[*first].vertex == start || failed(error) ? status_of(error)
                                                             : refuse_distances(error);
}

void walk_free(walk *w)
{
    free(w->steps);
    free(w->met);
}
