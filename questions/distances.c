/* The matrix of distances, its skims and its predecessors. The command's files are in cli/solve.c.
 */
#include "questions/distances.h"

#include "io/other_formats.h"
#include "questions/question.h"
#include "solver/sinks/compact.h"
#include "solver/sinks/file.h"
#include "solver/sinks/memory.h"
#include "solver/small.h"

static apsp_status configure(job *j)
{
    static const option of_matrices[] = {OPTION_ALONG,    OPTION_SKIM,       OPTION_LONG,
                                         OPTION_RESUME,   OPTION_CHECKPOINT, OPTION_KERNEL,
                                         OPTION_WORK_TYPE};
    const char *const *values = j->call->options->values;
    for (size_t i = 0; values[OPTION_COMPACT] && i < COUNT_OF(of_matrices); i++)
        if (values[of_matrices[i]] && strcmp(values[of_matrices[i]], "auto") != 0)
            return FAIL(j->call->context.error, APSP_ERR_INPUT,
                        "%s is for a matrix, and not for --compact", OPTIONS[of_matrices[i]].flag);
    if (values[OPTION_COMPACT] && j->call->chosen.solving.device == DEVICE_CUDA)
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "--compact runs on the CPU; drop --device");
    j->call->chosen.scope.skims = j->call->options->skim_count > 0;
    return APSP_OK;
}

const question DISTANCES = {
    .about = {"apsp", "-i GRAPH -o dist.bin",
              "find the shortest distance between every pair of vertices",
              "  apsp -i road.gz -o dist.bin\n"
              "  apsp -i NY.gr.gz -o dist.bin --compact\n"
              "  apsp -i links.csv --weight minutes --undirected -o dist.bin\n"
              "  apsp -i net.tntp --sources zones --targets zones -o skim.csv\n"
              "  apsp -i net.tntp -o time.bin --skim length=miles.bin --skim toll=toll.csv\n"
              "  apsp -i road.gz -o dist.bin --kernel tiled --device cuda --verify all\n"
              "  python3 -c 'import numpy; print(numpy.load(\"dist.bin\", mmap_mode=\"r\"))'\n",
              OF_QUESTIONS | OF_PLANS,
              .own = {OPTION_ALONG, OPTION_DTYPE, OPTION_RESUME, OPTION_CHECKPOINT, OPTION_COMPACT,
                      OPTION_LONG, OPTION_SKIM, OPTION_VERSION}},
    .engines = FOR_DISTANCES,
    .configure = configure,
};

