#include "cli/profile.h"

#include "base/text.h"

void profile_adopt(profile_source *source, const arguments *args, bool expected,
                   solve_options *options)
{
    const char *named = args->values[FLAG_PROFILE];
    if (named)
        snprintf(source->path, sizeof source->path, "%s", named);
    else if (!default_profile_path(source->path, sizeof source->path))
        *source->path = '\0';
    failure reason = {0};
    const profile_outcome outcome = profile_load(&source->saved, source->path, &reason);
    if (outcome == PROFILE_LOADED) {
        use_saved_profile(options, &source->saved);
    } else if ((outcome == PROFILE_UNUSABLE || (named && expected)) && !args->values[FLAG_QUIET]) {
        fprintf(stderr, "note      ignoring the profile %s: %s%s\n", escape(source->path).text,
                reason.message, expected ? "; `apsp calibrate` makes a new one" : "");
    }
}

void note_if_of_another_gpu(const arguments *args, const solve_options *options,
                            const gpu_device *gpu)
{
    if (profile_is_of_another_gpu(options, gpu) && !args->values[FLAG_QUIET])
        fprintf(stderr,
                "note      ignoring the profile's GPU speeds: they were measured on another GPU "
                "(%s); `apsp calibrate` measures this one\n",
                escape(options->profile_gpu).text);
}
