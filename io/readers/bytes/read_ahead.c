#include "io/readers/bytes/read_ahead.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    apsp_status status;
    size_t count;
    char bytes[CHUNK_BYTES];
} ring_chunk;

struct read_ahead {
    byte_source *source;
    failure error; /* reported when its chunk is reached, so that threads change no message */
    pthread_t thread;
    sem_t vacant, ready; /* count the ring's chunks */
    size_t taken;
    atomic_bool stopping;
    ring_chunk ring[RING_CHUNKS];
};

static void wait_for(sem_t *chunks)
{
    while (sem_wait(chunks) != 0) /* a signal came */
        continue;
}

static void *produce(void *argument)
{
    read_ahead *ahead = argument;
    for (size_t produced = 0;; produced++) {
        wait_for(&ahead->vacant);
        if (ahead->stopping)
            return NULL;
        ring_chunk *next = &ahead->ring[produced % RING_CHUNKS];
        next->status =
            source_read(ahead->source, next->bytes, CHUNK_BYTES, &next->count, &ahead->error);
        sem_post(&ahead->ready);
        if (next->status != APSP_OK || next->count < CHUNK_BYTES)
            return NULL;
    }
}

apsp_status read_ahead_start(byte_source *source, read_ahead **started, failure *error)
{
    read_ahead *ahead = allocate_zeroed(1, sizeof *ahead, error);
    if (!ahead)
        return APSP_ERR_MACHINE;
    ahead->source = source;
    sem_init(&ahead->vacant, 0, RING_CHUNKS);
    sem_init(&ahead->ready, 0, 0);
    if (pthread_create(&ahead->thread, NULL, produce, ahead) == 0)
        *started = ahead;
    else
        free(ahead);
    return APSP_OK;
}

apsp_status read_ahead_take(read_ahead *ahead, char *chunk, size_t *count, failure *error)
{
    wait_for(&ahead->ready);
    const ring_chunk *next = &ahead->ring[ahead->taken++ % RING_CHUNKS];
    if (next->status != APSP_OK)
        return FAIL(error, next->status, "%s", ahead->error.message);
    *count = next->count;
    memcpy(chunk, next->bytes, next->count);
    sem_post(&ahead->vacant);
    return APSP_OK;
}

void read_ahead_stop(read_ahead *ahead)
{
    if (!ahead)
        return;
    ahead->stopping = true;
    sem_post(&ahead->vacant);
    pthread_join(ahead->thread, NULL);
    free(ahead);
}
