#include "cli/result_job.h"

#include "cli/settings.h"

apsp_status work_on_result(const arguments *args, apsp_status (*work)(result_job *j),
                           failure *error)
{
    result_job j = {*args, .context.error = error};
    settings chosen;
    j.args.values[OPTION_INPUT] = args->operands[0];
    if (result_open(&j.result, args->operands[0], error) == APSP_OK &&
        settings_from(args, &chosen, error) == APSP_OK) {
        j.context.threads = chosen.solving.threads;
        j.reading = chosen.reading;
        progress_attach(&j.bar, args, &j.context);
        work(&j);
    }
    result_close(&j.result);
    return status_of(error);
}
