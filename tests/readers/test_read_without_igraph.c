/* Built only without igraph. */
#include "tests/readers/reading.h"

#define LACKING(title) title " needs igraph, and this apsp was built without it"

TEST(its_formats_are_refused_by_their_content)
{
    REFUSES("dl n=2\ndata:\n", LACKING("UCINET's DL"), 0);
    REFUSES("# a\nb 3\n", LACKING("LGL"), 0);
}

TEST(and_when_they_are_named)
{
    REFUSES("1 2\n", LACKING("GraphDB"), .format = "graphdb");
    REFUSES("1 2\n", LACKING("LGL"), .format = "lgl");
}

TEST(they_are_not_offered)
{
    REFUSES("1 2\n", "pace, dimacs, graphml, gml, metis", .format = "other");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_formats_are_refused_by_their_content),
        cmocka_unit_test(and_when_they_are_named),
        cmocka_unit_test(they_are_not_offered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
