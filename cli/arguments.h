/* The command line: one table of flags serves parsing, --help and the manual. */
#ifndef APSP_CLI_ARGUMENTS_H
#define APSP_CLI_ARGUMENTS_H

#include <stdint.h>
#include <stdio.h>

#include "io/readers/bytes/read_options.h"

typedef enum {
    FLAG_INPUT,
    FLAG_OUTPUT,
    FLAG_FORMAT,
    FLAG_MEMBER,
    FLAG_ENCODING,
    FLAG_DIRECTED,
    FLAG_UNDIRECTED,
    FLAG_DIRECTION,
    FLAG_WEIGHT,
    FLAG_REVERSE_WEIGHT,
    FLAG_UNWEIGHTED,
    FLAG_COLUMNS,
    FLAG_LABELS,
    FLAG_ZEROS,
    FLAG_NEGATIVES,
    FLAG_NODES,
    FLAG_ALONG,
    FLAG_THROUGH_ZONES,
    FLAG_NO_THROUGH,
    FLAG_CUTOFF,
    FLAG_SOURCES,
    FLAG_TARGETS,
    FLAG_KERNEL,
    FLAG_DEVICE,
    FLAG_DTYPE,
    FLAG_WORK_TYPE,
    FLAG_VERIFY,
    FLAG_THREADS,
    FLAG_MEMORY,
    FLAG_DEVICE_MEMORY,
    FLAG_PROFILE,
    FLAG_REVERSE,
    FLAG_HARMONIC,
    FLAG_HISTOGRAM,
    FLAG_OPPORTUNITIES,
    FLAG_AMOUNT,
    FLAG_DECAY,
    FLAG_STATS,
    FLAG_RESUME,
    FLAG_CHECKPOINT,
    FLAG_SYNC,
    FLAG_LONG,
    FLAG_SKIM,
    FLAG_BETWEENNESS,
    FLAG_TRIPS,
    FLAG_EDGES,
    FLAG_PAIRS,
    FLAG_SIZE,
    FLAG_LIST,
    FLAG_ONLY,
    FLAG_FOLDER,
    FLAG_VERTICES,
    FLAG_DIMENSIONS,
    FLAG_SEED,
    FLAG_JSON,
    FLAG_QUIET,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
} flag;

typedef struct {
    const char *name, *letter; /* few have a letter */
    const char *value;         /* NULL for a switch; "FILE|zones" offers any file, or that word */
    const char *help;
} flag_description;

extern const flag_description FLAGS[FLAG_COUNT];

typedef uint64_t flag_set;

#define FLAG_BIT(f) ((flag_set)1 << (f))
#define FLAG_RANGE(first, last) (FLAG_BIT((last) + 1) - FLAG_BIT(first))

#define FILES_READ                                                                                 \
    (FLAG_BIT(FLAG_INPUT) | FLAG_BIT(FLAG_SOURCES) | FLAG_BIT(FLAG_TARGETS) |                      \
     FLAG_BIT(FLAG_NO_THROUGH) | FLAG_BIT(FLAG_PAIRS) | FLAG_BIT(FLAG_OPPORTUNITIES) |             \
     FLAG_BIT(FLAG_TRIPS) | FLAG_BIT(FLAG_NODES))

enum { MOST_OPERANDS = 3 };

typedef struct {
    const char *values[FLAG_COUNT]; /* NULL if absent, "" for a switch; the last one given wins */
    const char *operands[MOST_OPERANDS + 1];
    int operand_count;             /* those past the array are only counted */
    const char *skims[MOST_SKIMS]; /* every COLUMN=FILE, in order */
    uint32_t skim_count;
} arguments;

/* A solve writes the file of -o, and then that of each --skim. */
enum { MOST_OUTPUTS = 1 + MOST_SKIMS };
const char *output_name(const arguments *args, uint32_t output);

/* Flags are never abbreviated, so that a new one cannot break a script. `command` is for messages.
 */
apsp_status parse_arguments(arguments *parsed, char *const *words, flag_set accepted,
                            const char *command, failure *error);

void print_flags(FILE *stream, flag_set which);

/* Without its dashes. */
const char *flag_name(flag which);

/* Leaves *value alone if the flag is absent. */
apsp_status flag_number(const arguments *args, flag which, uint64_t least, uint64_t most,
                        uint64_t *value, failure *error);

/* Refuses the flag's value, saying what is `expected`. */
apsp_status refuse_value(const arguments *args, flag which, const char *expected, failure *error);
apsp_status require_flag(const arguments *args, flag which, failure *error);

#endif
