/* Compiled once for each work type and instruction set: see vector.h. */
#include "kernels/cpu/brandes.h"

#include "base/memory.h"
#include "kernels/cpu/vector.h"

typedef double reals __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef int64_t real_flags __attribute__((vector_size(VECTOR_BYTES)));

enum { REALS = VECTOR_BYTES / sizeof(double), PARTS = SLICE / REALS, VECTORS = SLICE / LANES };

#define ONES ((reals){0} + 1)

#define EACH_PART(k) UNROLLED for (size_t k = 0; (k) < PARTS; (k)++)
#define EACH_VECTOR(k) UNROLLED for (size_t k = 0; (k) < VECTORS; (k)++)

static inline reals *reals_of(double *all, uint32_t item)
{
    return (reals *)all + (size_t)item * PARTS;
}

static inline vector *distances_of(const load_slice *s, uint32_t item)
{
    return (vector *)s->distances + (size_t)item * VECTORS;
}

/* An item's arcs are too few for the processor to look past, so their rows are asked for ahead. */
static inline void prefetch_reals(double *all, uint32_t item)
{
    UNROLLED
    for (size_t line = 0; line < SLICE * sizeof *all; line += CACHE_LINE)
        __builtin_prefetch((const char *)reals_of(all, item) + line, 0, 2);
}

static inline void prefetch_tails(const load_slice *s, double *all, uint32_t item, lane_mask lanes)
{
    enum { MOST_ARCS = 12 };
    const tight_arc *arc = s->first[item];
    for (const tight_arc *end = MIN(s->first[item + 1], arc + MOST_ARCS); arc < end; arc++)
        prefetch_reals(all, arc->lanes & lanes ? arc->tail : 0);
}

/* Zeros in the other lanes, whatever they held. */
static inline reals only(lane_mask lanes, size_t part, reals all)
{
#ifdef __AVX512BW__
    return _mm512_maskz_mov_pd((__mmask8)(lanes >> part * REALS), all);
#else
    real_flags own;
    UNROLLED
    for (size_t i = 0; i < REALS; i++)
        own[i] = INT64_C(1) << (part * REALS + i);
    return (reals)((real_flags)all & ((own & lanes) == own));
#endif
}

/* A count of routes may overflow where no trips go, and 0 times infinity is not 0. */
static inline reals unless_zero(reals factor, reals product)
{
    return (reals)((real_flags)product & (factor != 0));
}

static inline double total(reals parts)
{
    UNROLLED
    for (size_t half = REALS / 2; half > 0; half /= 2) {
        UNROLLED
        for (size_t i = 0; i < half; i++)
            parts[i] += parts[i + half];
    }
    return parts[0];
}

/* The lanes that reach the item from elsewhere, within the bound. */
static inline lane_mask arriving(const search_graph *g, const vector *distances)
{
    value bound;
    memcpy(&bound, &g->bound, sizeof bound);
    lane_mask lanes = 0;
    EACH_VECTOR (k)
        lanes |= true_lanes((bit_vector)((distances[k] <= bound) & (distances[k] != 0)))
                 << k * LANES;
    return lanes;
}

static void find_tight_arcs(const search_graph *g, const load_slice *slice)
{
    const load_slice s = *slice;
    const value *lengths = g->lengths;
    value step, slack;
    memcpy(&step, &g->step, sizeof step);
    memcpy(&slack, &g->slack, sizeof slack);
    EACH_VECTOR (k)
        distances_of(&s, 0)[k] = vector_of(VALUE_INFINITY);
    tight_arc *next = s.first[1] = s.arcs;
    for (uint32_t item = 1; item <= s.item_count; s.first[++item] = next) {
        vector own[VECTORS], longest_tied[VECTORS];
        lane_mask sources = 0;
        EACH_VECTOR (k) {
            own[k] = distances_of(&s, item)[k];
            sources |= true_lanes((bit_vector)(own[k] == 0)) << k * LANES;
            longest_tied[k] = own[k] + slack;
        }
        const lane_mask open = s.uncounted[item] = arriving(g, own);
        if (!(open | sources))
            continue;
        EACH_PART (k)
            reals_of(s.routes, item)[k] = only(sources, k, ONES);
        const uint64_t *range = g->in_first + s.vertices[item - 1], first = range[0];
        const uint32_t *tails = g->tails + first, degree = (uint32_t)(range[1] - first);
        for (uint32_t i = 0; i < degree; i++) {
            const uint32_t tail = s.items[tails[i]];
            const vector length = vector_of(lengths ? lengths[first + i] : step);
            lane_mask tight = 0;
            EACH_VECTOR (k)
                tight |=
                    true_lanes((bit_vector)(distances_of(&s, tail)[k] + length <= longest_tied[k]))
                    << k * LANES;
            *next = (tight_arc){tail, tight & open, i};
            next += (tight & open) != 0;
        }
    }
}

/* Lists a step's arcs, with its lanes alone. Testing each as it is used would be mispredicted. */
static inline size_t select_arcs(const load_slice *s, counting_step step)
{
    size_t count = 0;
    for (const tight_arc *arc = s->first[step.item], *end = s->first[step.item + 1]; arc < end;
         arc++) {
        s->selected[count] = (counting_step){arc->tail, arc->lanes & step.lanes};
        count += (arc->lanes & step.lanes) != 0;
    }
    return count;
}

