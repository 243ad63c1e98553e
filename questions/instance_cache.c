#include "questions/instance_cache.h"

#include <time.h>

#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/team.h"

/* A problem that was posed for a brief question is posed again with care after so many. */
enum { MOST_KEPT = 4, MOST_BRIEF_QUESTIONS = 64 };

typedef struct {
    instance solver;
    problem_scope scope;
    uint64_t questions;
    uint32_t process; /* a forked child cannot use its parent's GPU */
    struct {
        double measured_at;
        int given_threads, threads;
        uint64_t memory;
    } limits;
    uint32_t barred[];
} cached;

struct instance_cache {
    /* The process and the thread whose turn it is, or 0. A mutex could be neither abandoned on
     * cancelling nor told from one that a fork left locked. */
    uint64_t holder;
    cached *latest[MOST_KEPT]; /* the most recently used comes first */
};

instance_cache *cache_create(failure *error)
{
    return allocate_zeroed(1, sizeof(instance_cache), error);
}

static void drop(cached **k)
{
    if (*k)
        instance_free(&(*k)->solver);
    free(*k);
    *k = NULL;
}

void cache_clear(instance_cache *cache)
{
    const gpu_caller outer = gpu_enter();
    for (size_t i = 0; cache && i < MOST_KEPT; i++)
        drop(&cache->latest[i]);
    gpu_leave(outer);
}

void cache_free(instance_cache *cache)
{
    cache_clear(cache);
    free(cache);
}

bool cache_enter(instance_cache *cache, const call *c)
{
    const uint64_t me = (uint64_t)process_number() << 32 | thread_number();
    for (long nanoseconds = 20000;; nanoseconds = MIN(2 * nanoseconds, 2000000)) {
        uint64_t holder = 0;
        if (__atomic_compare_exchange_n(&cache->holder, &holder, me, false, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED))
            return true;
        if (holder == me || holder >> 32 != me >> 32 || on_helper_thread() ||
            report_progress(&c->context, NULL, 0) != APSP_OK)
            return false;
        nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
    }
}

static bool serves(cached *k, const settings *chosen)
{
    const problem_scope *a = &k->scope, *b = &chosen->scope;
    const solve_options *before = &k->solver.options, *now = &chosen->solving;
    return a->through_zones == b->through_zones && a->reversed == b->reversed &&
           a->skims == b->skims && a->routes == b->routes && a->loads == b->loads &&
           a->compact == b->compact && a->has_cutoff == b->has_cutoff &&
           (!a->has_cutoff || a->cutoff == b->cutoff) && a->barred.count == b->barred.count &&
           (a->barred.count == 0 ||
            memcmp(k->barred, b->barred.vertices, a->barred.count * sizeof *k->barred) == 0) &&
           (!a->brief || (b->brief && k->questions < MOST_BRIEF_QUESTIONS)) &&
           before->gpu_index == now->gpu_index && before->given_memory == now->given_memory &&
           before->device_memory == now->device_memory &&
           (k->process == process_number() || !*k->solver.planner.known.gpu.name) &&
           instance_adopt(&k->solver, now);
}

static cached *keep_new(const settings *chosen, failure *error)
{
    const vertex_list barred = chosen->scope.barred;
    cached *k = allocate_zeroed(1, sizeof *k + barred.count * sizeof *k->barred, error);
    if (!k)
        return NULL;
    k->solver.options = chosen->solving;
    k->scope = chosen->scope;
    if (barred.count > 0)
        memcpy(k->barred, barred.vertices, barred.count * sizeof *k->barred);
    return k;
}

/* Under a named cap the others all go. Otherwise they may keep a quarter of each memory. */
static void make_room(instance_cache *cache, const solve_options *options)
{
    double host = 0, device = 0;
    for (size_t i = 1; i < MOST_KEPT; i++) {
        if (!cache->latest[i])
            continue;
        const instance *other = &cache->latest[i]->solver;
        host += instance_holdings(other).host_bytes;
        device += instance_holdings(other).device_bytes;
        if (options->given_memory || options->device_memory || 4 * host > (double)options->memory ||
            4 * device > (double)other->planner.known.gpu.free_bytes)
            drop(&cache->latest[i]);
    }
}

/* Asking the machine takes as long as a small question, so its answer is kept for a second. */
static void take_limits(cached *k, call *c)
{
    const solve_options *asked = &c->chosen.solving;
    const bool posed = k->solver.problem.graph;
    if (!posed || k->limits.given_threads != asked->given_threads ||
        clock_seconds() - k->limits.measured_at > 1) {
        call_use_machine(c);
        /* The machine no longer counts as free what the instance holds. */
        const double held =
            posed && !asked->given_memory ? instance_holdings(&k->solver).host_bytes : 0;
        k->limits.measured_at = clock_seconds();
        k->limits.given_threads = asked->given_threads;
        k->limits.threads = asked->threads;
        k->limits.memory = asked->memory + (uint64_t)held;
    }
    set_limits(&c->chosen, c->context.threads = k->limits.threads, k->limits.memory);
    k->solver.options = *asked;
}

instance *cache_take(instance_cache *cache, call *c, bool tiny)
{
    c->chosen.solving.spares_verifying = !c->options->values[OPTION_VERIFY];
    size_t place = 0;
    while (place < MOST_KEPT && !(cache->latest[place] && serves(cache->latest[place], &c->chosen)))
        place++;
    const bool found = place < MOST_KEPT;
    cached *k = found ? cache->latest[place] : keep_new(&c->chosen, c->context.error);
    if (!k)
        return NULL;
    if (!found) {
        for (place = 0; place < MOST_KEPT - 1 && cache->latest[place];)
            place++;
        drop(&cache->latest[place]);
    }
    for (; place > 0; place--)
        cache->latest[place] = cache->latest[place - 1];
    cache->latest[0] = k;
    k->process = process_number();
    k->questions++;
    if (!tiny)
        take_limits(k, c);
    make_room(cache, &k->solver.options);
    return &k->solver;
}

void cache_leave(instance_cache *cache, instance *taken, bool posed)
{
    if (taken && posed)
        instance_rest(taken);
    else if (taken)
        drop(&cache->latest[0]);
    __atomic_store_n(&cache->holder, 0, __ATOMIC_RELEASE);
}
