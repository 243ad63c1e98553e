#include "tests/readers/reading.h"

TEST(sections_keep_their_directions)
{
    READS("% x\n*Vertices 3\n*Arcs\n1 2\n*Edges :2 \"r\"\n2 3 5\n*Arcs\n",
          "1|2|3: 1>2=1 2>3=5 3>2=5", 0);
    READS("*vertices 3\r\n*arcslist\r\n1 2 3\r\n2\r\n*edgeslist\r\n2 3",
          "1|2|3: 1>2=1 1>3=1 2>3=1 3>2=1", 0);
    READS("*Vertices 2\n*Arcs 2\n1 2 c Red w 9\n2 1 0.5 l \"a b\"\n", "1|2: 1>2=1 2>1=0.5", 0);
    READS("*Vertices 2\n*Arcs\n1 2 x\n", "1|2: 1>2=1", .unweighted = true);
}

TEST(distinct_names_are_labels)
{
    READS("*Vertices 2\n2 mill 0.1 0.2\n1 \"old ford\" ic Red\n*Arcs\n1 2\n",
          "old ford|mill: old ford>mill=1", 0);
    READS("*Vertices 2\n1 a\n2 a\n*Arcs\n1 2\n", "1|2: 1>2=1", 0);
    READS("*Vertices 2\n2 a\n*Arcs\n1 2\n", "1|2: 1>2=1", 0);
    READS("*Vertices 2\n1 \"\"\n2 a\n*Arcs\n", "1|2:", 0);
    REFUSES("*Vertices 2\n1 a\n1 b\n*Arcs\n", ":3: vertex 1 is described twice", 0);
    REFUSES("*Vertices 1\n1 \"a\n*Arcs\n", ":2: the name", 0);
    REFUSES("*Vertices 1\n1 \xe9\n*Arcs\n", ":2: the label", 0);
}

TEST(matrices_run_along_the_rows)
{
    READS("*Vertices 2\n*Matrix\n0 4\n0 0\n", "1|2: 1>2=4", 0);
    READS("*Vertices 2\n*Matrix\n0 4\n0 0\n", "1|2: 1>2=4 2>1=0", .zeros = ZEROS_EDGE);
    READS("*Vertices 3 1\n*Matrix\n0 4\n", "1|2|3: 1>3=4 3>1=4", 0);
    REFUSES("*Vertices 2\n*Matrix\n0 4\n0\n",
            ":2: the section declares 4 entries but the file has 3", 0);
    REFUSES("*Vertices 2\n*Arcs\n1 2 0\n", "drop --zeros", .zeros = ZEROS_ABSENT);
}

TEST(a_project_holds_one_network)
{
    READS("*Partition p\n*Vertices 2\n1\n1\n*Network n\n*Vertices 2\n*Arcs\n1 2\n*Vector "
          "v\n*Vertices 2\n2\n1\n",
          "1|2: 1>2=1", 0);
    REFUSES("*Network a\n*Vertices 1\n*Arcs\n*Network b\n", ":4: a second network", 0);
}

TEST(damage_is_refused)
{
    REFUSES("*Arcs\n1 2\n", ":1: edges before *Vertices", 0);
    REFUSES("*Vertices 2\n1 a\n", "no section of edges", 0);
    REFUSES("*Vertices 2 3\n", ":1: a malformed *Vertices", 0);
    REFUSES("*Vertices 2\n*Links\n", ":2: the section \"*Links\" is unknown", 0);
    REFUSES("*Vertices 2\n*Arcs\n1 3\n", ":3: vertex \"3\"", 0);
    REFUSES("*Vertices 2\n*Arcs 2\n1 2\n", "declares 2 entries but the file has 1", 0);
    REFUSES("*Vertices 2\n*Arcs\n1 2 5 km\n", ":3: \"km\" after the weight", 0);
    REFUSES("*Vertices 2\n*Arcs\n1 2 1,5\n", ":3: the weight \"1,5\"", 0);
    REFUSES("*Vertices 2000000000\n", "more vertices than the limit", 0);
    REFUSES("*Vertices 99000000\n99000000 a\n*Arcs\n", "touch at most 0", 0);
}

TEST(a_line_may_start_with_its_relation)
{
    READS("*Vertices 3\n*Arcs\n1: 1 2 4\n12:2 3\n*Arcslist\n2: 3 1\n", "1|2|3: 1>2=4 2>3=1 3>1=1",
          0);
    REFUSES("*Vertices 3\n*Arcs\n1: 2\n", ":3: vertex", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_keep_their_directions),
        cmocka_unit_test(distinct_names_are_labels),
        cmocka_unit_test(matrices_run_along_the_rows),
        cmocka_unit_test(a_project_holds_one_network),
        cmocka_unit_test(damage_is_refused),
        cmocka_unit_test(a_line_may_start_with_its_relation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
