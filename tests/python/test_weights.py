"""The numbers that weights may be, and new weights for a network's edges."""

import pickle
from datetime import date, timedelta

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import apsp

pytestmark = pytest.mark.filterwarnings("ignore:over a third of the connected")
ENDS = [(0, 1), (1, 2), (0, 2)]
TRIANGLE = pd.DataFrame(ENDS, columns=["source", "target"])
TENTHS = [0.1, 0.2, 0.3]


def graph_objects(**attributes):
    lists = {name: list(values) for name, values in attributes.items()}
    graph = nx.DiGraph(ENDS)
    for name, values in lists.items():
        nx.set_edge_attributes(graph, dict(zip(ENDS, values, strict=True)), name)
    return graph, igraph.Graph(ENDS, directed=True, edge_attrs=lists)


@pytest.mark.parametrize(
    "weights",
    [
        np.array(TENTHS, np.float32),
        np.array(TENTHS, np.float16),
        np.ma.array(TENTHS, np.float32),
        [np.float32(0.1), np.float16(0.2), 0.3],
        pd.Series([np.float32(0.1), 0.2, np.float32(0.3)], dtype=object),
        pd.Series(TENTHS, dtype="float32"),
        pd.Series(TENTHS, dtype="Float32"),
    ],
)
def test_a_narrow_float_is_the_decimal_that_it_prints_as(weights):
    numbers = weights.array if isinstance(weights, pd.Series) else weights
    graphs = graph_objects(weight=numbers, toll=numbers)
    if hasattr(weights, "dtype") and weights.dtype.kind == "f":
        graphs += (TRIANGLE.assign(weight=weights, toll=weights),)
    for net in *map(apsp.prepare, graphs), apsp.prepare(TRIANGLE).with_weights(weights):
        assert net.solve().matrix[0].tolist() == [0, 0.1, 0.3]
        assert net.betweenness().vertices[1] == 0.5
    for graph in graphs:
        assert apsp.skims(graph, ["toll"])["toll"][0, 1] == 0.1
        assert apsp.solve(graph, along="toll")[0, 1] == 0.1


@pytest.mark.parametrize(
    "times",
    [
        pd.Series(pd.to_timedelta([1, 2, 3], "min")),
        pd.Series(pd.to_timedelta([1, 2, 3], "min"), dtype="category"),
        pd.Series(pd.date_range("2020", periods=3, tz="UTC")),
        np.array([1, 2, 3], "m8[ns]"),
        np.array([1, 2, 3], "M8[D]"),
        [np.timedelta64(1, "ns"), 2.5, 3],
        [timedelta(minutes=1)] * 3,
        [date(2020, 1, 1)] * 3,
    ],
)
def test_durations_and_dates_are_no_weights(times):
    net = apsp.prepare(TRIANGLE, directed=False)
    for arrays in [times], [TENTHS, times]:
        with pytest.raises(TypeError, match="durations or dates"):
            net.with_weights(*arrays)
    for graph in graph_objects(weight=times):
        with pytest.raises((TypeError, ValueError), match="durations or dates|not a number"):
            apsp.prepare(graph)


def with_copy(net):
    return net, pickle.loads(pickle.dumps(net))


def weights_of(net):
    """Those of a path from 0 to 3: forwards, then backwards."""
    distances = net.solve()
    return [distances[v, v + 1] for v in range(3)] + [distances[v + 1, v] for v in range(3)]


PATH = pd.DataFrame({"source": [0, 1, 2], "target": [1, 2, 3], "minutes": [1, 3, 2]})


@pytest.mark.parametrize(
    "index",
    [[0, 1, 2], [2, 0, 1], ["x", "z", "y"], pd.MultiIndex.from_arrays([[5, 5, 4], [1, 0, 1]])],
)
def test_a_series_is_aligned_on_the_tables_index(index):
    links = PATH.set_axis(index)
    first = apsp.prepare(links, directed=False)
    for net in *with_copy(first), *with_copy(first.with_weights([7, 7, 7])):
        new = net.with_weights(links["minutes"].sort_values(), 2 * links["minutes"].iloc[::-1])
        assert weights_of(new) == [1, 3, 2, 2, 6, 4]
        with pytest.raises(ValueError, match="lacks the edge"):
            net.with_weights(pd.Series([1, 3, 2], [7, 8, 9]))
    part = apsp.prepare(links.iloc[1:]).with_weights(links["minutes"])
    assert part.solve()[1, 3] == 5


