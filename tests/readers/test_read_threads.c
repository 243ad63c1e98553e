/* Files of many pieces give one graph, or one error, whatever the threads. The reference is the
 * same text with CR for every line ending, of which the fast path takes no row. */
#include "base/random.h"
#include "tests/readers/reading.h"

enum { ROWS = 70000, VERTICES = 9000, ROW_BYTES = 64, RARELY = 9973 };

typedef struct {
    unsigned row, tail, head, cost;
} test_edge;

typedef struct {
    const char *top;
    int (*write_row)(char *out, test_edge edge);
    read_options options;
} test_file;

typedef struct {
    graph g;
    failure error;
    char warnings[MESSAGE_CAPACITY];
} outcome;

static char *compose(const test_file *file, const char *ending, unsigned bad_row, const char *bad)
{
    char *text = malloc((size_t)ROWS * ROW_BYTES);
    assert_non_null(text);
    char *end = stpcpy(text, file->top);
    uint64_t seed = 1;
    for (unsigned row = 0; row < ROWS; row++) {
        const uint64_t bits = random_next(&seed);
        const unsigned tail = 1 + bits % VERTICES;
        const test_edge edge = {row, tail, 1 + (tail + (bits >> 20) % 40) % VERTICES,
                                (bits >> 40) % 1000};
        end = stpcpy(end, ending); /* so that the last line has none */
        const bool spoilt = bad && row >= bad_row && (row - bad_row) % RARELY == 0;
        end = spoilt ? stpcpy(end, bad) : end + file->write_row(end, edge);
    }
    return text;
}

static const char *past_path(const char *message)
{
    return message + strcspn(message, ":");
}

static void keep_warning(void *kept, const char *message)
{
    strncat(kept, past_path(message), MESSAGE_CAPACITY - 1 - strlen(kept));
}

static void read_into(const void *bytes, size_t length, read_options options, int threads,
                      outcome *out)
{
    *out = (outcome){0};
    options.threads = threads;
    options.keeps_edges = true;
    options.warnings = (listener){keep_warning, out->warnings};
    read_bytes(bytes, length, "", &options, &out->g, &out->error);
}

static void assert_same_graph(const graph *a, const graph *b)
{
    const network *x = &a->arcs, *y = &b->arcs;
    assert_int_equal(x->vertex_count, y->vertex_count);
    assert_int_equal(x->arc_count, y->arc_count);
    assert_int_equal(x->exact, y->exact);
    assert_int_equal(a->reading.merged_count, b->reading.merged_count);
    assert_int_equal(a->reading.directed, b->reading.directed);
    assert_true(a->largest_magnitude == b->largest_magnitude);
    assert_true(fabsl(a->magnitude_sum - b->magnitude_sum) <= 1e-12L * a->magnitude_sum);
    for (uint32_t v = 0; v < x->vertex_count; v++)
        assert_int_equal(labels_find(a->labels, labels_text(b->labels, v)), v);
    assert_memory_equal(x->first, y->first, (x->vertex_count + 1) * sizeof *x->first);
    assert_memory_equal(x->heads, y->heads, x->arc_count * sizeof *x->heads);
    assert_memory_equal(x->weights, y->weights, x->arc_count * sizeof *x->weights);
    for (uint32_t i = 0; i < a->cost_count; i++)
        assert_memory_equal(a->costs[i].lengths, b->costs[i].lengths,
                            x->arc_count * sizeof(weight));
    assert_int_equal(a->listed->edge_count, b->listed->edge_count);
    assert_memory_equal(a->listed->edges, b->listed->edges,
                        a->listed->edge_count * sizeof(listed_edge));
}

static void compare_threads(const void *bytes, size_t length, read_options options,
                            const outcome *expected)
{
    static const int thread_counts[] = {1, 2, 16};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        outcome found;
        read_into(bytes, length, options, thread_counts[i], &found);
        assert_string_equal(past_path(found.error.message), past_path(expected->error.message));
        assert_string_equal(found.warnings, expected->warnings);
        if (!failed(&found.error))
            assert_same_graph(&found.g, &expected->g);
        graph_free(&found.g);
    }
}

/* `bad` replaces a row, and some later ones. `message` is a part of the error, or NULL. */
static void check_file(const test_file *file, unsigned bad_row, const char *bad,
                       const char *message)
{
    outcome expected;
    char *text = compose(file, "\r", bad_row, bad);
    read_into(text, strlen(text), file->options, 1, &expected);
    if (message ? !strstr(expected.error.message, message) : failed(&expected.error))
        fail_msg("expected '%s', but got '%s'", message ? message : "", expected.error.message);
    free(text);
    text = compose(file, "\n", bad_row, bad);
    compare_threads(text, strlen(text), file->options, &expected);
    free(text);
    text = compose(file, "\r\n", bad_row, bad);
    unsigned char *packed = malloc(strlen(text));
    compare_threads(packed, gzip_member(text, strlen(text), packed, strlen(text)), file->options,
                    &expected);
    free(packed);
    free(text);
    graph_free(&expected.g);
}

