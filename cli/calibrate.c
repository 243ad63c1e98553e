#include <string.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/text.h"
#include "bench/calibration/log.h"
#include "bench/calibration/suite.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/settings.h"

static apsp_status list_benches(const arguments *args, failure *error)
{
    if (!args->values[OPTION_JSON]) {
        for (const bench *b = BENCHES; b < BENCHES + BENCH_COUNT; b++)
            printf("%-14s %-5s %s\n", b->name, b->on_gpu ? "cuda" : "cpu", b->summary);
        return APSP_OK;
    }
    json_t *list = json_array();
    for (const bench *b = BENCHES; b < BENCHES + BENCH_COUNT; b++)
        list = json_appended(list, json_pack("{ss ss ss}", "name", b->name, "device",
                                             b->on_gpu ? "cuda" : "cpu", "summary", b->summary));
    return print_json(json_pack("{so}", "benches", list), error);
}

static void print_row(const measurement *m)
{
    if (!m->unit) {
        printf("  %-50s not run: %s\n", m->label.text, m->reason.text);
        return;
    }
    printf("  %-50s %10.*f %-6s spread %4.1f%%", m->label.text, m->median < 100 ? 2 : 0, m->median,
           m->unit, 100 * m->spread);
    if (m->peak > 0)
        printf("  %3.0f%% of %s", 100 * m->median / m->peak, m->peak_name);
    putchar('\n');
}

static void print_bench(const bench *b, const measurement_log *log, size_t first_row)
{
    printf("%s\n", b->name);
    for (size_t i = first_row; i < log->count; i++)
        print_row(&log->rows[i]);
    fflush(stdout);
}

static json_t *row_json(const measurement *m)
{
    if (!m->unit)
        return json_pack("{ss ss ss}", "bench", m->bench, "label", m->label.text, "skipped",
                         m->reason.text);
    const bool has_peak = m->peak > 0;
    return json_pack("{ss ss ss sf sf so* ss*}", "bench", m->bench, "label", m->label.text, "unit",
                     m->unit, "median", m->median, "spread", m->spread, "peak",
                     has_peak ? json_real(m->peak) : NULL, "peak_name",
                     has_peak ? m->peak_name : NULL);
}

static json_t *calibration_json(const measurement_log *log, const profile_source *profile,
                                bool saved, double seconds)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < log->count; i++)
        rows = json_appended(rows, row_json(&log->rows[i]));
    return json_pack("{so so ss? sf}", "rows", rows, "profile", profile_json(&profile->saved),
                     "saved_to", saved ? escape(profile->path).text : NULL, "seconds", seconds);
}

static apsp_status check_flags(const arguments *args, failure *error)
{
    const char *only = args->values[OPTION_ONLY], *folder = args->values[OPTION_FOLDER];
    struct stat found;
    if (only && !find_bench(only))
        return refuse_value(args, OPTION_ONLY, "a bench that apsp calibrate --list names", error);
    if (folder && (stat(folder, &found) != 0 || !S_ISDIR(found.st_mode)))
        return refuse_value(args, OPTION_FOLDER, "a folder that exists", error);
    return APSP_OK;
}

static apsp_status run_benches(suite *s, const arguments *args)
{
    const char *only = args->values[OPTION_ONLY];
    for (const bench *b = BENCHES; b < BENCHES + BENCH_COUNT; b++) {
        if (only && b != find_bench(only))
            continue;
        const size_t first_row = s->log.count;
        TRY(suite_run(s, b));
        if (!args->values[OPTION_JSON])
            print_bench(b, &s->log, first_row);
    }
    return APSP_OK;
}

static apsp_status calibrate(suite *s, const arguments *args, const profile_source *profile)
{
    failure *error = s->context.error;
    const double started = clock_seconds();
    if (s->options.device == DEVICE_CUDA)
        TRY(suite_require_gpu(s));
    TRY(profile_prepare_path(profile->path, error));
    TRY(run_benches(s, args));
    if (s->profile_changed)
        TRY(profile_save(&profile->saved, profile->path, error));
    const double seconds = clock_seconds() - started;
    if (!args->values[OPTION_QUIET])
        fprintf(stderr, "%s %s, after %s\n",
                s->profile_changed ? "saved    " : "measured  no speed for",
                escape(profile->path).text, format_duration(seconds).text);
    if (!args->values[OPTION_JSON])
        return APSP_OK;
    return print_json(calibration_json(&s->log, profile, s->profile_changed, seconds), error);
}

apsp_status calibrate_command(const arguments *args, failure *error)
{
    settings chosen;
    profile_source profile;
    TRY(settings_from(args, &chosen, error));
    TRY(check_flags(args, error));
    if (args->values[OPTION_LIST])
        return list_benches(args, error);
    profile_from(args, false, &chosen.solving, &profile);
    if (!*profile.path)
        return FAIL(
            error, APSP_ERR_INPUT,
            "there is nowhere to save the profile; set HOME, or name a file with --profile");
    suite s = {.options = chosen.solving,
               .context = {.threads = chosen.solving.threads, .error = error},
               .folder = args->values[OPTION_FOLDER] ? args->values[OPTION_FOLDER] : ".",
               .saved = &profile.saved};
    calibrate(&s, args, &profile);
    suite_free(&s);
    return status_of(error);
}
