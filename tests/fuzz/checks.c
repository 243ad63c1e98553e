#include "tests/fuzz/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "graphs/core/arcs.h"

void report_breach(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken: %s\n", file, line, condition);
    abort();
}

static bool is_printable(const unsigned char *character)
{
    const bool c1_control = character[0] == 0xc2 && character[1] < 0xa0;
    return character[0] >= ' ' && character[0] != 0x7f && !c1_control;
}

/* A quoted field may hold tabs and line breaks. */
static bool suits_a_label(const unsigned char *character)
{
    return character[0] >= ' ' || strchr("\t\n\r", character[0]);
}

static bool is_utf8_of(const char *text, bool (*allowed)(const unsigned char *character))
{
    for (size_t left = strlen(text), size; left > 0; text += size, left -= size) {
        size = utf8_character_length(text, left);
        if (size == 0 || !allowed((const unsigned char *)text))
            return false;
    }
    return true;
}

bool check_outcome(apsp_status status, const failure *error)
{
    REQUIRE(status == error->status);
    if (status == APSP_OK)
        return true;
    REQUIRE(status == APSP_ERR_MACHINE || status == APSP_ERR_INPUT);
    REQUIRE(error->message[0] != '\0');
    REQUIRE(is_utf8_of(error->message, is_printable));
    return false;
}

/* Returns their number. */
static uint64_t check_arcs_from(const graph *g, uint32_t tail)
{
    const network *net = &g->arcs;
    arc_buffer buffer;
    uint64_t count = 0;
    uint32_t least_head = 0;
    EACH_ARC (arc, net, tail, &buffer) {
        const double length = weight_as_double(arc.length, net->exact);
        REQUIRE(arc.head >= least_head && arc.head < net->vertex_count);
        REQUIRE(isfinite(length));
        REQUIRE(length != 0 || !signbit(length));
        REQUIRE(arc.head != tail || length < 0);
        REQUIRE(fabs(length) <= (double)g->largest_magnitude);
        least_head = arc.head + 1;
        count++;
    }
    return count;
}

static void check_label(const label_set *labels, uint32_t vertex)
{
    const char *label = labels_text(labels, vertex);
    REQUIRE(is_utf8_of(label, suits_a_label));
    REQUIRE(labels_find(labels, label) == vertex);
}

static bool is_symmetric(const network *net)
{
    failure error = {0};
    bool symmetric = false;
    return network_is_symmetric(net, &symmetric, &(work_context){.threads = 1, .error = &error}) ==
               APSP_OK &&
           symmetric;
}

static void check_further_costs(const graph *g)
{
    for (uint32_t i = 0; i < g->cost_count; i++) {
        const second_cost *cost = &g->costs[i];
        for (uint64_t arc = 0; arc < g->arcs.arc_count; arc++) {
            const double length = weight_as_double(cost->lengths[arc], cost->exact);
            REQUIRE(isfinite(length) && !signbit(length) && length <= (double)cost->largest);
        }
        REQUIRE(is_utf8_of(cost->source, is_printable));
    }
}

void check_graph_invariants(const graph *g)
{
    const network *net = &g->arcs;
    REQUIRE(net->vertex_count > 0 && net->vertex_count == labels_count(g->labels));
    uint64_t arc_count = 0;
    for (uint32_t v = 0; v < net->vertex_count; v++) {
        arc_count += check_arcs_from(g, v);
        check_label(g->labels, v);
    }
    REQUIRE(arc_count == net->arc_count);
    check_further_costs(g);
    REQUIRE(g->zone_count <= net->vertex_count && g->first_through <= net->vertex_count);
    REQUIRE(g->reading.merged_count <= g->reading.edge_count);
    REQUIRE(g->reading.directed || is_symmetric(net));
    REQUIRE(is_utf8_of(g->reading.weight_source, is_printable));
}
