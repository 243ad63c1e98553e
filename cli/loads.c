/* `apsp betweenness` and `apsp flows`: what passes over each vertex and edge. */
#include "base/memory.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "graphs/edges/listed_edges.h"
#include "io/writers/text_writer.h"

typedef struct {
    job job;
    bool has_trips;
    network_loads found;
    edge_loads edges;
} load_job;

static void write_vertices(const text_writer *text, const load_job *l)
{
    const graph *g = &l->job.graph;
    text_print_fields(text, "vertex,betweenness\n");
    for (uint32_t v = 0; v < g->arcs.vertex_count && !failed(text->error); v++) {
        text_put_csv_field(text, labels_text(g->labels, v));
        text_print_fields(text, ",%s\n", format_double(l->found.vertices[v]).text);
    }
}

static void write_edges(const text_writer *text, const load_job *l)
{
    const edge_loads *edges = &l->edges;
    text_print_fields(text, "edge,source,target,%s\n",
                      l->has_trips ? "flow,reverse_flow" : "betweenness");
    for (size_t i = 0; i < edges->count && !failed(text->error); i++) {
        text_print_fields(text, "%zu,", i + 1);
        text_put_csv_field(text, labels_text(l->job.graph.labels, edges->tails[i]));
        text_put(text, &text->separator, 1);
        text_put_csv_field(text, labels_text(l->job.graph.labels, edges->heads[i]));
        text_print_fields(text, ",%s%s%s\n", format_double(edges->forward[i]).text,
                          l->has_trips ? "," : "",
                          l->has_trips ? format_double(edges->reverse[i]).text : "");
    }
}

static apsp_status write_table(const staged_file *file, const load_job *l,
                               void (*write_rows)(const text_writer *, const load_job *))
{
    text_writer text;
    if (!file->path)
        return APSP_OK;
    TRY(text_open(&text, file, l->job.context.error));
    write_rows(&text, l);
    return text_close(&text);
}

static apsp_status write_tables(load_job *l, const solve_files *files)
{
    const job *j = &l->job;
    if (j->chosen.reading.keeps_edges)
        TRY(spread_loads(&j->graph, l->found.arcs, &l->edges, &j->context));
    if (l->has_trips)
        warn_of_unrouted(&l->found, j->solver.options.warnings);
    else
        fold_into_betweenness(&j->graph, l->found.vertices, &l->edges);
    TRY(write_table(&files->named[0], l, l->has_trips ? write_edges : write_vertices));
    return write_table(&files->named[1], l, write_edges);
}

static void print_busiest(const graph *g, const double *loads)
{
    enum { SHOWN = 10 };
    uint32_t top[SHOWN + 1], count = 0;
    for (uint32_t v = 0; v < g->arcs.vertex_count; v++) {
        uint32_t place = count;
        for (; place > 0 && loads[top[place - 1]] < loads[v]; place--)
            top[place] = top[place - 1];
        top[place] = v;
        count = MIN(count + 1, SHOWN);
    }
    printf("%16s  vertex\n", "betweenness");
    for (uint32_t i = 0; i < count; i++)
        printf("%16.12g  %s\n", loads[top[i]], escape(labels_text(g->labels, top[i])).text);
}

static void report(const load_job *l, failure *error)
{
    const network_loads *found = &l->found;
    print_summary(&l->job);
    if (l->job.args->values[FLAG_JSON])
        print_json(l->has_trips ? json_merged(summary_json(&l->job), trips_json(found))
                                : summary_json(&l->job),
                   error);
    else if (l->has_trips)
        printf("trips       %.12g\nunrouted    %.12g\nintrazonal  %.12g\ntotal cost  %.12g\n",
               found->trips, found->unrouted_trips, found->intrazonal_trips, found->total_cost);
    else
        print_busiest(&l->job.graph, found->vertices);
}

static apsp_status load(const arguments *args, bool has_trips, failure *error)
{
    load_job l = {.has_trips = has_trips};
    solve_files files = {0};
    job *j = &l.job;
    TRY(job_configure(j, args, error));
    TRY(job_ask_for_loads(j));
    const bool leader = leads(j->solver.options.ranks);
    if (tables_open(&files, args, error) == APSP_OK && job_read(j) == APSP_OK &&
        job_load(j, &l.found) == APSP_OK && leader)
        write_tables(&l, &files);
    if (outputs_close(&files, error) == APSP_OK && leader)
        report(&l, error);
    free(l.found.arcs);
    free(l.edges.forward);
    job_free(j);
    return status_of(error);
}

apsp_status betweenness_command(const arguments *args, failure *error)
{
    return load(args, false, error);
}

apsp_status flows_command(const arguments *args, failure *error)
{
    TRY(require_flag(args, FLAG_TRIPS, error));
    if (!args->values[FLAG_JSON])
        TRY(require_flag(args, FLAG_OUTPUT, error));
    return load(args, true, error);
}
