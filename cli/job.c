#include "cli/job.h"

#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "io/readers/label_lists.h"
#include "io/readers/trip_file.h"
#include "io/results/result_csv.h"
#include "solver/planner/table.h"
#include "solver/problem/identity.h"

static bool heed_other_ranks(void *state, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    return !((const job *)state)->solver.options.ranks->should_stop();
}

/* A launcher gives a rank no terminal, so there is no progress bar to displace. */
static apsp_status join_ranks(job *j)
{
    j->context.observer = heed_other_ranks;
    j->context.observer_state = j;
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (j->args->values[f] && strcmp(j->args->values[f], "-") == 0 && f != FLAG_OUTPUT &&
            j->solver.options.ranks->count > 1)
            return FAIL(j->context.error, APSP_ERR_INPUT,
                        "only one rank has standard input; give --%s a file", flag_name(f));
    return APSP_OK;
}

static void hear_warning(void *state, const char *message)
{
    job *j = state;
    progress_erase(&j->bar);
    print_warning((void *)j->args, message);
    j->warnings = json_appended(j->warnings, json_string(message));
}

apsp_status job_configure(job *j, const arguments *args, failure *error)
{
    *j = (job){.args = args, .started = clock_seconds()};
    TRY(settings_from(args, &j->chosen, error));
    TRY(require_flag(args, FLAG_INPUT, error));
    j->chosen.reading.warnings = j->chosen.solving.warnings = (listener){hear_warning, j};
    j->solver.options = j->chosen.solving;
    profile_from(args, true, &j->solver.options, &j->profile);
    j->context = (work_context){.threads = j->solver.options.threads, .error = error};
    progress_attach(&j->bar, args, &j->context);
    return j->solver.options.ranks ? join_ranks(j) : APSP_OK;
}

static void print_cycle(const job *j)
{
    const potential *found = &j->solver.problem.shift;
    fprintf(stderr, "negative cycle:");
    for (uint32_t i = 0; i <= found->cycle_length; i++)
        fprintf(stderr, "%s %s", i ? " ->" : "",
                escape(labels_text(j->graph.labels, found->cycle[i % found->cycle_length])).text);
    fprintf(stderr, "\n");
}

/* The solver does not know the file's name. */
static apsp_status blame_input(const job *j)
{
    failure *error = j->context.error;
    const failure cause = *error;
    const char *input = j->args->values[FLAG_INPUT];
    *error = (failure){0};
    return FAIL(error, cause.status, "%s: %s",
                strcmp(input, "-") == 0 ? "standard input" : escape(input).text, cause.message);
}

static apsp_status select_vertices(const job *j, flag which, vertex_list *list)
{
    const char *const *values = j->args->values;
    const bool between_zones = j->graph.nodes.labels && which != FLAG_NO_THROUGH &&
                               (values[FLAG_TRIPS] || values[FLAG_OPPORTUNITIES]);
    const char *name = !values[which] && between_zones ? "zones" : values[which];
    const bool of_places = between_zones && (values[FLAG_TRIPS] || which == FLAG_TARGETS);
    return name ? read_vertex_list(name, &j->chosen.reading, &j->graph, of_places,
                                   (uint32_t **)&list->vertices, &list->count, j->context.error)
                : APSP_OK;
}

static void foresee_matrix(void *state, uint32_t vertex_count)
{
    job *j = state;
    planner_foresee(&j->solver.planner, &j->solver.options,
                    j->args->values[FLAG_SOURCES] ? 0 : vertex_count, 0);
}

static apsp_status ask_for_skims(job *j)
{
    for (uint32_t i = 0; i < j->args->skim_count; i++) {
        char *column = j->skim_columns[i] = copy_string(j->args->skims[i], j->context.error);
        if (!column)
            return APSP_ERR_MACHINE;
        column[strcspn(column, "=")] = '\0';
    }
    j->chosen.reading.skims = (const char *const *)j->skim_columns;
    j->chosen.reading.skim_count = j->args->skim_count;
    j->chosen.scope.skims = j->args->skim_count > 0;
    return APSP_OK;
}

apsp_status job_ask_for_loads(job *j)
{
    j->chosen.scope.loads = true;
    j->chosen.reading.keeps_edges = j->args->values[FLAG_EDGES] || j->args->values[FLAG_TRIPS];
    return check_kernel_choice(&j->solver.options, FOR_LOADS, j->context.error);
}

/* After posing, when it is known what the graph leaves of the cap. It still counts as reading. */
static apsp_status read_trips(job *j)
{
    const ranks *all = j->solver.options.ranks;
    failure *error = j->context.error;
    const double started = clock_seconds();
    TRY(instance_begin_trips(&j->solver, &j->trips, INFINITY, error));
    TRY(read_trip_file(j->args->values[FLAG_TRIPS], &j->chosen.reading, j->chosen.scope.sources,
                       j->chosen.scope.targets, &j->trips, error));
    j->read_ended += clock_seconds() - started;
    if (!all)
        return APSP_OK;
    const uint64_t own = hash_network(&j->trips.pairs);
    uint64_t leaders = own;
    TRY(ranks_copy_from_leader(all, &leaders, sizeof leaders, error));
    if (own != leaders)
        return FAIL(error, APSP_ERR_INPUT,
                    "rank %d read other trips than rank 0; give every machine the same file",
                    all->rank);
    return APSP_OK;
}

