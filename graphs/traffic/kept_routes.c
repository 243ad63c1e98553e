#include "graphs/traffic/kept_routes.h"

#include <string.h>

#include "base/memory.h"

typedef struct {
    uint32_t place, of_class;
    struct link_share {
        uint32_t link;
        double share;
    } * shares; /* by ascending link; a used link that is not listed is the only one to its head */
    size_t share_count, share_capacity;
} kept_origin;

struct kept_routes {
    uint32_t link_count, origin_count, class_count;
    struct kept_link {
        uint64_t key;
        uint32_t link;
    } * links; /* by ascending key */
    kept_origin *origins;
    uint32_t *used; /* by origin, a word for each block of links, and in that a bit for each */
};

static uint32_t *bits_of(const kept_routes *kept, uint32_t row)
{
    return kept->used + row * divide_up(kept->link_count, FLOW_BLOCK);
}

typedef struct {
    const origin_flows *all;
    kept_routes *kept;
    failure *error;
} keeping;

/* Of the used links to one vertex, from the `first` on. */
static apsp_status keep_shares(const keeping *k, flow_row flows, uint32_t first, kept_origin *own)
{
    const road_hierarchy *h = k->all->network;
    const size_t before = own->share_count;
    double arriving = 0;
    for (uint32_t link = first; link < h->first_in[h->heads[first] + 1]; link++) {
        if (flow_on(flows, link) <= k->all->dust)
            continue;
        TRY(reserve(&own->shares, &own->share_capacity, own->share_count + 1, sizeof *own->shares,
                    k->error));
        own->shares[own->share_count++] = (struct link_share){link, flow_on(flows, link)};
        arriving += flow_on(flows, link);
    }
    for (size_t i = before; i < own->share_count; i++)
        own->shares[i].share /= arriving;
    return APSP_OK;
}

static apsp_status keep_origin(const keeping *k, uint32_t origin)
{
    const road_hierarchy *h = k->all->network;
    const flow_row flows = flows_of(k->all, origin);
    const double dust = k->all->dust;
    kept_origin *own = &k->kept->origins[row_of(k->all, origin)];
    uint32_t *words = bits_of(k->kept, row_of(k->all, origin));
    uint32_t last = 0, head = NO_VERTEX, merge = NO_VERTEX;
    for (uint32_t block = 0; block < divide_up(h->roads.link_count, FLOW_BLOCK); block++) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < FLOW_BLOCK; i++)
            bits |= (uint32_t)(flows.pool[flows.blocks[block]][i] > dust) << i;
        for (words[block] = bits; bits; bits &= bits - 1) {
            const uint32_t link = block * FLOW_BLOCK + (uint32_t)__builtin_ctz(bits);
            if (h->heads[link] == head && head != merge) {
                TRY(keep_shares(k, flows, last, own));
                merge = head;
            }
            head = h->heads[last = link];
        }
    }
    return APSP_OK;
}

static void keep_batch(void *state, int worker, size_t batch)
{
    (void)worker;
    const keeping *k = state;
    for (uint32_t lane = 0; lane < k->all->network->batches[batch].count; lane++)
        keep_origin(k, (uint32_t)batch * ORIGIN_LANES + lane);
}

static int by_key(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

apsp_status keep_routes(const origin_flows *all, kept_routes **kept, const work_context *context)
{
    const road_hierarchy *h = all->network;
    const road_network *given = h->source;
    failure *error = context->error;
    const uint32_t m = given->link_count, rows = given->trips.vertex_count;
    kept_routes *made = *kept = allocate(1, sizeof *made, error);
    if (!made)
        return APSP_ERR_MACHINE;
    *made =
        (kept_routes){m,
                      rows,
                      given->class_count,
                      allocate(m, sizeof *made->links, error),
                      allocate_zeroed(rows, sizeof *made->origins, error),
                      allocate_zeroed(rows, divide_up(m, FLOW_BLOCK) * sizeof *made->used, error)};
    TRY(status_of(error));
    for (uint32_t link = 0; link < m; link++)
        made->links[link] = (struct kept_link){given->keys[h->given[link]], link};
    qsort(made->links, m, sizeof *made->links, by_key);
    for (uint32_t k = 0, row = 0; k < given->class_count; k++)
        for (uint32_t i = 0; i < given->classes[k].row_count; i++, row++)
            made->origins[row] = (kept_origin){given->places[row], .of_class = k};
    return run_in_parallel(context, NULL, h->batch_count, keep_batch, &(keeping){all, made, error});
}

void kept_routes_free(kept_routes *kept)
{
    if (!kept)
        return;
    for (uint32_t row = 0; kept->origins && row < kept->origin_count; row++)
        free(kept->origins[row].shares);
    free(kept->links);
    free(kept->origins);
    free(kept->used);
    free(kept);
}

/* A class that is new takes the routes of the last one. */
apsp_status match_routes(const kept_routes *kept, const road_hierarchy *h, route_match *made,
                         failure *error)
{
    const road_network *given = h->source;
    const size_t m = given->link_count, n = given->vertex_count, rows = given->trips.vertex_count;
    uint32_t *block = allocate(kept->link_count + rows + n, sizeof *block, error);
    if (!block)
        return APSP_ERR_MACHINE;
    *made = (route_match){kept, block, block + kept->link_count};
    uint32_t *row_at = made->origins + rows;
    memset(made->links, 0xff, kept->link_count * sizeof *made->links);
    for (uint32_t link = 0; link < m; link++) {
        const struct kept_link *old = bsearch(&given->keys[h->given[link]], kept->links,
                                              kept->link_count, sizeof *old, by_key);
        if (old)
            made->links[old->link] = link;
    }
    for (uint32_t k = 0, row = 0; k < given->class_count; k++) {
        memset(row_at, 0xff, n * sizeof *row_at);
        for (uint32_t i = 0; i < kept->origin_count; i++)
            if (kept->origins[i].of_class == MIN(k, kept->class_count - 1) &&
                kept->origins[i].place < n)
                row_at[kept->origins[i].place] = i;
        for (uint32_t i = 0; i < given->classes[k].row_count; i++, row++)
            made->origins[row] = row_at[given->places[row]];
    }
    return APSP_OK;
}

void recall_shares(const route_match *match, const origin_flows *all, uint32_t origin,
                   double *shares)
{
    const kept_routes *kept = match->kept;
    const uint32_t row = match->origins[row_of(all, origin)];
    if (row == NO_VERTEX)
        return;
    const double *tolls = batch_of(all, origin)->of->tolls;
    const kept_origin *own = &kept->origins[row];
    size_t next = 0;
    for (uint32_t word = 0; word < divide_up(kept->link_count, FLOW_BLOCK); word++) {
        for (uint32_t rest = bits_of(kept, row)[word]; rest; rest &= rest - 1) {
            const uint32_t old = FLOW_BLOCK * word + (uint32_t)__builtin_ctz(rest),
                           link = match->links[old];
            const double share = next < own->share_count && own->shares[next].link == old
                                     ? own->shares[next++].share
                                     : 1;
            if (link != NO_VERTEX && tolls[link] < INFINITY)
                shares[link] = share;
        }
    }
}
