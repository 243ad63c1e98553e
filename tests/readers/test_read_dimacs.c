#include "tests/readers/reading.h"

TEST(declared_vertices_exist_without_arcs)
{
    READS("c x\np sp 4 3\na 2 1 9\nc y\na 2 1 5\n\na 1 3 0\n", "1|2|3|4: 1>3=0 2>1=5", 0);
    READS("p sp 2 0\n", "1|2:", 0);
    READS("p sp 2 1\na 1 2 7\n", "1|2: 1>2=1 2>1=1", .unweighted = true,
          .direction = DIRECTION_UNDIRECTED);
}

TEST(without_a_problem_line_the_arcs_name_the_vertices)
{
    READS("a 7 0 2\na 0 3 1\n", "0|3|7: 0>3=1 7>0=2", 0);
    READS("a 1 2\np q 3\n", "a|1|p|q: a>1=2 p>q=3", 0);
}

TEST(the_problem_line_is_held_to)
{
    REFUSES("p sp 3 2\na 1 2 1\n", ":1: the p line declares 2 arcs but the file has 1", 0);
    REFUSES("p sp 3 0\na 1 2 1\n", "declares 0 arcs", 0);
    REFUSES("p sp 3 1\na 0 2 1\n", ":2: vertex \"0\" is outside", 0);
    REFUSES("p sp 3 1\na 1 4 1\n", ":2: vertex \"4\" is outside", 0);
    REFUSES("a 1 2 1\np sp 3 1\n", ":2: a p line after", 0);
    REFUSES("p max 3 1\na 1 2 1\n", "not shortest paths", 0);
    REFUSES("p sp 0 0\n", "empty", 0);
}

TEST(malformed_lines_are_refused)
{
    REFUSES("p sp 3 1\na 1 2\n", ":2: the weight is missing", 0);
    REFUSES("p sp 3 1\na 1 2 3 4\n", ":2: the weight \"3 4\"", 0);
    REFUSES("p sp 3 1\ne 1 2\n", ":2: \"e 1 2\" is not", 0);
    REFUSES("p sp 2 0\n", "drop --weight", .weight = "4");
    REFUSES("p sp 2 0\n", "drop --columns", .columns = "1,2");
}

TEST(huge_counts_are_refused_at_once)
{
    REFUSES("p sp 2000000000 1\n", ":1: the file declares more vertices than the limit", 0);
    REFUSES("p sp 2 99999999999999999999999\n", "more edges than the limit", 0);
    REFUSES("p sp 90000000 1\n", "raise --memory", .memory_limit = 1 << 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declared_vertices_exist_without_arcs),
        cmocka_unit_test(without_a_problem_line_the_arcs_name_the_vertices),
        cmocka_unit_test(the_problem_line_is_held_to),
        cmocka_unit_test(malformed_lines_are_refused),
        cmocka_unit_test(huge_counts_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
