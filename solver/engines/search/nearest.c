/* The nearest targets of every vertex, by one search backwards from all the targets. A vertex keeps
 * a label for each of its k nearest so far, and passes on only those: a target that is not among
 * them is not among the nearest of any vertex whose route to it leads through there. */
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "solver/engines/engine.h"
#include "solver/problem/columns.h"

typedef struct {
    weight distance;
    uint32_t column, vertex;
} label;

static uint32_t labels_each(const task *t)
{
    return MIN(t->needs.nearest, t->problem->targets.count);
}

/* It holds labels that have since been displaced too, until it is full. */
static size_t queue_capacity(const task *t)
{
    return 2 * (size_t)t->problem->arcs.vertex_count * labels_each(t);
}

static forecast size(const task *t)
{
    const problem *p = t->problem;
    const double k = labels_each(t), n = p->arcs.vertex_count, arcs = (double)p->arcs.arc_count,
                 each = fmin(k, columns_among(p, p->reach.vertices)),
                 steps = cache_penalty(n * k) * (each * (n * (20 + k) + arcs * (2 + k / 4)) + n +
                                                 (p->symmetric ? 0 : arcs)),
                 seconds = steps / t->machine.speeds->cpu_heap_steps;
    return (forecast){seconds + seconds_with_cells(t, t->machine.threads, 0, each), seconds,
                      .host_bytes = delivery_bytes(t) + (3 * k + 1) * n * sizeof(label) +
                                    t->machine.threads * k * sizeof(label) +
                                    (p->symmetric ? 0 : network_bytes(&p->arcs))};
}

typedef struct {
    const problem *problem;
    delivery *out;
    network inward;
    tie_rule ties;
    const tally_number *heights; /* by column; or NULL */
    uint32_t k;
    label *labels; /* k for each vertex, nearest first; a free one has NO_VERTEX for its column */
    label *queue;  /* a heap of four children each */
    size_t size, capacity;
    char *rows; /* room for k cells and columns, for each worker */
} spreading;

/* What orders labels: the distance with the target's potential undone, raised so as not to be
 * negative. The queue has it in place of the distance. */
static inline weight rank_of(const spreading *s, label own)
{
    if (!s->heights)
        return own.distance;
    const weight raised =
        signed_sum((weight){s->heights[own.column].whole}, s->problem->shift.depth, s->ties.whole);
    return signed_sum(own.distance, raised, s->ties.whole);
}

/* Taking tied labels by column spares a cycle of zeros from being labelled again and again. */
static inline bool leaves_first(label a, label b)
{
    return ((wide_integer)a.distance.units << 64 | a.column) <
           ((wide_integer)b.distance.units << 64 | b.column);
}

static inline bool ranks_before(const spreading *s, label a, label b)
{
    if (b.column == NO_VERTEX)
        return true;
    const weight first = rank_of(s, a), second = rank_of(s, b);
    return ranks_tie(s->ties, first, second) ? a.column < b.column : first.units < second.units;
}

/* NULL if the label has been displaced. */
static inline const label *find_held(const spreading *s, label queued)
{
    const label *own = s->labels + (size_t)queued.vertex * s->k;
    for (uint32_t i = 0; i < s->k; i++)
        if (own[i].column == queued.column)
            return rank_of(s, own[i]).units == queued.distance.units ? &own[i] : NULL;
    return NULL;
}

static inline void enqueue(spreading *s, label next)
{
    size_t place = s->size++;
    for (; place > 0 && leaves_first(next, s->queue[(place - 1) / 4]); place = (place - 1) / 4)
        s->queue[place] = s->queue[(place - 1) / 4];
    s->queue[place] = next;
}

static inline label dequeue(spreading *s)
{
    label *queue = s->queue;
    const label top = queue[0], last = queue[--s->size];
    /* Past the end stand copies of the last, so every node has four children to compare. */
    queue[s->size + 1] = queue[s->size + 2] = last;
    size_t place = 0;
    for (size_t first = 1; first < s->size; first = 4 * place + 1) {
        const size_t left = first + leaves_first(queue[first + 1], queue[first]),
                     right = first + 2 + leaves_first(queue[first + 3], queue[first + 2]),
                     least = leaves_first(queue[right], queue[left]) ? right : left;
        if (!leaves_first(queue[least], last))
            break;
        queue[place] = queue[least];
        place = least;
    }
    queue[place] = last;
    return top;
}

