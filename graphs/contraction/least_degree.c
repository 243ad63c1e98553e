#include "graphs/contraction/least_degree.h"

#include <string.h>

#define GONE UINT32_MAX

static apsp_status list_neighbours(least_degree *o, const network *net, failure *error)
{
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        o->lists[tail].capacity += (uint32_t)(net->first[tail + 1] - net->first[tail]);
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
            o->lists[net->heads[arc]].capacity++;
    }
    for (struct stretch *list = o->lists; list < o->lists + net->vertex_count; list++) {
        list->start = o->pool_used;
        o->pool_used += list->capacity;
    }
    TRY(reserve(&o->pool, &o->pool_capacity, 2 * o->pool_used + 1, sizeof *o->pool, error));
    for (uint32_t tail = 0; tail < net->vertex_count; tail++) {
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            struct stretch *own = &o->lists[tail], *other = &o->lists[net->heads[arc]];
            o->pool[own->start + own->length++] = net->heads[arc];
            o->pool[other->start + other->length++] = tail;
        }
    }
    return APSP_OK;
}

/* Drops the neighbours that are gone or have the mark; and if `marking`, gives it to the rest. */
static inline void sift(least_degree *o, struct stretch *list, uint32_t mark, bool marking)
{
    uint32_t *listed = o->pool + list->start, *marks = o->marks, kept = 0;
    for (uint32_t i = 0, length = list->length; i < length; i++) {
        const uint32_t v = listed[kept] = listed[i];
        const bool stays = marks[v] < mark;
        kept += stays;
        if (marking)
            marks[v] = stays ? mark : marks[v];
    }
    o->steps += list->length + 8;
    list->length = kept;
}

apsp_status least_degree_create(least_degree *o, const network *net, failure *error)
{
    const uint32_t n = net->vertex_count;
    *o = (least_degree){n, .order = allocate(n, sizeof *o->order, error),
                        .lists = allocate_zeroed(n, sizeof *o->lists, error),
                        .marks = allocate_zeroed(n, sizeof *o->marks, error)};
    if (!o->order || !o->lists || !o->marks)
        return APSP_ERR_MACHINE;
    TRY(queue_create(&o->queue, n, error));
    TRY(list_neighbours(o, net, error));
    for (uint32_t v = 0; v < n; v++) {
        sift(o, &o->lists[v], v + 1, true);
        o->degree_sum += o->lists[v].degree = o->lists[v].length;
        queue_place(&o->queue, v, o->lists[v].degree);
    }
    memset(o->marks, 0, n * sizeof *o->marks);
    return APSP_OK;
}

void least_degree_free(least_degree *o)
{
    free(o->order);
    free(o->lists);
    free(o->pool);
    free(o->marks);
    free(o->queue.links);
    *o = (least_degree){0};
}

/* Sifting a hub's list for each neighbour that goes would take quadratic time. So it takes repeats
 * for a while, unless they could change its place in the queue. */
static bool may_repeat(const struct stretch *list, const struct stretch *gone)
{
    enum { HUB_RATIO = 8 };
    return list->degree > list->repeats + LAST_QUEUED_DEGREE &&
           list->repeats + gone->length < list->degree / HUB_RATIO;
}

/* Leaves the neighbours that are not marked, once each. */
static void sift_for_join(least_degree *o, struct stretch *list, uint32_t mark)
{
    if (list->repeats == 0) {
        sift(o, list, mark, false);
        return;
    }
    sift(o, list, mark, true);
    for (uint32_t i = 0; i < list->length; i++)
        o->marks[o->pool[list->start + i]] = 0;
}

/* The neighbours of `gone` have the mark. */
static apsp_status join(least_degree *o, uint32_t vertex, const struct stretch *gone, uint32_t mark,
                        failure *error)
{
    struct stretch *list = &o->lists[vertex];
    const bool unsifted = may_repeat(list, gone);
    if (unsifted)
        o->steps += gone->length;
    else
        sift_for_join(o, list, mark);
    const uint32_t needed = list->length + gone->length;
    if (needed > list->capacity) {
        list->capacity = needed + needed / 2;
        TRY(reserve(&o->pool, &o->pool_capacity, o->pool_used + list->capacity, sizeof *o->pool,
                    error));
        memcpy(o->pool + o->pool_used, o->pool + list->start, list->length * sizeof *o->pool);
        list->start = o->pool_used;
        o->pool_used += list->capacity;
    }
    uint32_t *to = o->pool + list->start + list->length;
    for (const uint32_t *from = o->pool + gone->start, *end = from + gone->length; from < end;
         from++) {
        *to = *from;
        to += *from != vertex;
    }
    list->length = needed - 1;
    list->degree = unsifted ? list->degree + gone->length - 1 : list->length;
    list->repeats = unsifted ? list->repeats + gone->length - 1 : 0;
    return APSP_OK;
}

/* A vertex with no neighbour outside the last clique adds nothing to it. Most of the work would
 * otherwise go on those. */
static apsp_status eliminate_one(least_degree *o, uint32_t vertex, failure *error)
{
    struct stretch *own = &o->lists[vertex];
    const bool joined = own->degree < 2 ||
                        (o->marks[vertex] == o->clique_mark && own->degree + 1 == o->clique_size);
    o->order[o->eliminated_count++] = vertex;
    o->marks[vertex] = GONE;
    queue_remove(&o->queue, vertex);
    o->clique_mark = o->eliminated_count;
    sift(o, own, o->clique_mark, true);
    o->clique_size = own->length;
    for (uint32_t i = 0; i < own->length; i++) {
        const uint32_t neighbour = o->pool[own->start + i];
        o->degree_sum -= o->lists[neighbour].degree--;
        if (!joined)
            TRY(join(o, neighbour, own, o->clique_mark, error));
        o->degree_sum += o->lists[neighbour].degree;
        queue_place(&o->queue, neighbour, o->lists[neighbour].degree);
    }
    o->degree_sum -= own->degree;
    o->links += own->length;
    o->triangles += own->length * (own->length - 1.0) / 2;
    return APSP_OK;
}

apsp_status least_degree_advance(least_degree *o, double most_steps, double most_bytes,
                                 const work_context *context)
{
    enum { STEPS_BETWEEN_REPORTS = 1 << 22 };
    for (double due = 0; o->eliminated_count < o->vertex_count && o->steps < most_steps &&
                         least_degree_bytes(o->vertex_count, (double)o->pool_used) < most_bytes;) {
        if (o->steps >= due) {
            TRY(report_progress(context, "ordering",
                                (double)o->eliminated_count / o->vertex_count));
            due = o->steps + STEPS_BETWEEN_REPORTS;
        }
        TRY(eliminate_one(o, queue_front(&o->queue), context->error));
    }
    return APSP_OK;
}
