/* Seeded graphs are written in each style, read back, and compared with a plain matrix. */
#include "base/random.h"
#include "base/text.h"
#include "tests/readers/reading.h"

enum { MOST_VERTICES = 150, MOST_EDGES = 12000, TEXT_BYTES = 2 << 20 };

/* In `vertex` and `edge`, S, T and W stand for the source, the target and the weight. In
 * `top`, @ and $ stand for the counts of vertices and edges; such a file numbers from 1. */
typedef struct {
    const char *label_prefix, *top, *vertex, *edge, *bottom;
} file_style;

static const file_style styles[] = {
    {"", "", "", "S T W\n", ""},
    {"", "source,target,weight\r\n", "", "S,T,W\r\n", ""},
    {"", "# made up\r", "", " S\t T  W\r", ""},
    {"90071992547409", "", "", "S\tT\tW\n", ""},
    {"é, ", "Title\nCost,Note,To,From\n", "", "W,\"x\ny\",\"T\",\"S\"\n,,,\n", ""},
    {"n", "", "", "S T {'weight': W}\n", ""},
    {"", "c made up\n", "", "a S T W\n", ""},
    {"", "%%MatrixMarket matrix coordinate real general\n@ @ $\n", "", "S T W\n", ""},
    {"", "*Vertices @\r\n*Arcs $\r\n", "", "S T W c Red\r\n", ""},
    {"", "graph [ directed 1\n", "node [ id S ]\n", "edge [ source S target T weight W ]\n", "]"},
    {"n",
     "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'><key id='w' for='edge' "
     "attr.name='weight' attr.type='double'/><graph edgedefault='directed'>",
     "<node id='S'/>", "<edge source='S' target='T'><data key='w'>W</data></edge>\n",
     "</graph></graphml>"},
    {"n", "# n0\n", "# S\n", "# S\nT W\n", ""},
};

enum { IGRAPH_STYLES = 1 }; /* the last */

typedef struct {
    const file_style *style;
    uint32_t vertex_count, edge_count;
    bool undirected;
    double least[MOST_VERTICES][MOST_VERTICES];
} model;

static uint32_t first_number(const model *m)
{
    return strchr(m->style->top, '@') != NULL;
}

static void write_top(FILE *out, const model *m)
{
    for (const char *c = m->style->top; *c; c++) {
        if (*c == '@' || *c == '$')
            fprintf(out, "%u", *c == '@' ? m->vertex_count : m->edge_count);
        else
            fputc(*c, out);
    }
}

static void write_item(FILE *out, const model *m, const char *pattern, const uint32_t ends[2],
                       double length)
{
    for (; *pattern; pattern++) {
        if (*pattern == 'S' || *pattern == 'T')
            fprintf(out, "%s%u", m->style->label_prefix, first_number(m) + ends[*pattern == 'T']);
        else if (*pattern == 'W')
            fputs(format_double(length).text, out);
        else
            fputc(*pattern, out);
    }
}

static double random_weight(uint64_t *seed, uint32_t kind)
{
    if (kind == 2)
        return random_fraction(seed);
    return ((double)random_below(seed, 100000) - 5000) / (kind == 0 ? 1 : 1000);
}

static void write_random_graph(FILE *out, model *m, uint64_t *seed)
{
    write_top(out, m);
    for (uint32_t v = 0; v < m->vertex_count; v++) {
        write_item(out, m, m->style->vertex, (uint32_t[]){v, v}, 0);
        for (uint32_t w = 0; w < m->vertex_count; w++)
            m->least[v][w] = v == w ? 0 : INFINITY;
    }
    const uint32_t kind = random_below(seed, 3);
    for (uint32_t i = 0; i < m->edge_count; i++) {
        const uint32_t tail = random_below(seed, m->vertex_count);
        const uint32_t head = random_below(seed, m->vertex_count);
        const double length = random_weight(seed, kind);
        write_item(out, m, m->style->edge, (uint32_t[]){tail, head}, length);
        m->least[tail][head] = fmin(m->least[tail][head], length);
        if (m->undirected)
            m->least[head][tail] = m->least[tail][head];
    }
    fputs(m->style->bottom, out);
}

static size_t model_vertex(const model *m, const graph *g, uint32_t vertex)
{
    return strtoul(labels_text(g->labels, vertex) + strlen(m->style->label_prefix), NULL, 10) -
           first_number(m);
}

