/* Reads dist.bin. Nothing is returned that its checksum does not vouch for. */
#ifndef APSP_IO_RESULTS_RESULT_READER_H
#define APSP_IO_RESULTS_RESULT_READER_H

#include <jansson.h>

#include "base/context.h"
#include "base/number_type.h"

typedef struct {
    uint32_t version, rows, columns;
    number_type dtype;
    size_t row_bytes;
    const char **sources, **targets; /* the rows' labels, and the columns' */
    json_t *provenance;

    const char *path; /* for messages; borrowed from the caller */
    int descriptor;
    char *trailer;
} result_file;

/* Call result_close whatever the outcome. */
apsp_status result_open(result_file *result, const char *path, failure *error);
/* The same, through a descriptor that it takes over; `path` is for messages. */
apsp_status result_adopt(result_file *result, int descriptor, const char *path, failure *error);
void result_close(result_file *result);

/* Reads `row_bytes` into `cells`. Threads may read at once. */
apsp_status result_read_row(const result_file *result, uint32_t row, void *cells, failure *error);

/* Reads every row, for the sake of its checksum. */
apsp_status result_check_rows(const result_file *result, const work_context *context);

#endif
