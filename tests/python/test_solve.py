"""solve, load and Distances."""

from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import apsp

INF = np.inf
ROADS = [("a", "b", 1, 10), ("b", "c", 2, 20), ("a", "c", 5, 1), ("a", "b", 4, 0)]


@pytest.fixture
def road_file(tmp_path):
    path = tmp_path / "roads.csv"
    rows = [("source", "target", "weight", "toll"), *ROADS]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


@pytest.fixture(params=["file", "networkx", "igraph"])
def roads(request, road_file):
    if request.param == "networkx":
        return nx.MultiDiGraph([(a, b, {"weight": w, "toll": t}) for a, b, w, t in ROADS])
    if request.param == "igraph":
        return igraph.Graph.TupleList(ROADS, directed=True, edge_attrs=["weight", "toll"])
    return road_file


@pytest.mark.parametrize(
    "keywords, expected",
    [
        ({}, [[0, 1, 3], [INF, 0, 2], [INF, INF, 0]]),
        ({"directed": False}, [[0, 1, 3], [1, 0, 2], [3, 2, 0]]),
        ({"sources": ["b", "a"], "targets": ["c"]}, [[2], [3]]),
        ({"sources": ["a"], "weight": "toll"}, [[0, 0, 1]]),
        ({"sources": ["a"], "unweighted": True}, [[0, 1, 1]]),
        ({"sources": ["a"], "no_through": ["b"]}, [[0, 1, 5]]),
        ({"sources": ["a"], "no_through": []}, [[0, 1, 3]]),
        ({"sources": ["a"], "cutoff": 2.5}, [[0, 1, INF]]),
        ({"sources": ["a"], "weight": "weight", "along": "toll"}, [[0, 10, 30]]),
    ],
)
def test_keywords_in_memory_and_in_a_file(roads, tmp_path, keywords, expected):
    keywords = {"weight": None if "unweighted" in keywords else "weight", **keywords}
    output = tmp_path / "dist.bin"
    written = apsp.solve(roads, output=output, **keywords)
    assert isinstance(written.matrix, np.memmap) and not written.matrix.flags.writeable
    for distances in (apsp.solve(roads, **keywords), written, apsp.load(output)):
        assert_array_equal(distances, expected)
        assert distances.sources == tuple(keywords.get("sources", "abc"))
        assert distances.targets == tuple(keywords.get("targets", "abc"))


def test_lookup_and_pandas(roads):
    distances = apsp.solve(roads, weight="weight", sources=["b", "a"], dtype="f8")
    frame = distances.to_pandas()
    assert distances["a", "c"] == frame.loc["a", "c"] == 3
    assert distances.matrix.dtype == np.float64 and np.shares_memory(frame.values, distances.matrix)
    with pytest.raises(KeyError, match="c"):
        distances["c", "a"]
    with pytest.raises(TypeError, match="two labels"):
        distances["ab"]


def test_labels_need_not_be_strings(tmp_path):
    grid = nx.grid_2d_graph(3, 4)
    distances = apsp.solve(grid, output=tmp_path / "dist.bin")
    assert distances.sources == tuple(distances.to_pandas().index) == tuple(grid)
    assert_array_equal(distances, nx.floyd_warshall_numpy(grid))
    assert distances[(2, 3), (0, 0)] == apsp.load(tmp_path / "dist.bin")[(2, 3), (0, 0)] == 5
    assert apsp.solve(igraph.Graph.Ring(6))[5, 1] == 2


def test_labels_alike_as_text_bar_only_a_file(tmp_path):
    graph = nx.Graph([(1, "1")])
    assert apsp.solve(graph)[1, "1"] == 1
    with pytest.raises(ValueError, match="same label"):
        apsp.solve(graph, output=tmp_path / "dist.bin")


def test_networkx_weights():
    graph = nx.Graph([(0, 1, {"weight": Fraction(1, 2)}), (1, 2, {})])
    assert apsp.solve(graph)[2, 0] == 1.5
    assert apsp.solve(nx.Graph([(0, 1, {"weight": 2**60 + 1})]))[0, 1] == 2**60 + 1


def path_of(*weights):
    return nx.DiGraph([(v, v + 1, {"weight": weight}) for v, weight in enumerate(weights)])


def test_long_integers_keep_their_digits_or_are_refused():
    long = 2**53 + 1
    for weights in (long, 2), (long, 2.0), (long, Fraction(2)), (np.uint64(long), 2):
        assert apsp.solve(path_of(*weights))[0, 2] == long + 2
    assert apsp.solve(path_of(long, 0.5))[0, 2] == pytest.approx(long)
    for weights in (long, INF), (2**63 - 1, 1), (2**63, 1), (2**70, 1):
        with pytest.raises(ValueError, match=r"2\^53|too large"):
            apsp.solve(path_of(*weights))


