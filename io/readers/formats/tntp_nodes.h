/* The nodes of a TNTP network: 1 to the declared count, or else as many numbers of its own. */
#ifndef APSP_IO_READERS_FORMATS_TNTP_NODES_H
#define APSP_IO_READERS_FORMATS_TNTP_NODES_H

#include "io/readers/tables/reader.h"

/* The numbers met outside 1 to the count. Starts zeroed. */
typedef struct {
    label_set *outside;
    uint64_t first_line;
} tntp_nodes;

/* Gives a link's end its provisional vertex. */
apsp_status tntp_nodes_meet(tntp_nodes *nodes, const reader *r, span text, uint32_t *vertex);

/* Leaves the vertices in ascending order, and records how many are below the number
 * `first_through`. Own numbers must be exactly as many as declared, which tells them from a slip.
 * If they leave open which nodes are the result's zones, it has none. */
apsp_status tntp_nodes_settle(const tntp_nodes *nodes, reader *r, uint64_t first_through);

#endif
