#include "base/flag_value.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

apsp_status refuse_flag_value(const char *name, const char *text, const char *expected,
                              failure *error)
{
    return FAIL(error, APSP_ERR_INPUT, "--%s %s: expected %s", name, quote(text).text, expected);
}

apsp_status parse_flag_number(const char *name, const char *text, uint64_t least, uint64_t most,
                              uint64_t *value, failure *error)
{
    if (!text)
        return APSP_OK;
    char *end, expected[96];
    errno = 0;
    const uint64_t number = strtoull(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && errno == 0 && number >= least && number <= most) {
        *value = number;
        return APSP_OK;
    }
    snprintf(expected, sizeof expected, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return refuse_flag_value(name, text, expected, error);
}

/* The C library holds the "C" locale ready, so asking for it cannot fail. */
long double leading_real(const char *text, char **end)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    const long double value = strtold_l(text, end, plain);
    freelocale(plain);
    return value;
}

/* K, KB and KiB all mean 1024, as they do to Slurm and Docker. */
apsp_status parse_flag_size(const char *name, const char *text, uint64_t *bytes, failure *error)
{
    static const char prefixes[] = "KMGT";
    if (!text)
        return APSP_OK;
    char *unit;
    double size = (double)leading_real(text, &unit);
    unit += strspn(unit, " ");
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        size = ldexp(size, 10 * (int)(prefix - prefixes + 1));
        unit += strcasecmp(unit + 1, "iB") == 0 ? 2 : 1;
    }
    if (!(size >= 1 && size < 0x1p63) || (*unit && strcasecmp(unit, "B") != 0))
        return refuse_flag_value(name, text, "a size such as 512M or 8G", error);
    *bytes = (uint64_t)size;
    return APSP_OK;
}
