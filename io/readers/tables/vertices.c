#include "io/readers/tables/vertices.h"

#include "base/memory.h"
#include "base/number_text.h"
#include "io/readers/bytes/input_limits.h"
#include "io/readers/bytes/number.h"
#include "io/readers/tables/integer_order.h"
#include "io/readers/tables/twin_labels.h"

/* A table indexed by integer labels is used while it has at most this many entries an edge. */
enum { ENTRIES_PER_EDGE = 4, FREE_ENTRIES = 1 << 16 };

enum { ITEMS_PER_TASK = 1 << 16 };

apsp_status intern_integer(label_set **labels, uint32_t value, uint32_t *vertex, failure *error)
{
    char digits[NUMBER_TEXT_ROOM];
    return labels_intern_in(labels, digits, (size_t)(put_integer(digits, value) - digits), vertex,
                            error);
}

static apsp_status check_text(const input *in, span label)
{
    for (size_t at = 0, size; at < label.length; at += size) {
        const unsigned char lead = (unsigned char)label.text[at];
        size = utf8_character_length(label.text + at, label.length - at);
        if (size == 0)
            return REFUSE(in, "the label %s is not UTF-8", quote_span(label).text);
        if (lead < ' ' && lead != '\t' && lead != '\n' && lead != '\r')
            return REFUSE(in, "the label %s holds a control character; remove it",
                          quote_span(label).text);
    }
    return APSP_OK;
}

/* `builder` is NULL before any edge. */
static double bytes_held(const label_set *labels, const graph_builder *builder)
{
    return (double)labels_bytes(labels) +
           (builder ? builder_bytes((double)builder->edge_count, (double)builder->two_way_count,
                                    builder->cost_count)
                    : 0);
}

static apsp_status check_room(const input *in, const label_set *labels,
                              const graph_builder *builder, size_t more)
{
    return in->memory_limit > 0 ? input_check_memory(in, bytes_held(labels, builder) + (double)more)
                                : APSP_OK;
}

static apsp_status intern_checked(vertex_table *table, const input *in,
                                  const graph_builder *builder, span label, uint32_t *vertex)
{
    const uint32_t known = count_labels(table->labels);
    if (label.length >= LONG_LABEL_BYTES)
        TRY(check_room(in, table->labels, builder, label.length));
    TRY(labels_intern_in(&table->labels, label.text, label.length, vertex, in->error));
    if (*vertex < known)
        return APSP_OK;
    if (known >= MAX_VERTICES)
        return REFUSE(in, "more vertices than the limit of %d", MAX_VERTICES);
    TRY(check_room(in, table->labels, builder, labels_growth_bytes(table->labels)));
    return check_text(in, label);
}

apsp_status links_add(link_table *links, span id, failure *error)
{
    id_buffer buffer;
    id = canonical_id(span_trim(id), &buffer);
    TRY(reserve(&links->id_of, &links->capacity, links->count + 1, sizeof *links->id_of, error));
    uint32_t *number = &links->id_of[links->count++];
    *number = NO_VERTEX;
    return id.length > 0 ? labels_intern_in(&links->labels, id.text, id.length, number, error)
                         : APSP_OK;
}

apsp_status vertices_declare(vertex_table *table, const input *in, span label)
{
    table->declared = true;
    const uint32_t known = count_labels(table->labels);
    uint32_t vertex;
    TRY(intern_checked(table, in, NULL, label, &vertex));
    if (vertex < known)
        return REFUSE(in, "the vertex %s is declared twice; rename one", quote_span(label).text);
    return APSP_OK;
}

/* 007 is not one: labels are kept as written. */
static bool is_small_integer(span label, uint32_t *value)
{
    uint64_t count;
    if (!parse_count(label, &count) || count >= MAX_VERTICES)
        return false;
    *value = (uint32_t)count;
    return label.text[0] != '0' || label.length == 1;
}

apsp_status vertices_spell(vertex_table *table, graph_builder *builder, uint32_t first,
                           failure *error)
{
    for (size_t i = 0; i < builder->edge_count; i++) {
        listed_edge *edge = &builder->edges[i];
        uint32_t head;
        TRY(intern_integer(&table->labels, first + edge->tail, &edge->tail, error));
        TRY(intern_integer(&table->labels, first + edge->head, &head, error));
        edge->head = head;
    }
    return APSP_OK;
}

apsp_status vertices_meet(vertex_table *table, const input *in, graph_builder *builder,
                          const span labels[2], uint32_t ends[2])
{
    if (!table->labels) {
        if (is_small_integer(labels[0], &ends[0]) && is_small_integer(labels[1], &ends[1])) {
            table->integer_limit = MAX(table->integer_limit, MAX(ends[0], ends[1]) + 1);
            return APSP_OK;
        }
        TRY(vertices_spell(table, builder, 0, in->error));
    }
    TRY(intern_checked(table, in, builder, labels[0], &ends[0]));
    return intern_checked(table, in, builder, labels[1], &ends[1]);
}

typedef struct {
    graph_builder *builder;
    uint32_t *table; /* an entry for each vertex: its mark, or its new number */
} end_pass;

static void mark_ends(void *state, int worker, size_t task)
{
    (void)worker;
    const end_pass pass = *(const end_pass *)state;
    const size_t end = MIN((task + 1) * ITEMS_PER_TASK, pass.builder->edge_count);
    for (size_t i = task * ITEMS_PER_TASK; i < end; i++) {
        const listed_edge edge = pass.builder->edges[i];
        /* Storing again would take the cache line from the other threads. */
        if (!__atomic_load_n(&pass.table[edge.tail], __ATOMIC_RELAXED))
            __atomic_store_n(&pass.table[edge.tail], 1, __ATOMIC_RELAXED);
        if (!__atomic_load_n(&pass.table[edge.head], __ATOMIC_RELAXED))
            __atomic_store_n(&pass.table[edge.head], 1, __ATOMIC_RELAXED);
    }
}

