"""The files and tables that Python's libraries open."""

import pickle
import sys
import tempfile
import zipfile

import numpy as np
import pandas
import pytest
from scipy import sparse

import apsp

RING = pandas.DataFrame(
    {"to": [1, 2, 0], "from": [0, 1, 2], "length": [1.5, 2, 4], "toll": [10, 20, 40]}
)
CELLS = np.array([[0, 1.5, 0], [0, 0, 2], [4, 0, 0]])
TRIPS = pandas.DataFrame({"destination": [2], "origin": [0], "trips": [10]})


def write_book(path, **sheets):
    book = pytest.importorskip("openpyxl").Workbook()  # its first sheet stays empty
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rows_of(frame):
    return [list(frame), *frame.itertuples(index=False)]


def write_omx(path, lookups, **matrices):
    with pytest.importorskip("openmatrix").open_file(str(path), "w") as file:
        for name, cells in matrices.items():
            file[name] = np.array(cells)
        for name, labels in lookups.items():
            file.create_mapping(name, labels)
    return path


@pytest.fixture(params=["parquet", "feather", "xlsx", "arrow", "polars"])
def convert(request, tmp_path):
    def converted(frame):
        path = tmp_path / f"{frame.columns[0]}.{request.param}"
        if request.param == "xlsx":
            return write_book(path, table=rows_of(frame))
        pyarrow = pytest.importorskip("pyarrow")
        if request.param == "arrow":
            return pyarrow.table(frame)
        if request.param == "polars":
            return pytest.importorskip("polars").from_pandas(frame)
        getattr(frame, f"to_{request.param}")(path)
        return path

    return converted


def test_a_table_of_edges_pickles_and_takes_weights_and_skims(convert):
    net = apsp.prepare(convert(RING))
    for each in net, pickle.loads(pickle.dumps(net)):
        skims = each.skims(["toll"])
        assert {name: skim[0, 2] for name, skim in skims.items()} == {"length": 3.5, "toll": 30}
        skims = each.with_weights([5, 6, 7]).skims(["length"])
        assert [skim[0, 2] for skim in skims.values()] == [11, 3.5]


def test_tables_of_trips(convert):
    assert apsp.flows(RING, convert(TRIPS)).total_cost == 35


def test_tables_of_pairs(convert):
    pairs = convert(pandas.DataFrame({"source": [0, 2], "target": [2, 1]}))
    assert [route.distance for route in apsp.routes(RING, pairs)] == [3.5, 5.5]


def test_tables_of_opportunities(convert):
    jobs = convert(pandas.DataFrame({"zone": [2, 1], "jobs": [300, 50]}))
    assert apsp.stats(RING, opportunities=jobs, cutoff=2).accessibility.tolist() == [50, 350, 300]


def test_tables_of_nodes(convert):
    nodes = convert(pandas.DataFrame({"node_id": [0, 1, 2], "zone_id": [7, 8, 9]}))
    trips = pandas.DataFrame({"o_zone_id": [7], "d_zone_id": [9], "volume": [10]})
    assert apsp.flows(RING, trips, nodes=nodes).total_cost == 35


@pytest.mark.parametrize("kind", ["sparse", "dense", "omx"])
def test_a_matrix_as_graph_and_as_trips(kind, tmp_path):
    path = tmp_path / "m.npz"
    if kind == "omx":
        path = write_omx(tmp_path / "m.omx", {}, time=CELLS)
    elif kind == "sparse":
        sparse.save_npz(path, sparse.csr_matrix(CELLS))
    else:
        np.savez_compressed(path, CELLS)
    net = pickle.loads(pickle.dumps(apsp.prepare(path)))
    assert net.solve()[0, 2] == 3.5
    assert net.with_weights([5, 6, 7]).solve()[0, 2] == 11
    assert net.flows(path).total_cost == (CELLS**2).sum()
    with pytest.raises(ValueError, match="one cost"):
        net.skims(["toll"])


def test_member_picks_an_array(tmp_path):
    np.savez(path := tmp_path / "m.npz", time=CELLS, toll=10 * CELLS)
    assert apsp.solve(path, member="toll")[0, 2] == 35
    for member in None, "miles":
        with pytest.raises(ValueError, match=r"m.npz: .*\['time', 'toll'\] with member"):
            apsp.solve(path, member=member)


