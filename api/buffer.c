#include "api/buffer.h"

#include <string.h>

#include "api/question.h"
#include "solver/mirror.h"
#include "solver/small.h"
#include "solver/solve.h"

bool allows_small_solver(const call *c)
{
    const solve_options *solving = &c->chosen.solving;
    const apsp_options *options = c->options;
    const bool verifies = options->values[SETTING_VERIFY] && solving->verify_rows > 0;
    return !solving->kernel && solving->device != DEVICE_CUDA && solving->work_type == TYPE_AUTO &&
           !verifies && !c->chosen.scope.has_cutoff && !options->lists[LIST_SOURCES].vertices &&
           !options->lists[LIST_TARGETS].vertices && options->lists[LIST_BARRED].count == 0;
}

/* Not inlined, so that the ordinary path does not carry the matrix on its stack. */
__attribute__((noinline)) static bool solve_if_small(const call *c, const graph *g, apsp_type type,
                                                     void *distances)
{
    if (g->arcs.vertex_count > MOST_SMALL_VERTICES || g->along.lengths || g->first_through > 0 ||
        !allows_small_solver(c))
        return false;
    small_matrix m;
    small_from_network(&m, &g->arcs);
    return solve_small(&m, (number_type)type, distances);
}

typedef struct {
    char *cells;
    size_t row_bytes;
    double unit; /* not 1 only for doubles */
} row_buffer;

static apsp_status put_row_in_buffer(void *state, uint32_t row, const void *stored, failure *error)
{
    (void)error;
    const row_buffer *buffer = state;
    void *place = buffer->cells + row * buffer->row_bytes;
    if (buffer->unit == 1)
        memcpy(place, stored, buffer->row_bytes);
    else
        for (size_t j = 0; j < buffer->row_bytes / sizeof(double); j++)
            ((double *)place)[j] = ((const double *)stored)[j] * buffer->unit;
    return APSP_OK;
}

static bool same_vertices(vertex_list a, vertex_list b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (listed_vertex(a, i) != listed_vertex(b, i))
            return false;
    return a.count == b.count;
}

static bool needs_mirroring(const question *q)
{
    const problem *p = &q->problem;
    const bool undirected = !q->graph->reading.directed ||
                            (p->symmetric && !p->shift.heights && !q->graph->along.lengths);
    return undirected && !q->plan.exact && same_vertices(p->sources, p->targets);
}

static apsp_status fill_buffer(question *q, apsp_type type, void *distances)
{
    const work_context *context = &q->call->context;
    TRY(question_pose(q, type == APSP_F64));
    TRY(question_plan(q, type));
    row_buffer buffer = {distances, q->columns * type_size(q->plan.dtype), q->unit};
    solve_report report;
    TRY(solve_to_sink(&q->plan, (row_sink){.put_row = put_row_in_buffer, .state = &buffer}, context,
                      &report));
    return needs_mirroring(q) ? mirror_result(distances, q->rows, q->plan.dtype, context) : APSP_OK;
}

apsp_status solve_to_buffer(call *c, const graph *g, apsp_type type, void *distances,
                            size_t capacity)
{
    question q;
    TRY(question_begin(&q, c, g));
    TRY(check_capacity(&q, distances, capacity));
    if (question_is_empty(&q) || solve_if_small(c, g, type, distances))
        return APSP_OK;
    fill_buffer(&q, type, distances);
    question_free(&q);
    return status_of(&c->error);
}
