"""Which attribute of a graph object is the weight."""

import pickle

import igraph
import networkx
import pytest

import apsp

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(params=["networkx", "igraph"])
def path_with(request):
    def make(**columns):
        count = len(next(iter(columns.values())))
        graph = networkx.path_graph(count + 1)
        for name, values in columns.items():
            held = {(v, v + 1): value for v, value in enumerate(values) if value is not None}
            networkx.set_edge_attributes(graph, held, name)
        return graph if request.param == "networkx" else igraph.Graph.from_networkx(graph)

    return make


@pytest.mark.parametrize(
    ("columns", "distance"),
    [
        ({"length": [7.5, 50], "name": ["Mill Lane", "A1"], "oneway": [True, False]}, 57.5),
        ({"length": ["7.5", "50"], "osmid": [17, 4], "maxspeed": ["30 mph", None]}, 57.5),
        ({"weight": [3, 4], "length": [7.5, 50]}, 7),
        ({"edge_id": [17, 4], "date": ["2020-01-05", "2021-03-04"]}, 2),
        ({"colour": ["red", "blue"], "bridge": [True, False]}, 2),
    ],
)
def test_the_weight_is_found(path_with, columns, distance):
    assert apsp.solve(path_with(**columns))[0, 2] == distance


@pytest.mark.parametrize(
    "columns",
    [
        {"length": [None, 50]},
        {"length": [None] * 500 + ["50"]},
        {"length": ["5 km", "2 km"]},
        {"length": [400, 600], "minutes": [3, 2]},
        {"capacity": [900, 1800]},
        {"capacity": [float("nan"), 1800]},
        {"label": [5, 9]},
        {"capacity": ["none"] * 500 + ["900"]},
    ],
)
def test_a_doubtful_weight_is_refused(path_with, columns):
    graph = path_with(**columns)
    with pytest.raises(ValueError, match=next(iter(columns))):
        apsp.solve(graph)
    assert apsp.solve(graph, unweighted=True)[0, 2] == 2


def test_a_weight_that_was_found_names_its_skim(path_with):
    graph = path_with(length=["7.5", "50"], toll=["1", "2"])
    net = pickle.loads(pickle.dumps(apsp.prepare(graph)))
    for skims in apsp.skims(graph, ["toll"]), net.skims(["toll"]):
        assert {name: skim[0, 2] for name, skim in skims.items()} == {"length": 57.5, "toll": 3}
    assert net.with_weights([1, 1]).skims(["length"])["length"][0, 2] == 57.5


def test_a_cost_of_minus_one_has_two_readings():
    graph = networkx.DiGraph([(0, 1, {"cost": 2}), (1, 2, {"cost": -1}), (0, 2, {"cost": 5})])
    with pytest.raises(ValueError, match='negatives="edge" or negatives="absent"'):
        apsp.solve(graph)
    assert apsp.solve(graph, negatives="edge")[0, 2] == 1
    assert apsp.solve(graph, negatives="absent")[0, 2] == 5
