#include "tests/readers/reading.h"

#define ROW(costs) "from,to,time,length\na,b," costs "\n"
#define TNTP(links)                                                                                \
    "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 1\n~ from to Length (ft) fftt toll ;\n" links
#define SKIMS(...)                                                                                 \
    .skims = (const char *[]){__VA_ARGS__},                                                        \
    .skim_count = sizeof(const char *[]){__VA_ARGS__} / sizeof(char *)

#define GRAPHML(scope, type, data)                                                                 \
    "<graphml><key id='t' for='edge' attr.name='time' attr.type='double'/><key id='l' for='" scope \
    "' attr.name='length' attr.type='" type "'/><graph edgedefault='directed'><node id='a'/>"      \
    "<node id='b'/>\n<edge source='a' target='b'>" data "</edge></graph></graphml>"
#define DATA(time, length) "<data key='t'>" time "</data><data key='l'>" length "</data>"
#define GML(edges) "graph [ directed 1 node [ id 1 ] node [ id 2 ]\n" edges " ]"
#define EDGE(attributes) "edge [ source 1 target 2 " attributes " ]\n"

TEST(parallel_edges_give_the_second_cost_of_the_edge_taken)
{
    READS("7 8 5 1\n7 8 2 9\n7 8 2 6\n7 8 2 7\n7 7 1 1\n", "7|8: 7>8=2/6", .along = "4");
    READS("7 8 2 9\n8 7 2 4\n8 7 3 0\n", "7|8: 7>8=2/4 8>7=2/4", .along = "4",
          .direction = DIRECTION_UNDIRECTED);
    READS("7 8 2 9\n7 8 2.5 0.5\n8 7 -1 -0.0\n8 8 -1 3\n", "7|8: 7>8=2/9 8>7=-1/0 8>8=-1/3",
          .along = "4");
}

TEST(the_source_and_the_totals_are_recorded)
{
    static const char text[] = "u,v,time,Length\n1,2,0.5,3\n1,2,9,4\n2,1,inf,50.5\n";
    graph g;
    failure error;
    assert_int_equal(
        read_bytes(text, strlen(text), "", &(read_options){.along = "length"}, &g, &error),
        APSP_OK);
    assert_string_equal(g.reading.weight_source, "column \"time\"");
    assert_string_equal(g.costs[0].source, "column \"Length\"");
    assert_true(g.costs[0].exact && !g.arcs.exact);
    assert_true(g.costs[0].largest == 4 && g.costs[0].sum == 7);
    graph_free(&g);
}

TEST(columns_are_chosen_as_the_weight_is)
{
    READS(ROW("2,7"), "a|b: a>b=7/2", .along = "3");
    READS(ROW("2,7"), "a|b: a>b=7/7", .along = "length", .weight = "length");
    READS(ROW("x,7"), "a|b: a>b=1/7", .along = "length", .unweighted = true);
    READS("7 8 2 9\n8 7 3 1.5\n", "7|8: 7>8=9/2 8>7=1.5/3", .along = "3", .weight = "4");
    READS("7 8 2\n8 7 3\n", "7|8: 7>8=2/2 8>7=3/3", .along = "3", .weight = "3");
    READS("7 8 2\n8 7 3\n", "7|8: 7>8=1/2 8>7=1/3", .along = "3", .unweighted = true);
    READS("here,there,km\na,b,4\n", "a|b: a>b=1/4", .along = "km", .unweighted = true);
    REFUSES(ROW("2,7"), "--along \"km\" names none of the columns", .along = "km");
    REFUSES(ROW("2,7"), "correct --columns or --along", .along = "to");
}

TEST(the_second_cost_is_never_guessed_as_the_weight)
{
    const char *mend = "choose it with --weight, which may name the same, or pass --unweighted";
    REFUSES("from,to,length\na,b,2\n", mend, .along = "length");
    REFUSES("7 8 2\n", mend, .along = "3");
    REFUSES("7 8 {'weight': 2}\n", mend, .along = "weight");
    REFUSES(TNTP("1 2 7 2 0"), mend, .along = "free_flow_time");
    REFUSES(GML(EDGE("length 2")), mend, .along = "length");
    REFUSES("7 8 2 9\n", "the weight is ambiguous", .along = "3");
}

TEST(bad_values_are_refused_in_the_words_of_the_flag)
{
    REFUSES(ROW("2,-1"), ":2: the --along value \"-1\" is negative", .along = "length");
    REFUSES(ROW("2,inf"), ":2: the --along value \"inf\" is infinite", .along = "length");
    REFUSES(ROW("2,NaN"), ":2: the --along value \"NaN\" is not a number", .along = "length");
    REFUSES(ROW("2,"), ":2: the --along value is missing", .along = "length");
    REFUSES(ROW("2,5 km"), "choose another with --along, or drop --along", .along = "length");
    READS(ROW("inf,") "b,a,1,2\n", "a|b: b>a=1/2", .along = "length");
}

TEST(decimal_marks_are_judged_over_both_columns)
{
    READS(ROW("\"2,5\",\"1,234\""), "a|b: a>b=2.5/1.234", .along = "length");
    REFUSES(ROW("2,\"1,234\""), "the --along value \"1,234\" is ambiguous", .along = "length");
    REFUSES("7;8;2,5;1.250\n", "has a comma but \"1.250\"", .along = "4", .weight = "3");
    REFUSES("7;8;2;950\n8;7;2;1.250\n", ":2: the --along value \"1.250\"", .along = "4",
            .weight = "3");
}

