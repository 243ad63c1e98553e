/* The nearest targets of every vertex, by one search backwards from all the targets. A vertex keeps
 * a label for each of its k nearest so far, and passes on only those: a target that is not among
 * them is not among the nearest of any vertex whose route to it leads through there.
 *
 * Labels wait in an unsorted pile. The nearest part of it is passed on in any order, so that memory
 * can be fetched ahead; only what that gives within the same distance needs a heap. */
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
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

/* A list holds labels that have since been displaced too, until it is full. */
static size_t queue_capacity(const task *t)
{
    return 2 * (size_t)t->problem->arcs.vertex_count * labels_each(t);
}

static forecast size(const task *t)
{
    const problem *p = t->problem;
    const double k = labels_each(t), n = p->arcs.vertex_count, arcs = (double)p->arcs.arc_count,
                 each = fmin(k, columns_among(p, p->reach.vertices)),
                 steps = cache_penalty(n * k) * (each * (n * (10 + k) + arcs * (2 + k / 4)) + n +
                                                 (p->symmetric ? 0 : arcs)),
                 seconds = steps / t->machine.speeds->cpu_heap_steps;
    return (forecast){seconds + seconds_with_cells(t, t->machine.threads, 0, each), seconds,
                      .host_bytes = delivery_bytes(t) + (7 * k + 1) * n * sizeof(label) +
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
    label *queue;  /* a heap of four children each, of the labels that rank up to `window` */
    label *pile, *batch; /* the others; and those that have been taken from there */
    size_t size, pile_size, capacity;
    weight window;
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
    const size_t queued = s->size, piled = s->pile_size;
    s->size = s->pile_size = 0;
    for (size_t i = 0; i < queued; i++)
        if (find_held(s, s->queue[i]))
            enqueue(s, s->queue[i]);
    for (size_t i = 0; i < piled; i++)
        if (find_held(s, s->pile[i]))
            s->pile[s->pile_size++] = s->pile[i];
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
    if (s->size + s->pile_size == s->capacity)
        drop_displaced(s);
    next.distance = rank_of(s, next);
    if (next.distance.units <= s->window.units)
        enqueue(s, next);
    else
        s->pile[s->pile_size++] = next;
}

static inline void pass_on(spreading *s, label waiting, weight farthest)
{
    const network *net = &s->inward;
    const label *held = find_held(s, waiting);
    if (!held)
        return;
    const label here = *held;
    for (uint64_t arc = net->first[here.vertex], end = net->first[here.vertex + 1]; arc < end;
         arc++) {
        const weight through = weight_add(here.distance, net->weights[arc], net->exact);
        if (through.units <= farthest.units)
            offer(s, (label){through, here.column, net->heads[arc]});
    }
}

/* Widens the window to about the nearest tenth of the pile, and takes what then lies within it. */
static size_t take_batch(spreading *s, uint64_t *seed)
{
    enum { SAMPLES = 9 };
    int64_t window = INT64_MAX;
    for (int i = 0; i < SAMPLES; i++) {
        const int64_t rank = s->pile[random_below(seed, s->pile_size)].distance.units;
        window = MIN(window, rank);
    }
    size_t taken = 0, left = 0;
    for (size_t i = 0; i < s->pile_size; i++) {
        const label next = s->batch[taken] = s->pile[left] = s->pile[i];
        taken += next.distance.units <= window;
        left += next.distance.units > window;
    }
    s->pile_size = left;
    s->window.units = window;
    return taken;
}

static inline void fetch_ahead(const spreading *s, const label *next)
{
    const network *net = &s->inward;
    __builtin_prefetch(&net->first[next[12].vertex]);
    __builtin_prefetch(&s->labels[(size_t)next[12].vertex * s->k]);
    __builtin_prefetch(&net->heads[net->first[next[8].vertex]]);
    __builtin_prefetch(&net->weights[net->first[next[8].vertex]]);
    const uint64_t *arcs = &net->first[next[4].vertex];
    for (uint64_t arc = arcs[0]; arc < MIN(arcs[1], arcs[0] + 8); arc++)
        __builtin_prefetch(&s->labels[(size_t)net->heads[arc] * s->k]);
}

static apsp_status spread(spreading s, const work_context *context)
{
    enum { LABELS_BETWEEN_REPORTS = 1 << 14, AHEAD = 12 };
    const weight farthest = horizon(s.problem);
    const double most = (double)s.capacity / 2;
    memset(s.labels, 0xff, (size_t)s.inward.vertex_count * s.k * sizeof *s.labels);
    for (uint32_t column = 0; column < s.problem->targets.count; column++)
        offer(&s, (label){{0}, column, listed_vertex(s.problem->targets, column)});
    uint64_t seed = 1;
    for (size_t done = 0, next = 0, count = 0; next < count || s.size + s.pile_size > 0; done++) {
        if (done % LABELS_BETWEEN_REPORTS == 0)
            TRY(report_progress(context, "searching", fmin(1, (double)done / most)));
        if (next == count && s.size == 0) {
            count = take_batch(&s, &seed);
            next = 0;
        }
        if (next + AHEAD < count)
            fetch_ahead(&s, s.batch + next);
        pass_on(&s, next < count ? s.batch[next++] : dequeue(&s), farthest);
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
        allocate(queue_capacity(t), sizeof(label), error),
        allocate(queue_capacity(t), sizeof(label), error),
        .capacity = queue_capacity(t),
        .window.units = -1,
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
    free(s.pile);
    free(s.batch);
    free(s.rows);
    return status_of(error);
}

const method NEAREST_METHOD = {.size = size, .rows = rows};
