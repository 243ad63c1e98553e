#include "graphs/edges/direction.h"

#include <string.h>

#include "base/memory.h"
#include "graphs/core/components.h"

enum { SAMPLED_SOURCES = 32, SAMPLED_ARCS = 256, SMALL_ARC_COUNT = 1 << 16 };
enum { MOST_PASSES = 4 }; /* over the arcs of a large graph */

typedef struct {
    const network *net;
    uint32_t *queue;
    bool *seen;
    uint64_t arcs_scanned;
} search;

static bool is_mostly_two_way(const network *net)
{
    uint32_t two_way = 0, tail = 0;
    for (uint64_t i = 0; i < SAMPLED_ARCS; i++) {
        const uint64_t arc = i * net->arc_count / SAMPLED_ARCS;
        while (net->first[tail + 1] <= arc)
            tail++;
        two_way += network_find_arc(net, net->heads[arc], tail) != NO_ARC;
    }
    return 2 * two_way > SAMPLED_ARCS;
}

/* Counts the other vertices, but stops soon after `most`. */
static uint32_t count_reached(search *s, uint32_t source, uint32_t most)
{
    const network *net = s->net;
    memset(s->seen, 0, net->vertex_count * sizeof *s->seen);
    uint32_t count = 0;
    s->queue[count++] = source;
    s->seen[source] = true;
    for (uint32_t i = 0; i < count && count <= most; i++) {
        const uint64_t first = net->first[s->queue[i]], past = net->first[s->queue[i] + 1];
        for (uint64_t arc = first; arc < past; arc++) {
            s->queue[count] = net->heads[arc];
            count += !s->seen[net->heads[arc]];
            s->seen[net->heads[arc]] = true;
        }
        s->arcs_scanned += past - first;
    }
    return count - 1;
}

/* The pairs of a source and another vertex of its weak component. */
static uint64_t count_connected(const network *net, const uint32_t *sources, size_t source_count,
                                uint32_t *parent)
{
    for (uint32_t v = 0; v < net->vertex_count; v++)
        parent[v] = v;
    for (uint32_t tail = 0; tail < net->vertex_count; tail++)
        for (uint64_t arc = net->first[tail]; arc < net->first[tail + 1]; arc++)
            unite(parent, tail, net->heads[arc]);
    uint64_t count = 0;
    for (uint32_t v = 0; v < net->vertex_count; v++)
        parent[v] = parent[parent[v]]; /* a lower vertex, which already points to its root */
    for (size_t i = 0; i < source_count; i++)
        for (uint32_t v = 0, root = parent[sources[i]]; v < net->vertex_count; v++)
            count += parent[v] == root;
    return count - source_count;
}

/* A chain that is listed once reaches half of its pairs, and more if a few edges come twice. */
static bool are_few(uint64_t reached, uint64_t pairs)
{
    return 3 * reached < 2 * pairs;
}

/* A large graph's searches stop at three quarters of the vertices, and count half of the rest. Its
 * sample ends early if the first searches all get so far, or once it has been costly. */
static bool reaches_few(search *s)
{
    const network *net = s->net;
    const bool large = net->arc_count > SMALL_ARC_COUNT;
    const uint32_t others = net->vertex_count - 1, most = large ? others / 4 * 3 : others;
    const uint64_t samples = MIN(net->vertex_count, SAMPLED_SOURCES);
    uint32_t sources[SAMPLED_SOURCES];
    uint64_t reached = 0, count = 0, far = 0;
    for (bool settled = false; count < samples && !settled;) {
        /* Steps of 13 in 32 spread the first sources too. */
        const uint64_t place = large ? (13 * count + 8) % samples : count;
        sources[count] = (uint32_t)((2 * place + 1) * net->vertex_count / (2 * samples));
        const uint32_t found = count_reached(s, sources[count++], most);
        far += found >= most;
        reached += found >= most ? most + (others - most) / 2 : found;
        const uint64_t passes = are_few(reached, count * others) ? MOST_PASSES : 1;
        settled =
            large && count >= 2 && (far == count || s->arcs_scanned > passes * net->arc_count);
    }
    return are_few(reached, count * others) &&
           are_few(reached, count_connected(net, sources, count, s->queue));
}

/* A dense matrix shows its own direction, as does a large list with most of its arcs both ways. */
apsp_status looks_undirected(const network *net, bool *suspect, failure *error)
{
    *suspect = false;
    if (net->dense || net->arc_count == 0 ||
        (net->arc_count > SMALL_ARC_COUNT && is_mostly_two_way(net)))
        return APSP_OK;
    search s = {net, allocate((size_t)net->vertex_count + 1, sizeof *s.queue, error),
                allocate(net->vertex_count, sizeof *s.seen, error), 0};
    *suspect = s.queue && s.seen && reaches_few(&s);
    free(s.queue);
    free(s.seen);
    return status_of(error);
}
