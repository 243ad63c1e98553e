/* Characters to UTF-8. The C library's calls depend on the locale. */
#ifndef APSP_IO_READERS_BYTES_UTF8_H
#define APSP_IO_READERS_BYTES_UTF8_H

#include <stdint.h>

#include "io/readers/bytes/span.h"

/* Returns the end of what it wrote. */
static inline char *append_utf8(char *out, uint32_t code)
{
    static const unsigned leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[tail] | code >> 6 * tail);
    for (int i = tail - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3f));
    return out;
}

#endif
