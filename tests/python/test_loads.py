"""Betweenness, flows and new weights."""

import pickle

import numpy as np
import pandas
import pytest
from scipy.sparse import coo_array, csr_array

import apsp

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
ROADS = pandas.DataFrame(
    {"source": list("abac"), "target": list("bdcd"), "minutes": [1, 1, 1, 1], "toll": [1, 2, 3, 4]}
)
CELLS = np.zeros((4, 4))
CELLS[0, 2], CELLS[2, 3], CELLS[1, 1] = 8, 3, 7  # the labels run a, b, d, c
PAIRS = {("a", "d"): 8, ("d", "c"): 3, ("b", "b"): 7}
ROWS = [(*pair, amount) for pair, amount in PAIRS.items()]
NAMED = pandas.DataFrame(ROWS, columns=["origin", "destination", "n"])


@pytest.fixture
def net():
    return apsp.prepare(ROADS, weight="minutes", directed=False)


@pytest.mark.parametrize(
    "trips",
    [
        CELLS,
        np.asfortranarray(CELLS, np.uint8),
        CELLS.tolist(),
        csr_array(CELLS),
        coo_array(CELLS).todok(),
        PAIRS,
        pandas.Series(PAIRS),
        {"a": {"d": 8}, "d": {"c": 3}, "b": {"b": 7}},
        pandas.DataFrame(ROWS),
        pandas.DataFrame(ROWS, columns=["Origin", "Destination", "n"]).iloc[::-1, ::-1],
        pandas.DataFrame(CELLS, list("abdc"), list("abdc")).sort_index(),
        pandas.DataFrame(ROWS, columns=["i", "j", "trips"]).iloc[::-1, [2, 0, 1]],
        pandas.DataFrame(ROWS, columns=["start", "end", "n"]).iloc[:, ::-1],
        pandas.DataFrame(ROWS, columns=["home", "to", "n"]),
        NAMED.set_index("origin"),
        NAMED.set_index(["destination", "origin"]),
        NAMED.set_index(["destination", "origin"])["n"],
        NAMED.pivot(index="origin", columns="destination", values="n"),
        NAMED.pivot(index="destination", columns="origin", values="n").fillna(0),
        pandas.DataFrame(CELLS + np.diag([np.nan, 0, np.nan, 0]), list("abdc"), list("abdc")),
    ],
)
def test_each_form_of_trips(net, trips):
    found = net.flows(trips)
    assert (found.flow.tolist(), found.reverse_flow.tolist()) == ([4, 4, 4, 4], [0, 0, 0, 3])
    assert (found.trips, found.intrazonal_trips, found.total_cost) == (18, 7, 19)


def test_the_tables_are_the_commands(net, command, tmp_path):
    ROADS.to_csv(tmp_path / "roads.csv", index=False)
    pandas.DataFrame(ROWS, columns=["o", "d", "trips"]).to_csv(tmp_path / "trips.csv")
    graph = "-i", "roads.csv", "--weight", "minutes", "--undirected", "--quiet"
    command("flows", *graph, "--trips", "trips.csv", "-o", "links.csv")
    command("betweenness", *graph, "-o", "vertices.csv", "--edges", "edges.csv")
    tables = {
        "links.csv": net.flows(tmp_path / "trips.csv").to_pandas(),
        "edges.csv": net.betweenness().to_pandas(edges=True),
        "vertices.csv": net.betweenness().to_pandas(),
    }
    for name, table in tables.items():
        written = pandas.read_csv(tmp_path / name, index_col=0)
        assert table.index.name == written.index.name
        assert table.to_dict("list") == written.to_dict("list")


def test_a_matrix_follows_the_sources_and_the_targets(net):
    found = net.flows([[2.0], [6.0]], sources=["c", "b"], targets=["d"])
    assert found.flow.tolist() == [0, 6, 0, 2]


