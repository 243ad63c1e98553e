"""The backend gives NetworkX's own answers, but with apsp's ties, or declines."""

import random

import networkx as nx
import numpy as np
import pytest

pytestmark = pytest.mark.skipif(
    "apsp" not in getattr(getattr(nx.utils, "backends", None), "backends", ()),
    reason="this NetworkX has no backends",
)
CALLS = [
    (nx.betweenness_centrality, {"weight": "w"}),
    (nx.betweenness_centrality, {"normalized": False, "endpoints": True}),
    (nx.betweenness_centrality, {"weight": "w", "endpoints": True}),
    (nx.edge_betweenness_centrality, {"weight": "w"}),
    (nx.edge_betweenness_centrality, {"normalized": False}),
    (nx.closeness_centrality, {"distance": "w"}),
    (nx.closeness_centrality, {"u": 3, "wf_improved": False}),
    (nx.harmonic_centrality, {"distance": "w"}),
    (nx.harmonic_centrality, {"nbunch": [1, 2], "sources": [2, 3, 4]}),
    (nx.eccentricity, {"weight": "w"}),
    (nx.eccentricity, {"v": 2}),
    (nx.diameter, {"weight": "w"}),
    (nx.average_shortest_path_length, {"weight": "w"}),
    (nx.floyd_warshall_numpy, {"weight": "w", "nodelist": list(range(12))[::-1]}),
]


@pytest.mark.filterwarnings("ignore:(?s).*cached graph")
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(("edge_count", "whole"), [(12, True), (70, True), (70, False)])
def test_the_answers_are_networkxs(kind, edge_count, whole):
    rng, graph = random.Random(1), nx.empty_graph(12, kind)
    for _ in range(edge_count):
        weight = rng.randint(1, 3) if whole else 1 + rng.random()
        graph.add_edge(rng.randrange(12), rng.randrange(12), w=weight)
    for function, keywords in CALLS:
        try:
            right = function(graph, **keywords)
        except nx.NetworkXError as error:
            with pytest.raises(nx.NetworkXError, match=str(error)):
                function(graph, **keywords, backend="apsp")
        else:
            assert function(graph, **keywords, backend="apsp") == pytest.approx(right), function


@pytest.mark.parametrize(
    ("weights", "keywords"),
    [
        ([np.timedelta64(1, "m")] * 3, {}),
        ([0, 1, 1], {}),
        ([-1, 1, 1], {}),
        ([None, 1, 1], {}),
        ([1, 1, 1], {"k": 2}),
        ([1, 1, 1], {"weight": lambda *edge: 1}),
    ],
)
def test_what_cannot_be_matched_is_declined(weights, keywords):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip([0, 1, 0], [1, 2, 2], weights, strict=True))
    with pytest.raises(NotImplementedError):
        nx.betweenness_centrality(graph, **{"weight": "weight", **keywords}, backend="apsp")


@pytest.mark.filterwarnings("ignore:(?s).*cached graph")
@pytest.mark.parametrize("weights", [[0.1, 0.2, 0.3], np.array([0.1, 0.2, 0.3], np.float32)])
def test_routes_tie_by_apsps_rule(weights):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip([0, 1, 0], [1, 2, 2], weights, strict=True))
    asked = {"weight": "weight", "normalized": False, "backend": "apsp"}
    assert nx.betweenness_centrality(graph, **asked)[1] == 0.5
    assert nx.edge_betweenness_centrality(graph, **asked)[0, 2] == 0.5
    assert "a part in 10^10" in nx.betweenness_centrality.__doc__


@pytest.mark.filterwarnings("ignore:(?s).*cached graph")
@pytest.mark.parametrize(
    ("function", "nodes", "weight"),
    [
        (nx.eccentricity, "v", "weight"),
        (nx.harmonic_centrality, "nbunch", "distance"),
        (nx.harmonic_centrality, "sources", "distance"),
    ],
)
def test_a_declined_call_leaves_an_iterator_unread(function, nodes, weight):
    graph, unread = nx.path_graph(4), iter([0, 1])
    nx.set_edge_attributes(graph, 2**62, "huge")
    with pytest.raises(NotImplementedError):
        function(graph, **{nodes: unread, weight: "huge"}, backend="apsp")
    right = function(graph, **{nodes: [0, 1]})
    assert function(graph, **{nodes: unread}, backend="apsp") == pytest.approx(right)
