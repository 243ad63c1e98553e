/* A radix sort in two steps, so that threads share no counter and shuffled edges stay in the cache.
 * The arcs are first dealt into bands of consecutive tails, within the network's own arrays. Each
 * band is then sorted and merged aside, and written back behind the one before it. */
#include "graphs/edges/arc_rows.h"

#include <string.h>

#include "base/memory.h"

/* Set in an arc's head, until merging, on the backward half of a two-way edge. */
#define MIRROR (UINT32_C(1) << 31)

enum {
    SHORT_ROW = 48,
    ENOUGH_BANDS = 1024,
    FEWEST_BAND_ARCS = 1 << 13,
    MOST_BAND_BITS = 8 * SORTING_BYTES_PER_ARC,
    FEWEST_BLOCK_EDGES = 1 << 15,
    TASKS_PER_THREAD = 2,
};

typedef struct {
    uint32_t head;
    weight length;
} loose_arc;

typedef struct {
    loose_arc *arcs;
    size_t capacity;
    uint64_t kept, repeats;
    uint64_t destination;
} sorted_band;

typedef struct {
    const graph_builder *builder;
    network *net;
    failure *error;
    int band_bits;
    size_t band_count, block_count;
    uint64_t *cursors;  /* for each block of edges, its place in each band */
    uint16_t *tails;    /* of the dealt arcs, from their band's first */
    sorted_band *round; /* the bands that are sorted at once */
    size_t round_size, first_band;
} row_sort;

static inline void deal_arc(const row_sort *s, uint64_t *cursors, bool places, uint32_t tail,
                            uint32_t head, weight length)
{
    const uint64_t place = cursors[tail >> s->band_bits]++;
    if (!places)
        return;
    s->tails[place] = (uint16_t)(tail & ((1U << s->band_bits) - 1));
    s->net->heads[place] = head;
    s->net->weights[place] = length;
}

static inline __attribute__((always_inline)) void deal_block(row_sort s, size_t block, bool places)
{
    const graph_builder builder = *s.builder;
    uint64_t *cursors = s.cursors + block * s.band_count;
    const size_t end = builder.edge_count * (block + 1) / s.block_count;
    for (size_t i = builder.edge_count * block / s.block_count; i < end; i++) {
        const listed_edge edge = builder.edges[i];
        const uint32_t tail = edge.tail, head = edge.head;
        const bool forward = edge.length.units != NO_EDGE, own = has_own_reverse(&builder, i);
        const bool backward = own || (forward && has_mirror(edge));
        const uint32_t mirror = forward && backward ? MIRROR : 0;
        if (forward)
            deal_arc(&s, cursors, places, tail, head | (tail > head ? mirror : 0), edge.length);
        if (backward)
            deal_arc(&s, cursors, places, head, tail | (tail > head ? 0 : mirror),
                     own ? builder.reverse[i] : edge.length);
    }
}

static void count_block(void *state, int worker, size_t block)
{
    (void)worker;
    deal_block(*(const row_sort *)state, block, false);
}

static void place_block(void *state, int worker, size_t block)
{
    (void)worker;
    deal_block(*(const row_sort *)state, block, true);
}

static apsp_status deal_arcs(row_sort *s, const work_context *context)
{
    TRY(run_in_parallel(context, NULL, s->block_count, count_block, s));
    uint64_t start = 0;
    for (size_t band = 0; band < s->band_count; band++) {
        for (size_t block = 0; block < s->block_count; block++) {
            uint64_t *cursor = &s->cursors[block * s->band_count + band];
            const uint64_t count = *cursor;
            *cursor = start;
            start += count;
        }
    }
    return run_in_parallel(context, NULL, s->block_count, place_block, s);
}

static uint32_t head_of(loose_arc arc)
{
    return arc.head & ~MIRROR;
}

static int compare_heads(const void *left, const void *right)
{
    return (int)head_of(*(const loose_arc *)left) - (int)head_of(*(const loose_arc *)right);
}

static void sort_by_insertion(loose_arc *row, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const loose_arc arc = row[i];
        size_t place = i;
        for (; place > 0 && head_of(row[place - 1]) > head_of(arc); place--)
            row[place] = row[place - 1];
        row[place] = arc;
        if (i - place > SHORT_ROW) { /* insertion would turn quadratic */
            qsort(row, count, sizeof *row, compare_heads);
            return;
        }
    }
}

/* A few arcs are placed by counting those before each, which has no branch to mispredict. */
static void sort_by_head(loose_arc *row, size_t count)
{
    enum { COUNTED_ROW = 16 };
    size_t ordered = 1;
    while (ordered < count && head_of(row[ordered - 1]) <= head_of(row[ordered]))
        ordered++;
    if (ordered >= count)
        return;
    if (count > COUNTED_ROW) {
        sort_by_insertion(row, count);
        return;
    }
    loose_arc arcs[COUNTED_ROW];
    int32_t keys[COUNTED_ROW], places[COUNTED_ROW] = {0};
    for (size_t j = 0; j < COUNTED_ROW; j++)
        keys[j] = (int32_t)head_of(row[j < count ? j : 0]);
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const int32_t key = keys[i];
        arcs[i] = row[i];
#pragma omp simd
        for (int32_t j = 0; j < COUNTED_ROW; j++)
            places[j] += key - (i < j) < keys[j];
    }
    for (size_t i = 0; i < count; i++)
        row[places[i]] = arcs[i];
}

