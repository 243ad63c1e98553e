"""Turn penalties and bans, for every kind of graph."""

import pickle
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import apsp

# The turn from 1 by 2 to 3 is banned, and the U-turn at 4 takes 0.2. So 1 to 3 passes 2 twice.
LINKS = pd.DataFrame(
    [("a", 1, 2, 1, 10), ("b", 2, 3, 2, 20), ("c", 2, 4, 0.1, 5), ("d", 1, 3, 9, 1)],
    columns=["link_id", "from_node_id", "to_node_id", "time", "toll"],
)
TURNS = pd.DataFrame([(1, 2, 3, np.inf), (2, 4, 2, 0.2)], columns=["from", "via", "to", "penalty"])
MOVEMENTS = pd.DataFrame(
    [(2, ib, ob, None) for ib in "abc" for ob in "abc" if ib + ob != "ab"]
    + [(4, "c", "c", 50), (4, "c", "c", 20)],
    columns=["node_id", "ib_link_id", "ob_link_id", "penalty"],
)
READING = {"weight": "time", "directed": False}
RIGHT = [[0, 1, 3.4, 1.1], [1, 0, 2, 0.1], [3, 2, 0, 2.1], [1.1, 0.1, 2.1, 0]]


def network(**keywords):
    return apsp.prepare(LINKS, **READING, turns=TURNS, **keywords)


def stored_network():
    return pickle.loads(
        (Path(__file__).parents[1] / "fixtures/pickle-turns-0.3.0.pkl").read_bytes()
    )


@pytest.fixture(
    params=[
        network,
        stored_network,
        lambda: pickle.loads(pickle.dumps(network())),
        lambda: network().with_weights([1, 2, np.inf, 9]).with_weights(LINKS["time"]),
    ]
)
def net(request):
    return request.param()


def test_distances_are_exact(net):
    assert net.solve().matrix.tolist() == RIGHT


def test_a_route_may_pass_a_vertex_twice(net):
    route = net.route(1, 3)
    assert (route.path, route.edges, route.distance) == ([1, 2, 4, 2, 3], [0, 2, 2, 1], 3.4)
    assert net.route(1, 2).path == [1, 2]
    assert net.route(1, 3, no_through=[4]).edges == [3]


def test_a_skim_leaves_the_penalties_out(net):
    assert {name: skim[1, 3] for name, skim in net.skims(["toll"]).items()}["toll"] == 40


def test_loads_are_on_the_given_edges():
    flows = network().flows({(1, 3): 10, (2, 2): 7})
    assert (flows.flow.tolist(), flows.reverse_flow.tolist()) == ([10, 10, 10, 0], [0, 0, 10, 0])
    assert flows.total_cost == pytest.approx(34)
    assert network().betweenness(sources=[1], targets=[3]).vertices.tolist() == [0, 1, 0, 0.5]


def test_a_zone_may_hold_junctions():
    nodes = pd.DataFrame({"node_id": [1, 2, 3, 4], "zone_id": [7, 8, 9, 8]})
    net = pickle.loads(pickle.dumps(network(nodes=nodes)))
    assert net.solve(sources="zones", targets="zones").matrix.tolist() == [
        [0, 1, 3.4],
        [1, 0, 2],
        [3, 2, 0],
    ]
    flows = net.flows({(7, 8): 1, (8, 9): 2, (8, 8): 4})
    assert (flows.flow.tolist(), flows.reverse_flow.any()) == ([1, 2, 0, 0], False)


def test_ties_between_the_nodes_of_a_zone_are_shared_whether_or_not_they_are_junctions():
    links = pd.DataFrame([(1, 2, 1), (1, 3, 1), (2, 4, 1)], columns=["from", "to", "time"])
    nodes = pd.DataFrame({"node_id": [1, 2, 3], "zone_id": [7, 8, 8]})
    turns = pd.DataFrame([(1, 2, 4, 5)])
    flows = apsp.flows(links, {(7, 8): 2}, directed=True, nodes=nodes, turns=turns)
    assert flows.flow.tolist() == [1, 1, 0]


@pytest.mark.parametrize("turns, factor", [(TURNS, None), (MOVEMENTS, 0.01)])
@pytest.mark.parametrize("turns_in_file", [False, True])
@pytest.mark.parametrize("kind", ["file", "frame", "indexed", "object"])
def test_every_kind_of_graph_and_table(tmp_path, kind, turns_in_file, turns, factor):
    LINKS.to_csv(tmp_path / "link.csv", index=False)
    turns.to_csv(tmp_path / "turns.csv")
    graph = {
        "file": tmp_path / "link.csv",
        "frame": LINKS,
        "indexed": LINKS.set_index("link_id"),
        "object": nx.from_pandas_edgelist(LINKS, "from_node_id", "to_node_id", True),
    }[kind]
    given = tmp_path / "turns.csv" if turns_in_file else turns
    net = apsp.prepare(graph, **READING, turns=given, turn_factor=factor)
    (tmp_path / "turns.csv").unlink()
    assert net.solve().matrix.tolist() == RIGHT
    assert net.skims(["toll"])["toll"][1, 3] == 40
    assert_array_equal(apsp.solve(graph, **READING, turns=turns, turn_factor=factor).matrix, RIGHT)


def test_a_matrix_takes_turns():
    matrix = np.array([[0, 1, 9], [0, 0, 1], [0, 0, 0]])
    net = apsp.prepare(matrix, turns=pd.DataFrame([(0, 1, 2, 3)]))
    for each in net, pickle.loads(pickle.dumps(net)):
        assert each.distance(0, 2) == 5
        assert each.route(0, 2).edges == apsp.route(matrix, 0, 2).edges


def test_a_table_without_rows_lists_no_turn():
    assert apsp.solve(LINKS, **READING, turns=TURNS[:0])[1, 3] == 3


@pytest.mark.parametrize(
    "graph, keywords, message",
    [
        (LINKS, {"turns": MOVEMENTS}, "seconds.* turn_factor"),
        (LINKS.drop(columns="link_id"), {"turns": MOVEMENTS}, "no table with a column link_id"),
        (LINKS, {"turns": TURNS.assign(penalty=[1, -1])}, r"iloc\[1\].*negative"),
        (LINKS, {"turn_factor": 2}, "only to a graph with turns"),
    ],
)
def test_refusals(graph, keywords, message):
    with pytest.raises(ValueError, match=message):
        apsp.prepare(graph, **READING, **keywords)
