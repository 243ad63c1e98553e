/* Tables of bare numbers that read well as an edge list, but show signs of being something else. */
#ifndef APSP_IO_READERS_TABLES_LOOKALIKES_H
#define APSP_IO_READERS_TABLES_LOOKALIKES_H

#include "io/readers/tables/layout.h"

/* Once all rows are read. `metis_rows` is what count_even_metis_rows made of the file's start. */
apsp_status doubt_lookalikes(const reader *r, const table_layout *layout, uint64_t metis_rows);

#endif
