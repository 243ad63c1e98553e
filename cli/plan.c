#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/settings.h"
#include "cli/summary.h"

typedef struct {
    const job *job;
    assessment *methods;
    const assessment *leader; /* the one chosen; or, if none fits, the one that comes closest */
    gpu_device gpu;
} outlook;

static const char *device_of(const assessment *a)
{
    return a->method->on_gpu ? "cuda" : "cpu";
}

static bool is_chosen(const outlook *o, const assessment *a)
{
    return a == o->leader && !failed(&a->obstacle);
}

/* As a real run counts it: what planning has already spent, and what is to come. */
static double solve_seconds(const outlook *o, const assessment *a)
{
    return o->job->solve_ended - o->job->read_ended + a->forecast.seconds;
}

static double total_seconds(const outlook *o)
{
    return o->job->read_ended - o->job->started + solve_seconds(o, o->leader);
}

static double output_bytes(const job *j)
{
    const double pairs = (double)j->problem.sources.count * j->problem.targets.count;
    return j->options.statistics.wanted ? 0 : pairs * (double)type_size(j->plan.dtype);
}

static bool gpu_is_profiled(const outlook *o)
{
    const solve_options *options = &o->job->options;
    return *o->gpu.name && options->profile_gpu && !profile_is_of_another_gpu(options, &o->gpu);
}

static const char *remark(const outlook *o, const assessment *a)
{
    if (failed(&a->obstacle))
        return a->obstacle.message;
    if (is_chosen(o, a))
        return "chosen";
    if (!a->allowed)
        return o->job->options.kernel || a->method->automatic ? "left out by the flags"
                                                              : "only if named";
    return a->optimistic ? "at best; not worth eliminating to find out" : "slower";
}

static void print_method(const outlook *o, const assessment *a)
{
    printf("%c %-9s  %-6s  ", is_chosen(o, a) ? '*' : ' ', a->method->name, device_of(a));
    if (a->has_forecast)
        printf("%-4s  %c%12s  %11s  %11s", type_name(a->work_type), a->optimistic ? '>' : ' ',
               format_duration(solve_seconds(o, a)).text, format_bytes(a->forecast.host_bytes).text,
               a->method->on_gpu ? format_bytes(a->forecast.device_bytes).text : "-");
    else
        printf("%-4s  %13s  %11s  %11s", "-", "-", "-", "-");
    printf("  %s%s\n", remark(o, a),
           failed(&a->obstacle)         ? ""
           : a->forecast.file_bytes > 0 ? "; in the output file"
           : a->forecast.streamed       ? "; streamed"
                                        : "");
}

static void print_text(const outlook *o)
{
    const job *j = o->job;
    printf("  %-9s  %-6s  %-4s  %13s  %11s  %11s\n", "kernel", "device", "type", "time",
           "host memory", "GPU memory");
    for (size_t i = 0; i < METHOD_COUNT; i++)
        print_method(o, &o->methods[i]);
    putchar('\n');
    if (is_chosen(o, o->leader))
        printf("plan      %s on %s: about %s, reading included\n", o->leader->method->name,
               o->leader->method->on_gpu ? o->gpu.name : "cpu",
               format_duration(total_seconds(o)).text);
    if (j->options.statistics.wanted)
        printf("output    statistics; no matrix\n");
    else
        printf("output    %u x %u %s, %s\n", j->problem.sources.count, j->problem.targets.count,
               type_name(j->plan.dtype), format_bytes(output_bytes(j)).text);
    if (j->options.profile)
        printf("speeds    from the profile %s%s\n", escape(j->profile.path).text,
               *o->gpu.name && !gpu_is_profiled(o) ? "; the GPU's are defaults" : "");
    else
        printf("speeds    defaults; `apsp calibrate` measures this machine's\n");
}

static json_t *forecast_json(const assessment *a, double figure)
{
    return a->has_forecast ? json_real(figure) : json_null();
}

static json_t *bytes_json(const assessment *a, double bytes)
{
    return a->has_forecast && bytes < 0x1p63 ? json_integer((json_int_t)bytes)
                                             : forecast_json(a, bytes);
}

static json_t *method_json(const outlook *o, const assessment *a)
{
    return json_pack("{ss ss ss? sb sb sb so so so so sb so ss?}", "kernel", a->method->name,
                     "device", device_of(a), "work_type",
                     a->has_forecast ? type_name(a->work_type) : NULL, "chosen", is_chosen(o, a),
                     "allowed", a->allowed, "optimistic", a->optimistic, "seconds",
                     forecast_json(a, solve_seconds(o, a)), "kernel_seconds",
                     forecast_json(a, a->forecast.kernel_seconds), "host_bytes",
                     bytes_json(a, a->forecast.host_bytes), "device_bytes",
                     bytes_json(a, a->forecast.device_bytes), "streamed", a->forecast.streamed,
                     "file_bytes", bytes_json(a, a->forecast.file_bytes), "cannot_run",
                     failed(&a->obstacle) ? a->obstacle.message : NULL);
}

static json_t *plan_json(const outlook *o)
{
    const job *j = o->job;
    json_t *candidates = json_array(), *object = summary_json(j);
    for (size_t i = 0; i < METHOD_COUNT; i++)
        candidates = json_appended(candidates, method_json(o, &o->methods[i]));
    json_t *forecasts =
        json_pack("{s{sf sf sf} sb so ss? sb so}", "seconds", "solve", solve_seconds(o, o->leader),
                  "kernels", o->leader->forecast.kernel_seconds, "total", total_seconds(o), "fits",
                  is_chosen(o, o->leader), "output_bytes", bytes_json(o->leader, output_bytes(j)),
                  "profile", j->options.profile ? escape(j->profile.path).text : NULL,
                  "gpu_profiled", gpu_is_profiled(o), "candidates", candidates);
    json_object_del(object, "verified_rows");
    const bool merged = json_object_update_recursive(object, forecasts) == 0;
    json_decref(forecasts);
    if (!merged)
        json_decref(object);
    return merged ? object : NULL;
}

/* A job that is refused for its size still gets its table, which shows what it would take. */
static apsp_status report(const job *j, failure *error)
{
    outlook o = {.job = j, .methods = allocate(METHOD_COUNT, sizeof *o.methods, error)};
    if (!o.methods)
        return APSP_ERR_MACHINE;
    o.gpu = plan_assess_methods(&j->plan, o.methods);
    o.leader = &o.methods[j->plan.method - METHODS];
    if (!*j->plan.gpu.name)
        note_if_of_another_gpu(j->args, &j->options, &o.gpu);
    if (!failed(error) || failed(&o.leader->obstacle)) {
        if (!j->args->values[FLAG_QUIET])
            print_reading(j);
        if (j->args->values[FLAG_JSON])
            print_json(plan_json(&o), error);
        else
            print_text(&o);
    }
    free(o.methods);
    return status_of(error);
}

apsp_status plan_command(const arguments *args, failure *error)
{
    job j;
    uint64_t bins;
    TRY(job_configure(&j, args, error));
    if (args->values[FLAG_STATS])
        TRY(statistics_request_from(args, &j.options.statistics, &bins, error));
    else if (args->values[FLAG_HARMONIC] || args->values[FLAG_HISTOGRAM])
        return FAIL(error, APSP_ERR_INPUT, "--harmonic and --histogram need --stats");
    j.options.has_output_file = !args->values[FLAG_STATS];
    job_plan(&j);
    job_end_solve(&j);
    if (j.plan.method)
        report(&j, error);
    job_free(&j);
    return status_of(error);
}
