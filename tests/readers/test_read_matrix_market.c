#include "tests/readers/reading.h"

#define SPARSE "%%MatrixMarket matrix coordinate "
#define DENSE "%%MatrixMarket matrix array "

TEST(coordinates_are_arcs)
{
    READS(SPARSE "real general\r\n% x\n\n3 3 3\n1 2 2.5\n2 1 0\n1 2 7", "1|2|3: 1>2=2.5 2>1=0", 0);
    READS(SPARSE "real general\n2 2 2\n1 2 4\n2 1 0\n", "1|2: 1>2=4", .zeros = ZEROS_ABSENT);
    READS(SPARSE "real general\n2 2 2\n1 2 nan\n2 1 inf\n", "1|2: 1>2=1", .unweighted = true);
    READS(SPARSE "pattern symmetric\n2 2 1\n2 1\n", "1|2: 1>2=1 2>1=1", 0);
    READS(SPARSE "integer skew-symmetric\n2 2 1\n2 1 4\n", "1|2: 1>2=-4 2>1=4", 0);
}

TEST(arrays_run_down_the_columns)
{
    READS(DENSE "integer general\n2 2\n0\n5\n6\n-1\n", "1|2: 1>2=6 2>1=5 2>2=-1", 0);
    READS(DENSE "real symmetric\n3 3\n0\n4\ninf\n0\n0\n0\n", "1|2|3: 1>2=4 2>1=4 2>3=0 3>2=0", 0);
    READS(DENSE "real skew-symmetric\n3 3\n1\n0\n3\n", "1|2|3: 1>2=-1 2>1=1 2>3=-3 3>2=3",
          .zeros = ZEROS_ABSENT);
}

TEST(zeros_in_an_array_need_a_meaning)
{
    REFUSES(DENSE "real general\n2 2\n0\n0\n6\n0\n", ":4: a zero off the diagonal", 0);
    READS(DENSE "real general\n2 2\n0\n0\n6\n0\n", "1|2: 1>2=6 2>1=0", .zeros = ZEROS_EDGE);
    READS(DENSE "real general\n2 2\n0\n0\n6\n0\n", "1|2: 1>2=1", .zeros = ZEROS_ABSENT,
          .unweighted = true);
    REFUSES("1 2 0\n", "drop --zeros", .zeros = ZEROS_ABSENT);
}

TEST(the_banner_and_size_are_held_to)
{
    REFUSES(SPARSE "complex general\n", ":1: complex", 0);
    REFUSES(SPARSE "real\n", ":1: a malformed banner", 0);
    REFUSES(DENSE "pattern general\n", ":1: a pattern has no values", 0);
    REFUSES("2 2 1\n1 2 3\n", ":1: the %%MatrixMarket banner is missing", .format = "mtx");
    REFUSES(SPARSE "real general\n2 3 0\n", ":2: the matrix is 2 by 3", 0);
    REFUSES(SPARSE "real general\n2 2 2\n1 2 3\n",
            ":2: the size line declares 2 entries but the file has 1", 0);
    REFUSES(DENSE "real general\n1 1\n0\n0\n", "declares 1 entries but the file has 2", 0);
    REFUSES(DENSE "real general\n2 2\n0 1\n2 0\n", ":3: more than one value", 0);
    REFUSES(SPARSE "real general\n2 2 1\n0 1 3\n", ":3: vertex \"0\"", 0);
    REFUSES(SPARSE "real general\n2 2 1\n1 2\n", ":3: the weight is missing", 0);
    REFUSES(SPARSE "pattern general\n2 2 1\n1 2 3\n", ":3: the value \"3\" in a pattern", 0);
    REFUSES(SPARSE "real skew-symmetric\n2 2 1\n1 1 3\n", ":3: a skew-symmetric", 0);
}

TEST(huge_counts_cost_nothing)
{
    REFUSES(SPARSE "real general\n2000000000 2000000000 0\n", "more vertices than the limit", 0);
    REFUSES(SPARSE "real general\n99000000 99000000 0\n", "touch at most 0", 0);
    REFUSES(DENSE "real general\n99000000 99000000\n1\n", "but the file has 1", 0);
    REFUSES("p sp 99000000 1\na 1 2 3\n", "touch at most 2", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_are_arcs),
        cmocka_unit_test(arrays_run_down_the_columns),
        cmocka_unit_test(zeros_in_an_array_need_a_meaning),
        cmocka_unit_test(the_banner_and_size_are_held_to),
        cmocka_unit_test(huge_counts_cost_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
