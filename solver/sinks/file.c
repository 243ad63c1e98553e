#include "solver/sinks/file.h"

#include <string.h>

#include "base/memory.h"
#include "io/results/result_format.h"
#include "solver/problem/identity.h"
#include "solver/sinks/delivery.h"

enum { PAGE = 4096 };

static const double SECONDS_BETWEEN_FLUSHES = 0.1;

static json_t *describe_reading(const task *t)
{
    const problem *p = t->problem;
    const graph *g = p->graph;
    const graph_reading *reading = &g->reading;
    json_t *cutoff = p->has_cutoff ? json_real(p->stated_cutoff) : NULL;
    if (p->has_cutoff && !cutoff)
        return NULL;
    return json_pack("{ss sI sI sI sb ss? ss* so* sb sb}", "format", reading->format, "vertices",
                     (json_int_t)(g->arcs.vertex_count - g->added_vertices), "edges",
                     (json_int_t)reading->edge_count, "merged_edges",
                     (json_int_t)reading->merged_count, "directed", reading->directed, "weight",
                     *reading->weight_source ? reading->weight_source : NULL, "along",
                     p->answer_cost ? p->answer_cost->listed->source : NULL, "cutoff", cutoff,
                     "zones_barred", p->barred_count > g->junction_count, "exact",
                     t->types.stores_exactly);
}

json_t *describe_result(const task *t, failure *error)
{
    json_t *provenance = describe_reading(t);
    if (!provenance)
        record_failure(error, APSP_ERR_MACHINE, "out of memory while describing the result");
    return provenance;
}

static apsp_status begin_result(file_sink *s, const task *t, failure *error)
{
    const problem *p = t->problem;
    json_t *provenance = describe_result(t, error);
    if (!provenance)
        return APSP_ERR_MACHINE;
    const result_description description = {p->graph->labels, p->sources, p->targets,
                                            t->types.stored,  provenance, s->spool != NULL};
    result_begin(&s->writer, s->room.file, &description, error);
    json_decref(provenance);
    return status_of(error);
}

/* Hashing a large matrix would add a tenth to a solve that is too short to be worth resuming. */
static bool worth_keeping(const solve_options *options, const delivery *out)
{
    enum { QUICKLY_HASHED_VERTICES = 8192, SHORT_SECONDS = 10 };
    const network *listed = &out->task.problem->graph->arcs;
    const bool wasted = listed->dense && listed->vertex_count > QUICKLY_HASHED_VERTICES &&
                        out->forecast->seconds < SHORT_SECONDS;
    return options->resume || options->checkpoints_demanded ||
           (isfinite(options->checkpoint_seconds) && (options->ranks || !wasted));
}

/* Threads, caps and the device do not count, unless the answer is inexact and they have changed the
 * way to it. */
static solve_identity identify(const file_sink *s, const delivery *out)
{
    const task *t = &out->task;
    const char *kernel = s->options->kernel ? s->options->kernel : "";
    const uint64_t way[] = {t->machine.gpu != NULL, out->forecast->eliminates, t->closure,
                            t->types.work, out->forecast->core_size};
    uint64_t hash = hash_bytes(s->writer.trailer, s->writer.trailer_bytes, s->options->work_type);
    hash = hash_scope(t->problem, hash_bytes(kernel, strlen(kernel), hash));
    hash += s->spool != NULL;
    return (solve_identity){hash_graph(t->problem),
                            hash_bytes(t->types.exact ? NULL : way, sizeof way, hash)};
}

/* The leader alone takes over what is there and claims the rest. */
static apsp_status prepare_file(file_sink *s, uint64_t matrix_bytes, const char *advice,
                                const work_context *context)
{
    const staged_file *file = s->room.file;
    bool found = false;
    if (s->options->resume) {
        TRY(journal_find(file, s->room.identity, &found, context->error));
        TRY(found ? journal_recover(&s->log, s->spool, context)
                  : staged_truncate(file, 0, context->error));
    }
    if (s->spool) /* the workspace must spare the rows that are there */
        s->room.matrix_offset = MAX(s->room.matrix_offset, round_up(spool_end(s->spool), PAGE));
    const uint64_t end =
        matrix_bytes ? s->room.matrix_offset + matrix_bytes
                     : result_bytes(&s->writer) + (s->resumable ? journal_bytes(&s->writer) : 0);
    TRY(staged_reserve(file, end, advice, context->error));
    return s->resumable ? journal_begin(&s->log, s->room.identity, context->error) : APSP_OK;
}

/* Rows must not go to a namesake of the leader's file, nor, from a rank that outlives the leader,
 * into the next run's result. The mark lies where the header will. */
