#include "tests/readers/warnings.h"

#define PAIR(a, b) "from,to\n\"" a "\",\"" b "\"\n"

TEST(labels_that_look_alike_stay_distinct_with_one_warning)
{
    READS(PAIR("007", "7"), "007|7: 007>7=1", 0);
    WARNS_ONCE(PAIR("007", "7") "08,8\n", "\"007\" and \"7\" differ only in leading zeros", 0);
    WARNS_ONCE(PAIR("007", "+07"), "leading zeros", 0);
    WARNS_ONCE(PAIR("old\u00a0mill", "old mill"), "no-break spaces", 0);
    WARNS_ONCE(PAIR("mill\u00a0", "\u200bmill"), "invisible", 0);
    WARNS_ONCE(PAIR("old  mill", "old mill"), "blanks", 0);
    WARNS_ONCE(PAIR("Ko\u0308ln", "K\u00f6ln"), "accent", 0);
    WARNS_ONCE(PAIR("Vie\u0323\u0302t", "Vi\u1ec7t"), "accent", 0);
    WARNS_ONCE(PAIR("\u304b\u3099", "\u304c"), "accent", 0);
    WARNS_ONCE(PAIR("Ford", "FORD"), "only in case,", 0);
    WARNS_ONCE(PAIR("ford", "Ford"), "only in case,", 0);
    WARNS_ONCE(PAIR("K\u00d6LN", "K\u00f6ln"), "only in case,", 0);
    WARNS_ONCE(PAIR("Old  Mill", "old mill"), "in case and in no-break spaces", 0);
}

TEST(every_format_with_labels_warns)
{
    WARNS_ONCE("*Vertices 2\n1 \"a \"\n2 \"a\"\n*Arcs\n", "blanks", 0);
    WARNS_ONCE("graph [ node [ id 1 label \"a&#160;b\" ] node [ id 2 label \"a b\" ] ]", "no-break",
               0);
    WARNS_ONCE(
        "<graphml><graph edgedefault='directed'><node id='01'/><node id='1'/></graph></graphml>",
        "zeros", 0);
    if (igraph_support_built())
        WARNS_ONCE("# 01\n1\n", "zeros", .format = "lgl");
}

TEST(labels_that_look_different_pass_in_silence)
{
    NEVER_WARNS(PAIR("007", "070"), 0);
    NEVER_WARNS(PAIR("0", "08") "0a,a\n", 0);
    NEVER_WARNS(PAIR("Ko\u0308ln", "Koln") "K\u00f3ln,kol\n", 0);
    NEVER_WARNS(PAIR("old\u00a0mill", "oldmill"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_that_look_alike_stay_distinct_with_one_warning),
        cmocka_unit_test(every_format_with_labels_warns),
        cmocka_unit_test(labels_that_look_different_pass_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
