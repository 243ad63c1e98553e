#include "cli/job.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "cli/settings.h"
#include "io/readers/vertex_list.h"

static bool heed_other_ranks(void *state, const char *stage, double fraction)
{
    (void)stage, (void)fraction;
    return !((const job *)state)->options.ranks->should_stop();
}

/* A launcher gives a rank no terminal, so there is no progress bar to displace. */
static apsp_status join_ranks(job *j)
{
    j->context.observer = heed_other_ranks;
    j->context.observer_state = j;
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (j->args->values[f] && strcmp(j->args->values[f], "-") == 0 && f != FLAG_OUTPUT &&
            j->options.ranks->count > 1)
            return FAIL(j->context.error, APSP_ERR_INPUT,
                        "only one rank has standard input; give --%s a file", flag_name(f));
    return APSP_OK;
}

apsp_status job_configure(job *j, const arguments *args, failure *error)
{
    *j = (job){.args = args, .started = clock_seconds()};
    settings chosen;
    TRY(settings_from(args, &chosen, error));
    TRY(require_flag(args, FLAG_INPUT, error));
    j->options = chosen.solving;
    j->reading = chosen.reading;
    j->scope = chosen.scope;
    profile_adopt(&j->profile, args, true, &j->options);
    j->context = (work_context){.threads = j->options.threads, .error = error};
    progress_attach(&j->bar, args, &j->context);
    return j->options.ranks ? join_ranks(j) : APSP_OK;
}

static void print_cycle(const job *j)
{
    const potential *found = &j->problem.shift;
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

static apsp_status select_vertices(const job *j, flag which, uint32_t **owned, vertex_list *list)
{
    const char *name = j->args->values[which];
    if (name)
        TRY(read_vertex_list(name, &j->graph, owned, &list->count, j->context.error));
    list->vertices = *owned;
    return APSP_OK;
}

static void start_gpu_if_wanted(void *state, uint32_t vertex_count)
{
    job *j = state;
    if (!j->args->values[FLAG_SOURCES] && matrix_wants_gpu(&j->options, vertex_count))
        gpu_start_begin(&j->early_start, j->options.gpu_index);
}

apsp_status job_read(job *j)
{
    j->reading.foresee_matrix = start_gpu_if_wanted;
    j->reading.foresight_state = j;
    if (j->options.device == DEVICE_CUDA)
        gpu_start_begin(&j->early_start, j->options.gpu_index);
    TRY(read_graph(j->args->values[FLAG_INPUT], &j->reading, &j->graph, j->context.error));
    TRY(select_vertices(j, FLAG_SOURCES, &j->sources, &j->scope.sources));
    TRY(select_vertices(j, FLAG_TARGETS, &j->targets, &j->scope.targets));
    TRY(select_vertices(j, FLAG_NO_THROUGH, &j->barred, &j->scope.barred));
    j->read_ended = clock_seconds();
    return APSP_OK;
}

apsp_status job_pose(job *j)
{
    if (problem_create(&j->problem, &j->graph, &j->scope, &j->context) == APSP_OK)
        return APSP_OK;
    progress_erase(&j->bar);
    if (j->problem.shift.cycle && leads(j->options.ranks))
        print_cycle(j);
    return blame_input(j);
}

apsp_status job_plan(job *j)
{
    TRY(job_read(j));
    TRY(job_pose(j));
    plan_create(&j->plan, &j->problem, &j->options, &j->context);
    progress_erase(&j->bar);
    note_if_of_another_gpu(j->args, &j->options, &j->plan.gpu);
    return failed(j->context.error) ? blame_input(j) : APSP_OK;
}

apsp_status job_prepare(job *j)
{
    enum { LONG_SECONDS = 60 };
    TRY(job_plan(j));
    TRY(agree_on_plan(&j->plan, &j->context));
    if (j->plan.forecast.seconds > LONG_SECONDS && !j->args->values[FLAG_QUIET])
        fprintf(stderr, "forecast  about %s with %s on %s%s\n",
                format_duration(j->plan.forecast.seconds).text, j->plan.method->name,
                j->plan.method->on_gpu ? "cuda" : "cpu",
                j->options.profile
                    ? ""
                    : ", at typical speeds; `apsp calibrate` measures this machine's");
    return APSP_OK;
}

void job_end_solve(job *j)
{
    j->solve_ended = clock_seconds();
    progress_erase(&j->bar);
}

void job_free(job *j)
{
    gpu_start_end(&j->early_start);
    plan_free(&j->plan);
    problem_free(&j->problem);
    free(j->sources);
    free(j->targets);
    free(j->barred);
    graph_free(&j->graph);
}
