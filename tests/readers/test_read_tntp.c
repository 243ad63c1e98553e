#include "tests/readers/reading.h"

#define COUNTS(links) "<NUMBER OF NODES> 3\n<NUMBER OF LINKS> " #links "\n<END OF METADATA>\n"
#define ONE_LINK(header) COUNTS(1) header "\n\t1\t2\t900\t7\t2.5\t0.15\t;\n"

TEST(links_are_directed_and_weigh_their_free_flow_time)
{
    READS(COUNTS(3) "\n 2 \t1 9 7 0.50 ; \r\n~ closed\n1 2 9 7 0;\n2 1 9 7 3",
          "1|2|3: 1>2=0 2>1=0.5", 0);
    READS("~ title\n<Location> here\n" COUNTS(0), "1|2|3:", 0);
    READS(ONE_LINK(""), "1|2|3: 1>2=1 2>1=1", .unweighted = true,
          .direction = DIRECTION_UNDIRECTED);
}

TEST(the_header_has_many_spellings)
{
    const char *time = "1|2|3: 1>2=2.5", *fourth = "1|2|3: 1>2=7";
    READS(ONE_LINK("~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\tb\t;"), time, 0);
    READS(ONE_LINK("~ \tTail\tHead\tCap (veh/h)\tLength (ft)\tFree Flow Time (min)\tB"), time, 0);
    READS(ONE_LINK("~ Init node Term node Capacity Free Flow Time (in min) Speed limit Link type;"),
          fourth, 0);
    READS(ONE_LINK("~\tfrom\tto\ttotal capacity\tfftt(min)\tlength\tB"), fourth, 0);
    READS(ONE_LINK("~ A B capacity ftime length alpha"), fourth, 0);
    READS(ONE_LINK("~ to from capacity length fft b"), "1|2|3: 2>1=2.5", 0);
    READS(COUNTS(1) "~ id from to fft\n3 1 2 7\n", fourth, 0);
}

TEST(other_comments_are_not_the_header)
{
    READS(ONE_LINK("~ converted from EMME to TNTP"), "1|2|3: 1>2=2.5", 0);
    READS(ONE_LINK("~ from to capacity fftt length b\n~ length and toll are guesses"),
          "1|2|3: 1>2=7", 0);
}

TEST(weight_names_or_numbers_another_column)
{
    READS(ONE_LINK(""), "1|2|3: 1>2=7", .weight = "length");
    READS(ONE_LINK(""), "1|2|3: 1>2=900", .weight = "3");
#define TWO_LENGTHS ONE_LINK("~ from to Length (ft) Length (km) fftt B")
    READS(TWO_LENGTHS, "1|2|3: 1>2=7", .weight = "length (km)");
    READS(TWO_LENGTHS, "1|2|3: 1>2=2.5", .weight = "free_flow_time");
    READS(ONE_LINK("~ from to cap Length (km) fftt B"), "1|2|3: 1>2=7", .weight = "length");
    REFUSES(TWO_LENGTHS, "3 \"Length (ft)\", 4 \"Length (km)\"", .weight = "length");
    REFUSES(ONE_LINK(""), "names none of the columns", .weight = "toll");
    REFUSES(ONE_LINK(""), "give 1 to 6", .weight = "7");
    REFUSES(ONE_LINK(""), "column 2 is an end", .weight = "2");
}

TEST(a_doubtful_weight_is_never_guessed)
{
    REFUSES(ONE_LINK("~ from to capacity minutes length b"), ":5: no free-flow time among", 0);
    REFUSES(ONE_LINK("~ from to cap length fft b power"), "6 fields but the ~ header names 7", 0);
    REFUSES(COUNTS(1) "1 2 9 ;\n", ":4: no free-flow time", 0);
    REFUSES(COUNTS(2) "1 2 9 7 3 4\n2\t3\t7\t3\t4\t;\n", "5 fields but the first link has 6", 0);
    REFUSES(COUNTS(1) "1 2 9 7 2,5\n", ":4: the weight \"2,5\"", 0);
    REFUSES(COUNTS(1) "1;2;9;7;3\n", ":4: the link lacks its two nodes", 0);
}

TEST(a_cell_may_be_empty_where_it_is_not_read)
{
#define HEADER "~ from to capacity length fftt b\n"
    READS(COUNTS(2) "1 2 9 7 3 4\n2\t3\t\t7\t5\t4\n", "1|2|3: 1>2=3 2>3=5", 0);
    READS(COUNTS(2) HEADER "\t1\t2\t\t7\t3\t\t;\n\t2\t3\t9\t7\t5\t4\t;\n", "1|2|3: 1>2=3 2>3=5", 0);
    READS(COUNTS(1) HEADER "1\t2\t\t9\t7\t3\t4\n", "1|2|3: 1>2=3", 0);
    REFUSES(COUNTS(1) HEADER "1\t2\t9\t7\t\t4\n", ":5: the weight is missing", 0);
    REFUSES(COUNTS(1) "1\t2\t\t7\t3\t4\n", "5 fields, or 6 with its empty cells", 0);
}

static void check_zones(const char *text, uint32_t zone_count, uint32_t first_through)
{
    graph g;
    failure error;
    assert_int_equal(read_bytes(text, strlen(text), "", &(read_options){0}, &g, &error), APSP_OK);
    assert_int_equal(g.zone_count, zone_count);
    assert_int_equal(g.first_through, first_through);
    graph_free(&g);
}

