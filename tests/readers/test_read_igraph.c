#include <igraph.h>
#include <pthread.h>

#include "tests/readers/reading.h"

#define LGL .format = "lgl"

TEST(neighbours_follow_their_vertex)
{
    READS("# b\r\na\r\n\r\né\r\n# z", "b|a|é|z: b>a=1 b>é=1 a>b=1 é>b=1", 0);
    READS("#a\nb 9007199254740992\nc inf\n", "a|b|c: a>b=9007199254740992 b>a=9007199254740992",
          LGL);
    REFUSES("#a\nb 9007199254740993\n", ":2: igraph cannot hold the weight \"9007199254740993\"",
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

TEST(a_dl_header_has_many_spellings)
{
    const char *path = "1|2|3: 1>2=0.5 2>3=1";
    READS("dl n=3 format=edgelist1\ndata:\n1 2 0.5\n2 3\n", path, 0);
    READS("\xef\xbb\xbf"
          "DL\r\nN = 3, NM = 1\r\nFORMAT = EL1\r\n\r\nDATA:\r\n1,2,.5\r\n\r\n2\t3",
          path, 0);
    READS("dl n 3 format edgelist1 data:\n1 2 x\n", "1|2|3: 1>2=1", .unweighted = true);
    READS("dl n=3 format=nodelist1\ndata:\n1 2 3\n2\n", "1|2|3: 1>2=1 1>3=1", 0);
    REFUSES("dl nr=2 nc=3\ndata:\n", ":1: cannot read UCINET's DL with this \"nr\"", 0);
    REFUSES("dl n=2 nm=2\ndata:\n", "\"nm\"", 0);
    REFUSES("dl n=2\nformat=lowerhalf\ndata:\n", "\"lowerhalf\"", 0);
    REFUSES("dl n=2\n", "\"data:\"", 0);
}

TEST(dl_labels_are_listed_or_embedded)
{
    READS("dl n=3 format=el1\nlabels:\n\"old mill\",b\nc\ndata:\n3 1 4\n",
          "old mill|b|c: c>old mill=4", 0);
    READS("dl n=2 format=el1\nlabels embedded:\ndata:\n\"b c\" 7 2\n", "b c|7: b c>7=2", 0);
    READS("dl n=3 format=nl1\nlabels: a b c\nlabels embedded\ndata:\nc a\n", "a|b|c: c>a=1", 0);
    READS("dl n=2 labels embedded: data:\na b\na 0 1\nb 0 0\n", "a|b: a>b=1", 0);
    READS("DL\nN=2\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\n\"a\"\n\"b\"\nCOLUMN "
          "LABELS:\n\"a\"\n\"b\"\nLEVEL LABELS:\n\"Page 1\"\nDATA:\n 0 0\n 1 0\n",
          "a|b: b>a=1", 0);
    REFUSES("dl n=2 labels embedded data:\na b\nb 0 1\na 0 0\n", ":3: \"b\" stands where", 0);
    REFUSES("dl n=3 format=el1 labels embedded data:\na b\n", "n=3 but has 2 labels", 0);
}

TEST(what_igraph_would_misread_in_dl_is_refused)
{
    READS("dl n=2 data:\n0 1\n1 0\n", "1|2: 1>2=1 2>1=1", 0);
    REFUSES("dl n=3 data:\n0 10\n", ":2: igraph reads a DL matrix only", 0);
    REFUSES("dl n=2 data:\n0 2\n1 0\n", "--format matrix", 0);
    REFUSES("dl n=2 data:\n0 1\n", "n=2 but has 1 rows", 0);
    REFUSES("dl n=2 format=el1 data:\n1 999999999\n", ":2: vertex \"999999999\"", 0);
    REFUSES("dl n=2 format=el1 data:\n1 2 3,5\n", ":2: ", 0);
    REFUSES("dl n=2 format=el1 data:\n1 2 inf\n", ":2: igraph cannot hold the weight \"inf\"", 0);
    REFUSES("dl n=90000000 format=el1 data:\n", "raise --memory", .memory_limit = 1 << 24);
}

TEST(graphdb_lists_each_vertexs_arcs)
{
#define GRAPHDB .format = "graphdb"
    READS("\3\0\2\0\1\0\2\0\0\0\1\0\1\0", "0|1|2: 0>1=1 0>2=1 2>1=1", GRAPHDB);
    REFUSES("\2\0\1\0\1\0", "truncated", GRAPHDB);
    REFUSES("\1\0\1\0\0", "truncated", GRAPHDB);
    REFUSES("\1\0\1\0\7\0", "vert", GRAPHDB);
    REFUSES("\1\0\0\0\0\0", "file", GRAPHDB);
}

TEST(a_cut_stream_is_no_whole_graph)
{
    static const char text[] = "dl n=2 format=el1 data:\n1 2 3\n";
    unsigned char zipped[256];
    const size_t length = gzip_member(text, strlen(text), zipped, sizeof zipped);
    check_graph(zipped, length, "1|2: 1>2=3", (read_options){0});
    check_refusal(zipped, length - 2, "truncated", (read_options){0});
}

static void *read_repeatedly(void *successes)
{
    static const char text[] = "dl n=2 format=el1 data: 1 2 2";
    for (int i = 0; i < 50; i++) {
        graph g;
        failure error;
        if (read_bytes(text, strlen(text), "", &(read_options){0}, &g, &error) == APSP_OK)
            *(int *)successes += g.arcs.weights[0].units == 2;
        graph_free(&g);
    }
    return NULL;
}

TEST(threads_may_read_at_once_and_leave_igraph_as_it_was)
{
    igraph_set_error_handler(igraph_error_handler_printignore);
    int successes[2] = {0, 0};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, read_repeatedly, &successes[0]), 0);
    read_repeatedly(&successes[1]);
    pthread_join(other, NULL);
    assert_int_equal(successes[0] + successes[1], 100);
    assert_true(igraph_set_error_handler(igraph_error_handler_abort) ==
                igraph_error_handler_printignore);
    assert_null(igraph_set_attribute_table(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_follow_their_vertex),
        cmocka_unit_test(weights_are_on_all_edges_or_none),
        cmocka_unit_test(edge_lists_are_told_apart),
        cmocka_unit_test(a_dl_header_has_many_spellings),
        cmocka_unit_test(dl_labels_are_listed_or_embedded),
        cmocka_unit_test(what_igraph_would_misread_in_dl_is_refused),
        cmocka_unit_test(graphdb_lists_each_vertexs_arcs),
        cmocka_unit_test(a_cut_stream_is_no_whole_graph),
        cmocka_unit_test(threads_may_read_at_once_and_leave_igraph_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
