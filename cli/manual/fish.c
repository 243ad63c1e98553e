#include "cli/manual/writers.h"

static void print_description(const char *text)
{
    printf(" -d '");
    for (; *text; text++)
        printf("%s%c", *text == '\'' || *text == '\\' ? "\\" : "", *text);
    puts("'");
}

static void print_choices(choices offered)
{
    printf(" %s -a '%s%s'", offered.paths == FILE_PATHS ? "-F" : "-f", offered.words,
           offered.paths == FOLDER_PATHS ? " (__fish_complete_directories)" : "");
}

static void begin_rule(const command *c)
{
    printf("complete -c apsp -n '%s__fish_seen_subcommand_from", c == SOLVE ? "not " : "");
    for (const command *each = SOLVE + 1; each < COMMANDS + COMMAND_COUNT; each++)
        if (each == c || c == SOLVE)
            printf(" %s", command_word(each));
    putchar('\'');
}

static void print_flag(const command *c, option f)
{
    begin_rule(c);
    printf(" -l %s", OPTIONS[f].flag + 2);
    if (OPTIONS[f].letter)
        printf(" -s %s", OPTIONS[f].letter + 1);
    if (OPTIONS[f].value) {
        printf(" -r");
        print_choices(flag_choices(f));
    }
    print_description(OPTIONS[f].help);
}

void write_fish_completion(void)
{
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++) {
        if (c != SOLVE) {
            printf("complete -c apsp -n __fish_is_first_arg -a %s", command_word(c));
            print_description(c->about->summary);
        }
        begin_rule(c);
        print_choices(operand_choices(c));
        putchar('\n');
        EACH_OPTION (f)
            if (command_takes(c, f))
                print_flag(c, f);
    }
}
