#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "io/readers/label_lists.h"
#include "io/readers/tables/integer_order.h"
#include "questions/routes.h"

typedef struct {
    invocation run;
    uint32_t (*pairs)[2];
    size_t count;
} routing;

static apsp_status read_pairs(routing *r, failure *error)
{
    const arguments *args = r->run.args;
    const label_set *labels = r->run.handle.graph.labels;
    if (args->values[OPTION_PAIRS])
        return read_pair_list(args->values[OPTION_PAIRS], &r->run.call.chosen.reading,
                              &r->run.handle.graph, labels, labels, &r->pairs, &r->count, error);
    r->pairs = allocate(1, sizeof *r->pairs, error);
    if (!r->pairs)
        return APSP_ERR_MACHINE;
    for (int end = 0; end < 2; end++) {
        r->pairs[0][end] = labels_find(labels, args->operands[end]);
        const span id = canonical_id(span_of(args->operands[end]), &(id_buffer){0});
        if (r->pairs[0][end] == NO_VERTEX)
            r->pairs[0][end] = labels_find_bytes(labels, id.text, id.length);
        if (r->pairs[0][end] == NO_VERTEX)
            return FAIL(error, APSP_ERR_INPUT, "%s: the graph has no vertex labelled %s",
                        escape(args->values[OPTION_INPUT]).text, quote(args->operands[end]).text);
    }
    r->count = 1;
    return APSP_OK;
}

static json_t *route_json(const problem *p, const route *found)
{
    const label_set *labels = p->graph->labels;
    const long double distance = found->count ? answer_length(p, found->answer) : INFINITY,
                      length = found->count ? problem_length(p, found->length) : INFINITY;
    json_t *path = json_array(), *edges = json_array();
    for (uint32_t i = 1; i < found->count; i++)
        edges = json_appended(edges, json_integer(found->edges[i - 1] + 1));
    for (uint32_t i = 0; i < found->count; i++)
        path = json_appended(path, json_string(labels_text(labels, found->vertices[i])));
    return json_pack("{ss ss so so* so so}", "source", labels_text(labels, found->source), "target",
                     labels_text(labels, found->target), "distance",
                     length_json(distance, answer_is_whole(p)), "weight",
                     p->answer_cost ? length_json(length, p->arcs.exact && p->places == 0) : NULL,
                     "path", path, "edges", edges);
}

static void print_route(const problem *p, const route *found)
{
    const label_set *labels = p->graph->labels;
    if (found->count == 0) {
        printf("no route  from %s to %s\ndistance  inf\n",
               escape(labels_text(labels, found->source)).text,
               escape(labels_text(labels, found->target)).text);
        return;
    }
    for (uint32_t i = 0; i < found->count; i++)
        printf("%s%s", i ? " -> " : "route     ",
               escape(labels_text(labels, found->vertices[i])).text);
    printf("\n");
    printf("distance  %s\n",
           format_length(answer_length(p, found->answer), answer_is_whole(p)).text);
    if (p->answer_cost)
        printf(
            "weight    %s\n",
            format_length(problem_length(p, found->length), p->arcs.exact && p->places == 0).text);
}

/* One at a time, so that no list of them all is ever held. */
static apsp_status print_next(void *state, size_t index, const route *found, failure *error)
{
    invocation *v = state;
    const problem *p = &v->job.solver->problem;
    progress_erase(&v->bar);
    if (index == 0 && !v->args->values[OPTION_QUIET])
        print_reading(v);
    if (!v->args->values[OPTION_JSON]) {
        fputs(index ? "\n" : "", stdout);
        print_route(p, found);
        return APSP_OK;
    }
    if (!v->args->values[OPTION_PAIRS])
        return print_json(
            json_merged(route_json(p, found), json_pack("{sO}", "warnings", v->warnings)), error);
    fputs(index ? ", " : "{\"routes\": [", stdout);
    return print_json_part(route_json(p, found), "", error);
}

static apsp_status find_and_print(routing *r, failure *error)
{
    invocation *v = &r->run;
    const bool json = v->args->values[OPTION_JSON];
    TRY(read_inputs(v));
    TRY(read_pairs(r, error));
    find_job_routes(&v->job, (route_request){(const uint32_t(*)[2])r->pairs, r->count,
                                             .take = print_next, .state = v});
    end_plan(v);
    if (failed(error) || !json || !v->args->values[OPTION_PAIRS])
        return status_of(error);
    fputs("], \"warnings\": ", stdout);
    return print_json_part(json_incref(v->warnings), "}\n", error);
}

/* Routing is not planned, so a profile is not worth a note; one search is not worth a bar. */
static apsp_status configure(invocation *v, const arguments *args, failure *error)
{
    arguments quiet = *args;
    quiet.values[OPTION_QUIET] = "";
    const apsp_status status = invocation_begin(v, &quiet, error);
    v->args = args;
    if (args->values[OPTION_PAIRS])
        progress_attach(&v->bar, args, &v->call.context);
    return status;
}

apsp_status route_command(const arguments *args, failure *error)
{
    const char *pairs = args->values[OPTION_PAIRS];
    if (args->operand_count != (pairs ? 0 : 2))
        return FAIL(error, APSP_ERR_INPUT, "give either the two vertices A B, or --pairs FILE");
    routing r = {0};
    TRY(configure(&r.run, args, error));
    if (pairs && strcmp(pairs, "-") == 0 && strcmp(args->values[OPTION_INPUT], "-") == 0)
        return FAIL(error, APSP_ERR_INPUT,
                    "the graph and the pairs cannot both come from standard input");
    find_and_print(&r, error);
    free(r.pairs);
    invocation_free(&r.run);
    return status_of(error);
}
