/* Linked into apsp_faulty, a copy of the program that breaks in the way that APSP_FAULT names. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/machine.h"
#include "graphs/hubs/merging.h"
#include "graphs/search/eccentricity.h"
#include "graphs/traffic/equilibrium.h"
#include "solver/routes/walk.h"
#include "solver/sinks/delivery.h"
#include "solver/sinks/statistics.h"
#include "solver/sinks/store.h"
#include "solver/verify/load_checks.h"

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

/* Where a wrong answer goes, and how wrong it is: "KIND ROW COLUMN FACTOR". A row of -1 is all. */
typedef struct {
    long column;
    double factor;
} injury;

static bool injures(const char *kind, uint32_t row, injury *how)
{
    char *rest = getenv("APSP_FAULT");
    if (!rest || strncmp(rest, kind, strlen(kind)) != 0 || rest[strlen(kind)] != ' ')
        return false;
    const long hurt_row = strtol(rest + strlen(kind), &rest, 10);
    how->column = strtol(rest, &rest, 10);
    how->factor = strtod(rest, NULL);
    return hurt_row == -1 || hurt_row == row;
}

static sink sound_statistics;

static apsp_status put_wrong_tally(sink *self, uint32_t row, const void *answer, failure *error)
{
    row_tally tally = *(const row_tally *)answer;
    const bool exact = self->rules.exact;
    injury how;
    tally.reached -= injures("reach", row, &how);
    if (injures("eccentricity", row, &how))
        tally.farthest = exact ? (tally_number){.whole = tally.farthest.whole + 1}
                               : (tally_number){.real = tally.farthest.real * how.factor};
    if (injures("sum", row, &how)) {
        tally.whole_sum += exact;
        tally.real_sum *= how.factor;
    }
    if (injures("harmonic", row, &how)) {
        tally.harmonic *= how.factor;
        tally.whole_harmonic = (wide_integer)((double)tally.whole_harmonic * how.factor);
    }
    if (injures("accessibility", row, &how))
        tally.accessibility *= how.factor;
    return sound_statistics.put(self, row, &tally, error);
}

static apsp_status finish_with_wrong_bins(sink *self, const delivery *out)
{
    injury how;
    if (injures("extra-pair", 0, &how))
        self->bins[how.column]++;
    for (size_t copy = 0; copy < BIN_COPIES && injures("shifted-bins", 0, &how); copy++) {
        uint64_t *bins = self->bins + copy * BIN_STRIDE;
        memmove(bins + how.column, bins, (FINE_BINS - (size_t)how.column) * sizeof *bins);
        memset(bins, 0, (size_t)how.column * sizeof *bins);
    }
    return sound_statistics.finish(self, out);
}

/* The linker's --wrap fixes these names. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__typeof__(store_row) __real_store_row, __wrap_store_row;
__typeof__(statistics_sink) __real_statistics_sink, __wrap_statistics_sink;
__typeof__(deliver_answer) __real_deliver_answer, __wrap_deliver_answer;
__typeof__(trace_to) __real_trace_to, __wrap_trace_to;
__typeof__(walk_back) __real_walk_back, __wrap_walk_back;
__typeof__(merge_labels) __real_merge_labels, __wrap_merge_labels;
__typeof__(verify_loads) __real_verify_loads, __wrap_verify_loads;
__typeof__(verify_balance) __real_verify_balance, __wrap_verify_balance;
__typeof__(rule_out_sources) __real_rule_out_sources, __wrap_rule_out_sources;
__typeof__(find_equilibrium) __real_find_equilibrium, __wrap_find_equilibrium;
__typeof__(pwrite) __real_pwrite64, __wrap_pwrite64;
__typeof__(clock_gettime) __real_clock_gettime, __wrap_clock_gettime;
__typeof__(fsync) __real_fsync, __wrap_fsync;
__typeof__(rename) __real_rename, __wrap_rename;
__typeof__(pread) __real_pread64, __wrap_pread64;
__typeof__(gpu_copy) __real_gpu_copy, __wrap_gpu_copy;

/* Stops after one iteration as if at the goal, or changes one link's flow. */
apsp_status __wrap_find_equilibrium(road_network *roads, equilibrium_goal goal,
                                    equilibrium_outcome *found, const work_context *context)
{
    injury how;
    if (fault_is("hasty-equilibrium"))
        goal.most_iterations = 1;
    TRY(__real_find_equilibrium(roads, goal, found, context));
    if (injures("link-flow", 0, &how))
        roads->links[how.column].flow = roads->classes->flows[how.column] *= how.factor;
    return APSP_OK;
}

