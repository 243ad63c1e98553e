/* Starts CUDA on a thread of its own, while the graph is read or eliminated. A later gpu_open
 * waits for it, and is the one that reports any failure. */
#ifndef APSP_SOLVER_GPU_START_H
#define APSP_SOLVER_GPU_START_H

#include <pthread.h>
#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
    pthread_t thread;
    bool begun;
} gpu_start;

/* Does nothing while a start is under way. */
void gpu_start_begin(gpu_start *start, int gpu_index);
bool gpu_start_is_running(gpu_start *start);
void gpu_start_end(gpu_start *start);

#endif
