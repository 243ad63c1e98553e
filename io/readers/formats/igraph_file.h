/* A file parsed by igraph 0.10 or 1.0, which is kept from aborting, printing or being entered by
 * two threads. */
#ifndef APSP_IO_READERS_FORMATS_IGRAPH_FILE_H
#define APSP_IO_READERS_FORMATS_IGRAPH_FILE_H

#include <igraph.h>
#include <stdio.h>

#include "io/readers/tables/reader.h"

typedef struct {
    const char *title; /* of the format */
    igraph_error_t (*parse)(igraph_t *parsed, FILE *file);

    /* Gives the reader the vertices and edges. The only place where igraph may be called. */
    apsp_status (*convert)(reader *r, const igraph_t *parsed, span text, void *context);
    void *context;
} igraph_format;

/* igraph reads `text` from memory, so no late read error can pass for the end of the file. */
apsp_status read_through_igraph(reader *r, span text, const igraph_format *format);

typedef struct {
    char name[256]; /* empty for a cost that is not read */
    bool textual;
} cost_attribute;

/* The edge attributes that --weight and --along name, or the weight guessed. Records the costs'
 * sources. Attributes among the blank-separated `structural` are never guessed. */
apsp_status choose_cost_attributes(reader *r, const igraph_t *parsed, const char *structural,
                                   cost_attribute chosen[COST_COUNT]);

#endif
