/* A pass over GraphML with libxml2, for what igraph would drop in silence. */
#ifndef APSP_IO_READERS_FORMATS_GRAPHML_SURVEY_H
#define APSP_IO_READERS_FORMATS_GRAPHML_SURVEY_H

#include "io/readers/tables/reader.h"

typedef struct {
    uint64_t line_number;
    uint32_t ends[2]; /* as written; numbers in `mentioned` */
    bool both_ways;
} surveyed_edge;

/* Starts zeroed. */
typedef struct {
    surveyed_edge *edges;
    size_t edge_count, edge_capacity;
    label_set *mentioned; /* the ids that edges name */
} graphml_survey;

/* Declares the vertices and lists the edges. Refuses malformed XML, several or nested graphs,
 * hyperedges, and edge data that igraph would lose. */
apsp_status survey_graphml(reader *r, span text, graphml_survey *survey);
void survey_free(graphml_survey *survey);

#endif