static apsp_status share_file(file_sink *s, const ranks *all, failure *error)
{
    const uint64_t offset = RESULT_HEADER_BYTES - sizeof(uint64_t);
    uint64_t mark = 0;
    if (leads(all))
        s->lock = staged_invite(s->room.file, offset, &mark, error);
    TRY(ranks_copy_from_leader(all, &mark, sizeof mark, error));
    if (!leads(all))
        s->lock = staged_accept(s->room.file, offset, mark, error);
    TRY(ranks_copy_from_leader(all, s->writer.checksums, s->writer.rows * sizeof(uint64_t), error));
    TRY(all->open_file(s->room.file->partial_path, error));
    s->writer.ranks = all;
    return APSP_OK;
}

static apsp_status begin(sink *self, const delivery *out)
{
    file_sink *s = (file_sink *)self;
    const solve_options *options = s->options;
    failure *error = out->context->error;
    TRY(begin_result(s, &out->task, error));
    const double interval = fmin(SECONDS_BETWEEN_FLUSHES, options->checkpoint_seconds);
    TRY(journal_create(&s->log, &s->writer, interval, error));
    if (s->spool)
        TRY(spool_create(s->spool, &s->writer, interval, error));
    s->resumable = !self->needs.repeats_rows && worth_keeping(options, out);
    s->room = (workspace){s->room.file,
                          round_up(result_bytes(&s->writer) + journal_bytes(&s->writer), PAGE),
                          s->resumable ? options->checkpoint_seconds : INFINITY,
                          options->resume,
                          options->checkpoints_demanded,
                          s->resumable ? identify(s, out) : (solve_identity){0}};
    self->room = &s->room;
    self->finished = s->writer.checksums;
    TRY(ranks_copy_from_leader(options->ranks, &s->room.identity, sizeof s->room.identity, error));
    if (leads(options->ranks))
        TRY(prepare_file(s, (uint64_t)out->forecast->file_bytes,
                         out->task.problem->cost_count
                             ? ""
                             : "; --compact keeps every distance in far less, as a rule",
                         out->context));
    if (s->spool) {
        uint64_t start = s->room.matrix_offset + (uint64_t)out->forecast->file_bytes;
        TRY(ranks_copy_from_leader(options->ranks, &start, sizeof start, error));
        spool_seek(s->spool, start, options->ranks);
    }
    return options->ranks ? share_file(s, options->ranks, error) : APSP_OK;
}

static void seek(sink *self, uint32_t rows_before)
{
    journal_seek(&((file_sink *)self)->log, rows_before);
}

static apsp_status put(sink *self, uint32_t row, const void *answer, failure *error)
{
    file_sink *s = (file_sink *)self;
    const row_cells *some = answer;
    TRY(s->spool
            ? spool_put(s->spool, &s->writer, row, some->cells, some->columns, some->count, error)
            : result_put_row(&s->writer, row, answer, error));
    return s->resumable ? journal_note(&s->log, row, error) : APSP_OK;
}

static apsp_status finish(sink *self, const delivery *out)
{
    file_sink *s = (file_sink *)self;
    const ranks *all = s->writer.ranks;
    failure *error = out->context->error;
    if (s->spool && out->rows_delivered > 0)
        spool_flush(s->spool, &s->writer, error);
    if ((s->spool || failed(error)) && s->resumable && out->rows_delivered > 0)
        journal_flush(&s->log, &(failure){0});
    if (all) {
        ranks_agree(all, error);
        all->close_file(s->room.file->partial_path, s->room.file->sync && !failed(error), error);
        s->writer.ranks = NULL;
        if (s->spool)
            ranks_combine(all, (uint64_t *)s->spool->index,
                          s->writer.rows * (sizeof(spooled_row) / sizeof(uint64_t)), COMBINE_OR,
                          error);
        else
            ranks_combine(all, s->writer.checksums, s->writer.rows, COMBINE_OR, error);
    }
    staged_part(s->room.file, s->lock);
    if (!failed(error) && leads(all) && !s->spool) {
        if (s->resumable)
            journal_seal(s->room.file, s->room.identity);
        result_finish(&s->writer, error);
    }
    journal_free(&s->log);
    result_writer_free(&s->writer);
    return status_of(error);
}

file_sink sink_into_file(const staged_file *file, const solve_options *options)
{
    return (file_sink){
        {{.lends_file = true, .fills_memory = staged_is_in_memory(file), .label_copies = 2},
         put,
         .begin = begin,
         .finish = finish,
         .seek = seek},
        options,
        .room.file = file,
        .lock = -1};
}

/* The pairs' size is not known beforehand, so it cannot count against the memory on tmpfs. */
file_sink sink_into_spool(const staged_file *file, const solve_options *options, pair_spool *spool)
{
    file_sink s = sink_into_file(file, options);
    s.spool = spool;
    s.sink.needs.form = NEEDS_PAIRS;
    s.sink.needs.lends_file = !s.sink.needs.fills_memory || options->given_memory > 0;
    s.sink.needs.fills_memory = false;
    return s;
}
