/* Linked into apsp_faulty, a copy of the program that breaks in the way that APSP_FAULT names. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "solver/delivery.h"
#include "solver/store.h"

static bool fault_is(const char *name)
{
    const char *fault = getenv("APSP_FAULT");
    return fault && strcmp(fault, name) == 0;
}

/* The number after the prefix, or 0 for another fault. */
static long fault_number(const char *prefix)
{
    const char *fault = getenv("APSP_FAULT");
    return fault && strncmp(fault, prefix, strlen(prefix)) == 0
               ? strtol(fault + strlen(prefix), NULL, 10)
               : 0;
}

/* The linker's --wrap fixes these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(store_row) __real_store_row, __wrap_store_row;
__typeof__(pwrite) __real_pwrite64, __wrap_pwrite64;
__typeof__(gpu_copy) __real_gpu_copy, __wrap_gpu_copy;

__typeof__(deliver_lane_totals) __real_deliver_lane_totals, __wrap_deliver_lane_totals;

/* Flips the lowest bit of one entry: in every row, or in the second alone. */
apsp_status __wrap_store_row(const plan *chosen, uint32_t row, const void *cells, void *stored,
                             failure *error)
{
    TRY(__real_store_row(chosen, row, cells, stored, error));
    if (fault_is("every-row") || (fault_is("second-row") && row == 1))
        *(char *)stored ^= 1;
    return APSP_OK;
}

void __wrap_deliver_lane_totals(delivery *out, uint32_t row, lane_totals totals)
{
    totals.sum += fault_is("every-row");
    if (!fault_is("lost-row") || row != 1)
        __real_deliver_lane_totals(out, row, totals);
}

ssize_t __wrap_pwrite64(int descriptor, const void *bytes, size_t count, off_t offset)
{
    static long writes;
    const long number = __atomic_add_fetch(&writes, 1, __ATOMIC_RELAXED);
    if (number == fault_number("kill-at-write=")) {
        __real_pwrite64(descriptor, bytes, count / 2, offset);
        raise(SIGKILL);
    }
    if ((fault_is("full-disk") && offset > 20000) || number == fault_number("full-at-write=")) {
        errno = ENOSPC;
        return -1;
    }
    return __real_pwrite64(descriptor, bytes, fault_is("short-writes") && count > 100 ? 100 : count,
                           offset);
}

/* CUDA itself rejects the copy. */
apsp_status __wrap_gpu_copy(const gpu_device *gpu, void *to, const void *from, size_t bytes,
                            failure *error)
{
    return __real_gpu_copy(gpu, fault_is("cuda") ? NULL : to, from, bytes, error);
}
// NOLINTEND(bugprone-reserved-identifier)
