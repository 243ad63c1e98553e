#include "solver/planner/candidate.h"

#include "base/text.h"

size_t knowledge_index(const planning *known, const method *way)
{
    size_t i = 0;
    while (known->knowledge[i].method && known->knowledge[i].method != way)
        i++;
    return i;
}

bool may_run(const planning *known, const engine *e, failure *refusal)
{
    const method *way = method_for(e, purpose_of(known));
    return engine_allowed(e, &known->options) &&
           (!way->accepts || way->accepts(known->problem, refusal) == APSP_OK);
}

/* A matrix that was closed in an output file went with it. */
bool is_prepared(const planning *known, const plan *c)
{
    const plan *held = &known->prepared;
    return held->engine == c->engine && held->method == c->method && !known->preparation_is_stale &&
           held->task.machine.threads == c->task.machine.threads &&
           held->task.types.work == c->task.types.work &&
           held->forecast.streamed == c->forecast.streamed && held->forecast.file_bytes == 0 &&
           c->forecast.file_bytes == 0;
}

static plan candidate_by(const planning *known, const engine *e, const method *way)
{
    const problem *p = known->problem;
    const solve_options *options = &known->options;
    const gpu_device *gpu = e->on_gpu ? &known->gpu : NULL;
    const bool may_round = type_is_float(options->dtype) && known->needs.form != NEEDS_TALLIES;
    plan c = {
        e, way,
        .task = {p,
                 known->needs,
                 options->verify_rows,
                 choose_arithmetic(p, options->work_type, known->dtype, may_round,
                                   !gpu || gpu->fast_u16, !gpu || gpu->fast_f64),
                 {gpu, options->isa, options->threads, (double)options->memory - problem_bytes(p),
                  device_budget(options, &known->gpu), options->ranks, &known->speeds,
                  options->orders},
                 e->closure,
                 e->breadth_first,
                 method_for(e, purpose_of(known)),
                 known->knowledge[knowledge_index(known, way)].facts}};
    if (way->work_type)
        c.task.types.work = way->work_type(&c.task);
    c.forecast = way->size(&c.task);
    c.forecast.host_bytes += problem_bytes(p);
    const double pace = known->paces[e - ENGINES];
    if (pace > 0 && c.forecast.batch_rows > 0) {
        c.forecast.seconds = fmax(c.forecast.setup_seconds,
                                  c.forecast.seconds + (pace - 1) * c.forecast.kernel_seconds);
        c.forecast.kernel_seconds *= pace;
    }
    if (is_prepared(known, &c)) {
        c.forecast.seconds -= c.forecast.setup_seconds;
        c.forecast.kernel_seconds -= c.forecast.setup_kernel_seconds;
    }
    return c;
}

double memory_share(const planning *known, const plan *c)
{
    return fmax(c->forecast.host_bytes / (double)known->options.memory,
                c->engine->on_gpu ? c->forecast.device_bytes / c->task.machine.device_memory : 0);
}

double seconds_to_start(const plan *c)
{
    return c->engine->on_gpu ? c->task.machine.speeds->gpu_start_seconds : 0;
}

double seconds_with_start(const plan *c)
{
    return c->forecast.seconds + seconds_to_start(c);
}

/* Rent or buy: what is paid only once is taken as paid for by the time spent doing without it. So a
 * run of small questions takes at most about twice as long as if its length had been known. */
double price(const planning *known, const plan *c)
{
    const double once = seconds_with_start(c) - c->forecast.seconds +
                        (is_prepared(known, c) ? 0 : c->forecast.setup_seconds);
    return seconds_with_start(c) - fmin(once, known->savings);
}

/* Where neither fits, the one that comes closer makes the more useful refusal. */
static bool better(const planning *known, const plan *a, const plan *b)
{
    if (memory_share(known, a) > 1 || memory_share(known, b) > 1)
        return memory_share(known, a) < memory_share(known, b);
    return price(known, a) < price(known, b);
}

plan make_candidate(const planning *known, const engine *e)
{
    const plan usual = candidate_by(known, e, method_for(e, purpose_of(known)));
    const method *way = usual.method->alternative ? usual.method->alternative(&usual.task) : NULL;
    if (!way)
        return usual;
    const plan other = candidate_by(known, e, way);
    return better(known, &other, &usual) ? other : usual;
}

plan best_candidate(const planning *known, bool with_gpu)
{
    plan best = {0};
    failure refusal = {0};
    EACH_ENGINE_FOR (e, purpose_of(known)) {
        if ((e->on_gpu && !with_gpu) || !may_run(known, e, &refusal))
            continue;
        const plan c = make_candidate(known, e);
        if (!best.engine || better(known, &c, &best))
            best = c;
    }
    return best;
}

apsp_status check_fit(const planning *known, const plan *c, failure *error)
{
    const bool host = c->forecast.host_bytes > (double)known->options.memory;
    if (memory_share(known, c) <= 1)
        return APSP_OK;
    return FAIL(
        error, APSP_ERR_MACHINE,
        "the %s kernel needs %s%s of %smemory for %u vertices, but only %s is available (%s)%s",
        c->engine->name, c->forecast.optimistic ? "at least " : "",
        format_bytes(host ? c->forecast.host_bytes : c->forecast.device_bytes).text,
        host ? "" : "GPU ", known->problem->graph->arcs.vertex_count,
        format_bytes(host ? (double)known->options.memory : c->task.machine.device_memory).text,
        host ? "--memory" : "--device-memory",
        host && known->needs.fills_memory
            ? "; that counts the output, since tmpfs is memory: put it on a disk"
            : "");
}
