#include "base/team.h"

#include <pthread.h>
#include <sched.h>

#include "base/clock.h"
#include "base/memory.h"

/* The leader offers work, and takes the offer back from a helper that is too late to accept it. So
 * it never waits for a thread that has yet to wake or to get a core. */
typedef enum { IDLE, OFFERED, WORKING, DISMISSED } helper_phase;

typedef struct helper {
    _Alignas(CACHE_LINE) helper_phase phase;
    int sleepers;
    team_work *work;
    void *state;
    int worker;
    struct helper *next;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} helper;

static _Thread_local helper *helpers;
static _Thread_local bool is_helper, is_leading;

/* Only for its destructor. */
static pthread_key_t leader_key;
static bool has_leader_key;

static helper_phase phase_of(const helper *h)
{
    return __atomic_load_n(&h->phase, __ATOMIC_SEQ_CST);
}

static bool change_phase(helper *h, helper_phase from, helper_phase to)
{
    return __atomic_compare_exchange_n(&h->phase, &from, to, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
}

static void announce(helper *h, helper_phase phase)
{
    __atomic_store_n(&h->phase, phase, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&h->sleepers, __ATOMIC_SEQ_CST) > 0) {
        pthread_mutex_lock(&h->lock);
        pthread_cond_broadcast(&h->changed);
        pthread_mutex_unlock(&h->lock);
    }
}

/* The loops of a blocked closure follow each other sooner than a sleeper wakes. */
static bool ends_soon(const helper *h, helper_phase phase)
{
    enum { LOOKS_BETWEEN_YIELDS = 4096 };
    const double patience = 1e-3, started = clock_seconds();
    do {
        for (int look = 0; look < LOOKS_BETWEEN_YIELDS; look++)
            if (phase_of(h) != phase)
                return true;
        sched_yield();
    } while (clock_seconds() - started < patience);
    return false;
}

static void wait_out(helper *h, helper_phase phase)
{
    if (phase_of(h) != phase || ends_soon(h, phase))
        return;
    pthread_mutex_lock(&h->lock);
    __atomic_fetch_add(&h->sleepers, 1, __ATOMIC_SEQ_CST);
    while (phase_of(h) == phase)
        pthread_cond_wait(&h->changed, &h->lock);
    __atomic_fetch_sub(&h->sleepers, 1, __ATOMIC_SEQ_CST);
    pthread_mutex_unlock(&h->lock);
}

static void *help(void *self)
{
    helper *h = self;
    is_helper = true;
    while (phase_of(h) != DISMISSED) {
        wait_out(h, IDLE);
        if (change_phase(h, OFFERED, WORKING)) {
            h->work(h->state, h->worker);
            announce(h, IDLE);
        }
    }
    return NULL;
}

static void dismiss_at_thread_end(void *unused)
{
    (void)unused;
    team_dismiss();
}

static void create_leader_key(void)
{
    has_leader_key = pthread_key_create(&leader_key, dismiss_at_thread_end) == 0;
}

static helper *recruit(int worker)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_leader_key);
    if (!has_leader_key || pthread_setspecific(leader_key, &leader_key) != 0)
        return NULL;
    helper *h = allocate_aligned(1, sizeof *h, &(failure){0});
    if (!h)
        return NULL;
    *h = (helper){
        .worker = worker, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&h->thread, NULL, help, h) == 0)
        return h;
    free(h);
    return NULL;
}

static void offer(int size, team_work *work, void *state)
{
    helper **link = &helpers;
    for (int worker = 1; worker < size; worker++) {
        if (!*link)
            *link = recruit(worker);
        helper *h = *link;
        if (!h)
            return;
        h->work = work;
        h->state = state;
        announce(h, OFFERED);
        link = &h->next;
    }
}

void team_run(int size, team_work *work, void *state)
{
    if (size <= 1 || is_helper || is_leading) {
        work(state, 0);
        return;
    }
    is_leading = true;
    offer(size, work, state);
    work(state, 0);
    for (helper *h = helpers; h && h->worker < size; h = h->next)
        if (!change_phase(h, OFFERED, IDLE))
            wait_out(h, WORKING);
    is_leading = false;
}

void team_dismiss(void)
{
    if (is_leading || !helpers)
        return;
    for (helper *h = helpers; h; h = h->next)
        announce(h, DISMISSED);
    while (helpers) {
        helper *h = helpers;
        helpers = h->next;
        pthread_join(h->thread, NULL);
        free(h);
    }
    pthread_setspecific(leader_key, NULL);
}

bool on_helper_thread(void)
{
    return is_helper;
}
