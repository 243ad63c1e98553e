/* What machine.h declares and any POSIX system can answer. The rest is in linux.c. */
#include "base/machine.h"

#include <pthread.h>
#include <unistd.h>

static uint32_t process;

static void note_process(void)
{
    process = (uint32_t)getpid();
}

static void follow_forks(void)
{
    if (pthread_atfork(NULL, NULL, note_process) == 0)
        note_process();
}

uint32_t process_number(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, follow_forks);
    return process ? process : (uint32_t)getpid();
}

uint32_t thread_number(void)
{
    static uint32_t threads;
    static _Thread_local uint32_t number;
    while (number == 0)
        number = __atomic_add_fetch(&threads, 1, __ATOMIC_RELAXED);
    return number;
}
