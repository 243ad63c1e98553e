"""Skims of every kind of graph, and their OMX files."""

import os
import pickle
import sys

import igraph
import networkx
import numpy as np
import pandas
import pytest

import apsp

# Three routes from a to d tie in time; two of those in length.
ROWS = [
    ("a", "b", 1, 2, 5),
    ("b", "d", 1, 2, 0),
    ("a", "c", 1, 3, 1),
    ("c", "d", 1, 1, 0.5),
    ("a", "d", 2, 9, 0),
]
COSTS = ["time", "length", "toll"]
pytestmark = pytest.mark.filterwarnings("ignore:over a third of the connected")


def table():
    return pandas.DataFrame(ROWS, columns=["from", "to", *COSTS])


def as_networkx():
    return networkx.from_pandas_edgelist(table(), "from", "to", True, networkx.MultiDiGraph)


@pytest.fixture(params=["file", "frame", "networkx", "igraph"])
def graph(request, tmp_path):
    table().to_csv(tmp_path / "g.csv", index=False)
    return {
        "file": tmp_path / "g.csv",
        "frame": table(),
        "networkx": as_networkx(),
        "igraph": igraph.Graph.TupleList(ROWS, directed=True, edge_attrs=COSTS),
    }[request.param]


def totals(skims):
    return [(name, skim["a", "d"]) for name, skim in skims.items()]


def test_ties_are_broken_in_the_order_given(graph):
    net = apsp.prepare(graph, weight="time")
    for asked in graph, net, pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(net)))):
        keywords = {"weight": "time"} if asked is graph else {}
        by_length = apsp.skims(asked, ["length", "time", "toll", "length"], **keywords)
        assert totals(by_length) == [("time", 2), ("length", 4), ("toll", 1.5)]
        assert [skim.matrix.dtype for skim in by_length.values()] == ["f4", "f4", "f8"]
        by_toll = apsp.skims(asked, ["toll", "length"], **keywords)
        assert totals(by_toll) == [("time", 2), ("toll", 0), ("length", 9)]
    assert totals(net.skims([])) == [("time", 2)]


def test_the_keywords_of_a_solve_hold_for_each(graph):
    net = apsp.prepare(graph, weight="time", sources=["a", "c", "a"])
    skims = net.skims(["length"], targets=["d", "b"], cutoff=1, dtype="uint16")
    assert skims["length"].matrix.tolist() == [[65535, 2], [1, 65535], [65535, 2]]
    assert skims["time"].matrix.dtype == "uint16"
    assert totals(net.skims(["toll"], no_through=["c"])) == [("time", 2), ("toll", 0)]


def test_the_distances_are_named_for_what_they_hold(graph):
    assert totals(apsp.skims(graph, ["length"], unweighted=True)) == [("hops", 1), ("length", 9)]
    net = apsp.prepare(graph, weight="time", along="length")
    assert totals(net.skims(["time"])) == [("length", 4), ("time", 2)]


def test_a_guessed_weight_stays_the_weight():
    net = apsp.prepare(table().drop(columns="time"))
    assert totals(net.skims(["toll", "length"])) == [("length", 4), ("toll", 1.5)]
    unnamed = pandas.DataFrame([row[:3] for row in ROWS])
    assert list(apsp.prepare(unnamed).skims([2])) == ["3", 2]


def test_a_later_change_to_the_input_is_not_seen():
    frame, streets = table(), as_networkx()
    nets = [apsp.prepare(each, weight="time") for each in (frame, streets)]
    frame.loc[:, "toll"] = 7.0
    networkx.set_edge_attributes(streets, 7, "toll")
    assert [net.skims(["toll"])["toll"]["a", "d"] for net in nets] == [0, 0]


def test_a_file_is_read_once_for_the_same_skims_and_must_not_have_changed(tmp_path):
    table().to_csv(tmp_path / "g.csv", index=False)
    net = apsp.prepare(tmp_path / "g.csv", weight="time")
    first = totals(net.skims(["toll"]))
    table().assign(toll=70).to_csv(tmp_path / "g.csv", index=False)
    assert totals(net.skims(["toll"])) == first
    with pytest.raises(ValueError, match="has changed"):
        net.skims(["length"])


def test_assign_and_skims_in_turn_read_a_file_once_each(tmp_path):
    table().assign(capacity=5).to_csv(tmp_path / "g.csv", index=False)
    net = apsp.prepare(tmp_path / "g.csv", weight="time")

    def both():
        return net.assign({("a", "d"): 9}).flow.tolist(), totals(net.skims(["toll"]))

    first = both()
    (tmp_path / "g.csv").unlink()
    assert both() == first
    with pytest.raises(ValueError, match="is gone.*prepare the graph again, from a file"):
        net.assign({("a", "d"): 9}, capacity="length")


