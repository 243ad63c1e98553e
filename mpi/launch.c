/* The ranks of apsp-mpi; see base/ranks.h. A failure of MPI itself ends the job, by its default. */
#include "cli/launch.h"

#include <mpi.h>
#include <stdio.h>

#include "base/machine.h"
#include "base/memory.h"
#include "mpi/file.h"

enum { STOP_TAG = 1 };

static ranks world;
static MPI_Request broadcasts[MOST_BROADCASTS];
static int broadcast_count;
static bool failure_agreed;

static bool should_stop(void)
{
    int told = 0;
    if (pthread_mutex_trylock(&mpi_turn) == 0) {
        MPI_Iprobe(MPI_ANY_SOURCE, STOP_TAG, MPI_COMM_WORLD, &told, MPI_STATUS_IGNORE);
        pthread_mutex_unlock(&mpi_turn);
    }
    return told;
}

static void tell_others_to_stop(void)
{
    for (int other = 0; other < world.count; other++) {
        MPI_Request request;
        MPI_Isend(NULL, 0, MPI_BYTE, other, STOP_TAG, MPI_COMM_WORLD, &request);
        MPI_Request_free(&request);
    }
}

/* A rank that was only told to stop has nothing to explain. */
static apsp_status agree(failure *error)
{
    if (failure_agreed)
        return status_of(error);
    const bool at_fault = failed(error) && status_of(error) != APSP_ERR_CANCELLED;
    if (at_fault)
        tell_others_to_stop();
    int counts[] = {at_fault ? -world.rank : -world.count, at_fault}, most[2], messages;
    MPI_Allreduce(counts, most, 2, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (!most[1])
        return APSP_OK;
    MPI_Bcast(error, sizeof *error, MPI_BYTE, -most[0], MPI_COMM_WORLD);
    MPI_Allreduce(&counts[1], &messages, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    while (messages-- > 0)
        MPI_Recv(NULL, 0, MPI_BYTE, MPI_ANY_SOURCE, STOP_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    failure_agreed = true;
    return status_of(error);
}

static void combine(uint64_t *words, size_t count, combination how)
{
    for (size_t done = 0; done < count; done += MOST_AT_ONCE)
        MPI_Allreduce(MPI_IN_PLACE, words + done, (int)MIN(count - done, MOST_AT_ONCE),
                      how == COMBINE_REAL_SUM ? MPI_DOUBLE : MPI_UINT64_T,
                      how == COMBINE_OR    ? MPI_BOR
                      : how == COMBINE_MAX ? MPI_MAX
                                           : MPI_SUM,
                      MPI_COMM_WORLD);
}

static bool broadcasts_ended(bool wait)
{
    int ended = 1;
    if (wait)
        MPI_Waitall(broadcast_count, broadcasts, MPI_STATUSES_IGNORE);
    else
        MPI_Testall(broadcast_count, broadcasts, &ended, MPI_STATUSES_IGNORE);
    broadcast_count = ended ? 0 : broadcast_count;
    return ended;
}

/* In words where it can, so that a strip of up to 16 GiB is one broadcast. */
static void start_broadcast(void *bytes, size_t count, int root)
{
    const bool in_words = count % sizeof(uint64_t) == 0;
    MPI_Ibcast(bytes, (int)(in_words ? count / sizeof(uint64_t) : count),
               in_words ? MPI_UINT64_T : MPI_BYTE, root, MPI_COMM_WORLD,
               &broadcasts[broadcast_count++]);
}

/* The launcher may have bound each rank to its own cores, or several to a socket, or none at all.
 */
static int count_core_sharers(MPI_Comm machine)
{
    bool own[MOST_CORES];
    int users[MOST_CORES], most = 1;
    machine_affinity(own);
    for (int core = 0; core < MOST_CORES; core++)
        users[core] = own[core];
    MPI_Allreduce(MPI_IN_PLACE, users, MOST_CORES, MPI_INT, MPI_SUM, machine);
    for (int core = 0; core < MOST_CORES; core++)
        most = own[core] ? MAX(most, users[core]) : most;
    return most;
}

apsp_status launch_begin(failure *error)
{
    int level;
    MPI_Comm machine;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    world = (ranks){.agree = agree,
                    .combine = combine,
                    .start_broadcast = start_broadcast,
                    .broadcasts_ended = broadcasts_ended,
                    .should_stop = should_stop,
                    .open_file = open_shared_file,
                    .write_file = write_shared_file,
                    .close_file = close_shared_file};
    MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world.count);
    /* Open MPI 4 prints the path, a suffix and the rank into 256 bytes, and aborts past those. */
    world.longest_path = (size_t)(255 - snprintf(NULL, 0, ".locktest.%d", world.count - 1));
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &world.local_rank);
    MPI_Comm_size(machine, &world.local_count);
    world.core_sharers = count_core_sharers(machine);
    MPI_Comm_free(&machine);
    if (level < MPI_THREAD_SERIALIZED)
        return FAIL(error, APSP_ERR_MACHINE,
                    "this MPI does not grant MPI_THREAD_SERIALIZED, which lets threads take turns "
                    "to write; use one that was built with support for threads");
    return APSP_OK;
}

const ranks *launched_ranks(void)
{
    return &world;
}

void launch_end(void)
{
    MPI_Finalize();
}
