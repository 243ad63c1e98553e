#include "api/question.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "graphs/rounded.h"

static apsp_status take_list(const question *q, list_role role, vertex_list *taken)
{
    failure *error = &q->call->error;
    const owned_list list = q->call->options->lists[role];
    const uint32_t n = q->graph->arcs.vertex_count;
    if (list.count == 0)
        return APSP_OK;
    bool *seen = allocate_zeroed(n, sizeof *seen, error);
    for (uint32_t i = 0; seen && i < list.count && !failed(error); i++) {
        const uint32_t v = list.vertices[i];
        if (v >= n)
            record_failure(error, APSP_ERR_INPUT, "%s[%u] is %u, but the graph has %u vertices",
                           LIST_NAMES[role], i, v, n);
        else if (seen[v])
            record_failure(error, APSP_ERR_INPUT, "%s lists vertex %u twice", LIST_NAMES[role], v);
        else
            seen[v] = true;
    }
    free(seen);
    *taken = (vertex_list){list.vertices, list.count};
    return status_of(error);
}

apsp_status question_begin(question *q, call *c, const graph *g)
{
    const owned_list *lists = c->options->lists;
    const uint32_t n = g->arcs.vertex_count;
    *q = (question){
        .call = c,
        .graph = g,
        .scope = c->chosen.scope,
        .rows = lists[LIST_SOURCES].vertices ? lists[LIST_SOURCES].count : n,
        .columns = lists[LIST_TARGETS].vertices ? lists[LIST_TARGETS].count : n,
        .unit = 1,
    };
    TRY(take_list(q, LIST_SOURCES, &q->scope.sources));
    TRY(take_list(q, LIST_TARGETS, &q->scope.targets));
    return take_list(q, LIST_BARRED, &q->scope.barred);
}

apsp_status check_capacity(const question *q, const void *buffer, size_t capacity)
{
    const size_t room = buffer ? capacity : 0;
    if (room >= q->rows * q->columns)
        return APSP_OK;
    return FAIL(&q->call->error, APSP_ERR_INPUT,
                "the result has %zu x %zu entries, but the buffer holds %zu", q->rows, q->columns,
                room);
}

apsp_status check_type(apsp_type type, bool may_be_auto, failure *error)
{
    if ((unsigned)type >= TYPE_COUNT)
        return FAIL(error, APSP_ERR_INPUT, "%d is not an apsp_type", (int)type);
    if (type == APSP_AUTO && !may_be_auto)
        return FAIL(error, APSP_ERR_INPUT,
                    "this call needs a named type; apsp_auto_type gives the one for APSP_AUTO");
    return APSP_OK;
}

static void append_cycle(const problem *p, failure *error)
{
    const potential *found = &p->shift;
    size_t used = strlen(error->message);
    for (uint32_t i = 0; i <= found->cycle_length; i++) {
        const short_text label =
            escape(labels_text(p->graph->labels, found->cycle[i % found->cycle_length]));
        const size_t room = sizeof error->message - used;
        const bool fits = strlen(label.text) + sizeof " ->  -> ..." <= room;
        used += (size_t)snprintf(error->message + used, room, "%s%s", i ? " -> " : ": ",
                                 fits ? label.text : "...");
        if (!fits)
            return;
    }
}

/* Whether the weights were refused as too large, or a double might not hold an exact answer. */
static bool needs_rounding(const question *q)
{
    const answer_scale *answer = &q->problem.answer;
    return failed(&q->call->error)
               ? status_of(&q->call->error) == APSP_ERR_INPUT
               : answer->exact && !q->graph->along.lengths &&
                     answer->bound.units + answer->depth.units > largest_exact_distance(false);
}

static apsp_status pose_rounded(question *q)
{
    call *c = q->call;
    double unit;
    problem_free(&q->problem);
    c->error = (failure){0};
    TRY(round_weights(q->graph, &q->rounded, &unit, &c->context));
    q->scope.cutoff /= unit;
    q->unit = q->graph->along.lengths ? 1 : unit;
    return problem_create(&q->problem, &q->rounded, &q->scope, &c->context);
}

apsp_status question_pose(question *q, bool may_round)
{
    call *c = q->call;
    if (q->graph->arcs.vertex_count > MOST_TINY_VERTICES)
        call_use_machine(c);
    q->scope.memory = c->chosen.scope.memory;
    problem_create(&q->problem, q->graph, &q->scope, &c->context);
    if (may_round && needs_rounding(q))
        pose_rounded(q);
    if (status_of(&c->error) == APSP_ERR_NEGATIVE_CYCLE)
        append_cycle(&q->problem, &c->error);
    return status_of(&c->error);
}

apsp_status question_plan(question *q, apsp_type type)
{
    call *c = q->call;
    TRY(call_load_profile(c, q->graph->arcs.vertex_count <= MOST_TINY_VERTICES));
    c->chosen.solving.dtype = (number_type)type;
    return plan_create(&q->plan, &q->problem, &c->chosen.solving, &c->context);
}

void question_free(question *q)
{
    plan_free(&q->plan);
    problem_free(&q->problem);
    network_free(&q->rounded.arcs);
}
