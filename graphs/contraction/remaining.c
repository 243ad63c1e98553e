#include "graphs/contraction/remaining.h"

#include <string.h>

#include "graphs/core/arcs.h"

enum { LEAST_PART_SHIFT = 7, ARCS_PER_THREAD = 1 << 15 };

typedef struct {
    weight length;
    uint32_t tail, head;
} turned_arc;

/* Unless the network is symmetric, its arcs are first dealt out to the parts of their heads. */
typedef struct {
    remaining_graph *g;
    const network *net;
    size_t out_counts[MOST_PARTS], first_turned[MOST_PARTS + 1];
    turned_arc *turned;
    size_t places[]; /* by the tail's part, then the head's: a count, and later a cursor */
} filling;

static uint32_t part_start(const remaining_graph *g, size_t part)
{
    return (uint32_t)MIN(part << g->part_shift, g->vertex_count);
}

/* Counts them until there is somewhere to put them. */
static void deal_arcs(void *state, int worker, size_t part)
{
    (void)worker;
    filling *l = state;
    const remaining_graph *g = l->g;
    size_t *places = l->places + part * g->part_count, count = 0;
    arc_buffer buffer;
    for (uint32_t tail = part_start(g, part), end = part_start(g, part + 1); tail < end; tail++) {
        EACH_ARC (arc, l->net, tail, &buffer) {
            if (arc.length.units > g->bound.units)
                continue;
            count++;
            const size_t place = g->symmetric ? 0 : places[arc.head >> g->part_shift]++;
            if (l->turned)
                l->turned[place] = (turned_arc){arc.length, tail, arc.head};
        }
    }
    l->out_counts[part] = count;
}

/* Sorts a part's arcs in by head. Each vertex's `list` is left at the end of its own. */
static void list_arcs_in(const filling *l, size_t part, neighbour *to)
{
    const remaining_graph *g = l->g;
    const size_t first = l->first_turned[part], end = l->first_turned[part + 1];
    for (uint32_t v = part_start(g, part); v < part_start(g, part + 1); v++)
        g->vertices[v].degree = 0;
    for (size_t i = first; i < end; i++)
        g->vertices[l->turned[i].head].degree++;
    for (uint32_t v = part_start(g, part); v < part_start(g, part + 1); v++) {
        g->vertices[v].list = to;
        to += g->vertices[v].degree;
    }
    for (size_t i = first; i < end; i++) {
        const turned_arc arc = l->turned[i];
        *g->vertices[arc.head].list++ = (neighbour){g->infinity, arc.length, arc.tail, {arc.head}};
    }
}

/* The arcs in wait behind room for all the arcs out, so merging the two never overtakes them. */
static void fill_part(void *state, int worker, size_t index)
{
    (void)worker;
    const filling *l = state;
    remaining_graph *g = l->g;
    graph_part *part = &g->parts[index];
    neighbour *to = part->pool, *in = to + l->out_counts[index];
    list_arcs_in(l, index, in);
    arc_buffer buffer;
    for (uint32_t v = part_start(g, index), end = part_start(g, index + 1); v < end; v++) {
        neighbour *list = to;
        const neighbour *in_end = g->vertices[v].list;
        EACH_ARC (arc, l->net, v, &buffer) {
            if (arc.length.units > g->bound.units)
                continue;
            while (in < in_end && in->vertex < arc.head)
                *to++ = *in++;
            weight back = g->symmetric ? arc.length : g->infinity;
            if (in < in_end && in->vertex == arc.head)
                back = in++->in;
            *to++ = (neighbour){arc.length, back, arc.head, {v}};
        }
        while (in < in_end)
            *to++ = *in++;
        g->vertices[v] = (vertex_state){list, (uint32_t)(to - list), NO_RANK};
        part->members[part->member_count++] = v;
    }
    part->used = part->live = (size_t)(to - part->pool);
}

static apsp_status fill_parts(filling *l, const work_context *context)
{
    remaining_graph *g = l->g;
    TRY(run_in_parallel(context, NULL, g->part_count, deal_arcs, l));
    size_t turned = 0;
    for (size_t part = 0; part < g->part_count; part++) {
        for (size_t from = 0; from < g->part_count; from++) {
            const size_t count = l->places[from * g->part_count + part];
            l->places[from * g->part_count + part] = turned;
            turned += count;
        }
        l->first_turned[part + 1] = turned;
        const size_t out = l->out_counts[part], in = turned - l->first_turned[part];
        g->first_capacity += g->parts[part].capacity = out + (g->symmetric ? out / 3 : in);
    }
    g->first_pools = allocate(g->first_capacity, sizeof *g->first_pools, context->error);
    l->turned = allocate(turned, sizeof *l->turned, context->error);
    if (!g->first_pools || !l->turned)
        return APSP_ERR_MACHINE;
    for (size_t part = 0, start = 0; part < g->part_count; start += g->parts[part++].capacity) {
        g->parts[part].pool = g->first_pools + start;
        g->parts[part].members = g->members + part_start(g, part);
    }
    if (turned > 0)
        TRY(run_in_parallel(context, NULL, g->part_count, deal_arcs, l));
    return run_in_parallel(context, NULL, g->part_count, fill_part, l);
}

