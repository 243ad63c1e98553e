#include "graphs/dense/shortlist.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/blocks.h"

/* Among random weights, a shortest path takes only a tail's lightest 2 ln n arcs or so. */
enum { LIGHTEST_ARCS = 32, MOST_PASSES = 32 };

/* Keeps a tail's lightest arcs as a heap with the heaviest of them on top. */
static void replace_heaviest(listed_arc *heap, listed_arc arc)
{
    size_t at = 0;
    for (size_t child = 1; child < LIGHTEST_ARCS; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < LIGHTEST_ARCS && heap[child + 1].length.units > heap[child].length.units;
        if (heap[child].length.units <= arc.length.units)
            break;
        heap[at] = heap[child];
    }
    heap[at] = arc;
}

VECTORISED static void keep_lightest(void *state, dense_block block, const weight *lengths)
{
    for (uint32_t i = 0; i < block.rows; i++, lengths += block.columns) {
        const uint32_t tail = block.first_tail + i;
        listed_arc *heap = (listed_arc *)state + (size_t)tail * LIGHTEST_ARCS;
        for (uint32_t left = 0; left < block.columns; left += MASK_ARCS) {
            uint64_t marks = mark_below(lengths + left, MIN(MASK_ARCS, block.columns - left),
                                        heap->length.units);
            while (marks) {
                const uint32_t j = left + take_mark(&marks);
                if (lengths[j].units < heap->length.units)
                    replace_heaviest(heap, (listed_arc){tail, block.first_head + j, lengths[j]});
            }
        }
    }
}

/* Starting at the diagonal spreads ties over the heads, and meets the light arcs first if near
 * vertices have near numbers. */
static void list_lightest_of_strip(void *state, int worker, dense_block strip)
{
    (void)worker;
    shortlist *list = state;
    const uint32_t first = strip.first_tail;
    for (size_t i = 0; i < (size_t)strip.rows * LIGHTEST_ARCS; i++)
        list->arcs[(size_t)first * LIGHTEST_ARCS + i] = (listed_arc){.length = {DENSE_ABSENT}};
    visit_blocks(&list->whole, (dense_block){first, first, strip.rows, strip.columns - first},
                 keep_lightest, list->arcs);
    visit_blocks(&list->whole, (dense_block){first, 0, strip.rows, first}, keep_lightest,
                 list->arcs);
}

static apsp_status list_lightest(shortlist *list, const work_context *context)
{
    const size_t places = (size_t)list->whole.vertex_count * LIGHTEST_ARCS;
    TRY(reserve(&list->arcs, &list->capacity, places, sizeof *list->arcs, context->error));
    TRY(run_on_strips(list->whole.vertex_count, context, list_lightest_of_strip, list));
    for (size_t i = 0; i < places; i++)
        if (list->arcs[i].length.units != DENSE_ABSENT)
            list->arcs[list->lightest_count++] = list->arcs[i];
    return APSP_OK;
}

/* One worker's part in a pass. */
typedef struct {
    const network *net;
    const weight *distances;
    const weight *tried;   /* the distance from which each tail's arcs were last tried */
    weight *best;          /* for each head, the least distance yet */
    listed_arc *shortcuts; /* and the arc that gave it, if it is less than the search's */
} shortcut_finder;

static SPECIALISED weight through(weight reached, weight length, bool exact)
{
    if (!exact)
        return (weight){.real = reached.real + length.real};
    const int64_t sum = (int64_t)((uint64_t)reached.units + (uint64_t)length.units);
    return (weight){.units = length.units < INFINITY_I64 ? sum : INFINITY_I64};
}

static SPECIALISED void try_arcs(const shortcut_finder *f, uint32_t tail, uint32_t first_head,
                                 const weight *lengths, size_t count, bool exact)
{
    const weight reached = f->distances[tail];
    weight *best = f->best + first_head;
    uint64_t marks = 0;
    for (size_t j = 0; j < count; j++)
        marks |= (uint64_t)weight_less(through(reached, lengths[j], exact), best[j], exact) << j;
    while (marks) {
        const uint32_t j = take_mark(&marks);
        best[j] = through(reached, lengths[j], exact);
        f->shortcuts[first_head + j] = (listed_arc){tail, first_head + j, lengths[j]};
    }
}

static bool is_untried(const shortcut_finder *f, uint32_t tail)
{
    return f->distances[tail].units != f->tried[tail].units;
}

