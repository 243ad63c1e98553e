#include <string.h>

#include "cli/manual/writers.h"

/* Inside single quotes, and inside the brackets of an _arguments specification. */
static void print_description(const char *text)
{
    for (; *text; text++)
        if (*text == '\'')
            printf("'\\''");
        else
            printf("%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
}

static void print_choices(const char *title, choices offered)
{
    static const char *const actions[] = {
        [NO_PATHS] = "", [FILE_PATHS] = "_files", [FOLDER_PATHS] = "_files -/"};
    if (*offered.words && offered.paths != NO_PATHS)
        printf(":%s:{compadd %s; %s}", title, offered.words, actions[offered.paths]);
    else if (*offered.words)
        printf(":%s:(%s)", title, offered.words);
    else
        printf(":%s:%s", title, actions[offered.paths]);
}

static void print_flag(option f, const char *spelling, const char *joiner)
{
    printf(" \\\n    '%s%s%s[", f == OPTION_SKIM ? "*" : "", spelling, joiner);
    print_description(OPTIONS[f].help);
    putchar(']');
    if (OPTIONS[f].value)
        print_choices(OPTIONS[f].value, flag_choices(f));
    putchar('\'');
}

static void print_arguments(const command *c)
{
    printf("  _arguments -S");
    EACH_OPTION (f) {
        if (!command_takes(c, f))
            continue;
        print_flag(f, OPTIONS[f].flag, OPTIONS[f].value ? "=" : "");
        if (OPTIONS[f].letter)
            print_flag(f, OPTIONS[f].letter, "");
    }
    for (int operand = 0; operand < c->about->most_operands; operand++) {
        printf(" \\\n    '");
        print_choices("operand", operand == 0 ? operand_choices(c) : (choices){0});
        putchar('\'');
    }
    puts("\n  ;;");
}

void write_zsh_completion(void)
{
    puts(
        "#compdef apsp\n\nif ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then\n  local subcommands=(");
    for (const command *c = SOLVE + 1; c < COMMANDS + COMMAND_COUNT; c++) {
        printf("    '%s:", command_word(c));
        print_description(c->about->summary);
        puts("'");
    }
    puts("  )\n  _describe command subcommands\n  return\nfi\n\ncase $words[2] in");
    for (const command *c = SOLVE + 1; c < COMMANDS + COMMAND_COUNT; c++) {
        printf("%s)\n  shift words\n  ((CURRENT--))\n", command_word(c));
        print_arguments(c);
    }
    puts("*)");
    print_arguments(SOLVE);
    puts("esac");
}
