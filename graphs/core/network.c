#include "graphs/core/network.h"

#include <string.h>

#include "base/memory.h"

apsp_status network_create(network *net, uint32_t vertex_count, uint64_t arc_count, bool exact,
                           failure *error)
{
    *net = (network){
        .vertex_count = vertex_count,
        .arc_count = arc_count,
        .exact = exact,
        .first = allocate_zeroed((size_t)vertex_count + 1, sizeof *net->first, error),
        .heads = allocate(arc_count, sizeof *net->heads, error),
        .weights = allocate(arc_count, sizeof *net->weights, error),
    };
    return net->first && net->heads && net->weights ? APSP_OK : APSP_ERR_MACHINE;
}

apsp_status network_shrink(network *net, failure *error)
{
    TRY(resize(&net->heads, net->arc_count, sizeof *net->heads, error));
    return resize(&net->weights, net->arc_count, sizeof *net->weights, error);
}

void network_free(network *net)
{
    if (!net->borrows_rows) {
        free(net->first);
        free(net->heads);
    }
    if (!net->borrows_weights)
        free(net->weights);
    *net = (network){0};
}

uint64_t network_find_arc(const network *net, uint32_t tail, uint32_t head)
{
    uint64_t low = net->first[tail], high = net->first[tail + 1];
    if (low == high)
        return NO_ARC;
    for (uint64_t count = high - low; count > 1; count -= count / 2)
        low += net->heads[low + count / 2] <= head ? count / 2 : 0;
    return net->heads[low] == head ? low : NO_ARC;
}

apsp_status network_reverse(const network *net, network *reversed, failure *error)
{
    const uint32_t n = net->vertex_count;
    TRY(network_create(reversed, n, net->arc_count, net->exact, error));
    uint64_t *next = reversed->first;
    for (uint64_t arc = 0; arc < net->arc_count; arc++)
        next[net->heads[arc] + 1]++;
    for (uint32_t v = 0; v < n; v++)
        next[v + 1] += next[v];
    for (uint32_t tail = 0; tail < n; tail++) {
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++) {
            const uint64_t place = next[net->heads[arc]]++;
            reversed->heads[place] = tail;
            reversed->weights[place] = net->weights[arc];
        }
    }
    /* Each cursor has run on to the next vertex's start. */
    memmove(next + 1, next, n * sizeof *next);
    next[0] = 0;
    return APSP_OK;
}

typedef struct {
    const network *net;
    uint64_t *next_back;
    size_t task_count;
    bool differs;
} mirror_check;

/* For a range of heads. Tails are visited in ascending order, so each head's arcs back must come up
 * in theirs; and by its own turn, a vertex has had all its arcs to lower ones matched. */
static void check_heads(void *state, int worker, size_t index)
{
    enum { AHEAD = 16 };
    (void)worker;
    mirror_check *check = state;
    const network net = *check->net;
    const uint32_t first = (uint32_t)(index * net.vertex_count / check->task_count),
                   count = (uint32_t)((index + 1) * net.vertex_count / check->task_count) - first;
    uint64_t *next_back = check->next_back;
    memcpy(next_back + first, net.first + first, count * sizeof *next_back);
    for (uint32_t tail = 0; tail < first + count; tail++) {
        for (uint64_t arc = tail < first ? net.first[tail] : next_back[tail];
             arc < net.first[tail + 1]; arc++) {
            if (arc + 2 * (size_t)AHEAD < net.arc_count && net.heads[arc + AHEAD] - first < count) {
                __builtin_prefetch(&next_back[net.heads[arc + 2 * (size_t)AHEAD]]);
                __builtin_prefetch(&net.heads[next_back[net.heads[arc + AHEAD]]]);
                __builtin_prefetch(&net.weights[next_back[net.heads[arc + AHEAD]]]);
            }
            const uint32_t head = net.heads[arc];
            if (tail < first ? head - first >= count : head >= first + count)
                continue;
            if (head < tail || next_back[head] == net.first[head + 1] ||
                net.heads[next_back[head]] != tail ||
                net.weights[next_back[head]++].units != net.weights[arc].units) {
                __atomic_store_n(&check->differs, true, __ATOMIC_RELAXED);
                return;
            }
        }
    }
}

apsp_status network_is_symmetric(const network *net, bool *symmetric, const work_context *context)
{
    enum { ARCS_PER_TASK = 1 << 19 };
    *symmetric = net->dense && net->dense->symmetric && !net->dense_heights;
    if (net->dense)
        return APSP_OK;
    mirror_check check = {net, allocate(net->vertex_count, sizeof(uint64_t), context->error),
                          MIN((size_t)context->threads, 1 + net->arc_count / ARCS_PER_TASK), false};
    *symmetric = check.next_back &&
                 run_in_parallel(context, NULL, check.task_count, check_heads, &check) == APSP_OK &&
                 !check.differs;
    free(check.next_back);
    return status_of(context->error);
}

double network_bytes(const network *net)
{
    const double arc_bytes = sizeof *net->heads + sizeof *net->weights;
    return net->dense ? 0
                      : (double)net->vertex_count * sizeof *net->first +
                            (double)net->arc_count * arc_bytes;
}
