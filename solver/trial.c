#include "solver/trial.h"

#include "base/clock.h"
#include "base/memory.h"
#include <float.h>

/* A forecast stands unless it is off by this factor, since no trial corrects the other engines for
 * a machine that is merely slow. */
static const double OVERRULING_FACTOR = 2;

static const double LEAST_SECONDS = 0.5; /* of a solve that is worth any trial */

typedef struct {
    const method *way;
    task task;         /* the whole question on one thread, with its rows thrown away */
    forecast expected; /* of that task */
    const instance *solver;
    uint32_t *order; /* the rows as the method would batch them */
    void *prepared;
} trial;

static apsp_status discard_cells(void *state, int worker, uint32_t row, row_cells some)
{
    (void)state, (void)worker, (void)row, (void)some;
    return APSP_OK;
}

static delivery delivery_of(const trial *t, solve_report *report, const work_context *context)
{
    return (delivery){t->task, &t->expected, context, .report = report, .skimmer = discard_cells};
}

/* Gives the time of the batch that lies a `share` of the way through, over its forecast. */
static double time_batch(const trial *t, double share, const work_context *context)
{
    const problem *whole = t->task.problem;
    const uint32_t count = t->expected.batch_rows, batches = whole->sources.count / count,
                   batch = (uint32_t)(share * batches);
    uint32_t *rows = allocate(count, 2 * sizeof *rows, context->error);
    load_sums sums = {0};
    double pace = 1;
    if (rows && (!whole->loads ||
                 load_sums_create(&sums, whole, &t->solver->trips, context->error) == APSP_OK)) {
        problem some = *whole;
        some.sources = (vertex_list){rows + count, count};
        for (uint32_t i = 0; i < count; i++) {
            rows[i] = t->order ? t->order[batch * count + i] : i * batches + batch;
            rows[count + i] = listed_vertex(whole->sources, rows[i]);
        }
        delivery out = delivery_of(t, &(solve_report){0}, context);
        out.task.problem = &some;
        out.rows = rows;
        out.loads = &sums;
        const double started = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        t->way->rows(t->prepared, &out);
        pace = (seconds_on(CLOCK_THREAD_CPUTIME_ID) - started) / t->expected.batch_seconds;
    }
    free(sums.arcs);
    free(rows);
    return pace;
}

static bool overrules(double pace)
{
    return pace > OVERRULING_FACTOR || pace < 1 / OVERRULING_FACTOR;
}

/* One batch may be unlike the others, so a second is timed before a forecast is overruled. */
static double find_pace(trial *t, const work_context *context)
{
    failure *error = context->error;
    const method *way = t->way;
    if (way->order &&
        (t->order = allocate(t->task.problem->sources.count, sizeof *t->order, error)))
        way->order(&t->task, t->order, error);
    if (way->prepare && !failed(error) &&
        (t->prepared = allocate_zeroed(1, way->prepared_bytes, error))) {
        delivery out = delivery_of(t, &(solve_report){0}, context);
        way->prepare(t->prepared, &out);
    }
    const double first = failed(error) ? 1 : time_batch(t, 1.0 / 3, context),
                 second = overrules(first) ? time_batch(t, 2.0 / 3, context) : first;
    if (t->prepared)
        way->release(t->prepared);
    free(t->prepared);
    free(t->order);
    return (first + second) / 2;
}

static trial trial_of(const instance *in, const plan *c)
{
    trial t = {c->method, c->task, .solver = in};
    t.task.machine.threads = 1;
    if (!t.task.problem->loads)
        t.task.needs = (sink_needs){NEEDS_PAIRS, .nearest = c->task.needs.nearest};
    t.expected = c->method->size(&t.task);
    return t;
}

/* Whether the candidate might prove to be the quickest, and a trial would cost little. */
static bool is_worth_trying(const instance *in, const plan *c)
{
    enum { TRIALS_PER_SOLVE = 50, DOUBT = 3 };
    const double leader = seconds_with_start(&in->plan);
    const forecast *f = &c->forecast;
    return f->batch_rows > 0 && f->batch_rows <= c->task.problem->sources.count / 2 &&
           f->seconds < DOUBT * leader &&
           TRIALS_PER_SOLVE * (f->batch_seconds + f->setup_seconds) < leader &&
           f->host_bytes + in->planner.known.prepared.forecast.host_bytes +
                   in->plan.forecast.host_bytes <=
               (double)in->options.memory;
}

/* Zeroed if there is none. */
static plan next_to_try(const instance *in, const double paces[MOST_ENGINES])
{
    const planning *known = &in->planner.known;
    EACH_ENGINE_FOR (e, purpose_of(known)) {
        if (e->on_gpu || paces[e - ENGINES] > 0 || !may_run(known, e, &(failure){0}))
            continue;
        const plan c = make_candidate(known, e);
        if (is_worth_trying(in, &c))
            return c;
    }
    return (plan){0};
}

/* Once one forecast is overruled, all the searches that were timed are compared by their times. */
apsp_status try_searches(instance *in, const work_context *context)
{
    const solve_options *options = &in->planner.known.options;
    /* The last digits of inexact distances vary by kernel, and must not vary with the clock. */
    if (options->kernel || options->ranks || !in->plan.task.types.exact ||
        seconds_with_start(&in->plan) < LEAST_SECONDS)
        return APSP_OK;
    const work_context alone = with_threads(context, 1);
    double paces[MOST_ENGINES] = {0};
    bool overruled = false;
    for (plan c; (c = next_to_try(in, paces)).engine;) {
        trial t = trial_of(in, &c);
        overruled |=
            overrules(paces[c.engine - ENGINES] = fmax(find_pace(&t, &alone), DBL_EPSILON));
        TRY(status_of(context->error));
        if (overruled)
            TRY(planner_overrule(&in->planner, paces, &in->checker, context, &in->plan));
    }
    return APSP_OK;
}