TEST(networkx_dictionaries_give_it)
{
    READS("7 8 {'km': 4, 'weight': 2}\n", "7|8: 7>8=2/4", .along = "km");
    READS("7 8 {'km': 4}\n", "7|8: 7>8=1/4", .along = "km", .unweighted = true);
    REFUSES("7 8 {'weight': 2}\n", "no \"km\"; choose an attribute with --along", .along = "km");
}

TEST(tntp_gives_it)
{
    READS(TNTP("1 2 7 2.5 3"), "1|2: 1>2=2.5/7", .along = "length");
    READS(TNTP("1 2 7 2.5 3"), "1|2: 1>2=1/3", .along = "5", .unweighted = true);
    READS(TNTP("1 2 7 2.5 3"), "1|2: 1>2=7/7", .along = "length", .weight = "3");
    READS(TNTP("1 2 -7 inf 3"), "1|2:", .along = "length");
    REFUSES(TNTP("1 2 7 2.5 -3"), ":4: the --along value \"-3\"", .along = "toll");
    REFUSES(TNTP("1 2 7 2.5 3"), "--along \"6\" is not among", .along = "6");
    REFUSES(TNTP("1 2 7 2.5 3"), "give --along another", .along = "2");
}

TEST(graphml_and_gml_give_it)
{
    READS(GRAPHML("edge", "double", DATA("2", "7.5")), "a|b: a>b=2/7.5", .along = "length");
    READS(GRAPHML("edge", "string", DATA("2", "7.5")), "a|b: a>b=1/7.5", .along = "length",
          .unweighted = true);
    READS(GRAPHML("edge", "double", DATA("INF", "-1")), "a|b:", .along = "length");
    REFUSES(GRAPHML("edge", "double", DATA("2", "-1")), ":2: the --along value \"-1\" is negative",
            .along = "length");
    REFUSES(GRAPHML("edge", "double", "<data key='t'>2</data>"), "or drop --along",
            .along = "length");
    READS(GRAPHML("all", "double", DATA("2", "1")), "a|b: a>b=2/1", .along = "length",
          .weight = "time");
    READS(GML(EDGE("length \"7\" time 3") EDGE("time 2 length \"9\"")), "1|2: 1>2=2/9",
          .along = "length");
    REFUSES(GML(EDGE("length 7 time 3") EDGE("time 2")), ":3: the --along value is missing",
            .along = "length");
    READS(GRAPHML("edge", "double", DATA("2", "7.5")), "a|b: a>b=2/7.5", SKIMS("length"));
    READS(GML(EDGE("length 2 time 3 toll 4")), "1|2: 1>2=3/4/2", SKIMS("toll", "length"));
}

TEST(formats_with_one_number_refuse_it)
{
    REFUSES("p sp 2 1\na 1 2 3\n", "DIMACS holds at most one number", .along = "4");
    REFUSES("\x93NUMPY", "drop --along", .along = "4", .format = "npy");
}

TEST(it_counts_against_the_memory_limit)
{
    static const char declared[] = "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 1000000\n1 2 9 7 3\n";
    REFUSES(declared, "declares 1000000 links", .memory_limit = 40000000);
    graph g;
    failure error;
    const read_options options = {.along = "length", .memory_limit = 40000000};
    assert_int_not_equal(read_bytes(declared, strlen(declared), "", &options, &g, &error), APSP_OK);
    assert_non_null(strstr(error.message, "--memory"));
}

TEST(skims_follow_it_and_choose_among_parallel_edges_in_turn)
{
    static const char edges[] = "7 8 2 1 9\n7 8 2 3 0\n7 8 2 1 4\n7 8 3 0 0\n8 7 inf x x\n";
    READS(edges, "7|8: 7>8=2/1/4", SKIMS("4", "5"));
    READS(edges, "7|8: 7>8=2/0/3", SKIMS("5", "4"));
    READS(edges, "7|8: 7>8=2/0/3/2", .along = "5", .weight = "3", SKIMS("4", "3"));
    READS("7 8 {'km': 4, 'weight': 2, 'toll': 0.5}\n", "7|8: 7>8=2/0.5/4", SKIMS("toll", "km"));
    READS(TNTP("1 2 7 2.5 3"), "1|2: 1>2=2.5/3/7", SKIMS("toll", "length"));
    REFUSES(ROW("2,-1"), ":2: the --skim value \"-1\" is negative", SKIMS("length"));
    REFUSES(ROW("2,7"), "--skim \"km\" names none of the columns", SKIMS("length", "km"));
    REFUSES(ROW("2,7"), "--skim leaves nothing to take as the weight", SKIMS("length", "time"));
    REFUSES("p sp 2 1\na 1 2 3\n", "drop --skim", SKIMS("4"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallel_edges_give_the_second_cost_of_the_edge_taken),
        cmocka_unit_test(the_source_and_the_totals_are_recorded),
        cmocka_unit_test(columns_are_chosen_as_the_weight_is),
        cmocka_unit_test(the_second_cost_is_never_guessed_as_the_weight),
        cmocka_unit_test(bad_values_are_refused_in_the_words_of_the_flag),
        cmocka_unit_test(decimal_marks_are_judged_over_both_columns),
        cmocka_unit_test(networkx_dictionaries_give_it),
        cmocka_unit_test(tntp_gives_it),
        cmocka_unit_test(graphml_and_gml_give_it),
        cmocka_unit_test(formats_with_one_number_refuse_it),
        cmocka_unit_test(skims_follow_it_and_choose_among_parallel_edges_in_turn),
        cmocka_unit_test(it_counts_against_the_memory_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
