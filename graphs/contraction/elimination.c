/* Elimination goes in rounds, as in multiple minimum degree (Liu, 1985). Each is three parallel
 * passes over the parts: choose vertices of low degree, no two adjacent; find their shortcuts; and
 * hand those to the neighbours. No pass reads what another task of it writes, so nothing depends on
 * the threads. */
#include "graphs/contraction/elimination.h"

#include <string.h>

#include "base/random.h"
#include "base/vectorised.h"

/* A round is open to the degrees of one vertex in WIDE_SHARE. It passes over all that remain, so it
 * is not held for fewer than one in NARROW_SHARE. */
enum { WIDE_SHARE = 8, NARROW_SHARE = 256 };

enum { DEGREE_CLASSES = MOST_NEIGHBOURS + 2 };

/* What a thread has changed in one round. */
typedef struct {
    int32_t with_degree[DEGREE_CLASSES];
    uint64_t upward_arcs, downward_arcs;
} tally;

typedef struct {
    _Alignas(CACHE_LINE) tally changes;
    bypass_scratch scratch;
} worker_state;

/* What some vertices take: their number, and the sums of their degrees and of their squares. */
typedef struct {
    size_t vertices, arcs, pairs;
} extent;

typedef struct rounds {
    struct {
        _Alignas(CACHE_LINE) extent size;
        extent start;
    } chosen_in[MOST_PARTS];
    uint32_t *chosen; /* laid out as the parts' members */
    bool *touched;    /* has a chosen neighbour */
    uint8_t *shortcuts;
    size_t shortcut_capacity, kept_capacity;
    uint32_t with_degree[DEGREE_CLASSES];
    uint32_t most_degree;
    worker_state *workers;
    int worker_count;
} rounds;

typedef void part_pass(elimination *e, worker_state *worker, size_t part, failure *error);

typedef struct {
    elimination *e;
    part_pass *pass;
    size_t task_count;
    failure *error;
} pass_over_parts;

static void pass_over_some(void *state, int worker, size_t index)
{
    const pass_over_parts *p = state;
    const size_t parts = p->e->remaining->part_count;
    for (size_t part = index * parts / p->task_count; part < (index + 1) * parts / p->task_count;
         part++)
        p->pass(p->e, &p->e->rounds->workers[worker], part, p->error);
}

/* `work` is in entries of lists. A small round is left to one thread. */
static apsp_status each_part(elimination *e, part_pass *pass, size_t work,
                             const work_context *context)
{
    enum { WORK_PER_TASK = 1024, WORK_FOR_A_TEAM = 8192 };
    const size_t tasks =
        MIN(e->remaining->part_count, work < WORK_FOR_A_TEAM ? 1 : work / WORK_PER_TASK);
    const work_context team = with_threads(context, e->rounds->worker_count);
    return run_in_parallel(&team, NULL, tasks, pass_over_some,
                           &(pass_over_parts){e, pass, tasks, context->error});
}

static int32_t *class_of(worker_state *worker, uint32_t degree)
{
    return &worker->changes.with_degree[MIN(degree, DEGREE_CLASSES - 1)];
}

static void count_degrees(elimination *e, worker_state *worker, size_t index, failure *error)
{
    (void)error;
    const graph_part *part = &e->remaining->parts[index];
    for (uint32_t i = 0; i < part->member_count; i++)
        ++*class_of(worker, e->remaining->vertices[part->members[i]].degree);
}

static void add_up_changes(elimination *e)
{
    rounds *r = e->rounds;
    for (int worker = 0; worker < r->worker_count; worker++) {
        tally *changes = &r->workers[worker].changes;
        for (size_t degree = 0; degree < DEGREE_CLASSES; degree++)
            r->with_degree[degree] += (uint32_t)changes->with_degree[degree];
        e->upward_arcs += changes->upward_arcs;
        e->downward_arcs += changes->downward_arcs;
        *changes = (tally){0};
    }
    e->degree_sum = 0;
    for (uint32_t part = 0; part < e->remaining->part_count; part++)
        e->degree_sum += e->remaining->parts[part].live;
}

