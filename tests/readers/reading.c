#include "tests/readers/reading.h"

#include <inttypes.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/text.h"

apsp_status read_bytes(const void *bytes, size_t length, const char *suffix,
                       const read_options *options, graph *g, failure *error)
{
    char path[64];
    snprintf(path, sizeof path, P_tmpdir "/apsp-XXXXXX%s", suffix);
    const int file = mkstemps(path, (int)strlen(suffix));
    assert_int_equal(write(file, bytes, length), length);
    close(file);
    *error = (failure){0};
    const apsp_status status = read_graph(path, options, g, error);
    unlink(path);
    assert_int_equal(status, error->status);
    return status;
}

size_t gzip_member(const char *text, size_t length, unsigned char *out, size_t capacity)
{
    z_stream stream = {.next_in = (const Bytef *)text, .avail_in = (uInt)length};
    stream.next_out = out;
    stream.avail_out = (uInt)capacity;
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void describe_cost(weight cost, bool exact, FILE *out)
{
    if (exact)
        fprintf(out, "%" PRId64, cost.units);
    else
        fputs(format_double(cost.real).text, out);
}

static void describe(const graph *g, FILE *out)
{
    const network *net = &g->arcs;
    for (uint32_t v = 0; v < net->vertex_count; v++)
        fprintf(out, "%s%c", labels_text(g->labels, v), v + 1 < net->vertex_count ? '|' : ':');
    for (uint32_t v = 0; v < net->vertex_count; v++) {
        for (uint64_t arc = net->first[v]; arc < net->first[v + 1]; arc++) {
            fprintf(out, " %s>%s=", labels_text(g->labels, v),
                    labels_text(g->labels, net->heads[arc]));
            describe_cost(net->weights[arc], net->exact, out);
            for (uint32_t i = 0; i < g->cost_count; i++) {
                fputc('/', out);
                describe_cost(g->costs[i].lengths[arc], g->costs[i].exact, out);
            }
        }
    }
}

void check_graph(const void *bytes, size_t length, const char *expected, read_options options)
{
    graph g;
    failure error;
    if (read_bytes(bytes, length, "", &options, &g, &error) != APSP_OK)
        fail_msg("expected %s, but: %s", expected, error.message);
    char description[1024] = "";
    FILE *out = fmemopen(description, sizeof description, "w");
    describe(&g, out);
    fclose(out);
    graph_free(&g);
    assert_string_equal(description, expected);
}

void check_refusal(const void *bytes, size_t length, const char *expected, read_options options)
{
    graph g;
    failure error;
    if (read_bytes(bytes, length, "", &options, &g, &error) != APSP_ERR_INPUT ||
        !strstr(error.message, expected))
        fail_msg("%s: expected a refusal with '%s', but got '%s'", quote_bytes(bytes, length).text,
                 expected, error.message);
    assert_null(g.labels);
    assert_null(g.arcs.first);
}

static void print_warning(void *out, const char *message)
{
    fprintf(out, "%s\n", message);
}

void check_warnings(const char *text, const char *expected, read_options options)
{
    char heard[4096] = "";
    FILE *out = fmemopen(heard, sizeof heard, "w");
    options.warnings = (listener){print_warning, out};
    graph g;
    failure error;
    const apsp_status status = read_bytes(text, strlen(text), "", &options, &g, &error);
    fclose(out);
    graph_free(&g);
    if (status != APSP_OK || (expected ? !strstr(heard, expected) : *heard != '\0'))
        fail_msg("%s: expected the warning '%s', but got '%s%s'", quote(text).text,
                 expected ? expected : "", heard, error.message);
}
