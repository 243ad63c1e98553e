#include "mpi/file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/launch.h"
#include "io/readers/bytes/read_options.h"

pthread_mutex_t mpi_turn = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
    const char *path; /* NULL for a free place */
    MPI_File handle;
    int folder; /* the descriptor in the name that MPI was given, or -1 */
} shared_file;

static shared_file files[1 + MOST_SKIMS];

static shared_file *find_file(const char *path)
{
    shared_file *file = files;
    while (file->path != path)
        file++;
    return file;
}

static apsp_status check(int result, const char *path, const char *action, failure *error)
{
    if (result == MPI_SUCCESS)
        return APSP_OK;
    char cause[MPI_MAX_ERROR_STRING];
    int length;
    MPI_Error_string(result, cause, &length);
    return FAIL(error, APSP_ERR_MACHINE, "%s: cannot %s: %s", escape(path).text, action, cause);
}

static apsp_status open_as(const char *name, const char *path, failure *error)
{
    shared_file *file = find_file(NULL);
    TRY(check(MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_RDWR, MPI_INFO_NULL, &file->handle),
              path, "open it on every rank", error));
    file->path = path;
    file->folder = -1;
    return APSP_OK;
}

/* ROMIO takes all before a colon for the name of a file system, and the prefix that would escape it
 * is not understood by Open MPI's own I/O. So the file is opened by a link beside it, through a
 * descriptor of the folder. The link must be in the shared folder, and have one name on every rank,
 * since MPI may make files of its own beside the name that it is given. */
static apsp_status open_by_link(const char *path, failure *error)
{
    const ranks *all = launched_ranks();
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char folder_path[PATH_MAX], folder_alias[FOLDER_ALIAS_BYTES], link[32] = "", alias[64];
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)(name - path), path);
    const int folder = open_folder_alias(folder_path, folder_alias);
    bool linked = false;
    uint64_t mark;
    if (folder >= 0 && leads(all) && getentropy(&mark, sizeof mark) == 0) {
        snprintf(link, sizeof link, ".apsp-%016" PRIx64, mark);
        linked = symlinkat(name, folder, link) == 0;
    }
    if (folder < 0 || (leads(all) && !linked))
        record_failure(error, APSP_ERR_MACHINE,
                       "%s: cannot link to it, as MPI-IO needs for a path with a colon: %s",
                       escape(path).text, strerror(errno));
    if (ranks_copy_from_leader(all, link, sizeof link, error) == APSP_OK) {
        snprintf(alias, sizeof alias, "%s/%s", folder_alias, link);
        open_as(alias, path, error);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    if (linked)
        unlinkat(folder, link, 0);
    if (!failed(error))
        find_file(path)->folder = folder;
    else if (folder >= 0)
        close(folder);
    return status_of(error);
}

apsp_status open_shared_file(const char *path, failure *error)
{
    return strchr(path, ':') ? open_by_link(path, error) : open_as(path, path, error);
}

/* Open MPI reports a full disk only as a short count. */
apsp_status write_shared_file(const char *path, const void *bytes, size_t count, uint64_t offset,
                              failure *error)
{
    for (size_t done = 0; done < count; done += MOST_AT_ONCE) {
        const int part = (int)MIN(count - done, MOST_AT_ONCE);
        int written = 0;
        MPI_Status status;
        pthread_mutex_lock(&mpi_turn);
        int result =
            MPI_File_write_at(find_file(path)->handle, (MPI_Offset)offset + (MPI_Offset)done,
                              (const char *)bytes + done, part, MPI_BYTE, &status);
        if (result == MPI_SUCCESS && MPI_Get_count(&status, MPI_BYTE, &written) == MPI_SUCCESS &&
            written != part)
            result = MPI_ERR_IO;
        const apsp_status outcome = check(result, path, "write", error);
        pthread_mutex_unlock(&mpi_turn);
        TRY(outcome);
    }
    return APSP_OK;
}

void close_shared_file(const char *path, bool sync, failure *error)
{
    shared_file *file = find_file(path);
    if (sync)
        check(MPI_File_sync(file->handle), path, "write", error);
    check(MPI_File_close(&file->handle), path, "write", error);
    if (file->folder >= 0)
        close(file->folder);
    file->path = NULL;
}
