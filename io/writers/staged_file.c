#include "io/writers/staged_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "io/read_at.h"

/* What each file of an unfinished output adds to the partial file's name. */
enum { PARTIAL, CHECKPOINT, NEXT_CHECKPOINT, SEAL, LOCK, COMPANION_COUNT };
static const char COMPANIONS[COMPANION_COUNT][20] = {"", ".checkpoint", ".checkpoint.next", ".seal",
                                                     ".lock"};

void staged_leave(staged_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    free(file->path);
    *file = (staged_file){.descriptor = -1};
}

/* Signal handlers call this, so it neither allocates nor formats. Other processes may hold the
 * lock, so it outlasts the partial file's contents. */
static void remove_companions(const char *partial_path, bool lock_too)
{
    for (size_t i = CHECKPOINT; i < (lock_too ? COMPANION_COUNT : LOCK); i++) {
        char path[PATH_MAX];
        if (strlen(partial_path) + strlen(COMPANIONS[i]) >= sizeof path)
            continue;
        stpcpy(stpcpy(path, partial_path), COMPANIONS[i]);
        unlink(path);
    }
}

void staged_remove_on_signal(const char *partial_path)
{
    if (unlink(partial_path) == 0)
        remove_companions(partial_path, true);
}

static bool is_file(const char *path, const struct stat *file)
{
    struct stat found;
    return stat(path, &found) == 0 && found.st_dev == file->st_dev && found.st_ino == file->st_ino;
}

apsp_status staged_spare(const char *path, const char *input, failure *error)
{
    struct stat read;
    staged_file names;
    if (!input ||
        (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0 ||
        !S_ISREG(read.st_mode))
        return APSP_OK;
    TRY(staged_join(&names, path, error));
    const char *clash = NULL, *name = names.partial_path;
    for (size_t i = 0; i < COMPANION_COUNT; i++, name += strlen(name) + 1)
        clash = is_file(name, &read) ? name : clash;
    if (is_file(names.path, &read))
        record_failure(error, APSP_ERR_INPUT,
                       "%s: the output would replace the input %s; choose another name",
                       escape(path).text, quote(input).text);
    else if (clash)
        record_failure(error, APSP_ERR_INPUT,
                       "%s: writing this output uses %s, and so would replace the input %s; choose "
                       "another name",
                       escape(path).text, escape(clash).text, quote(input).text);
    staged_leave(&names);
    return status_of(error);
}

/* The file need not exist. */
static void resolve_path(const char *path, char resolved[2 * PATH_MAX])
{
    char folder[PATH_MAX], whole_folder[PATH_MAX];
    const char *slash = strrchr(path, '/');
    snprintf(folder, sizeof folder, "%s", path);
    if (realpath(path, resolved))
        return;
    if (realpath(dirname(folder), whole_folder))
        snprintf(resolved, 2 * (size_t)PATH_MAX, "%s/%s", whole_folder, slash ? slash + 1 : path);
    else
        snprintf(resolved, 2 * (size_t)PATH_MAX, "%s", path);
}

static bool is_used_by(const char *name, const char *output)
{
    const size_t length = strlen(output), partial = length + strlen(".partial");
    if (strncmp(name, output, length) != 0 ||
        strncmp(name + length, ".partial", partial - length) != 0)
        return strcmp(name, output) == 0;
    for (size_t i = 0; i < COMPANION_COUNT; i++)
        if (strcmp(name + partial, COMPANIONS[i]) == 0)
            return true;
    return false;
}

apsp_status staged_keep_apart(const char *path, const char *other, failure *error)
{
    char first[2 * PATH_MAX], second[2 * PATH_MAX];
    resolve_path(path, first);
    resolve_path(other, second);
    if (is_used_by(first, second) || is_used_by(second, first))
        return FAIL(error, APSP_ERR_INPUT,
                    "the outputs %s and %s would overwrite each other; give each a name of its own",
                    quote(path).text, quote(other).text);
    return APSP_OK;
}

/* Until it is closed its owner can write it, as resuming and other ranks need to. */
void staged_take_mode(staged_file *file, const char *path)
{
    struct stat older;
    if (stat(path, &older) != 0)
        return;
    const uid_t owner =
        geteuid() == 0 ? older.st_uid : (uid_t)-1; /* only root may give a file away */
    const gid_t group = older.st_gid;
    file->mode = older.st_mode;
    (void)!fchown(file->descriptor, owner, group);
    fchmod(file->descriptor, (file->mode & ACCESSPERMS) | S_IRUSR | S_IWUSR);
}

bool staged_is_in_memory(const staged_file *file)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file->path);
    return folder_is_in_memory(dirname(path));
}

