#include "base/context.h"

#include "base/memory.h"
#include "base/team.h"

apsp_status report_progress(const work_context *context, const char *stage, double fraction)
{
    if (context->observer && !on_helper_thread() &&
        !context->observer(context->observer_state, stage, fraction))
        record_failure(context->error, APSP_ERR_CANCELLED, "cancelled");
    return status_of(context->error);
}

/* Every task changes `next`, so it has a cache line to itself. */
typedef struct {
    _Alignas(CACHE_LINE) size_t next;
    _Alignas(CACHE_LINE) const work_context *context;
    const char *stage;
    size_t count;
    parallel_task *task;
    void *state;
} shared_loop;

static void take_tasks(void *state, int worker)
{
    shared_loop *loop = state;
    const work_context *context = loop->context;
    while (!failed(context->error)) {
        const size_t index = __atomic_fetch_add(&loop->next, 1, __ATOMIC_RELAXED);
        if (index >= loop->count)
            return;
        loop->task(loop->state, worker, index);
        report_progress(context, loop->stage, (double)index / (double)loop->count);
    }
}

apsp_status run_in_parallel(const work_context *context, const char *stage, size_t count,
                            parallel_task *task, void *state)
{
    TRY(count > 0 ? report_progress(context, stage, 0) : APSP_OK);
    team_run((int)MIN((size_t)context->threads, count), take_tasks,
             &(shared_loop){0, context, stage, count, task, state});
    return status_of(context->error);
}