@pytest.mark.parametrize("large", [2**62, 1e308])
def test_float64_by_name_takes_weights_of_any_size_in_every_output(large):
    graph = path_of(large, large)
    named = {"dtype": np.float64}
    assert apsp.solve(graph, **named)[0, 2] == 2 * large
    assert apsp.skims(graph, ["weight"], unweighted=True, **named)["weight"][0, 2] == 2 * large
    assert apsp.within(graph, 1.5 * large, **named).data.tolist() == [large, large]
    network = apsp.prepare(graph)
    assert network.solve(**named)[0, 1] == large
    with pytest.raises(ValueError, match="too large"):
        network.solve()


@pytest.mark.parametrize("dtype", ["u2", "i4", "i8", "f4"])
def test_an_unreachable_pair_is_looked_up_as_infinity(dtype):
    distances = apsp.solve(path_of(3), dtype=dtype)
    assert (distances[0, 1], distances[1, 0]) == (3, INF)


def test_output_is_neither_the_graph_nor_a_table(tmp_path):
    graph = tmp_path / "graph.txt"
    graph.write_text("a b 1\n")
    for name, message in (
        ("graph.txt", "replace the input"),
        ("d.csv", "to_csv"),
        ("d.csv.gz", "to_csv"),
    ):
        with pytest.raises(ValueError, match=message):
            apsp.solve(graph, output=tmp_path / name)
    assert list(tmp_path.iterdir()) == [graph] and graph.read_text() == "a b 1\n"


@pytest.mark.parametrize("size", [0, 2])
def test_graphs_without_edges(size):
    for graph in (nx.empty_graph(size), igraph.Graph(size)):
        assert_array_equal(apsp.solve(graph), np.where(np.eye(size), 0, INF))


def test_zones(tmp_path):
    path = tmp_path / "net.tntp"
    links = [(1, 2, 1), (2, 3, 1), (1, 4, 5), (4, 3, 5)]
    path.write_text(
        "<NUMBER OF ZONES> 3\n<NUMBER OF NODES> 4\n<FIRST THRU NODE> 4\n<NUMBER OF LINKS> 4\n"
        "<END OF METADATA>\n~ init_node term_node capacity length free_flow_time ;\n"
        + "".join(f"{tail} {head} 1 1 {time} ;\n" for tail, head, time in links)
    )
    distances = apsp.solve(path, sources="zones", targets="zones")
    assert distances.sources == distances.targets == ("1", "2", "3") and distances[1, 3] == 10
    assert apsp.solve(path, through_zones=True)[1, 3] == 2


def test_reading_lgl_leaves_python_igraph_working(tmp_path, command):
    graph = igraph.Graph([(0, 1)], edge_attrs={"weight": [2.5]})
    graph.write_lgl(str(tmp_path / "graph.lgl"), names=None)
    if b"without igraph" in command("--version"):
        with pytest.raises(ValueError, match="LGL needs igraph"):
            apsp.solve(tmp_path / "graph.lgl")
    else:
        assert apsp.solve(tmp_path / "graph.lgl").matrix[1, 0] == 2.5
    assert graph.copy().es["weight"] == [2.5]


def test_the_command_writes_the_same_file(road_file, tmp_path, command):
    theirs = tmp_path / "theirs.bin"
    command("-i", road_file, "--weight", "toll", "-o", theirs)
    apsp.solve(road_file, weight="toll", output=tmp_path / "ours.bin")
    assert (tmp_path / "ours.bin").read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize(
    "keywords, error, message",
    [
        ({"sources": ["z"]}, ValueError, "no vertex 'z'"),
        ({"targets": "ab"}, TypeError, "list of labels"),
        ({"targets": "zones"}, ValueError, "TNTP"),
        ({"weight": "time"}, ValueError, "time"),
        ({"cutoff": "far"}, ValueError, "cutoff"),
    ],
)
def test_bad_keywords(roads, keywords, error, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(error, match=message):
        apsp.solve(roads, **{"weight": "weight", **keywords})


@pytest.mark.parametrize(
    "graph, keywords, error, message",
    [
        ({(0, 1)}, {}, TypeError, "not set"),
        (np.eye(2), {"weight": "w"}, ValueError, "one cost"),
        (np.ones((2, 3)), {}, ValueError, "shape"),
        ("no such file", {}, FileNotFoundError, "no such file"),
        (nx.Graph([("a", "b", {"weight": "3 m"})]), {}, ValueError, "'a' to 'b' is '3 m'"),
        (nx.Graph([("x", "y", {"weight": -1})]), {}, apsp.NegativeCycleError, "y"),
        (nx.path_graph(2), {"directed": True}, ValueError, "no direction"),
        (nx.path_graph(2), {"format": "gml"}, ValueError, "only to a file"),
        (nx.path_graph(2), {"weight": "w", "unweighted": True}, ValueError, "not both"),
        (igraph.Graph(2, vertex_attrs={"name": ["a", "a"]}), {}, ValueError, "name 'a'"),
    ],
)
def test_bad_graphs(graph, keywords, error, message):
    with pytest.raises(error, match=message):
        apsp.solve(graph, **keywords)


def test_load_refuses_other_files(road_file):
    with pytest.raises(ValueError, match="roads.csv"):
        apsp.load(road_file)