/* Flips an entry's lowest bit, or scales a floating one; or one of a skim's doubles alone. */
apsp_status __wrap_store_row(const problem *p, arithmetic types, const row_kernels *kernels,
                             uint32_t row, row_cells cells, void *stored, failure *error)
{
    injury how;
    TRY(__real_store_row(p, types, kernels, row, cells, stored, error));
    if (p->answer_cost && injures("skim", row, &how))
        ((double *)stored)[how.column] *= how.factor;
    if (injures("bit", row, &how))
        ((char *)stored)[(size_t)how.column * type_size(types.stored)] ^= 1;
    if (injures("scale", row, &how) && types.stored == TYPE_F64)
        ((double *)stored)[how.column] *= how.factor;
    if (injures("scale", row, &how) && types.stored == TYPE_F32)
        ((float *)stored)[how.column] *= (float)how.factor;
    return APSP_OK;
}

/* Rules out every source, with the first for the best. */
apsp_status __wrap_rule_out_sources(diameter_search *d, failure *error)
{
    if (!fault_is("hasty-bounds"))
        return __real_rule_out_sources(d, error);
    memset(d->open, 0xff, d->net->vertex_count * sizeof *d->open);
    d->open_count = d->best_source = 0;
    d->best.units = 1;
    return APSP_OK;
}

statistics __wrap_statistics_sink(statistics_request asked)
{
    statistics made = __real_statistics_sink(asked);
    sound_statistics = made.sink;
    made.sink.put = put_wrong_tally;
    made.sink.finish = finish_with_wrong_bins;
    return made;
}

apsp_status __wrap_deliver_answer(delivery *out, uint32_t row, const void *answer)
{
    return fault_is("lost-row") && row == 1 ? APSP_OK : __real_deliver_answer(out, row, answer);
}

/* The route to the vertex COLUMN arrives from the vertex FACTOR instead. */
apsp_status __wrap_trace_to(tracer *t, uint32_t target, prober *distances, failure *error)
{
    injury how;
    TRY(__real_trace_to(t, target, distances, error));
    if (injures("parent", t->source, &how))
        t->parents[how.column] = (uint32_t)how.factor;
    return APSP_OK;
}

/* The route skips a vertex, by the target's first arc. */
apsp_status __wrap_walk_back(walk *w, const route_map *map, prober *distances, uint32_t start,
                             walk_step target, uint32_t *first, failure *error)
{
    injury how;
    TRY(__real_walk_back(w, map, distances, start, target, first, error));
    if (injures("parent", start, &how))
        w->steps[*first] =
            (walk_step){.vertex = start, .arc = (uint32_t)map->inward.first[target.vertex]};
    return APSP_OK;
}

/* The first length of each inward label is a little off. */
apsp_status __wrap_merge_labels(hub_labels *made, const hierarchy *h, const labelled_core *core,
                                double most_bytes, const work_context *context)
{
    TRY(__real_merge_labels(made, h, core, most_bytes, context));
    for (uint32_t v = 0; fault_is("hub-length") && v < made->vertex_count; v++)
        made->labels[INWARD][v].cells[0] ^= 1;
    return APSP_OK;
}

/* A little too much, in the first of an engine's sums that is above 0. */
static void inflate_first(const char *fault, const double *sums)
{
    if (!fault_is(fault))
        return;
    while (*sums == 0)
        sums++;
    *(double *)sums *= 1 + 1e-5;
}

apsp_status __wrap_verify_loads(verifier *v, const demand *trips, const uint32_t *rows,
                                uint32_t count, const double *loads, const work_context *context)
{
    inflate_first("checked-load", loads);
    return __real_verify_loads(v, trips, rows, count, loads, context);
}

