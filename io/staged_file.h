/* An output that appears under its name only when whole. Until then it is NAME.partial, locked
 * against other runs; a failure removes it and leaves any older NAME untouched. */
#ifndef APSP_IO_STAGED_FILE_H
#define APSP_IO_STAGED_FILE_H

#include <stdint.h>

#include "base/error.h"

typedef struct {
    char *path;
    char *partial_path;
    int descriptor;
} staged_file;

/* On failure there is nothing to close. */
apsp_status staged_open(staged_file *file, const char *path, failure *error);

/* A nameless file in the folder of `beside`, whose path it borrows for messages. It is gone once
 * its descriptor is closed, which is all that the caller does to end it. */
apsp_status staged_open_scratch(staged_file *scratch, const staged_file *beside, failure *error);

/* Claims the disk space now, or refuses with the sizes. */
apsp_status staged_reserve(const staged_file *file, uint64_t bytes, failure *error);

/* Threads may write different parts at once. */
apsp_status staged_write(const staged_file *file, const void *bytes, size_t count, uint64_t offset,
                         failure *error);

/* Records errno as a failure to write the file. */
apsp_status staged_write_failed(const staged_file *file, failure *error);

/* Gives the file its name, unless `error` holds a failure: then removes it. Returns the status. */
apsp_status staged_close(staged_file *file, failure *error);

/* Removes the file, and leaves any older NAME untouched. */
void staged_discard(staged_file *file);

#endif
