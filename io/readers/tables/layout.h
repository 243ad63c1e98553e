/* Where a table's edges are: below which header, and in which columns. */
#ifndef APSP_IO_READERS_TABLES_LAYOUT_H
#define APSP_IO_READERS_TABLES_LAYOUT_H

#include "io/readers/tables/columns.h"
#include "io/readers/tables/reader.h"
#include "io/readers/tables/sample.h"

typedef struct {
    const table_sample *sample;
    const table_row *header; /* in the sample; NULL if there is none */
    uint64_t header_line;
    uint64_t last_top_line; /* the header's, or that of the units under it */
    bool header_guessed;    /* from its place above numbers, not from its names */
    size_t first_row;       /* of the edges, in the sample */
    size_t width;
    column_choice chosen;
    bool dictionary; /* the third column is NetworkX's dictionary of attributes */
} table_layout;

/* Fills in all but the choice of columns. Gives R's short header its missing first field. */
apsp_status find_header(const reader *r, table_sample *sample, table_layout *layout);

#endif
