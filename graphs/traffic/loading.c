/* Putting trips on routes, and taking off what only goes round. */
#include <string.h>

#include "base/memory.h"
#include "graphs/traffic/assignment.h"

typedef struct {
    assignment *assignment;
    route_match start;
    double *unloaded; /* of each of the trips */
} loading;

static void add_flow(const assignment *a, const batch_findings *found, uint32_t origin,
                     uint32_t link, double flow)
{
    add_origin_flow(&a->origins, flows_of(&a->origins, origin), origin, link, flow);
    found->added[link] += flow;
}

/* Trips keep to the routes that are still open, in the same proportions. The share of them whose
 * routes are not stays unloaded. */
static void load_as_before(const loading *l, assigner *mine, const batch_findings *found,
                           uint32_t origin)
{
    const assignment *a = l->assignment;
    const road_network *roads = &a->network.roads;
    const uint32_t row = row_of(&a->origins, origin), start = roads->origins[row];
    const bush *b = &mine->bush;
    double *surviving = mine->surviving, *passing = mine->passing;
    recall_shares(&l->start, &a->origins, origin, mine->shares);
    list_bush(&mine->bush, &a->network, start, destinations_of(roads, row), mine->shares, 0);
    memset(mine->shares, 0, roads->link_count * sizeof *mine->shares);
    surviving[start] = 1;
    for (bush_link *each = b->links; each < b->links + b->count; each++)
        surviving[each->head] += each->flow *= surviving[each->tail];
    for (uint64_t i = roads->trips.first[row]; i < roads->trips.first[row + 1]; i++) {
        const double share = surviving[roads->trips.heads[i]],
                     loaded = l->unloaded[i] * (share > 1 - 1e-9 ? 1 : share);
        passing[roads->trips.heads[i]] += loaded;
        l->unloaded[i] -= loaded;
    }
    for (const bush_link *each = b->links + b->count; each-- > b->links;) {
        if (each->flow == 0)
            continue;
        const double flow = passing[each->head] * (each->flow / surviving[each->head]);
        passing[each->tail] += flow;
        add_flow(a, found, origin, each->link, flow);
    }
    for (const bush_link *each = b->links; each < b->links + b->count; each++)
        passing[each->head] = surviving[each->head] = 0;
    passing[start] = surviving[start] = 0;
}

static void load_batch_as_before(void *state, int worker, size_t index)
{
    const loading *l = state;
    const batch_findings *found = &l->assignment->found[index];
    for (uint32_t lane = 0; lane < l->assignment->network.batches[found->batch].count; lane++)
        load_as_before(l, &l->assignment->workers[worker], found,
                       found->batch * ORIGIN_LANES + lane);
}

/* Each route is followed back until it joins an earlier one, and is listed from there on. */
static void load_tree(const loading *l, assigner *mine, const batch_findings *found,
                      uint32_t origin)
{
    const assignment *a = l->assignment;
    const road_hierarchy *h = &a->network;
    const network *trips = &h->roads.trips;
    const origin_trees *trees = &mine->finder.trees;
    const uint32_t lane = origin % ORIGIN_LANES, row = row_of(&a->origins, origin);
    uint32_t *links = mine->bush.stack, count = 0;
    uint64_t *met = mine->bush.met;
    const uint64_t turn = met[h->roads.origins[row]] = ++mine->bush.turn;
    for (uint64_t i = trips->first[row]; i < trips->first[row + 1]; i++) {
        const uint32_t target = trips->heads[i], before = count;
        const double amount = l->unloaded[i];
        l->unloaded[i] = 0;
        if (amount == 0 || trees->distances[target][lane] == INFINITY)
            continue;
        for (uint32_t v = target; met[v] != turn; v = h->tails[links[count++]]) {
            met[v] = turn;
            links[count] = tree_link(h, trees, lane, v);
        }
        for (uint32_t near = before, far = count; near + 1 < far; near++, far--) {
            const uint32_t link = links[near];
            links[near] = links[far - 1];
            links[far - 1] = link;
        }
        mine->passing[target] += amount;
    }
    while (count-- > 0) {
        double *passing = &mine->passing[h->heads[links[count]]];
        add_flow(a, found, origin, links[count], *passing);
        mine->passing[h->tails[links[count]]] += *passing;
        *passing = 0;
    }
    mine->passing[h->roads.origins[row]] = 0;
}

static void load_trees(void *state, int worker, size_t index)
{
    const loading *l = state;
    assignment *a = l->assignment;
    const batch_findings *found = &a->found[index];
    const origin_batch *batch = &a->network.batches[found->batch];
    const uint64_t *first = a->network.roads.trips.first + batch->first_row;
    bool any = false;
    for (uint64_t i = first[0]; i < first[batch->count] && !any; i++)
        any = l->unloaded[i] > 0;
    if (any && sweep_batch(a, worker, index))
        for (uint32_t lane = 0; lane < batch->count; lane++)
            load_tree(l, &a->workers[worker], found, found->batch * ORIGIN_LANES + lane);
}

