#include <igraph.h>
#include <pthread.h>

#include "tests/readers/reading.h"

/* The edges start on line 2. */
#define GRAPHML(keys, direction, edges)                                                            \
    "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>" keys                                 \
    "<graph edgedefault='" direction "'><node id='y'/><node id='x'/>\n" edges "</graph></graphml>"
#define KEY(id, name, type)                                                                        \
    "<key id='" id "' for='edge' attr.name='" name "' attr.type='" type "'/>"
#define EDGE(data) "<edge source='x' target='y'>" data "</edge>\n"
#define DATA(key, value) "<data key='" key "'>" value "</data>"
#define WEIGHTED(type, value) GRAPHML(KEY("k", "weight", type), "directed", EDGE(DATA("k", value)))
#define GML(edges) "graph [ directed 1 node [ id 8 ] node [ id 3 ]\n" edges " ]"

TEST(graphml_weights_are_exact_or_refused)
{
    READS(WEIGHTED("double", "2.5"), "y|x: x>y=2.5", 0);
    READS(WEIGHTED("double", "INF"), "y|x:", 0);
    READS(WEIGHTED("string", "\n 9007199254740993\n"), "y|x: x>y=9007199254740993", 0);
    READS(GRAPHML(
              "<key id='k' for='edge' attr.name='cost' attr.type='int'><default>4</default></key>",
              "directed", EDGE("")),
          "y|x: x>y=4", 0);
    REFUSES(WEIGHTED("long", "9007199254740993"), ":2: the edge's \"weight\" is 2^53", 0);
    REFUSES(WEIGHTED("string", "3 km"), ":2: the weight \"3 km\"", 0);
    REFUSES(WEIGHTED("double", "3 km"), "not valid GraphML", 0);
    REFUSES(WEIGHTED("double", ""), "missing", 0);
    REFUSES(GRAPHML(KEY("k", "cost", "int"), "directed", EDGE(DATA("k", "1")) EDGE("")),
            ":3: the edge's \"cost\" is missing", 0);
}

TEST(graphml_attributes_are_chosen_like_columns)
{
    static const char two[] = GRAPHML(KEY("k", "fare", "int") KEY("l", "km", "double"), "directed",
                                      EDGE(DATA("k", "1") DATA("l", "7")));
    REFUSES(two, "1 \"fare\", 2 \"km\"; choose it with --weight", 0);
    READS(two, "y|x: x>y=7", .weight = "km");
    READS(two, "y|x: x>y=1", .unweighted = true);
}

TEST(graphml_edges_keep_their_own_direction)
{
    READS(GRAPHML("", "directed", "<edge source='x' target='y' directed='false'/>"),
          "y|x: y>x=1 x>y=1", 0);
    READS(GRAPHML("", "undirected", "<edge source='x' target='y' directed='true'/>"), "y|x: x>y=1",
          0);
    READS(GRAPHML("", "undirected", EDGE("")), "y|x: x>y=1", .direction = DIRECTION_DIRECTED);
    READS(GRAPHML("", "directed", "<edge source='x' target='a&amp;b'/><node id='a&amp;b'/>"),
          "y|x|a&b: x>a&b=1", 0);
}

TEST(graphml_that_igraph_would_thin_is_refused)
{
    REFUSES(GRAPHML("<key id='k' for='all' attr.name='weight' attr.type='int'/>", "directed",
                    EDGE(DATA("k", "2"))),
            "for=\"edge\"", 0);
    REFUSES(GRAPHML(KEY("k", "weight", "int") KEY("l", "weight", "double"), "directed", ""),
            "two edge keys are named \"weight\"", 0);
    REFUSES(GRAPHML("", "directed", EDGE(DATA("k", "2"))), ":2: no key \"k\"", 0);
    REFUSES(GRAPHML("", "directed", "<node id='z'><graph/></node>"), ":2: a second or nested", 0);
    REFUSES(GRAPHML("", "directed", "<hyperedge/>"), ":2: a hyperedge", 0);
    REFUSES(GRAPHML("", "directed", "<node id='x'/>"), "declared twice", 0);
    REFUSES(GRAPHML("", "directed", "<edge source='x' target='z'/>"), "no node has the id \"z\"",
            0);
    REFUSES("<graphml><graph edgedefault='directed'><node id='a'/>", "export it again", 0);
    REFUSES("<?xml version='1.0'?><gexf/>", "root \"gexf\"", 0);
}

TEST(gml_is_undirected_unless_it_says)
{
    static const char text[] = "Creator \"x\"\ngraph\n[ node [ id 7 ] node [ id 2 ]\n"
                               "edge [ source 2 target 7 value 1.25E-1 ] ]";
    READS(text, "7|2: 7>2=0.125 2>7=0.125", 0);
    READS(text, "7|2: 2>7=0.125", .direction = DIRECTION_DIRECTED);
    READS("graph [ node [ id 7 ] node [ id 2 ] edge [ source 7 target 2 ] ]", "7|2: 7>2=1",
          .direction = DIRECTION_DIRECTED);
}

TEST(gml_labels_count_where_all_are_distinct)
{
    READS("graph [ node [ id 1 label \"K&#246;ln ]\" ] node [ label \"a&amp;b\" id 2 ] ]",
          "Köln ]|a&b:", 0);
    READS("graph [ node [ id 1 label \"a\" ] node [ id 2 label \"a\" ] ]", "1|2:", 0);
    READS("graph [ node [ id 1 label \"a\" ] node [ id 2 graphics [ label \"b\" ] ] ]", "1|2:", 0);
}

TEST(gml_weights_are_exact_or_refused)
{
    READS(GML("edge [ source 8 target 3 weight 9007199254740993 ]"
              "edge [ weight \"4\" source 3 target 8 ]"),
          "8|3: 8>3=9007199254740993 3>8=4", 0);
    REFUSES(GML("edge [ source 8 target 3 weight 1 ]\nedge [ source 3 target 8 ]"),
            ":3: the weight is missing", 0);
    REFUSES(GML("edge [ source 8 target 3 weight 1 weight 2 ]"), "twice", 0);
    REFUSES(GML("edge [ source 8 target 4 ]"), "not valid GML", 0);
    REFUSES(GML("") GML(""), "a second graph", 0);
    REFUSES("graph [ node [ id 1 ]", "not valid GML", 0);
}

static void *read_repeatedly(void *successes)
{
    static const char text[] = GML("edge [ source 8 target 3 weight 2 ]");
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
        cmocka_unit_test(graphml_weights_are_exact_or_refused),
        cmocka_unit_test(graphml_attributes_are_chosen_like_columns),
        cmocka_unit_test(graphml_edges_keep_their_own_direction),
        cmocka_unit_test(graphml_that_igraph_would_thin_is_refused),
        cmocka_unit_test(gml_is_undirected_unless_it_says),
        cmocka_unit_test(gml_labels_count_where_all_are_distinct),
        cmocka_unit_test(gml_weights_are_exact_or_refused),
        cmocka_unit_test(threads_may_read_at_once_and_leave_igraph_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
