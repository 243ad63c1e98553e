#include "cli/manual/choices.h"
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

static void print_flag(const command *c, flag f)
{
    begin_rule(c);
    printf(" -l %s", FLAGS[f].name + 2);
    if (FLAGS[f].letter)
        printf(" -s %s", FLAGS[f].letter + 1);
    if (FLAGS[f].value) {
        printf(" -r");
        print_choices(flag_choices(f));
    }
    print_description(FLAGS[f].help);
}

void write_fish_completion(void)
{
    for (const command *c = COMMANDS; c < COMMANDS + COMMAND_COUNT; c++) {
        if (c != SOLVE) {
            printf("complete -c apsp -n __fish_is_first_arg -a %s", command_word(c));
            print_description(c->summary);
        }
        begin_rule(c);
        print_choices(operand_choices(c));
        putchar('\n');
        for (flag f = 0; f < FLAG_COUNT; f++)
            if (flags_of(c) & FLAG_BIT(f))
                print_flag(c, f);
    }
}
