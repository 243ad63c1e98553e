#include "cli/settings.h"

#include <string.h>

#include "base/text.h"
#include "cli/launch.h"

enum { USUAL_CHECKPOINT_SECONDS = 600 };

apsp_status settings_from(const arguments *args, settings *chosen, failure *error)
{
    const char *const *values = args->values;
    solve_options *solving = &chosen->solving;
    TRY(parse_settings(values, chosen, error));
    take_machine_limits(chosen, launched_ranks());
    if (launched_ranks() && !(values[OPTION_DEVICE] && strchr(values[OPTION_DEVICE], ':')))
        solving->gpu_index = -1 - launched_ranks()->local_rank;
    solving->resume = values[OPTION_RESUME];
    solving->checkpoints_demanded = values[OPTION_CHECKPOINT];
    solving->checkpoint_seconds =
        option_number(values, OPTION_CHECKPOINT, USUAL_CHECKPOINT_SECONDS);
    return APSP_OK;
}

void profile_from(const arguments *args, bool expected, solve_options *options,
                  profile_source *source)
{
    const char *named = args->values[OPTION_PROFILE];
    failure reason = {0};
    const profile_outcome outcome = adopt_profile(options, source, named, &reason);
    if ((outcome == PROFILE_UNUSABLE || (outcome == PROFILE_MISSING && named && expected)) &&
        !args->values[OPTION_QUIET])
        fprintf(stderr, "note      ignoring the profile %s: %s%s\n", escape(source->path).text,
                reason.message, expected ? "; `apsp calibrate` makes a new one" : "");
}
