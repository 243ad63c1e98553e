#include "cli/arguments.h"

#include <ctype.h>
#include <string.h>

#include "base/flag_value.h"
#include "base/text.h"

static bool spells(const char *name, const char *word, size_t length)
{
    return name && strlen(name) == length && memcmp(name, word, length) == 0;
}

static option find_flag(const char *word, size_t length)
{
    EACH_OPTION (f)
        if (spells(OPTIONS[f].flag, word, length) || spells(OPTIONS[f].letter, word, length))
            return f;
    return NO_OPTION;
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
        return refuse_value(parsed, OPTION_SKIM, "COLUMN=FILE, such as length=miles.bin", error);
    if (parsed->skim_count == MOST_SKIMS)
        return FAIL(error, APSP_ERR_INPUT, "--skim may be given at most %d times", MOST_SKIMS);
    parsed->skims[parsed->skim_count++] = value;
    return APSP_OK;
}

static apsp_status add_cost(arguments *parsed, const char *value, failure *error)
{
    const size_t used = strlen(parsed->costs), room = sizeof parsed->costs - used;
    if ((size_t)snprintf(parsed->costs + used, room, "%s%s", used ? "," : "", value) >= room)
        return FAIL(error, APSP_ERR_INPUT, "the values of --cost are too long");
    parsed->values[OPTION_COST] = parsed->costs;
    return APSP_OK;
}

const char *output_name(const arguments *args, uint32_t output)
{
    return output == 0 ? args->values[OPTION_OUTPUT] : strchr(args->skims[output - 1], '=') + 1;
}

apsp_status parse_arguments(arguments *parsed, char *const *words,
                            const bool accepted[OPTION_COUNT], const char *command, failure *error)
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
        const option f = find_flag(word, length);
        if (!accepted[f])
            return FAIL(error, APSP_ERR_INPUT, "%s is not a flag of `%s`; see %s --help",
                        quote_bytes(word, length).text, command, command);
        const char *value = word[length] ? word + length + 1 : NULL;
        if (value && !OPTIONS[f].value)
            return FAIL(error, APSP_ERR_INPUT, "%s takes no value", OPTIONS[f].flag);
        if (!value && OPTIONS[f].value && *words && find_flag(*words, strlen(*words)) == NO_OPTION)
            value = *words++;
        if (!value && OPTIONS[f].value)
            return FAIL(error, APSP_ERR_INPUT, "%s needs a value: %s %s", word, word,
                        OPTIONS[f].value);
        parsed->values[f] = value ? value : "";
        if (f == OPTION_SKIM)
            TRY(add_skim(parsed, parsed->values[f], error));
        if (f == OPTION_COST)
            TRY(add_cost(parsed, parsed->values[f], error));
    }
    return APSP_OK;
}

apsp_status refuse_value(const arguments *args, option which, const char *expected, failure *error)
{
    return refuse_flag_value(option_name(which), args->values[which], expected, error);
}

apsp_status require_flag(const arguments *args, option which, failure *error)
{
    if (args->values[which])
        return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT, "%s %s is missing: %s",
                OPTIONS[which].letter ? OPTIONS[which].letter : OPTIONS[which].flag,
                OPTIONS[which].value, OPTIONS[which].help);
}

apsp_status flag_number(const arguments *args, option which, uint64_t least, uint64_t most,
                        uint64_t *value, failure *error)
{
    return parse_flag_number(option_name(which), args->values[which], least, most, value, error);
}
