#include "cli/settings.h"

#include <string.h>

#include "base/memory.h"
#include "solver/plan.h"

enum { MOST_THREADS = 1024, MOST_BINS = 500 };

static bool is(const char *value, const char *word)
{
    return value && strcmp(value, word) == 0;
}

static apsp_status parse_type(const arguments *args, flag which, number_type *type, failure *error)
{
    for (*type = TYPE_AUTO; *type < TYPE_COUNT; ++*type)
        if (!args->values[which] || is(args->values[which], type_name(*type)))
            return APSP_OK;
    return refuse_value(args, which, "auto, f32, f64, i32, i64 or u16", error);
}

static apsp_status parse_device(const arguments *args, solve_options *options, failure *error)
{
    const char *name = args->values[FLAG_DEVICE];
    if (!name || is(name, "auto"))
        return APSP_OK;
    options->device = is(name, "cpu") ? DEVICE_CPU : DEVICE_CUDA;
    if (is(name, "cpu") || is(name, "cuda"))
        return APSP_OK;
    char digits[4], more;
    if (sscanf(name, "cuda:%3[0-9]%c", digits, &more) != 1)
        return refuse_value(args, FLAG_DEVICE, "auto, cpu, cuda or cuda:N", error);
    options->gpu_index = (int)strtol(digits, NULL, 10);
    return APSP_OK;
}

static apsp_status parse_verify(const arguments *args, uint32_t *rows, failure *error)
{
    const char *value = args->values[FLAG_VERIFY];
    uint64_t count = is(value, "all") ? VERIFY_ALL : is(value, "none") ? 0 : *rows;
    failure not_a_number = {0};
    if (!is(value, "all") && !is(value, "none") &&
        flag_number(args, FLAG_VERIFY, 0, VERIFY_ALL, &count, &not_a_number) != APSP_OK)
        return refuse_value(args, FLAG_VERIFY, "a number of rows, all or none", error);
    *rows = (uint32_t)count;
    return APSP_OK;
}

apsp_status solve_options_from(const arguments *args, solve_options *options, failure *error)
{
    *options = default_solve_options();
    options->kernel = is(args->values[FLAG_KERNEL], "auto") ? NULL : args->values[FLAG_KERNEL];
    uint64_t threads = (uint64_t)options->threads;
    TRY(parse_device(args, options, error));
    TRY(parse_type(args, FLAG_DTYPE, &options->dtype, error));
    TRY(parse_type(args, FLAG_WORK_TYPE, &options->work_type, error));
    TRY(parse_verify(args, &options->verify_rows, error));
    TRY(flag_number(args, FLAG_THREADS, 1, MOST_THREADS, &threads, error));
    TRY(flag_size(args, FLAG_MEMORY, &options->memory, error));
    TRY(flag_size(args, FLAG_DEVICE_MEMORY, &options->device_memory, error));
    options->threads = (int)threads;
    return check_kernel_choice(options, error);
}

apsp_status statistics_request_from(const arguments *args, statistics_request *request,
                                    uint64_t *bins, failure *error)
{
    *bins = 0;
    TRY(flag_number(args, FLAG_HISTOGRAM, 2, MOST_BINS, bins, error));
    *request = (statistics_request){true, args->values[FLAG_HARMONIC] != NULL, *bins > 0};
    return APSP_OK;
}

apsp_status read_options_from(const arguments *args, const solve_options *limits,
                              read_options *options, failure *error)
{
    TRY(require_flag(args, FLAG_INPUT, error));
    TRY(refuse_both(args, FLAG_DIRECTED, FLAG_UNDIRECTED, error));
    TRY(refuse_both(args, FLAG_WEIGHT, FLAG_UNWEIGHTED, error));
    const char *zeros = args->values[FLAG_ZEROS];
    if (zeros && !is(zeros, "edge") && !is(zeros, "absent"))
        return refuse_value(args, FLAG_ZEROS, "edge or absent", error);
    *options = (read_options){
        .format = args->values[FLAG_FORMAT],
        .weight = args->values[FLAG_WEIGHT],
        .along = args->values[FLAG_ALONG],
        .columns = args->values[FLAG_COLUMNS],
        .unweighted = args->values[FLAG_UNWEIGHTED] != NULL,
        .direction = args->values[FLAG_DIRECTED]     ? DIRECTION_DIRECTED
                     : args->values[FLAG_UNDIRECTED] ? DIRECTION_UNDIRECTED
                                                     : DIRECTION_OF_FORMAT,
        .zeros = !zeros              ? ZEROS_OF_FILE
                 : is(zeros, "edge") ? ZEROS_EDGE
                                     : ZEROS_ABSENT,
        .memory_limit = limits->memory,
        .threads = limits->threads,
    };
    return APSP_OK;
}

apsp_status scope_from(const arguments *args, const solve_options *limits, problem_scope *scope,
                       failure *error)
{
    const char *cutoff = args->values[FLAG_CUTOFF];
    *scope = (problem_scope){.through_zones = args->values[FLAG_THROUGH_ZONES] != NULL,
                             .memory = limits->memory};
    if (!cutoff)
        return APSP_OK;
    char *end;
    scope->cutoff = strtold(cutoff, &end);
    if (end == cutoff || *end || !(scope->cutoff >= 0))
        return refuse_value(args, FLAG_CUTOFF, "a distance of 0 or more, such as 30 or 2.5", error);
    scope->has_cutoff = isfinite((double)scope->cutoff);
    return APSP_OK;
}
