#include "solver/machine/profile_file.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/machine.h"
#include "base/memory.h"
#include "io/writers/staged_file.h"

enum { PROFILE_VERSION = 1 };

/* Wider than any machine's figures, and narrow enough that no forecast overflows. */
static const double LEAST_VALUE = 1e-12, MOST_VALUE = 1e21;

/* The XDG specification has a relative path ignored. */
bool default_profile_path(char *path, size_t size)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && *cache == '/')
        return (size_t)snprintf(path, size, "%s/apsp/profile.json", cache) < size;
    return home && *home &&
           (size_t)snprintf(path, size, "%s/.cache/apsp/profile.json", home) < size;
}

static apsp_status read_speeds(machine_profile *speeds, const json_t *object, failure *reason)
{
    for (const profile_field *f = PROFILE_FIELDS; f < PROFILE_FIELDS + PROFILE_FIELD_COUNT; f++) {
        const json_t *entry = json_object_get(object, f->name);
        const double value = json_number_value(entry);
        if (entry && !(value >= LEAST_VALUE && value <= MOST_VALUE))
            return FAIL(reason, APSP_ERR_INPUT, "it is damaged: %s is no possible speed", f->name);
        set_profile_value(speeds, f, value);
    }
    return APSP_OK;
}

static apsp_status read_profile(saved_profile *saved, json_t *root, failure *reason)
{
    const json_t *version = json_object_get(root, "version");
    if (json_is_integer(version) && json_integer_value(version) != PROFILE_VERSION)
        return FAIL(reason, APSP_ERR_INPUT, "it is of version %lld, and this apsp reads version %d",
                    (long long)json_integer_value(version), PROFILE_VERSION);
    const char *cpu, *isa, *gpu = "";
    json_t *speeds;
    if (!json_is_integer(version) ||
        json_unpack(root, "{ss ss s?s so}", "cpu", &cpu, "instruction_set", &isa, "gpu", &gpu,
                    "speeds", &speeds) != 0 ||
        json_object_size(speeds) == 0)
        return FAIL(reason, APSP_ERR_INPUT,
                    "it is damaged: its version, hardware or speeds are missing");
    TRY(read_speeds(&saved->speeds, speeds, reason));
    if (strcmp(cpu, machine_cpu_model().text) != 0 ||
        strcmp(isa, instruction_set_name(best_instruction_set())) != 0)
        return FAIL(reason, APSP_ERR_INPUT, "it was measured on another CPU (%s, %s)",
                    escape(cpu).text, escape(isa).text);
    snprintf(saved->gpu, sizeof saved->gpu, "%s", gpu);
    return APSP_OK;
}

profile_outcome profile_read(saved_profile *saved, const char *path, failure *reason)
{
    *saved = (saved_profile){0};
    FILE *file = fopen(path, "re");
    if (!file) {
        const int cause = errno;
        record_failure(reason, APSP_ERR_INPUT, "%s", strerror(cause));
        return cause == ENOENT || cause == ENOTDIR ? PROFILE_MISSING : PROFILE_UNUSABLE;
    }
    json_error_t syntax;
    json_t *root = json_loadf(file, 0, &syntax);
    fclose(file);
    const apsp_status status =
        root ? read_profile(saved, root, reason)
             : FAIL(reason, APSP_ERR_INPUT, "it is damaged: %s", escape(syntax.text).text);
    json_decref(root);
    if (status == APSP_OK)
        return PROFILE_READ;
    *saved = (saved_profile){0};
    return PROFILE_UNUSABLE;
}

json_t *profile_json(const saved_profile *saved)
{
    json_t *speeds = json_object();
    int failures = 0;
    for (const profile_field *f = PROFILE_FIELDS; f < PROFILE_FIELDS + PROFILE_FIELD_COUNT; f++) {
        const double value = profile_value(&saved->speeds, f);
        if (value > 0)
            failures |= json_object_set_new(speeds, f->name, json_real(value));
    }
    json_t *root =
        json_pack("{si ss ss ss* so}", "version", PROFILE_VERSION, "cpu", machine_cpu_model().text,
                  "instruction_set", instruction_set_name(best_instruction_set()), "gpu",
                  *saved->gpu ? saved->gpu : NULL, "speeds", speeds);
    if (failures)
        json_decref(root);
    return failures ? NULL : root;
}

/* A folder that cannot be made shows when the file is opened. */
static void make_folders_above(const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, 0700);
        *slash = '/';
    }
}

/* The refusals of staged_open name -o, which is the wrong flag here. */
static apsp_status open_profile(staged_file *file, const char *path, failure *error)
{
    make_folders_above(path);
    const apsp_status status = staged_open(file, path, &(failure){0});
    if (status == APSP_OK)
        return APSP_OK;
    return FAIL(error, status,
                "%s: cannot save the profile: %s; choose another file with --profile",
                escape(path).text,
                status == APSP_ERR_INPUT ? "no regular file can be written there"
                                         : "the disk is full, or another run is writing it");
}

apsp_status profile_prepare_path(const char *path, failure *error)
{
    staged_file file;
    TRY(open_profile(&file, path, error));
    staged_discard(&file);
    return APSP_OK;
}

apsp_status profile_save(const saved_profile *saved, const char *path, failure *error)
{
    staged_file file;
    TRY(open_profile(&file, path, error));
    json_t *root = profile_json(saved);
    char *text = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
    if (!text)
        record_failure(error, APSP_ERR_MACHINE, "out of memory while saving the profile");
    else if (staged_write(&file, text, strlen(text), 0, error) == APSP_OK)
        staged_write(&file, "\n", 1, strlen(text), error);
    free(text);
    json_decref(root);
    return staged_close(&file, error);
}
