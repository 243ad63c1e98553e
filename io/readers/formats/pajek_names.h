/* The lines under Pajek's *Vertices: "NUMBER [NAME ...]", in any order, and perhaps not for all. */
#ifndef APSP_IO_READERS_FORMATS_PAJEK_NAMES_H
#define APSP_IO_READERS_FORMATS_PAJEK_NAMES_H

#include "io/readers/tables/reader.h"

typedef struct {
    uint32_t vertex;
    uint32_t name; /* in `distinct`, if the line has one */
    uint64_t line_number;
} pajek_vertex;

/* Starts zeroed. */
typedef struct {
    pajek_vertex *lines;
    size_t count, capacity;
    label_set *distinct;
} pajek_names;

apsp_status pajek_names_read(pajek_names *names, const reader *r, span line);

/* Labels the vertices by name if each has its own; otherwise they keep their numbers. */
apsp_status pajek_names_apply(pajek_names *names, reader *r);

void pajek_names_free(pajek_names *names);

#endif