static void *allocate_cleared(size_t count, size_t size, failure *error)
{
    void *block = allocate_aligned(count, size, error);
    return block ? memset(block, 0, count * size) : NULL;
}

apsp_status elimination_create(elimination *e, const network *net, bool symmetric, weight bound,
                               const work_context *context)
{
    failure *error = context->error;
    const size_t n = net->vertex_count;
    *e = (elimination){
        .vertex_count = net->vertex_count,
        .order = allocate(n, sizeof *e->order, error),
        .first_kept = allocate_zeroed(n + 1, sizeof *e->first_kept, error),
        .remaining = allocate_cleared(1, sizeof *e->remaining, error),
        .rounds = allocate_cleared(1, sizeof *e->rounds, error),
    };
    rounds *r = e->rounds;
    if (!e->order || !e->first_kept || !e->remaining || !r)
        return APSP_ERR_MACHINE;
    r->chosen = allocate(n, sizeof *r->chosen, error);
    r->touched = allocate_zeroed(n, sizeof *r->touched, error);
    const int workers = MIN(context->threads, MOST_PARTS);
    r->workers = allocate_cleared((size_t)workers, sizeof *r->workers, error);
    if (!r->chosen || !r->touched || !r->workers)
        return APSP_ERR_MACHINE;
    r->worker_count = workers;
    TRY(remaining_fill(e->remaining, net, symmetric, bound, context));
    TRY(each_part(e, count_degrees, n / 8, context));
    add_up_changes(e);
    return APSP_OK;
}

void elimination_free(elimination *e)
{
    if (e->remaining)
        remaining_free(e->remaining);
    if (e->rounds) {
        for (int worker = 0; worker < e->rounds->worker_count; worker++)
            bypass_scratch_free(&e->rounds->workers[worker].scratch);
        free(e->rounds->workers);
        free(e->rounds->chosen);
        free(e->rounds->touched);
        free(e->rounds->shortcuts);
    }
    free(e->remaining);
    free(e->rounds);
    free(e->order);
    free(e->kept);
    free(e->first_kept);
    *e = (elimination){0};
}

/* Another for each round, and never the same for two vertices. */
static uint64_t lot_of(const elimination *e, uint32_t vertex)
{
    return random_next(&(uint64_t){(uint64_t)e->eliminated_count << 32 | vertex});
}

static bool precedes_neighbours(const elimination *e, uint32_t vertex)
{
    const vertex_state *vertices = e->remaining->vertices, own = vertices[vertex];
    const uint64_t lot = lot_of(e, vertex);
    for (uint32_t i = 0; i < own.degree; i++) {
        const uint32_t other = own.list[i].vertex, degree = vertices[other].degree;
        if (degree < own.degree || (degree == own.degree && lot_of(e, other) < lot))
            return false;
    }
    return true;
}

static extent extent_of(const elimination *e, uint32_t vertex)
{
    const size_t degree = e->remaining->vertices[vertex].degree;
    return (extent){1, degree, degree * degree};
}

static extent sum_of(extent a, extent b)
{
    return (extent){a.vertices + b.vertices, a.arcs + b.arcs, a.pairs + b.pairs};
}

static uint32_t *chosen_of(const elimination *e, size_t part)
{
    return e->rounds->chosen + (part << e->remaining->part_shift);
}

static void choose(elimination *e, worker_state *worker, size_t index, failure *error)
{
    (void)worker, (void)error;
    const graph_part *part = &e->remaining->parts[index];
    uint32_t *chosen = chosen_of(e, index);
    extent size = {0};
    for (uint32_t i = 0; i < part->member_count; i++) {
        const uint32_t v = part->members[i];
        if (e->remaining->vertices[v].degree <= e->rounds->most_degree &&
            precedes_neighbours(e, v)) {
            chosen[size.vertices] = v;
            size = sum_of(size, extent_of(e, v));
        }
    }
    e->rounds->chosen_in[index].size = size;
}