/* Takes every lane that is ready, whether or not it is needed yet. */
static inline counting_step count_ready_lanes(const load_slice *s, uint32_t item)
{
    counting_step step = {item, s->uncounted[item]};
    for (const tight_arc *arc = s->first[item]; arc < s->first[item + 1]; arc++)
        step.lanes &= ~(arc->lanes & s->uncounted[arc->tail]);
    reals sum[PARTS], *own = reals_of(s->routes, item);
    EACH_PART (k)
        sum[k] = own[k];
    for (size_t i = 0, count = select_arcs(s, step); i < count; i++)
        EACH_PART (k)
            sum[k] += only(s->selected[i].lanes, k, reals_of(s->routes, s->selected[i].item)[k]);
    EACH_PART (k)
        own[k] = sum[k];
    s->uncounted[item] &= ~step.lanes;
    return step;
}

/* Depth first: a step waits for those that its tails still need. A lane's tight arcs form no
 * circle, so no step waits for itself. Returns the number of steps. */
static size_t count_routes(const load_slice *slice)
{
    const load_slice s = *slice;
    size_t step_count = 0;
    for (uint32_t root = 1; root <= s.item_count; root++) {
        if (root + 2 <= s.item_count)
            prefetch_tails(&s, s.routes, root + 2, s.uncounted[root + 2]);
        s.stack[0] = (waiting_step){{root, s.uncounted[root]}, s.first[root]};
        for (size_t depth = s.uncounted[root] != 0; depth > 0;) {
            const counting_step step = s.stack[depth - 1].step;
            const tight_arc *arc = s.stack[depth - 1].next, *end = s.first[step.item + 1];
            lane_mask needed = 0;
            while (arc < end && !(needed = arc->lanes & step.lanes & s.uncounted[arc->tail]))
                arc++;
            if (needed) {
                s.stack[depth - 1].next = arc + 1;
                s.stack[depth++] = (waiting_step){{arc->tail, needed}, s.first[arc->tail]};
            } else {
                if (step.lanes & s.uncounted[step.item])
                    s.steps[step_count++] = count_ready_lanes(&s, step.item);
                depth--;
            }
        }
    }
    return step_count;
}

static void end_trips(const search_graph *g, const load_slice *s, const slice_sums *sums)
{
    reals routed[PARTS] = {0}, costs[PARTS] = {0}, each[PARTS];
    memcpy(each, s->trips, sizeof each);
    for (uint32_t item = 1; item <= s->item_count; item++) {
        const lane_mask open = arriving(g, distances_of(s, item));
        reals *onward = reals_of(s->onward, item), ending = {0};
        if (!open || s->columns[item] == NO_TARGET) {
            EACH_PART (k)
                onward[k] = (reals){0};
            continue;
        }
        _Alignas(reals) double distances[SLICE];
        for (size_t lane = 0; lane < SLICE; lane++)
            distances[lane] = (double)((const value *)distances_of(s, item))[lane];
        EACH_PART (k) {
            const reals trips = only(open, k, s->has_table ? onward[k] : each[k]),
                        routes = reals_of(s->routes, item)[k];
            onward[k] = only(open, k, trips / routes);
            ending += unless_zero(trips, onward[k] * routes);
            routed[k] += trips;
            costs[k] += trips * only(open, k, reals_of(distances, 0)[k]);
        }
        sums->ending[s->columns[item]] += total(ending);
    }
    for (size_t lane = 0; lane < SLICE; lane++) {
        sums->routed[lane] += routed[lane / REALS][lane % REALS];
        sums->costs[lane] += costs[lane / REALS][lane % REALS];
    }
}

static void pass_back(const load_slice *slice, size_t step_count)
{
    const load_slice s = *slice;
    while (step_count-- > 0) {
        const counting_step step = s.steps[step_count];
        if (step_count >= 6) {
            __builtin_prefetch(&s.first[s.steps[step_count - 6].item]);
            __builtin_prefetch(s.first[s.steps[step_count - 4].item]);
            const counting_step soon = s.steps[step_count - 2];
            prefetch_reals(s.onward, soon.item);
            prefetch_tails(&s, s.onward, soon.item, soon.lanes);
        }
        reals onward[PARTS];
        EACH_PART (k)
            onward[k] = reals_of(s.onward, step.item)[k];
        for (size_t i = 0, count = select_arcs(&s, step); i < count; i++) {
            const counting_step arc = s.selected[i];
            EACH_PART (k)
                reals_of(s.onward, arc.item)[k] += only(arc.lanes, k, onward[k]);
        }
    }
}

static void load_arcs(const search_graph *g, const load_slice *slice, double *arc_loads)
{
    const load_slice s = *slice;
    s.first[s.item_count + 1]->tail = 0;
    for (uint32_t item = 1; item <= s.item_count; item++) {
        double *loads = arc_loads + g->in_first[s.vertices[item - 1]];
        const reals *onward = reals_of(s.onward, item);
        for (const tight_arc *arc = s.first[item], *end = s.first[item + 1]; arc < end; arc++) {
            prefetch_reals(s.routes, MIN(arc + 6, s.first[s.item_count + 1])->tail);
            reals load = {0};
            EACH_PART (k)
                load += only(arc->lanes, k,
                             unless_zero(onward[k], onward[k] * reals_of(s.routes, arc->tail)[k]));
            loads[arc->offset] += total(load);
        }
    }
}

static void load(const search_graph *g, const load_slice *slice, const slice_sums *sums)
{
    find_tight_arcs(g, slice);
    const size_t step_count = count_routes(slice);
    end_trips(g, slice, sums);
    pass_back(slice, step_count);
    load_arcs(g, slice, sums->arcs);
}

const brandes_kernel TABLE_NAME(brandes_kernel_) = {load};
