#include "solver/equilibrium_check.h"

#include <string.h>

#include "base/memory.h"
#include "solver/sinks/memory.h"

/* One class. Its amounts count in cars. */
typedef struct {
    const road_network *roads;
    const road_class *own;
    const problem *solved;
    long double *surplus; /* by vertex: what starts or enters there, less what ends or leaves */
    double *least_costs, *unrouted; /* by origin */
    uint32_t *targets;
} checking;

static int take_row(void *state, size_t row, size_t count, const void *distances)
{
    (void)count;
    const checking *c = state;
    const network *trips = &c->roads->trips;
    row += c->own->first_row;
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

static vertex_list list_destinations(const checking *c)
{
    const network *trips = &c->roads->trips;
    const uint64_t *first = trips->first + c->own->first_row;
    uint32_t count = 0;
    memset(c->targets, 0, c->roads->vertex_count * sizeof *c->targets);
    for (uint64_t i = first[0]; i < first[c->own->row_count]; i++)
        c->targets[trips->heads[i]] = true;
    for (uint32_t v = 0; v < c->roads->vertex_count; v++)
        if (c->targets[v])
            c->targets[count++] = v;
    return (vertex_list){c->targets, count};
}

static apsp_status solve_least_costs(instance *in, checking *c, const work_context *context)
{
    graph costs = {0};
    instance solver = {.options = in->options};
    solver.options.dtype = TYPE_F64;
    solver.options.device = DEVICE_CPU;
    solver.options.orders = NULL;
    c->solved = &solver.problem;
    /* With no trips, one row still gives a plan to report. */
    const bool any = c->own->row_count > 0;
    const problem_scope scope = {
        any ? (vertex_list){c->roads->origins + c->own->first_row, c->own->row_count}
            : (vertex_list){NULL, 1},
        .targets = list_destinations(c)};
    callback_sink rows = sink_into_callback(take_row, c);
    if (graph_of_links(c->roads, c->own->tolls, &costs, context->error) == APSP_OK &&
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

typedef struct {
    long double cost, least_cost, objective, unrouted;
    bool conserved;
} flow_totals;

static void add_class(const checking *c, flow_totals *all)
{
    const road_network *roads = c->roads;
    const road_class *own = c->own;
    long double trips = 0;
    for (uint32_t i = 0; i < roads->link_count; i++) {
        const double flow = own->flows[i], tolls = flow > 0 ? flow * own->tolls[i] : 0;
        all->cost += (flow * roads->links[i].cost + tolls) / own->pce;
        all->objective += tolls;
        c->surplus[roads->links[i].tail] -= flow;
        c->surplus[roads->links[i].head] += flow;
    }
    for (uint32_t row = own->first_row; row < own->first_row + own->row_count; row++) {
        all->least_cost += c->least_costs[row] / own->pce;
        all->unrouted += c->unrouted[row] / own->pce;
    }
    for (uint64_t i = 0; i < roads->trips.arc_count; i++)
        trips += roads->trips.weights[i].real;
    for (uint32_t v = 0; v < roads->vertex_count; v++) {
        all->conserved &= fabsl(c->surplus[v]) <= 1e-10L * trips;
        c->surplus[v] = 0;
    }
}

static apsp_status sum_up(const road_network *roads, flow_totals all, flow_figures *found,
                          failure *error)
{
    for (uint32_t i = 0; i < roads->link_count; i++) {
        double flow = 0;
        for (uint32_t k = 0; k < roads->class_count; k++)
            flow += roads->classes[k].flows[i];
        all.conserved &= flow == roads->links[i].flow;
        all.objective += link_objective(&roads->links[i]);
    }
    *found = (flow_figures){
        (double)all.cost, (double)all.objective,
        all.cost > all.least_cost ? (double)((all.cost - all.least_cost) / all.cost) : 0,
        (double)all.unrouted};
    return all.conserved && all.least_cost <= all.cost * (1 + 1e-9L) && all.cost < INFINITY
               ? APSP_OK
               : FAIL(error, APSP_ERR_VERIFICATION,
                      "verification failed: the flows do not carry the trips from their "
                      "origins to their destinations; please report this");
}

apsp_status check_equilibrium(instance *in, const road_network *roads, flow_figures *found,
                              const work_context *context)
{
    failure *error = context->error;
    const size_t rows = roads->trips.vertex_count;
    checking c = {roads, .surplus = allocate_zeroed(roads->vertex_count, sizeof *c.surplus, error),
                  .least_costs = allocate_zeroed(2 * rows, sizeof(double), error),
                  .targets = allocate(roads->vertex_count, sizeof *c.targets, error)};
    flow_totals all = {.conserved = true};
    for (uint32_t k = 0; c.surplus && c.least_costs && c.targets && k < roads->class_count; k++) {
        c.unrouted = c.least_costs + rows;
        c.own = &roads->classes[k];
        if (solve_least_costs(in, &c, context) != APSP_OK)
            break;
        add_class(&c, &all);
    }
    if (!failed(error))
        sum_up(roads, all, found, error);
    free(c.surplus);
    free(c.least_costs);
    free(c.targets);
    return status_of(error);
}