/* Keeps the least arc to each head of a sorted row. */
static void merge_row(sorted_band *band, uint32_t tail, const loose_arc *row, size_t count,
                      bool exact)
{
    for (size_t i = 0; i < count;) {
        const uint32_t head = head_of(row[i]);
        weight least = row[i].length;
        uint64_t listed = 0;
        for (; i < count && head_of(row[i]) == head; i++) {
            listed += !(row[i].head & MIRROR);
            if (weight_less(row[i].length, least, exact))
                least = row[i].length;
        }
        band->repeats += listed > 1 ? listed - 1 : 0;
        if (head != tail || weight_less(least, (weight){0}, exact))
            band->arcs[band->kept++] = (loose_arc){head, least};
    }
}

static uint32_t first_tail(const row_sort *s, size_t band)
{
    return (uint32_t)MIN(band << s->band_bits, s->net->vertex_count);
}

/* Leaves each row's end in first[v + 1], counted from the band's start. */
static void sort_band(void *state, int worker, size_t index)
{
    (void)worker;
    const row_sort *s = state;
    const network net = *s->net;
    const size_t number = s->first_band + index;
    const uint64_t *band_ends = s->cursors + (s->block_count - 1) * s->band_count;
    const uint64_t start = number > 0 ? band_ends[number - 1] : 0, end = band_ends[number];
    const uint32_t first = first_tail(s, number), row_count = first_tail(s, number + 1) - first;
    sorted_band band = {.arcs = s->round[index].arcs, .capacity = s->round[index].capacity};
    if (reserve(&band.arcs, &band.capacity, end - start + 1, sizeof *band.arcs, s->error) !=
        APSP_OK)
        return;
    uint64_t *ends = net.first + first + 1;
    memset(ends, 0, row_count * sizeof *ends); /* a fresh page that is read first faults twice */
    for (uint64_t arc = start; arc < end; arc++)
        ends[s->tails[arc]]++;
    for (uint64_t row = 0, before = 0; row < row_count; row++) {
        const uint64_t count = ends[row];
        ends[row] = before;
        before += count;
    }
    for (uint64_t arc = start; arc < end; arc++)
        band.arcs[ends[s->tails[arc]]++] = (loose_arc){net.heads[arc], net.weights[arc]};
    for (uint64_t row = 0, before = 0; row < row_count; row++) {
        const size_t count = ends[row] - before;
        sort_by_head(band.arcs + before, count);
        merge_row(&band, first + (uint32_t)row, band.arcs + before, count, net.exact);
        before += count;
        ends[row] = band.kept;
    }
    s->round[index] = band;
}

static void write_band(void *state, int worker, size_t index)
{
    (void)worker;
    const row_sort *s = state;
    const network net = *s->net;
    const sorted_band band = s->round[index];
    for (uint64_t i = 0; i < band.kept; i++) {
        net.heads[band.destination + i] = band.arcs[i].head;
        net.weights[band.destination + i] = band.arcs[i].length;
    }
    const uint32_t end = first_tail(s, s->first_band + index + 1);
    for (uint32_t v = first_tail(s, s->first_band + index); v < end; v++)
        net.first[v + 1] += band.destination;
}

/* Merging only shrinks, so a round overwrites no band of a later one. */
static apsp_status sort_bands(row_sort *s, uint64_t *repeats, const work_context *context)
{
    s->net->arc_count = *repeats = 0;
    for (; s->first_band < s->band_count; s->first_band += s->round_size) {
        const size_t count = MIN(s->round_size, s->band_count - s->first_band);
        TRY(run_in_parallel(context, NULL, count, sort_band, s));
        for (size_t i = 0; i < count; i++) {
            s->round[i].destination = s->net->arc_count;
            s->net->arc_count += s->round[i].kept;
            *repeats += s->round[i].repeats;
        }
        TRY(run_in_parallel(context, NULL, count, write_band, s));
    }
    return APSP_OK;
}

apsp_status fill_arc_rows(const graph_builder *builder, network *net, uint64_t *repeats,
                          const work_context *context)
{
    row_sort s = {.builder = builder, .net = net, .error = context->error};
    const size_t most_bands = MIN(ENOUGH_BANDS, net->arc_count / FEWEST_BAND_ARCS + 1);
    while (s.band_bits < MOST_BAND_BITS && net->vertex_count >> s.band_bits >= most_bands)
        s.band_bits++;
    s.band_count = (net->vertex_count >> s.band_bits) + 1;
    s.block_count = MIN(TASKS_PER_THREAD * (size_t)context->threads,
                        builder->edge_count / FEWEST_BLOCK_EDGES + 1);
    s.round_size = s.block_count;
    s.cursors = allocate_zeroed(s.block_count * s.band_count, sizeof *s.cursors, s.error);
    s.tails = allocate(net->arc_count, sizeof *s.tails, s.error);
    s.round = allocate_zeroed(s.round_size, sizeof *s.round, s.error);
    if (s.cursors && s.tails && s.round && deal_arcs(&s, context) == APSP_OK)
        sort_bands(&s, repeats, context);
    for (size_t i = 0; s.round && i < s.round_size; i++)
        free(s.round[i].arcs);
    free(s.round);
    free(s.tails);
    free(s.cursors);
    return status_of(s.error);
}
