"""The backend gives NetworkX's own answers, but with apsp's ties, or declines."""

import copy
import os
import pickle
import random
import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from fractions import Fraction

import _apsp_networkx as backend
import networkx as nx
import numpy as np
import pytest

pytestmark = [
    pytest.mark.skipif(
        "apsp" not in getattr(getattr(nx.utils, "backends", None), "backends", ()),
        reason="this NetworkX has no backends",
    ),
    pytest.mark.filterwarnings("ignore:(?s).*cached graph"),
]
KINDS = [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]
W = {"weight": "w"}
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
    (nx.betweenness_centrality, {"k": 5, "seed": 3, **W}),
    (nx.betweenness_centrality, {"k": 1, "seed": 3, "normalized": False}),
    (nx.betweenness_centrality, {"k": 12, "seed": 3}),
    (nx.betweenness_centrality, {"k": 5, "seed": 4, "endpoints": True}),
    (nx.betweenness_centrality, {"k": 5, "seed": 4, "endpoints": True, "normalized": False}),
    (nx.edge_betweenness_centrality, {"k": 5, "seed": 3, **W}),
    (nx.edge_betweenness_centrality, {"k": 5, "seed": 3, "normalized": False}),
    (nx.betweenness_centrality_subset, {"sources": [3, 1, 2], "targets": [2, 7, 8, 99], **W}),
    (nx.betweenness_centrality_subset, {"sources": {1, 2}, "targets": [5], "normalized": True}),
    (nx.edge_betweenness_centrality_subset, {"sources": [3, 1], "targets": range(12), **W}),
    *((f, k) for f in (nx.radius, nx.center, nx.periphery, nx.barycenter) for k in ({}, W)),
    *((nx.wiener_index, k) for k in ({}, W)),
    (nx.global_efficiency, {}),
    (nx.local_efficiency, {}),
    *((nx.all_pairs_shortest_path_length, {"cutoff": c}) for c in (None, 0, 1.5)),
    *((nx.all_pairs_dijkstra_path_length, {"cutoff": c, **W}) for c in (None, 3)),
    (nx.all_pairs_bellman_ford_path_length, W),
    *((nx.shortest_path_length, k) for k in ({}, W)),
    *((nx.floyd_warshall, k) for k in ({}, W)),
]


def generated(kind, edge_count, draw, order=12):
    rng, graph = random.Random(1), nx.empty_graph(order, kind)
    for _ in range(edge_count):
        graph.add_edge(rng.randrange(order), rng.randrange(order), w=draw(rng))
    return graph


def assert_same(found, right, name):
    assert isinstance(found, Iterator) == isinstance(right, Iterator), name
    if isinstance(right, Iterator):
        found, right = dict(found), dict(right)
    if isinstance(right, dict):
        assert type(found) is type(right), name
        assert found.keys() == right.keys(), name
        for key in right:
            assert_same(found[key], right[key], name)
    else:
        assert found == pytest.approx(right, nan_ok=True), name
        assert type(found) is type(right) or right == 0, name


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("edge_count", "whole"), [(0, True), (12, True), (70, True), (70, False)])
def test_the_answers_are_networkxs(kind, edge_count, whole):
    graph = generated(kind, edge_count, lambda r: r.randint(1, 3) if whole else 1 + r.random())
    for function, keywords in CALLS:
        try:
            right = function(graph, **keywords)
        except nx.NetworkXException as error:
            with pytest.raises(type(error), match=str(error)):
                function(graph, **keywords, backend="apsp")
        else:
            found = function(graph, **keywords, backend="apsp")
            assert_same(found, right, (function, keywords))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("negative", [False, True])
def test_paths_are_shortest_and_nearest_first(kind, negative):
    graph = nx.relabel_nodes(generated(kind, 90, lambda r: r.randint(0, 3), 40), lambda v: (v, "v"))
    if negative := negative and graph.is_directed():
        for tail, head, held in graph.edges(data=True):
            held["w"] += tail[0] - head[0]
    right = dict(nx.all_pairs_bellman_ford_path_length(graph, **W))
    asked = {**W, "backend": "apsp"}
    before, _ = nx.floyd_warshall_predecessor_and_distance(graph, **asked)
    tables = [
        nx.johnson(graph, **asked),
        {s: {t: nx.reconstruct_path(s, t, before) or [s] for t in right[s]} for s in graph},
    ]
    if not negative:
        tables.append({s: paths for s, (_, paths) in nx.all_pairs_dijkstra(graph, **asked)})
    for table in tables:
        assert all([p[0], p[-1]] == [s, t] for s in graph for t, p in table[s].items())
        found = {s: {t: nx.path_weight(graph, p, "w") for t, p in table[s].items()} for s in graph}
        assert found == right
    hops = dict(nx.all_pairs_shortest_path_length(graph, 2))
    for source, paths in nx.all_pairs_shortest_path(graph, 2, backend="apsp"):
        assert [len(path) - 1 for path in paths.values()] == list(hops[source].values())


