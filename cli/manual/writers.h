/* Each describes the program's commands and flags, in one language, on standard output. */
#ifndef APSP_CLI_MANUAL_WRITERS_H
#define APSP_CLI_MANUAL_WRITERS_H

void write_man_page(void);
void write_bash_completion(void);
void write_fish_completion(void);
void write_zsh_completion(void);

#endif
