"""Points go to their nearest vertices in the largest strong component."""

import pickle

import igraph
import networkx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import connected_components

import apsp

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

# A ring 1, 2, 3; the dead end 4; and the island 5, 6.
LINKS = pd.DataFrame([(1, 2), (2, 3), (3, 1), (3, 4), (5, 6), (6, 5)], columns=["source", "target"])
NODES = pd.DataFrame(
    {"node_id": [6, 5, 4, 3, 2, 1], "x_coord": [6e3, 5e3, 4e3, 3e3, 2e3, 1e3], "y_coord": -500.5}
)
METRES_IN_DEGREE = 111_195.08


def snapped(net, x=(900, 2100, 4000, 6000), y=(-500.5,) * 4, **keywords):
    labels, distances = net.snap(x, y, **keywords)
    return [int(label) for label in labels], distances.tolist()


EXPECTED = [1, 2, 3, 3], [100, 100, 1000, 3000]


def streets(x, y, **about):
    graph = networkx.MultiDiGraph(networkx.cycle_graph(len(x)), **about)
    for name, values in ("x", x), ("y", y):
        networkx.set_node_attributes(graph, dict(enumerate(values)), name)
    return graph


def usable(net):
    """The labels that are snapped to, when each vertex has a place of its own."""
    x = np.arange(len(net.labels))
    return set(net.snap(x, x, coordinates=np.column_stack([x, x]), degrees=False)[0])


@pytest.mark.parametrize("nodes", [NODES, NODES.assign(zone_id=[1, 1, 1, 2, 2, None])])
def test_a_table_of_nodes(nodes, tmp_path):
    nodes.to_csv(tmp_path / "node.csv", index=False)
    nodes.to_csv(tmp_path / "european.csv.gz", sep=";", decimal=",")
    LINKS.to_csv(tmp_path / "link.csv", index=False)
    for links in LINKS, tmp_path / "link.csv":
        for table in nodes, nodes.set_index("node_id"), *tmp_path.glob("[ne]*"):
            assert snapped(apsp.prepare(links, nodes=table)) == EXPECTED
            assert snapped(net := apsp.prepare(links), coordinates=table) == EXPECTED
            with pytest.raises(ValueError, match="gives zones"):
                net.solve(sources="zones")


def test_an_array_follows_the_labels():
    points = NODES[["x_coord", "y_coord"]].to_numpy()[::-1]
    assert snapped(apsp.prepare(LINKS), coordinates=points) == EXPECTED


def test_the_answer_has_the_shape_of_the_points():
    net = apsp.prepare(LINKS, nodes=NODES)
    label, distance = net.snap(2003, -496.5)
    assert (type(label), label, distance) == (int, 2, 5)
    for shape in (0,), (2, 3):
        assert [part.shape for part in net.snap(np.ones(shape), np.ones(shape))] == [shape] * 2


@pytest.mark.parametrize("east, crs", [(-179.9, "epsg:4326"), (180.1, {"init": "epsg:4326"})])
def test_degrees_lie_on_the_sphere(east, crs):
    graph = streets([179, east, 0, 10], [0, 0, 89.9, 89], crs=crs)
    table = pd.DataFrame({"id": range(4), "lat": [0, 0, 89.9, 89], "lng": [179, east, 0, 10]})
    for net in (
        apsp.prepare(graph),
        apsp.prepare(igraph.Graph.from_networkx(graph)),
        apsp.prepare(networkx.cycle_graph(4), nodes=table),
    ):
        labels, metres = net.snap([179.9, 180], [0, 89.9])
        assert labels.tolist() == [1, 2]
        assert_allclose(metres, 0.2 * METRES_IN_DEGREE)


def test_small_numbers_are_not_guessed_at():
    net = apsp.prepare(streets(["0", "1"], [0, 0]))
    with pytest.raises(ValueError, match="degrees=True or degrees=False"):
        net.snap(2, 0)
    assert net.snap(2, 0, degrees=False) == (1, 1)
    assert net.snap(2, 0, degrees=True) == (1, pytest.approx(METRES_IN_DEGREE))


