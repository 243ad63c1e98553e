"""The numbers that weights may be, and new weights for a network's edges."""

from datetime import date, timedelta

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import apsp

pytestmark = pytest.mark.filterwarnings("ignore:no edge goes both ways")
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