def test_no_pickle_is_loaded(tmp_path):
    np.savez(path := tmp_path / "m.npz", CELLS.astype(object))
    with pytest.raises(ValueError, match="Object arrays cannot be loaded"):
        apsp.solve(path)


def test_a_sheet_reads_as_its_csv_would(tmp_path, monkeypatch):
    edges = [["007", "NA", 2.5], ["NA", "Köln, Hbf", 4]]
    top = [["Roads in 2020"], [], ["from", "to", "length"], [None, None, "km"]]
    path = write_book(tmp_path / "roads.xlsx", roads=top + edges)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert apsp.solve(path, directed=False, encoding="cp1252")["007", "Köln, Hbf"] == 6.5
    assert list(tmp_path.iterdir()) == [path]


def test_the_graphs_sheet_is_not_taken_for_the_trips(tmp_path):
    path = write_book(tmp_path / "model.xlsx", links=rows_of(RING), demand=rows_of(TRIPS))
    net = apsp.prepare(path, member="links")
    assert net.flows(path, member="demand").total_cost == 35
    assert net.skims(["toll"])["toll"][0, 2] == 30
    with pytest.raises(ValueError, match=r"\['links', 'demand'\] with member"):
        net.flows(path)


def test_omx_trips_follow_their_zone_mapping(tmp_path):
    lookups = {"taz": [2, 0], "district": [1, 1]}
    path = write_omx(tmp_path / "t.omx", lookups, cars=[[0, 10], [1, 0]], vans=[[0, 1], [0, 0]])
    assert apsp.flows(RING, path, member="cars").total_cost == 43.5
    with pytest.raises(ValueError, match=r"\['cars', 'vans'\] with member"):
        apsp.flows(RING, path)


def test_rival_zone_mappings(tmp_path):
    path = write_omx(tmp_path / "t.omx", {"new": [2, 0], "old": [0, 1]}, cars=[[0, 10], [0, 0]])
    assert apsp.flows(RING, path, member="cars/old").total_cost == 15
    with pytest.raises(ValueError, match=r"\['cars/new', 'cars/old'\] with member"):
        apsp.flows(RING, path)


@pytest.mark.parametrize("dtype", ["f8", "i4"])
def test_what_write_omx_writes_is_read(dtype, tmp_path):
    pytest.importorskip("h5py")
    path, chain = tmp_path / "skim.omx", RING[:2]
    apsp.write_omx(path, {"toll": apsp.solve(chain, weight="toll", dtype=dtype)})
    distances = apsp.solve(path, directed=True)
    assert (distances[0, 2], distances[2, 0]) == (30, np.inf)
    apsp.write_omx(path, {"toll": apsp.solve(chain, weight="toll", sources=[0], targets=[2, 1])})
    assert apsp.flows(RING, path).total_cost == 30 * 3.5 + 10 * 1.5
    with pytest.raises(ValueError, match="matrix"):
        apsp.solve(path)


@pytest.mark.parametrize("name", ["g.npz", "g.xlsx", "g.parquet", "g.feather"])
def test_a_damaged_file_is_named(name, tmp_path):
    pytest.importorskip("pyarrow")
    pytest.importorskip("openpyxl")
    (tmp_path / name).write_text("a b 1\n" * 9)
    with pytest.raises(ValueError, match=name):
        apsp.solve(tmp_path / name)


def test_a_missing_library_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    (tmp_path / "g.xlsx").touch()
    with pytest.raises(ImportError, match="pip install pandas openpyxl"):
        apsp.solve(tmp_path / "g.xlsx")


def test_the_output_spares_the_graphs_file(tmp_path):
    np.savez(path := tmp_path / "m.npz", CELLS)
    with pytest.raises(ValueError):
        apsp.solve(path, output=path)
    assert apsp.solve(path)[0, 2] == 3.5


def test_the_graphs_member_is_not_the_trips(tmp_path):
    members = {"a.csv": "from,to,time\n1,2,4\n2,3,5\n", "t.csv": "origin,destination\n1,3\n"}
    for name, listed in ("both.zip", members), ("trips.zip", ["t.csv"]):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for member in listed:
                archive.writestr(member, members[member])
    net = apsp.prepare(tmp_path / "both.zip", member="a.csv")
    assert net.flows(tmp_path / "trips.zip").total_cost == 9
    assert net.route(1.0, 3).distance == 9
    pairs = pandas.DataFrame({"destination": [3], "origin": [1]}).value_counts().index
    assert net.routes(pairs)[0].distance == 9
