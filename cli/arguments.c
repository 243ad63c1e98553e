#include "cli/arguments.h"

#include <ctype.h>
#include <string.h>

#include "base/flag_value.h"
#include "base/text.h"

const flag_description FLAGS[FLAG_COUNT] = {
    [FLAG_INPUT] = {"--input", "-i", "GRAPH",
                    "the graph, which may be compressed; - for standard input"},
    [FLAG_OUTPUT] = {"--output", "-o", "FILE", "the file to write"},
    [FLAG_FORMAT] = {"--format", NULL, "NAME", "override what the content and the name say"},
    [FLAG_MEMBER] = {"--member", NULL, "NAME", "the file to read in an archive that has several"},
    [FLAG_ENCODING] = {"--encoding", NULL, "NAME",
                       "the text's encoding, as iconv names it (UTF-8)"},
    [FLAG_DIRECTED] = {"--directed", NULL, NULL,
                       "take each edge one way (the default for edge lists)"},
    [FLAG_UNDIRECTED] = {"--undirected", NULL, NULL, "take each edge both ways"},
    [FLAG_DIRECTION] = {"--direction", NULL, "COLUMN",
                        "for each edge: 0 both ways, 1 as written, -1 reversed"},
    [FLAG_WEIGHT] = {"--weight", NULL, "NAME|NUMBER", "the weight's column (from 1) or attribute"},
    [FLAG_REVERSE_WEIGHT] = {"--reverse-weight", NULL, "COLUMN",
                             "the weight from target to source; empty or inf for none"},
    [FLAG_UNWEIGHTED] = {"--unweighted", NULL, NULL, "count every edge as 1"},
    [FLAG_COLUMNS] = {"--columns", NULL, "S,T", "the source and target columns, by name or number"},
    [FLAG_LABELS] = {"--labels", NULL, "ATTRIBUTE",
                     "the GraphML or GML node attribute that gives the labels"},
    [FLAG_ZEROS] = {"--zeros", NULL, "edge|absent",
                    "what a zero off a dense matrix's diagonal means"},
    [FLAG_NEGATIVES] = {"--negatives", NULL, "edge|absent", "whether a negative weight is an edge"},
    [FLAG_NODES] = {"--nodes", NULL, "FILE", "a table of the nodes' zones, as GMNS's node.csv"},
    [FLAG_ALONG] = {"--along", NULL, "NAME|NUMBER",
                    "give this column's total along each shortest route"},
    [FLAG_THROUGH_ZONES] = {"--through-zones", NULL, NULL, "ignore a TNTP file's FIRST THRU NODE"},
    [FLAG_NO_THROUGH] = {"--no-through", NULL, "FILE|zones",
                         "vertices where a route may start or end, but not pass"},
    [FLAG_CUTOFF] = {"--cutoff", NULL, "D", "count a longer distance as unreachable"},
    [FLAG_SOURCES] = {"--sources", NULL, "FILE|zones",
                      "the rows: a file of labels, one a line (all)"},
    [FLAG_TARGETS] = {"--targets", NULL, "FILE|zones", "the columns, likewise"},
    [FLAG_KERNEL] = {"--kernel", NULL, "NAME", "auto (the default), or one of the kernels below"},
    [FLAG_DEVICE] = {"--device", NULL, "NAME", "auto (the default), cpu, cuda or cuda:N"},
    [FLAG_DTYPE] = {"--dtype", NULL, "TYPE", "stored type: auto, f32, f64, i32, i64 or u16"},
    [FLAG_WORK_TYPE] = {"--work-type", NULL, "TYPE",
                        "computing type: auto, f32, f64, i32, i64 or u16"},
    [FLAG_VERIFY] = {"--verify", NULL, "N|all|none",
                     "rows to check with an independent solver (3)"},
    [FLAG_THREADS] = {"--threads", NULL, "N", "threads to use (all that are allowed)"},
    [FLAG_MEMORY] = {"--memory", NULL, "SIZE", "cap on memory, as 512M or 8G (what is free)"},
    [FLAG_DEVICE_MEMORY] = {"--device-memory", NULL, "SIZE", "cap on GPU memory (what is free)"},
    [FLAG_PROFILE] = {"--profile", NULL, "FILE",
                      "the machine's speeds (~/.cache/apsp/profile.json)"},
    [FLAG_REVERSE] = {"--reverse", NULL, NULL, "take the distances to each vertex, not from it"},
    [FLAG_HARMONIC] = {"--harmonic", NULL, NULL, "add harmonic centrality and global efficiency"},
    [FLAG_HISTOGRAM] = {"--histogram", NULL, "BINS",
                        "add a histogram of distances, in at most BINS bins"},
    [FLAG_OPPORTUNITIES] = {"--opportunities", NULL, "FILE",
                            "add accessibility: the total of its label,amount rows in reach"},
    [FLAG_AMOUNT] = {"--amount", NULL, "COLUMN",
                     "the column of trips or opportunities; none for one trip a row"},
    [FLAG_DECAY] = {"--decay", NULL, "BETA", "weigh each amount by exp(-BETA x distance)"},
    [FLAG_STATS] = {"--stats", NULL, NULL, "plan `apsp stats` in place of a solve"},
    [FLAG_RESUME] = {"--resume", NULL, NULL, "go on from what a stopped run of this command left"},
    [FLAG_CHECKPOINT] = {"--checkpoint", NULL, "SECONDS",
                         "how often a half-closed matrix is saved (600)"},
    [FLAG_SYNC] = {"--sync", NULL, NULL, "wait until the output would survive a power cut"},
    [FLAG_LONG] = {"--long", NULL, NULL, "CSV with a row for each reachable pair, not a matrix"},
    [FLAG_SKIM] = {"--skim", NULL, "COLUMN=FILE",
                   "also write this column's totals along the routes; repeatable"},
    [FLAG_BETWEENNESS] = {"--betweenness", NULL, NULL,
                          "plan `apsp betweenness` in place of a solve"},
    [FLAG_TRIPS] = {"--trips", NULL, "FILE",
                    "the trips of `apsp flows`: TNTP, a table or a matrix"},
    [FLAG_EDGES] = {"--edges", NULL, "FILE", "write each edge's betweenness, as CSV"},
    [FLAG_PAIRS] = {"--pairs", NULL, "FILE", "many pairs, a source and a target on each line"},
    [FLAG_SIZE] = {"--size", NULL, "PIXELS", "the longer side of the map"},
    [FLAG_LIST] = {"--list", NULL, NULL, "list the benches, and run none"},
    [FLAG_ONLY] = {"--only", NULL, "NAME", "run one bench, and keep the profile's other speeds"},
    [FLAG_FOLDER] = {"--folder", NULL, "FOLDER", "where to time writing (the current folder)"},
    [FLAG_VERTICES] = {"--vertices", NULL, "N", "the number of vertices"},
    [FLAG_DIMENSIONS] = {"--dimensions", NULL, "D", "of the cube in which neighbours lie (10)"},
    [FLAG_SEED] = {"--seed", NULL, "S", "the same seed gives the same graph (1)"},
    [FLAG_JSON] = {"--json", NULL, NULL, "print one JSON object on standard output"},
    [FLAG_QUIET] = {"--quiet", NULL, NULL, "print nothing but errors on standard error"},
    [FLAG_HELP] = {"--help", "-h", NULL, "show this help"},
    [FLAG_VERSION] = {"--version", NULL, NULL, "show the version"},
};