static apsp_status load_group(loading *l, size_t first, size_t count, parallel_task *task)
{
    assignment *a = l->assignment;
    TRY(run_group(a, first, count, task, l));
    count_added_flows(a, count);
    return report_progress(&a->context, "loading", (double)first / (double)a->network.batch_count);
}

/* An eighth of the origins at a time, at the costs that the earlier ones have left. */
static apsp_status load_cheapest(loading *l)
{
    assignment *a = l->assignment;
    const size_t batches = a->network.batch_count, part = divide_up(batches, 8);
    bool again = false;
    for (size_t first = 0; first < batches;) {
        const size_t count = MIN(MIN(GROUP, part - first % part), batches - first);
        if (again || first % part == 0)
            TRY(take_present_costs(a));
        TRY(load_group(l, first, count, load_trees));
        again = needs_costs_again(a, count);
        first += again ? 0 : count;
    }
    return APSP_OK;
}

apsp_status load_trips(assignment *a, const kept_routes *start)
{
    const network *trips = &a->network.roads.trips;
    const size_t batches = a->network.batch_count;
    failure *error = a->context.error;
    loading l = {a, .unloaded = allocate(trips->arc_count, sizeof *l.unloaded, error)};
    for (uint64_t i = 0; l.unloaded && i < trips->arc_count; i++)
        l.unloaded[i] = trips->weights[i].real;
    shuffle_batches(a);
    if (start && !failed(error) && match_routes(start, &a->network, &l.start, error) == APSP_OK)
        for (size_t first = 0; first < batches && !failed(error); first += GROUP)
            load_group(&l, first, MIN(GROUP, batches - first), load_batch_as_before);
    if (!failed(error))
        load_cheapest(&l);
    free(l.start.links);
    free(l.unloaded);
    return status_of(error);
}

apsp_status load_again(assignment *a)
{
    road_hierarchy *h = &a->network;
    kept_routes *routes = NULL;
    if (keep_routes(&a->origins, &routes, &a->context) == APSP_OK) {
        memset(a->origins.pool + 1, 0, a->pool_used * sizeof *a->origins.pool);
        for (uint32_t link = 0; link < h->roads.link_count; link++) {
            h->roads.links[link].flow = 0;
            for (uint32_t k = 0; k < h->roads.class_count; k++)
                h->classes[k].flows[link] = 0;
        }
        load_trips(a, routes);
    }
    kept_routes_free(routes);
    return status_of(a->context.error);
}

typedef struct {
    assignment *assignment;
    uint32_t *links, *heads, count; /* that may lie on a circle that takes no time */
} circling;

static void remove_batch_circles(void *state, int worker, size_t index)
{
    const circling *c = state;
    assignment *a = c->assignment;
    assigner *mine = &a->workers[worker];
    const batch_findings *found = &a->found[index];
    for (uint32_t lane = 0; lane < a->network.batches[found->batch].count; lane++) {
        const uint32_t origin = found->batch * ORIGIN_LANES + lane;
        const flow_row flows = flows_of(&a->origins, origin);
        for (const uint32_t *link = c->links; link < c->links + c->count; link++)
            mine->shares[*link] = flow_on(flows, *link);
        list_bush(&mine->bush, &a->network, NO_VERTEX, (vertex_list){c->heads, c->count},
                  mine->shares, a->origins.dust);
        for (const uint32_t *link = c->links; link < c->links + c->count; link++) {
            if (mine->shares[*link] != flow_on(flows, *link))
                add_flow(a, found, origin, *link, mine->shares[*link] - flow_on(flows, *link));
            mine->shares[*link] = 0;
        }
    }
}

static bool is_instant(const road_link *link, double negligible)
{
    return link->cost <= negligible && link->flow > 0;
}

apsp_status remove_circles(assignment *a, double negligible)
{
    enum { ENTERED = 1, LEFT = 2 };
    const road_hierarchy *h = &a->network;
    const size_t m = h->roads.link_count;
    circling c = {a, .links = allocate_zeroed(2 * m + h->roads.vertex_count, sizeof *c.links,
                                              a->context.error)};
    if (!c.links)
        return APSP_ERR_MACHINE;
    c.heads = c.links + m;
    uint32_t *ends = c.heads + m;
    for (uint32_t link = 0; link < m; link++) {
        ends[h->heads[link]] |= is_instant(&h->roads.links[link], negligible) * ENTERED;
        ends[h->tails[link]] |= is_instant(&h->roads.links[link], negligible) * LEFT;
    }
    for (uint32_t link = 0; link < m; link++) {
        c.links[c.count] = link;
        c.heads[c.count] = h->heads[link];
        c.count += is_instant(&h->roads.links[link], negligible) &&
                   ends[h->tails[link]] & ENTERED && ends[h->heads[link]] & LEFT;
    }
    for (size_t first = 0; c.count > 0 && first < h->batch_count; first += GROUP) {
        if (run_group(a, first, MIN(GROUP, h->batch_count - first), remove_batch_circles, &c) ==
            APSP_OK)
            count_added_flows(a, MIN(GROUP, h->batch_count - first));
    }
    free(c.links);
    return status_of(a->context.error);
}
