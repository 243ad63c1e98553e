#include "tests/readers/reading.h"

#define LGL .format = "lgl"

TEST(neighbours_follow_their_vertex)
{
    READS("# b\r\na\r\n\r\né\r\n# z", "b|a|é|z: b>a=1 b>é=1 a>b=1 é>b=1", 0);
    READS("#a\nb 9007199254740993\nc inf\n", "a|b|c: a>b=9007199254740993 b>a=9007199254740993",
          LGL);
    READS("# a\n# b\na 0.5\n", "a|b: b>a=0.5", LGL, .direction = DIRECTION_DIRECTED);
    READS("# a\n", "a:", LGL);
}

TEST(weights_are_on_all_edges_or_none)
{
    REFUSES("# a\nb\nc 2\n", ":2: the weight is missing", 0);
    READS("# a\nb\nc 2\n", "a|b|c: a>b=1 a>c=1 b>a=1 c>a=1", .unweighted = true);
    REFUSES("# a\nb nan\n", ":2: the weight \"nan\"", LGL);
}

TEST(edge_lists_are_told_apart)
{
    REFUSES("# roads\n1 2\n# rails\n2 3\n", "--format lgl or --format edgelist", 0);
    REFUSES("# a\nb c 2\n", ":2: \"b c 2\" is not LGL", LGL);
    REFUSES("b 2\n", ":1: \"b 2\" is not LGL", LGL);
    REFUSES("\n", "empty", LGL);
    graph g;
    failure error;
    assert_int_equal(read_bytes("# 1\n2 5\n", 8, ".lgl", &(read_options){0}, &g, &error), APSP_OK);
    assert_string_equal(labels_text(g.labels, 0), "1");
    assert_int_equal(g.arcs.weights[0].units, 5);
    graph_free(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_follow_their_vertex),
        cmocka_unit_test(weights_are_on_all_edges_or_none),
        cmocka_unit_test(edge_lists_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