static apsp_status check_capacity(const job *j, const void *buffer, size_t capacity)
{
    const size_t room = buffer ? capacity : 0;
    if (room >= j->rows * j->columns)
        return APSP_OK;
    return FAIL(&j->call->error, APSP_ERR_INPUT,
                "the result has %zu x %zu entries, but the buffer holds %zu", j->rows, j->columns,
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

static apsp_status pose_for_type(job *j, apsp_type type)
{
    j->call->chosen.solving.dtype = (number_type)type;
    return job_pose_for_plan(j);
}

static apsp_status solve_into_sink(job *j, apsp_type type, sink *into)
{
    TRY(pose_for_type(j, type));
    return instance_answer(j->solver, into, &j->call->context);
}

static apsp_status find_auto_type(const job *j, uint32_t output, number_type *dtype)
{
    const problem seen = instance_output(j->solver, output);
    return choose_dtype(&seen, TYPE_AUTO, dtype, &j->call->error);
}

static apsp_status find_auto_types(job *j, apsp_type *types, uint32_t count)
{
    if (j->graph->arcs.vertex_count > 0)
        TRY(job_pose(j));
    for (uint32_t i = 0; i < count; i++) {
        number_type dtype = TYPE_F32;
        if (j->posed)
            TRY(find_auto_type(j, i, &dtype));
        types[i] = (apsp_type)dtype;
    }
    return APSP_OK;
}

static apsp_status solve_into_buffers(job *j, apsp_type type, void *const *matrices, uint32_t count,
                                      size_t capacity)
{
    for (uint32_t i = 0; i < count; i++)
        TRY(check_capacity(j, matrices[i], capacity));
    if (job_is_empty(j))
        return APSP_OK;
    TRY(pose_for_type(j, type));
    buffer_sink buffers[1 + MOST_SKIMS];
    sink *sinks[1 + MOST_SKIMS];
    for (uint32_t i = 0; i < count; i++) {
        number_type dtype = (number_type)type;
        if (type == APSP_AUTO)
            TRY(find_auto_type(j, i, &dtype));
        buffers[i] = sink_into_buffer(matrices[i], j->columns, dtype);
        sinks[i] = &buffers[i].sink;
    }
    return instance_answer_all(j->solver, sinks, &j->call->context);
}

bool allows_small_solver(const call *c)
{
    const solve_options *solving = &c->chosen.solving;
    const apsp_options *options = c->options;
    const bool verifies = options->values[OPTION_VERIFY] && solving->verify_rows > 0;
    return !solving->kernel && solving->device != DEVICE_CUDA && solving->work_type == TYPE_AUTO &&
           !verifies && !options->lists[LIST_SOURCES].vertices &&
           !options->lists[LIST_TARGETS].vertices && options->lists[LIST_BARRED].count == 0;
}

/* Not inlined, so that the ordinary path does not carry the matrix on its stack. */
__attribute__((noinline)) static bool solve_if_small(const call *c, const graph *g, apsp_type type,
                                                     void *distances)
{
    if (g->arcs.vertex_count > MOST_SMALL_VERTICES || !is_plain(g) || !allows_small_solver(c))
        return false;
    small_matrix m;
    small_from_network(&m, &g->arcs);
    return solve_small(&m, small_cutoff(c), (number_type)type, distances);
}

apsp_status solve_into_buffer(job *j, apsp_type type, void *distances, size_t capacity)
{
    TRY(check_capacity(j, distances, capacity));
    if (job_is_empty(j) || solve_if_small(j->call, j->graph, type, distances))
        return APSP_OK;
    return solve_into_buffers(j, type, &distances, 1, capacity);
}

apsp_status apsp_auto_type(const apsp_graph *g, const apsp_options *options, apsp_type *type,
                           apsp_error *error)
{
    call c;
    job j;
    if (job_open(&j, &c, g, options) == APSP_OK && REQUIRE(type, &c.error) == APSP_OK)
        find_auto_types(&j, type, 1);
    return job_close(&j, error);
}

apsp_status apsp_solve(const apsp_graph *g, const apsp_options *options, apsp_type type,
                       void *distances, size_t capacity, apsp_error *error)
{
    call c;
    job j;
    if (job_open(&j, &c, g, options) == APSP_OK && check_type(type, false, &c.error) == APSP_OK)
        solve_into_buffer(&j, type, distances, capacity);
    return job_close(&j, error);
}

static apsp_status check_result(const job *j, apsp_type type)
{
    TRY(check_type(type, true, &j->call->error));
    if (job_is_empty(j))
        return FAIL(&j->call->error, APSP_ERR_INPUT,
                    "a result file needs at least one row and one column");
    return APSP_OK;
}

static apsp_status solve_compact(job *j, apsp_type type, const staged_file *file,
                                 compact_output *written)
{
    TRY(pose_for_type(j, type));
    compact_sink result = sink_into_compact(file, &j->solver->sources, &j->solver->targets);
    instance_answer(j->solver, &result.sink, &j->call->context);
    instance_forget(j->solver); /* the result has the labels now */
    *written = result.written;
    return status_of(&j->call->error);
}

static apsp_status write_file(job *j, apsp_type type, const char *input, const char *path)
{
    failure *error = &j->call->error;
    const bool compact = j->call->chosen.scope.compact;
    TRY(check_result(j, type));
    TRY(REQUIRE(path, error));
    staged_file file;
    TRY(staged_spare(path, input, error));
    TRY(staged_spare(path, j->call->options->values[OPTION_PROFILE], error));
    TRY(check_output_name(path, compact ? OUTPUT_COMPACT : OUTPUT_RESULT, error));
    TRY(staged_open(&file, path, error));
    file_sink result = sink_into_file(&file, &j->call->chosen.solving);
    if (compact)
        solve_compact(j, type, &file, &(compact_output){0});
    else
        solve_into_sink(j, type, &result.sink);
    return staged_close(&file, error);
}

apsp_status solve_compact_in_memory(const apsp_graph *g, const apsp_options *options,
                                    apsp_type type, char **bytes, size_t *size, apsp_error *error)
{
    call c;
    job j;
    compact_output written = {0};
    if (job_open(&j, &c, g, options) == APSP_OK && check_result(&j, type) == APSP_OK)
        solve_compact(&j, type, NULL, &written);
    *bytes = written.bytes;
    *size = written.size;
    return job_close(&j, error);
}

apsp_status apsp_solve_to_file(const apsp_graph *g, const apsp_options *options, apsp_type type,
                               const char *path, apsp_error *error)
{
    call c;
    job j;
    if (job_open(&j, &c, g, options) == APSP_OK)
        write_file(&j, type, g->path, path);
    return job_close(&j, error);
}

static apsp_status solve_to_callback(const apsp_graph *g, const apsp_options *options,
                                     apsp_type type, callback_sink *receiver, apsp_error *error)
{
    call c;
    job j;
    const bool callback = receiver->take_block || receiver->take_pairs;
    if (job_open(&j, &c, g, options) == APSP_OK && check_type(type, false, &c.error) == APSP_OK &&
        REQUIRE(callback, &c.error) == APSP_OK && !job_is_empty(&j))
        solve_into_sink(&j, type, &receiver->sink);
    return job_close(&j, error);
}

apsp_status apsp_solve_to_blocks(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                 apsp_block_callback *callback, void *state, apsp_error *error)
{
    callback_sink blocks = sink_into_callback(callback, state);
    return solve_to_callback(g, options, type, &blocks, error);
}

apsp_status apsp_solve_to_pairs(const apsp_graph *g, const apsp_options *options, apsp_type type,
                                apsp_pair_callback *callback, void *state, apsp_error *error)
{
    callback_sink pairs = sink_into_pair_callback(callback, state);
    return solve_to_callback(g, options, type, &pairs, error);
}

static apsp_status ask_for_skims(job *j, const void *outputs, size_t count)
{
    const uint32_t skims = j->graph->cost_count - (answer_skim(j->graph) != NULL);
    j->call->chosen.scope.skims = skims > 0;
    if (count != 1 + skims)
        return FAIL(&j->call->error, APSP_ERR_INPUT,
                    "count is %zu, but must be %u: one for the distances, and one for each of the "
                    "graph's skims",
                    count, 1 + skims);
    return REQUIRE(outputs, &j->call->error);
}

apsp_status apsp_skim_types(const apsp_graph *g, const apsp_options *options, apsp_type *types,
                            size_t count, apsp_error *error)
{
    call c;
    job j;
    if (job_open(&j, &c, g, options) == APSP_OK && ask_for_skims(&j, types, count) == APSP_OK)
        find_auto_types(&j, types, (uint32_t)count);
    return job_close(&j, error);
}

apsp_status apsp_skims(const apsp_graph *g, const apsp_options *options, apsp_type type,
                       void *const *matrices, size_t count, size_t capacity, apsp_error *error)
{
    call c;
    job j;
    if (job_open(&j, &c, g, options) == APSP_OK && check_type(type, true, &c.error) == APSP_OK &&
        ask_for_skims(&j, matrices, count) == APSP_OK)
        solve_into_buffers(&j, type, matrices, (uint32_t)count, capacity);
    return job_close(&j, error);
}

apsp_status apsp_predecessors(const apsp_graph *g, const apsp_options *options,
                              int32_t *predecessors, size_t capacity, apsp_error *error)
{
    call c;
    job j;
    const bool begun = job_open(&j, &c, g, options) == APSP_OK;
    c.chosen.scope.routes = true;
    c.chosen.solving.dtype = TYPE_F64; /* which takes weights of any size */
    if (begun && check_capacity(&j, predecessors, capacity) == APSP_OK && !job_is_empty(&j) &&
        job_pose_for_plan(&j) == APSP_OK)
        instance_predecessors(j.solver, predecessors, &c.context);
    return job_close(&j, error);
}