VECTORISED static void try_block(void *state, dense_block block, const weight *lengths)
{
    const shortcut_finder *f = state;
    for (uint32_t i = 0; i < block.rows; i++, lengths += block.columns) {
        const uint32_t tail = block.first_tail + i;
        for (uint32_t left = 0; left < block.columns && is_untried(f, tail); left += MASK_ARCS) {
            const size_t count = MIN(MASK_ARCS, block.columns - left);
            if (f->net->exact)
                try_arcs(f, tail, block.first_head + left, lengths + left, count, true);
            else
                try_arcs(f, tail, block.first_head + left, lengths + left, count, false);
        }
    }
}

/* Reads the untried tails singly if that is cheap, and else from the first to the last. */
static void try_strip(void *state, int worker, dense_block strip)
{
    shortcut_finder *f = (shortcut_finder *)state + worker;
    const uint32_t end = strip.first_tail + strip.rows;
    for (uint32_t tail = strip.first_tail; tail < end; tail++) {
        if (!is_untried(f, tail))
            continue;
        uint32_t last = reads_by_rows(f->net->dense) ? tail : end - 1;
        while (!is_untried(f, last))
            last--;
        visit_blocks(f->net, (dense_block){tail, 0, last + 1 - tail, strip.columns}, try_block, f);
        tail = last;
    }
}

/* Adds the best arc into each head that each worker finds. */
static apsp_status add_shortcuts(shortlist *list, shortcut_finder *finders,
                                 const work_context *context)
{
    const uint32_t n = list->whole.vertex_count;
    shortcut_finder *end = finders + context->threads;
    for (shortcut_finder *f = finders; f < end; f++)
        memcpy(f->best, f->distances, n * sizeof *f->best);
    TRY(run_on_strips(n, context, try_strip, finders));
    for (const shortcut_finder *f = finders; f < end; f++) {
        TRY(reserve(&list->arcs, &list->capacity, list->count + n, sizeof *list->arcs,
                    context->error));
        for (uint32_t head = 0; head < n; head++)
            if (f->best[head].units != f->distances[head].units)
                list->arcs[list->count++] = f->shortcuts[head];
    }
    return APSP_OK;
}

static apsp_status search_listed(const shortlist *list, network_search *search, void *state,
                                 failure *error)
{
    const uint32_t n = list->whole.vertex_count;
    network net;
    if (network_create(&net, n, list->count, list->whole.exact, error) == APSP_OK) {
        for (size_t i = 0; i < list->count; i++)
            net.first[list->arcs[i].tail]++;
        for (uint32_t v = 0; v < n; v++)
            net.first[v + 1] += net.first[v];
        for (size_t i = 0; i < list->count; i++) {
            const uint64_t place = --net.first[list->arcs[i].tail];
            net.heads[place] = list->arcs[i].head;
            net.weights[place] = list->arcs[i].length;
        }
        search(state, &net, error);
    }
    network_free(&net);
    return status_of(error);
}

apsp_status shortlist_search(shortlist *list, uint32_t source, network_search *search, void *state,
                             weight *distances, const work_context *context)
{
    failure *error = context->error;
    const size_t n = list->whole.vertex_count, workers = (size_t)context->threads;
    if (!list->arcs)
        TRY(list_lightest(list, context));
    list->count = list->lightest_count;
    weight *tried = allocate(n, sizeof *tried, error);
    weight *best = allocate(workers * n, sizeof *best, error);
    listed_arc *shortcuts = allocate(workers * n, sizeof *shortcuts, error);
    shortcut_finder *finders = allocate(workers, sizeof *finders, error);
    if (tried && best && shortcuts && finders) {
        for (size_t i = 0; i < workers; i++)
            finders[i] =
                (shortcut_finder){&list->whole, distances, tried, best + i * n, shortcuts + i * n};
        for (size_t v = 0; v < n; v++)
            distances[v] = tried[v] = weight_infinity(list->whole.exact);
        distances[source] = (weight){0};
        for (int pass = 0; !failed(error); pass++) {
            const size_t before = list->count;
            if (add_shortcuts(list, finders, context) != APSP_OK || list->count == before)
                break;
            if (pass == MOST_PASSES) {
                search(state, &list->whole, error);
                break;
            }
            memcpy(tried, distances, n * sizeof *tried);
            search_listed(list, search, state, error);
        }
    }
    free(tried);
    free(best);
    free(shortcuts);
    free(finders);
    return status_of(error);
}

void shortlist_free(shortlist *list)
{
    free(list->arcs);
    *list = (shortlist){0};
}

/* A listed arc is held twice: in the list, and in the network that is searched. */
double shortlist_bytes(uint32_t vertex_count, int threads)
{
    const double finder_bytes = sizeof(weight) + sizeof(listed_arc);
    return vertex_count *
           ((LIGHTEST_ARCS + threads) * 2.0 * sizeof(listed_arc) + threads * finder_bytes);
}
