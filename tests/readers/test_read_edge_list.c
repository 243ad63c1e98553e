#include "tests/readers/reading.h"

#define ABC "a|b|c: a>b=1.5 b>c=2"
#define NUMBERED "1|2|3: 1>2=5 2>3=6"

TEST(weights_keep_their_meaning)
{
    READS("1 2 9\n1 2 4\n1 2 6\n2 2 1\n2 3 0\n", "1|2|3: 1>2=4 2>3=0", 0);
    READS("1 2 7\n1 2 inf\n2 3 Infinity\n", "1|2|3: 1>2=7", 0);
    READS("1 1 -2\n1 2 -0.0\n2 1 -0.7\n", "1|2: 1>1=-2 1>2=0 2>1=-0.7", 0);
    READS("1 2 9007199254740995\n2 1 4e3\n", "1|2: 1>2=9007199254740995 2>1=4000", 0);
    READS("1 2 -3\n2 1 8\n", "1|2: 1>2=-3 2>1=-3", .direction = DIRECTION_UNDIRECTED);
    READS("1 2 x\n", "1|2: 1>2=1", .unweighted = true);
}

TEST(bad_weights_are_refused_with_their_line)
{
    REFUSES("# a\n\n1 2 1\n2 3 nan\n", ":4: the weight \"nan\"", 0);
    REFUSES("1,2,\n2,3,4\n", ":1: the weight is missing", 0);
    REFUSES("a b 5km\nc d 3\n", ":1: the weight \"5km\"", 0);
    REFUSES("a b NA\nc d 3\n", ":1: the weight \"NA\"", 0);
    REFUSES("from,to,fare\na,b,$3\n", ":2: the weight \"$3\"", 0);
    REFUSES("1 2 9223372036854775808\n", "too large", 0);
    REFUSES("1 2 -inf\n", "minus infinity", 0);
}

TEST(the_reading_is_reported)
{
    static const char text[] = "u,v,Length\n1,2,-4\n2,1,3.0\n3,3,2\n3,1,inf\n";
    graph g;
    failure error;
    const read_options options = {.direction = DIRECTION_UNDIRECTED};
    assert_int_equal(read_bytes(text, strlen(text), ".csv", &options, &g, &error), APSP_OK);
    assert_string_equal(g.reading.format, "csv");
    assert_string_equal(g.reading.weight_source, "column \"Length\"");
    assert_true(g.arcs.exact && !g.reading.directed);
    assert_int_equal(g.reading.edge_count, 4);
    assert_int_equal(g.reading.merged_count, 1);
    assert_true(g.largest_magnitude == 4 && g.magnitude_sum == 9);
    assert_int_equal(labels_find(g.labels, "3"), 2);
    assert_int_equal(labels_find(g.labels, "4"), NO_VERTEX);
    graph_free(&g);
}

TEST(labels_are_kept_and_ordered)
{
    READS("10 9\n9 99999999\n", "9|10|99999999: 9>99999999=1 10>9=1", 0);
    READS("36893488147419103233 36893488147419103232\n-3 -20\n",
          "-20|-3|36893488147419103232|36893488147419103233: -3>-20=1 "
          "36893488147419103233>36893488147419103232=1",
          0);
    READS("9000000001 4194305\n2049 9000000000\n-36893488147419103232 -36893488147419103233\n",
          "-36893488147419103233|-36893488147419103232|2049|4194305|9000000000|9000000001: "
          "-36893488147419103232>-36893488147419103233=1 2049>9000000000=1 9000000001>4194305=1",
          0);
    READS("8 007 1\n7 8 2\n", "007|7|8: 7>8=2 8>007=1", 0);
    READS("5 3 1\n3 depot 2\n", "5|3|depot: 5>3=1 3>depot=2", 0);
}

TEST(whole_ids_have_one_spelling)
{
    READS("1,2.0,5\n2,3.0,6\n", NUMBERED, 0);
    READS("1;2,0;5\n2;3,0;6\n", NUMBERED, 0);
    READS("1.000000000000000000e+00 2e+00 5\n2 3 6\n", NUMBERED, 0);
    READS("1e+05 7.0\n007 100000\n", "7|007|100000: 007>100000=1 100000>7=1", 0);
    READS("1.0 1.5\n", "1.0|1.5: 1.0>1.5=1", 0);
    READS("1e5 100000\n", "1e5|100000: 1e5>100000=1", 0);
    REFUSES("a,2.0,5\n2,b,6\n", "\"2\" and \"2.0\" are ambiguous", 0);
}

