#include "tests/fuzz/memory_file.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/memory.h"
#include "io/readers/bytes/input.h"
#include "tests/fuzz/checks.h"

/* Gzip and padding are slow, so few values of their choices ask for them. */
enum { GZIP_ODDS = 32, SEAM_ODDS = 256, SEAM_PLACES = 9 };

memory_file memory_file_create(void)
{
    memory_file file = {.descriptor = memfd_create("fuzz", MFD_CLOEXEC)};
    REQUIRE(file.descriptor >= 0);
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

void memory_file_append(const memory_file *file, const void *bytes, size_t length)
{
    REQUIRE(write(file->descriptor, bytes, length) == (ssize_t)length);
}

/* Each gzipped part is a member of its own. */
static void append_part(const memory_file *file, span part, bool gzipped)
{
    if (!gzipped) {
        memory_file_append(file, part.text, part.length);
        return;
    }
    gzFile member = gzdopen(dup(file->descriptor), "wb1");
    REQUIRE(gzwrite(member, part.text, (unsigned)part.length) == (int)part.length);
    REQUIRE(gzclose(member) == Z_OK);
}

/* A fuzzer's inputs are far shorter than a chunk. Blanks at the end of the first line push the
 * rest across the seam between two chunks, where the buffer moves under the reader. */
static span padding(fuzz_input given, span first_line)
{
    static char blanks[CHUNK_BYTES];
    const size_t place = choice(given, CHOICE_SEAM, SEAM_ODDS);
    const size_t rest = given.file.length - first_line.length;
    const size_t before_seam = first_line.length + rest * place / (SEAM_PLACES + 1);
    if (place == 0 || place > SEAM_PLACES || before_seam >= CHUNK_BYTES)
        return (span){blanks, 0};
    memset(blanks, ' ', sizeof blanks);
    return (span){blanks, CHUNK_BYTES - before_seam};
}

memory_file memory_file_of(fuzz_input given)
{
    const memory_file file = memory_file_create();
    const bool gzipped = choice(given, CHOICE_GZIP, GZIP_ODDS) == 1;
    const char *line_end = memchr(given.file.text, '\n', given.file.length);
    const span first_line = line_end ? span_between(given.file.text, line_end) : given.file;
    append_part(&file, first_line, gzipped);
    append_part(&file, padding(given, first_line), gzipped);
    append_part(&file, span_after(given.file, first_line.length), gzipped);
    return file;
}
