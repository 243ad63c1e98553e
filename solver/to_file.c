/* Solving into dist.bin: resuming it, sharing it among ranks, and lending it as a workspace. */
#include <unistd.h>

#include "base/memory.h"
#include "io/result_format.h"
#include "solver/identity.h"
#include "solver/solve.h"
#include "solver/workspace.h"

static const double SECONDS_BETWEEN_FLUSHES = 0.1;

typedef struct {
    const plan *plan;
    result_writer writer;
    workspace room;
    journal log;
} file_solve;

/* Nothing here depends on the kernel or the machine, so exact results are the same to the byte. */
static json_t *describe_reading(const plan *chosen)
{
    const problem *p = chosen->problem;
    const graph *g = p->graph;
    const graph_reading *reading = &g->reading;
    json_t *cutoff = p->has_cutoff ? json_real(problem_length(p, p->cutoff)) : NULL;
    if (p->has_cutoff && !cutoff)
        return NULL;
    return json_pack("{ss sI sI sI sb ss? ss* so* sb sb}", "format", reading->format, "vertices",
                     (json_int_t)g->arcs.vertex_count, "edges", (json_int_t)reading->edge_count,
                     "merged_edges", (json_int_t)reading->merged_count, "directed",
                     reading->directed, "weight",
                     *reading->weight_source ? reading->weight_source : NULL, "along",
                     *reading->along_source ? reading->along_source : NULL, "cutoff", cutoff,
                     "zones_barred", p->barred_count > 0, "exact", plan_stores_exactly(chosen));
}

static apsp_status begin_result(file_solve *s, failure *error)
{
    const problem *p = s->plan->problem;
    json_t *provenance = describe_reading(s->plan);
    if (!provenance)
        return FAIL(error, APSP_ERR_MACHINE, "out of memory while describing the result");
    const result_description description = {p->graph->labels, p->sources, p->targets,
                                            s->plan->dtype, provenance};
    result_begin(&s->writer, s->room.file, &description, error);
    json_decref(provenance);
    return status_of(error);
}

/* Hashing a large matrix would add a tenth to a solve that is too short to be worth resuming. */
static bool worth_keeping(const plan *chosen)
{
    enum { QUICKLY_HASHED_VERTICES = 8192, SHORT_SECONDS = 10 };
    const solve_options *options = &chosen->options;
    const network *listed = &chosen->problem->graph->arcs;
    const bool wasted = listed->dense && listed->vertex_count > QUICKLY_HASHED_VERTICES &&
                        chosen->forecast.seconds < SHORT_SECONDS;
    return options->resume || options->checkpoints_demanded ||
           (isfinite(options->checkpoint_seconds) && (options->ranks || !wasted));
}

/* The leader alone takes over what is there and claims the rest. */
static apsp_status prepare_file(file_solve *s, const work_context *context)
{
    const staged_file *file = s->room.file;
    bool found = false;
    if (s->plan->options.resume) {
        TRY(journal_find(file, s->room.identity, &found, context->error));
        TRY(found ? journal_recover(&s->log, context) : staged_truncate(file, 0, context->error));
    }
    const uint64_t matrix_bytes = (uint64_t)s->plan->forecast.file_bytes;
    const uint64_t end = matrix_bytes ? s->room.matrix_offset + matrix_bytes
                                      : result_bytes(&s->writer) +
                                            (s->room.resumable ? journal_bytes(&s->writer) : 0);
    TRY(staged_reserve(file, end, context->error));
    return s->room.resumable ? journal_begin(&s->log, s->room.identity, context->error) : APSP_OK;
}

static apsp_status put_row_in_file(void *state, uint32_t row, const void *stored, failure *error)
{
    file_solve *s = state;
    TRY(result_put_row(&s->writer, row, stored, error));
    return s->room.resumable ? journal_note(&s->log, row, error) : APSP_OK;
}

static apsp_status write_own_rows(file_solve *s, const work_context *context, solve_report *report)
{
    uint32_t resumed = 0;
    for (uint32_t row = 0; row < s->writer.rows; row++)
        resumed += s->writer.checksums[row] != 0;
    share part;
    if (share_create(&part, s->plan, s->writer.checksums, context->error) == APSP_OK) {
        part.plan.workspace = &s->room;
        journal_seek(&s->log, part.rows_before);
        if (solve_share(&part, (row_sink){.put_row = put_row_in_file, .state = s}, NULL, context,
                        report) != APSP_OK)
            journal_flush(&s->log, &(failure){0});
    }
    share_free(&part);
    report->rows_resumed = resumed;
    report->pivots_resumed = s->room.pivots_resumed;
    return status_of(context->error);
}

static apsp_status write_rows_together(file_solve *s, const work_context *context,
                                       solve_report *report)
{
    const ranks *all = s->plan->options.ranks;
    failure *error = context->error;
    TRY(ranks_copy_from_leader(all, s->writer.checksums, s->writer.rows * sizeof(uint64_t), error));
    TRY(all->open_file(s->room.file->partial_path, error));
    s->writer.ranks = all;
    write_own_rows(s, context, report);
    ranks_agree(all, error);
    all->close_file(s->room.file->sync && !failed(error), error);
    s->writer.ranks = NULL;
    return ranks_combine(all, s->writer.checksums, s->writer.rows, COMBINE_OR, error);
}

/* Rows must not go to a namesake of the leader's file, nor, from a rank that outlives the leader,
 * into the next run's result. The mark lies where the header will. */
static apsp_status share_file_and_write(file_solve *s, const work_context *context,
                                        solve_report *report)
{
    const ranks *all = s->plan->options.ranks;
    const uint64_t offset = RESULT_HEADER_BYTES - sizeof(uint64_t);
    failure *error = context->error;
    uint64_t mark = 0;
    int lock = leads(all) ? staged_invite(s->room.file, offset, &mark, error) : -1;
    if (ranks_copy_from_leader(all, &mark, sizeof mark, error) == APSP_OK) {
        if (!leads(all))
            lock = staged_accept(s->room.file, offset, mark, error);
        write_rows_together(s, context, report);
    }
    staged_part(s->room.file, lock);
    return status_of(error);
}

static apsp_status solve_and_finish(file_solve *s, const work_context *context,
                                    solve_report *report)
{
    enum { PAGE = 4096 };
    const solve_options *options = &s->plan->options;
    failure *error = context->error;
    TRY(begin_result(s, error));
    TRY(journal_create(&s->log, &s->writer,
                       fmin(SECONDS_BETWEEN_FLUSHES, options->checkpoint_seconds), error));
    s->room.matrix_offset = round_up(result_bytes(&s->writer) + journal_bytes(&s->writer), PAGE);
    s->room.resumable = worth_keeping(s->plan);
    if (s->room.resumable)
        s->room.identity = identify_solve(s->plan, s->writer.trailer, s->writer.trailer_bytes);
    TRY(ranks_copy_from_leader(options->ranks, &s->room.identity, sizeof s->room.identity, error));
    if (leads(options->ranks))
        TRY(prepare_file(s, context));
    TRY((options->ranks ? share_file_and_write : write_own_rows)(s, context, report));
    if (!leads(options->ranks))
        return APSP_OK;
    if (s->room.resumable)
        journal_seal(s->room.file, s->room.identity);
    return result_finish(&s->writer, error);
}

apsp_status solve_to_file(const plan *chosen, const staged_file *file, const work_context *context,
                          solve_report *report)
{
    file_solve s = {.plan = chosen, .room.file = file};
    solve_and_finish(&s, context, report);
    journal_free(&s.log);
    result_writer_free(&s.writer);
    return status_of(context->error);
}