TEST(separators_are_found)
{
    READS("a\tb\t1.5\nb\tc\t2\n", ABC, 0);
    READS("a, b, 1.5\nb, c, 2\n", ABC, 0);
    READS("a|b|1.5\nb|c|2\n", ABC, 0);
    READS("a;b;1,5\nb;c;2,0\n", ABC, 0);
    READS("a b 1,5\nb c 2,0\n", ABC, 0);
    READS("a,b,\"1,5\",,\nb,c,2,,\n", ABC, 0);
    READS("1 2\t5\n2 3\t6\n", NUMBERED, 0);
    READS("% x\n  1   2 5 # first\n\n2\t3\t6", NUMBERED, 0);
    READS("pier #4\tslope 9%\t1\n", "pier #4|slope 9%: pier #4>slope 9%=1", 0);
    READS("Old Town,New Town\n", "Old Town|New Town: Old Town>New Town=1", 0);
}

TEST(quoted_fields_hold_anything)
{
    READS("from,to\n\"#x, y\",\"é \"\"z\"\"\"\n", "#x, y|é \"z\": #x, y>é \"z\"=1", 0);
    READS("u,v,note,cost\na,b,\"one\n# two\",1.5\nb,c,,2\n", ABC, 0);
    READS("\"a 1\" \"b 2\" 3\n", "a 1|b 2: a 1>b 2=3", 0);
    REFUSES("u,v,note,cost\na,b,\"one\ntwo\",1\nb,c,,x\n", ":4: ", 0);
    REFUSES("from,to\na,b\nb,c\n\"c,d\nd,e\n", ":4: a quote is never closed", 0);
    REFUSES("from,to\na,b\nb,c\n\"c\"d,e\n", ":4: text follows a closing quote", 0);
}

TEST(headers_and_titles_are_found)
{
    READS("\xef\xbb\xbfLinks, 2020;;\r\nCOST;To;From\r\n1,5;b;a\r\n;;\r\n\r\n2;c;b\r\n", ABC, 0);
    READS("Links from depot to shops\nsource target weight\na b 1.5\nb c 2\n", ABC, 0);
    READS("u,v,key,name,Length (km)\na,b,0,,1.5\nb,c,0,A1,2\n", ABC, 0);
    READS(",source,target,minutes\n0,a,b,1.5\n1,b,c,2\n", ABC, 0);
    READS("von,nach,dauer\na,b,1.5\nb,c,2\n", ABC, 0);
    READS(",left,right,km\n0,1,2,5\n1,2,3,6\n", NUMBERED, 0);
    READS("# ToNodeId\tFromNodeId\n1\t2\n", "1|2: 2>1=1", 0);
    READS("#source target weight\n1 2 5\n2 3 6\n", NUMBERED, 0);
    READS("from,to\n1,2\nfrom,to\n2,1\n", "1|2: 1>2=1 2>1=1", 0);
    READS("u v 3\nv w 4\n", "u|v|w: u>v=3 v>w=4", 0);
    READS("source,target,type\na,b,road\n", "a|b: a>b=1", 0);
    REFUSES("# nothing\n\n", "no edges", 0);
    REFUSES("source,target\n", "no edges", 0);
    REFUSES("", "no edges", 0);
}

TEST(flags_choose_columns)
{
    READS("0 1 2 5\n1 2 3 6\n", NUMBERED, .columns = "2,3", .weight = "4");
    READS("1,2,5,170\n2,3,6,171\n", NUMBERED, .weight = "3");
    READS("p,q,r,s\nb,a,9,1.5\nc,b,9,2\n", ABC, .columns = "Q,p", .weight = "s");
    READS(",0,1,2\n0,1,2,5\n1,2,3,6\n", NUMBERED, .columns = "2,3", .weight = "4");
    REFUSES("from,to,cost\n1,2,3\n", "none of the columns; they are: 1 \"from\"", .weight = "x");
    REFUSES("1 2 3\n", "chosen twice", .columns = "1,2", .weight = "2");
    REFUSES("1 2 3\n", "give a number from 1", .weight = "4");
    REFUSES("1 2 3\n", "not two columns", .columns = "1");
    REFUSES("1 2 3\n", "contradict", .weight = "3", .unweighted = true);
}

TEST(ambiguous_columns_are_listed)
{
    REFUSES("from,to,fare,km\n1,2,3,4\n", "3 \"fare\", 4 \"km\"; choose it with --weight", 0);
    REFUSES("from,to,length,time\n1,2,3,4\n", "--weight", 0);
    REFUSES("1 2 3 4\n", "--weight", 0);
    REFUSES("0 5 6 1.5\n1 6 7 2\n", "--columns", .weight = "4");
    REFUSES("from,to,source\na,b,survey\n", "--columns", 0);
    REFUSES("target,other\n1,2\n", "--columns", 0);
}