static bool spells(const char *name, const char *word, size_t length)
{
    return name && strlen(name) == length && memcmp(name, word, length) == 0;
}

static flag find_flag(const char *word, size_t length)
{
    flag f = 0;
    while (f < FLAG_COUNT && !spells(FLAGS[f].name, word, length) &&
           !spells(FLAGS[f].letter, word, length))
        f++;
    return f;
}

/* A negative number is a label, not a flag. */
static bool looks_like_flag(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !isdigit((unsigned char)word[1]);
}

/* Folders are often named as year=2030, so the first "=" divides; a column has a number too. */
static apsp_status add_skim(arguments *parsed, const char *value, failure *error)
{
    const char *equals = strchr(value, '=');
    if (!equals || equals == value || !equals[1])
        return refuse_value(parsed, FLAG_SKIM, "COLUMN=FILE, such as length=miles.bin", error);
    if (parsed->skim_count == MOST_SKIMS)
        return FAIL(error, APSP_ERR_INPUT, "--skim may be given at most %d times", MOST_SKIMS);
    parsed->skims[parsed->skim_count++] = value;
    return APSP_OK;
}

const char *output_name(const arguments *args, uint32_t output)
{
    return output == 0 ? args->values[FLAG_OUTPUT] : strchr(args->skims[output - 1], '=') + 1;
}

