/* METIS: a header, then the neighbours of vertex 1, 2... a line each, so that a blank line is an
 * isolated vertex and every edge is listed from both ends. */
#include <inttypes.h>

#include "io/readers/formats/metis_header.h"
#include "io/readers/formats/parsers.h"

/* An edge as one of its ends lists it. */
typedef struct {
    uint32_t low, high;
    listed_weight length;
    uint64_t line_number;
} listing;

typedef struct {
    listing *items;
    size_t count, capacity;
} listing_array;

enum { FROM_LOW, FROM_HIGH };

typedef struct {
    metis_header header;
    uint64_t header_line;
    listing_array listed[2];
} metis_file;

static apsp_status read_header(reader *r, metis_file *m)
{
    span line;
    TRY(input_content_line(&r->in, "%", &line));
    if (!line.text || !parse_metis_header(line, &m->header))
        return REFUSE(&r->in, "a missing or malformed METIS header; expected \"VERTICES EDGES "
                              "[CODE [NCON]]\" with a code of up to three digits 0 or 1, or pass "
                              "--format edgelist");
    m->header_line = r->in.line_number;
    TRY(reader_declare_counts(r, m->header.vertex_count, m->header.edge_count));
    const double edges = (double)m->header.edge_count;
    return input_check_memory(&r->in,
                              builder_bytes(edges, edges, false) + 2 * edges * sizeof(listing));
}

static apsp_status read_neighbour(reader *r, metis_file *m, uint32_t vertex, span *line)
{
    uint32_t other;
    TRY(reader_parse_vertex(r, next_word(line), &other));
    if (other == vertex)
        return REFUSE(&r->in,
                      "vertex %" PRIu32 " lists itself, which METIS forbids; remove the loop, or "
                      "check that each vertex has one line",
                      vertex + 1);
    listed_weight length = whole_weight(1);
    const span text = m->header.weighted ? next_word(line) : span_of("");
    if (m->header.weighted && !r->options->unweighted)
        TRY(reader_parse_weight(r, text, '.', &length));
    listing_array *side = &m->listed[vertex < other ? FROM_LOW : FROM_HIGH];
    if (side->count >= 2 * m->header.edge_count)
        return REFUSE(&r->in,
                      "more edges than the %" PRIu64 " that the header declares; correct its count",
                      m->header.edge_count);
    if (side->count == side->capacity)
        TRY(reserve(&side->items, &side->capacity, side->count + 1, sizeof(listing), r->in.error));
    side->items[side->count++] =
        (listing){MIN(vertex, other), MAX(vertex, other), length, r->in.line_number};
    return APSP_OK;
}

static long double exact_value(listed_weight length)
{
    return length.whole ? (long double)length.value.units : length.value.real;
}

static inline int compare_listings(const void *left, const void *right)
{
    const listing *a = left, *b = right;
    if (a->low != b->low)
        return a->low < b->low ? -1 : 1;
    if (a->high != b->high)
        return a->high < b->high ? -1 : 1;
    if (a->length.whole && b->length.whole)
        return (a->length.value.units > b->length.value.units) -
               (a->length.value.units < b->length.value.units);
    const long double x = exact_value(a->length), y = exact_value(b->length);
    return (x > y) - (x < y);
}

/* Sorts what the last line listed. */
static void sort_from(listing_array *side, size_t start)
{
    enum { SHORT_LINE = 32 };
    if (side->count - start > SHORT_LINE) {
        qsort(side->items + start, side->count - start, sizeof(listing), compare_listings);
        return;
    }
    for (size_t i = start + 1; i < side->count; i++) {
        const listing item = side->items[i];
        size_t place = i;
        for (; place > start && compare_listings(&side->items[place - 1], &item) > 0; place--)
            side->items[place] = side->items[place - 1];
        side->items[place] = item;
    }
}

static apsp_status read_vertex(reader *r, metis_file *m, uint32_t vertex, span line)
{
    if (!skip_metis_vertex_fields(&m->header, &line))
        return REFUSE(&r->in,
                      "the line lacks the %" PRIu64 " vertex sizes and weights that the header "
                      "declares; add them, or correct its code",
                      m->header.vertex_fields);
    const size_t starts[] = {m->listed[FROM_LOW].count, m->listed[FROM_HIGH].count};
    while (line.length > 0)
        TRY(read_neighbour(r, m, vertex, &line));
    for (int side = FROM_LOW; side <= FROM_HIGH; side++)
        sort_from(&m->listed[side], starts[side]);
    return APSP_OK;
}

