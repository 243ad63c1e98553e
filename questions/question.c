#include "questions/question.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#define ADDRESS(name) &(name),
const question *const QUESTIONS[] = {EACH_QUESTION(ADDRESS) NULL};

bool synopsis_takes(const synopsis *about, option which)
{
    for (size_t i = 0; i < MOST_OWN_OPTIONS; i++)
        if (about->own[i] == which)
            return true;
    return OPTIONS[which].traits & (about->groups | OF_COMMANDS);
}

void add_column(answer_table *table, const char *name, column_kind kind, const void *cells)
{
    table->columns[table->column_count++] = (answer_column){name, kind, .cells = cells};
}

void answer_free(answer *found)
{
    if (!found)
        return;
    for (size_t i = 0; i < COUNT_OF(found->blocks); i++)
        free(found->blocks[i]);
    if (found->free_more)
        found->free_more(found);
    free(found->json);
    free(found);
}

static apsp_status write_json(const job *j, double started, answer *found)
{
    found->json = finished_json(j->solver, j->call->options->values[OPTION_DEVICE],
                                clock_seconds() - started, json_incref(j->figures));
    return found->json ? APSP_OK
                       : FAIL(j->call->context.error, APSP_ERR_MACHINE,
                              "out of memory while writing the JSON");
}

static apsp_status answer_job(const question *asked, job *j, const apsp_graph *g, answer *found)
{
    const double started = clock_seconds();
    TRY(asked->configure(j));
    TRY(job_take_graph(j, g));
    if (job_is_empty(j))
        return FAIL(j->call->context.error, APSP_ERR_INPUT,
                    "this question needs at least one source and one target");
    TRY(asked->plan(j, found));
    TRY(asked->run(j, found));
    return write_json(j, started, found);
}

apsp_status ask_within(call *c, const question *asked, const apsp_graph *g, question_input input,
                       answer **found)
{
    job j = {c, .input = input};
    answer *made = *found = allocate_zeroed(1, asked->answer_bytes, &c->error);
    if (made) {
        made->shown = (char *)made + asked->shown_offset;
        if (!failed(&c->error))
            answer_job(asked, &j, g, made);
        asked->release(made);
        memcpy((char *)made + asked->json_offset, &made->json, sizeof made->json);
    }
    job_free(&j);
    if (failed(&c->error)) {
        answer_free(made);
        *found = NULL;
    }
    return status_of(&c->error);
}

static apsp_status ask(const question *asked, const apsp_graph *g, const apsp_options *options,
                       question_input input, answer **found, apsp_error *error)
{
    call c;
    call_begin(&c, options);
    ask_within(&c, asked, g, input, found);
    return call_end(&c, error);
}

apsp_status ask_for(void *shown, const char *argument, const question *asked, const apsp_graph *g,
                    const apsp_options *options, question_input input, apsp_error *error)
{
    if (!shown) {
        failure cause = {0};
        record_failure(&cause, APSP_ERR_INPUT, "the argument `%s` is NULL", argument);
        return explain(&cause, error);
    }
    answer *found;
    const apsp_status status = ask(asked, g, options, input, &found, error);
    const void *own = found ? found->shown : NULL;
    memcpy(shown, &own, sizeof own);
    return status;
}

apsp_status ask_by_name(const char *name, const apsp_graph *g, const apsp_options *options,
                        question_input input, answer **found, apsp_error *error)
{
    for (const question *const *each = QUESTIONS; *each; each++)
        if (strcmp((*each)->about.name + strlen("apsp "), name) == 0)
            return ask(*each, g, options, input, found, error);
    failure cause = {0};
    record_failure(&cause, APSP_ERR_INPUT, "there is no question %s", quote(name).text);
    return explain(&cause, error);
}
