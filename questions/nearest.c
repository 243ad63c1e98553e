/* The nearest few targets of each source. */
#include "solver/sinks/nearest.h"

#include "base/memory.h"
#include "questions/question.h"

typedef struct {
    answer answer;
    apsp_neighbours shown;
    nearest_sink found;
} nearest_answer;

static apsp_status configure(job *j)
{
    j->call->chosen.scope.reversed = j->call->options->values[OPTION_REVERSE];
    return APSP_OK;
}

static apsp_status plan_nearest(job *j, answer *found)
{
    nearest_answer *own = (nearest_answer *)found;
    if (answer_skim(j->graph))
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "the nearest are found by the weights alone; make the graph without --along");
    own->found = sink_into_nearest((uint32_t)option_number(j->call->options->values, OPTION_K, 1));
    TRY(job_pose_for_plan(j));
    instance_store_wide(j->solver);
    return job_plan(j, own->found.sink.needs);
}

/* The solver counts each vertex once, however often it is listed. */
static apsp_status restore_repeats(const instance *in, nearest_sink *found, failure *error)
{
    const size_t k = found->sink.needs.nearest, rows = in->sources.listed.count;
    for (size_t i = 0; in->targets.index && i < in->sources.distinct.count * k; i++)
        if (found->columns[i] >= 0)
            found->columns[i] = in->targets.first_copy[found->columns[i]];
    if (!in->sources.index)
        return APSP_OK;
    weight *distances = allocate(rows, 2 * k * sizeof *distances, error);
    if (!distances)
        return APSP_ERR_MACHINE;
    int64_t *columns = (int64_t *)(distances + rows * k);
    for (size_t row = 0; row < rows; row++) {
        const size_t from = in->sources.index[row] * k;
        memcpy(distances + row * k, found->distances + from, k * sizeof *distances);
        memcpy(columns + row * k, found->columns + from, k * sizeof *columns);
    }
    free(found->distances);
    found->distances = distances;
    found->columns = columns;
    return APSP_OK;
}

static column_kind distance_kind(const apsp_neighbours *all)
{
    return all->distances.type == APSP_I64 ? COLUMN_INTEGER : COLUMN_REAL;
}

/* The command's table has a row for each pair that was found. */
static apsp_status list_pairs(const instance *in, nearest_answer *own, failure *error)
{
    const apsp_neighbours *all = &own->shown;
    answer_table *table = &own->answer.tables[0];
    const size_t count = table->row_count;
    int64_t *places = own->answer.blocks[1] = allocate(count, 3 * sizeof *places, error);
    if (!places)
        return APSP_ERR_MACHINE;
    weight *distances = (weight *)(places + count);
    uint32_t *sources = (uint32_t *)(distances + count), *targets = sources + count;
    for (size_t cell = 0, i = 0; i < count; cell++) {
        if (all->targets[cell] < 0)
            continue;
        sources[i] = listed_vertex(in->sources.listed, cell / all->k);
        places[i] = (int64_t)(cell % all->k) + 1;
        targets[i] = listed_vertex(in->targets.listed, (size_t)all->targets[cell]);
        distances[i++] = own->found.distances[cell];
    }
    add_column(table, "source", COLUMN_VERTEX, sources);
    add_column(table, "rank", COLUMN_INTEGER, places);
    add_column(table, "target", COLUMN_VERTEX, targets);
    add_column(table, "distance", distance_kind(all), distances);
    return APSP_OK;
}

static apsp_status run(job *j, answer *found)
{
    nearest_answer *own = (nearest_answer *)found;
    const nearest_sink *near = &own->found;
    TRY(instance_answer(j->solver, &own->found.sink, &j->call->context));
    TRY(restore_repeats(j->solver, &own->found, j->call->context.error));
    own->shown = (apsp_neighbours){j->rows,
                                   near->sink.needs.nearest,
                                   {near->distances, near->ties.whole ? APSP_I64 : APSP_F64},
                                   .targets = near->columns};
    answer_table *pairs = &found->tables[0], *cells = &found->tables[1];
    cells->row_count = j->rows * own->shown.k;
    add_column(cells, "distances", distance_kind(&own->shown), near->distances);
    add_column(cells, "targets", COLUMN_INTEGER, near->columns);
    for (size_t cell = 0; cell < cells->row_count; cell++)
        pairs->row_count += near->columns[cell] >= 0;
    j->figures =
        json_pack("{sI sI}", "k", (json_int_t)own->shown.k, "pairs", (json_int_t)pairs->row_count);
    return j->call->options->values[OPTION_OUTPUT]
               ? list_pairs(j->solver, own, j->call->context.error)
               : APSP_OK;
}

static void print(const job *j, const answer *found, FILE *stream)
{
    fprintf(stream, "pairs  %zu, of at most %zu\n", found->tables[0].row_count,
            j->rows * ((const nearest_answer *)found)->shown.k);
}

static void release(answer *found)
{
    found->blocks[0] = ((nearest_answer *)found)->found.distances;
}

const question NEAREST = {
    .about =
        {"apsp nearest", "-i GRAPH -k K -o near.csv", "find the nearest few targets of each source",
         "  apsp nearest -i road.gz -k 3 --targets clinics.txt -o near.csv\n"
         "  apsp nearest -i road.gz --targets depots.txt --reverse --cutoff 30 -o served.csv\n",
         OF_QUESTIONS | OF_PLANS, .own = {OPTION_K, OPTION_REVERSE}},
    .engines = FOR_DISTANCES,
    .configure = configure,
    .planned_by = OPTION_K,
    .outputs = {OPTION_OUTPUT},
    .must_write = true,
    ANSWER_IN(nearest_answer),
    .plan = plan_nearest,
    .run = run,
    .print = print,
    .release = release,
};

apsp_status apsp_nearest(const apsp_graph *g, const apsp_options *options,
                         apsp_neighbours **neighbours, apsp_error *error)
{
    return ASK_FOR(neighbours, &NEAREST, g, options, (question_input){0}, error);
}

void apsp_neighbours_free(apsp_neighbours *neighbours)
{
    answer_free(ANSWER_AROUND(neighbours, nearest_answer));
}
