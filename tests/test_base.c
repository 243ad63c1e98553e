#include <string.h>

#include "base/machine.h"
#include "base/text.h"
#include "tests/support.h"

static void text_is_escaped_for_terminals(void **state)
{
    (void)state;
    assert_string_equal(quote("Br\xc3\xbc"
                              "cke")
                            .text,
                        "\"Br\xc3\xbc"
                        "cke\"");
    assert_string_equal(escape("a\033[2J\n").text, "a\\x1b[2J\\x0a");
    assert_string_equal(escape("\xc2\x9b \xff \xed\xa0\x80").text,
                        "\\xc2\\x9b \\xff \\xed\\xa0\\x80");
    char long_text[1000];
    memset(long_text, 1, sizeof long_text);
    const short_text cut = quote_bytes(long_text, sizeof long_text);
    assert_string_equal(cut.text + strlen(cut.text) - 8, "\\x01...\"");
}

static void numbers_are_short_and_read_back(void **state)
{
    (void)state;
    assert_string_equal(format_double(0.3).text, "0.3");
    assert_string_equal(format_double(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(format_double(2e15).text, "2000000000000000");
    assert_string_equal(format_double(INFINITY).text, "inf");
    assert_string_equal(format_bytes(1.25 * (1 << 30)).text, "1.25 GiB");
    assert_string_equal(format_duration(125.9).text, "2 min 05 s");
}

static void an_ancestors_cgroup_limits_count(void **state)
{
    (void)state;
    assert_int_equal(machine_threads_under(FIXTURES "/cgroup2"), 1);
    assert_int_equal(machine_memory_under(FIXTURES "/cgroup2"), 3000000 - 1000000);
    assert_int_equal(machine_memory_under(FIXTURES "/cgroup2-high"), 5000000 - 1500000);
    assert_int_equal(machine_threads_under(FIXTURES "/cgroup1"), 1);
    assert_int_equal(machine_memory_under(FIXTURES "/cgroup1"), 4096 * 1024);
}

static void impossible_allocations_fail_cleanly(void **state)
{
    (void)state;
    failure error = {0};
    assert_null(allocate(SIZE_MAX / 2, 4, &error));
    assert_int_equal(FAIL(&error, APSP_ERR_INPUT, "later"), APSP_ERR_INPUT);
    assert_int_equal(error.status, APSP_ERR_MACHINE);
    assert_string_equal(error.message, "out of memory: could not allocate 32.0 EiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_escaped_for_terminals),
        cmocka_unit_test(numbers_are_short_and_read_back),
        cmocka_unit_test(an_ancestors_cgroup_limits_count),
        cmocka_unit_test(impossible_allocations_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
