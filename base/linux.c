/* Every call and path that only Linux has; .ci/layers refuses them elsewhere. A port to another
 * system starts by replacing this file. */
#include "base/machine.h"
#include "base/system.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "base/memory.h"

/* The `position`th number after `key` on the first line that starts with it; NAN if there is none,
 * which fmin ignores. A limit of "max" is thus no limit. */
static double read_number(const char *folder, const char *name, const char *key, int position)
{
    char path[2 * PATH_MAX], line[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return NAN;
    double numbers[2] = {NAN, NAN};
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) == 0) {
            sscanf(line + strlen(key), "%lf %lf", &numbers[0], &numbers[1]);
            break;
        }
    }
    fclose(file);
    return numbers[position] >= 0 ? numbers[position] : NAN;
}

static double cores_allowed(const char *group)
{
    return fmin(read_number(group, "cpu.max", "", 0) / read_number(group, "cpu.max", "", 1),
                read_number(group, "cpu.cfs_quota_us", "", 0) /
                    read_number(group, "cpu.cfs_period_us", "", 0));
}

/* Cached files are not counted as used: the kernel drops them on demand. It cannot drop those on
 * tmpfs. Most groups have no limit, and their use is slow to read. */
static double memory_left(const char *group, double limit, const char *anonymous, const char *tmpfs)
{
    return limit < 0x1p62 ? limit - fmax(read_number(group, "memory.stat", anonymous, 0), 0) -
                                fmax(read_number(group, "memory.stat", tmpfs, 0), 0)
                          : NAN;
}

/* Past memory.high the kernel slows the process to a crawl. */
static double memory_allowed(const char *group)
{
    const double version_2 =
        fmin(read_number(group, "memory.max", "", 0), read_number(group, "memory.high", "", 0));
    const double version_1 = read_number(group, "memory.limit_in_bytes", "", 0);
    return fmin(memory_left(group, version_2, "anon ", "shmem "),
                memory_left(group, version_1, "total_rss ", "total_shmem "));
}

/* The tightest limit in this process's cgroups (version 1 or 2) and in their ancestors. */
static double cgroup_limit(const char *root, double (*allowed)(const char *group))
{
    char line[PATH_MAX], group[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *memberships = fopen(line, "re");
    double limit = INFINITY;
    if (!memberships)
        return limit;
    while (fgets(line, sizeof line, memberships)) {
        line[strcspn(line, "\n")] = '\0';
        char *path = line; /* id:controllers:path */
        strsep(&path, ":");
        const char *controllers = strsep(&path, ":");
        if (!path ||
            (*controllers && !strstr(controllers, "cpu") && !strstr(controllers, "memory")))
            continue;
        for (char *cut = path + strlen(path); cut; cut = strrchr(path, '/')) {
            *cut = '\0';
            snprintf(group, sizeof group, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
            limit = fmin(limit, allowed(group));
        }
    }
    fclose(memberships);
    return limit;
}

static int cores_in_affinity(void)
{
    cpu_set_t sets[MOST_CORES / CPU_SETSIZE] = {0};
    sched_getaffinity(0, sizeof sets, sets);
    return CPU_COUNT_S(sizeof sets, sets);
}

void machine_affinity(bool allowed[MOST_CORES])
{
    cpu_set_t sets[MOST_CORES / CPU_SETSIZE] = {0};
    sched_getaffinity(0, sizeof sets, sets);
    for (int core = 0; core < MOST_CORES; core++)
        allowed[core] = CPU_ISSET_S(core, sizeof sets, sets);
}

int machine_threads_under(const char *root)
{
    return (int)fmax(1, fmin(cores_in_affinity(), ceil(cgroup_limit(root, cores_allowed))));
}

uint64_t machine_memory_under(const char *root)
{
    double bytes = fmin(1024 * read_number(root, "proc/meminfo", "MemAvailable:", 0),
                        cgroup_limit(root, memory_allowed));
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0)
        bytes = fmin(bytes, (double)address_space.rlim_cur);
    /* This limit counts each thread's whole stack, used or not. */
    struct rlimit data, stack;
    if (getrlimit(RLIMIT_DATA, &data) == 0 && getrlimit(RLIMIT_STACK, &stack) == 0)
        bytes = fmin(bytes, (double)data.rlim_cur -
                                fmin((double)data.rlim_cur / 2,
                                     (cores_in_affinity() + 1) * (double)stack.rlim_cur));
    return (uint64_t)fmax(1, fmin(bytes, 0x1p62));
}

int machine_threads(void)
{
    return machine_threads_under("");
}

uint64_t machine_memory(void)
{
    return machine_memory_under("");
}

/* WSL has no such device, and mounts the driver instead. */
bool machine_has_nvidia_card(void)
{
    return access("/dev/nvidiactl", F_OK) == 0 ||
           access("/usr/lib/wsl/lib/libcuda.so.1", F_OK) == 0;
}

/* Arm has no model name, only a part number. */
short_text machine_cpu_model(void)
{
    short_text model = {"unknown"};
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return model;
    char line[256], name[sizeof line];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %255[^\n]", name) == 1 ||
            sscanf(line, "CPU part : %255[^\n]", name) == 1) {
            model = escape(name);
            break;
        }
    }
    fclose(file);
    return model;
}

size_t machine_l2_bytes(void)
{
    return (size_t)MAX(sysconf(_SC_LEVEL2_CACHE_SIZE), 0);
}

/* The advice covers whole pages around the block, so that its mapping stays in one piece for
 * realloc. On Arm a page may have 4, 16 or 64 KiB. */
void advise_huge_pages(char *block, size_t bytes)
{
    const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise(block - lead, bytes + lead, MADV_HUGEPAGE);
}

bool folder_is_in_memory(const char *folder)
{
    struct statfs found;
    return statfs(folder, &found) == 0 &&
           (found.f_type == TMPFS_MAGIC || found.f_type == RAMFS_MAGIC);
}

/* Where a file system cannot reserve, posix_fallocate would write to every block instead. */
bool reserve_disk_space(int descriptor, uint64_t bytes)
{
    return fallocate(descriptor, 0, 0, (off_t)bytes) == 0;
}

int open_folder_alias(const char *folder, char alias[FOLDER_ALIAS_BYTES])
{
    const int descriptor = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0)
        snprintf(alias, FOLDER_ALIAS_BYTES, "/proc/self/fd/%d", descriptor);
    return descriptor;
}

bool join_if_ended(pthread_t thread)
{
    return pthread_tryjoin_np(thread, NULL) == 0;
}
