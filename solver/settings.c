#include "solver/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/flag_value.h"
#include "base/machine.h"
#include "base/memory.h"
#include "solver/planner/table.h"

enum { MOST_THREADS = 1024, MOST_BINS = 500 };

static const char *const NAMES[SETTING_COUNT] = {
    [SETTING_DIRECTED] = "directed",
    [SETTING_UNDIRECTED] = "undirected",
    [SETTING_UNWEIGHTED] = "unweighted",
    [SETTING_THROUGH_ZONES] = "through-zones",
    [SETTING_FORMAT] = "format",
    [SETTING_WEIGHT] = "weight",
    [SETTING_ALONG] = "along",
    [SETTING_COLUMNS] = "columns",
    [SETTING_ZEROS] = "zeros",
    [SETTING_NEGATIVES] = "negatives",
    [SETTING_MEMBER] = "member",
    [SETTING_ENCODING] = "encoding",
    [SETTING_NODES] = "nodes",
    [SETTING_AMOUNT] = "amount",
    [SETTING_CUTOFF] = "cutoff",
    [SETTING_KERNEL] = "kernel",
    [SETTING_DEVICE] = "device",
    [SETTING_DTYPE] = "dtype",
    [SETTING_WORK_TYPE] = "work-type",
    [SETTING_VERIFY] = "verify",
    [SETTING_THREADS] = "threads",
    [SETTING_MEMORY] = "memory",
    [SETTING_DEVICE_MEMORY] = "device-memory",
    [SETTING_PROFILE] = "profile",
    [SETTING_DIRECTION] = "direction",
    [SETTING_REVERSE_WEIGHT] = "reverse-weight",
    [SETTING_LABELS] = "labels",
    [SETTING_KEEP_EDGES] = "keep-edges",
    [SETTING_HARMONIC] = "harmonic",
    [SETTING_REVERSE] = "reverse",
    [SETTING_HISTOGRAM] = "histogram",
    [SETTING_DECAY] = "decay",
};

static bool is(const char *value, const char *word)
{
    return value && strcmp(value, word) == 0;
}

setting find_setting(const char *name)
{
    setting which = 0;
    while (which < SETTING_COUNT && !is(name, NAMES[which]))
        which++;
    return which;
}

static apsp_status refuse(const char *const *values, setting which, const char *expected,
                          failure *error)
{
    return refuse_flag_value(NAMES[which], values[which], expected, error);
}

static apsp_status refuse_pair(const char *const *values, setting first, setting second,
                               failure *error)
{
    if (values[first] && values[second])
        return FAIL(error, APSP_ERR_INPUT, "--%s and --%s contradict each other", NAMES[first],
                    NAMES[second]);
    return APSP_OK;
}

static apsp_status parse_type(const char *const *values, setting which, number_type *type,
                              failure *error)
{
    for (*type = TYPE_AUTO; *type < TYPE_COUNT; ++*type)
        if (!values[which] || is(values[which], type_name(*type)))
            return APSP_OK;
    return refuse(values, which, "auto, f32, f64, i32, i64 or u16", error);
}

static apsp_status parse_device(const char *const *values, solve_options *options, failure *error)
{
    const char *name = values[SETTING_DEVICE];
    if (!name || is(name, "auto"))
        return APSP_OK;
    options->device = is(name, "cpu") ? DEVICE_CPU : DEVICE_CUDA;
    if (is(name, "cpu") || is(name, "cuda"))
        return APSP_OK;
    char digits[4], more;
    if (sscanf(name, "cuda:%3[0-9]%c", digits, &more) != 1)
        return refuse(values, SETTING_DEVICE, "auto, cpu, cuda or cuda:N", error);
    options->gpu_index = (int)strtol(digits, NULL, 10);
    return APSP_OK;
}

static apsp_status parse_verify(const char *const *values, uint32_t *rows, failure *error)
{
    const char *value = values[SETTING_VERIFY];
    uint64_t count = is(value, "all") ? VERIFY_ALL : is(value, "none") ? 0 : *rows;
    if (!is(value, "all") && !is(value, "none") &&
        parse_flag_number("verify", value, 0, VERIFY_ALL, &count, &(failure){0}) != APSP_OK)
        return refuse(values, SETTING_VERIFY, "a number of rows, all or none", error);
    *rows = (uint32_t)count;
    return APSP_OK;
}

static apsp_status parse_solving(const char *const *values, solve_options *options, failure *error)
{
    *options = automatic_solve_options();
    options->kernel = is(values[SETTING_KERNEL], "auto") ? NULL : values[SETTING_KERNEL];
    uint64_t threads = 0;
    TRY(parse_device(values, options, error));
    TRY(parse_type(values, SETTING_DTYPE, &options->dtype, error));
    TRY(parse_type(values, SETTING_WORK_TYPE, &options->work_type, error));
    TRY(parse_verify(values, &options->verify_rows, error));
    TRY(parse_flag_number(NAMES[SETTING_THREADS], values[SETTING_THREADS], 1, MOST_THREADS,
                          &threads, error));
    TRY(parse_flag_size(NAMES[SETTING_MEMORY], values[SETTING_MEMORY], &options->memory, error));
    TRY(parse_flag_size(NAMES[SETTING_DEVICE_MEMORY], values[SETTING_DEVICE_MEMORY],
                        &options->device_memory, error));
    options->given_threads = options->threads = (int)threads;
    options->given_memory = options->memory;
    return check_kernel_choice(options, FOR_DISTANCES, error);
}

