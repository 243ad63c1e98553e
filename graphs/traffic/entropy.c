/* The links' flows at equilibrium are unique, but the origins' are not. The likeliest are those of
 * the greatest entropy (Rossi, McNeil and Hendrickson, 1989): each pair then shares its trips among
 * its tied routes in proportion to exp(the sum of their links' attractions), where the attractions
 * are the same for all origins. This finds those that reproduce the links' flows. */
#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "graphs/traffic/assignment.h"
#include "graphs/traffic/minimise.h"

/* The links of an origin that lead to a vertex with several. The others' flows leave no choice.
 * Vertices are numbered as their links come, and the origin is 0. */
typedef struct {
    struct tied_link {
        uint32_t link, tail, head;
    } * links;
    double *ending; /* by vertex: the flow that leaves these links there */
    uint32_t count;
} tied_routes;

typedef struct {
    assignment *assignment;
    double tolerance;
    tied_routes *origins;
    size_t bytes;                          /* of those, and of the minimiser */
    double *attractions, *wanted, *scales; /* by link; the second is the flow over tied routes */
    bool writes;                           /* whether the origins are to take the flows */
} sharing;

/* Leaves the bush with the links that the origin uses, and those that tie with them. */
static void list_tied(const sharing *s, assigner *mine, uint32_t origin)
{
    const origin_flows *all = &s->assignment->origins;
    const road_hierarchy *h = all->network;
    const origin_trees *trees = &mine->finder.trees;
    const uint32_t row = row_of(all, origin), lane = origin % ORIGIN_LANES;
    for (uint32_t link = 0; link < h->roads.link_count; link++) {
        const uint32_t head = h->heads[link];
        const bool ties = excess_of(h, trees, lane, link, head) <= s->tolerance &&
                          trees->distances[h->tails[link]][lane] < trees->distances[head][lane] &&
                          s->scales[link] > 0;
        const double flow = flow_on(flows_of(all, origin), link);
        mine->shares[link] = flow > all->slight ? flow : ties ? all->slight : 0;
    }
    list_bush(&mine->bush, h, h->roads.origins[row], destinations_of(&h->roads, row), mine->shares,
              0);
}

static apsp_status keep_tied(sharing *s, assigner *mine, uint32_t origin, double *added)
{
    const origin_flows *all = &s->assignment->origins;
    const flow_row flows = flows_of(all, origin);
    const bush *b = &mine->bush;
    bush_link *end = b->links + b->count, *kept = end, *reached = b->links;
    double *is_reached = mine->surviving, *has_choice = mine->passing;
    uint32_t *numbers = b->stack, vertex_count = 1;
    const uint32_t start = all->network->roads.origins[row_of(all, origin)];
    is_reached[start] = 1;
    for (const bush_link *each = b->links; each < end; each++)
        if (is_reached[each->tail] > 0)
            is_reached[(*reached++ = *each).head]++;
    for (const bush_link *each = reached; each-- > b->links;) {
        const bush_link own = *each;
        if (is_reached[own.head] > 1 || has_choice[own.head] > 0)
            has_choice[(*--kept = own).tail] = 1;
    }
    memset(is_reached, 0, all->network->roads.vertex_count * sizeof *is_reached);
    memset(has_choice, 0, all->network->roads.vertex_count * sizeof *has_choice);
    numbers[start] = 0;
    for (const bush_link *each = kept; each < end; each++)
        if (each == kept || each->head != each[-1].head)
            numbers[each->head] = vertex_count++;
    tied_routes *own = &s->origins[origin];
    const size_t bytes =
        (size_t)(end - kept) * sizeof *own->links + vertex_count * sizeof *own->ending;
    TRY(check_spare_bytes(s->assignment,
                          (double)__atomic_add_fetch(&s->bytes, bytes, __ATOMIC_RELAXED)));
    own->links = allocate((size_t)(end - kept), sizeof *own->links, s->assignment->context.error);
    own->ending = allocate_zeroed(vertex_count, sizeof *own->ending, s->assignment->context.error);
    for (const bush_link *each = kept; own->links && own->ending && each < end; each++) {
        const double flow = flow_on(flows, each->link);
        own->links[own->count++] =
            (struct tied_link){each->link, numbers[each->tail], numbers[each->head]};
        own->ending[numbers[each->head]] += flow;
        own->ending[numbers[each->tail]] -= flow;
        added[each->link] += flow;
    }
    for (uint32_t v = 0; own->ending && v < vertex_count; v++)
        own->ending[v] = MAX(own->ending[v], 0);
    return status_of(s->assignment->context.error);
}

