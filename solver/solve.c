#include "solver/solve.h"

#include "solver/verify.h"

static void verify_if_chosen(void *state, int worker, size_t index)
{
    (void)worker;
    delivery *out = state;
    const uint32_t row = (uint32_t)index;
    if (out->rows_to_verify[row] &&
        verify_tally(out->plan, out->early_rows, row, &out->statistics->rows[whole_row(out, row)],
                     out->context->error) == APSP_OK)
        __atomic_fetch_add(&out->rows_verified, 1, __ATOMIC_RELAXED);
}

static apsp_status run_method(delivery *out, solve_report *report)
{
    const plan *chosen = out->plan;
    const uint32_t rows = chosen->problem->sources.count;
    TRY(chosen->method->run(chosen, out, &report->kernel_seconds));
    if (out->rows_delivered != rows)
        return FAIL(out->context->error, APSP_ERR_VERIFICATION,
                    "verification failed: the %s kernel gave %u rows of %u", chosen->method->name,
                    out->rows_delivered, rows);
    return run_in_parallel(out->context, "verifying", out->statistics ? rows : 0, verify_if_chosen,
                           out);
}

/* The report is of all ranks: the slowest one's kernels, and everyone's verified rows. */
static apsp_status combine_reports(const ranks *all, solve_report *report, failure *error)
{
    uint64_t nanoseconds = (uint64_t)(1e9 * report->kernel_seconds),
             verified = report->rows_verified;
    TRY(ranks_combine(all, &nanoseconds, 1, COMBINE_MAX, error));
    TRY(ranks_combine(all, &verified, 1, COMBINE_SUM, error));
    report->kernel_seconds = 1e-9 * (double)nanoseconds;
    report->rows_verified = (uint32_t)verified;
    return APSP_OK;
}

apsp_status solve_share(const share *part, row_sink sink, statistics *totals,
                        const work_context *context, solve_report *report)
{
    *report = (solve_report){0};
    delivery out;
    if (delivery_create(&out, &part->plan, context) == APSP_OK && part->needed) {
        out.rows = part->rows;
        out.sink = sink;
        out.statistics = totals;
        run_method(&out, report);
    }
    report->rows_verified = out.rows_verified;
    delivery_free(&out);
    return combine_reports(part->plan.options.ranks, report, context->error);
}

static apsp_status solve_to(const plan *chosen, row_sink sink, statistics *totals,
                            const work_context *context, solve_report *report)
{
    share part;
    if (share_create(&part, chosen, NULL, context->error) == APSP_OK)
        solve_share(&part, sink, totals, context, report);
    share_free(&part);
    return status_of(context->error);
}

apsp_status solve_to_sink(const plan *chosen, row_sink sink, const work_context *context,
                          solve_report *report)
{
    return solve_to(chosen, sink, NULL, context, report);
}

apsp_status solve_to_statistics(const plan *chosen, statistics *totals, const work_context *context,
                                solve_report *report)
{
    TRY(statistics_create(totals, chosen, context));
    TRY(solve_to(chosen, (row_sink){0}, totals, context, report));
    return statistics_finish(totals, chosen->options.ranks, context->error);
}
