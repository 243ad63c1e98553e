#ifndef APSP_IO_READERS_PAIR_LIST_H
#define APSP_IO_READERS_PAIR_LIST_H

#include "graphs/labels.h"

/* The pairs that a table lists, in its order and with its repeats, as numbers in `sources` and
 * `targets`; there is at least one. They are the first two columns, or those that a header names.
 * The path "-" is standard input. The caller frees *pairs whatever the outcome. */
apsp_status read_pair_list(const char *path, const label_set *sources, const label_set *targets,
                           uint32_t (**pairs)[2], size_t *count, failure *error);

#endif
