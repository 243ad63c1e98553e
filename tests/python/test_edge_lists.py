"""Lists and arrays of edges, and rustworkx's graphs."""

import pickle

import numpy as np
import pytest

import apsp

EDGES = [(7, 3, 2), (3, 5, 4), (7, 5, 9)]


@pytest.mark.parametrize(
    ("graph", "keywords"),
    [
        (EDGES, {}),
        ([(a, b, {"length": w}) for a, b, w in EDGES], {}),
        ([list(edge) for edge in EDGES], {"format": "edgelist"}),
        (tuple(EDGES), {"format": "edgelist"}),
        (np.array(EDGES), {"format": "edgelist"}),
        (np.array(EDGES, np.float32), {"format": "edgelist"}),
    ],
)
def test_rows_are_edges(graph, keywords):
    assert apsp.solve(graph, **keywords)[5, 7] == np.inf
    assert apsp.solve(graph, **keywords, directed=False)[5, 7] == 6
    assert apsp.solve(graph, **keywords, unweighted=True)[7, 5] == 1
    network = pickle.loads(pickle.dumps(apsp.prepare(graph, **keywords)))
    assert repr(network.labels) == "(3, 5, 7)"
    assert network.route(7, 5).edges == [0, 1]
    assert network.with_weights([1, 1, 1]).betweenness().edges.tolist() == [1, 1, 1]


def test_pairs_count_hops_and_labels_keep_their_order():
    found = apsp.solve([("b", (0, 1)), ((0, 1), "a")])
    assert (found.sources, found["b", "a"]) == (("b", (0, 1), "a"), 2)
    assert apsp.solve(np.array([[0, 1], [1, 2]]), format="edgelist")[0, 2] == 2


def test_a_float32_is_the_decimal_that_it_prints_as():
    edges = np.array([(0, 1, 0.1), (1, 2, 0.2)], np.float32)
    assert apsp.solve(edges, format="edgelist", dtype="float64")[0, 2] == 0.3


def test_a_list_keeps_its_further_costs():
    edges = [(a, b, {"weight": w, "toll": 10}) for a, b, w in EDGES]
    assert apsp.prepare(edges, format="edgelist").skims(["toll"])["toll"][7, 5] == 20


@pytest.mark.parametrize(
    ("graph", "named", "message"),
    [
        ([[0, 1], [1, 0]], None, 'format="edgelist"'),
        (np.ones((5, 2)), None, 'format="edgelist"'),
        ([], None, "needs some rows"),
        ([(0, 1), (1, 2, 3)], None, "all .source, target. or"),
        ([(0, 1), (1, None)], None, "edge 1 is None"),
        ([(0, 1, 2), (1, 2, None)], None, "from 1 to 2 is None"),
        (np.ones((2, 5)), "edgelist", "transpose"),
        (np.array([[0.5, 1, 2]]), "edgelist", "whole numbers"),
    ],
)
def test_doubtful_rows_are_refused(graph, named, message):
    with pytest.raises(ValueError, match=message):
        apsp.solve(graph, format=named)


@pytest.mark.parametrize("kind", ["PyGraph", "PyDiGraph"])
@pytest.mark.parametrize(
    ("payload", "distance"), [(lambda w: w, 6), (lambda w: {"weight": w}, 6), (lambda w: None, 1)]
)
def test_rustworkx_graphs_are_labelled_by_their_indices(kind, payload, distance):
    graph = getattr(pytest.importorskip("rustworkx"), kind)()
    graph.add_nodes_from("abcdefgh")
    graph.add_edges_from([(a, b, payload(w)) for a, b, w in [(0, 3, 1), *EDGES]])
    graph.remove_nodes_from([0, 1, 2, 4])
    network = apsp.prepare(graph)
    assert network.labels == (3, 5, 6, 7)
    assert network.distance(7, 5) == distance
    assert network.distance(5, 7) == (distance if kind == "PyGraph" else np.inf)
    assert network.route(7, 5).edges == ([0, 1] if distance == 6 else [2])
