#include "graphs/traffic/bush.h"

/* `stack` has the links of a walk backwards, the last of which closes a circle. Takes away the flow
 * round it, and returns the first place whose link is left with none. */
static uint32_t cancel_circle(const road_hierarchy *h, const uint32_t *stack, uint32_t last,
                              double *flows, double least)
{
    uint32_t first = last;
    double circling = flows[stack[last]];
    for (; h->heads[stack[first]] != h->tails[stack[last]]; first--)
        circling = MIN(circling, flows[stack[first - 1]]);
    for (uint32_t i = first; i <= last; i++)
        flows[stack[i]] -= circling;
    while (flows[stack[first]] > least)
        first++;
    return first;
}

/* A search in depth runs back from each end, and lists a vertex's links on leaving it. */
void list_bush(bush *b, const road_hierarchy *h, uint32_t origin, vertex_list ends, double *flows,
               double least)
{
    const uint64_t entered = b->turn + 1, left = b->turn + 2;
    const uint32_t *first_in = h->first_in, *tails = h->tails;
    uint64_t *met = b->met;
    uint32_t count = 0, *stack = b->stack;
    b->turn = left;
    if (origin != NO_VERTEX)
        met[origin] = left;
    for (uint32_t i = 0; i < ends.count; i++) {
        for (uint32_t v = ends.vertices[i], link = first_in[v], depth = 0; met[v] != left;) {
            met[v] = entered;
            while (link < first_in[v + 1] && !(flows[link] > least && met[tails[link]] != left))
                link++;
            if (link == first_in[v + 1]) {
                for (link = first_in[v]; link < first_in[v + 1]; link++) {
                    b->links[count] = (bush_link){link, tails[link], v, flows[link]};
                    count += flows[link] > least;
                }
                met[v] = left;
                v = depth > 0 ? h->heads[link = stack[--depth]] : v;
            } else if (met[tails[stack[depth] = link]] == entered) {
                for (const uint32_t dry = cancel_circle(h, stack, depth, flows, least); depth > dry;
                     depth--)
                    met[h->heads[stack[depth]]] = 0;
                v = h->heads[link = stack[depth]];
            } else {
                link = first_in[v = tails[stack[depth++]]];
            }
        }
    }
    b->count = count;
}

static double either(double one, double other)
{
    return one + (1 - one) * other;
}

void select_flows(const bush_link *links, size_t count, const double *selected,
                  vertex_selection *by_vertex, double *others)
{
    for (const bush_link *each = links; each < links + count; each++) {
        by_vertex[each->head].arriving += each->flow;
        by_vertex[each->head].selected_before +=
            each->flow * either(selected[each->link], selected_share(&by_vertex[each->tail]));
    }
    for (const bush_link *each = links + count; each-- > links;) {
        const vertex_selection *head = &by_vertex[each->head];
        const double later = fmin(1, head->selected_after / head->arriving);
        by_vertex[each->tail].selected_after += each->flow * either(selected[each->link], later);
        others[each->link] += each->flow * either(selected_share(&by_vertex[each->tail]), later);
    }
}

void clear_selection(const bush_link *links, size_t count, vertex_selection *by_vertex)
{
    for (const bush_link *each = links; each < links + count; each++)
        by_vertex[each->tail] = by_vertex[each->head] = (vertex_selection){0};
}
