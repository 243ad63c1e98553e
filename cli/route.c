#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "io/readers/pair_list.h"

typedef struct {
    job job;
    uint32_t (*pairs)[2];
    route *routes;
    size_t count;
} routing;

static apsp_status read_pairs(routing *r, failure *error)
{
    const arguments *args = r->job.args;
    const label_set *labels = r->job.graph.labels;
    if (args->values[FLAG_PAIRS])
        return read_pair_list(args->values[FLAG_PAIRS], labels, labels, &r->pairs, &r->count,
                              error);
    r->pairs = allocate(1, sizeof *r->pairs, error);
    if (!r->pairs)
        return APSP_ERR_MACHINE;
    for (int end = 0; end < 2; end++) {
        r->pairs[0][end] = labels_find(labels, args->operands[end]);
        if (r->pairs[0][end] == NO_VERTEX)
            return FAIL(error, APSP_ERR_INPUT, "%s: the graph has no vertex labelled %s",
                        escape(args->values[FLAG_INPUT]).text, quote(args->operands[end]).text);
    }
    r->count = 1;
    return APSP_OK;
}

/* Gives the problem a row for each distinct source. */
static apsp_status list_sources(routing *r, failure *error)
{
    job *j = &r->job;
    const uint32_t n = j->graph.arcs.vertex_count;
    uint32_t *rows_after = allocate_zeroed(n, sizeof *rows_after, error), count = 0;
    uint32_t *sources = allocate(MIN(n, r->count), sizeof *sources, error);
    r->routes = allocate_zeroed(r->count, sizeof *r->routes, error);
    for (size_t i = 0; rows_after && sources && r->routes && i < r->count; i++) {
        const uint32_t source = r->pairs[i][0];
        if (rows_after[source] == 0) {
            sources[count++] = source;
            rows_after[source] = count;
        }
        r->routes[i] = (route){.row = rows_after[source] - 1, .target = r->pairs[i][1]};
    }
    j->chosen.scope.sources = (vertex_list){sources, count};
    free(rows_after);
    return status_of(error);
}

static json_t *route_json(const routing *r, size_t index)
{
    const problem *p = &r->job.solver.problem;
    const label_set *labels = p->graph->labels;
    const route *found = &r->routes[index];
    const long double answer = found->vertices ? answer_length(p, found->answer) : INFINITY,
                      length = found->vertices ? problem_length(p, found->length) : INFINITY;
    json_t *path = json_array();
    for (uint32_t i = 0; found->vertices && i < found->count; i++)
        path = json_appended(path, json_string(labels_text(labels, found->vertices[i])));
    return json_pack("{ss ss so so* so}", "source", labels_text(labels, r->pairs[index][0]),
                     "target", labels_text(labels, found->target), "distance",
                     length_json(answer, answer_is_whole(p)), "weight",
                     p->graph->along.lengths ? length_json(length, p->arcs.exact && p->places == 0)
                                             : NULL,
                     "path", path);
}

static json_t *routes_json(const routing *r)
{
    if (!r->job.args->values[FLAG_PAIRS])
        return route_json(r, 0);
    json_t *routes = json_array();
    for (size_t i = 0; i < r->count; i++)
        routes = json_appended(routes, route_json(r, i));
    return json_pack("{so}", "routes", routes);
}

static void print_route(const routing *r, size_t index)
{
    const problem *p = &r->job.solver.problem;
    const label_set *labels = p->graph->labels;
    const route *found = &r->routes[index];
    if (!found->vertices) {
        printf("no route  from %s to %s\ndistance  inf\n",
               escape(labels_text(labels, r->pairs[index][0])).text,
               escape(labels_text(labels, found->target)).text);
        return;
    }
    for (uint32_t i = 0; i < found->count; i++)
        printf("%s%s", i ? " -> " : "route     ",
               escape(labels_text(labels, found->vertices[i])).text);
    printf("\n");
    printf("distance  %s\n",
           format_length(answer_length(p, found->answer), answer_is_whole(p)).text);
    if (p->graph->along.lengths)
        printf(
            "weight    %s\n",
            format_length(problem_length(p, found->length), p->arcs.exact && p->places == 0).text);
}

static apsp_status find_and_print(routing *r, failure *error)
{
    job *j = &r->job;
    TRY(job_read(j));
    TRY(read_pairs(r, error));
    TRY(list_sources(r, error));
    TRY(job_pose(j));
    instance_routes(&j->solver, r->routes, r->count, &j->context);
    job_end_solve(j);
    TRY(status_of(error));
    if (!j->args->values[FLAG_QUIET])
        print_reading(j);
    if (j->args->values[FLAG_JSON])
        return print_json(routes_json(r), error);
    for (size_t i = 0; i < r->count; i++) {
        printf("%s", i ? "\n" : "");
        print_route(r, i);
    }
    return APSP_OK;
}

/* Routing is not planned, so a profile is not worth a note; one search is not worth a bar. */
static apsp_status configure(job *j, const arguments *args, failure *error)
{
    arguments quiet = *args;
    quiet.values[FLAG_QUIET] = "";
    const apsp_status status = job_configure(j, &quiet, error);
    j->args = args;
    if (args->values[FLAG_PAIRS])
        progress_attach(&j->bar, args, &j->context);
    return status;
}

apsp_status route_command(const arguments *args, failure *error)
{
    const char *pairs = args->values[FLAG_PAIRS];
    if (args->operand_count != (pairs ? 0 : 2))
        return FAIL(error, APSP_ERR_INPUT, "give either the two vertices A B, or --pairs FILE");
    routing r = {0};
    TRY(configure(&r.job, args, error));
    if (pairs && strcmp(pairs, "-") == 0 && strcmp(args->values[FLAG_INPUT], "-") == 0)
        return FAIL(error, APSP_ERR_INPUT,
                    "the graph and the pairs cannot both come from standard input");
    find_and_print(&r, error);
    for (size_t i = 0; r.routes && i < r.count; i++)
        free(r.routes[i].vertices);
    free(r.routes);
    free(r.pairs);
    job_free(&r.job);
    return status_of(error);
}
