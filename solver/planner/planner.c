/* Facts are learnt a step at a time, and after each the choice is made again. */
#include "solver/planner/planner.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/machine.h"

void planner_foresee(planner *state, const solve_options *options, uint32_t dense_size,
                     double pairs)
{
    enum { SWEPT_BYTES_PER_PAIR = 16 }; /* at the least */
    bool allowed = false;
    EACH_ENGINE (e)
        allowed |= e->on_gpu && engine_allowed(e, options);
    const gpu_device gpu = presumed_gpu();
    const machine_profile speeds = speeds_for(options, &gpu);
    const double n = dense_size,
                 least_seconds = fmax(n * n * n / speeds.cpu_tiled[TYPE_U16],
                                      pairs * SWEPT_BYTES_PER_PAIR / speeds.cpu_sweep_u16);
    if (options->device == DEVICE_CUDA ||
        (allowed && least_seconds / options->threads > speeds.gpu_start_seconds))
        start_gpu_early(&state->early_start, options);
}

static bool gpu_is_presumed(const planning *known)
{
    return !*known->gpu.name && !failed(&known->gpu_absence);
}

static void find_speeds(planning *known)
{
    known->speeds = speeds_for(&known->options, &known->gpu);
    if (!gpu_is_presumed(known))
        known->speeds.gpu_start_seconds = 0;
}

static void start_gpu(planning *known)
{
    gpu_device gpu;
    if (gpu_open(known->options.gpu_index, &gpu, &known->gpu_absence) == APSP_OK)
        known->gpu = gpu;
    snprintf(known->gpu_hindrance.text, sizeof known->gpu_hindrance.text, "%s", gpu.hindrance);
    find_speeds(known);
}

/* Hides CUDA's start behind the learning, if the CPU's kernels look like taking longer than it. */
static void start_gpu_early_if_likely(planner *state)
{
    const planning *known = &state->known;
    if (known->options.device == DEVICE_AUTO && gpu_is_presumed(known) &&
        best_candidate(known, false).forecast.kernel_seconds > known->speeds.gpu_start_seconds)
        start_gpu_early(&state->early_start, &known->options);
}

static contest contest_for(const planning *known, const plan *c, const plan *leader)
{
    const bool contends =
        memory_share(known, leader) > 1 || price(known, c) <= price(known, leader);
    return (contest){memory_share(known, c) > 1, contends,
                     seconds_with_start(leader) - seconds_to_start(c)};
}

static missing_fact fact_wanted_by(const planning *known, const plan *c, const plan *leader)
{
    const contest now = contest_for(known, c, leader);
    return c->method->wants ? c->method->wants(&c->task, &now) : FACT_NONE;
}

static void verify_meanwhile(const planning *known, verifier *checker, const work_context *context)
{
    if (context->threads > 1 && rank_count(known->options.ranks) == 1 && checker->chosen)
        verifier_start_early(checker, 1 + context->threads / 8);
}

static apsp_status learn(planner *state, const plan *c, const plan *leader, verifier *checker,
                         const work_context *context)
{
    planning *known = &state->known;
    const double started = clock_seconds();
    const contest now = contest_for(known, c, leader);
    if (known->prepared.method == c->method)
        known->preparation_is_stale = true;
    start_gpu_early_if_likely(state);
    verify_meanwhile(known, checker, context);
    struct learnt_facts *own = &known->knowledge[knowledge_index(known, c->method)];
    own->method = c->method;
    if (c->method->learn(&own->facts, &c->task, &now, context) != APSP_OK && own->facts) {
        c->method->forget(own->facts, true);
        own->facts = NULL;
    }
    state->learning_seconds += clock_seconds() - started;
    return status_of(context->error);
}

/* The leader learns first. Once it has, another engine may still have a fact worth finding out. */
static plan find_learner(const planning *known, const plan *leader)
{
    if (fact_wanted_by(known, leader, leader) == FACT_DECISIVE)
        return *leader;
    EACH_ENGINE_FOR (e, purpose_of(known)) {
        if (!method_for(e, purpose_of(known))->wants ||
            (e->on_gpu && failed(&known->gpu_absence)) || !may_run(known, e, &(failure){0}))
            continue;
        const plan c = make_candidate(known, e);
        if (fact_wanted_by(known, &c, leader) == FACT_DECISIVE)
            return c;
    }
    return *leader;
}

static apsp_status choose(planner *state, verifier *checker, const work_context *context,
                          plan *chosen)
{
    planning *known = &state->known;
    for (;;) {
        *chosen = best_candidate(known, !failed(&known->gpu_absence));
        if (!chosen->engine)
            return FAIL(context->error, APSP_ERR_MACHINE, "%s", known->gpu_absence.message);
        const plan learner = find_learner(known, chosen);
        const missing_fact next = fact_wanted_by(known, &learner, chosen);
        const bool needs_gpu = chosen->engine->on_gpu && gpu_is_presumed(known);
        if (needs_gpu && gpu_support_built())
            verify_meanwhile(known, checker, context);
        /* A detail overlaps CUDA's start, but is wasted if there proves to be no GPU. */
        const bool gpu_is_starting = known->options.device == DEVICE_CUDA ||
                                     background_is_running(&state->early_start, false);
        if (next == FACT_DECISIVE || (next == FACT_DETAIL && (!needs_gpu || gpu_is_starting)))
            TRY(learn(state, &learner, chosen, checker, context));
        else if (needs_gpu)
            start_gpu(known);
        else
            return APSP_OK;
    }
}