static void drop_displaced(spreading *s)
{
    const size_t count = s->size;
    s->size = 0;
    for (size_t i = 0; i < count; i++)
        if (find_held(s, s->queue[i]))
            enqueue(s, s->queue[i]);
}

static inline void offer(spreading *s, label next)
{
    label *own = s->labels + (size_t)next.vertex * s->k;
    uint32_t place = 0;
    while (place < s->k - 1 && own[place].column != next.column && own[place].column != NO_VERTEX)
        place++;
    if (own[place].column == next.column ? rank_of(s, next).units >= rank_of(s, own[place]).units
                                         : !ranks_before(s, next, own[place]))
        return;
    for (; place > 0 && ranks_before(s, next, own[place - 1]); place--)
        own[place] = own[place - 1];
    own[place] = next;
    if (s->size == s->capacity)
        drop_displaced(s);
    enqueue(s, (label){rank_of(s, next), next.column, next.vertex});
}

static apsp_status spread(spreading s, const work_context *context)
{
    enum { LABELS_BETWEEN_REPORTS = 1 << 14 };
    const network *net = &s.inward;
    const weight farthest = horizon(s.problem);
    const double most = (double)s.capacity / 2;
    memset(s.labels, 0xff, (size_t)net->vertex_count * s.k * sizeof *s.labels);
    for (uint32_t column = 0; column < s.problem->targets.count; column++)
        offer(&s, (label){{0}, column, listed_vertex(s.problem->targets, column)});
    for (uint64_t done = 0; s.size > 0;) {
        const uint64_t first_arc = net->first[s.queue[0].vertex];
        __builtin_prefetch(&net->heads[first_arc]);
        __builtin_prefetch(&net->weights[first_arc]);
        const label *held = find_held(&s, dequeue(&s));
        for (size_t soon = 0; soon < MIN(s.size, 3); soon++) {
            __builtin_prefetch(&s.labels[(size_t)s.queue[soon].vertex * s.k]);
            __builtin_prefetch(&net->first[s.queue[soon].vertex]);
        }
        if (!held)
            continue;
        const label here = *held;
        if (done++ % LABELS_BETWEEN_REPORTS == 0)
            TRY(report_progress(context, "searching", fmin(1, (double)done / most)));
        for (uint64_t arc = net->first[here.vertex]; arc < net->first[here.vertex + 1]; arc++) {
            const weight through = weight_add(here.distance, net->weights[arc], net->exact);
            if (through.units <= farthest.units)
                offer(&s, (label){through, here.column, net->heads[arc]});
        }
    }
    return APSP_OK;
}

static size_t row_bytes(uint32_t k)
{
    return round_up(k * sizeof(label), CACHE_LINE);
}

static void deliver_labels(void *state, int worker, size_t row)
{
    const spreading *s = state;
    const label *own = s->labels + (size_t)departure_of_row(s->problem, row) * s->k;
    weight *cells = (weight *)(s->rows + (size_t)worker * row_bytes(s->k));
    uint32_t *columns = (uint32_t *)(cells + s->k), count = 0;
    for (; count < s->k && own[count].column != NO_VERTEX; count++) {
        columns[count] = own[count].column;
        put_work_value(cells, count, s->out->task.types.work, own[count].distance, s->problem);
    }
    deliver_cells(s->out, worker, (uint32_t)row, (row_cells){cells, columns, count});
}

static apsp_status rows(void *prepared, delivery *out)
{
    (void)prepared;
    const task *t = &out->task;
    const problem *p = t->problem;
    failure *error = out->context->error;
    const double started = clock_seconds();
    spreading s = {
        p,
        out,
        network_borrow(&p->arcs),
        ranking_ties(p),
        p->column_heights,
        labels_each(t),
        allocate(p->arcs.vertex_count, labels_each(t) * sizeof(label), error),
        allocate(queue_capacity(t) + 2, sizeof(label), error),
        .capacity = queue_capacity(t),
        .rows = allocate_aligned((size_t)out->context->threads, row_bytes(labels_each(t)), error)};
    if (!p->symmetric)
        network_reverse(&p->arcs, &s.inward, error);
    if (!failed(error) && spread(s, out->context) == APSP_OK) {
        out->report->kernel_seconds += clock_seconds() - started;
        deliver_in_parallel(out, deliver_labels, &s);
    }
    network_free(&s.inward);
    free(s.labels);
    free(s.queue);
    free(s.rows);
    return status_of(error);
}

const method NEAREST_METHOD = {.size = size, .rows = rows};
