#include "base/number_text.h"

#include <float.h>

#include "base/shortest_real.h"

/* True on x86-64, and of Linux on 64-bit Arm. With Apple's Arm or MSVC it is only a double. */
_Static_assert(LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP >= DBL_MAX_EXP + 64,
               "a long double must hold any 64-bit integer exactly, and the sum of 2^64 doubles");

#define LEAST_PLAIN 1e-4
#define PLAIN_DOUBLE_LIMIT 1e16
#define PLAIN_FLOAT_LIMIT 1e9F

/* No two decimals of up to 15 digits share a double, so one that reads back is the shortest. */
#define UNIQUE_UNITS_LIMIT 1e15

static void put_digits(char *to, uint64_t value, int count)
{
    for (; count > 0; value /= 10)
        to[--count] = (char)('0' + value % 10);
}

static inline char *put_unsigned(char *to, uint64_t value)
{
    int count = 1 + (value >= 10) + (value >= 100) + (value >= 1000);
    for (uint64_t rest = value / 10000; rest > 0; rest /= 10)
        count++;
    put_digits(to, value, count);
    return to + count;
}

char *put_integer(char *to, int64_t value)
{
    *to = '-';
    return put_unsigned(to + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* Returns NULL unless the value, which is not whole, is the nearest to a decimal of `places`
 * places. `scale` is 10^places. */
static inline char *put_decimal(char *to, double value, int places, int64_t scale)
{
    const double magnitude = fabs(value), rounded = magnitude * (double)scale + 0.5;
    if (rounded >= UNIQUE_UNITS_LIMIT)
        return NULL;
    const int64_t units = (int64_t)rounded;
    if ((double)units / (double)scale != magnitude)
        return NULL;
    *to = '-';
    to = put_unsigned(to + (value < 0), (uint64_t)(units / scale));
    *to++ = '.';
    put_digits(to, (uint64_t)(units % scale), places);
    for (to += places; to[-1] == '0';)
        to--;
    return to;
}

/* Exact distances are whole or have few places, and are written faster than the library can. */
char *put_double(char *to, double value)
{
    const bool plain =
        value == 0 || (fabs(value) >= LEAST_PLAIN && fabs(value) < PLAIN_DOUBLE_LIMIT);
    char *end = NULL;
    if (plain && (double)(int64_t)value == value)
        return put_integer(to, (int64_t)value);
    if (plain)
        end = put_decimal(to, value, 3, 1000);
    if (plain && !end)
        end = put_decimal(to, value, 6, 1000000);
    return end ? end : shortest_double(to, to + NUMBER_TEXT_ROOM, value, !plain);
}

char *put_float(char *to, float value)
{
    const bool plain =
        value == 0 || (fabsf(value) >= (float)LEAST_PLAIN && fabsf(value) < PLAIN_FLOAT_LIMIT);
    if (plain && (float)(int64_t)value == value)
        return put_integer(to, (int64_t)value);
    return shortest_float(to, to + NUMBER_TEXT_ROOM, value, !plain);
}

char *put_stored(char *to, const void *cells, size_t index, number_type dtype)
{
    if (dtype == TYPE_F64)
        return put_double(to, ((const double *)cells)[index]);
    if (dtype == TYPE_F32)
        return put_float(to, ((const float *)cells)[index]);
    const long double whole = stored_value(cells, index, dtype);
    return isinf(whole) ? put_double(to, INFINITY) : put_integer(to, (int64_t)whole);
}
