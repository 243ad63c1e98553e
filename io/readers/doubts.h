/* Tables that parse cleanly but may not mean what they were read as. Each check refuses with the
 * two readings and how to tell the program which is meant. */
#ifndef APSP_IO_READERS_DOUBTS_H
#define APSP_IO_READERS_DOUBTS_H

#include "io/readers/layout.h"

/* A comment that may be an edge, or that announces a graph other than a directed one. Splits it. */
apsp_status doubt_comment(const reader *r, const table_layout *layout, table_row *row);

/* Before reading: a column that calls the edges undirected. */
apsp_status doubt_direction(const reader *r, const table_layout *layout);

/* A label that is not a plain number may be the sign of a header, a comment or a cut row. */
apsp_status doubt_label(const reader *r, const table_layout *layout, span label);

/* After the last edge, which stood on `last_line`, and before reader_finish. */
apsp_status doubt_edges(const reader *r, const table_layout *layout, uint64_t last_line);

#endif