/* As if every pair of neighbours took a new shortcut, in a pool with room to spare. */
static bool fits(extent size, double spare_bytes)
{
    return size.pairs <= UINT32_MAX && 1.5 * sizeof(neighbour) * (double)size.pairs <= spare_bytes;
}

/* Gives each part its place in the round, and leaves out the vertices that memory has none for. */
static extent admit_chosen(elimination *e, double spare_bytes)
{
    extent total = {0};
    for (size_t part = 0; part < e->remaining->part_count; part++) {
        extent *size = &e->rounds->chosen_in[part].size;
        if (!fits(sum_of(total, *size), spare_bytes)) {
            const uint32_t *next = chosen_of(e, part);
            for (*size = (extent){0};
                 fits(sum_of(total, sum_of(*size, extent_of(e, *next))), spare_bytes); next++)
                *size = sum_of(*size, extent_of(e, *next));
        }
        e->rounds->chosen_in[part].start = total;
        total = sum_of(total, *size);
    }
    return total;
}

/* Their neighbours' lists are anywhere in memory, and take two reads to reach. */
static SPECIALISED void prefetch_neighbours(const remaining_graph *g, const uint32_t *chosen,
                                            size_t count)
{
    enum { AHEAD = 4 };
    if (count <= 2 * (size_t)AHEAD)
        return;
    const vertex_state *soon = &g->vertices[chosen[AHEAD]];
    __builtin_prefetch(g->vertices[chosen[2 * (size_t)AHEAD]].list);
    for (uint32_t a = 1; a < soon->degree; a++)
        __builtin_prefetch(g->vertices[soon->list[a].vertex].list);
}

static void take_out_chosen(elimination *e, worker_state *worker, size_t index, failure *error)
{
    remaining_graph *g = e->remaining;
    rounds *r = e->rounds;
    const uint32_t *chosen = chosen_of(e, index);
    const size_t count = r->chosen_in[index].size.vertices;
    extent at = r->chosen_in[index].start;
    for (size_t i = 0; i < count; i++) {
        prefetch_neighbours(g, chosen + i, count - i);
        vertex_state *state = &g->vertices[chosen[i]];
        const uint64_t first = e->first_kept[e->eliminated_count] + at.arcs;
        neighbour *kept = memcpy(e->kept + first, state->list, state->degree * sizeof *kept);
        if (find_shortcuts(g, kept, state->degree, r->shortcuts, (uint32_t)at.pairs,
                           &worker->scratch, error) != APSP_OK)
            return;
        for (uint32_t a = 0; a < state->degree; a++) {
            __atomic_store_n(&r->touched[kept[a].vertex], true, __ATOMIC_RELAXED);
            worker->changes.upward_arcs += kept[a].out.units <= g->bound.units;
            worker->changes.downward_arcs += kept[a].in.units <= g->bound.units;
        }
        --*class_of(worker, state->degree);
        state->list = kept;
        state->rank = e->eliminated_count + (uint32_t)at.vertices;
        e->order[state->rank] = chosen[i];
        e->first_kept[state->rank + 1] = first + state->degree;
        at = sum_of(at, extent_of(e, chosen[i]));
    }
}

static void mend_lists(elimination *e, worker_state *worker, size_t index, failure *error)
{
    remaining_graph *g = e->remaining;
    rounds *r = e->rounds;
    graph_part *part = &g->parts[index];
    uint32_t staying = 0;
    part->live -= r->chosen_in[index].size.arcs;
    for (uint32_t i = 0; i < part->member_count; i++) {
        const uint32_t v = part->members[staying] = part->members[i];
        staying += g->vertices[v].rank == NO_RANK;
        if (!r->touched[v])
            continue;
        r->touched[v] = false;
        --*class_of(worker, g->vertices[v].degree);
        if (take_shortcuts(g, v, r->shortcuts, &worker->scratch, error) != APSP_OK)
            return;
        ++*class_of(worker, g->vertices[v].degree);
    }
    part->member_count = staying;
}

