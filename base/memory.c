#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"

enum { HUGE_PAGE = 2 << 20 };

static void *checked(void *block, size_t count, size_t size, failure *error)
{
    if (block && count * size >= HUGE_PAGE)
        advise_huge_pages(block, count * size);
    if (!block)
        record_failure(error, APSP_ERR_MACHINE, "out of memory: could not allocate %s",
                       format_bytes((double)count * (double)size).text);
    return block;
}

/* The size in bytes, at least 1; or 0 where it is past any address space. */
static size_t byte_count(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return 0;
    return MAX(bytes, 1);
}

void *allocate(size_t count, size_t size, failure *error)
{
    const size_t bytes = byte_count(count, size);
    return checked(bytes ? malloc(bytes) : NULL, count, size, error);
}

void *allocate_zeroed(size_t count, size_t size, failure *error)
{
    const size_t bytes = byte_count(count, size);
    return checked(bytes ? calloc(bytes, 1) : NULL, count, size, error);
}

void *allocate_aligned(size_t count, size_t size, failure *error)
{
    const size_t bytes = byte_count(count, size);
    const size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *block = bytes ? aligned_alloc(alignment, round_up(bytes, alignment)) : NULL;
    return block ? checked(block, round_up(bytes, alignment), 1, error)
                 : checked(NULL, count, size, error);
}

apsp_status resize(void *array_address, size_t count, size_t size, failure *error)
{
    const size_t bytes = byte_count(count, size);
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = checked(bytes ? realloc(array, bytes) : NULL, count, size, error);
    if (!array)
        return APSP_ERR_MACHINE;
    memcpy(array_address, &array, sizeof array);
    return APSP_OK;
}

apsp_status reserve(void *array_address, size_t *capacity, size_t needed, size_t size,
                    failure *error)
{
    if (needed <= *capacity)
        return APSP_OK;
    const size_t count = MAX(needed, 2 * *capacity);
    TRY(resize(array_address, count, size, error));
    *capacity = count;
    return APSP_OK;
}

char *copy_string(const char *string, failure *error)
{
    const size_t size = strlen(string) + 1;
    char *copy = allocate(size, 1, error);
    return copy ? memcpy(copy, string, size) : NULL;
}
