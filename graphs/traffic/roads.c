#include "graphs/traffic/roads.h"

#include "graphs/edges/builder.h"

apsp_status graph_of_links(const road_network *roads, const double *tolls, graph *g, failure *error)
{
    graph_builder builder = {0};
    for (const road_link *link = roads->links;
         link < roads->links + roads->link_count && !failed(error); link++)
        builder_add(&builder, link->tail, link->head,
                    real_weight(link->cost + (tolls ? tolls[link - roads->links] : 0)), false,
                    error);
    label_set *labels = failed(error) ? NULL : labels_numbered(roads->vertex_count, error);
    if (labels)
        builder_finish(&builder, labels, g, error);
    builder_free(&builder);
    return status_of(error);
}
