#include "graphs/contraction/bypass.h"

#include <string.h>

enum { SHORTCUT_OUT = 1, SHORTCUT_IN = 2 };

typedef struct {
    const remaining_graph *g;
    size_t degree;
    weight *in, *out, *among; /* the arcs from neighbour a to b are at a * degree + b */
} neighbourhood;

void bypass_scratch_free(bypass_scratch *scratch)
{
    free(scratch->among);
    free(scratch->lists);
}

/* The first that is not below `vertex`, or the end. Strides double, since it may be a hub's list.
 */
static inline const neighbour *seek(const neighbour *at, const neighbour *end, uint32_t vertex)
{
    enum { NEAR = 8 };
    ptrdiff_t stride = NEAR;
    for (; stride < end - at && at[stride].vertex < vertex; stride *= 2)
        at += stride;
    while ((stride /= 2) >= NEAR)
        at += stride < end - at && at[stride].vertex < vertex ? stride : 0;
    while (at < end && at->vertex < vertex)
        at++;
    return at;
}

static void read_neighbourhood(const neighbourhood *h, const neighbour *list)
{
    const size_t degree = h->degree;
    const weight infinity = h->g->infinity;
    for (size_t a = 0; a < degree; a++) {
        const vertex_state *state = &h->g->vertices[list[a].vertex];
        const neighbour *at = state->list, *end = at + state->degree;
        h->in[a] = list[a].in;
        h->out[a] = list[a].out;
        h->among[a * degree + a] = infinity;
        for (size_t b = 0; b < a; b++) {
            at = seek(at, end, list[b].vertex);
            const bool joined = at < end && at->vertex == list[b].vertex;
            h->among[a * degree + b] = joined ? at->out : infinity;
            h->among[b * degree + a] = joined ? at->in : infinity;
            at += joined;
        }
    }
}

/* Whether first[c] + second[c * second_step] <= length for some neighbour c. */
static inline bool has_detour(const neighbourhood *h, const weight *first, const weight *second,
                              size_t second_step, weight length)
{
    for (size_t c = 0; c < h->degree; c++)
        if (weight_add(first[c], second[c * second_step], h->g->exact).units <= length.units)
            return true;
    return false;
}

/* An arc that is no shorter than the way through another neighbour is neither kept nor joined.
 * Dropping them one at a time keeps one of any that tie. */
static void drop_needless_arcs(const neighbourhood *h)
{
    const remaining_graph *g = h->g;
    for (size_t a = 0; a < h->degree; a++) {
        if (h->in[a].units <= g->bound.units &&
            has_detour(h, h->in, &h->among[a * h->degree], 1, h->in[a]))
            h->in[a] = g->infinity;
        if (g->symmetric)
            h->out[a] = h->in[a];
        else if (h->out[a].units <= g->bound.units &&
                 has_detour(h, h->out, &h->among[a], h->degree, h->out[a]))
            h->out[a] = g->infinity;
    }
}

/* Whether the path from neighbour a to b through the vertex adds anything. */
static inline bool needs_shortcut(const neighbourhood *h, size_t a, size_t b)
{
    const weight length = weight_add(h->in[a], h->out[b], h->g->exact),
                 direct = h->among[a * h->degree + b];
    if (length.units > h->g->bound.units || length.units >= direct.units)
        return false;
    return direct.units < h->g->infinity.units || h->degree > MOST_NEIGHBOURS_FOR_DETOURS ||
           !has_detour(h, &h->among[a * h->degree], &h->among[b], h->degree, length);
}

apsp_status find_shortcuts(const remaining_graph *g, neighbour *list, uint32_t degree,
                           uint8_t *shortcuts, uint32_t first_shortcut, bypass_scratch *scratch,
                           failure *error)
{
    const size_t d = degree;
    TRY(reserve(&scratch->among, &scratch->among_capacity, (d + 1) * (d + 1), sizeof(weight),
                error));
    const neighbourhood h = {g, d, scratch->among, scratch->among + d, scratch->among + 2 * d};
    read_neighbourhood(&h, list);
    drop_needless_arcs(&h);
    uint8_t *rows = shortcuts + first_shortcut;
    for (size_t a = 0; a < d; a++) {
        list[a].in = h.in[a];
        list[a].out = h.out[a];
        list[a].first_shortcut = (uint32_t)(first_shortcut + a * d);
        rows[a * d + a] = 0;
        for (size_t b = 0; b < a; b++) {
            const bool forth = needs_shortcut(&h, a, b),
                       back = g->symmetric ? forth : needs_shortcut(&h, b, a);
            rows[a * d + b] = (uint8_t)(forth * SHORTCUT_OUT | back * SHORTCUT_IN);
            rows[b * d + a] = (uint8_t)(back * SHORTCUT_OUT | forth * SHORTCUT_IN);
        }
    }
    return APSP_OK;
}

