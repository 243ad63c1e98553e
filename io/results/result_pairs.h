/* Chosen entries of a result. */
#ifndef APSP_IO_RESULTS_RESULT_PAIRS_H
#define APSP_IO_RESULTS_RESULT_PAIRS_H

#include "io/readers/bytes/read_options.h"
#include "io/results/result_reader.h"

typedef struct {
    uint32_t (*pairs)[2]; /* row and column */
    void *distances;      /* in the result's dtype */
    size_t count;
} pair_distances;

/* Looks up the pairs that the file at `path` lists, reading each row that they need once.
 * Call pair_distances_free whatever the outcome. */
apsp_status result_look_up_pairs(const result_file *result, const char *path,
                                 const read_options *options, pair_distances *found,
                                 failure *error);
void pair_distances_free(pair_distances *found);

#endif
