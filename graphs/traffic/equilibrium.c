#include "graphs/traffic/equilibrium.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/traffic/assignment.h"

/* One sweep of all the origins. */
typedef struct {
    assignment *assignment;
    double least_excess; /* that is worth relieving */
    bool only_measures;  /* if so, the flows stay as they are */
    double cost, least_cost, excess_cost;
    double link_cost;   /* the mean, over the vehicles on the links */
    double slight_cost; /* of flows that may be only what rounding has left */
} iteration;

static void relieve_batch(void *state, int worker, size_t index)
{
    const iteration *now = state;
    assignment *a = now->assignment;
    stray_finder *finder = &a->workers[worker].finder;
    batch_findings *found = &a->found[index];
    if (!sweep_batch(a, worker, index))
        return;
    found->excess_cost =
        list_strays(&a->origins, finder, now->least_excess) / finder->trees.batch->of->pce;
    if (!now->only_measures)
        find_remedies(&a->segments, finder, &found->remedies, a->context.error);
}

/* With one class, only the links' own flows are kept up. */
static double class_flow(const road_hierarchy *h, uint32_t of_class, uint32_t link)
{
    return fmax(0, h->roads.class_count > 1 ? h->classes[of_class].flows[link]
                                            : h->roads.links[link].flow);
}

static apsp_status begin_iteration(iteration *now, double last_gap)
{
    assignment *a = now->assignment;
    const road_hierarchy *h = &a->network;
    double volume = DBL_MIN;
    TRY(take_present_costs(a));
    now->cost = now->slight_cost = a->longest = 0;
    for (uint32_t k = 0; k < h->roads.class_count; k++) {
        for (uint32_t link = 0; link < h->roads.link_count; link++) {
            const double vehicles = class_flow(h, k, link) / h->classes[k].pce;
            const double cost = vehicles > 0 ? vehicles * h->classes[k].costs[link] : 0;
            now->cost += cost;
            now->slight_cost += class_flow(h, k, link) <= a->origins.slight ? cost : 0;
            volume += vehicles;
        }
    }
    now->link_cost = now->cost / volume;
    now->least_excess = fmax(last_gap * now->link_cost / 100, a->least_link_cost / 16);
    shuffle_batches(a);
    return file_pairs(&a->segments, a->context.error);
}

typedef enum { SWEPT_ALL, SWEEP_FAILED, EXCESS_TOO_LARGE, COSTS_TOO_COARSE } sweep_end;

/* Measuring stops once the excess passes `most_excess`. */
static sweep_end sweep_all(iteration *now, double most_excess)
{
    assignment *a = now->assignment;
    const size_t batches = a->network.batch_count;
    now->least_cost = now->excess_cost = 0;
    for (size_t first = 0, count; first < batches; first += count) {
        count = MIN(now->only_measures && first == 0 ? GROUP / 4 : GROUP, batches - first);
        run_group(a, first, count, relieve_batch, now);
        a->segments.turn++;
        for (size_t i = 0; i < count && !failed(a->context.error); i++) {
            now->least_cost += a->found[i].least_cost;
            now->excess_cost += a->found[i].excess_cost;
            apply_remedies(&a->segments, &a->found[i].remedies, a->context.error);
        }
        if (failed(a->context.error) || check_spare_bytes(a, a->segments.bytes) != APSP_OK)
            return SWEEP_FAILED;
        if (needs_costs_again(a, count))
            return COSTS_TOO_COARSE;
        if (now->only_measures && now->excess_cost > most_excess)
            return EXCESS_TOO_LARGE;
    }
    return SWEPT_ALL;
}

static double gap_of(const iteration *now)
{
    return now->cost > 0 ? (now->cost - now->least_cost) / now->cost : 0;
}

/* Gives the gap of the flows as they were. At the start, and near the goal, it first only measures,
 * so that flows which reach it stay as they were measured; `only_measures` then stays set. */
