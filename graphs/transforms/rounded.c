#include "graphs/transforms/rounded.h"

#include <float.h>

#include "graphs/core/arcs.h"

apsp_status round_weights(const graph *g, graph *rounded, double *unit, const work_context *context)
{
    const double headroom = 0x1p40; /* for 2^31 arcs in a row, and the slack in a bound */
    const network *listed = &g->arcs;
    network *arcs = &rounded->arcs;
    *unit = g->largest_magnitude > DBL_MAX / headroom ? headroom : 1;
    *rounded = *g;
    rounded->dense = NULL;
    *arcs = (network){0};
    TRY(network_create(arcs, listed->vertex_count, listed->arc_count, false, context->error));
    uint64_t count = 0;
    arc_buffer buffer;
    for (uint32_t tail = 0; tail < listed->vertex_count; tail++) {
        TRY(report_progress(context, NULL, 0));
        EACH_ARC (arc, listed, tail, &buffer) {
            arcs->heads[count] = arc.head;
            arcs->weights[count++].real = weight_as_double(arc.length, listed->exact) / *unit + 0;
        }
        arcs->first[tail + 1] = count;
    }
    return APSP_OK;
}