static void renumber_ends(void *state, int worker, size_t task)
{
    (void)worker;
    const end_pass pass = *(const end_pass *)state;
    const size_t end = MIN((task + 1) * ITEMS_PER_TASK, pass.builder->edge_count);
    for (size_t i = task * ITEMS_PER_TASK; i < end; i++) {
        listed_edge *edge = &pass.builder->edges[i];
        edge->tail = pass.table[edge->tail];
        edge->head = pass.table[edge->head];
    }
}

static void visit_ends(parallel_task *task, graph_builder *builder, uint32_t *table)
{
    const work_context context = builder_workers(builder, &(failure){0});
    run_in_parallel(&context, NULL, divide_up(builder->edge_count, ITEMS_PER_TASK), task,
                    &(end_pass){builder, table});
}

static apsp_status rank_small_integers(vertex_table *table, graph_builder *builder,
                                       const work_context *workers)
{
    const uint32_t limit = table->integer_limit;
    uint32_t *rank = allocate_zeroed(limit, sizeof *rank, workers->error);
    if (!rank)
        return APSP_ERR_MACHINE;
    visit_ends(mark_ends, builder, rank);
    uint32_t count = 0, first = 0;
#pragma omp simd reduction(+ : count)
    for (uint32_t value = 0; value < limit; value++)
        count += rank[value];
    if (count < limit) {
        for (uint32_t value = 0, next = 0; value < limit; value++) {
            const uint32_t used = rank[value];
            rank[value] = used ? next : NO_VERTEX;
            next += used;
        }
        visit_ends(renumber_ends, builder, rank);
        while (rank[first] == NO_VERTEX)
            first++;
    }
    const bool has_gaps = first + count < limit;
    for (uint32_t value = first; has_gaps && value < limit; value++)
        if (rank[value] != NO_VERTEX)
            rank[rank[value]] = value; /* no rank is above its value */
    table->labels = labels_of_integers(has_gaps ? rank : NULL, first, count, workers);
    free(rank);
    return status_of(workers->error);
}

/* Among other text, 7.0 is a label like any other. Refuses it if there is a 7 too. */
static apsp_status doubt_spellings(const label_set *labels, const input *in)
{
    for (uint32_t v = 0; v < labels_count(labels); v++) {
        id_buffer buffer;
        const span label = span_of(labels_text(labels, v)), id = canonical_id(label, &buffer);
        if (id.text != label.text && labels_find(labels, id.text) != NO_VERTEX)
            return REFUSE(in,
                          "the labels %s and %s are ambiguous: one vertex or two; write them "
                          "alike, or rename one",
                          quote_span(id).text, quote_span(label).text);
    }
    return APSP_OK;
}

/* Where every label is a whole number, 7.0 and 7 become one vertex, labelled 7. */
static apsp_status respell_ids(vertex_table *table, const input *in, graph_builder *builder)
{
    label_set *spelt = table->labels;
    const uint32_t count = labels_count(spelt);
    id_buffer buffer;
    if (are_all_integers(spelt))
        return APSP_OK;
    for (uint32_t v = 0; v < count; v++)
        if (!is_integer(canonical_id(span_of(labels_text(spelt, v)), &buffer)))
            return doubt_spellings(spelt, in);
    TRY(check_room(in, spelt, builder, labels_bytes(spelt)));
    uint32_t *new_number = allocate(count, sizeof *new_number, in->error);
    table->labels = NULL;
    for (uint32_t v = 0; v < count && !failed(in->error); v++) {
        const span id = canonical_id(span_of(labels_text(spelt, v)), &buffer);
        labels_intern_in(&table->labels, id.text, id.length, &new_number[v], in->error);
    }
    if (!failed(in->error))
        visit_ends(renumber_ends, builder, new_number);
    free(new_number);
    labels_free(spelt);
    return status_of(in->error);
}

static apsp_status sort_if_integers(vertex_table *table, const input *in, graph_builder *builder)
{
    if (!are_all_integers(table->labels))
        return APSP_OK;
    /* The arcs do not exist yet. */
    TRY(input_check_memory(in,
                           (double)(labels_bytes(table->labels) +
                                    labels_count(table->labels) * (size_t)RANKING_BYTES_PER_LABEL +
                                    builder->edge_count * sizeof *builder->edges)));
    uint32_t *rank = rank_integers(table->labels, in->error);
    if (rank && labels_renumber(table->labels, rank, in->error) == APSP_OK)
        visit_ends(renumber_ends, builder, rank);
    free(rank);
    return status_of(in->error);
}

apsp_status vertices_settle(vertex_table *table, const input *in, graph_builder *builder)
{
    const work_context workers = builder_workers(builder, in->error);
    if (table->labels && !table->declared)
        TRY(respell_ids(table, in, builder));
    if (table->labels)
        TRY(warn_of_twin_labels(in, table->labels,
                                input_spare_bytes(in) - bytes_held(table->labels, builder)));
    if (table->declared) {
        if (!table->labels)
            table->labels = labels_of_integers(NULL, 1, table->numbered_count, &workers);
        return status_of(in->error);
    }
    if (!table->labels) {
        if (table->integer_limit <= ENTRIES_PER_EDGE * builder->edge_count + FREE_ENTRIES)
            return rank_small_integers(table, builder, &workers);
        TRY(vertices_spell(table, builder, 0, in->error));
    }
    return sort_if_integers(table, in, builder);
}
