/* What a shell can offer as a flag's value, or as a command's operand. */
#ifndef APSP_CLI_MANUAL_CHOICES_H
#define APSP_CLI_MANUAL_CHOICES_H

#include "cli/commands.h"

typedef enum { NO_PATHS, FILE_PATHS, FOLDER_PATHS } path_kind;

typedef struct {
    char words[1024]; /* separated by blanks; none needs quoting */
    path_kind paths;
} choices;

/* For a flag that takes a value. */
choices flag_choices(option which);

/* For the first operand. Any others are labels, which only the graph knows. */
choices operand_choices(const command *c);

#endif
