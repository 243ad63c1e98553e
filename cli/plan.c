#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "cli/summary.h"

typedef struct {
    const job *job;
    const planning *known;
    assessment engines[ENGINE_COUNT];
    const assessment *leader; /* the one chosen; or, if none fits, the one that comes closest */
} outlook;

static bool is_chosen(const outlook *o, const assessment *a)
{
    return a == o->leader && !failed(&a->obstacle);
}

/* As a real run counts it: what planning has already spent, and what is to come. */
static double solve_seconds(const outlook *o, const assessment *a)
{
    return o->job->solve_ended - o->job->read_ended + a->plan.forecast.seconds;
}

static double total_seconds(const outlook *o)
{
    return o->job->read_ended - o->job->started + solve_seconds(o, o->leader);
}

static double bytes_of_outputs(const job *j)
{
    double bytes = 0;
    for (uint32_t i = 0; i <= j->args->skim_count; i++)
        bytes += output_bytes(j, i);
    return j->args->values[FLAG_STATS] || j->chosen.scope.loads || job_keeps_pairs(j) ? 0 : bytes;
}

static void print_matrices(const job *j)
{
    for (uint32_t i = 0; i <= j->args->skim_count; i++) {
        if (i == 0)
            printf("output    ");
        else
            printf("skim      %s: ", escape(j->skim_columns[i - 1]).text);
        print_matrix_size(stdout, j, i);
    }
}

static bool gpu_is_profiled(const outlook *o)
{
    const solve_options *options = &o->known->options;
    return *o->known->gpu.name && options->profile_gpu &&
           !profile_is_of_another_gpu(options, &o->known->gpu);
}

static const char *remark(const outlook *o, const assessment *a)
{
    if (failed(&a->obstacle))
        return a->obstacle.message;
    if (is_chosen(o, a))
        return "chosen";
    if (!a->allowed)
        return o->known->options.kernel || a->plan.engine->automatic ? "left out by the flags"
                                                                     : "only if named";
    return a->plan.forecast.optimistic ? "at best; not worth eliminating to find out" : "slower";
}

static void print_engine(const outlook *o, const assessment *a)
{
    printf("%c %-12s  %-6s  ", is_chosen(o, a) ? '*' : ' ', a->plan.engine->name,
           device_name(a->plan.engine));
    if (a->has_forecast)
        printf("%-4s  %c%12s  %11s  %11s", type_name(a->plan.task.types.work),
               a->plan.forecast.optimistic ? '>' : ' ', format_duration(solve_seconds(o, a)).text,
               format_bytes(a->plan.forecast.host_bytes).text,
               a->plan.engine->on_gpu ? format_bytes(a->plan.forecast.device_bytes).text : "-");
    else
        printf("%-4s  %13s  %11s  %11s", "-", "-", "-", "-");
    printf("  %s%s\n", remark(o, a),
           failed(&a->obstacle)              ? ""
           : a->plan.forecast.file_bytes > 0 ? "; in the output file"
           : a->plan.forecast.streamed       ? "; streamed"
                                             : "");
}

static void print_text(const outlook *o)
{
    const job *j = o->job;
    printf("  %-12s  %-6s  %-4s  %13s  %11s  %11s\n", "kernel", "device", "type", "time",
           "host memory", "GPU memory");
    EACH_ENGINE_FOR (e, purpose_of(o->known))
        print_engine(o, &o->engines[e - ENGINES]);
    putchar('\n');
    if (is_chosen(o, o->leader))
        printf("plan      %s on %s: about %s, reading included\n", o->leader->plan.engine->name,
               o->leader->plan.engine->on_gpu ? o->known->gpu.name : "cpu",
               format_duration(total_seconds(o)).text);
    if (j->args->values[FLAG_STATS])
        printf("output    statistics; no matrix\n");
    else if (j->chosen.scope.loads)
        printf("output    loads; no matrix\n");
    else if (job_keeps_pairs(j))
        printf("output    the pairs within the cutoff; no matrix\n");
    else
        print_matrices(j);
    if (j->solver.options.profile)
        printf("speeds    from the profile %s%s\n", escape(j->profile.path).text,
               *o->known->gpu.name && !gpu_is_profiled(o) ? "; the GPU's are defaults" : "");
    else
        printf("speeds    defaults; `apsp calibrate` measures this machine's\n");
}

static json_t *figure_json(const assessment *a, double figure, bool whole)
{
    return length_json(a->has_forecast ? figure : NAN, whole);
}

