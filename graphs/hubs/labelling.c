#include "graphs/hubs/labelling.h"

#include <string.h>

#include "base/random.h"
#include "graphs/hubs/ranking.h"

/* Eliminating further would leave the choice of important hubs to their degrees, which on roads
 * doubles the labels. */
enum { MOST_ELIMINATED_DEGREE = 6 };

/* Each sample of routes ranks so many times the hubs that came before it. */
enum { FIRST_HUBS = 16, HUBS_GROWTH = 4 };

enum { BY_DEGREE, BY_SAMPLE };

/* Finds a few vertices' labels directly, under each of two orders of the hubs. */
typedef struct {
    const labelling *l;
    const uint32_t *hub_of[2];
    size_t count;
    uint64_t hubs[2];
} label_sample;

/* The vertex of the core that one of the whole network climbs to, if there is one. Each index draws
 * from its own stretch of the hierarchy. */
static uint32_t draw_root(const hierarchy *h, size_t index, size_t count)
{
    uint64_t seed = index;
    uint32_t position =
        (uint32_t)((index * h->vertex_count + random_below(&seed, h->vertex_count)) / count);
    while (position >= h->core_size && h->upward.first[position] < h->upward.first[position + 1])
        position = h->upward.heads[h->upward.first[position]];
    return position < h->core_size ? position : random_below(&seed, h->core_size);
}

/* A vertex is a hub of the root if it outranks all that lie on shortest routes between them. */
static void count_hubs(label_sample *s, const network *arcs, const dijkstra *search)
{
    uint32_t *highest[2] = {search->vertices, search->places};
    uint64_t hubs[2] = {0};
    for (int order = 0; order < 2; order++)
        memset(highest[order], 0xff, arcs->vertex_count * sizeof **highest);
    for (uint32_t i = 0; i < search->reached_count; i++) {
        const uint32_t tail = search->reached[i];
        for (int order = 0; order < 2; order++) {
            hubs[order] += s->hub_of[order][tail] < highest[order][tail];
            highest[order][tail] = MIN(highest[order][tail], s->hub_of[order][tail]);
        }
        for (uint64_t arc = arcs->first[tail]; arc < arcs->first[tail + 1]; arc++) {
            const uint32_t head = arcs->heads[arc];
            if (weight_add(search->distances[tail], arcs->weights[arc], arcs->exact).units ==
                search->distances[head].units)
                for (int order = 0; order < 2; order++)
                    highest[order][head] = MIN(highest[order][head], highest[order][tail]);
        }
    }
    for (int order = 0; order < 2; order++)
        __atomic_fetch_add(&s->hubs[order], hubs[order], __ATOMIC_RELAXED);
}

static void sample_label(void *state, int worker, size_t index)
{
    label_sample *s = state;
    const labelled_core *core = &s->l->core;
    const network *arcs = &core->arcs[index % 2];
    dijkstra *search = &core->searchers[worker].search;
    dijkstra_run(search, arcs, &(uint32_t){draw_root(&s->l->hierarchy, index, s->count)}, 1,
                 (search_limits){.repeats = true, .farthest = core->bound});
    count_hubs(s, arcs, search);
}

/* A small core affords a larger sample. */
static size_t labels_to_sample(const labelled_core *core)
{
    enum { FEWEST = 16, MOST = 64, AFFORDED_ARCS = 1 << 22, ARCS_PER_VERTEX = 20 };
    const size_t afforded =
        AFFORDED_ARCS / (core->arcs->arc_count + ARCS_PER_VERTEX * (size_t)core->size);
    return MAX(FEWEST, MIN(afforded, MOST));
}

static void unrank_from(labelled_core *core, uint32_t first)
{
    while (core->ranked > first)
        core->hub_of[core->vertex_of[--core->ranked]] = NO_HUB;
}

/* Chooses between the two orders, and leaves ranked what is certain. Later samples improve on the
 * first by a part of what that gained on the degrees. */
