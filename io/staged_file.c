#include "io/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

static char *joined(const char *first, const char *second, failure *error)
{
    const size_t size = strlen(first) + strlen(second) + 1;
    char *text = allocate(size, 1, error);
    if (text)
        snprintf(text, size, "%s%s", first, second);
    return text;
}

static void forget(staged_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->path);
    free(file->partial_path);
    *file = (staged_file){.descriptor = -1};
}

static apsp_status open_locked(staged_file *file, failure *error)
{
    file->descriptor = open(file->partial_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        return errno == ENOSPC || errno == EDQUOT
                   ? staged_write_failed(file, error)
                   : FAIL(error, APSP_ERR_INPUT,
                          "%s: cannot create the output: %s; choose another with -o",
                          escape(file->path).text, strerror(errno));
    /* The run that held the lock may have renamed this very file since it was opened. */
    struct stat opened, named;
    if ((flock(file->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        fstat(file->descriptor, &opened) != 0 || stat(file->partial_path, &named) != 0 ||
        opened.st_ino != named.st_ino)
        return FAIL(error, APSP_ERR_MACHINE,
                    "%s: another run is writing this file; wait, or choose another with -o",
                    escape(file->path).text);
    /* Only a leftover is cut: ext4 flushes a file that was cut to nothing when it is closed. */
    if (opened.st_size > 0 && ftruncate(file->descriptor, 0) != 0)
        return staged_write_failed(file, error);
    return APSP_OK;
}

apsp_status staged_open(staged_file *file, const char *path, failure *error)
{
    *file = (staged_file){.descriptor = -1};
    struct stat existing;
    if (!*path || strcmp(path, "-") == 0 ||
        (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)))
        return FAIL(error, APSP_ERR_INPUT,
                    "-o %s: the output must be a regular file, not a folder, pipe or device",
                    quote(path).text);
    char target[PATH_MAX]; /* write through a link, not over it */
    if (realpath(path, target))
        path = target;
    file->path = joined(path, "", error);
    file->partial_path = joined(path, ".partial", error);
    const apsp_status status =
        file->path && file->partial_path ? open_locked(file, error) : APSP_ERR_MACHINE;
    if (status != APSP_OK)
        forget(file);
    return status;
}

apsp_status staged_open_scratch(staged_file *scratch, const staged_file *beside, failure *error)
{
    char *name = joined(beside->path, ".XXXXXX", error);
    if (!name)
        return APSP_ERR_MACHINE;
    *scratch = (staged_file){.path = beside->path, .descriptor = mkostemp(name, O_CLOEXEC)};
    const apsp_status status =
        scratch->descriptor < 0 ? staged_write_failed(beside, error) : APSP_OK;
    if (status == APSP_OK)
        unlink(name);
    free(name);
    return status;
}

apsp_status staged_write_failed(const staged_file *file, failure *error)
{
    const int cause = errno;
    return FAIL(error, APSP_ERR_MACHINE, "%s: cannot write: %s", escape(file->path).text,
                strerror(cause));
}

apsp_status staged_reserve(const staged_file *file, uint64_t bytes, failure *error)
{
    struct statvfs disk;
    if (fstatvfs(file->descriptor, &disk) == 0 && disk.f_blocks > 0 &&
        bytes > disk.f_bavail * disk.f_frsize)
        return FAIL(error, APSP_ERR_MACHINE,
                    "%s: the result needs %s of disk space, but only %s is free",
                    escape(file->path).text, format_bytes((double)bytes).text,
                    format_bytes((double)(disk.f_bavail * disk.f_frsize)).text);
    if (fallocate(file->descriptor, 0, 0, (off_t)bytes) != 0 &&
        (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
        const int cause = errno;
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot reserve %s of disk space: %s",
                    escape(file->path).text, format_bytes((double)bytes).text, strerror(cause));
    }
    return APSP_OK;
}

apsp_status staged_write(const staged_file *file, const void *bytes, size_t count, uint64_t offset,
                         failure *error)
{
    for (size_t done = 0; done < count;) {
        const ssize_t written = pwrite(file->descriptor, (const char *)bytes + done, count - done,
                                       (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return staged_write_failed(file, error);
        done += (size_t)MAX(written, 0);
    }
    return APSP_OK;
}

apsp_status staged_close(staged_file *file, failure *error)
{
    /* A network file system reports late failures on close; closing a copy keeps the lock. */
    if (!failed(error) &&
        (close(dup(file->descriptor)) != 0 || rename(file->partial_path, file->path) != 0))
        staged_write_failed(file, error);
    if (failed(error))
        unlink(file->partial_path);
    forget(file);
    return status_of(error);
}

void staged_discard(staged_file *file)
{
    unlink(file->partial_path);
    forget(file);
}
