#include "tests/readers/reading.h"

TEST(a_bare_matrix_is_not_taken_for_edges)
{
    REFUSES("0 4 7\n4 0 2\n7 2 0\n", "a square matrix", 0);
    REFUSES("1 1 0\n1 1 1\n0 1 1\n", "a square matrix", 0);
    REFUSES("0.5 4.5 7\n4.5 0.5 2\n7 2 0.5\n", "a square matrix", 0);
    READS("0 4\n3 0\n", "0|3|4: 0>4=1 3>0=1", .format = "edgelist");
    READS("0 1\n1 0\n", "0|1: 0>1=1 1>0=1", 0);
    READS("0 1 7\n1 0 2\n1 2 3\n", "0|1|2: 0>1=7 1>0=2 1>2=3", 0);
}

TEST(a_pandas_header_is_doubted_on_evidence)
{
    REFUSES("0,1,2\n0,1,5.0\n1,2,2.5\n2,0,1.0\n", ":1: this line is ambiguous: an edge unlike", 0);
    REFUSES("0,1,2\n1,2,5.0\n", "pandas", 0);
    REFUSES("0,1,2\n0,1,5\n1,2,3\n2,0,4\n", "pandas", 0);
    REFUSES("0,1\n5,6\n6,7\n7,5\n", "pandas", 0);
    REFUSES("0,1,2\n1,2,5\n1,3,5\n1,4,5\n2,1,5\n2,3,5\n2,4,5\n3,1,5\n3,2,5\n3,4,5\n4,1,5\n4,2,5\n",
            "pandas", 0);
    READS("0,1\n5,6\n6,7\n7,5\n", "0|1|5|6|7: 0>1=1 5>6=1 6>7=1 7>5=1", .format = "edgelist");
    READS("0,1,2\n1,2,3\n2,3,4.5\n3,4,1\n", "0|1|2|3|4: 0>1=2 1>2=3 2>3=4.5 3>4=1", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_matrix_is_not_taken_for_edges),
        cmocka_unit_test(a_pandas_header_is_doubted_on_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
