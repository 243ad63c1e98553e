#include "cli/manual/writers.h"

/* Bash splits --kernel=tiled into three words, and cuda:1 likewise. */
static const char DRIVER[] =
    "_apsp() {\n"
    "  local current=$2 flag=${COMP_WORDS[COMP_CWORD - 1]} command='' operand=1\n"
    "  local flags words='' paths='' at\n"
    "  if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then\n"
    "    current=''\n"
    "  elif [[ $flag == = ]]; then\n"
    "    flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "  fi\n"
    "  ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}\n"
    "  for ((at = 2; at < COMP_CWORD; at++)); do\n"
    "    [[ ${COMP_WORDS[at]} == [-=]* || ${COMP_WORDS[at - 1]} == = ]] ||\n"
    "      _apsp_value \"${COMP_WORDS[at - 1]}\" || ((operand++))\n"
    "  done\n"
    "  if ! _apsp_value \"$flag\"; then\n"
    "    _apsp_command \"$command\"\n"
    "    if [[ $current == -* || $operand != 1 || -z $words$paths ]]; then\n"
    "      words=$flags paths=''\n"
    "    fi\n"
    "  fi\n"
    "  mapfile -t COMPREPLY < <(compgen -W \"$words\" ${paths:+-A \"$paths\"} -- \"$current\")\n"
    "}\n"
    "complete -o filenames -F _apsp apsp";

static void print_choices(choices offered)
{
    static const char *const actions[] = {
        [NO_PATHS] = "", [FILE_PATHS] = "file", [FOLDER_PATHS] = "directory"};
    printf("words='%s' paths='%s' ;;\n", offered.words, actions[offered.paths]);
}

static void print_command(const char *pattern, const command *c)
{
    printf("  %s) flags='", pattern);
    EACH_OPTION (f)
        if (command_takes(c, f))
            printf(" %s", OPTIONS[f].flag);
    printf("' ");
}

void write_bash_completion(void)
{
    puts("# shellcheck shell=bash\n\n_apsp_value() {\n  case $1 in");
    EACH_OPTION (f) {
        if (!OPTIONS[f].value)
            continue;
        printf("  %s%s%s) ", OPTIONS[f].flag, OPTIONS[f].letter ? " | " : "",
               OPTIONS[f].letter ? OPTIONS[f].letter : "");
        print_choices(flag_choices(f));
    }
    puts("  *) return 1 ;;\n  esac\n}\n\n_apsp_command() {\n  case $1 in");
    for (const command *c = SOLVE + 1; c < COMMANDS + COMMAND_COUNT; c++) {
        print_command(command_word(c), c);
        print_choices(operand_choices(c));
    }
    print_command("''", SOLVE);
    printf("words='");
    for (const command *c = SOLVE + 1; c < COMMANDS + COMMAND_COUNT; c++)
        printf(" %s", command_word(c));
    puts("' ;;");
    print_command("*", SOLVE);
    print_choices(operand_choices(SOLVE));
    printf("  esac\n}\n\n%s\n", DRIVER);
}