static json_t *engine_json(const outlook *o, const assessment *a)
{
    return json_pack(
        "{ss ss ss? sb sb sb so so so so sb so ss?}", "kernel", a->plan.engine->name, "device",
        device_name(a->plan.engine), "work_type",
        a->has_forecast ? type_name(a->plan.task.types.work) : NULL, "chosen", is_chosen(o, a),
        "allowed", a->allowed, "optimistic", a->plan.forecast.optimistic, "seconds",
        figure_json(a, solve_seconds(o, a), false), "kernel_seconds",
        figure_json(a, a->plan.forecast.kernel_seconds, false), "host_bytes",
        figure_json(a, a->plan.forecast.host_bytes, true), "device_bytes",
        figure_json(a, a->plan.forecast.device_bytes, true), "streamed", a->plan.forecast.streamed,
        "file_bytes", figure_json(a, a->plan.forecast.file_bytes, true), "cannot_run",
        failed(&a->obstacle) ? a->obstacle.message : NULL);
}

static json_t *plan_json(const outlook *o)
{
    const job *j = o->job;
    json_t *candidates = json_array(), *object = summary_json(j);
    EACH_ENGINE_FOR (e, purpose_of(o->known))
        candidates = json_appended(candidates, engine_json(o, &o->engines[e - ENGINES]));
    json_t *forecasts = json_pack(
        "{s{sf sf sf} sb so ss? sb so}", "seconds", "solve", solve_seconds(o, o->leader), "kernels",
        o->leader->plan.forecast.kernel_seconds, "total", total_seconds(o), "fits",
        is_chosen(o, o->leader), "output_bytes", figure_json(o->leader, bytes_of_outputs(j), true),
        "profile", j->solver.options.profile ? escape(j->profile.path).text : NULL, "gpu_profiled",
        gpu_is_profiled(o), "candidates", candidates);
    json_object_del(object, "verified_rows");
    return json_merged(object, forecasts);
}

/* A job that is refused for its size still gets its table, which shows what it would take. */
static apsp_status report(job *j, failure *error)
{
    outlook o = {j, .known = &j->solver.planner.known};
    const bool had_gpu = *o.known->gpu.name;
    planner_assess(&j->solver.planner, o.engines);
    o.leader = &o.engines[j->solver.plan.engine - ENGINES];
    if (!had_gpu)
        note_if_of_another_gpu(j);
    if (!failed(error) || failed(&o.leader->obstacle)) {
        if (!j->args->values[FLAG_QUIET])
            print_reading(j);
        if (j->args->values[FLAG_JSON])
            print_json(plan_json(&o), error);
        else
            print_text(&o);
    }
    return status_of(error);
}

static apsp_status plan_for_loads(job *j)
{
    static const flag others[] = {FLAG_TRIPS, FLAG_STATS, FLAG_SKIM,
                                  FLAG_ALONG, FLAG_DTYPE, FLAG_LONG};
    const flag asked = j->args->values[FLAG_BETWEENNESS] ? FLAG_BETWEENNESS : FLAG_TRIPS;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] != asked && j->args->values[others[i]])
            return FAIL(j->context.error, APSP_ERR_INPUT, "%s and %s contradict each other",
                        FLAGS[asked].name, FLAGS[others[i]].name);
    return job_ask_for_loads(j);
}

apsp_status plan_command(const arguments *args, failure *error)
{
    job j;
    const bool stats = args->values[FLAG_STATS];
    TRY(job_configure(&j, args, error));
    for (flag f = FLAG_REVERSE; !stats && f < FLAG_STATS; f++)
        if (args->values[f])
            return FAIL(error, APSP_ERR_INPUT, "%s and the other flags of statistics need --stats",
                        FLAGS[f].name);
    if (stats && args->skim_count > 0)
        return FAIL(error, APSP_ERR_INPUT, "statistics have no skims; drop --skim, or use --along");
    if (args->values[FLAG_BETWEENNESS] || args->values[FLAG_TRIPS])
        TRY(plan_for_loads(&j));
    if (job_read(&j) == APSP_OK)
        job_plan(&j, stats ? statistics_sink(j.chosen.figures).sink.needs
                           : (sink_needs){job_keeps_pairs(&j) ? NEEDS_PAIRS : NEEDS_ROWS,
                                          .lends_file = true, .label_copies = 2});
    job_end_solve(&j);
    if (j.solver.plan.engine)
        report(&j, error);
    job_free(&j);
    return status_of(error);
}
