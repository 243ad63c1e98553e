/* The links and the trips of an equilibrium, from a job's graph, its curves and its trips. */
#ifndef APSP_QUESTIONS_ROAD_INPUT_H
#define APSP_QUESTIONS_ROAD_INPUT_H

#include "graphs/traffic/roads.h"
#include "questions/job.h"

/* The first links are the open ways of the edges. The others join zones to their vertices. */
typedef struct {
    road_network roads;
    size_t edge_count, way_count;
    struct edge_way {
        size_t edge;
        bool is_back;
        double time; /* the part of its fixed cost that is no toll */
    } * ways;
} edge_roads;

/* For a job that is posed for loads, and whose trips are selected. Starts zeroed; call
 * edge_roads_free whatever the outcome. */
apsp_status take_roads(const job *j, const graph_builder *edges, edge_roads *made);
void edge_roads_free(edge_roads *made);

#endif