TEST(zones_come_from_the_tags)
{
    check_zones(COUNTS(0), 0, 0);
    check_zones("<NUMBER OF ZONES> 2\t\t\n<FIRST THRU NODE> 3\n" COUNTS(0), 2, 2);
    check_zones("<NUMBER OF ZONES>3\n<FIRST THRU NODE> 1\n" COUNTS(0), 3, 0);
    check_zones("<FIRST THRU NODE> 0\n" COUNTS(0), 0, 0);
    check_zones("<first through node> 99999999999\n" COUNTS(0), 0, 3);
}

TEST(the_counts_are_held_to)
{
    REFUSES(COUNTS(2) "1 2 9 7 3\n", ":2: the header declares 2 links but the file has 1", 0);
    REFUSES(COUNTS(1) "1 4 9 7 3\n", ":4: vertex \"4\" is not a number from 1", 0);
    REFUSES("<NUMBER OF NODES> 3\n1 2 9 7 3\n", ":2: <NUMBER OF LINKS> is missing", 0);
    REFUSES("<NUMBER OF ZONES> 4\n" COUNTS(0), ":1: the file declares more zones", 0);
    REFUSES("<NUMBER OF NODES> 4\n" COUNTS(0), ":2: a second <NUMBER OF NODES>", 0);
    REFUSES("<FIRST THRU NODE> two\n" COUNTS(0), ":1: <FIRST THRU NODE> is followed by \"two\"", 0);
    REFUSES("<FIRST THRU NODE 2\n" COUNTS(0), "is not closed", 0);
    REFUSES("<NUMBER OF NODES> 2000000000\n<NUMBER OF LINKS> 0\n", "more vertices than", 0);
}

TEST(a_networks_other_files_are_refused_by_name)
{
    REFUSES("<NUMBER OF ZONES> 2\n<TOTAL OD FLOW> 5.0\n", ":2: this is a TNTP trips file", 0);
    REFUSES("<NUMBER OF ZONES> 2\nOrigin 1\n2 : 5.0;\n", "TNTP trips file", 0);
    REFUSES(COUNTS(1) "~ Tail Head Volume Capacity Cost\n1 2 5 9 3\n", "TNTP flow file", 0);
    REFUSES(COUNTS(1) "1 2 : 5 3 ;\n", "TNTP flow file", 0);
    REFUSES("From \tTo \tVolume \tCost\n1\t2\t5\t3\n", "TNTP flow file", .format = "tntp");
    REFUSES("node\tX\tY\t;\n1\t2\t3\t;\n", "TNTP node file", .format = "tntp");
}

TEST(nodes_may_have_numbers_of_their_own)
{
#define OWN COUNTS(2) "900 40 9 7 3\n040 1 9 7 2\n"
    READS(OWN, "1|40|900: 40>1=2 900>40=3", 0);
    check_zones("<NUMBER OF ZONES> 1\n<FIRST THRU NODE> 3\n" OWN, 1, 1);
    check_zones("<FIRST THRU NODE> 900\n" OWN, 0, 2);
    READS("<NUMBER OF ZONES> 2\n" COUNTS(1) "2 70 9 7 3\n", "1|2|70: 2>70=3", 0);
    check_zones("<NUMBER OF ZONES> 2\n" OWN, 0, 0);
    check_zones("<NUMBER OF ZONES> 2\n<FIRST THRU NODE> 900\n" OWN, 2, 2);
    check_zones("<NUMBER OF ZONES> 3\n" OWN, 3, 0);
    REFUSES(COUNTS(2) "1 2 9 7 3\n3 40 9 7 3\n", "declare the 4 that the links name", 0);
    REFUSES(COUNTS(2) "10 20 9 7 3\n30 40 9 7 3\n", ":4: vertex \"10\" is not a number", 0);
    READS(COUNTS(2) "2 3 9 7 3\n18000000000000000000 2 9 7 2\n",
          "2|3|18000000000000000000: 2>3=3 18000000000000000000>2=2", 0);
}

TEST(a_short_header_counts_as_far_as_it_is_standard)
{
    READS(ONE_LINK("~ from to cap length fftt"), "1|2|3: 1>2=2.5", 0);
    READS(ONE_LINK("~ from to cap length"), "1|2|3: 1>2=2.5", 0);
    READS(ONE_LINK("~ from to cap length rank"), "1|2|3: 1>2=7", .weight = "length");
    REFUSES(ONE_LINK("~ from to length fftt b"), "6 fields but the ~ header names 5", 0);
    REFUSES(ONE_LINK("~ capacity length fftt b"), "6 fields but the ~ header names 4", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_are_directed_and_weigh_their_free_flow_time),
        cmocka_unit_test(the_header_has_many_spellings),
        cmocka_unit_test(other_comments_are_not_the_header),
        cmocka_unit_test(weight_names_or_numbers_another_column),
        cmocka_unit_test(a_doubtful_weight_is_never_guessed),
        cmocka_unit_test(a_cell_may_be_empty_where_it_is_not_read),
        cmocka_unit_test(zones_come_from_the_tags),
        cmocka_unit_test(the_counts_are_held_to),
        cmocka_unit_test(a_networks_other_files_are_refused_by_name),
        cmocka_unit_test(nodes_may_have_numbers_of_their_own),
        cmocka_unit_test(a_short_header_counts_as_far_as_it_is_standard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
