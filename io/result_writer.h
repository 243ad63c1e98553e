/* Writes dist.bin from rows that arrive in any order, from any thread. */
#ifndef APSP_IO_RESULT_WRITER_H
#define APSP_IO_RESULT_WRITER_H

#include <jansson.h>

#include "graphs/graph.h"
#include "io/staged_file.h"

/* The vertices of a matrix's rows or columns; NULL stands for the first `count`, in order. */
typedef struct {
    const uint32_t *vertices;
    uint32_t count;
} vertex_list;

static inline uint32_t listed_vertex(vertex_list list, size_t index)
{
    return list.vertices ? list.vertices[index] : (uint32_t)index;
}

typedef struct {
    const label_set *labels;
    vertex_list sources, targets;
    number_type dtype;
    const json_t *provenance; /* an object, stored as it is */
} result_description;

typedef struct {
    const staged_file *file;
    uint32_t rows;
    size_t row_bytes, trailer_bytes;
    char *trailer;
} result_writer;

/* Reserves the disk space. Call result_writer_free whatever the outcome. */
apsp_status result_begin(result_writer *writer, const staged_file *file,
                         const result_description *description, failure *error);
apsp_status result_put_row(result_writer *writer, uint32_t row, const void *cells, failure *error);
apsp_status result_finish(result_writer *writer, failure *error);
void result_writer_free(result_writer *writer);

#endif