apsp_status __wrap_verify_balance(const verifier *v, const demand *trips, const double *loads,
                                  const double *ending, const double *routed, const double *costs,
                                  failure *error)
{
    inflate_first("lost-load", loads);
    inflate_first("wrong-cost", costs);
    return __real_verify_balance(v, trips, loads, ending, routed, costs, error);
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

static bool synced;

int __wrap_fsync(int descriptor)
{
    synced = true;
    return __real_fsync(descriptor);
}

/* The power fails just after a checkpoint gets its name, and what was not synced is lost. */
int __wrap_rename(const char *from, const char *to)
{
    const int status = __real_rename(from, to);
    if (fault_is("power-cut") && strstr(to, ".checkpoint") && (synced || truncate(to, 0) == 0))
        raise(SIGKILL);
    return status;
}

/* As on SMB, only the open file that holds a lock can be read. */
ssize_t __wrap_pread64(int descriptor, void *bytes, size_t count, off_t offset)
{
    if (fault_is("mandatory-locks") && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        errno = EACCES;
        return -1;
    }
    return __real_pread64(descriptor, bytes, count, offset);
}

/* A bench repeats until its time is up, so this leaves it only its fewest runs. */
int __wrap_clock_gettime(clockid_t clock, struct timespec *now)
{
    enum { HASTE = 64, SECOND = 1000000000 };
    const int status = __real_clock_gettime(clock, now);
    if (fault_is("hasty-clock"))
        *now = (struct timespec){now->tv_sec * HASTE + now->tv_nsec * HASTE / SECOND,
                                 now->tv_nsec * HASTE % SECOND};
    return status;
}

/* CUDA itself rejects the copy. */
apsp_status __wrap_gpu_copy(const gpu_device *gpu, void *to, const void *from, size_t bytes,
                            failure *error)
{
    return __real_gpu_copy(gpu, fault_is("cuda") ? NULL : to, from, bytes, error);
}

/* "card" is a machine with a card, and "card=N" one where CUDA then starts with the error N, as the
 * runtime numbers them; "no-card=N" gives that error without a card. */
bool __wrap_machine_has_nvidia_card(void);
bool __wrap_machine_has_nvidia_card(void)
{
    return fault_is("card") || fault_number("card=");
}

#ifdef APSP_WITH_CUDA
enum { NO_MEMORY = 2, NO_CODE = 209, CAPABILITY_MAJOR = 75 };
typedef int asks_number(int *number), selects(int device),
    describes_code(void *code, const void *of), asks_attribute(int *value, int which, int device);
asks_number __real_cudaGetDeviceCount, __wrap_cudaGetDeviceCount;
asks_number __real_cudaDriverGetVersion, __wrap_cudaDriverGetVersion;
selects __real_cudaSetDevice, __wrap_cudaSetDevice;
describes_code __real_cudaFuncGetAttributes, __wrap_cudaFuncGetAttributes;
asks_attribute __real_cudaDeviceGetAttribute, __wrap_cudaDeviceGetAttribute;

static int start_error(void)
{
    return (int)(fault_number("card=") + fault_number("no-card="));
}

int __wrap_cudaGetDeviceCount(int *count)
{
    if (!start_error())
        return __real_cudaGetDeviceCount(count);
    *count = 1;
    return start_error() == NO_MEMORY || start_error() == NO_CODE ? 0 : start_error();
}

int __wrap_cudaDriverGetVersion(int *version)
{
    *version = 11040;
    return start_error() ? 0 : __real_cudaDriverGetVersion(version);
}

int __wrap_cudaSetDevice(int device)
{
    return start_error() == NO_CODE ? 0
           : start_error()          ? start_error()
                                    : __real_cudaSetDevice(device);
}

int __wrap_cudaFuncGetAttributes(void *code, const void *of)
{
    return start_error() ? start_error() : __real_cudaFuncGetAttributes(code, of);
}

int __wrap_cudaDeviceGetAttribute(int *value, int which, int device)
{
    *value = which == CAPABILITY_MAJOR ? 8 : 6;
    return start_error() ? 0 : __real_cudaDeviceGetAttribute(value, which, device);
}
#endif
// NOLINTEND(bugprone-reserved-identifier)