static void list_batch(void *state, int worker, size_t index)
{
    sharing *s = state;
    assignment *a = s->assignment;
    const batch_findings *found = &a->found[index];
    sweep_batch(a, worker, index);
    for (uint32_t lane = 0; lane < a->network.batches[found->batch].count; lane++) {
        list_tied(s, &a->workers[worker], found->batch * ORIGIN_LANES + lane);
        keep_tied(s, &a->workers[worker], found->batch * ORIGIN_LANES + lane, found->added);
    }
}

/* A vertex's value is the logarithm of the sum, over its routes, of exp(attractions). */
static void share_arrivals(const sharing *s, const tied_routes *own, double *values, double *shares)
{
    const struct tied_link *links = own->links;
    values[0] = 0;
    for (uint32_t first = 0, end; first < own->count; first = end) {
        double most = -INFINITY, sum = 0;
        for (end = first; end < own->count && links[end].head == links[first].head; end++) {
            shares[end] = values[links[end].tail] + s->attractions[links[end].link];
            most = MAX(most, shares[end]);
        }
        values[links[first].head] = most;
        if (end == first + 1) {
            shares[first] = 1;
            continue;
        }
        for (uint32_t i = first; i < end; i++)
            sum += shares[i] = shares[i] == most ? 1 : exp(shares[i] - most);
        for (uint32_t i = first; i < end; i++)
            shares[i] /= sum;
        values[links[first].head] += log(sum);
    }
}

static void load_batch(void *state, int worker, size_t index)
{
    const sharing *s = state;
    const assignment *a = s->assignment;
    const assigner *mine = &a->workers[worker];
    const batch_findings *found = &a->found[index];
    for (uint32_t lane = 0; lane < a->network.batches[found->batch].count; lane++) {
        const uint32_t origin = found->batch * ORIGIN_LANES + lane;
        const flow_row flows = flows_of(&a->origins, origin);
        const tied_routes *own = &s->origins[origin];
        if (own->count == 0)
            continue;
        share_arrivals(s, own, mine->surviving, mine->shares);
        memcpy(mine->passing, own->ending,
               (own->links[own->count - 1].head + (size_t)1) * sizeof(double));
        for (uint32_t i = own->count; i-- > 0;) {
            const struct tied_link each = own->links[i];
            const double flow = mine->shares[i] * mine->passing[each.head];
            mine->passing[each.tail] += flow;
            found->added[each.link] += flow;
            if (s->writes)
                add_origin_flow(&a->origins, flows, origin, each.link,
                                flow - flow_on(flows, each.link));
        }
    }
}

static apsp_status find_surplus(void *state, double *surplus)
{
    const sharing *s = state;
    for (uint32_t link = 0; link < s->assignment->network.roads.link_count; link++)
        surplus[link] = -s->wanted[link];
    return sum_over_batches(s->assignment, load_batch, state, surplus);
}

static apsp_status share(sharing *s)
{
    enum { MOST_LOADINGS = 1000 };
    assignment *a = s->assignment;
    const uint32_t m = a->network.roads.link_count;
    double largest = 0;
    for (uint32_t link = 0; link < m; link++)
        s->scales[link] = a->network.roads.links[link].flow > a->origins.slight;
    s->bytes = MINIMISER_VECTORS * sizeof(double) * m;
    TRY(take_present_costs(a));
    TRY(sum_over_batches(a, list_batch, s, s->wanted));
    for (uint32_t link = 0; link < m; link++)
        largest = MAX(largest, s->wanted[link]);
    for (uint32_t link = 0; link < m; link++)
        s->scales[link] = 1 / (s->wanted[link] + 1e-4 * largest + DBL_MIN);
    const convex_problem p = {
        m, s->attractions, s->scales, 1e-9 * largest, MOST_LOADINGS, find_surplus, s};
    TRY(minimise(&p, "sharing ties", &a->context));
    s->writes = true;
    return find_surplus(s, s->scales);
}

apsp_status share_ties(assignment *a, double tolerance)
{
    const size_t m = a->network.roads.link_count, origins = a->network.batch_count * ORIGIN_LANES;
    sharing s = {a, tolerance, allocate_zeroed(origins, sizeof *s.origins, a->context.error),
                 .attractions = allocate_zeroed(m, 3 * sizeof(double), a->context.error)};
    if (s.origins && s.attractions) {
        s.wanted = s.attractions + m;
        s.scales = s.wanted + m;
        share(&s);
    }
    for (size_t i = 0; s.origins && i < origins; i++) {
        free(s.origins[i].links);
        free(s.origins[i].ending);
    }
    free(s.origins);
    free(s.attractions);
    return status_of(a->context.error);
}
