#include "tests/readers/reading.h"

#define ABC "a|b|c: a>b=1.5 b>c=2"
#define HOPS "a|b|c: a>b=1 b>c=1"

TEST(an_id_is_no_weight)
{
    static const char *const ids[] = {"gid",     "way_id",  "SegmentID", "osmId",
                                      "id_link", "link_no", "road code", "segment"};
    static const char *const weights[] = {"amount_paid", "bid", "num_trips", "jaccard_index"};
    char text[64];
    for (size_t i = 0; i < COUNT_OF(ids) + COUNT_OF(weights); i++) {
        const bool id = i < COUNT_OF(ids);
        snprintf(text, sizeof text, "from,to,%s\na,b,70\nb,c,4\n",
                 id ? ids[i] : weights[i - COUNT_OF(ids)]);
        check_graph(text, strlen(text), id ? HOPS : "a|b|c: a>b=70 b>c=4", (read_options){0});
        check_warnings(text, NULL, (read_options){0});
    }
    READS("way_id,from,to,km\n7,a,b,1.5\n3,b,c,2\n", ABC, 0);
    READS("kante,from,to\n11,a,b\n12,b,c\n13,a,b\n", HOPS, 0);
    REFUSES("id,from,to,km\n1,1,2,3\nTotal,1,2,3\n", ":3: the row \"Total\"", 0);
    WARNS_OF(",from,to,name\n0,a,b,A1\n", NULL, 0);
}

TEST(a_date_is_no_weight)
{
    READS("from,to,year,created_at\na,b,2020,1600000000\nb,c,2021,1700000000\n", HOPS, 0);
    READS("from,to,seen,km\na,b,2024-01-31 08:00,1.5\nb,c,31.1.2024,2\n", ABC, 0);
    REFUSES("from,to,fare\na,b,1.234.567\n", "not a number", 0);
}

TEST(other_numbers_are_never_left_unread)
{
    REFUSES("from,to,label\na,b,7\n", "\"label\" holds numbers", 0);
    READS("from,to,label\na,b,7\nb,c,2\n", HOPS, .unweighted = true);
    READS("from,to,label,km\na,b,7,1.5\nb,c,2,2\n", ABC, 0);
    REFUSES("from,to,n\na,b,1\na,c,2\na,d,3\na,e,4\na,f,5\na,g,6\n", "\"n\" holds numbers", 0);
}

TEST(a_time_rivals_the_weight)
{
    REFUSES("from,to,Length (ft),FF Time (min)\na,b,5280,1.5\n", "--weight", 0);
    REFUSES("from,to,length,minutes\na,b,5280,1.5\n", "--weight", 0);
    REFUSES("from,to,length,time_ab\na,b,5280,1.5\n", "--weight", 0);
    WARNS_OF("from,to,length,car_minutes\na,b,5280,1.5\n", NULL, .weight = "length");
    WARNS_OF("from,to,length,lanes\na,b,5280,2\n", NULL, 0);
}

TEST(the_ends_are_not_guessed)
{
    READS("Road,Upstream,Downstream,km\nHigh,a,b,1.5\nLow,b,c,2\n", ABC, 0);
    REFUSES("id,Strasse,von,nach,km\n1,Hoch,1,7,1.5\n2,Hoch,2,8,2\n", "--columns", .weight = "km");
    WARNS_OF("user,item,rating\nann,70,5\nbob,80,3\n", NULL, 0);
    READS("Code,Dir,Length,A,B\n9,1,1.5,a,b\n4,1,2,b,c\n", ABC, 0);
    READS("road,node1,node2,km\nHigh,a,b,1.5\nLow,b,c,2\n", ABC, 0);
    READS("user,item,rating\nann,70,5\nbob,80,3\n", "ann|70|bob|80: ann>70=5 bob>80=3", 0);
    READS("von,nach,v1,v2\na,b,5,7\nb,c,6,8\n", HOPS, .unweighted = true);
    READS("col0,col1,col2\na,b,1.5\nb,c,2\n", ABC, 0);
    REFUSES("title,class,A,B\nHigh,main,1,2\nLow,side,2,3\n", "--columns", .unweighted = true);
    REFUSES("kante,von,nach\n70,1,2\n40,2,3\n", "--columns", 0);
    REFUSES("way_id,von,nach,km\n1,1,2,0.5\n2,2,3,4\n", "--columns", .weight = "km");
    REFUSES("subject,verb,object,w\na,likes,b,1\nb,likes,c,2\n", "--columns", 0);
    REFUSES("a binds b\nb binds c\n", "--columns", .unweighted = true);
}