def test_an_iterator_holds_few_rows():
    graph = nx.cycle_graph(6000)
    tracemalloc.start()
    rows = nx.all_pairs_shortest_path_length(graph, backend="apsp")
    farthest = [len(next(rows)[1]) for _ in range(400)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert farthest == [6000] * 400
    assert peak < 6000**2 * 2


@pytest.mark.parametrize("weights", [[1, -3, 1], [Fraction(1, 3)] * 3])
def test_an_iterator_is_declined_by_its_call(weights):
    graph = nx.DiGraph()
    graph.add_edge("far", "off")
    graph.add_weighted_edges_from(zip([0, 1, 2], [1, 2, 0], weights, strict=True))
    with pytest.raises(NotImplementedError):
        nx.all_pairs_bellman_ford_path_length(graph, backend="apsp")


def test_the_network_is_kept_but_never_stale():
    graph = nx.path_graph(4)
    view = graph.subgraph([0, 1, 2])

    def spans():
        return [nx.diameter(each, weight="w", backend="apsp") for each in (graph, view)]

    assert spans() == [3, 2]
    kept = graph.__networkx_cache__["apsp"]["network", "w"]
    assert spans() == [3, 2]
    assert graph.__networkx_cache__["apsp"]["network", "w"] is kept
    graph[0][1]["w"] = 5
    assert spans() == [7, 6]
    graph.add_edge(0, 2)
    assert spans() == [2, 2]
    assert b"Network" not in pickle.dumps(graph)
    assert nx.diameter(copy.deepcopy(graph), weight="w", backend="apsp") == 2


@pytest.mark.parametrize("function", [nx.betweenness_centrality, nx.edge_betweenness_centrality])
def test_loads_that_symmetry_makes_equal_are(function):
    assert len(set(function(nx.grid_2d_graph(13, 13, periodic=True), backend="apsp").values())) == 1


def test_only_large_jobs_are_taken():
    def takes(name, *arguments, **keywords):
        return backend.should_run(name, arguments, keywords)

    large = nx.barabasi_albert_graph(2000, 5, seed=1)
    assert takes("closeness_centrality", large)
    assert takes("betweenness_centrality", large, 100)
    assert not takes("closeness_centrality", large, 7)
    assert not takes("closeness_centrality", nx.path_graph(10))
    assert not takes("harmonic_centrality", nx.caveman_graph(1000, 2), range(50))
    assert not takes("all_pairs_shortest_path", nx.cycle_graph(30_000), cutoff=1)
    assert not takes("shortest_path_length", large, 0, 1)
    assert not takes("diameter", large, usebounds=True)
    assert not takes("center", nx.path_graph(2000))


def test_a_small_script_does_not_import_apsp():
    script = (
        "import sys, networkx as n; n.radius(n.path_graph(9)); assert 'apsp' not in sys.modules"
    )
    environment = {**os.environ, "NETWORKX_BACKEND_PRIORITY": "apsp"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)


@pytest.mark.parametrize(
    ("weights", "keywords"),
    [
        ([np.timedelta64(1, "m")] * 3, {}),
        ([0, 1, 1], {}),
        ([-1, 1, 1], {}),
        ([None, 1, 1], {}),
        ([1, 1, 1], {"k": 0}),
        ([1, 1, 1], {"weight": lambda *edge: 1}),
    ],
)
def test_what_cannot_be_matched_is_declined(weights, keywords):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip([0, 1, 0], [1, 2, 2], weights, strict=True))
    with pytest.raises(NotImplementedError):
        nx.betweenness_centrality(graph, **{"weight": "weight", **keywords}, backend="apsp")


@pytest.mark.parametrize("weights", [[0.1, 0.2, 0.3], np.array([0.1, 0.2, 0.3], np.float32)])
def test_routes_tie_by_apsps_rule(weights):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(zip([0, 1, 0], [1, 2, 2], weights, strict=True))
    asked = {"weight": "weight", "normalized": False, "backend": "apsp"}
    assert nx.betweenness_centrality(graph, **asked)[1] == 0.5
    assert nx.edge_betweenness_centrality(graph, **asked)[0, 2] == 0.5
    assert "a part in 10^10" in nx.betweenness_centrality.__doc__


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
