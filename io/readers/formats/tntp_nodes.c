#include "io/readers/formats/tntp_nodes.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"

typedef struct {
    uint64_t number;
    uint32_t provisional;
} own_node;

apsp_status tntp_nodes_meet(tntp_nodes *nodes, const reader *r, span text, uint32_t *vertex)
{
    const uint32_t declared = r->vertices.numbered_count;
    uint64_t number;
    if (!parse_count(text, &number) || number == UINT64_MAX)
        return reader_parse_vertex(r, text, vertex);
    if (number >= 1 && number <= declared) {
        *vertex = (uint32_t)number - 1;
        return APSP_OK;
    }
    while (text.length > 1 && text.text[0] == '0')
        text = span_after(text, 1);
    if (!nodes->outside)
        nodes->first_line = r->in.line_number;
    TRY(labels_intern_in(&nodes->outside, text.text, text.length, vertex, r->in.error));
    if (*vertex >= declared)
        return REFUSE(&r->in,
                      "the links name more nodes than the declared %" PRIu32 "; correct "
                      "the count",
                      declared);
    *vertex += declared;
    return APSP_OK;
}

static int compare_numbers(const void *left, const void *right)
{
    const own_node *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

/* Marks the provisional vertices that are nodes, and counts them. The zones 1 to `zone_count` are
 * nodes even without links, unless the links alone bear out the count. */
static uint32_t mark_nodes(const reader *r, uint32_t total, uint32_t zone_count, uint32_t *marks)
{
    for (size_t i = 0; i < r->builder.edge_count; i++)
        marks[r->builder.edges[i].tail] = marks[r->builder.edges[i].head] = 1;
    uint32_t linked = 0, bare_zones = 0;
    for (uint32_t v = 0; v < total; v++) {
        linked += marks[v];
        bare_zones += v < zone_count && !marks[v];
    }
    if (linked + bare_zones != r->vertices.numbered_count)
        return linked;
    for (uint32_t v = 0; v < zone_count; v++)
        marks[v] = 1;
    return linked + bare_zones;
}

static apsp_status list_in_order(const tntp_nodes *nodes, const reader *r, uint32_t zone_count,
                                 uint32_t *marks, own_node *order)
{
    const uint32_t declared = r->vertices.numbered_count;
    const uint32_t total = declared + labels_count(nodes->outside);
    const uint32_t count = mark_nodes(r, total, zone_count, marks);
    if (count != declared)
        return REFUSE_AT(&r->in, nodes->first_line,
                         "vertex %s is not a number from 1 to the declared %" PRIu32 "; correct "
                         "it, or if the nodes have numbers of their own, declare the %" PRIu32
                         " that the links name",
                         quote(labels_text(nodes->outside, 0)).text, declared, count);
    for (uint32_t v = 0, listed = 0; v < total; v++) {
        uint64_t number = (uint64_t)v + 1;
        if (v >= declared)
            parse_count(span_of(labels_text(nodes->outside, v - declared)), &number);
        if (marks[v])
            order[listed++] = (own_node){number, v};
    }
    qsort(order, count, sizeof *order, compare_numbers);
    return APSP_OK;
}

static apsp_status declare_in_order(reader *r, const own_node *order, uint32_t *rank)
{
    const uint32_t count = r->vertices.numbered_count;
    r->vertices.numbered_count = 0;
    for (uint32_t v = 0; v < count; v++) {
        char digits[24];
        sprintf(digits, "%" PRIu64, order[v].number);
        TRY(vertices_declare(&r->vertices, &r->in, span_of(digits)));
        rank[order[v].provisional] = v;
    }
    renumber_edges(&r->builder, rank);
    return APSP_OK;
}

apsp_status tntp_nodes_settle(const tntp_nodes *nodes, reader *r, uint64_t first_through)
{
    uint32_t *barred_count = &r->result->first_through;
    const uint32_t zone_count = r->result->zone_count;
    const uint32_t declared = r->vertices.numbered_count;
    *barred_count = (uint32_t)MIN(MAX(first_through, 1) - 1, declared);
    if (!nodes->outside)
        return APSP_OK;
    const size_t total = (size_t)declared + labels_count(nodes->outside);
    TRY(input_check_memory(&r->in, builder_bytes((double)r->builder.edge_count, 0, false) +
                                       (double)(2 * labels_bytes(nodes->outside) +
                                                total * (sizeof(own_node) + sizeof(uint32_t)))));
    uint32_t *rank = allocate_zeroed(total, sizeof *rank, r->in.error);
    own_node *order = allocate_zeroed(declared, sizeof *order, r->in.error);
    apsp_status status =
        rank && order ? list_in_order(nodes, r, zone_count, rank, order) : APSP_ERR_MACHINE;
    if (status == APSP_OK) {
        /* 1 says that every node may be passed, even one numbered 0. */
        *barred_count = 0;
        while (first_through > 1 && *barred_count < declared &&
               order[*barred_count].number < first_through)
            ++*barred_count;
        /* Zones are the first vertices, if their numbers or the first through node say so. */
        if (zone_count > 0 && zone_count < declared && zone_count != *barred_count &&
            (order[0].number != 1 || order[zone_count - 1].number != zone_count))
            r->result->zone_count = 0;
        status = declare_in_order(r, order, rank);
    }
    free(rank);
    free(order);
    return status;
}
