/* Threads sweep a group of batches, and list where flow strays from the trees. One thread then
 * moves flow, in an order that does not depend on the others. */
#include "graphs/traffic/equilibrium.h"

#include <float.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "base/vectorised.h"
#include "graphs/traffic/segments.h"

enum { GROUP = 16 };

/* What a sweep found for one batch. */
typedef struct {
    origin_lanes *distances;
    uint32_t *strays, stray_count; /* the links on which some lane's flow has an excess cost */
    double longest, least_cost;
} swept_batch;

typedef struct {
    const work_context *context;
    road_hierarchy network;
    segment_set segments;
    size_t batch_count;
    uint32_t *batches; /* in the order in which they are taken */
    uint64_t seed;
    double spare_bytes; /* what is left for the pairs */

    const uint32_t *group;
    swept_batch swept[GROUP];
    double least_link_cost, longest; /* as customise_roads takes it; the longest trip so far */
    double least_excess;             /* that is worth relieving */

    /* For loading an origin's trips, by vertex. */
    double *passing;
    uint32_t *reached, *tree;
} assigning;

static size_t lane_count(const assigning *a, size_t batch)
{
    return MIN(ORIGIN_LANES, a->network.roads.trips.vertex_count - batch * ORIGIN_LANES);
}

static SPECIALISED double excess_of(const road_hierarchy *h, origin_lanes *distances, uint32_t link,
                                    size_t lane)
{
    const road_link *own = &h->roads.links[link];
    return distances[own->tail][lane] + h->costs[link] - distances[own->head][lane];
}

VECTORISED static void list_strays(const assigning *a, size_t batch, swept_batch *found)
{
    const road_hierarchy *h = &a->network;
    origin_lanes *flows = a->segments.flows + batch * h->roads.link_count;
    const double least = a->least_excess, dust = a->segments.dust;
    uint32_t count = 0;
    for (uint32_t link = 0; link < h->roads.link_count; link++) {
        int64_t any = 0;
#pragma omp simd reduction(| : any)
        for (size_t lane = 0; lane < ORIGIN_LANES; lane++)
            any |=
                (excess_of(h, found->distances, link, lane) > least) & (flows[link][lane] > dust);
        found->strays[count] = link;
        count += any != 0;
    }
    found->stray_count = count;
}

static void sweep_batch(void *state, int worker, size_t index)
{
    (void)worker;
    assigning *a = state;
    const network *trips = &a->network.roads.trips;
    const size_t batch = a->group[index];
    swept_batch *found = &a->swept[index];
    sweep_origins(&a->network, batch, found->distances);
    double cost = 0, longest = 0;
    for (size_t lane = 0; lane < lane_count(a, batch); lane++) {
        const uint64_t *first = trips->first + batch * ORIGIN_LANES + lane;
        for (uint64_t i = first[0]; i < first[1]; i++) {
            const double distance = found->distances[trips->heads[i]][lane];
            cost += distance < INFINITY ? distance * trips->weights[i].real : 0;
            longest = MAX(longest, distance < INFINITY ? distance : 0);
        }
    }
    found->least_cost = cost;
    found->longest = longest;
    list_strays(a, batch, found);
}

/* A trip's route cannot circle while every link costs well over its distance's rounding. Farther
 * vertices do not count, or one behind a link of 1e30 would drown all the other costs. */
static apsp_status take_present_costs(assigning *a)
{
    a->least_link_cost = fmax(0x1p-44 * a->longest, DBL_MIN);
    a->longest = 0;
    a->segments.round++;
    return customise_roads(&a->network, a->least_link_cost, a->context);
}

/* Sets *again if the distances prove too long for the least cost that a link was given. */
static apsp_status sweep_group(assigning *a, size_t first, size_t count, bool *again)
{
    a->group = a->batches + first;
    TRY(run_in_parallel(a->context, NULL, count, sweep_batch, a));
    for (size_t i = 0; i < count; i++)
        a->longest = fmax(a->longest, a->swept[i].longest);
    *again = 0x1p-48 * a->longest > a->least_link_cost;
    return APSP_OK;
}

static void shuffle_batches(assigning *a)
{
    for (size_t i = a->batch_count; i > 1; i--) {
        const size_t other = random_below(&a->seed, i);
        const uint32_t batch = a->batches[other];
        a->batches[other] = a->batches[i - 1];
        a->batches[i - 1] = batch;
    }
}