apsp_status remaining_fill(remaining_graph *g, const network *net, bool symmetric, weight bound,
                           const work_context *context)
{
    const size_t n = net->vertex_count;
    *g = (remaining_graph){
        .vertex_count = net->vertex_count,
        .part_shift = LEAST_PART_SHIFT,
        .exact = net->exact,
        .symmetric = symmetric,
        .bound = bound,
        .infinity = weight_infinity(net->exact),
        .vertices = allocate(n, sizeof *g->vertices, context->error),
        .members = allocate(n, sizeof *g->members, context->error),
    };
    while ((size_t)MOST_PARTS << g->part_shift < n)
        g->part_shift++;
    g->part_count = (uint32_t)divide_up(n, (size_t)1 << g->part_shift);
    filling *l = allocate_zeroed(1, sizeof *l + sizeof *l->places * g->part_count * g->part_count,
                                 context->error);
    if (l && g->vertices && g->members) {
        const work_context team =
            with_threads(context, (int)MIN(MOST_PARTS, 1 + net->arc_count / ARCS_PER_THREAD));
        l->g = g;
        l->net = net;
        fill_parts(l, &team);
        free(l->turned);
    }
    free(l);
    return status_of(context->error);
}

void remaining_free(remaining_graph *g)
{
    for (uint32_t part = 0; part < g->part_count; part++)
        if (g->parts[part].owns_pool)
            free(g->parts[part].pool);
    free(g->vertices);
    free(g->members);
    free(g->first_pools);
}

enum { BYTES_PER_VERTEX = sizeof(vertex_state) + sizeof(uint32_t) };

double filling_bytes(const network *net, bool symmetric)
{
    const size_t arc_bytes =
        symmetric ? sizeof(neighbour) / 3 * 4 : 2 * sizeof(neighbour) + sizeof(turned_arc);
    return (double)net->vertex_count * BYTES_PER_VERTEX + (double)(net->arc_count * arc_bytes);
}

double remaining_bytes(const remaining_graph *g)
{
    size_t capacity = g->first_capacity;
    for (uint32_t part = 0; part < g->part_count; part++)
        capacity += g->parts[part].owns_pool ? g->parts[part].capacity : 0;
    return (double)g->vertex_count * BYTES_PER_VERTEX + (double)(capacity * sizeof(neighbour));
}

/* Closes up the live lists; in a larger pool, if this one would soon be full again. */
static apsp_status compact(remaining_graph *g, graph_part *part, size_t more, failure *error)
{
    const size_t needed = part->live + more;
    const bool grows = needed + needed / 8 > part->capacity;
    const size_t capacity = grows ? needed + needed / 2 : part->capacity;
    neighbour *pool = grows ? allocate(capacity, sizeof *pool, error) : part->pool, *to = pool;
    if (!pool)
        return APSP_ERR_MACHINE;
    for (const neighbour *from = part->pool, *end = from + part->used; from < end;) {
        vertex_state *owner = &g->vertices[from->owner];
        if (owner->rank != NO_RANK || owner->list != from || owner->degree == 0) {
            from++;
            continue;
        }
        owner->list = memmove(to, from, owner->degree * sizeof *to);
        from += owner->degree;
        to += owner->degree;
    }
    if (grows && part->owns_pool)
        free(part->pool);
    part->owns_pool |= grows;
    part->pool = pool;
    part->capacity = capacity;
    part->used = part->live;
    return APSP_OK;
}

apsp_status replace_list(remaining_graph *g, uint32_t vertex, const neighbour *list,
                         uint32_t degree, failure *error)
{
    enum { MOST_USED_PER_LIVE = 4 }; /* which keeps a small core in the cache */
    graph_part *part = &g->parts[vertex >> g->part_shift];
    vertex_state *state = &g->vertices[vertex];
    part->live -= state->degree;
    if (degree > state->degree) {
        state->degree = 0;
        if (part->used + degree > MIN(part->capacity, MOST_USED_PER_LIVE * (part->live + degree)))
            TRY(compact(g, part, degree, error));
        state->list = part->pool + part->used;
        part->used += degree;
    }
    part->live += state->degree = degree;
    memcpy(state->list, list, degree * sizeof *list);
    return APSP_OK;
}
