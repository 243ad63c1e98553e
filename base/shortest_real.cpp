#include "base/shortest_real.h"

#include <charconv>

static std::chars_format notation(bool with_exponent)
{
    return with_exponent ? std::chars_format::scientific : std::chars_format::fixed;
}

char *shortest_double(char *to, char *limit, double value, bool with_exponent)
{
    return std::to_chars(to, limit, value, notation(with_exponent)).ptr;
}

char *shortest_float(char *to, char *limit, float value, bool with_exponent)
{
    return std::to_chars(to, limit, value, notation(with_exponent)).ptr;
}