/* Each route is followed back until it joins an earlier one, and is listed from there on. */
static void load_origin(const assigning *a, origin_lanes *distances, uint32_t origin)
{
    const road_network *roads = &a->network.roads;
    const size_t lane = origin % ORIGIN_LANES;
    const uint32_t start = roads->origins[origin];
    uint32_t count = 0;
    for (uint64_t i = roads->trips.first[origin]; i < roads->trips.first[origin + 1]; i++) {
        const uint32_t target = roads->trips.heads[i], before = count;
        if (distances[target][lane] == INFINITY)
            continue;
        for (uint32_t v = target; v != start && a->tree[v] == NO_VERTEX;
             v = roads->links[a->tree[v]].tail)
            a->tree[a->reached[count++] = v] = tree_link(&a->network, distances, lane, v);
        for (uint32_t near = before, far = count; near + 1 < far; near++, far--) {
            const uint32_t v = a->reached[near];
            a->reached[near] = a->reached[far - 1];
            a->reached[far - 1] = v;
        }
        a->passing[target] += roads->trips.weights[i].real;
    }
    while (count-- > 0) {
        const uint32_t v = a->reached[count];
        road_link *link = &roads->links[a->tree[v]];
        *origin_flow(&a->segments, origin, a->tree[v]) = a->passing[v];
        link->flow += a->passing[v];
        a->passing[link->tail] += a->passing[v];
        a->passing[v] = 0;
        a->tree[v] = NO_VERTEX;
    }
    a->passing[start] = 0;
}

static apsp_status price_links(const assigning *a)
{
    const road_network *roads = &a->network.roads;
    for (road_link *link = roads->links; link < roads->links + roads->link_count; link++) {
        price_link(link);
        if (!(link->cost < 1e200))
            return FAIL(a->context->error, APSP_ERR_INPUT,
                        "a link's time passes 1e200; check its capacity, alpha and beta, and the "
                        "unit of the trips");
    }
    return APSP_OK;
}

/* An eighth of the origins at a time, at the costs that the earlier ones have left. */
static apsp_status load_all(assigning *a)
{
    const size_t part = divide_up(a->batch_count, 8);
    bool again = false;
    shuffle_batches(a);
    for (size_t first = 0; first < a->batch_count;) {
        const size_t count = MIN(MIN(GROUP, part - first % part), a->batch_count - first);
        if (again || first % part == 0)
            TRY(take_present_costs(a));
        TRY(sweep_group(a, first, count, &again));
        for (size_t i = 0; i < count && !again; i++, first++)
            for (size_t lane = 0; lane < lane_count(a, a->group[i]); lane++)
                load_origin(a, a->swept[i].distances, a->group[i] * ORIGIN_LANES + (uint32_t)lane);
        TRY(price_links(a));
        TRY(report_progress(a->context, "loading", (double)first / (double)a->batch_count));
    }
    return APSP_OK;
}

static apsp_status relieve_batch(assigning *a, size_t batch, const swept_batch *found)
{
    for (const uint32_t *link = found->strays; link < found->strays + found->stray_count; link++) {
        for (size_t lane = 0; lane < lane_count(a, batch); lane++) {
            const uint32_t origin = (uint32_t)(batch * ORIGIN_LANES + lane);
            const double excess = excess_of(&a->network, found->distances, *link, lane);
            if (excess > a->least_excess &&
                *origin_flow(&a->segments, origin, *link) > a->segments.dust)
                TRY(relieve_link(&a->segments, found->distances, origin, *link, excess,
                                 a->context->error));
        }
    }
    if (a->segments.bytes <= a->spare_bytes)
        return APSP_OK;
    return FAIL(a->context->error, APSP_ERR_MACHINE,
                "the alternative routes need over %s of memory beside the flows (--memory)",
                format_bytes(a->spare_bytes).text);
}

/* Gives the gap of the flows as they were, and writes those to the given network. */
static apsp_status relieve_all(assigning *a, road_network *given, double *gap, bool *again)
{
    const road_hierarchy *h = &a->network;
    double cost = 0, least_cost = 0, volume = 0;
    TRY(price_links(a));
    TRY(take_present_costs(a));
    for (uint32_t i = 0; i < h->roads.link_count; i++) {
        road_link *written = &given->links[h->given[i]];
        written->flow = fmax(h->roads.links[i].flow, 0);
        price_link(written);
        cost += written->flow * h->costs[i];
        volume += written->flow;
    }
    a->least_excess = fmax(*gap * cost / fmax(volume, DBL_MIN) / 100, a->least_link_cost / 16);
    shuffle_batches(a);
    for (size_t first = 0; first < a->batch_count; first += GROUP) {
        const size_t count = MIN(GROUP, a->batch_count - first);
        TRY(sweep_group(a, first, count, again));
        if (*again)
            return APSP_OK;
        for (size_t i = 0; i < count; i++) {
            least_cost += a->swept[i].least_cost;
            TRY(relieve_batch(a, a->group[i], &a->swept[i]));
        }
    }
    *gap = cost > 0 ? (cost - least_cost) / cost : 0;
    return APSP_OK;
}