/* The weights turn fractional late, and then only in some pieces. */
static int write_integers(char *out, test_edge e)
{
    const bool fraction = e.row > ROWS / 2 && e.row % RARELY < 2;
    return sprintf(out, "%u\t%u  %u%s", 3 * e.tail, 3 * e.head, e.cost, fraction ? ".25" : "");
}

static int write_names(char *out, test_edge e)
{
    return sprintf(out,
                   e.row % 3 ? "%u,Zürich %u,x,Zürich %u,-%ue-2,%u.5"
                             : "%u,\"a,%u\",,\"Zürich %u\", \"%u\",%u",
                   e.row, e.head, e.tail, e.cost, e.row % 7);
}

static int write_commas(char *out, test_edge e)
{
    return sprintf(out, "%u;%u;%u,5", e.tail, e.head, e.cost);
}

static int write_pair(char *out, test_edge e)
{
    return sprintf(out, "%u %u", e.tail, e.head);
}

static int write_arc(char *out, test_edge e)
{
    return sprintf(out, "a %u %u %u", e.tail, e.head, e.cost);
}

static const test_file integers = {"source target weight", write_integers, {0}};
static const test_file names = {
    "id,target,note,source,weight,toll", write_names, {.along = "toll"}};
static const test_file commas = {
    "source;target;weight", write_commas, {.direction = DIRECTION_UNDIRECTED}};
static const test_file pace = {"p tw 9000 70000", write_pair, {0}};
static const test_file dimacs = {"p sp 9000 70000", write_arc, {0}};

TEST(plain_files_read_alike)
{
    const test_file files[] = {integers, names, commas, pace, dimacs};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        check_file(&files[i], 0, NULL, NULL);
}

TEST(so_do_files_with_other_rows_among_the_plain)
{
    check_file(&integers, 30000, "# a comment", NULL);
    check_file(&integers, 30000, "3 6 inf", NULL);
    check_file(&integers, 30000, "003 12345678901 1", NULL);
    check_file(&names, 30000, names.top, NULL);
    /* The lines within these quotes look like rows. */
    check_file(&names, 30000, "1,a,\"\n2,b,,c,1,1\n3,d,,e,1,1\n\",\"f\"\"\",1,1", NULL);
}

TEST(the_first_error_is_reported_with_its_line)
{
    check_file(&integers, 40000, "3 6 far", ":40002: the weight");
    check_file(&integers, ROWS - 1, "3 6", ":70001: ");
    check_file(&names, 40000, "1,a,,\xff,1,1", ":40002: the label");
    check_file(&names, 40000, "1,a,,b,1,-1", ":40002: the --along value");
    check_file(&names, 40000, "Total,a,,b,1,1", ":40002: the row");
    check_file(&commas, 40000, "1;2;1.5", "on line 40002 has a point");
    check_file(&pace, 40000, "1 9001", ":40002: vertex");
    check_file(&dimacs, 40000, "a 0 1 1", ":40002: vertex");
}

TEST(damage_to_the_gzip_stream_is_reported_in_place_of_a_bad_row)
{
    char *text = compose(&integers, "\n", ROWS - RARELY, "3 6 far");
    unsigned char *packed = malloc(strlen(text));
    const size_t length = gzip_member(text, strlen(text), packed, strlen(text));
    check_refusal(packed, length, ":60029: the weight", (read_options){.threads = 16});
    check_refusal(packed, length - 4, "truncated", (read_options){.threads = 16});
    check_refusal(packed, length / 2, "truncated", (read_options){.threads = 16});
    free(packed);
    free(text);
}

TEST(rows_hold_the_least_weight_listed_either_way)
{
    char *text = compose(&dimacs, "\n", 0, NULL);
    outcome out;
    read_into(text, strlen(text), (read_options){.direction = DIRECTION_UNDIRECTED}, 16, &out);
    const network *net = &out.g.arcs;
    bool *met = calloc(net->arc_count, sizeof *met);
    for (size_t i = 0; i < 2 * (size_t)ROWS; i++) {
        const listed_edge edge = out.g.listed->edges[i / 2];
        const uint32_t ends[2] = {edge.tail, edge.head};
        const uint64_t arc = network_find_arc(net, ends[i % 2], ends[1 - i % 2]);
        assert_true(arc != NO_ARC && net->weights[arc].units <= edge.length.units);
        met[arc] |= net->weights[arc].units == edge.length.units;
    }
    assert_null(memchr(met, false, net->arc_count));
    assert_int_equal(out.g.reading.merged_count, ROWS - net->arc_count / 2);
    graph_free(&out.g);
    free(met);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_files_read_alike),
        cmocka_unit_test(so_do_files_with_other_rows_among_the_plain),
        cmocka_unit_test(the_first_error_is_reported_with_its_line),
        cmocka_unit_test(damage_to_the_gzip_stream_is_reported_in_place_of_a_bad_row),
        cmocka_unit_test(rows_hold_the_least_weight_listed_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