/* Lists the shortcuts that `gone` leaves to a vertex, and returns their end. */
static neighbour *list_shortcuts(const remaining_graph *g, uint32_t vertex,
                                 const vertex_state *gone, const uint8_t *shortcuts, neighbour *to)
{
    const neighbour *list = gone->list, own = *seek(list, list + gone->degree, vertex);
    const uint8_t *row = shortcuts + own.first_shortcut;
    for (uint32_t b = 0, degree = gone->degree; b < degree; b++) {
        if (!row[b])
            continue;
        *to++ = (neighbour){
            row[b] & SHORTCUT_OUT ? weight_add(own.in, list[b].out, g->exact) : g->infinity,
            row[b] & SHORTCUT_IN ? weight_add(list[b].in, own.out, g->exact) : g->infinity,
            list[b].vertex,
            {vertex}};
    }
    return to;
}

/* Merges two lists, with the shorter arcs to a vertex that is in both; returns the end. */
static neighbour *merge(const neighbour *a, const neighbour *a_end, const neighbour *b,
                        const neighbour *b_end, neighbour *to)
{
    for (; b < b_end; b++, to++) {
        while (a < a_end && a->vertex < b->vertex)
            *to++ = *a++;
        *to = *b;
        if (a < a_end && a->vertex == b->vertex) {
            to->out.units = MIN(a->out.units, b->out.units);
            to->in.units = MIN(a->in.units, b->in.units);
            a++;
        }
    }
    while (a < a_end)
        *to++ = *a++;
    return to;
}

/* Sorted lists that lie end to end in the scratch. They are merged as a binary counter carries,
 * because a hub may lose very many neighbours at once. */
typedef struct {
    size_t starts[34];
    uint32_t height, pushed;
} list_stack;

static void merge_top(list_stack *stack, neighbour *lists)
{
    size_t *starts = &stack->starts[--stack->height - 1];
    neighbour *top = lists + starts[2];
    const size_t count =
        (size_t)(merge(lists + starts[0], lists + starts[1], lists + starts[1], top, top) - top);
    memcpy(lists + starts[0], top, count * sizeof *top);
    starts[1] = starts[0] + count;
}

apsp_status take_shortcuts(remaining_graph *g, uint32_t vertex, const uint8_t *shortcuts,
                           bypass_scratch *scratch, failure *error)
{
    const uint32_t degree = g->vertices[vertex].degree;
    neighbour *own = g->vertices[vertex].list, *own_end = own;
    list_stack stack;
    stack.starts[0] = stack.height = stack.pushed = 0;
    for (uint32_t i = 0; i < degree; i++) {
        const vertex_state *other = &g->vertices[own[i].vertex];
        if (other->rank == NO_RANK) {
            *own_end++ = own[i];
            continue;
        }
        const size_t top = stack.starts[stack.height], room = 2 * (top + other->degree) + degree;
        if (room > scratch->list_capacity)
            TRY(reserve(&scratch->lists, &scratch->list_capacity, room, sizeof *own, error));
        const neighbour *end = list_shortcuts(g, vertex, other, shortcuts, scratch->lists + top);
        if (end == scratch->lists + top)
            continue;
        stack.starts[++stack.height] = (size_t)(end - scratch->lists);
        for (uint32_t carries = ++stack.pushed; carries % 2 == 0; carries /= 2)
            merge_top(&stack, scratch->lists);
    }
    while (stack.height > 1)
        merge_top(&stack, scratch->lists);
    neighbour *merged = scratch->lists + stack.starts[stack.height];
    const neighbour *end = merge(own, own_end, scratch->lists, merged, merged);
    return replace_list(g, vertex, merged, (uint32_t)(end - merged), error);
}