def test_a_projected_graph_is_a_plane():
    pyproj = pytest.importorskip("pyproj")
    assert apsp.prepare(streets([0, 1], [0, 0], crs=pyproj.CRS(32610))).snap(2, 0) == (1, 1)


def test_new_weights_and_pickles_keep_the_coordinates():
    net = apsp.prepare(LINKS, nodes=NODES)
    assert snapped(net) == EXPECTED
    cut = net.with_weights([np.inf, 1, 1, 1, 1, 1])
    for copy in lambda each: each, lambda each: pickle.loads(pickle.dumps(each)):
        assert snapped(copy(net)) == snapped(copy(net.with_weights([2] * 6))) == EXPECTED
        assert snapped(copy(cut))[0] == [5, 5, 5, 6]


@pytest.mark.parametrize("seed", range(20))
def test_the_component_is_scipys(seed):
    chance = np.random.default_rng(seed)
    matrix = (chance.random((30, 30)) < 0.06) * chance.choice([-1.5, 2], (30, 30))
    parts = connected_components(matrix, connection="strong")[1]
    largest = parts[np.bincount(parts)[parts].argmax()]
    assert usable(apsp.prepare(matrix)) == set(np.flatnonzero(parts == largest))


def test_bars_and_bans_cut_vertices_off():
    graph = networkx.cycle_graph(4)
    graph.add_edges_from([(3, 4), (4, 5)])
    assert usable(apsp.prepare(graph)) == {0, 1, 2, 3, 4, 5}
    assert usable(apsp.prepare(graph, no_through=[4])) == {0, 1, 2, 3, 4}
    centroid = pd.DataFrame({"node_id": [4], "node_type": "centroid"})
    assert usable(apsp.prepare(graph, nodes=centroid)) == {0, 1, 2, 3, 4}
    assert 5 in usable(apsp.prepare(graph, nodes=centroid, through_zones=True))
    ban = pd.DataFrame([(5, 4, 3, np.inf)], columns=["from", "via", "to", "penalty"])
    assert usable(apsp.prepare(graph, turns=ban)) == {0, 1, 2, 3, 4}


@pytest.mark.parametrize(
    "rows", ["1,5 km,0\n2,900,0", '1,"1,500",0\n2,900,0', "1,800,0\n2,900,0\n1,700,0"]
)
def test_bad_coordinates_refuse_only_snapping(rows, tmp_path):
    (tmp_path / "node.csv").write_text(f"node_id,x,y\n{rows}\n")
    net = apsp.prepare(LINKS, nodes=tmp_path / "node.csv")
    assert net.distance(1, 3) == 2
    with pytest.raises(ValueError, match="the vertex 1 cannot be read"):
        net.snap(0, 0)


def test_warnings():
    with pytest.warns(UserWarning, match="1 of the vertices have no coordinates"):
        gap = NODES.replace({2e3: np.nan})
        assert snapped(apsp.prepare(LINKS, nodes=gap))[0] == [1, 3, 3, 3]
    with pytest.warns(UserWarning, match="swapped"):
        apsp.prepare(streets([-1.5, -1.4], [53.8, 53.9], crs="EPSG:4326")).snap(53.8, -1.5)


@pytest.mark.parametrize(
    "x, y, keywords, saying",
    [
        ([1, 2], [1], {}, "x has shape"),
        ([1, np.nan], [1, 1], {}, "position 1"),
        (1, 1, {"degrees": True}, "a vertex lies at x=1000"),
        (37, -122, {"degrees": True, "coordinates": np.eye(6, 2)}, "a point lies at"),
        (1, 1, {"coordinates": np.ones((2, 6))}, "each of the 6 vertices"),
        (1, 1, {"coordinates": np.full((6, 2), np.nan)}, "no vertex"),
        (1, 1, {"coordinates": NODES.drop(columns="y_coord")}, "have no coordinates"),
    ],
)
def test_refusals(x, y, keywords, saying):
    with pytest.raises(ValueError, match=saying):
        apsp.prepare(LINKS, nodes=NODES).snap(x, y, **keywords)
