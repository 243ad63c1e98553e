/* Where a table's edges are: below which header, and in which columns. */
#ifndef APSP_IO_READERS_TABLES_LAYOUT_H
#define APSP_IO_READERS_TABLES_LAYOUT_H

#include "io/readers/tables/reader.h"
#include "io/readers/tables/sample.h"
#include "io/readers/tables/weight_choice.h"

typedef struct {
    const table_sample *sample;
    const table_row *header; /* in the sample; NULL if there is none */
    uint64_t header_line;
    bool header_guessed; /* from its place above numbers, not from its names */
    size_t first_row;    /* of the edges, in the sample */
    size_t width;
    size_t ends[2];
    size_t costs[COST_COUNT]; /* NO_COLUMN for one that no column holds */
    bool dictionary;          /* the third column is NetworkX's dictionary of attributes */
} table_layout;

static inline bool holds_cost(const table_layout *layout, size_t column)
{
    return column == layout->costs[COST_WEIGHT] || column == layout->costs[COST_ALONG];
}

/* Fills in the header, the first row and the width. */
apsp_status find_header(const reader *r, const table_sample *sample, table_layout *layout);

/* Fills in the rest, and records the costs' sources. */
apsp_status choose_columns(reader *r, table_layout *layout);

#endif
