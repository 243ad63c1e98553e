#include "graphs/contraction/triangles.h"

/* Tier 0 holds the subtrees of at most a grain; each next, the vertices with up to twice as many
 * descendants. A tier falls into pieces with separate subtrees, which above tier 0 are paths. */
typedef struct {
    const chordal *c;
    int way, tier;
    uint32_t grain;
    middle_task *task;
    void *state;
    uint32_t *scratch;
    const work_context *context;
} tier_pass;

static size_t scratch_size(const chordal *c)
{
    return round_up(c->height, CACHE_LINE);
}

static int tier_of_size(const tier_pass *p, uint32_t size)
{
    return size <= p->grain ? 0 : 32 - __builtin_clz((size - 1) / p->grain);
}

static int tier_of(const tier_pass *p, uint32_t position)
{
    return tier_of_size(p, p->c->subtree_end[position] - position);
}

/* One vertex high in the forest can have millions of triangles. */
static void visit_middle(const tier_pass *p, uint32_t middle, uint32_t *link_to)
{
    if (p->tier == 0 || report_progress(p->context, NULL, 0) == APSP_OK)
        p->task(p->state, middle, link_to);
}

static void visit_piece(const tier_pass *p, uint32_t top, uint32_t *link_to)
{
    const chordal *c = p->c;
    uint32_t last = top;
    for (uint32_t at = top; at < c->subtree_end[top];) {
        if (tier_of(p, at) < p->tier) {
            at = c->subtree_end[at];
            continue;
        }
        if (p->way == DOWNWARD)
            visit_middle(p, at, link_to);
        last = at++;
    }
    for (uint32_t at = last; p->way == UPWARD; at = p->tier == 0 ? at - 1 : c->parent[at]) {
        visit_middle(p, at, link_to);
        if (at == top)
            break;
    }
}

/* Those whose tops lie in one grain of positions. */
static void visit_pieces(void *state, int worker, size_t index)
{
    const tier_pass *p = state;
    const chordal *c = p->c;
    const size_t end = MIN(c->vertex_count, (index + 1) * p->grain);
    for (uint32_t at = (uint32_t)(index * p->grain); at < end;) {
        const int tier = tier_of(p, at);
        if (tier == p->tier && (c->parent[at] == NO_POSITION || tier_of(p, c->parent[at]) > tier))
            visit_piece(p, at, p->scratch + (size_t)worker * scratch_size(c));
        at = tier > p->tier ? at + 1 : c->subtree_end[at];
    }
}

apsp_status each_middle(const chordal *c, int way, middle_task *task, void *state,
                        const work_context *context)
{
    enum { GRAINS = 256, LEAST_GRAIN = 32 };
    const work_context team = with_threads(context, middle_threads(context->threads, c->triangles));
    tier_pass p = {
        c,
        way,
        0,
        MAX(LEAST_GRAIN, c->vertex_count / GRAINS),
        task,
        state,
        allocate_aligned(scratch_size(c), (size_t)team.threads * sizeof *p.scratch, team.error),
        context};
    const int top_tier = tier_of_size(&p, c->vertex_count);
    for (int step = 0; p.scratch && step <= top_tier; step++) {
        p.tier = way == UPWARD ? step : top_tier - step;
        run_in_parallel(&team, NULL, divide_up(c->vertex_count, p.grain), visit_pieces, &p);
    }
    free(p.scratch);
    return status_of(team.error);
}
