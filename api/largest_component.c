/* The vertices that the Python package snaps points to. */
#include "apsp_bindings.h"
#include "base/memory.h"
#include "graphs/core/components.h"
#include "graphs/transforms/zoned.h"
#include "questions/job.h"

/* The arcs that a route can go on by: each one that leaves a barred vertex becomes a loop. */
static apsp_status find_through_components(const zoned_graph *z, network *through,
                                           components *found, failure *error)
{
    const network *net = &z->graph.arcs;
    *through = *net;
    if (!(through->heads = allocate(net->arc_count, sizeof *net->heads, error)))
        return APSP_ERR_MACHINE;
    for (uint64_t arc = 0; arc < net->arc_count; arc++)
        through->heads[arc] = net->heads[arc];
    for (uint32_t i = 0; i < z->barred.count; i++) {
        const uint32_t v = z->barred.vertices[i];
        for (uint64_t arc = net->first[v]; arc < net->first[v + 1]; arc++)
            through->heads[arc] = v;
    }
    return find_components(through, found, error);
}

typedef struct {
    uint32_t size;
    bool is_reached, reaches; /* from the largest component, and to it */
} component_facts;

/* Of equals, the one with the earliest vertex. Under turns, a junction counts for each approach. */
static uint32_t largest_of(const components *found, uint32_t vertex_count, component_facts *facts)
{
    uint32_t largest = found->of_vertex[0];
    for (uint32_t v = 0; v < vertex_count; v++)
        facts[found->of_vertex[v]].size++;
    for (uint32_t v = 0; v < vertex_count; v++)
        if (facts[found->of_vertex[v]].size > facts[largest].size)
            largest = found->of_vertex[v];
    return largest;
}

static bool leads_to_largest(const network *net, uint32_t v, const components *found,
                             const component_facts *facts)
{
    bool leads = facts[found->of_vertex[v]].reaches;
    for (uint64_t arc = net->first[v]; arc < net->first[v + 1]; arc++)
        leads |= facts[found->of_vertex[net->heads[arc]]].reaches;
    return leads;
}

/* Arcs lead to lower components, so one pass each way finds what is joined to the largest. */
static void spread_reach(const network *through, const components *found, component_facts *facts)
{
    const uint32_t n = through->vertex_count, *of_vertex = found->of_vertex;
    component_facts *largest = &facts[largest_of(found, n, facts)];
    largest->is_reached = largest->reaches = true;
    for (uint32_t i = 0; i < n; i++) {
        const uint32_t up = found->members[i], down = found->members[n - 1 - i];
        facts[of_vertex[up]].reaches = leads_to_largest(through, up, found, facts);
        for (uint64_t arc = through->first[down]; arc < through->first[down + 1]; arc++)
            facts[of_vertex[through->heads[arc]]].is_reached |= facts[of_vertex[down]].is_reached;
    }
}

apsp_status mark_largest_component(const apsp_graph *g, const apsp_options *options,
                                   unsigned char *marks, apsp_error *error)
{
    call c;
    job j;
    zoned_graph z = {0};
    network through = {0};
    components found = {0};
    component_facts *facts = NULL;
    const problem_scope *scope = &c.chosen.scope;
    if (job_open(&j, &c, g, options) == APSP_OK && j.graph->arcs.vertex_count > 0 &&
        zoned_list_barred(&z, j.graph, scope->barred, scope->through_zones, &c.error) == APSP_OK &&
        zoned_create(&z, j.graph, false, INFINITY, &c.error) == APSP_OK &&
        find_through_components(&z, &through, &found, &c.error) == APSP_OK)
        facts = allocate_zeroed(found.count, sizeof *facts, &c.error);
    if (facts) {
        spread_reach(&through, &found, facts);
        for (uint32_t v = 0; v < j.graph->arcs.vertex_count; v++)
            marks[v] = facts[found.of_vertex[v]].is_reached &&
                       leads_to_largest(&z.graph.arcs, v, &found, facts);
    }
    free(facts);
    components_free(&found);
    free(through.heads);
    zoned_free(&z);
    return job_close(&j, error);
}
