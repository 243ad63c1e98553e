#include "tests/readers/reading.h"

#define XYZ "x|y|z: x>y=2 y>z=1.5"

TEST(labels_stand_on_top_or_at_the_side)
{
    READS(",x,y,z\nx,0,2,inf\ny,inf,0,1.5\nz,inf,inf,0\n", XYZ, 0);
    READS("Times;;;\nfrom/to;x;y;z\nz;0;0;-\nx;-;2;0\ny;0;-;1,5\n", XYZ, .zeros = ZEROS_ABSENT);
    READS("\"x\" \"y\" \"z\"\n\"x\" 0 2 Inf\n\"y\" Inf 0 1.5\n\"z\" Inf Inf 0\n", XYZ, 0);
    READS("x,y,z\n0,2,inf\ninf,0,1.5\ninf,inf,0\n", XYZ, 0);
    READS("3\nx 0 2 inf\ny inf 0 1.5\nz inf inf 0\n", XYZ, 0);
    READS(",x,y,z\nx,,2,\ny,,,1.5\nz,,,\n", XYZ, .direction = DIRECTION_DIRECTED);
    REFUSES(",x,y\nx,0,2\ny,,0\n", "one triangle", 0);
    READS(",x,y\nx,0,\ny,2,0\n", "x|y: x>y=2 y>x=2", .direction = DIRECTION_UNDIRECTED);
    WARNS_OF(",x,y,z\nx,,2,\ny,,,1\nz,3,,\n", NULL, 0);
    READS(",from,to\nfrom,0,1\nto,2,0\n", "from|to: from>to=1 to>from=2", 0);
    READS(",(a,b),\"'=c\"\n(a,0,1,inf\nb),inf,0,inf\n\"'=c\",inf,inf,0\n", "(a|b)|=c: (a>b)=1", 0);
    READS(",5,6,7\n5,0,1,inf\n6,inf,0,2\n7,inf,inf,0\n", "5|6|7: 5>6=1 6>7=2", 0);
    READS(",Unnamed: 0,x,y,z\n0,x,0,2,inf\n1,y,inf,0,1.5\n2,z,inf,inf,0\n", XYZ, 0);
    READS(",7\n7,0\n", "7:", 0);
}

TEST(a_bare_matrix_needs_a_sign_or_its_name)
{
    READS("0 3 inf\ninf 0 4\ninf inf 0\n", "0|1|2: 0>1=3 1>2=4", 0);
    READS("0,1,0,0\n0,0,1,0\n0,0,0,0\n0,0,0,0\n", "0|1|2|3: 0>1=1 1>2=1", .zeros = ZEROS_ABSENT);
    READS("0.0,4.5\n3.5,0.0\n", "0|1: 0>1=4.5 1>0=3.5", 0);
    READS("0 4\n3 0\n", "0|1: 0>1=4 1>0=3", .format = "matrix");
    READS("0 4\n3 0\n", "0|1: 0>1=1 1>0=1", .format = "matrix", .unweighted = true);
    REFUSES("1 2 3 4\n2 3 4 5\n3 4 5 6\n4 1 6 7\n", "--format matrix", 0);
}

TEST(square_edge_lists_stay_edge_lists)
{
    READS("1 2 3\n2 3 4\n3 1 5\n", "1|2|3: 1>2=3 2>3=4 3>1=5", 0);
    READS(",0,1,2\n0,1,2,5\n1,2,3,6\n2,3,1,7\n", "1|2|3: 1>2=5 2>3=6 3>1=7", 0);
    READS("from,to,w\n0,1,5\n1,0,6\n1,2,0\n", "0|1|2: 0>1=5 1>0=6 1>2=0", 0);
    READS("1 2 3 4\n2 3 4 5\n3 4 5 6\n4 1 6 7\n", "1|2|3|4: 1>2=3 2>3=4 3>4=5 4>1=6",
          .weight = "3");
    READS(",0,1,2\n0,0,2,5\n1,2,0,6\n2,3,1,0\n", "0|1|2: 0>1=2 0>2=5 1>0=2 1>2=6 2>0=3 2>1=1", 0);
}

TEST(faults_are_named)
{
    REFUSES(",x,y\nx,0,0\ny,1,0\n", ":2: a zero off", 0);
    REFUSES(",x,y,z\nx,0,1,2\ny,1,0,2\n", "not square", 0);
    REFUSES(",x,y\nx,0,NA\ny,1,0\n", ":2: the weight \"NA\"", 0);
    REFUSES(",x,y\nx,0,1\nx,1,0\n", ":3: the row \"x\" comes twice", 0);
    REFUSES(",x,y\nx,0,1\nq,1,0\n", "has no column", 0);
    REFUSES("0 1 2 3\n1 0 n/a 2\n2 1 0 1\n3 2 1 0\n", ":2: the weight \"n/a\"", 0);
    REFUSES(",x,Total\nx,0,1\nTotal,1,2\n", "totals", 0);
    REFUSES("0 1\n1\n", ":2: the row has 1 fields", .format = "matrix");
    REFUSES("", "empty", .format = "matrix");
}

TEST(a_matrix_may_be_wider_than_an_edge_list)
{
    enum { ORDER = 1100 };
    const size_t length = (size_t)2 * ORDER * ORDER;
    char *text = test_malloc(length);
    for (size_t cell = 0; cell < length / 2; cell++) {
        text[2 * cell] = cell % (ORDER + 1) == 1 ? '1' : '0';
        text[2 * cell + 1] = cell % ORDER == ORDER - 1 ? '\n' : ',';
    }
    graph g;
    failure error;
    const read_options options = {.zeros = ZEROS_ABSENT};
    assert_int_equal(read_bytes(text, length, ".csv", &options, &g, &error), APSP_OK);
    assert_string_equal(g.reading.format, "matrix");
    assert_int_equal(g.arcs.vertex_count, ORDER);
    assert_int_equal(g.reading.edge_count, ORDER - 1);
    graph_free(&g);
    test_free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_stand_on_top_or_at_the_side),
        cmocka_unit_test(a_bare_matrix_needs_a_sign_or_its_name),
        cmocka_unit_test(square_edge_lists_stay_edge_lists),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(a_matrix_may_be_wider_than_an_edge_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
