#include "tests/readers/reading.h"

#define METIS .format = "metis"

TEST(lines_are_vertices)
{
    READS("% x\n4 2\n3\n\n% y\n4 1 \n3\n\n", "1|2|3|4: 1>3=1 3>1=1 3>4=1 4>3=1", 0);
    READS("3 1\r\n3\r\n\r\n1\r\n", "1|2|3: 1>3=1 3>1=1", 0);
    READS("2 1\n2\n1\n", "1|2: 1>2=1 2>1=1", .direction = DIRECTION_DIRECTED);
}

TEST(the_code_says_what_a_line_holds)
{
    READS("2 1 001\n2 7\n1 7\n", "1|2: 1>2=7 2>1=7", 0);
    READS("2 1 1\n2 7\n1 7\n", "1|2: 1>2=1 2>1=1", .unweighted = true);
    READS("2 1 10\n9 2\n8 1\n", "1|2: 1>2=1 2>1=1", 0);
    READS("2 1 100\n9 2\n8 1\n", "1|2: 1>2=1 2>1=1", 0);
    READS("3 1 111 2\n9 8 7 2 5\n9 8 7 1 5\n1 1 1\n", "1|2|3: 1>2=5 2>1=5", 0);
    REFUSES("2 1 2\n2\n1\n", ":1: a missing or malformed METIS header", METIS);
    REFUSES("2 0 10\n5\n\n", ":3: the line lacks", METIS);
    REFUSES("2 1 1\n2\n1 7\n", ":2: the weight is missing", METIS);
}

TEST(counts_and_symmetry_are_held_to)
{
    REFUSES("3 1\n2\n1\n", ":1: the METIS header declares 3 vertices", METIS);
    REFUSES("2 1\n2\n1\n1\n", ":4: more lines", METIS);
    REFUSES("2 2\n2\n1\n", ":1: the header declares 2 edges but the file has 1", METIS);
    REFUSES("2 0\n2\n1\n", ":2: more edges", METIS);
    REFUSES("3 1\n2\n\n1\n", ":2: the edge between 1 and 2", METIS);
    REFUSES("2 1\n\n1\n", ":3: the edge between 1 and 2", METIS);
    REFUSES("2 1 1\n2 7\n1 6\n", ":3: the edge between 1 and 2", METIS);
    REFUSES("2 1\n1\n2\n", ":2: vertex 1 lists itself", METIS);
    REFUSES("2000000000 1\n", "more vertices than the limit", METIS);
    REFUSES("99000000 0\n", "lines for 0", METIS);
}

TEST(a_file_that_is_an_edge_list_too_needs_its_format)
{
    REFUSES("4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n", "--format metis", 0);
    REFUSES("2 1 11\n9 2 5\n9 1 5\n", "--format metis", 0);
    READS("2 1 11\n9 2 5\n9 1 5\n", "1|2: 1>2=5 2>1=5", METIS);
    READS("2 1 11\n9 2 5\n9 1 5\n", "1|2|9: 2>1=11 9>1=5 9>2=5", .format = "edgelist");
    READS("2 1 11\n9 2 5\n8 2 5\n", "1|2|8|9: 2>1=11 8>2=5 9>2=5", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_vertices),
        cmocka_unit_test(the_code_says_what_a_line_holds),
        cmocka_unit_test(counts_and_symmetry_are_held_to),
        cmocka_unit_test(a_file_that_is_an_edge_list_too_needs_its_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