/* Some file systems have no locks, so only a conflict counts. */
static bool lock_is_taken(int descriptor, int kind)
{
    return flock(descriptor, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

/* A lock file that no process holds is a leftover. */
static bool guests_remain(const staged_file *file)
{
    const int lock = open(file->lock_path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0)
        return false;
    const bool taken = lock_is_taken(lock, LOCK_EX);
    if (!taken)
        unlink(file->lock_path);
    close(lock);
    return taken;
}

static apsp_status open_locked(staged_file *file, failure *error)
{
    file->descriptor = open(file->partial_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        return errno == ENOSPC || errno == EDQUOT
                   ? staged_write_failed(file, error)
                   : FAIL(error, APSP_ERR_INPUT,
                          "%s: cannot create the output: %s; choose another name",
                          escape(file->path).text, strerror(errno));
    /* The run that held the lock may have renamed this very file since it was opened. */
    struct stat opened, named;
    if (lock_is_taken(file->descriptor, LOCK_EX) || fstat(file->descriptor, &opened) != 0 ||
        stat(file->partial_path, &named) != 0 || opened.st_ino != named.st_ino ||
        guests_remain(file))
        return FAIL(error, APSP_ERR_MACHINE,
                    "%s: another run is writing this file; wait, or choose another name",
                    escape(file->path).text);
    return APSP_OK;
}

apsp_status staged_join(staged_file *file, const char *path, failure *error)
{
    *file = (staged_file){.descriptor = -1};
    struct stat existing;
    if (!*path || strcmp(path, "-") == 0 ||
        (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)))
        return FAIL(error, APSP_ERR_INPUT,
                    "%s: the output must be a regular file, not a folder, pipe or device",
                    quote(path).text);
    char target[PATH_MAX]; /* write through a link, not over it */
    if (realpath(path, target))
        path = target;
    file->path =
        allocate(1 + COMPANION_COUNT, strlen(path) + sizeof ".partial" + sizeof *COMPANIONS, error);
    if (!file->path)
        return APSP_ERR_MACHINE;
    char **const names[COMPANION_COUNT] = {&file->partial_path, &file->checkpoint_path,
                                           &file->next_checkpoint_path, &file->seal_path,
                                           &file->lock_path};
    char *end = stpcpy(file->path, path);
    for (size_t i = 0; i < COMPANION_COUNT; i++) {
        *names[i] = end + 1;
        end = stpcpy(stpcpy(stpcpy(end + 1, path), ".partial"), COMPANIONS[i]);
    }
    return APSP_OK;
}

apsp_status staged_reopen(staged_file *file, const char *path, failure *error)
{
    TRY(staged_join(file, path, error));
    const apsp_status status = open_locked(file, error);
    if (status == APSP_OK)
        staged_take_mode(file, file->path);
    else
        staged_leave(file);
    return status;
}

apsp_status staged_open(staged_file *file, const char *path, failure *error)
{
    TRY(staged_reopen(file, path, error));
    const apsp_status status = staged_truncate(file, 0, error);
    if (status != APSP_OK)
        staged_leave(file);
    return status;
}

/* A network file system sends what was written, and reports late failures, on close. Closing a
 * copy keeps the lock. */
static bool flushed(const staged_file *file)
{
    return close(dup(file->descriptor)) == 0;
}

/* On NFS a lock covers the whole file, and MPI-IO would wait for it for ever; so while guests
 * write, the lock is on a file of its own. */
static int share_lock(const staged_file *file, int flags)
{
    const int lock = open(file->lock_path, flags | O_RDWR | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (lock < 0 || !lock_is_taken(lock, LOCK_SH))
        return lock;
    close(lock);
    return -1;
}

int staged_invite(const staged_file *file, uint64_t offset, uint64_t *mark, failure *error)
{
    *mark = (uint64_t)(1e9 * clock_seconds()) ^ (uint64_t)getpid() << 32;
    if (staged_write(file, mark, sizeof *mark, offset, error) != APSP_OK)
        return -1;
    const int lock = flushed(file) ? share_lock(file, O_CREAT) : -1;
    if (lock < 0)
        staged_write_failed(file, error);
    else
        flock(file->descriptor, LOCK_UN);
    return lock;
}

int staged_accept(const staged_file *file, uint64_t offset, uint64_t mark, failure *error)
{
    const int descriptor = open(file->partial_path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    uint64_t found;
    const bool marked = descriptor >= 0 &&
                        pread(descriptor, &found, sizeof found, (off_t)offset) == sizeof found &&
                        found == mark;
    const int lock = marked ? share_lock(file, 0) : -1;
    if (lock < 0)
        record_failure(
            error, APSP_ERR_INPUT,
            "%s: not every rank can reach this file (%s); choose a path on a file system "
            "that all machines share",
            escape(file->path).text,
            descriptor < 0 || marked ? strerror(errno) : "one finds another");
    if (descriptor >= 0)
        close(descriptor);
    return lock;
}

void staged_part(const staged_file *file, int lock)
{
    if (lock < 0)
        return;
    if (file->descriptor >= 0) {
        flock(file->descriptor, LOCK_EX);
        unlink(file->lock_path);
    }
    close(lock);
}

/* An empty file is left alone: ext4 flushes one that was cut to nothing when it is closed. */
apsp_status staged_truncate(const staged_file *file, uint64_t bytes, failure *error)
{
    if (bytes == 0)
        remove_companions(file->partial_path, false);
    struct stat now;
    if (fstat(file->descriptor, &now) != 0 ||
        ((uint64_t)now.st_size > bytes && ftruncate(file->descriptor, (off_t)bytes) != 0))
        return staged_write_failed(file, error);
    return APSP_OK;
}

apsp_status staged_write_failed(const staged_file *file, failure *error)
{
    const int cause = errno;
    return FAIL(error, APSP_ERR_MACHINE, "%s: cannot write: %s", escape(file->path).text,
                strerror(cause));
}

apsp_status staged_check_room(const staged_file *file, uint64_t bytes, const char *advice,
                              failure *error)
{
    enum { BLOCK_BYTES = 512 };
    struct statvfs disk;
    struct stat held;
    if (fstatvfs(file->descriptor, &disk) == 0 && disk.f_blocks > 0 &&
        fstat(file->descriptor, &held) == 0 &&
        bytes > disk.f_bavail * disk.f_frsize + (uint64_t)held.st_blocks * BLOCK_BYTES)
        return FAIL(error, APSP_ERR_MACHINE,
                    "%s: the result needs %s of disk space, but only %s is free%s",
                    escape(file->path).text, format_bytes((double)bytes).text,
                    format_bytes((double)(disk.f_bavail * disk.f_frsize)).text, advice);
    return APSP_OK;
}

apsp_status staged_reserve(const staged_file *file, uint64_t bytes, const char *advice,
                           failure *error)
{
    TRY(staged_check_room(file, bytes, advice, error));
    if (!reserve_disk_space(file->descriptor, bytes) &&
        (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
        const int cause = errno;
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot reserve %s of disk space: %s%s",
                    escape(file->path).text, format_bytes((double)bytes).text, strerror(cause),
                    advice);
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

apsp_status staged_read(const staged_file *file, void *bytes, size_t count, uint64_t offset,
                        failure *error)
{
    const read_outcome outcome = read_at(file->descriptor, bytes, count, offset);
    if (outcome != READ_WHOLE)
        return FAIL(error, APSP_ERR_MACHINE, "%s: cannot read back: %s", escape(file->path).text,
                    outcome == READ_ENDED_EARLY ? "it ends early" : strerror(errno));
    return APSP_OK;
}

/* A new name is as safe as its folder. */
static void sync_folder(const staged_file *file, failure *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file->path);
    const int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0 || fsync(folder) != 0)
        staged_write_failed(file, error);
    if (folder >= 0)
        close(folder);
}

apsp_status staged_settle(const staged_file *file, failure *error)
{
    if (!failed(error) && ((file->sync && fsync(file->descriptor) != 0) || !flushed(file)))
        staged_write_failed(file, error);
    return status_of(error);
}

apsp_status staged_close(staged_file *file, failure *error)
{
    if (file->mode)
        fchmod(file->descriptor, file->mode & ACCESSPERMS);
    staged_settle(file, error);
    remove_companions(file->partial_path, false);
    if (!failed(error) && rename(file->partial_path, file->path) != 0)
        staged_write_failed(file, error);
    if (failed(error))
        unlink(file->partial_path);
    else if (file->sync)
        sync_folder(file, error);
    staged_leave(file);
    return status_of(error);
}

void staged_discard(staged_file *file)
{
    remove_companions(file->partial_path, false);
    unlink(file->partial_path);
    staged_leave(file);
}
