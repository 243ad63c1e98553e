#include "questions/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/flag_value.h"
#include "base/machine.h"
#include "base/memory.h"
#include "io/readers/bytes/number.h"
#include "questions/classes.h"
#include "solver/planner/table.h"

static bool is(const char *value, const char *word)
{
    return value && strcmp(value, word) == 0;
}

static apsp_status refuse(const char *const *values, option which, const char *expected,
                          failure *error)
{
    return refuse_flag_value(option_name(which), values[which], expected, error);
}

static apsp_status refuse_pair(const char *const *values, option first, option second,
                               failure *error)
{
    if (values[first] && values[second])
        return FAIL(error, APSP_ERR_INPUT, "--%s and --%s contradict each other",
                    option_name(first), option_name(second));
    return APSP_OK;
}

static apsp_status check_edge_or_absent(const char *const *values, option which, failure *error)
{
    const char *value = values[which];
    if (value && !is(value, "edge") && !is(value, "absent"))
        return refuse(values, which, "edge or absent", error);
    return APSP_OK;
}

static apsp_status parse_type(const char *const *values, option which, number_type *type,
                              failure *error)
{
    for (*type = TYPE_AUTO; *type < TYPE_COUNT; ++*type)
        if (!values[which] || is(values[which], type_name(*type)))
            return APSP_OK;
    return refuse(values, which, "auto, f32, f64, i32, i64 or u16", error);
}

static apsp_status parse_device(const char *const *values, solve_options *options, failure *error)
{
    const char *name = values[OPTION_DEVICE];
    if (!name || is(name, "auto"))
        return APSP_OK;
    options->device = is(name, "cpu") ? DEVICE_CPU : DEVICE_CUDA;
    if (is(name, "cpu") || is(name, "cuda"))
        return APSP_OK;
    char digits[4], more;
    if (sscanf(name, "cuda:%3[0-9]%c", digits, &more) != 1)
        return refuse(values, OPTION_DEVICE, "auto, cpu, cuda or cuda:N", error);
    options->gpu_index = (int)strtol(digits, NULL, 10);
    return APSP_OK;
}

static apsp_status parse_verify(const char *const *values, uint32_t *rows, failure *error)
{
    const char *value = values[OPTION_VERIFY];
    if (!value)
        return APSP_OK;
    uint64_t count = is(value, "all") ? VERIFY_ALL : is(value, "none") ? 0 : *rows;
    if (!is(value, "all") && !is(value, "none") &&
        parse_flag_number("verify", value, 0, VERIFY_ALL, &count, &(failure){0}) != APSP_OK)
        return refuse(values, OPTION_VERIFY, "a number of rows, all or none", error);
    *rows = (uint32_t)count;
    return APSP_OK;
}

static apsp_status parse_solving(const char *const *values, solve_options *options, failure *error)
{
    *options = automatic_solve_options();
    options->kernel = is(values[OPTION_KERNEL], "auto") ? NULL : values[OPTION_KERNEL];
    TRY(parse_device(values, options, error));
    TRY(parse_type(values, OPTION_DTYPE, &options->dtype, error));
    TRY(parse_type(values, OPTION_WORK_TYPE, &options->work_type, error));
    TRY(parse_verify(values, &options->verify_rows, error));
    TRY(parse_flag_size(option_name(OPTION_MEMORY), values[OPTION_MEMORY], &options->memory,
                        error));
    TRY(parse_flag_size(option_name(OPTION_DEVICE_MEMORY), values[OPTION_DEVICE_MEMORY],
                        &options->device_memory, error));
    options->given_threads = options->threads = (int)option_number(values, OPTION_THREADS, 0);
    options->given_memory = options->memory;
    return check_kernel_choice(options, FOR_DISTANCES, error);
}