def test_the_table_of_nodes_is_not_read_again(tmp_path):
    (tmp_path / "node.csv").write_text("node_id,zone_id\na,1\nd,2\n")
    net = apsp.prepare(table(), weight="time", nodes=tmp_path / "node.csv", through_zones=True)
    (tmp_path / "node.csv").unlink()
    assert net.skims(["length"], sources="zones", targets="zones")["length"]["1", "2"] == 4


def test_a_column_that_cannot_be_pickled_costs_only_the_skims():
    net = apsp.prepare(table().assign(note=[lambda: 0] * 5), weight="time")
    copy = pickle.loads(pickle.dumps(net))
    assert copy.solve()["a", "d"] == 2
    with pytest.raises(ValueError, match="could not be pickled"):
        copy.skims(["toll"])


def test_bad_columns_are_refused(graph):
    net = apsp.prepare(graph, weight="time")
    with pytest.raises(ValueError, match="km"):
        net.skims(["km"])
    with pytest.raises(TypeError, match="a list of columns"):
        net.skims("toll")
    with pytest.raises(ValueError, match=r"iloc\[0\].*negative"):
        apsp.skims(table().assign(toll=-1), ["toll"], weight="time")
    for matrix in np.ones((2, 2)), apsp.prepare(np.ones((2, 2))):
        with pytest.raises(ValueError, match="a matrix holds one cost"):
            apsp.skims(matrix, ["toll"])


def test_openmatrix_reads_the_file(tmp_path):
    openmatrix = pytest.importorskip("openmatrix")
    numbered = table().replace({"a": "10", "b": "20", "c": "30", "d": "40"})
    skims = apsp.skims(numbered, ["length", "toll"], weight="time")
    apsp.write_omx(tmp_path / "skims.omx", skims)
    with openmatrix.open_file(tmp_path / "skims.omx") as file:
        assert (file.version(), tuple(file.shape())) == (b"0.2", (4, 4))
        assert sorted(file.list_matrices()) == sorted(COSTS)
        assert file.mapping("zone") == {10: 0, 20: 1, 30: 2, 40: 3}
        for name, skim in skims.items():
            np.testing.assert_array_equal(file[name][:], skim.matrix)
            assert np.isposinf(file[name].attrs["NA"])

    named = table().replace({"a": "007", "d": "Köln"})
    some = apsp.solve(named, weight="time", sources=["007"], targets=["Köln", "b"])
    apsp.write_omx(tmp_path / "skims.omx", {"time": some})
    with openmatrix.open_file(tmp_path / "skims.omx") as file:
        assert file.mapping("origin") == {b"007": 0}
        assert file.mapping("destination") == {"Köln".encode(): 0, b"b": 1}
        assert file["time"][:].tolist() == [[2, 1]]


def test_a_refused_omx_file_leaves_the_older_one(tmp_path):
    pytest.importorskip("h5py")
    net, path = apsp.prepare(table(), weight="time"), tmp_path / "skims.omx"
    path.write_text("older")
    for skims, saying in [
        ({}, "needs a matrix"),
        ({"km/h": net.solve()}, "cannot name"),
        ({"all": net.solve(), "one": net.solve(sources=["a"])}, "other sources"),
        ({"twice": net.solve(sources=["a", "a"])}, "repeats"),
    ]:
        with pytest.raises(ValueError, match=saying):
            apsp.write_omx(path, skims)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "older")


@pytest.mark.parametrize(("dtype", "stored"), [(None, "f8"), ("uint16", "i8"), ("int32", "i8")])
def test_omx_matrices_have_the_types_that_validators_pass(tmp_path, dtype, stored):
    h5py = pytest.importorskip("h5py")
    time = apsp.solve(table(), weight="time", dtype=dtype)
    apsp.write_omx(tmp_path / "skims.omx", {"time": time})
    with h5py.File(tmp_path / "skims.omx") as file:
        matrix = file["data/time"]
        assert matrix.dtype == stored and matrix[:].tolist() == time.matrix.tolist()
        assert matrix[1, 0] == matrix.attrs["NA"]


def test_omx_replaces_only_a_regular_file(tmp_path):
    pytest.importorskip("h5py")
    pipe, link = tmp_path / "pipe", tmp_path / "link"
    os.mkfifo(pipe)
    link.symlink_to(pipe)
    for path in pipe, link, tmp_path:
        with pytest.raises(ValueError, match="must be a regular file"):
            apsp.write_omx(path, {"time": apsp.solve(table(), weight="time")})
    assert pipe.is_fifo()


def test_omx_says_what_it_needs(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "h5py", None)
    with pytest.raises(ImportError, match="pip install h5py"):
        apsp.write_omx(tmp_path / "skims.omx", {})
