/* Traffic equilibrium: the flows at which no trip gains by changing its route. */
#include "base/clock.h"
#include "base/memory.h"
#include "graphs/edges/listed_edges.h"
#include "graphs/traffic/equilibrium.h"
#include "questions/question.h"
#include "questions/road_input.h"
#include "questions/trip_input.h"
#include "solver/equilibrium_check.h"

typedef struct {
    answer answer;
    apsp_assignment shown;
    trip_table trips;
    graph_builder scratch;
    const graph_builder *edges;
    edge_roads network;
} assignment_answer;

static apsp_status configure(job *j)
{
    settings *chosen = &j->call->chosen;
    if (rank_count(chosen->solving.ranks) > 1)
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "ranks cannot share `apsp assign`; run apsp itself");
    if (chosen->scope.has_cutoff)
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "an equilibrium takes no --cutoff, since its times follow from the flows");
    chosen->solving.kernel = NULL;
    chosen->solving.device = DEVICE_CPU;
    chosen->solving.work_type = TYPE_AUTO;
    chosen->reading.curves.wanted = true;
    return configure_trips(j);
}

static apsp_status plan_assignment(job *j, answer *found)
{
    assignment_answer *own = (assignment_answer *)found;
    failure *error = j->call->context.error;
    TRY(check_names_edges(j->handle, error));
    TRY(pose_for_loads(j));
    TRY(take_trips(j, &own->trips));
    TRY(instance_select_trips(j->solver, &own->trips.pairs, error));
    own->edges = listed_edges(j->graph, &own->scratch, error);
    return own->edges ? take_roads(j, own->edges, &own->network) : APSP_ERR_MACHINE;
}

/* A way that is closed has no time. */
static apsp_status tabulate(assignment_answer *own, failure *error)
{
    const size_t count = own->network.edge_count;
    double *flows = own->answer.blocks[0] = allocate_zeroed(count, 5 * sizeof *flows, error);
    if (!flows)
        return APSP_ERR_MACHINE;
    double *times = flows + 2 * count;
    uint32_t *tails = (uint32_t *)(times + 2 * count), *heads = tails + count;
    for (size_t i = 0; i < count; i++) {
        tails[i] = own->edges->edges[i].tail;
        heads[i] = own->edges->edges[i].head;
        times[i] = times[count + i] = NAN;
    }
    for (size_t i = 0; i < own->network.way_count; i++) {
        const struct edge_way way = own->network.ways[i];
        road_link link = own->network.roads.links[i];
        link.fixed = way.time;
        price_link(&link);
        flows[way.is_back * count + way.edge] = link.flow;
        times[way.is_back * count + way.edge] = link.cost;
    }
    own->shown = (apsp_assignment){
        count, tails, heads, flows, times, flows + count, .reverse_time = times + count};
    answer_table *table = &own->answer.tables[0];
    table->row_count = count;
    add_column(table, "edge", COLUMN_POSITION, NULL);
    add_column(table, "source", COLUMN_VERTEX, tails);
    add_column(table, "target", COLUMN_VERTEX, heads);
    add_column(table, "flow", COLUMN_REAL, flows);
    add_column(table, "time", COLUMN_REAL, times);
    add_column(table, "reverse_flow", COLUMN_REAL, flows + count);
    add_column(table, "reverse_time", COLUMN_REAL, times + count);
    return APSP_OK;
}

static apsp_status run(job *j, answer *found)
{
    assignment_answer *own = (assignment_answer *)found;
    const char *const *values = j->call->options->values;
    const work_context *context = &j->call->context;
    instance *in = j->solver;
    road_network *roads = &own->network.roads;
    const double held = problem_bytes(&in->problem) + network_bytes(&roads->trips) +
                        3.0 * roads->link_count * sizeof(road_link);
    const equilibrium_goal goal = {option_number(values, OPTION_GAP, 1e-6),
                                   (uint32_t)option_number(values, OPTION_ITERATIONS, UINT32_MAX),
                                   fmax(1, (double)in->options.memory - held)};
    const double started = clock_seconds();
    uint32_t iterations;
    flow_figures figures;
    TRY(find_equilibrium(roads, goal, &iterations, context));
    const double seconds = clock_seconds() - started;
    TRY(check_equilibrium(in, roads, &figures, context));
    in->report.kernel_seconds = seconds;
    TRY(tabulate(own, context->error));
    apsp_assignment *all = &own->shown;
    all->gap = figures.gap;
    all->objective = figures.objective;
    all->iterations = iterations;
    all->converged = figures.gap <= goal.gap;
    const double unrouted = figures.unrouted_trips + in->trips.outside;
    warn_of_unrouted(j, unrouted, in->trips.trips);
    j->fell_short = !all->converged && iterations < goal.most_iterations;
    if (j->fell_short)
        warn(in->options.warnings, "the gap stopped shrinking at %.3g, short of %.3g", all->gap,
             goal.gap);
    j->figures = json_pack("{sf sf sf sf sf sb sI sf}", "trips", in->trips.trips, "unrouted_trips",
                           unrouted, "intrazonal_trips", in->trips.intrazonal, "total_cost",
                           figures.cost, "gap", all->gap, "converged", all->converged, "iterations",
                           (json_int_t)iterations, "objective", all->objective);
    return APSP_OK;
}

static void print(const job *j, const answer *found, FILE *stream)
{
    const apsp_assignment *all = &((const assignment_answer *)found)->shown;
    fprintf(stream, "trips       %.12g\niterations  %zu\ngap         %.2e\nobjective   %.12g\n",
            j->solver->trips.trips, all->iterations, all->gap, all->objective);
}

static void release(answer *found)
{
    assignment_answer *own = (assignment_answer *)found;
    trips_free(&own->trips);
    builder_free(&own->scratch);
    edge_roads_free(&own->network);
}

const question ASSIGNMENT = {
    .about =
        {"apsp assign", "-i GRAPH --trips TRIPS -o links.csv",
         "find the flows at which no trip gains by changing its route",
         "  apsp assign -i net.tntp --trips trips.tntp -o links.csv\n"
         "  apsp assign -i net.tntp --trips trips.tntp --cost toll=0.02 --gap 1e-10 -o links.csv\n",
         OF_QUESTIONS,
         .own = {OPTION_OUTPUT, OPTION_SOURCES, OPTION_TARGETS, OPTION_TRIPS, OPTION_AMOUNT,
                 OPTION_CAPACITY, OPTION_ALPHA, OPTION_BETA, OPTION_COST, OPTION_GAP,
                 OPTION_ITERATIONS}},
    .configure = configure,
    .required = OPTION_TRIPS,
    .outputs = {OPTION_OUTPUT},
    .must_write = true,
    ANSWER_IN(assignment_answer),
    .plan = plan_assignment,
    .run = run,
    .print = print,
    .release = release,
};

apsp_status apsp_assign(const apsp_graph *g, const apsp_options *options, const apsp_trips *trips,
                        const apsp_curves *curves, apsp_assignment **assignment, apsp_error *error)
{
    const question_input input = {trips, .curves = curves};
    return ASK_FOR(assignment, &ASSIGNMENT, g, options, input, error);
}

void apsp_assignment_free(apsp_assignment *assignment)
{
    answer_free(ANSWER_AROUND(assignment, assignment_answer));
}
