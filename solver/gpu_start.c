#include "solver/gpu_start.h"

#include "kernels/cuda/gpu.h"

static void *open_gpu(void *index)
{
    gpu_device gpu;
    gpu_open((int)(intptr_t)index, &gpu, &(failure){0});
    return NULL;
}

/* The index travels in the pointer itself, since a `gpu_start` may be copied while it runs. */
void gpu_start_begin(gpu_start *start, int gpu_index)
{
    void *index = (void *)(intptr_t)gpu_index; // NOLINT(performance-no-int-to-ptr)
    if (!start->begun)
        start->begun = pthread_create(&start->thread, NULL, open_gpu, index) == 0;
}

bool gpu_start_is_running(gpu_start *start)
{
    start->begun = start->begun && pthread_tryjoin_np(start->thread, NULL) != 0;
    return start->begun;
}

void gpu_start_end(gpu_start *start)
{
    if (start->begun)
        pthread_join(start->thread, NULL);
    start->begun = false;
}
