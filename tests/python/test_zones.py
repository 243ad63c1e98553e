"""Zones from a table of nodes."""

import pickle
from pathlib import Path

import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import apsp

# The short way from 1 to 4 is through 5, which is a centroid. Zone 1 is the nodes 3 and 4.
LINKS = pd.DataFrame(
    [(1, 2, 1, 7), (2, 3, 2, 7), (3, 4, 4, 7), (1, 5, 1, 0), (5, 4, 1, 0)],
    columns=["from_node_id", "to_node_id", "time", "toll"],
)
NODES = pd.DataFrame(
    {
        "node_id": [1, 2, 3, 4, 5],
        "zone_id": [3, 3, 1, 1, 2],
        "node_type": ["centroid", "", "", "", "centroid"],
    }
)
ZONES = {"sources": "zones", "targets": "zones"}


def network():
    return apsp.prepare(LINKS, weight="time", directed=False, nodes=NODES)


def stored_network():
    return pickle.loads(
        (Path(__file__).parents[1] / "fixtures/pickle-nodes-0.3.0.pkl").read_bytes()
    )


@pytest.fixture(params=[network, stored_network, lambda: network().with_weights(LINKS["time"])])
def net(request):
    return request.param()


def test_zones_are_sources_and_targets(net):
    found = net.solve(**ZONES)
    assert found.sources == found.targets == (1, 2, 3)
    assert found.matrix.tolist() == [[0, 1, 3], [1, 0, 1], [3, 1, 0]]
    assert net.solve(sources="zones", targets=[4, 1]).matrix.tolist() == [[0, 3], [1, 1], [7, 0]]


def test_skims_between_zones():
    assert network().skims(["toll"], **ZONES)["toll"][3, 1] == 14


def test_no_route_passes_a_centroid(net):
    assert net.route(1, 4).path == [1, 2, 3, 4]
    assert net.route(1, 4, through_zones=True).path == [1, 5, 4]
    assert net.solve(**ZONES, through_zones=True)[3, 1] == 2


def test_trips_run_between_zones(net):
    table = pd.DataFrame({"o_zone_id": [3], "d_zone_id": [1], "volume": [5]})
    for trips, ends in (
        ({(3, 1): 5}, {}),
        (table, {}),
        ([[0, 0, 0], [0, 0, 0], [5, 0, 0]], {}),
        ([[5]], {"sources": [3], "targets": [1]}),
    ):
        assert_array_equal(net.flows(trips, **ends).flow, [5, 5, 0, 0, 0])
    with pytest.raises(ValueError, match="no zone 4"):
        net.flows({(4, 1): 5})


def test_opportunities_lie_in_zones(net):
    for jobs in {1: 100, 2: 10, 3: 1}, pd.Series([100, 10, 1], [1, 2, 3]), [100, 10, 1]:
        found = net.stats(opportunities=jobs, cutoff=1)
        assert (found.vertex, found.accessibility.tolist()) == ((1, 2, 3), [110, 111, 11])
    assert net.stats(opportunities={1: 9}, sources=[2, 1], cutoff=2).accessibility.tolist() == [
        9,
        0,
    ]


def test_a_list_may_be_a_table(tmp_path):
    net = network()
    (tmp_path / "zones.csv").write_text("zone_id\n2\n3\n")
    assert net.solve(sources=tmp_path / "zones.csv", targets=[4]).matrix.tolist() == [[1], [7]]
    for table in pd.DataFrame([3, 4]), pd.DataFrame({"node_id": [3.0, 4.0], "name": ["a", "b"]}):
        assert net.solve(sources=table).sources == (3, 4)
        assert apsp.solve(LINKS, weight="time", targets=table).targets == (3, 4)