apsp_status parse_arguments(arguments *parsed, char *const *words, flag_set accepted,
                            const char *command, failure *error)
{
    *parsed = (arguments){0};
    bool flags_ended = false;
    for (const char *word; (word = *words++);) {
        if (flags_ended || !looks_like_flag(word)) {
            if (parsed->operand_count++ <= MOST_OPERANDS)
                parsed->operands[parsed->operand_count - 1] = word;
            continue;
        }
        if (strcmp(word, "--") == 0) {
            flags_ended = true;
            continue;
        }
        const size_t length = strcspn(word, "=");
        const flag f = find_flag(word, length);
        if (f == FLAG_COUNT || !(accepted & FLAG_BIT(f)))
            return FAIL(error, APSP_ERR_INPUT, "%s is not a flag of `%s`; see %s --help",
                        quote_bytes(word, length).text, command, command);
        const char *value = word[length] ? word + length + 1 : NULL;
        if (value && !FLAGS[f].value)
            return FAIL(error, APSP_ERR_INPUT, "%s takes no value", FLAGS[f].name);
        if (!value && FLAGS[f].value && *words && find_flag(*words, strlen(*words)) == FLAG_COUNT)
            value = *words++;
        if (!value && FLAGS[f].value)
            return FAIL(error, APSP_ERR_INPUT, "%s needs a value: %s %s", word, word,
                        FLAGS[f].value);
        parsed->values[f] = value ? value : "";
        if (f == FLAG_SKIM)
            TRY(add_skim(parsed, parsed->values[f], error));
    }
    return APSP_OK;
}

void print_flags(FILE *stream, flag_set which)
{
    for (flag f = 0; f < FLAG_COUNT; f++) {
        if (!(which & FLAG_BIT(f)))
            continue;
        char usage[64];
        snprintf(usage, sizeof usage, "%s%s%s %s", FLAGS[f].letter ? FLAGS[f].letter : "",
                 FLAGS[f].letter ? ", " : "", FLAGS[f].name, FLAGS[f].value ? FLAGS[f].value : "");
        fprintf(stream, "  %-24s %s\n", usage, FLAGS[f].help);
    }
}

const char *flag_name(flag which)
{
    return FLAGS[which].name + strlen("--");
}

apsp_status refuse_value(const arguments *args, flag which, const char *expected, failure *error)
{
    return refuse_flag_value(flag_name(which), args->values[which], expected, error);
}

apsp_status require_flag(const arguments *args, flag which, failure *error)
{
    if (args->values[which])
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT, "%s %s is missing: %s",
                FLAGS[which].letter ? FLAGS[which].letter : FLAGS[which].name, FLAGS[which].value,
                FLAGS[which].help);
}

apsp_status flag_number(const arguments *args, flag which, uint64_t least, uint64_t most,
                        uint64_t *value, failure *error)
{
    return parse_flag_number(flag_name(which), args->values[which], least, most, value, error);
}
