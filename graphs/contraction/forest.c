/* Each rank adopts the roots of its lower neighbours' trees. Ranks do so a band at a time, in
 * parallel within it. The forest is unique, so the threads' timing leaves no mark on it. */
#include "graphs/contraction/forest.h"

/* Bands narrow towards the top, where the trees become long paths. */
enum { BAND_BITS = 4, BANDS = 32 << BAND_BITS };

enum { MOST_SLICES = 64, RANKS_PER_SLICE = 4096, LINKS_PER_TASK = 2048 };

typedef struct {
    uint32_t low, high;
} rank_link;

typedef struct {
    const elimination *e;
    uint32_t *parent;
    uint32_t *leap;    /* to some ancestor in an earlier band, or 0 */
    uint32_t *adopted; /* one more than the last root that each has taken, or 0 */
    size_t slice_count;
    size_t (*places)[BANDS]; /* for each slice of the lower ranks: a count, and later a cursor */
    rank_link *links;        /* by the higher rank's band */
    size_t band, first_link, end_link;
} forest;

/* Counted from the top: the logarithm of the distance from there, with a few bits of fraction. */
static inline size_t band_of(const forest *f, uint32_t rank)
{
    const uint32_t distance = f->e->eliminated_count - rank;
    const int shift = 31 - BAND_BITS - __builtin_clz(distance | 1U << BAND_BITS);
    return ((size_t)shift << BAND_BITS) + (distance >> shift);
}

/* A rank and its neighbours outside the core, ascending. They all lie on one path to a root, so
 * each need only be linked to the next. */
static inline uint32_t list_path(const elimination *e, uint32_t rank, uint32_t *path)
{
    const remaining_graph *g = e->remaining;
    uint32_t length = 1;
    path[0] = rank;
    for (uint64_t i = e->first_kept[rank]; i < e->first_kept[rank + 1]; i++) {
        const neighbour *kept = &e->kept[i];
        const uint32_t high = g->vertices[kept->vertex].rank;
        if (high == NO_RANK || MIN(kept->in.units, kept->out.units) > g->bound.units)
            continue;
        uint32_t at = length++;
        for (; at > 1 && path[at - 1] > high; at--)
            path[at] = path[at - 1];
        path[at] = high;
    }
    return length;
}

/* Counts them until there is somewhere to put them. */
static void deal_links(void *state, int worker, size_t slice)
{
    (void)worker;
    const forest *f = state;
    const elimination *e = f->e;
    const size_t end = (slice + 1) * e->eliminated_count / f->slice_count;
    for (size_t rank = slice * e->eliminated_count / f->slice_count; rank < end; rank++) {
        f->parent[rank] = NO_RANK;
        uint32_t path[MOST_NEIGHBOURS + 1];
        for (uint32_t i = 1, length = list_path(e, (uint32_t)rank, path); i < length; i++) {
            const size_t place = f->places[slice][band_of(f, path[i])]++;
            if (f->links)
                f->links[place] = (rank_link){path[i - 1], path[i]};
        }
    }
}

static inline uint32_t some_ancestor(const forest *f, uint32_t rank)
{
    const uint32_t leap = __atomic_load_n(&f->leap[rank], __ATOMIC_RELAXED);
    return leap ? leap : __atomic_load_n(&f->parent[rank], __ATOMIC_RELAXED);
}

/* The root as the earlier bands left it. The path there is halved. */
static uint32_t settled_root(const forest *f, uint32_t rank)
{
    for (uint32_t below = NO_RANK;;) {
        const uint32_t above = some_ancestor(f, rank);
        if (above == NO_RANK || band_of(f, above) <= f->band)
            return rank;
        if (below != NO_RANK)
            __atomic_store_n(&f->leap[below], above, __ATOMIC_RELAXED);
        below = rank;
        rank = above;
    }
}

/* Makes `high` an ancestor of `low`, by zipping their paths together. Calls may overlap. */
static void join_paths(uint32_t *parent, uint32_t low, uint32_t high)
{
    while (high != NO_RANK) {
        uint32_t above = __atomic_load_n(&parent[low], __ATOMIC_RELAXED);
        if (above == high)
            return;
        if (above < high) {
            low = above;
        } else if (__atomic_compare_exchange_n(&parent[low], &above, high, false, __ATOMIC_RELAXED,
                                               __ATOMIC_RELAXED)) {
            low = high;
            high = above;
        }
    }
}

static void adopt(void *state, int worker, size_t index)
{
    (void)worker;
    const forest *f = state;
    enum { AHEAD = 8 };
    const size_t first = f->first_link + index * LINKS_PER_TASK,
                 end = MIN(f->end_link, first + LINKS_PER_TASK);
    for (size_t i = first; i < end; i++) {
        const uint32_t soon = f->links[MIN(i + AHEAD, end - 1)].low;
        __builtin_prefetch(&f->parent[soon]);
        __builtin_prefetch(&f->leap[soon]);
        const uint32_t root = settled_root(f, f->links[i].low), high = f->links[i].high;
        if (__atomic_load_n(&f->adopted[high], __ATOMIC_RELAXED) == root + 1)
            continue;
        __atomic_store_n(&f->adopted[high], root + 1, __ATOMIC_RELAXED);
        join_paths(f->parent, root, high);
    }
}

static apsp_status grow(forest *f, const work_context *context)
{
    TRY(run_in_parallel(context, NULL, f->slice_count, deal_links, f));
    size_t link_count = 0;
    for (size_t band = BANDS; band-- > 0;) {
        for (size_t slice = 0; slice < f->slice_count; slice++) {
            const size_t count = f->places[slice][band];
            f->places[slice][band] = link_count;
            link_count += count;
        }
    }
    if (!(f->links = allocate(link_count, sizeof *f->links, context->error)))
        return APSP_ERR_MACHINE;
    TRY(run_in_parallel(context, NULL, f->slice_count, deal_links, f));
    for (f->band = BANDS; f->band-- > 0; f->first_link = f->end_link) {
        f->end_link = f->places[f->slice_count - 1][f->band];
        TRY(run_in_parallel(context, NULL, divide_up(f->end_link - f->first_link, LINKS_PER_TASK),
                            adopt, f));
    }
    return APSP_OK;
}

apsp_status find_forest(const elimination *e, uint32_t *parent, const work_context *context)
{
    const size_t slices = MIN(MOST_SLICES, 1 + e->eliminated_count / RANKS_PER_SLICE);
    forest f = {e,
                parent,
                allocate_zeroed(e->eliminated_count, sizeof *f.leap, context->error),
                allocate_zeroed(e->eliminated_count, sizeof *f.adopted, context->error),
                slices,
                .places = allocate_zeroed(slices, sizeof *f.places, context->error)};
    if (f.leap && f.adopted && f.places)
        grow(&f, context);
    free(f.leap);
    free(f.adopted);
    free(f.places);
    free(f.links);
    return status_of(context->error);
}
