/* The fast path of an edge list: rows like "12 345 6.5", scanned in place. */
#ifndef APSP_IO_READERS_TABLES_PLAIN_ROWS_H
#define APSP_IO_READERS_TABLES_PLAIN_ROWS_H

#include "io/readers/tables/decimal_marks.h"
#include "io/readers/tables/layout.h"

/* Adds the edges of the buffered rows up to the first that is anything but two small integers and
 * its costs as short unsigned decimals, one separator apart. They mean what the general path would
 * make of them. Does nothing where the layout is another. */
apsp_status read_plain_rows(reader *r, const table_layout *layout, decimal_marks *marks);

#endif
