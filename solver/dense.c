#include "solver/dense.h"

#include "solver/closure.h"
#include "solver/delivery.h"

forecast estimate_dense(const plan *candidate)
{
    const problem *p = candidate->problem;
    const forecast output = estimate_delivery(candidate);
    forecast f = estimate_closure(candidate, p->arcs.vertex_count, p->symmetric);
    f.seconds += output.seconds;
    f.host_bytes += output.host_bytes;
    return f;
}

apsp_status run_dense(const plan *chosen, delivery *out, double *kernel_seconds)
{
    const problem *p = chosen->problem;
    closure closed;
    if (closure_compute(&closed, chosen, &p->arcs, p->symmetric, out->context, kernel_seconds) ==
        APSP_OK)
        closure_visit_rows(&closed, deliver_vertex_row, out, out->context);
    closure_free(&closed);
    return status_of(out->context->error);
}
