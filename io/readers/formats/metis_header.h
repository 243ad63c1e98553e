/* The first line of a METIS file, "VERTICES EDGES [CODE [NCON]]", and what it says of the rest. */
#ifndef APSP_IO_READERS_FORMATS_METIS_HEADER_H
#define APSP_IO_READERS_FORMATS_METIS_HEADER_H

#include "io/readers/bytes/number.h"

typedef struct {
    uint64_t vertex_count, edge_count;
    uint64_t vertex_fields; /* how many fields (size, weights) precede a vertex's neighbours */
    bool weighted;          /* a weight follows each neighbour */
} metis_header;

bool parse_metis_header(span line, metis_header *header);

/* Takes the vertex's size and weights off *line. False if they are not all there. */
bool skip_metis_vertex_fields(const metis_header *header, span *line);

/* A METIS file whose lines are all equally wide is a valid edge list too. If `head` may start such
 * a file, the number of rows that it would have; else 0. */
uint64_t count_even_metis_rows(span head);

#endif
