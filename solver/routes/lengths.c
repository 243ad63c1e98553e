#include "solver/routes/lengths.h"

#include "base/text.h"
#include "graphs/core/distance_unit.h"
#include "graphs/core/scale.h"
#include "solver/verify/route_checks.h"

enum { PAIRS_PER_TASK = 16 * MOST_MEASURED };

static distance_unit unit_of(const problem *p, const route_request *request)
{
    return (distance_unit){p->answer.exact, power_of_ten(p->answer.places),
                           weight_infinity(p->answer.exact), request->dtype};
}

static apsp_status refuse_distance(const problem *p, const route_request *request, size_t index,
                                   failure *error)
{
    return FAIL(error, APSP_ERR_INPUT,
                "--dtype %s cannot hold the distance from %s to %s; use --dtype auto",
                type_name(request->dtype),
                quote(labels_text(p->graph->labels, request->pairs[index][0])).text,
                quote(labels_text(p->graph->labels, request->pairs[index][1])).text);
}

apsp_status store_answer(const problem *p, const route_request *request, size_t index,
                         weight answer, failure *error)
{
    return store_distance(unit_of(p, request), answer, request->distances,
                          request->first_index + index)
               ? APSP_OK
               : refuse_distance(p, request, index, error);
}

typedef struct {
    const problem *problem;
    const route_request *request;
    router_set *routers;
    verifier *checker;
    failure *error;
} measuring;

static void measure_some(const measuring *m, prober *distances, size_t first, size_t count,
                         weight *answers)
{
    const problem *p = m->problem;
    const uint32_t(*pairs)[2] = m->request->pairs + first;
    uint32_t departing[MOST_MEASURED][2];
    for (size_t i = 0; p->departures && i < count; i++) {
        departing[i][0] = p->departures[pairs[i][0]];
        departing[i][1] = pairs[i][1];
    }
    distances->measure(distances, p->departures ? (const uint32_t(*)[2])departing : pairs, count,
                       answers);
    for (size_t i = 0; (p->shift.heights || p->has_cutoff) && i < count; i++)
        answers[i] = answer_between(p, pairs[i][0], pairs[i][1], answers[i]);
}

static void measure_task(void *state, int worker, size_t task)
{
    const measuring *m = state;
    const route_request *request = m->request;
    const router *mine = router_of(m->routers, worker, false, m->error);
    const distance_unit unit = unit_of(m->problem, request);
    const size_t end = MIN(request->count, (task + 1) * PAIRS_PER_TASK);
    for (size_t first = task * PAIRS_PER_TASK; mine && first < end; first += MOST_MEASURED) {
        const size_t count = MIN(MOST_MEASURED, end - first);
        weight answers[MOST_MEASURED];
        measure_some(m, mine->distances, first, count, answers);
        for (size_t i = 0; i < count; i++)
            if (!store_distance(unit, answers[i], request->distances,
                                request->first_index + first + i))
                refuse_distance(m->problem, request, first + i, m->error);
    }
}

static size_t pair_of_row(const measuring *m, size_t row)
{
    return row * m->request->count / m->checker->problem->sources.count;
}

static void verify_pair(void *state, int worker, size_t row)
{
    const measuring *m = state;
    const problem *rows = m->checker->problem;
    const size_t index = pair_of_row(m, row);
    const router *mine = router_of(m->routers, worker, false, m->error);
    weight answer, *expected = mine ? verifier_take_row(m->checker, (uint32_t)row, m->error) : NULL;
    if (!expected)
        return;
    measure_some(m, mine->distances, index, 1, &answer);
    verify_route(rows, (uint32_t)row, m->request->pairs[index][1],
                 answer.units == weight_infinity(rows->arcs.exact).units ? NULL : &answer, 0,
                 expected, m->error);
    free(expected);
}

static apsp_status verify_some(measuring *m, const work_context *team)
{
    uint32_t sources[MOST_ROWS_MEASURED];
    problem rows = *m->problem;
    rows.sources =
        (vertex_list){sources, (uint32_t)MIN(m->request->verify_rows, m->request->count)};
    if (verifier_choose(m->checker, &rows, rows.sources.count, m->error) == APSP_OK) {
        for (size_t row = 0; row < rows.sources.count; row++)
            sources[row] = m->request->pairs[pair_of_row(m, row)][0];
        run_in_parallel(team, "verifying", rows.sources.count, verify_pair, m);
    }
    verifier_free(m->checker);
    return status_of(m->error);
}

apsp_status measure_pairs(const problem *p, const route_request *request, router_set *routers,
                          verifier *checker, const work_context *context)
{
    const size_t tasks = divide_up(request->count, PAIRS_PER_TASK);
    const work_context team = with_threads(
        context,
        (int)fmax(1, fmin(fmin((double)tasks, INT32_MAX), request->memory / router_bytes(p))));
    measuring m = {p, request, routers, checker, context->error};
    TRY(routers_reserve(routers, team.threads, m.error));
    if (request->verify_rows > 0)
        TRY(verify_some(&m, &team));
    if (tasks > 1)
        return run_in_parallel(&team, "routing", tasks, measure_task, &m);
    measure_task(&m, 0, 0); /* too short to report on */
    return status_of(m.error);
}