def test_unrouted_trips_are_warned_of(net):
    with pytest.warns(UserWarning, match="8 of the 18 trips are unrouted"):
        found = net.flows(PAIRS, cutoff=1)
    assert found.unrouted_trips == 8 and len(found.warnings) == 1
    assert net.flows({}).flow.tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("trips", "saying"),
    [
        ({("a", "x"): 1}, "no vertex 'x'"),
        ({("a", "b"): -1}, 'from "a" to "b" are -1'),
        (np.full((4, 4), np.nan), "are nan"),
        (np.ones((2, 8)), r"shape \(2, 8\)"),
        ({"a": 1}, "not an .origin, destination. pair"),
        (pandas.DataFrame([("a", None, 1)]), "missing"),
        (
            pandas.DataFrame([("a", "b", 1, 2)], columns=["from", "to", "x", "y"]),
            "which column holds the trips",
        ),
    ],
)
def test_bad_trips(net, trips, saying):
    with pytest.raises((ValueError, TypeError), match=saying):
        net.flows(trips)


def test_advice_names_a_kernel_as_it_is_spelt(net):
    with pytest.raises(ValueError, match='use kernel="bellman-ford"'):
        net.with_weights([1, 2, 3, 4]).betweenness(kernel="bfs")


@pytest.mark.parametrize("size", [3, 40])
def test_the_edges_of_a_matrix_are_its_cells(size):
    cells = np.zeros((size, size))
    cells[0, 1], cells[1, 0], cells[2, 1] = 1, 5, 1
    dense = apsp.prepare(cells, directed=False)
    for net in dense, pickle.loads(pickle.dumps(dense)):
        assert net.betweenness().edges.tolist() == [2, 0, 2]
        assert net.with_weights([5, 1, 1]).betweenness().edges.tolist() == [0, 2, 2]


def test_new_weights_leave_the_old_network_alone(net):
    slow = net.with_weights([1, 9, 1, 1], reverse=[1, 1, 9, 1])
    assert (slow.route("a", "d").edges, slow.route("d", "a").edges) == ([2, 3], [1, 0])
    assert slow.skims(["toll"])["toll"]["a", "d"] == 7
    assert net.skims(["toll"])["toll"]["a", "d"] == 3
    net.close()
    for each in slow, pickle.loads(pickle.dumps(slow)):
        assert each.flows({("a", "d"): 1}).flow.tolist() == [0, 0, 1, 1]


def test_an_edge_keeps_its_ways():
    net = apsp.prepare(ROADS.assign(way=[0, 1, -1, 1]), weight="minutes", direction="way")
    reopened = net.with_weights([np.inf] * 4).with_weights([2, 2, 2, 2])
    assert (reopened.solve().matrix == 2 * net.solve().matrix).all()


def test_new_weights_keep_zones_and_digits(tmp_path):
    path = tmp_path / "net.tntp"
    head = "<NUMBER OF ZONES> 1\n<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n<NUMBER OF LINKS> 2\n"
    path.write_text(head + "<END OF METADATA>\n2 1 1 1 1 ;\n1 3 1 1 1 ;\n")
    net = apsp.prepare(path, sources="zones").with_weights([1, 2**53 + 1])
    with pytest.raises(ValueError, match="every edge is one-way"):
        net.with_weights([1, 1], reverse=[1, 1])
    assert net.with_weights([1, 2], reverse=[np.inf, np.inf]).route(1, 3).distance == 2
    assert net.route(1, 3).distance == 2**53 + 1 and net.route(2, 3).path == []


@pytest.mark.parametrize(
    ("arrays", "saying"),
    [
        ([[1, 2]], "2 weights, but the graph has 4 edges"),
        ([[1, 2, np.nan, 4]], r"weights\[2\] is NaN"),
        ([[1, 2, 3, 4], [1]], "1 in reverse"),
        ([np.ones((2, 2))], "one number for each edge"),
    ],
)
def test_bad_weights(net, arrays, saying):
    with pytest.raises(ValueError, match=saying):
        net.with_weights(*arrays)


def test_a_second_cost_is_refused():
    with pytest.raises(ValueError, match="without along"):
        apsp.betweenness(ROADS, weight="minutes", along="toll", directed=False)
