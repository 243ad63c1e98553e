/* Select-link analysis of an equilibrium. */
#include "base/memory.h"
#include "graphs/traffic/assignment.h"

typedef struct {
    assignment *assignment;
    double *selected; /* by link: 1 or 0 */
    double *trips;    /* the selected part of each */
} selecting;

static void select_batch(void *state, int worker, size_t index)
{
    const selecting *s = state;
    const assignment *a = s->assignment;
    const network *trips = &a->network.roads.trips;
    const batch_findings *found = &a->found[index];
    assigner *mine = &s->assignment->workers[worker];
    const bush *b = &mine->bush;
    for (uint32_t lane = 0; lane < a->network.batches[found->batch].count; lane++) {
        const uint32_t origin = found->batch * ORIGIN_LANES + lane,
                       row = row_of(&a->origins, origin);
        for (uint32_t link = 0; link < a->network.roads.link_count; link++)
            mine->shares[link] = flow_on(flows_of(&a->origins, origin), link);
        list_bush(&mine->bush, &a->network, a->network.roads.origins[row],
                  destinations_of(&a->network.roads, row), mine->shares, a->origins.dust);
        select_flows(b->links, b->count, s->selected, mine->selection, found->added);
        for (uint64_t i = trips->first[row]; i < trips->first[row + 1]; i++)
            s->trips[i] =
                trips->weights[i].real * selected_share(&mine->selection[trips->heads[i]]);
        clear_selection(b->links, b->count, mine->selection);
    }
}

apsp_status select_links(assignment *a, const bool *selected, double *found)
{
    const road_hierarchy *h = &a->network;
    const uint32_t m = h->roads.link_count;
    selecting s = {a, allocate_zeroed(m, 2 * sizeof(double), a->context.error), found + m};
    if (!s.selected)
        return APSP_ERR_MACHINE;
    double *others = s.selected + m;
    for (uint32_t link = 0; link < m; link++)
        s.selected[link] = selected[h->given[link]];
    sum_over_batches(a, select_batch, &s, others);
    for (uint32_t link = 0; link < m; link++) {
        const double whole = fmax(h->roads.links[link].flow, 0);
        found[h->given[link]] = s.selected[link] > 0 ? whole : fmin(whole, others[link]);
    }
    free(s.selected);
    return status_of(a->context.error);
}
