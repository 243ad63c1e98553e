/* The output file, which no way of stopping the program short of SIGKILL leaves half written;
 * and JSON on standard output. */
#ifndef APSP_CLI_OUTPUT_H
#define APSP_CLI_OUTPUT_H

#include <jansson.h>

#include "cli/arguments.h"
#include "io/staged_file.h"

void handle_signals(void);

/* As staged_open and staged_close, for the file that -o names. */
apsp_status output_open(staged_file *file, const arguments *args, failure *error);
apsp_status output_close(staged_file *file, failure *error);

/* Takes over `object`, which is NULL if building it ran out of memory. */
apsp_status print_json(json_t *object, failure *error);

/* Takes over `item`. If either is NULL or memory runs out, frees both and returns NULL. */
json_t *json_appended(json_t *array, json_t *item);

#endif