static apsp_status parse_curves(const char *const *values, curve_options *curves, failure *error)
{
    static const option rows[] = {OPTION_CAPACITY, OPTION_ALPHA, OPTION_BETA};
    curves->wanted = values[OPTION_CURVES];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *value = values[rows[i]];
        curves->is_number[i] = value && parse_amount(span_of(value), &curves->numbers[i]);
        curves->columns[i] = curves->is_number[i] ? NULL : value;
        if (curves->is_number[i] && !(curves->numbers[i] >= 0 && curves->numbers[i] < INFINITY))
            return refuse(values, rows[i], "a column's name, or a finite number of 0 or more",
                          error);
    }
    double factors[MOST_PRICES] = {0};
    TRY(parse_prices(values[OPTION_COST], curves, factors, error));
    for (uint32_t i = 0; i < curves->price_count; i++)
        curves->prices[i].factor = factors[i];
    if (!curves->wanted || !values[OPTION_CLASSES])
        return APSP_OK;
    class_list classes = {0};
    read_classes(values[OPTION_CLASSES], curves, &classes, error);
    classes_free(&classes);
    return status_of(error);
}

static apsp_status parse_reading(const char *const *values, read_options *options, failure *error)
{
    TRY(refuse_pair(values, OPTION_DIRECTED, OPTION_UNDIRECTED, error));
    TRY(refuse_pair(values, OPTION_WEIGHT, OPTION_UNWEIGHTED, error));
    TRY(check_edge_or_absent(values, OPTION_ZEROS, error));
    TRY(check_edge_or_absent(values, OPTION_NEGATIVES, error));
    const char *zeros = values[OPTION_ZEROS], *negatives = values[OPTION_NEGATIVES];
    if (is(negatives, "absent")) /* Finding the negative weights means reading them. */
        TRY(refuse_pair(values, OPTION_NEGATIVES, OPTION_UNWEIGHTED, error));
    *options = (read_options){
        .member = values[OPTION_MEMBER],
        .encoding = values[OPTION_ENCODING],
        .nodes = values[OPTION_NODES],
        .turns = values[OPTION_TURNS],
        .has_turn_factor = values[OPTION_TURN_FACTOR] != NULL,
        .turn_factor = option_number(values, OPTION_TURN_FACTOR, 1),
        .amount = values[OPTION_AMOUNT],
        .negatives = !negatives              ? NEGATIVES_OF_FILE
                     : is(negatives, "edge") ? NEGATIVES_EDGE
                                             : NEGATIVES_ABSENT,
        .format = values[OPTION_FORMAT],
        .weight = values[OPTION_WEIGHT],
        .along = values[OPTION_ALONG],
        .columns = values[OPTION_COLUMNS],
        .direction_column = values[OPTION_DIRECTION],
        .reverse_weight = values[OPTION_REVERSE_WEIGHT],
        .labels = values[OPTION_LABELS],
        .unweighted = values[OPTION_UNWEIGHTED] != NULL,
        .keeps_edges = values[OPTION_KEEP_EDGES] != NULL,
        .direction = values[OPTION_DIRECTED]     ? DIRECTION_DIRECTED
                     : values[OPTION_UNDIRECTED] ? DIRECTION_UNDIRECTED
                                                 : DIRECTION_OF_FORMAT,
        .zeros = !zeros              ? ZEROS_OF_FILE
                 : is(zeros, "edge") ? ZEROS_EDGE
                                     : ZEROS_ABSENT,
    };
    return parse_curves(values, &options->curves, error);
}

static apsp_status parse_scope(const char *const *values, problem_scope *scope, failure *error)
{
    const char *cutoff = values[OPTION_CUTOFF];
    *scope = (problem_scope){.through_zones = values[OPTION_THROUGH_ZONES] != NULL,
                             .compact = values[OPTION_COMPACT] != NULL};
    if (!cutoff)
        return APSP_OK;
    char *end;
    scope->cutoff = leading_real(cutoff, &end);
    if (end == cutoff || *end || !(scope->cutoff >= 0))
        return refuse(values, OPTION_CUTOFF, "a distance of 0 or more, such as 30 or 2.5", error);
    scope->has_cutoff = isfinite((double)scope->cutoff);
    return APSP_OK;
}

apsp_status parse_settings(const char *const values[OPTION_COUNT], settings *parsed, failure *error)
{
    TRY(check_numbers(values, error));
    TRY(parse_solving(values, &parsed->solving, error));
    TRY(parse_reading(values, &parsed->reading, error));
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
