/* What the sampled rows of a text table show about each column. */
#ifndef APSP_IO_READERS_TABLES_FACTS_H
#define APSP_IO_READERS_TABLES_FACTS_H

#include "io/readers/tables/sample.h"
#include "io/readers/tables/weight_choice.h"

/* From the rows that start at `first_row`, of which there is at least one. */
column_facts sample_column(const table_sample *sample, size_t first_row, size_t column, span name);

#endif
