#include "cli/settings.h"

#include <string.h>

#include "base/memory.h"
#include "cli/launch.h"
#include "solver/plan.h"

enum { MOST_BINS = 500, USUAL_CHECKPOINT_SECONDS = 600 };

/* What is not named is divided among the ranks of this machine. */
static void share_machine(const arguments *args, const solve_options *given, settings *chosen)
{
    solve_options *options = &chosen->solving;
    const ranks *all = options->ranks;
    set_limits(chosen,
               given->threads ? given->threads : MAX(1, options->threads / all->core_sharers),
               given->memory ? given->memory : options->memory / (uint64_t)all->local_count);
    if (!args->values[FLAG_DEVICE] || !strchr(args->values[FLAG_DEVICE], ':'))
        options->gpu_index = -1 - all->local_rank;
}

static apsp_status parse_resuming(const arguments *args, solve_options *options, failure *error)
{
    const char *seconds = args->values[FLAG_CHECKPOINT];
    char *end = NULL;
    options->resume = args->values[FLAG_RESUME] != NULL;
    options->checkpoints_demanded = seconds != NULL;
    options->checkpoint_seconds = seconds ? strtod(seconds, &end) : USUAL_CHECKPOINT_SECONDS;
    if (seconds && (end == seconds || *end || !(options->checkpoint_seconds >= 0) ||
                    isinf(options->checkpoint_seconds)))
        return refuse_value(args, FLAG_CHECKPOINT, "a number of seconds", error);
    return APSP_OK;
}

apsp_status settings_from(const arguments *args, settings *chosen, failure *error)
{
    const char *values[SETTING_COUNT] = {0};
    for (flag f = 0; f < FLAG_COUNT; f++) {
        const setting namesake = find_setting(flag_name(f));
        if (namesake != SETTING_COUNT)
            values[namesake] = args->values[f];
    }
    TRY(parse_settings(values, chosen, error));
    const solve_options given = chosen->solving;
    take_machine_limits(chosen);
    chosen->solving.ranks = launched_ranks();
    if (chosen->solving.ranks)
        share_machine(args, &given, chosen);
    TRY(parse_resuming(args, &chosen->solving, error));
    return check_kernel_choice(&chosen->solving, error);
}

apsp_status solve_options_from(const arguments *args, solve_options *options, failure *error)
{
    settings chosen;
    TRY(settings_from(args, &chosen, error));
    *options = chosen.solving;
    return APSP_OK;
}

apsp_status statistics_request_from(const arguments *args, statistics_request *request,
                                    uint64_t *bins, failure *error)
{
    *bins = 0;
    TRY(flag_number(args, FLAG_HISTOGRAM, 2, MOST_BINS, bins, error));
    *request = (statistics_request){true, args->values[FLAG_HARMONIC] != NULL, *bins > 0};
    return APSP_OK;
}