/* Chooses again as if the GPU worked and had memory to spare. One that did not open is presumed to
 * be a fast one, with its start still to pay. */
static void explain_unused_gpu(planner *state, const plan *chosen)
{
    const planning *known = &state->known;
    const bool bounded = !gpu_is_presumed(known) || known->options.device_memory > 0;
    if (chosen->engine->on_gpu || known->options.device != DEVICE_AUTO || !bounded ||
        !machine_has_nvidia_card())
        return;
    planning ideal = *known;
    ideal.gpu_absence.status = APSP_OK;
    ideal.gpu.free_bytes = UINT64_MAX;
    ideal.options.device_memory = 0;
    find_speeds(&ideal);
    const plan best = best_candidate(&ideal, true);
    if (!best.engine->on_gpu)
        return;
    const double room = device_budget(&known->options, &known->gpu);
    if (!gpu_support_built())
        state->gpu_unused = (short_text){"built without CUDA"};
    else if (failed(&known->gpu_absence))
        state->gpu_unused = known->gpu_hindrance;
    else if (best.forecast.device_bytes > room)
        snprintf(state->gpu_unused.text, sizeof state->gpu_unused.text,
                 "too little memory: the %s kernel would use %.16s of it, and may have %.16s",
                 best.engine->name, format_bytes(best.forecast.device_bytes).text,
                 format_bytes(room).text);
}

static apsp_status check_any_may_run(const planning *known, failure *error)
{
    failure refusal = {0};
    TRY(check_kernel_choice(&known->options, purpose_of(known), error));
    EACH_ENGINE_FOR (e, purpose_of(known))
        if (may_run(known, e, &refusal))
            return APSP_OK;
    return FAIL(error, APSP_ERR_INPUT, "%s", refusal.message);
}

static apsp_status take_question(planning *known, const problem *p, const solve_options *options,
                                 sink_needs needs, failure *error)
{
    known->problem = p;
    known->options = *options;
    known->needs = needs;
    memset(known->paces, 0, sizeof known->paces);
    /* A cap that is named leaves out files, wherever they are. */
    known->needs.fills_memory &= options->given_memory == 0;
    known->needs.lends_file &= !known->needs.fills_memory;
    if (!*known->gpu.name)
        known->gpu = presumed_gpu();
    find_speeds(known);
    TRY(check_any_may_run(known, error));
    TRY(choose_dtype(known->problem, options->dtype, &known->dtype, error));
    /* Only a dtype that was asked for accepts rounding. */
    return check_work_type(known->problem, options->work_type, options->dtype, error);
}

double planner_guess(planner *state, const problem *p, const solve_options *options,
                     sink_needs needs)
{
    planning *known = &state->known;
    if (take_question(known, p, options, needs, &(failure){0}) != APSP_OK)
        return 0;
    const plan best = best_candidate(known, !failed(&known->gpu_absence));
    return best.engine ? seconds_with_start(&best) : 0;
}

static apsp_status settle_choice(planner *state, verifier *checker, const work_context *context,
                                 plan *chosen)
{
    *state->gpu_unused.text = '\0';
    const apsp_status status = choose(state, checker, context, chosen);
    if (status == APSP_OK)
        explain_unused_gpu(state, chosen);
    planner_forget(state, false);
    return status == APSP_OK ? check_fit(&state->known, chosen, context->error) : status;
}

apsp_status planner_choose(planner *state, const problem *p, const solve_options *options,
                           sink_needs needs, verifier *checker, const work_context *context,
                           plan *chosen)
{
    *chosen = (plan){0};
    state->learning_seconds = 0;
    TRY(take_question(&state->known, p, options, needs, context->error));
    return settle_choice(state, checker, context, chosen);
}

apsp_status planner_overrule(planner *state, const double paces[MOST_ENGINES], verifier *checker,
                             const work_context *context, plan *chosen)
{
    memcpy(state->known.paces, paces, sizeof state->known.paces);
    return settle_choice(state, checker, context, chosen);
}

void planner_assess(planner *state, assessment each[MOST_ENGINES])
{
    planning *known = &state->known;
    const double start_seconds = known->speeds.gpu_start_seconds;
    if (known->options.device == DEVICE_CPU)
        record_failure(&known->gpu_absence, APSP_ERR_INPUT, "--device cpu leaves the GPU alone");
    else if (gpu_is_presumed(known))
        start_gpu(known);
    /* A solve would still have to pay for the start that was made only to look. */
    known->speeds.gpu_start_seconds = start_seconds;
    EACH_ENGINE_FOR (e, purpose_of(known)) {
        const method *way = method_for(e, purpose_of(known));
        assessment *a = &each[e - ENGINES];
        *a = (assessment){.plan.engine = e, .allowed = may_run(known, e, &(failure){0})};
        if (way->accepts && way->accepts(known->problem, &a->obstacle) != APSP_OK)
            continue;
        if (e->on_gpu && failed(&known->gpu_absence)) {
            a->obstacle = known->gpu_absence;
            continue;
        }
        a->has_forecast = true;
        a->plan = make_candidate(known, e);
        a->plan.forecast.seconds = seconds_with_start(&a->plan);
        check_fit(known, &a->plan, &a->obstacle);
    }
}

void planner_forget(planner *state, bool all)
{
    for (struct learnt_facts *each = state->known.knowledge; each->method; each++) {
        if (each->facts)
            each->method->forget(each->facts, all);
        if (all)
            each->facts = NULL;
    }
}