static void compare(const model *m, const graph *g)
{
    const network *net = &g->arcs;
    uint64_t arc_count = 0;
    for (uint32_t v = 0; v < m->vertex_count; v++)
        for (uint32_t w = 0; w < m->vertex_count; w++)
            arc_count += m->least[v][w] < (v == w ? 0 : INFINITY);
    assert_int_equal(net->arc_count, arc_count);
    assert_int_equal(g->reading.edge_count, m->edge_count);
    for (uint32_t v = 0; v < net->vertex_count; v++) {
        for (uint64_t arc = net->first[v]; arc < net->first[v + 1]; arc++) {
            assert_true(arc == net->first[v] || net->heads[arc - 1] < net->heads[arc]);
            assert_true(weight_as_double(net->weights[arc], net->exact) ==
                        m->least[model_vertex(m, g, v)][model_vertex(m, g, net->heads[arc])]);
        }
    }
}

static void round_trip(const file_style *style, uint64_t seed)
{
    static model m;
    static char text[TEXT_BYTES];
    static unsigned char zipped[TEXT_BYTES];
    const uint64_t round = seed;
    m.style = style;
    m.undirected = round % 3 == 0;
    m.vertex_count = 1 + random_below(&seed, MOST_VERTICES);
    m.edge_count = 1 + random_below(&seed, round < 4 ? MOST_EDGES : 40);
    FILE *out = fmemopen(text, sizeof text, "w");
    write_random_graph(out, &m, &seed);
    size_t length = (size_t)ftell(out);
    fclose(out);
    const bool zip = round % 2;
    if (zip)
        length = gzip_member(text, length, zipped, sizeof zipped);
    const bool lgl = style->edge[0] == '#'; /* undirected and ambiguous unless told */
    const edge_direction one_way = lgl ? DIRECTION_DIRECTED : DIRECTION_OF_FORMAT;
    const read_options options = {
        .format = lgl ? "lgl" : NULL,
        .direction = m.undirected ? DIRECTION_UNDIRECTED : one_way,
        .threads = (int)(round % 4),
    };
    graph g;
    failure error;
    if (read_bytes(zip ? (void *)zipped : text, length, "", &options, &g, &error) != APSP_OK)
        fail_msg("%s", error.message);
    compare(&m, &g);
    graph_free(&g);
}

TEST(what_is_written_is_read)
{
    for (size_t i = 0; i < COUNT_OF(styles) - (igraph_support_built() ? 0 : IGRAPH_STYLES); i++)
        for (uint64_t seed = 0; seed < 30; seed++)
            round_trip(&styles[i], seed);
}

static void make_simple_graph(model *m, uint64_t seed)
{
    static const file_style numbered = {"", "@ $ 1\n", "", "", ""};
    *m = (model){.style = &numbered, .vertex_count = 3 + random_below(&seed, MOST_VERTICES - 2)};
    const uint32_t kind = random_below(&seed, 3), rarity = 1 + random_below(&seed, 20);
    for (uint32_t v = 0; v < m->vertex_count; v++) {
        for (uint32_t w = 0; w < v; w++) {
            const bool joined = v == 1 || random_below(&seed, rarity) == 0;
            m->least[v][w] = m->least[w][v] = joined ? random_weight(&seed, kind) : INFINITY;
            m->edge_count += joined;
        }
    }
}

static void write_metis(FILE *out, const model *m)
{
    write_top(out, m);
    for (uint32_t v = 0; v < m->vertex_count; v++) {
        for (uint32_t w = 0; w < m->vertex_count; w++)
            if (v != w && m->least[v][w] < INFINITY)
                write_item(out, m, "T W ", (uint32_t[]){v, w}, m->least[v][w]);
        fputc('\n', out);
    }
}

static void write_symmetric_array(FILE *out, const model *m)
{
    fprintf(out, "%%%%MatrixMarket matrix array real symmetric\n%u %u\n", m->vertex_count,
            m->vertex_count);
    for (uint32_t column = 0; column < m->vertex_count; column++)
        for (uint32_t row = column; row < m->vertex_count; row++)
            fprintf(out, "%.17g\n", m->least[row][column]);
}

TEST(what_is_written_vertex_by_vertex_is_read)
{
    static model m;
    static char text[TEXT_BYTES];
    for (uint64_t seed = 0; seed < 60; seed++) {
        make_simple_graph(&m, seed);
        FILE *out = fmemopen(text, sizeof text, "w");
        (seed % 2 ? write_metis : write_symmetric_array)(out, &m);
        const size_t length = (size_t)ftell(out);
        fclose(out);
        graph g;
        failure error;
        if (read_bytes(text, length, "", &(read_options){0}, &g, &error) != APSP_OK)
            fail_msg("%s", error.message);
        compare(&m, &g);
        graph_free(&g);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read),
        cmocka_unit_test(what_is_written_vertex_by_vertex_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
