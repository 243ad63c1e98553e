#include "solver/equilibrium_check.h"

#include "base/memory.h"
#include "solver/sinks/memory.h"

typedef struct {
    const road_network *roads;
    const problem *solved;
    long double *surplus; /* by vertex: what starts or enters there, less what ends or leaves */
    double *least_costs, *unrouted; /* by origin */
} checking;

static int take_row(void *state, size_t row, size_t count, const void *distances)
{
    (void)count;
    const checking *c = state;
    const network *trips = &c->roads->trips;
    for (uint64_t i = trips->first[row]; i < trips->first[row + 1]; i++) {
        const double distance =
                         ((const double *)distances)[column_of_vertex(c->solved, trips->heads[i])],
                     amount = trips->weights[i].real;
        if (distance == INFINITY) {
            c->unrouted[row] += amount;
            continue;
        }
        c->least_costs[row] += amount * distance;
        c->surplus[c->roads->origins[row]] += amount;
        c->surplus[trips->heads[i]] -= amount;
    }
    return 0;
}

static apsp_status solve_least_costs(instance *in, checking *c, const work_context *context)
{
    const road_network *roads = c->roads;
    graph costs = {0};
    instance solver = {.options = in->options};
    solver.options.dtype = TYPE_F64;
    solver.options.device = DEVICE_CPU;
    solver.options.orders = NULL;
    c->solved = &solver.problem;
    /* With no trips, one row still gives a plan to report. */
    const bool any = roads->trips.arc_count > 0;
    const problem_scope scope = {any ? (vertex_list){roads->origins, roads->trips.vertex_count}
                                     : (vertex_list){NULL, 1},
                                 .targets = in->problem.targets};
    callback_sink rows = sink_into_callback(take_row, c);
    if (graph_of_links(roads, &costs, context->error) == APSP_OK &&
        instance_pose(&solver, &costs, scope, context) == APSP_OK)
        any ? instance_answer(&solver, &rows.sink, context)
            : instance_plan(&solver, rows.sink.needs, context);
    in->plan = solver.plan;
    in->plan.task.problem = &in->problem;
    in->report = solver.report;
    in->inexact_loads = true;
    instance_free(&solver);
    graph_free(&costs);
    return status_of(context->error);
}

static apsp_status sum_up(const checking *c, flow_figures *found, failure *error)
{
    const road_network *roads = c->roads;
    long double cost = 0, least_cost = 0, objective = 0, trips = 0;
    for (const road_link *link = roads->links; link < roads->links + roads->link_count; link++) {
        cost += link->flow * link->cost;
        objective += link_objective(link);
        c->surplus[link->tail] -= link->flow;
        c->surplus[link->head] += link->flow;
    }
    *found = (flow_figures){(double)cost, .objective = (double)objective};
    for (uint32_t row = 0; row < roads->trips.vertex_count; row++) {
        least_cost += c->least_costs[row];
        found->unrouted_trips += c->unrouted[row];
    }
    for (uint64_t i = 0; i < roads->trips.arc_count; i++)
        trips += roads->trips.weights[i].real;
    bool conserved = least_cost <= cost * (1 + 1e-9L);
    for (uint32_t v = 0; v < roads->vertex_count; v++)
        conserved &= fabsl(c->surplus[v]) <= 1e-10L * trips;
    found->gap = cost > least_cost ? (double)((cost - least_cost) / cost) : 0;
    return conserved ? APSP_OK
                     : FAIL(error, APSP_ERR_VERIFICATION,
                            "verification failed: the flows do not carry the trips from their "
                            "origins to their destinations; please report this");
}

apsp_status check_equilibrium(instance *in, const road_network *roads, flow_figures *found,
                              const work_context *context)
{
    const size_t rows = roads->trips.vertex_count;
    checking c = {
        roads, .surplus = allocate_zeroed(roads->vertex_count, sizeof *c.surplus, context->error),
        .least_costs = allocate_zeroed(2 * rows, sizeof(double), context->error)};
    if (c.surplus && c.least_costs) {
        c.unrouted = c.least_costs + rows;
        if (solve_least_costs(in, &c, context) == APSP_OK)
            sum_up(&c, found, context->error);
    }
    free(c.surplus);
    free(c.least_costs);
    return status_of(context->error);
}