/* An observer may keep a stage's name. */
static const char *stage_of(double gap)
{
    static const char *const names[] = {"gap < 1",    "gap < 1e-1", "gap < 1e-2",  "gap < 1e-3",
                                        "gap < 1e-4", "gap < 1e-5", "gap < 1e-6",  "gap < 1e-7",
                                        "gap < 1e-8", "gap < 1e-9", "gap < 1e-10", "gap < 1e-11"};
    const size_t last = COUNT_OF(names) - 1;
    return names[(size_t)fmax(0, fmin(-log10(gap), (double)last))];
}

static apsp_status iterate(assigning *a, road_network *given, equilibrium_goal goal,
                           uint32_t *count)
{
    enum { PASSES = 40, PATIENCE = 100 };
    double gap = 1, best = INFINITY;
    for (uint32_t improved_at = 0;; ++*count) {
        for (bool again = true; again;)
            TRY(relieve_all(a, given, &gap, &again));
        if (gap < 0.95 * best) {
            best = gap;
            improved_at = *count;
        }
        /* The margin is for the rounding by which a check of the gap may differ. */
        if (gap <= goal.gap - fmin(goal.gap / 2, 1e-11) || *count == goal.most_iterations ||
            *count - improved_at == PATIENCE)
            break;
        if (report_progress(a->context, stage_of(gap),
                            fmax(0, fmin(1, log(gap) / log(fmax(goal.gap, DBL_EPSILON))))) !=
                APSP_OK ||
            balance_pairs(&a->segments, PASSES, a->context) != APSP_OK)
            break;
    }
    return status_of(a->context->error);
}

static size_t carve(assigning *a, char *memory)
{
    const size_t n = a->network.roads.vertex_count, m = a->network.roads.link_count;
    carving from = {memory, CACHE_LINE, 0};
    a->segments.flows = carve_off(&from, a->batch_count * m * sizeof(origin_lanes));
    a->batches = carve_off(&from, a->batch_count * sizeof *a->batches);
    a->passing = carve_off(&from, n * sizeof *a->passing);
    a->reached = carve_off(&from, n * sizeof *a->reached);
    a->tree = carve_off(&from, n * sizeof *a->tree);
    for (size_t i = 0; i < MIN(GROUP, a->batch_count); i++) {
        a->swept[i].distances = carve_off(&from, n * sizeof(origin_lanes));
        a->swept[i].strays = carve_off(&from, (m + 1) * sizeof(uint32_t));
    }
    return from.used;
}

static double largest_trips(const network *trips)
{
    double largest = 0;
    for (uint64_t i = 0; i < trips->arc_count; i++)
        largest = MAX(largest, trips->weights[i].real);
    return largest;
}

static apsp_status set_up(assigning *a, const road_network *roads, double memory)
{
    failure *error = a->context->error;
    double held;
    TRY(road_hierarchy_create(&a->network, roads, memory, &held, a->context));
    const size_t size = carve(a, NULL);
    held += (double)size + 16.0 * roads->vertex_count + 8.0 * roads->link_count;
    if ((a->spare_bytes = memory - held) < 0)
        return FAIL(error, APSP_ERR_MACHINE,
                    "the flows of %u origins on %u links need %s of memory, but only %s is left "
                    "for them (--memory)",
                    roads->trips.vertex_count, roads->link_count, format_bytes(held).text,
                    format_bytes(fmax(memory, 0)).text);
    char *block = allocate_aligned(1, size, error);
    if (!block)
        return APSP_ERR_MACHINE;
    carve(a, memset(block, 0, size));
    memset(a->tree, 0xff, roads->vertex_count * sizeof *a->tree);
    for (uint32_t batch = 0; batch < a->batch_count; batch++)
        a->batches[batch] = batch;
    a->segments.network = &a->network;
    a->segments.dust = 0x1p-50 * largest_trips(&roads->trips);
    return segments_create(&a->segments, error);
}

apsp_status find_equilibrium(road_network *roads, equilibrium_goal goal, uint32_t *iterations,
                             const work_context *context)
{
    assigning a = {context, .batch_count = divide_up(roads->trips.vertex_count, ORIGIN_LANES),
                   .seed = 1};
    *iterations = 0;
    if (roads->trips.arc_count > 0 && set_up(&a, roads, goal.memory) == APSP_OK &&
        load_all(&a) == APSP_OK)
        iterate(&a, roads, goal, iterations);
    segments_free(&a.segments);
    free(a.segments.flows);
    road_hierarchy_free(&a.network);
    return status_of(context->error);
}