static apsp_status run_iteration(iteration *now, bool is_first, double goal, double *gap)
{
    sweep_end end = COSTS_TOO_COARSE;
    while (end == COSTS_TOO_COARSE) {
        TRY(begin_iteration(now, *gap));
        if ((now->only_measures = is_first || *gap <= 100 * goal)) {
            end = sweep_all(now, goal * now->cost);
            if (end == COSTS_TOO_COARSE)
                continue;
            if (end == SWEEP_FAILED || (end == SWEPT_ALL && gap_of(now) <= goal))
                break;
            now->only_measures = false;
        }
        end = sweep_all(now, 0);
    }
    *gap = gap_of(now);
    return status_of(now->assignment->context.error);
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

/* What is done beside the usual balancing, once the gap is slow to shrink. */
typedef struct {
    uint32_t rounds;          /* of acceleration, in each iteration */
    uint32_t slow_iterations; /* since the gap was halved, or the rounds were raised */
    double gap;               /* as it then was */
} extra_effort;

static apsp_status balance(const iteration *now, extra_effort *e, double gap)
{
    enum {
        MOST_SLOW_ITERATIONS = 4,
        FEWEST_ROUNDS = 20,
        MOST_ROUNDS = 1 << 13,
        MOST_STEPS = 1 << 21
    };
    assignment *a = now->assignment;
    if (gap < e->gap / 2) {
        *e = (extra_effort){e->rounds, .gap = gap};
    } else if (++e->slow_iterations == MOST_SLOW_ITERATIONS) {
        const size_t most = MIN(MOST_ROUNDS, MOST_STEPS / (a->segments.pair_count + 1));
        *e = (extra_effort){(uint32_t)MIN(2 * e->rounds + FEWEST_ROUNDS, most), .gap = gap};
        if (now->slight_cost > gap * now->cost / 4)
            TRY(load_again(a));
    }
    if (e->rounds > 0)
        TRY(accelerate_pairs(&a->segments, e->rounds, &a->context));
    return balance_pairs(&a->segments, 0.3 * gap * now->link_cost, &a->context);
}

/* Gives the mean `excess` of a vehicle's cost on a link. */
static apsp_status iterate(assignment *a, equilibrium_goal goal, uint32_t *count, double *excess)
{
    enum { PATIENCE = 100 };
    /* The margin is for the rounding by which a check of the gap may differ. */
    const double wanted = goal.gap - fmin(goal.gap / 2, 1e-11);
    iteration now = {.assignment = a};
    extra_effort effort = {.gap = INFINITY};
    double gap = goal.start ? 1e-4 : 1, best = INFINITY;
    for (uint32_t improved_at = 0; *count < goal.most_iterations && *count - improved_at < PATIENCE;
         ++*count) {
        TRY(run_iteration(&now, *count == 0, wanted, &gap));
        if (now.only_measures)
            break;
        if (gap < 0.95 * best) {
            best = gap;
            improved_at = *count;
        }
        TRY(report_progress(&a->context, stage_of(gap),
                            fmax(0, fmin(1, log(gap) / log(fmax(goal.gap, DBL_EPSILON))))));
        TRY(balance(&now, &effort, gap));
    }
    *excess = fmax(gap, 1e-10) * now.link_cost;
    return remove_circles(a, 1e-6 * now.link_cost);
}

static void write_flows(const road_hierarchy *h, road_network *given)
{
    for (uint32_t link = 0; link < h->roads.link_count; link++) {
        road_link *written = &given->links[h->given[link]];
        written->flow = 0;
        for (uint32_t k = 0; k < given->class_count; k++)
            written->flow += given->classes[k].flows[h->given[link]] =
                h->classes[k].tolls[link] < INFINITY ? class_flow(h, k, link) : 0;
        price_link(written);
        h->roads.links[link].flow = written->flow; /* so that a selection rounds alike */
    }
}

static apsp_status assign(assignment *a, road_network *roads, equilibrium_goal goal,
                          equilibrium_outcome *found)
{
    enum { TIES_OVER_MEAN_EXCESS = 300 };
    double excess;
    TRY(assignment_create(a, roads, goal.memory));
    TRY(load_trips(a, goal.start));
    TRY(iterate(a, goal, &found->iterations, &excess));
    write_flows(&a->network, roads);
    if (goal.keeps_routes)
        TRY(keep_routes(&a->origins, &found->routes, &a->context));
    if (!goal.selected)
        return APSP_OK;
    segments_free(&a->segments);
    TRY(share_ties(a, TIES_OVER_MEAN_EXCESS * excess));
    return select_links(a, goal.selected, found->selected);
}

apsp_status find_equilibrium(road_network *roads, equilibrium_goal goal, equilibrium_outcome *found,
                             const work_context *context)
{
    assignment a = {.context = *context};
    if (goal.selected)
        found->selected = allocate_zeroed(roads->link_count + roads->trips.arc_count,
                                          sizeof(double), context->error);
    if (roads->trips.arc_count > 0 && !failed(context->error))
        assign(&a, roads, goal, found);
    assignment_free(&a);
    return status_of(context->error);
}
