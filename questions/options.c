#include "questions/options.h"

#include <math.h>
#include <string.h>

#include "base/flag_value.h"

const option_row OPTIONS[OPTION_COUNT] = {
#define OPTION(constant, its_flag, its_value, its_traits, ...)                                     \
    [OPTION_##constant] = {                                                                        \
        .flag = (its_flag), .value = (its_value), .traits = (its_traits), .help = __VA_ARGS__},
#include "questions/option_rows.h"
#undef OPTION
};

const option LIST_OPTIONS[LIST_COUNT] = {OPTION_SOURCES, OPTION_TARGETS, OPTION_NO_THROUGH};

const char *option_name(option which)
{
    return OPTIONS[which].flag + strlen("--");
}

apsp_status check_numbers(const char *const values[OPTION_COUNT], failure *error)
{
    EACH_OPTION (o) {
        const option_row *row = &OPTIONS[o];
        if (values[o] && row->most)
            TRY(parse_flag_number(option_name(o), values[o], row->least, row->most, &(uint64_t){0},
                                  error));
        if (!values[o] || !row->real)
            continue;
        char *end;
        const double number = (double)leading_real(values[o], &end);
        if (end == values[o] || *end || !(number >= 0) || isinf(number))
            return refuse_flag_value(option_name(o), values[o], row->real, error);
    }
    return APSP_OK;
}

double option_number(const char *const values[OPTION_COUNT], option which, double usual)
{
    return values[which] ? (double)leading_real(values[which], NULL) : usual;
}
