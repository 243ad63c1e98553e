#include "io/readers/formats/parser_lock.h"

#include <pthread.h>

static pthread_mutex_t parsers_lock = PTHREAD_MUTEX_INITIALIZER;

void hold_foreign_parsers(void)
{
    pthread_mutex_lock(&parsers_lock);
}

void release_foreign_parsers(void)
{
    pthread_mutex_unlock(&parsers_lock);
}

/* At start-up: a fork already under way would miss handlers that a first reading registered. */
__attribute__((constructor)) static void make_forks_wait(void)
{
    pthread_atfork(hold_foreign_parsers, release_foreign_parsers, release_foreign_parsers);
}