TEST(thousands_are_never_taken_for_decimals)
{
    REFUSES("a;b;900\nb;c;1,234\n", ":2: the weight \"1,234\" is ambiguous", 0);
    REFUSES("1;2;900\n2;3;1.234\n", ":2: the weight \"1.234\" is ambiguous", 0);
    REFUSES("a;b;1.250\nb;c;2,5\n", "one decimal mark", 0);
    REFUSES("from,to,cost\na,b,900\nb,c,1,234\n", ":3: ", 0);
    READS("a;b;1,234\nb;c;0,5\n", "a|b|c: a>b=1.234 b>c=0.5", 0);
}

TEST(rows_with_two_readings_are_refused)
{
    REFUSES("1 2 3\n2 3\n3 4 5\n", ":2: \"2 3\" has 2 fields", 0);
    REFUSES("1 2\n2 3 4\n3 4 5\n", "but line 1 has 2", 0);
    REFUSES("4 3\n1 2\n2 3\n3 4\n", ":1: this line is ambiguous", 0);
    REFUSES("regulator,gene\nTP53,MDM2\nMDM2,RB1\n", ":1: this line is ambiguous", 0);
    REFUSES("a b five\nb c 3\n", ":1: this line is ambiguous", 0);
    REFUSES("start,end,5,1\nend,a,6,1\n", ":1: this line is ambiguous", .weight = "3");
    REFUSES("1 2\n2 NA\n", ":2: the source or target is empty", 0);
    REFUSES("1,2,\n2,3,\n", ":1: the weight is missing", 0);
    REFUSES("u v\nv w\n", ":1: this line is ambiguous", 0);
    REFUSES("1,2\nsource,target\n2,3\n", ":2: \"source,target\" looks like a header", 0);
    REFUSES("a,b,1\n#tag,b,2\n", ":2: \"#tag,b,2\" is ambiguous", 0);
    REFUSES("a,b,1\nTotal,,1\n", ":2: the source or target is empty", 0);
    REFUSES("a,b,1\nTotal,all,1\n", ":2: the last row", 0);
    REFUSES("1,2\n2,3 # new\n", ":2: the label \"3 # new\"", 0);
}

TEST(a_stated_direction_is_obeyed)
{
    static const char *const both[] = {"% sym unweighted", "# Undirected graph: x",
                                       "# Unweighted, undirected", "# directed: false",
                                       "# Undirected, no loops"};
    static const char *const forward[] = {"% asym", "# not undirected", "# undirected=0",
                                          "# Directed graph\n# mail (undirected edges)"};
    char text[80];
    for (size_t i = 0; i < COUNT_OF(both) + COUNT_OF(forward); i++) {
        const bool two_way = i < COUNT_OF(both);
        snprintf(text, sizeof text, "%s\n1 2\n", two_way ? both[i] : forward[i - COUNT_OF(both)]);
        check_graph(text, strlen(text), two_way ? "1|2: 1>2=1 2>1=1" : "1|2: 1>2=1",
                    (read_options){0});
    }
    READS("Undirected links\nfrom,to,type\na,b,road\nb,c,road\n", "a|b|c: a>b=1 b>a=1 b>c=1 c>b=1",
          0);
    READS("# 0 undirected, 1 directed\nu,v,directed\n1,2,1\n", "1|2: 1>2=1", 0);
    REFUSES("# undirected, made directed\n1 2\n", "--undirected", 0);
    REFUSES("1 2\n# undirected from here\n2 3\n", ":2: ", 0);
    REFUSES("% bip unweighted\n1 1\n", "bipartite", 0);
    READS("% sym unweighted\n1 2\n", "1|2: 1>2=1", .direction = DIRECTION_DIRECTED);
}

TEST(networkx_dictionaries_are_read)
{
    READS("a b {'weight': 1.5, 'n': 1}\nb c {'n': 7, 'weight': 2}\n", ABC, 0);
    READS("1 2 {'km': 5}\n2 3 {'km': 6}\n", NUMBERED, .weight = "km");
    READS("1 2 {}\n", "1|2: 1>2=1", 0);
    REFUSES("1 2 {'km': 5}\n", "--weight", 0);
    REFUSES("1 2 {}\n2 3 {'weight': 6}\n", ":2: ", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_keep_their_meaning),
        cmocka_unit_test(bad_weights_are_refused_with_their_line),
        cmocka_unit_test(the_reading_is_reported),
        cmocka_unit_test(labels_are_kept_and_ordered),
        cmocka_unit_test(whole_ids_have_one_spelling),
        cmocka_unit_test(separators_are_found),
        cmocka_unit_test(quoted_fields_hold_anything),
        cmocka_unit_test(headers_and_titles_are_found),
        cmocka_unit_test(flags_choose_columns),
        cmocka_unit_test(ambiguous_columns_are_listed),
        cmocka_unit_test(thousands_are_never_taken_for_decimals),
        cmocka_unit_test(rows_with_two_readings_are_refused),
        cmocka_unit_test(a_stated_direction_is_obeyed),
        cmocka_unit_test(networkx_dictionaries_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