TEST(r_row_numbers_are_passed_over)
{
    READS("\"\",\"left\",\"right\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", HOPS, 0);
    READS(",X,left,right,km\n1,1,a,b,1.5\n2,2,b,c,2\n", ABC, 0);
    READS("from to weight\n1 a b 1.5\n2 b c 2\n", ABC, 0);
    READS("\"V1\" \"V2\"\n\"4\" 7 8\n\"9\" 8 7\n", "7|8: 7>8=1 8>7=1", 0);
    READS("from to\n1 7 8\n2 8 9\n3 9 7\n", "7|8|9: 7>8=1 8>9=1 9>7=1", 0);
    REFUSES("from to\n1 2 5\n2 3 4\n3 4 2\n", "has 3 fields", 0);
    REFUSES("from to\n1 5 0.5\n2 5 4\n3 4 2\n", "has 3 fields", 0);
}

TEST(a_row_of_units_is_passed_over)
{
    READS("from,to,time\n,,min\na,b,1.5\nb,c,2\n", ABC, 0);
    READS("von;nach;weg\n-;-;[km]\na;b;1,5\nb;c;2\n", ABC, 0);
    READS("from,to,time\nid,id,s\na,b,1.5\nb,c,2\n", HOPS, .unweighted = true);
    REFUSES("from,to,time\na,b,min\nb,c,2\n", ":2: the weight \"min\"", 0);
}

TEST(networkx_tuples_and_numpy_scalars_are_read)
{
    READS("(0, 0) (0, 1) 3\n(0, 1) (1, 1) 4\n",
          "(0, 0)|(0, 1)|(1, 1): (0, 0)>(0, 1)=3 (0, 1)>(1, 1)=4", 0);
    READS("(0, 0),(0, 1),3\n", "(0, 0)|(0, 1): (0, 0)>(0, 1)=3", 0);
    READS("((0, 1), 'a') hub {'n': 1, 'weight': 3}\n", "((0, 1), 'a')|hub: ((0, 1), 'a')>hub=3", 0);
    READS("(0, 0) (0, 1)\n(2, 2) (10, 1)\n",
          "(0, 0)|(0, 1)|(2, 2)|(10, 1): (0, 0)>(0, 1)=1 (2, 2)>(10, 1)=1", 0);
    READS("a b {'weight': np.float32(1.5)}\nb c {'weight': np.int64(2), 'n': 1}\n", ABC, 0);
    REFUSES("a b {'weight': np.float64(nan)}\n", "not a number", 0);
}

TEST(other_formats_are_refused_by_name)
{
    REFUSES("p53 pp mdm2\nlone\nmdm2 pd x y\n", "SIF", .unweighted = true);
    REFUSES("NAME : tour\nTYPE : ATSP\nDIMENSION : 2\n", "TSPLIB", 0);
    READS("dl n 3\n", "dl|n: dl>n=3", 0);
    READS("a pp 3\n", "a|pp: a>pp=3", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_is_no_weight),
        cmocka_unit_test(a_date_is_no_weight),
        cmocka_unit_test(other_numbers_are_never_left_unread),
        cmocka_unit_test(a_time_rivals_the_weight),
        cmocka_unit_test(the_ends_are_not_guessed),
        cmocka_unit_test(r_row_numbers_are_passed_over),
        cmocka_unit_test(a_row_of_units_is_passed_over),
        cmocka_unit_test(networkx_tuples_and_numpy_scalars_are_read),
        cmocka_unit_test(other_formats_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
