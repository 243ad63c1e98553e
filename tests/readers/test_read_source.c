#include <unistd.h>

#include "io/readers/bytes/input_limits.h"
#include "tests/readers/reading.h"

static const read_options defaults = {0};

static size_t three_members(unsigned char out[256])
{
    size_t length = gzip_member("1 2 1", 5, out, 256);
    length += gzip_member("", 0, out + length, 256 - length);
    return length + gzip_member("7\n2 3 4\n", 8, out + length, 256 - length);
}

TEST(gzip_members_are_joined)
{
    unsigned char bytes[256];
    check_graph(bytes, three_members(bytes), "1|2|3: 1>2=17 2>3=4", defaults);
}

TEST(damaged_gzip_is_refused)
{
    unsigned char bytes[256];
    const size_t first = gzip_member("1 2 1", 5, bytes, sizeof bytes);
    for (size_t cut = 2; cut < first; cut++)
        check_refusal(bytes, cut, "truncated", defaults);
    const size_t length = three_members(bytes);
    memset(bytes + length, 'x', 4);
    check_refusal(bytes, length + 4, "trailing bytes", defaults);
    bytes[length - 6] ^= 1;
    check_refusal(bytes, length, "incorrect data check", defaults);
    bytes[first] ^= 1;
    check_refusal(bytes, length, "trailing bytes", defaults);
}

TEST(a_second_thread_reports_the_same_faults)
{
    static char text[4 << 20];
    static unsigned char bytes[1 << 20];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "1 2\n"[i % 4];
    const read_options threaded = {.threads = 2};
    const size_t length = gzip_member(text, sizeof text, bytes, sizeof bytes);
    check_graph(bytes, length, "1|2: 1>2=1", threaded);
    check_refusal(bytes, length - 1, "truncated", threaded);
    text[400000] = ' ';
    check_refusal(bytes, gzip_member(text, sizeof text, bytes, sizeof bytes),
                  ":100001: ", threaded);
}

TEST(standard_input_may_be_a_gzipped_pipe)
{
    unsigned char bytes[256];
    const size_t length = three_members(bytes);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], bytes, length), length);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    graph g;
    failure error = {0};
    assert_int_equal(read_graph("-", &defaults, &g, &error), APSP_OK);
    assert_int_equal(g.reading.edge_count, 2);
    graph_free(&g);
}

TEST(every_line_ending_counts_once)
{
    READS("\xef\xbb\xbf"
          "1 2\r2 3\r\n3 4\n4 1",
          "1|2|3|4: 1>2=1 2>3=1 3>4=1 4>1=1", 0);
    REFUSES("1 2 1\r\n\r\n2 3 1\r# note\n3 4 x", ":5: ", 0);
}

TEST(other_containers_are_refused_by_name)
{
    REFUSES("\xfd\x37zXZ\0\0", "the xz data is truncated", 0);
    REFUSES("BZh91AY&SY", "the bzip2 data is truncated", 0);
    REFUSES("\x28\xb5\x2f\xfd", "the zstd data is truncated", 0);
    REFUSES("PK\x03\x04", "the zip data is truncated", 0);
    REFUSES("\xff\xfe\x31\0", "UTF-16", 0);
    REFUSES("1 2\n3\0 4\n", ":2: a NUL byte", 0);
    REFUSES("a b 1\nb K\xf6ln 2\n", ":2: the label \"K\\xf6ln\" is not UTF-8", 0);
    REFUSES("a b 1\nb \x1b[m 2\n", "\"\\x1b[m\" holds a control character", 0);
}

TEST(other_formats_are_refused_by_name)
{
    REFUSES("\x93NUMPY\x01\0", "not an NPY file", 0);
    REFUSES("1 2\n", "--format takes edgelist", .format = "png");
    READS("# 1\n2 5\n# 2\n3 6\n", "2|3|5|6: 2>5=1 3>6=1", .format = "edgelist");
    graph g;
    failure error;
    assert_int_equal(read_bytes("1 2\n2 3\n", 8, ".adjlist", &defaults, &g, &error),
                     APSP_ERR_INPUT);
    assert_non_null(strstr(error.message, "adjacency list"));
}

TEST(limits_are_enforced)
{
    static char line[MAX_LINE_BYTES + 1];
    memset(line, 'a', sizeof line);
    check_refusal(line, sizeof line, ":1: the line is longer than the limit of 16 MiB", defaults);
    for (size_t i = 0; i < 1 << 20; i++)
        line[i] = "1 2\n"[i % 4];
    check_refusal(line, 1 << 20, "raise --memory", (read_options){.memory_limit = 1 << 20});
}

TEST(a_missing_file_is_bad_input)
{
    graph g;
    failure error = {0};
    assert_int_equal(read_graph("no/such", &defaults, &g, &error), APSP_ERR_INPUT);
    assert_string_equal(error.message, "no/such: cannot open: No such file or directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gzip_members_are_joined),
        cmocka_unit_test(damaged_gzip_is_refused),
        cmocka_unit_test(a_second_thread_reports_the_same_faults),
        cmocka_unit_test(standard_input_may_be_a_gzipped_pipe),
        cmocka_unit_test(every_line_ending_counts_once),
        cmocka_unit_test(other_containers_are_refused_by_name),
        cmocka_unit_test(other_formats_are_refused_by_name),
        cmocka_unit_test(limits_are_enforced),
        cmocka_unit_test(a_missing_file_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
