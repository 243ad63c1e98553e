#include "base/context.h"

#include <omp.h>

apsp_status report_progress(const work_context *context, const char *stage, double fraction)
{
    if (context->observer && omp_get_thread_num() == 0 &&
        !context->observer(context->observer_state, stage, fraction))
        record_failure(context->error, APSP_ERR_CANCELLED, "cancelled");
    return status_of(context->error);
}

apsp_status run_in_parallel(const work_context *context, const char *stage, size_t count,
                            parallel_task *task, void *state)
{
    size_t next = 0;
#pragma omp parallel num_threads(context->threads) if (count > 1)
    while (!failed(context->error)) {
        const size_t index = __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED);
        if (index >= count)
            break;
        if (stage)
            report_progress(context, stage, (double)index / (double)count);
        task(state, omp_get_thread_num(), index);
    }
    return status_of(context->error);
}
