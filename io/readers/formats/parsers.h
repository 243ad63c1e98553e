/* What each format gives to its row of the table in io/readers/formats.c. */
#ifndef APSP_IO_READERS_FORMATS_PARSERS_H
#define APSP_IO_READERS_FORMATS_PARSERS_H

#include <inttypes.h>

#include "io/readers/tables/reader.h"

/* Refuses a file that holds more or fewer `things` than its header, at `line_number`, declares. */
static inline apsp_status check_declared(const reader *r, uint64_t line_number, const char *header,
                                         uint64_t declared, const char *things, uint64_t found)
{
    if (found == declared)
        return APSP_OK;
    return REFUSE_AT(&r->in, line_number,
                     "%s declares %" PRIu64 " %s but the file has %" PRIu64
                     "; if it is whole, correct the count",
                     header, declared, things, found);
}

apsp_status read_edge_list(reader *r);

/* Looks at the first rows of a table, and refuses one that could as well be an edge list. */
apsp_status probe_text_matrix(reader *r, bool *found);
apsp_status read_text_matrix(reader *r);

bool recognise_dimacs(span head);
apsp_status read_dimacs(reader *r);

bool recognise_pace(span head);
apsp_status read_pace(reader *r);

bool recognise_tntp(span head);
apsp_status read_tntp(reader *r);

bool recognise_npy(span head);
apsp_status read_npy(reader *r);

bool recognise_matrix_market(span head);
apsp_status read_matrix_market(reader *r);

bool recognise_metis(span head);
apsp_status read_metis(reader *r);

bool recognise_pajek(span head);
apsp_status read_pajek(reader *r);

bool recognise_lgl(span head);
apsp_status read_lgl(reader *r);

bool recognise_ucinet(span head);
apsp_status read_ucinet(reader *r);

apsp_status read_graphdb(reader *r);

bool recognise_graphml(span head);
apsp_status read_graphml(reader *r);

bool recognise_gml(span head);
apsp_status read_gml(reader *r);

bool recognise_dot(span head);
bool recognise_json(span head);
bool recognise_sif(span head);
bool recognise_tsplib(span head);

#endif
