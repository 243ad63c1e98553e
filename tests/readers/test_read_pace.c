#include "tests/readers/reading.h"

TEST(edges_are_undirected_pairs_of_declared_vertices)
{
    READS("c x\np tw 4 2\n2 1\nc y\n\n 2\t3 \r\n", "1|2|3|4: 1>2=1 2>1=1 2>3=1 3>2=1", 0);
    READS("p ds 2 1\n1 2", "1|2: 1>2=1 2>1=1", 0);
    READS("p tdp 2 0\n", "1|2:", 0);
    READS("p tw 2 1\n2 1\n", "1|2: 2>1=1", .direction = DIRECTION_DIRECTED);
}

TEST(the_problem_line_is_held_to)
{
    REFUSES("c\np tw 3 2\n1 2\n", ":2: the p line declares 2 edges but the file has 1", 0);
    REFUSES("p tw 3 0\n1 2\n", "declares 0 edges", 0);
    REFUSES("p tw 3 1\n0 2\n", ":2: vertex \"0\" is not a number from 1 to the declared 3", 0);
    REFUSES("p tw 3 1\n1 4\n", ":2: vertex \"4\"", 0);
    REFUSES("p tw 3 1 7\n1 2\n", ":1: a missing or malformed p line", 0);
    REFUSES("1 2\n", ":1: a missing or malformed p line", .format = "pace");
    REFUSES("p tw 2000000000 1\n", "more vertices than the limit", 0);
}

TEST(anything_but_a_pair_is_refused)
{
    REFUSES("p tw 3 1\n1 2 5\n", ":2: \"1 2 5\" is not a PACE edge", 0);
    REFUSES("p tw 3 1\n1\n", ":2: \"1\" is not a PACE edge", 0);
    REFUSES("p tw 3 1\n1 b\n", ":2: vertex \"b\"", 0);
    REFUSES("p hs 3 1\n1 2\n", "\"hs\" is not shortest paths", 0);
    REFUSES("p tw 2 0\n", "drop --weight", .weight = "3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_are_undirected_pairs_of_declared_vertices),
        cmocka_unit_test(the_problem_line_is_held_to),
        cmocka_unit_test(anything_but_a_pair_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
