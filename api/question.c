#include "api/question.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "solver/sinks/memory.h"
#include "solver/small.h"

static apsp_status take_list(question *q, list_role role, vertex_list *taken)
{
    *taken = q->call->options->lists[role];
    for (uint32_t i = 0; i < taken->count; i++)
        if (taken->vertices[i] >= place_limit(q->graph))
            return FAIL(&q->call->error, APSP_ERR_INPUT,
                        "%s[%u] is %u, but the graph has %u vertices", LIST_NAMES[role], i,
                        taken->vertices[i], q->graph->arcs.vertex_count);
    return APSP_OK;
}

apsp_status question_begin(question *q, call *c, const graph *g)
{
    const vertex_list *lists = c->options->lists;
    const uint32_t n = g->arcs.vertex_count;
    *q = (question){
        .call = c,
        .graph = g,
        .rows = lists[LIST_SOURCES].vertices ? lists[LIST_SOURCES].count : n,
        .columns = lists[LIST_TARGETS].vertices ? lists[LIST_TARGETS].count : n,
    };
    TRY(take_list(q, LIST_SOURCES, &c->chosen.scope.sources));
    TRY(take_list(q, LIST_TARGETS, &c->chosen.scope.targets));
    return take_list(q, LIST_BARRED, &c->chosen.scope.barred);
}

void question_free(question *q)
{
    if (q->has_turn)
        shelf_leave(q->shelf, q->solver, q->posed);
    else if (q->solver)
        instance_free(q->solver);
    free(q->zones);
}

apsp_status question_default_to_places(question *q)
{
    problem_scope *scope = &q->call->chosen.scope;
    const uint32_t first = first_place(q->graph), count = place_limit(q->graph) - first;
    if (first == 0)
        return APSP_OK;
    if (!(q->zones = allocate(count, sizeof *q->zones, &q->call->error)))
        return APSP_ERR_MACHINE;
    for (uint32_t i = 0; i < count; i++)
        q->zones[i] = first + i;
    if (!scope->sources.vertices)
        q->rows = (scope->sources = (vertex_list){q->zones, count}).count;
    if (!scope->targets.vertices)
        q->columns = (scope->targets = (vertex_list){q->zones, count}).count;
    return APSP_OK;
}

apsp_status question_open(question *q, call *c, const apsp_graph *g, const apsp_options *options)
{
    *q = (question){.call = c};
    call_begin(c, options);
    TRY(REQUIRE(g, &c->error));
    TRY(question_begin(q, c, &g->graph));
    q->shelf = g->shelf;
    return g->shelf ? check_file_is_unchanged(g, &c->error) : APSP_OK;
}

apsp_status question_close(question *q, apsp_error *error)
{
    question_free(q);
    return call_end(q->call, error);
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

apsp_status question_pose(question *q)
{
    call *c = q->call;
    const bool tiny = q->graph->arcs.vertex_count <= MOST_TINY_VERTICES;
    const problem_scope *scope = &c->chosen.scope;
    q->has_turn = q->shelf && shelf_enter(q->shelf, c);
    TRY(status_of(&c->error));
    if (!q->has_turn && !tiny)
        call_use_machine(c);
    q->own.options = c->chosen.solving;
    q->solver = q->has_turn ? shelf_take(q->shelf, c, tiny) : &q->own;
    if (!q->solver)
        return APSP_ERR_MACHINE;
    if (q->solver->problem.graph)
        instance_select(q->solver, scope->sources, scope->targets, &c->error);
    else if (instance_pose(q->solver, q->graph, *scope, &c->context) == APSP_ERR_NEGATIVE_CYCLE)
        append_cycle(&q->solver->problem, &c->error);
    q->posed = !failed(&c->error);
    return status_of(&c->error);
}

apsp_status question_pose_for_answer(question *q, apsp_type type)
{
    TRY(call_read_profile(q->call, q->graph->arcs.vertex_count <= MOST_TINY_VERTICES));
    q->call->chosen.solving.dtype = (number_type)type;
    return question_pose(q);
}

apsp_status question_answer(question *q, apsp_type type, sink *into)
{
    TRY(question_pose_for_answer(q, type));
    return instance_answer(q->solver, into, &q->call->context);
}

static apsp_status find_auto_type(const question *q, uint32_t output, number_type *dtype)
{
    const problem seen = instance_output(q->solver, output);
    return choose_dtype(&seen, TYPE_AUTO, dtype, &q->call->error);
}

apsp_status question_auto_types(question *q, apsp_type *types, uint32_t count)
{
    if (q->graph->arcs.vertex_count > 0)
        TRY(question_pose(q));
    for (uint32_t i = 0; i < count; i++) {
        number_type dtype = TYPE_F32;
        if (q->posed)
            TRY(find_auto_type(q, i, &dtype));
        types[i] = (apsp_type)dtype;
    }
    return APSP_OK;
}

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
    if (g->arcs.vertex_count > MOST_SMALL_VERTICES || has_along(g) || g->first_through > 0 ||
        g->nodes.labels || !allows_small_solver(c))
        return false;
    small_matrix m;
    small_from_network(&m, &g->arcs);
    return solve_small(&m, (number_type)type, distances);
}

apsp_status question_into_buffer(question *q, apsp_type type, void *distances, size_t capacity)
{
    TRY(check_capacity(q, distances, capacity));
    if (question_is_empty(q) || solve_if_small(q->call, q->graph, type, distances))
        return APSP_OK;
    q->call->chosen.solving.mirrors = true;
    q->call->chosen.solving.rounds_large_sums = type == APSP_F64;
    return question_into_buffers(q, type, &distances, 1, capacity);
}

apsp_status question_into_buffers(question *q, apsp_type type, void *const *matrices,
                                  uint32_t count, size_t capacity)
{
    for (uint32_t i = 0; i < count; i++)
        TRY(check_capacity(q, matrices[i], capacity));
    if (question_is_empty(q))
        return APSP_OK;
    TRY(question_pose_for_answer(q, type));
    buffer_sink buffers[1 + MOST_SKIMS];
    sink *sinks[1 + MOST_SKIMS];
    for (uint32_t i = 0; i < count; i++) {
        number_type dtype = (number_type)type;
        if (type == APSP_AUTO)
            TRY(find_auto_type(q, i, &dtype));
        buffers[i] = sink_into_buffer(matrices[i], q->columns, dtype);
        sinks[i] = &buffers[i].sink;
    }
    return instance_answer_all(q->solver, sinks, &q->call->context);
}

json_t *question_json(const question *q, double started)
{
    return json_merged(answer_json(q->solver, q->call->options->values[SETTING_DEVICE]),
                       json_pack("{s{sf}}", "seconds", "solve", clock_seconds() - started));
}

void *block_with_json(size_t bytes, json_t *json, failure *error)
{
    const size_t flags = JSON_ENSURE_ASCII, length = json ? json_dumpb(json, NULL, 0, flags) : 0;
    char *block = allocate_zeroed(bytes + length + 1, 1, error);
    if (block && (length == 0 || json_dumpb(json, block + bytes, length, flags) == 0)) {
        record_failure(error, APSP_ERR_MACHINE, "out of memory while writing the JSON");
        free(block);
        block = NULL;
    }
    json_decref(json);
    return block;
}
