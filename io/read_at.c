#include "io/read_at.h"

#include <errno.h>
#include <unistd.h>

read_outcome read_at(int descriptor, void *bytes, size_t count, uint64_t offset)
{
    for (size_t done = 0; done < count;) {
        const ssize_t got =
            pread(descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return READ_ENDED_EARLY;
        else if (errno != EINTR)
            return READ_FAILED;
    }
    return READ_WHOLE;
}