static apsp_status read_vertices(reader *r, metis_file *m)
{
    span line;
    for (uint32_t vertex = 0; vertex < m->header.vertex_count;) {
        TRY(input_line(&r->in, &line));
        if (!line.text)
            return REFUSE_AT(&r->in, m->header_line,
                             "the METIS header declares %" PRIu64 " vertices but the file has "
                             "lines for %" PRIu32 "; give an isolated vertex a blank line, or pass "
                             "--format edgelist",
                             m->header.vertex_count, vertex);
        line = span_trim(line);
        if (!span_starts(line, "%"))
            TRY(read_vertex(r, m, vertex++, line));
    }
    TRY(input_content_line(&r->in, "%", &line));
    if (line.text)
        return REFUSE(&r->in,
                      "more lines than the %" PRIu64 " vertices that the METIS header declares; "
                      "a blank line counts as a vertex, so remove stray ones, or correct the count",
                      m->header.vertex_count);
    return APSP_OK;
}

static apsp_status refuse_unmatched(const reader *r, const listing *lone)
{
    return REFUSE_AT(&r->in, lone->line_number,
                     "the edge between %" PRIu32 " and %" PRIu32 " is not listed alike from its "
                     "other end; METIS lists each edge twice, with one weight",
                     lone->low + 1, lone->high + 1);
}

/* The listings from the low end are in order already. Those from the high end lack only a stable
 * sort by the low one. */
static size_t *order_by_low_end(const listing_array *down, size_t vertex_count, failure *error)
{
    size_t *order = allocate_zeroed(down->count + vertex_count + 1, sizeof *order, error);
    if (!order)
        return NULL;
    size_t *starts = order + down->count;
    for (size_t i = 0; i < down->count; i++)
        starts[down->items[i].low + 1]++;
    for (size_t v = 0; v < vertex_count; v++)
        starts[v + 1] += starts[v];
    for (size_t i = 0; i < down->count; i++)
        order[starts[down->items[i].low]++] = i;
    return order;
}

static const listing *find_unmatched(const metis_file *m, const size_t *down_order)
{
    const listing_array *up = &m->listed[FROM_LOW], *down = &m->listed[FROM_HIGH];
    for (size_t i = 0; i < down->count; i++) {
        const listing *other = &down->items[down_order[i]];
        const int order = i < up->count ? compare_listings(&up->items[i], other) : 1;
        if (order != 0)
            return order < 0 ? &up->items[i] : other;
    }
    return up->count > down->count ? &up->items[down->count] : NULL;
}

static apsp_status check_symmetry(const reader *r, const metis_file *m)
{
    size_t *order = order_by_low_end(&m->listed[FROM_HIGH], m->header.vertex_count, r->in.error);
    if (!order)
        return APSP_ERR_MACHINE;
    const listing *lone = find_unmatched(m, order);
    free(order);
    return lone ? refuse_unmatched(r, lone) : APSP_OK;
}

static apsp_status add_edges(reader *r, const metis_file *m)
{
    const listing_array *edges = &m->listed[FROM_LOW];
    if (edges->count != m->header.edge_count)
        return REFUSE_AT(&r->in, m->header_line,
                         "the header declares %" PRIu64 " edges but the file has %zu; correct the "
                         "count, which takes each edge once",
                         m->header.edge_count, edges->count);
    for (size_t i = 0; i < edges->count; i++) {
        const listing *edge = &edges->items[i];
        TRY(reader_add_edge(r, edge->low, edge->high, edge->length, true));
        if (r->options->direction == DIRECTION_DIRECTED) /* both arcs are written */
            TRY(reader_add_edge(r, edge->high, edge->low, edge->length, true));
    }
    return APSP_OK;
}

static apsp_status read_edges(reader *r, metis_file *m)
{
    TRY(read_header(r, m));
    TRY(read_vertices(r, m));
    TRY(check_symmetry(r, m));
    if (m->header.weighted)
        reader_describe_weight(r, "edge weights");
    return add_edges(r, m);
}

apsp_status read_metis(reader *r)
{
    input_stream(&r->in);
    metis_file m = {0};
    const apsp_status status = read_edges(r, &m);
    free(m.listed[FROM_LOW].items);
    free(m.listed[FROM_HIGH].items);
    return status == APSP_OK ? reader_finish(r) : status;
}
