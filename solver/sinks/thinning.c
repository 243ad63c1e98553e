#include "solver/sinks/thinning.h"

#include <float.h>

#include "base/memory.h"
#include "graphs/core/arcs.h"
#include "solver/sinks/delivery.h"
#include "solver/verify/checks.h"

static uint64_t *bits_of(const thinning *s, uint32_t tail)
{
    return s->kept + tail * divide_up(s->whole->arcs.vertex_count, 64);
}

static apsp_status begin(sink *self, const delivery *out)
{
    thinning *s = (thinning *)self;
    const uint32_t n = s->whole->arcs.vertex_count;
    s->slack = reweighting_error(out->task.problem);
    s->kept = allocate_zeroed(n, divide_up(n, 64) * sizeof *s->kept, out->context->error);
    return status_of(out->context->error);
}

/* An arc that ties, or that rounding leaves in doubt, is kept. */
static apsp_status put(sink *self, uint32_t tail, const void *row, failure *error)
{
    const thinning *s = (thinning *)self;
    const network *net = &s->whole->arcs;
    arc_buffer buffer;
    EACH_ARC (arc, net, tail, &buffer) {
        const double length = weight_as_double(arc.length, net->exact),
                     doubt = s->slack +
                             (TIE_TOLERANCE + 2.0 * net->vertex_count * DBL_EPSILON) * fabs(length);
        bits_of(s, tail)[arc.head / 64] |=
            (uint64_t)(length - doubt <= ((const double *)row)[arc.head]) << arc.head % 64;
    }
    return status_of(error);
}

static apsp_status copy_kept(const thinning *s, failure *error)
{
    const network *net = &s->whole->arcs;
    network *arcs = &s->thin->arcs;
    uint64_t count = 0;
    for (const uint64_t *word = s->kept; word < bits_of(s, net->vertex_count); word++)
        count += (uint64_t)__builtin_popcountll(*word);
    *s->thin = *s->whole;
    s->thin->dense = NULL;
    s->thin->reading.directed = true; /* rounding may keep an arc and not its twin */
    TRY(network_create(arcs, net->vertex_count, count, net->exact, error));
    arc_buffer buffer;
    count = 0;
    for (uint32_t tail = 0; tail < net->vertex_count; arcs->first[++tail] = count) {
        EACH_ARC (arc, net, tail, &buffer) {
            if (bits_of(s, tail)[arc.head / 64] >> arc.head % 64 & 1) {
                arcs->heads[count] = arc.head;
                arcs->weights[count++] = arc.length;
            }
        }
    }
    return APSP_OK;
}

static apsp_status finish(sink *self, const delivery *out)
{
    thinning *s = (thinning *)self;
    if (!failed(out->context->error))
        copy_kept(s, out->context->error);
    free(s->kept);
    return status_of(out->context->error);
}

thinning sink_into_thinning(const graph *whole, graph *thin)
{
    return (thinning){{.put = put, .begin = begin, .finish = finish}, whole, .thin = thin};
}
