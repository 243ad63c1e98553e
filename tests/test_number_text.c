#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/number_text.h"
#include "base/shortest_real.h"
#include "base/text.h"

static short_text format_float(float value)
{
    short_text out;
    *put_float(out.text, value) = '\0';
    return out;
}

static void fast_paths_agree_with_the_library(void **state)
{
    (void)state;
    for (int64_t units = 1; units < INT64_C(9000000000000000); units += 1 + units / 997) {
        for (int places = 0; places <= 9; places++) {
            const double decimal = (double)units / pow(10, places);
            const double values[] = {decimal, -decimal, nextafter(decimal, 0)};
            for (size_t i = 0; i < 3 && decimal > 1e-4; i++) {
                char expected[NUMBER_TEXT_ROOM + 1];
                *shortest_double(expected, expected + NUMBER_TEXT_ROOM, values[i], false) = '\0';
                assert_string_equal(format_double(values[i]).text, expected);
                assert_true(strtof(format_float((float)values[i]).text, NULL) == (float)values[i]);
            }
        }
    }
}

static void extremes(void **state)
{
    (void)state;
    assert_string_equal(format_double(-DBL_MAX).text, "-1.7976931348623157e+308");
    assert_string_equal(format_double(DBL_TRUE_MIN).text, "5e-324");
    assert_string_equal(format_double(1e16).text, "1e+16");
    assert_string_equal(format_double(1e-4).text, "0.0001");
    assert_string_equal(format_double(-0.0).text, "0");
    assert_string_equal(format_float(0.1F).text, "0.1");
    assert_string_equal(format_float(16777216).text, "16777216");
    assert_string_equal(format_float(1e15F).text, "1e+15");
    assert_string_equal(format_float(INFINITY).text, "inf");
    char text[NUMBER_TEXT_ROOM + 1];
    *put_stored(text, &(int64_t){INT64_MIN}, 0, TYPE_I64) = '\0';
    assert_string_equal(text, "-9223372036854775808");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(fast_paths_agree_with_the_library),
                                       cmocka_unit_test(extremes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
