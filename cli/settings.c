#include "cli/settings.h"

enum { MOST_BINS = 500 };

apsp_status settings_from(const arguments *args, settings *chosen, failure *error)
{
    const char *values[SETTING_COUNT] = {0};
    for (flag f = 0; f < FLAG_COUNT; f++) {
        const setting namesake = find_setting(flag_name(f));
        if (namesake != SETTING_COUNT)
            values[namesake] = args->values[f];
    }
    TRY(parse_settings(values, chosen, error));
    take_machine_limits(chosen);
    return APSP_OK;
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
