/* Turns as links, for those who build on them. */
#include "base/memory.h"
#include "graphs/transforms/junctions.h"
#include "graphs/transforms/zoned.h"
#include "tests/support.h"

/* Two-way edges from 1 to each of 0, 2 and 3, which weigh 1 and have two costs of 10. From 0, the
 * turn to 2 takes 0.5, and that to 3 is banned. */
static graph star(void)
{
    turn turns[] = {{1, 2, real_weight(0.5)}, {1, 4, real_weight(INFINITY)}};
    graph g = {0};
    graph_builder edges = {0};
    failure error = {0};
    builder_expect_costs(&edges, &g, 2, &error);
    for (uint32_t i = 0; i < 3; i++) {
        builder_add(&edges, 1, i ? i + 1 : 0, whole_weight(1), true, &error);
        for (uint32_t cost = 0; cost < 2; cost++)
            builder_add_cost(&edges, cost, whole_weight(10), &error);
    }
    builder_finish(&edges, labels_numbered(4, &error), &g, &error);
    builder_keep(&edges, &g, &error);
    copy_turns(&(graph){.turns = turns, .turn_count = COUNT_OF(turns)}, NULL, &g, &error);
    assert_false(failed(&error));
    return g;
}

static double distance_over_links(const graph *g, vertex_list barred, uint32_t from, uint32_t to)
{
    enum { MOST = 16 };
    expansion e = {0};
    double least[MOST];
    assert_int_equal(expand_junctions(&e, g, barred, INFINITY, &(failure){0}), APSP_OK);
    assert_true(e.vertex_count <= MOST);
    for (uint32_t v = 0; v < MOST; v++)
        least[v] = v == e.departures[from] ? 0 : INFINITY;
    for (int round = 0; round < MOST; round++) {
        for (size_t way = 0; way < 2 * g->listed->edge_count; way++)
            least[e.arrives[way]] = fmin(least[e.arrives[way]], least[e.leaves[way]] + 1);
        for (const junction_link *l = e.links; l < e.links + e.link_count; l++)
            least[l->head] =
                fmin(least[l->head],
                     least[l->tail] + weight_as_double(l->penalty.value, l->penalty.whole));
    }
    expansion_free(&e);
    return least[to];
}

static void links_alone_keep_the_rules(void **state)
{
    (void)state;
    graph g = star();
    const vertex_list none = {0}, centre = {(uint32_t[]){1}, 1}, end = {(uint32_t[]){2}, 1};
    assert_true(distance_over_links(&g, none, 0, 2) == 2.5);
    assert_true(distance_over_links(&g, none, 0, 3) == 4.5);
    assert_true(distance_over_links(&g, none, 0, 1) == 1);
    assert_true(distance_over_links(&g, centre, 1, 3) == 1);
    assert_true(isinf(distance_over_links(&g, centre, 2, 3)));
    assert_true(isinf(distance_over_links(&g, end, 0, 3)));
    graph_free(&g);
}

static void a_skim_has_the_penalties_if_it_asks(void **state)
{
    (void)state;
    graph g = star();
    zoned_graph z = {0};
    g.costs[1].includes_turns = true;
    assert_int_equal(zoned_list_barred(&z, &g, (vertex_list){0}, false, &(failure){0}), APSP_OK);
    assert_int_equal(zoned_create(&z, &g, false, INFINITY, &(failure){0}), APSP_OK);
    const uint64_t arc = network_find_arc(&z.graph.arcs, z.graph.arcs.heads[0], 2);
    assert_int_equal(z.graph.costs[0].lengths[arc].units, 10);
    assert_true(z.graph.costs[1].lengths[arc].real == 10.5);
    zoned_free(&z);
    graph_free(&g);
}

static void copied_turns_are_renumbered_and_in_order(void **state)
{
    (void)state;
    graph g = star(), swapped = {0}, dropped = {0};
    copy_turns(&g, (size_t[]){0, 7, 9, 0, 8, 0}, &swapped, &(failure){0});
    copy_turns(&g, (size_t[]){0, 7, NO_WAY, 0, 8, 0}, &dropped, &(failure){0});
    assert_true(swapped.turn_count == 2 && swapped.turns[0].from == 7 && swapped.turns[0].to == 8);
    assert_true(swapped.turns[1].penalty.value.real == 0.5);
    assert_true(dropped.turn_count == 1 && is_no_edge(dropped.turns->penalty));
    graph_free(&swapped);
    graph_free(&dropped);
    graph_free(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_alone_keep_the_rules),
        cmocka_unit_test(a_skim_has_the_penalties_if_it_asks),
        cmocka_unit_test(copied_turns_are_renumbered_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