def test_an_index_with_repeats_must_be_the_tables():
    links = PATH.set_axis([0, 0, 1])
    net = apsp.prepare(links)
    assert weights_of(net.with_weights(links["minutes"]))[:3] == [1, 3, 2]
    for series in links["minutes"].sort_values(), PATH["minutes"]:
        with pytest.raises(ValueError, match="repeats"):
            net.with_weights(series)


def test_a_column_of_the_loads_table_is_aligned_on_positions():
    for graph in PATH.set_axis([2, 0, 1]), nx.path_graph(4, nx.DiGraph):
        net = apsp.prepare(graph)
        flow = net.flows({(0, 3): 1, (0, 2): 2, (0, 1): 4}).to_pandas()["flow"]
        assert weights_of(net.with_weights(flow.sort_values()))[:3] == [7, 3, 1]


@pytest.mark.parametrize("kind", [nx.DiGraph, nx.MultiDiGraph])
def test_a_series_is_aligned_on_the_ends_of_a_graph_objects_edges(kind):
    graph = nx.from_pandas_edgelist(PATH, edge_attr=True, create_using=kind)
    minutes = pd.Series(nx.get_edge_attributes(graph, "minutes"))
    for net in with_copy(apsp.prepare(graph, unweighted=True)):
        assert weights_of(net.with_weights(minutes.sort_values()))[:3] == [1, 3, 2]


def test_without_a_table_a_series_goes_by_position():
    for net in with_copy(apsp.prepare(nx.path_graph(4))):
        for index in [0, 1, 2], [1, 2, 3], list("zyx"):
            assert weights_of(net.with_weights(pd.Series([1, 3, 2], index)))[:3] == [1, 3, 2]
        with pytest.raises(ValueError, match="out of order"):
            net.with_weights(PATH["minutes"].sort_values())


@pytest.mark.parametrize(
    "make",
    [
        lambda: apsp.prepare(PATH.assign(back=9), weight="minutes", reverse_weight="back"),
        lambda: apsp.prepare(
            PATH.assign(back=PATH.minutes), weight="minutes", reverse_weight="back"
        ),
        lambda: apsp.prepare(TRIANGLE.assign(cost=-1, reverse_cost=9)),
        lambda: apsp.prepare(PATH, directed=False).with_weights([1, 1, 1], [9, 9, 9]),
    ],
)
def test_reverse_weights_are_not_overwritten_unasked(make):
    for net in with_copy(make()):
        with pytest.raises(ValueError, match="give `reverse` too"):
            net.with_weights([4, 4, 4])
        assert net.with_weights([4, 4, 4], [5, 5, 5]).solve()[1, 0] == 5


def test_a_reverse_cost_that_only_opens_ways_needs_no_reverse():
    net = apsp.prepare(PATH.assign(cost=1, reverse_cost=[9, -1, 9]), weight="minutes")
    assert weights_of(net.with_weights([4, 5, 6])) == [4, 5, 6, 4, np.inf, 6]


def test_betweenness_is_halved_as_the_graph_was_read():
    ones = [1, 1, 1]
    undirected = apsp.prepare(PATH, directed=False).with_weights(ones, [1, 1, np.inf])
    for net in with_copy(undirected):
        assert net.betweenness().vertices[1] == 1.5
        assert net.with_weights(ones, ones).betweenness().vertices[1] == 2
    directed = apsp.prepare(PATH.assign(back=9), weight="minutes", reverse_weight="back")
    for net in with_copy(directed.with_weights(ones, ones)):
        assert net.betweenness().vertices[1] == 4


def test_a_skim_of_new_weights_has_a_name_of_its_own():
    first = apsp.prepare(PATH.assign(new_weight=0), weight="minutes")
    for net in with_copy(first.with_weights([10, 20, 30])):
        skims = net.skims(["minutes"])
        assert {name: skim[0, 3] for name, skim in skims.items()} == {
            "new_weight": 60,
            "minutes": 6,
        }
        with pytest.raises(ValueError, match="rename that column"):
            net.skims(["new_weight"])
