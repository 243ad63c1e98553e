#include "solver/routes/routers.h"

#include <string.h>

apsp_status routers_reserve(router_set *set, int count, failure *error)
{
    if (count <= set->count)
        return APSP_OK;
    router *more = allocate_aligned((size_t)count, sizeof *more, error);
    if (!more)
        return APSP_ERR_MACHINE;
    for (int i = 0; i < count; i++)
        more[i] = i < set->count ? set->routers[i] : (router){0};
    free(set->routers);
    set->routers = more;
    set->count = count;
    return APSP_OK;
}

router *router_of(const router_set *set, int worker, bool traces, failure *error)
{
    const problem *p = set->problem;
    router *r = &set->routers[worker];
    if (!traces_routes(p) && !r->search.distances)
        dijkstra_create(&r->search, p->arcs.vertex_count, error);
    if (traces_routes(p) && !r->distances)
        r->distances = set->make_prober(set->state, error);
    if (traces_routes(p) && traces && !r->memory &&
        (r->memory = allocate_zeroed(1, tracer_bytes(p), error)))
        r->routes = tracer_in(r->memory, set->map);
    return failed(error) ? NULL : r;
}

void routers_keep(router_set *set, int count)
{
    while (set->count > count) {
        router *r = &set->routers[--set->count];
        if (r->distances)
            r->distances->free(r->distances);
        dijkstra_free(&r->search);
        walk_free(&r->single);
        free(r->memory);
    }
    if (count > 0)
        return;
    free(set->routers);
    free(set->first_of_vertex);
    free(set->edges);
    *set = (router_set){0};
}

double router_bytes(const problem *p)
{
    return traces_routes(p) ? (double)tracer_bytes(p) + (double)p->arcs.vertex_count * PROBER_BYTES
                            : (double)p->arcs.vertex_count * DIJKSTRA_BYTES_PER_VERTEX;
}