static network *trips_of(job *j)
{
    return j->args->values[FLAG_TRIPS] ? &j->trips.pairs : NULL;
}

apsp_status job_read(job *j)
{
    const char *const *values = j->args->values;
    if (values[FLAG_AMOUNT] && !values[FLAG_TRIPS] && !values[FLAG_OPPORTUNITIES])
        return FAIL(j->context.error, APSP_ERR_INPUT,
                    "--amount names a column of --trips or --opportunities; give one of those too");
    TRY(ask_for_skims(j));
    j->chosen.reading.foresee_matrix = foresee_matrix;
    j->chosen.reading.foresight_state = j;
    j->warnings = json_array();
    foresee_matrix(j, 0);
    TRY(read_graph_first(j->args->values[FLAG_INPUT], &j->chosen.reading, &j->graph,
                         j->context.error));
    TRY(select_vertices(j, FLAG_SOURCES, &j->chosen.scope.sources));
    TRY(select_vertices(j, FLAG_TARGETS, &j->chosen.scope.targets));
    TRY(select_vertices(j, FLAG_NO_THROUGH, &j->chosen.scope.barred));
    if (j->args->values[FLAG_OPPORTUNITIES])
        TRY(read_amount_list(j->args->values[FLAG_OPPORTUNITIES], &j->chosen.reading, &j->graph,
                             (double **)&j->chosen.figures.opportunities, j->context.error));
    j->read_ended = clock_seconds();
    return APSP_OK;
}

apsp_status job_pose(job *j)
{
    if (instance_pose(&j->solver, &j->graph, j->chosen.scope, &j->context) == APSP_OK)
        return APSP_OK;
    progress_erase(&j->bar);
    if (j->solver.problem.shift.cycle && leads(j->solver.options.ranks))
        print_cycle(j);
    return blame_input(j);
}

void note_if_of_another_gpu(const job *j)
{
    if (profile_is_of_another_gpu(&j->solver.options, &j->solver.planner.known.gpu) &&
        !j->args->values[FLAG_QUIET])
        fprintf(stderr,
                "note      ignoring the profile's GPU speeds: they were measured on another GPU "
                "(%s); `apsp calibrate` measures this one\n",
                escape(j->solver.options.profile_gpu).text);
}

apsp_status job_plan(job *j, sink_needs needs)
{
    TRY(job_pose(j));
    if (j->args->values[FLAG_TRIPS])
        TRY(read_trips(j));
    if (j->chosen.scope.loads)
        instance_plan_loads(&j->solver, trips_of(j), &j->context);
    else
        instance_plan(&j->solver, needs, &j->context);
    progress_erase(&j->bar);
    note_if_of_another_gpu(j);
    return failed(j->context.error) ? blame_input(j) : APSP_OK;
}

static apsp_status plan_aloud(job *j, sink_needs needs)
{
    enum { LONG_SECONDS = 60 };
    const plan *chosen = &j->solver.plan;
    TRY(job_plan(j, needs));
    if (chosen->forecast.seconds > LONG_SECONDS && !j->args->values[FLAG_QUIET])
        fprintf(stderr, "forecast  about %s with %s on %s%s\n",
                format_duration(chosen->forecast.seconds).text, chosen->engine->name,
                device_name(chosen->engine),
                j->solver.options.profile
                    ? ""
                    : ", at typical speeds; `apsp calibrate` measures this machine's");
    return APSP_OK;
}

apsp_status job_load(job *j, network_loads *found)
{
    TRY(plan_aloud(j, (sink_needs){0}));
    instance_loads(&j->solver, trips_of(j), found, &j->context);
    job_end_solve(j);
    return status_of(j->context.error);
}

apsp_status job_solve(job *j, sink *const *outputs)
{
    TRY(plan_aloud(j, outputs[0]->needs));
    instance_answer_all(&j->solver, outputs, &j->context);
    job_end_solve(j);
    return status_of(j->context.error);
}

bool job_keeps_pairs(const job *j)
{
    for (uint32_t i = 0; i <= j->args->skim_count; i++)
        if (output_name(j->args, i) && !names_csv(output_name(j->args, i)))
            return false;
    return j->args->values[FLAG_LONG] && j->chosen.scope.has_cutoff;
}

void job_end_solve(job *j)
{
    j->solve_ended = clock_seconds();
    progress_erase(&j->bar);
}

void job_free(job *j)
{
    instance_free(&j->solver);
    free((void *)j->chosen.scope.sources.vertices);
    free((void *)j->chosen.scope.targets.vertices);
    free((void *)j->chosen.scope.barred.vertices);
    free((void *)j->chosen.figures.opportunities);
    for (uint32_t i = 0; i < j->args->skim_count; i++)
        free(j->skim_columns[i]);
    json_decref(j->warnings);
    trips_free(&j->trips);
    graph_free(&j->graph);
}
