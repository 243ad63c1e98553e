#include <inttypes.h>

#include "base/random.h"
#include "io/readers/bytes/number.h"
#include "tests/readers/reading.h"

static void expect_whole(const char *text, int64_t units)
{
    listed_weight parsed;
    assert_int_equal(parse_weight(span_of(text), '.', &parsed), NUMBER_OK);
    assert_true(parsed.whole);
    assert_int_equal(parsed.value.units, units);
}

static void expect_nearest(const char *text, double real)
{
    listed_weight parsed;
    assert_int_equal(parse_weight(span_of(text), '.', &parsed), NUMBER_OK);
    if (weight_as_double(parsed.value, parsed.whole) != real)
        fail_msg("%s is not read as %a", text, real);
}

static void expect_fault(const char *text, number_status fault)
{
    listed_weight parsed;
    assert_int_equal(parse_weight(span_of(text), '.', &parsed), fault);
}

TEST(whole_numbers_are_exact_however_written)
{
    expect_whole("+007", 7);
    expect_whole("-0.0", 0);
    expect_whole("5.", 5);
    expect_whole("1.25E3", 1250);
    expect_whole("12000e-3", 12);
    expect_whole("9007199254740993.000", 9007199254740993);
    expect_whole("-9223372036854775807", -INT64_MAX);
}

TEST(faults_are_told_apart)
{
    static const char *const malformed[] = {".", "-", "e5", "1e", "1e+", "1.2.3", "0x10", "5 km"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        expect_fault(malformed[i], NUMBER_MALFORMED);
    expect_fault("", NUMBER_MISSING);
    expect_fault("-NaN", NUMBER_NAN);
    expect_fault("-Infinity", NUMBER_MINUS_INFINITY);
    expect_fault("9223372036854775808", NUMBER_INTEGER_TOO_LARGE);
    expect_fault("18446744073709551617", NUMBER_INTEGER_TOO_LARGE);
    expect_fault("1e309", NUMBER_OUT_OF_RANGE);
    expect_fault("1e-99999999999999999999", NUMBER_OUT_OF_RANGE);
}

TEST(a_distant_digit_breaks_a_tie)
{
    char text[2048] = "1.00000000000000011102230246251565404236316680908203125";
    expect_nearest(text, 1);
    const size_t length = strlen(text);
    memset(text + length, '0', 1500);
    text[length + 1500] = '1';
    expect_nearest(text, 0x1.0000000000001p0);
}

TEST(random_decimals_round_as_strtod_does)
{
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        const uint64_t integer = random_next(&seed) >> (32 + random_below(&seed, 32));
        const uint64_t fraction = random_next(&seed) >> random_below(&seed, 64);
        char text[80];
        snprintf(text, sizeof text, "%" PRIu64 ".%" PRIu64 "e%d", integer, fraction,
                 (int)random_below(&seed, 50) - 25);
        expect_nearest(text, strtod(text, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_exact_however_written),
        cmocka_unit_test(faults_are_told_apart),
        cmocka_unit_test(a_distant_digit_breaks_a_tie),
        cmocka_unit_test(random_decimals_round_as_strtod_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