static apsp_status choose_order(labelling *l, double *hubs, const work_context *context)
{
    const double least_gain = 0.9, later_gain = 0.6;
    labelled_core *core = &l->core;
    const work_context team = with_threads(context, core->searcher_count);
    uint32_t *by_degree = allocate(core->size, sizeof *by_degree, context->error);
    label_sample sample = {l, {by_degree, core->hub_of}, labels_to_sample(core), {0}};
    if (by_degree && rank_hubs(core, core->size, false, context) == APSP_OK) {
        memcpy(by_degree, core->hub_of, core->size * sizeof *by_degree);
        unrank_from(core, 0);
        if (rank_hubs(core, core->size, true, context) == APSP_OK)
            run_in_parallel(&team, "sampling", sample.count, sample_label, &sample);
    }
    free(by_degree);
    TRY(status_of(context->error));
    const double gain = (double)sample.hubs[BY_SAMPLE] / (double)sample.hubs[BY_DEGREE];
    l->samples = gain < least_gain;
    *hubs = (double)sample.hubs[l->samples] / (double)sample.count *
            (l->samples ? pow(gain, later_gain) : 1);
    unrank_from(core, l->samples ? FIRST_HUBS : 0);
    return APSP_OK;
}

static double bytes_of_hub(number_type type)
{
    return (double)(type_size(type) + sizeof(uint16_t));
}

label_estimate least_estimate(const network *net, bool symmetric)
{
    enum { FEWEST_HUBS = 30, STEPS_PER_ARC = 80 };
    const double labels = (symmetric ? 1.0 : 2.0) * net->vertex_count;
    return (label_estimate){.working_bytes = elimination_starting_bytes(net, symmetric),
                            .steps =
                                STEPS_PER_ARC * (double)net->arc_count + 6 * FEWEST_HUBS * labels};
}

static void make_estimate(labelling *l, double core_hubs, double eliminating_bytes, int threads)
{
    const hierarchy *h = &l->hierarchy;
    const labelled_core *core = &l->core;
    const double n = h->vertex_count, size = core->size,
                 low_hubs = 1.5 * log2((n + 1) / (size + 1)) * (size > 0 ? 1 : 0.5),
                 hubs = fmin(n, core_hubs + low_hubs + 1),
                 core_entries = core->sides * size * core_hubs,
                 degree = (double)h->core.arc_count / fmax(1, size);
    const double held = 4 * n + network_bytes(&h->core) + core->sides * network_bytes(&h->upward) +
                        core_working_bytes(core) + 1.5 * core_entries * bytes_of_hub(core->type);
    l->estimate = (label_estimate){
        .hubs = hubs,
        .label_bytes =
            hubs * bytes_of_hub(core->type) + LABEL_ALIGNMENT + 2 * low_hubs * (n > TOP_HUBS),
        .working_bytes = fmax(
            eliminating_bytes,
            held + fmax(ranking_bytes(core), merging_bytes(h->vertex_count, core->sides, threads))),
        .steps = core_entries * (15 + core_hubs / 2 + 1.5 * degree) * (l->samples ? 2.5 : 1) +
                 core->sides * (n - size) * hubs * (4 + hubs / 25),
        .core_size = core->size};
}

apsp_status labelling_begin(labelling *l, const network *net, bool symmetric, weight bound,
                            const work_context *context)
{
    const elimination_limits limits = {.most_degree = MOST_ELIMINATED_DEGREE,
                                       .most_bytes = INFINITY};
    elimination e;
    double eliminating_bytes = 0, core_hubs = 0;
    *l = (labelling){0};
    if (elimination_create(&e, net, symmetric, bound, context) == APSP_OK &&
        eliminate(&e, limits, context) == APSP_OK) {
        eliminating_bytes = elimination_bytes(&e) + ordered_bytes(&e) + core_bytes(&e);
        hierarchy_create(&l->hierarchy, &e, context);
    }
    elimination_free(&e);
    TRY(status_of(context->error));
    TRY(core_create(&l->core, &l->hierarchy.core, symmetric, bound, context));
    if (l->core.size > 0)
        TRY(choose_order(l, &core_hubs, context));
    make_estimate(l, core_hubs, eliminating_bytes, context->threads);
    return APSP_OK;
}

apsp_status labelling_finish(labelling *l, hub_labels *made, double most_bytes,
                             const work_context *context)
{
    labelled_core *core = &l->core;
    const double room = most_bytes - l->estimate.working_bytes;
    *made = (hub_labels){0};
    TRY(core_label(core, most_bytes - core_working_bytes(core), context));
    while (core->labelled < core->size) {
        const uint64_t count = l->samples ? (uint64_t)HUBS_GROWTH * core->ranked : core->size;
        TRY(rank_hubs(core, (uint32_t)MIN(count, core->size), l->samples, context));
        TRY(core_label(core, most_bytes - core_working_bytes(core), context));
    }
    return merge_labels(made, &l->hierarchy, core, room, context);
}

void labelling_free(labelling *l)
{
    core_free(&l->core);
    hierarchy_free(&l->hierarchy);
}