static apsp_status parse_reading(const char *const *values, read_options *options, failure *error)
{
    TRY(refuse_pair(values, SETTING_DIRECTED, SETTING_UNDIRECTED, error));
    TRY(refuse_pair(values, SETTING_WEIGHT, SETTING_UNWEIGHTED, error));
    const char *zeros = values[SETTING_ZEROS];
    if (zeros && !is(zeros, "edge") && !is(zeros, "absent"))
        return refuse(values, SETTING_ZEROS, "edge or absent", error);
    const char *negatives = values[SETTING_NEGATIVES];
    if (negatives && !is(negatives, "edge") && !is(negatives, "absent"))
        return refuse(values, SETTING_NEGATIVES, "edge or absent", error);
    if (negatives && is(negatives, "absent")) /* which needs the weights to be read */
        TRY(refuse_pair(values, SETTING_NEGATIVES, SETTING_UNWEIGHTED, error));
    *options = (read_options){
        .member = values[SETTING_MEMBER],
        .encoding = values[SETTING_ENCODING],
        .nodes = values[SETTING_NODES],
        .amount = values[SETTING_AMOUNT],
        .negatives = !negatives              ? NEGATIVES_OF_FILE
                     : is(negatives, "edge") ? NEGATIVES_EDGE
                                             : NEGATIVES_ABSENT,
        .format = values[SETTING_FORMAT],
        .weight = values[SETTING_WEIGHT],
        .along = values[SETTING_ALONG],
        .columns = values[SETTING_COLUMNS],
        .direction_column = values[SETTING_DIRECTION],
        .reverse_weight = values[SETTING_REVERSE_WEIGHT],
        .labels = values[SETTING_LABELS],
        .unweighted = values[SETTING_UNWEIGHTED] != NULL,
        .keeps_edges = values[SETTING_KEEP_EDGES] != NULL,
        .direction = values[SETTING_DIRECTED]     ? DIRECTION_DIRECTED
                     : values[SETTING_UNDIRECTED] ? DIRECTION_UNDIRECTED
                                                  : DIRECTION_OF_FORMAT,
        .zeros = !zeros              ? ZEROS_OF_FILE
                 : is(zeros, "edge") ? ZEROS_EDGE
                                     : ZEROS_ABSENT,
    };
    return APSP_OK;
}

static apsp_status parse_scope(const char *const *values, problem_scope *scope, failure *error)
{
    const char *cutoff = values[SETTING_CUTOFF];
    *scope = (problem_scope){.through_zones = values[SETTING_THROUGH_ZONES] != NULL};
    if (!cutoff)
        return APSP_OK;
    char *end;
    scope->cutoff = leading_real(cutoff, &end);
    if (end == cutoff || *end || !(scope->cutoff >= 0))
        return refuse(values, SETTING_CUTOFF, "a distance of 0 or more, such as 30 or 2.5", error);
    scope->has_cutoff = isfinite((double)scope->cutoff);
    return APSP_OK;
}

static apsp_status parse_figures(const char *const *values, statistics_request *asked,
                                 failure *error)
{
    const char *decay = values[SETTING_DECAY];
    uint64_t bins = 0;
    char *end = NULL;
    TRY(parse_flag_number(NAMES[SETTING_HISTOGRAM], values[SETTING_HISTOGRAM], 2, MOST_BINS, &bins,
                          error));
    *asked = (statistics_request){values[SETTING_HARMONIC] != NULL, values[SETTING_REVERSE] != NULL,
                                  (uint32_t)bins,
                                  .decay = decay ? (double)leading_real(decay, &end) : 0};
    if (decay && (end == decay || *end || !(asked->decay >= 0) || isinf(asked->decay)))
        return refuse(values, SETTING_DECAY, "a rate of 0 or more, such as 0.1", error);
    return APSP_OK;
}

apsp_status check_decay(const char *decay, bool has_opportunities, failure *error)
{
    if (decay && !has_opportunities)
        return FAIL(error, APSP_ERR_INPUT,
                    "--decay weighs the amounts of --opportunities; give those too");
    return APSP_OK;
}

apsp_status parse_settings(const char *const values[SETTING_COUNT], settings *parsed,
                           failure *error)
{
    TRY(parse_solving(values, &parsed->solving, error));
    TRY(parse_reading(values, &parsed->reading, error));
    TRY(parse_figures(values, &parsed->figures, error));
    return parse_scope(values, &parsed->scope, error);
}

void set_limits(settings *chosen, int threads, uint64_t memory)
{
    chosen->solving.threads = chosen->reading.threads = threads;
    chosen->solving.memory = chosen->reading.memory_limit = memory;
}

void take_machine_limits(settings *chosen, const ranks *all)
{
    const int threads = chosen->solving.given_threads
                            ? chosen->solving.given_threads
                            : machine_threads() / (all ? all->core_sharers : 1);
    set_limits(chosen, MAX(1, threads),
               chosen->solving.given_memory
                   ? chosen->solving.given_memory
                   : machine_memory() / (uint64_t)(all ? all->local_count : 1));
    chosen->solving.ranks = all;
}