static apsp_status finish_round(elimination *e, extent size, const work_context *context)
{
    rounds *r = e->rounds;
    TRY(reserve(&e->kept, &r->kept_capacity, e->first_kept[e->eliminated_count] + size.arcs + 1,
                sizeof *e->kept, context->error));
    TRY(reserve(&r->shortcuts, &r->shortcut_capacity, size.pairs + 1, 1, context->error));
    TRY(each_part(e, take_out_chosen, size.pairs, context));
    TRY(each_part(e, mend_lists, size.pairs + e->vertex_count - e->eliminated_count, context));
    e->eliminated_count += (uint32_t)size.vertices;
    e->joins += (double)size.pairs / 2 + 2 * (double)(size.arcs + size.vertices);
    e->last_degree = (uint32_t)divide_up(size.arcs, size.vertices);
    add_up_changes(e);
    return APSP_OK;
}

/* The least degree that one in `share` of the remaining vertices do not exceed. */
static uint32_t degree_of_share(const elimination *e, uint32_t share)
{
    const size_t wanted = divide_up(e->vertex_count - e->eliminated_count, share);
    uint32_t degree = 0;
    for (size_t count = e->rounds->with_degree[0]; count < wanted;)
        count += e->rounds->with_degree[++degree];
    return degree;
}

uint32_t next_degree(const elimination *e)
{
    return degree_of_share(e, NARROW_SHARE);
}

static bool allows(const elimination *e, elimination_limits limits, uint32_t degree)
{
    return degree <= limits.most_degree &&
           worth_eliminating(degree, e->vertex_count - e->eliminated_count, limits.pair_cost);
}

apsp_status eliminate(elimination *e, elimination_limits limits, const work_context *context)
{
    rounds *r = e->rounds;
    while (e->eliminated_count < e->vertex_count && allows(e, limits, next_degree(e))) {
        const double spare_bytes = limits.most_bytes - elimination_bytes(e) - ordered_bytes(e);
        if (spare_bytes < 0)
            break;
        TRY(report_progress(context, "eliminating", (double)e->eliminated_count / e->vertex_count));
        r->most_degree = degree_of_share(e, WIDE_SHARE);
        while (!allows(e, limits, r->most_degree))
            r->most_degree--;
        TRY(each_part(e, choose, e->vertex_count - e->eliminated_count, context));
        const extent size = admit_chosen(e, spare_bytes);
        if (size.vertices == 0)
            break;
        TRY(finish_round(e, size, context));
    }
    return APSP_OK;
}

/* Each vertex's position, depth and two offsets, and the arcs kept. */
double ordered_bytes(const elimination *e)
{
    return 24.0 * e->vertex_count +
           (double)(e->upward_arcs + e->downward_arcs) * (sizeof(uint32_t) + sizeof(weight));
}

double core_bytes(const elimination *e)
{
    return (double)e->degree_sum * (sizeof(uint32_t) + sizeof(weight));
}

enum { BYTES_PER_VERTEX = sizeof(uint64_t) + 2 * sizeof(uint32_t) + sizeof(bool) };

double elimination_starting_bytes(const network *net, bool symmetric)
{
    return (double)net->vertex_count * BYTES_PER_VERTEX + filling_bytes(net, symmetric);
}

double elimination_bytes(const elimination *e)
{
    return (double)e->vertex_count * BYTES_PER_VERTEX + remaining_bytes(e->remaining) +
           (double)(e->first_kept[e->eliminated_count] * sizeof *e->kept +
                    e->rounds->shortcut_capacity);
}
