#include "cli/output.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

static char partial_path[PATH_MAX];
static atomic_bool partial_exists;

/* Dying here, rather than unwinding, is prompt at every stage and tells the shell why. */
static void remove_partial_and_die(int signal_number)
{
    if (partial_exists)
        unlink(partial_path);
    if (signal_number == SIGINT && isatty(STDERR_FILENO))
        (void)!write(STDERR_FILENO, "\n", 1);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void handle_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        struct sigaction inherited; /* nohup ignores SIGHUP on purpose */
        if (sigaction(STOP_SIGNALS[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(STOP_SIGNALS[i], &(struct sigaction){.sa_handler = remove_partial_and_die},
                      NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is an ordinary failed write */
}

static bool is_the_input(const char *output, const char *input)
{
    struct stat a, b;
    return input && stat(output, &a) == 0 &&
           (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &b) : stat(input, &b)) == 0 &&
           S_ISREG(a.st_mode) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

apsp_status output_open(staged_file *file, const arguments *args, failure *error)
{
    TRY(require_flag(args, FLAG_OUTPUT, error));
    const char *path = args->values[FLAG_OUTPUT];
    if (is_the_input(path, args->values[FLAG_INPUT]))
        return FAIL(error, APSP_ERR_INPUT,
                    "%s: the output would replace the input; choose another with -o",
                    escape(path).text);
    TRY(staged_open(file, path, error));
    snprintf(partial_path, sizeof partial_path, "%s", file->partial_path);
    partial_exists = true;
    return APSP_OK;
}

apsp_status output_close(staged_file *file, failure *error)
{
    const apsp_status status = staged_close(file, error);
    partial_exists = false;
    return status;
}

apsp_status print_json(json_t *object, failure *error)
{
    const bool printed = object && json_dumpf(object, stdout, JSON_ENSURE_ASCII) == 0;
    json_decref(object);
    if (!printed)
        return FAIL(error, APSP_ERR_MACHINE, "cannot write the JSON to standard output");
    putchar('\n');
    return APSP_OK;
}

json_t *json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}
