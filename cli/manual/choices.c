#include "cli/manual/writers.h"

#include <ctype.h>
#include <string.h>

#include "bench/calibration/suite.h"
#include "io/readers/formats.h"
#include "solver/planner/table.h"

static void add_word(choices *offered, span word)
{
    const size_t used = strlen(offered->words);
    if (!span_among(word, offered->words))
        snprintf(offered->words + used, sizeof offered->words - used, "%s%.*s", used ? " " : "",
                 (int)word.length, word.text);
}

/* In a usage such as "FILE|zones", capitals stand for a value and a plain word for itself. */
static void add_alternatives(choices *offered, const char *usage)
{
    while (*usage) {
        const span word = {usage, strcspn(usage, "|, ")};
        if (span_among(word, "FILE GRAPH dist.bin"))
            offered->paths = FILE_PATHS;
        else if (span_is(word, "FOLDER"))
            offered->paths = FOLDER_PATHS;
        else if (islower((unsigned char)*usage))
            add_word(offered, word);
        usage += word.length;
        usage += strspn(usage, "|, ");
    }
}

choices flag_choices(option which)
{
    choices offered = {0};
    switch (which) {
    case OPTION_FORMAT: add_alternatives(&offered, readable_formats().text); break;
    case OPTION_DEVICE: add_alternatives(&offered, "auto|cpu|cuda"); break;
    case OPTION_KERNEL:
        add_word(&offered, span_of("auto"));
        EACH_ENGINE (m)
            add_word(&offered, span_of(m->name));
        break;
    case OPTION_DTYPE:
    case OPTION_WORK_TYPE:
        for (number_type type = TYPE_AUTO; type < TYPE_COUNT; type++)
            add_word(&offered, span_of(type_name(type)));
        break;
    case OPTION_ONLY:
        for (const bench *b = BENCHES; b < BENCHES + BENCH_COUNT; b++)
            add_word(&offered, span_of(b->name));
        break;
    default: add_alternatives(&offered, OPTIONS[which].value);
    }
    return offered;
}

choices operand_choices(const command *c)
{
    choices offered = {0};
    if (c->about->least_operands > 0) {
        char first[128];
        snprintf(first, sizeof first, "%.*s", (int)strcspn(c->about->usage, " "), c->about->usage);
        add_alternatives(&offered, first);
    }
    return offered;
}
