"""A DataFrame is read as its CSV file is."""

import io
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import apsp

INF, NAN = np.inf, np.nan


def table(text):
    return pd.read_csv(io.StringIO(text.replace(" ", "\n")))


def triangle(**columns):
    return pd.DataFrame({"source": list("abc"), "target": list("bca"), **columns})


def outcome(graph, keywords):
    """The distances or the refusal, and the warnings, without the places that they name."""

    def gist(message):
        rest = re.sub(r"^(\S*\.csv|the DataFrame)\S*( iloc\S*| line \S*)? ", "", str(message))
        return re.sub(r"\b(line|row)\b( \d+)?", "row", rest)

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            found = apsp.solve(graph, **keywords)
            answer = list(map(str, found.sources)), found.matrix.dtype, found.matrix.tolist()
        except ValueError as error:
            answer = gist(error)
    return answer, [gist(each.message) for each in caught]


def both(frame, keywords, tmp_path, index=False):
    frame.to_csv(tmp_path / "g.csv", index=index)
    before = frame.copy()
    outcomes = outcome(frame, keywords), outcome(tmp_path / "g.csv", keywords)
    assert frame.equals(before)
    return outcomes


HILLS = table("a_node,b_node,dir,time_ab,time_ba 1,2,0,3,5 2,3,1,4, 3,4,-1,,2")
PGROUTING = table("id,source,target,cost,reverse_cost,km 1,1,2,1,2,7 2,2,3,-1,4,8 3,3,1,5,-1,9")
BY_HILL = {"direction": "dir", "weight": "time_ab", "reverse_weight": "time_ba"}
TOLLS = triangle(weight=[1, 2, 3], toll=[0.5, 0, 7])
READ = {
    "usual names": (table("length_km,To,From 1.5,b,a 2,c,b"), {}),
    "ids": (table("link_id,from_node_id,to_node_id,length 1,30,4,4 2,4,100,2.5"), {}),
    "unusual names": (table("here,there,minutes x,y,3 y,z,4"), {}),
    "no weight": (triangle(), {}),
    "an unused number": (triangle(year=[1990, 1985, 2001]), {}),
    "integers as text": (pd.DataFrame({"u": ["10", "9"], "v": ["9", "-1"]}), {}),
    "blanks": (pd.DataFrame({"u": ["a ", "b"], "v": [" b", "a"]}), {}),
    "twin labels": (pd.DataFrame({"u": ["York", "Hull"], "v": ["Hull", "york"]}), {}),
    "directed": (triangle(w=[1, 2, 9], directed=[True, False, True]), {}),
    "directed, nullable": (triangle(directed=pd.array([True, False, True], "boolean")), {}),
    "directed, in numbers": (triangle(w=[1, 2, 9], directed=[1, 0, 1]), {}),
    "directed, overridden": (triangle(directed=[True, False, True]), {"directed": True}),
    "Type": (triangle(Type=["Directed", "Undirected", "Mutual"]), {}),
    "a type of road": (triangle(type=["lane", "street", "lane"]), {}),
    "oneway": (triangle(w=[1, 2, 9], oneway=[True, False, True]), {}),
    "oneway, named": (triangle(w=[1, 2, 9], oneway=[True, False, True]), {"direction": "oneway"}),
    "reverse_cost": (PGROUTING, {"weight": "cost"}),
    "reverse_cost, other weight": (PGROUTING, {"weight": "km"}),
    "reverse_cost, unweighted": (PGROUTING, {"unweighted": True}),
    "reverse_cost, along": (PGROUTING, {"weight": "cost", "along": "km"}),
    "hills": (HILLS, BY_HILL),
    "hills, no direction": (HILLS.drop(columns="dir"), {**BY_HILL, "direction": None}),
    "oneway with gaps": (triangle(w=[1, 2, 9], oneway=["yes", None, "-1"]), {}),
    "oneway, both rows": (table("u,v,oneway,w 1,2,False,4 2,1,False,9 2,3,True,6"), {}),
    "dir_flag": (triangle(directed=[1, 1, 1], dir_flag=[1, -1, 1]), {}),
    "cost_s": (table("u,v,cost_s,reverse_cost_s 1,2,7.5,12 2,3,-8,8"), {}),
    "float ids": (pd.DataFrame({"u": [30, 2], "v": [2.0, 1e16]}), {}),
    "float ids as text": (pd.DataFrame({"u": ["7", "007"], "v": ["1e+05", "7.0"]}), {}),
    "hills, undirected": (HILLS, {**BY_HILL, "directed": False}),
    "along": (TOLLS, {"along": "toll"}),
    "numbers of columns": (TOLLS, {"columns": "2,1", "weight": 4}),
    "listed columns": (TOLLS, {"columns": ["target", "source"]}),
    "inf": (triangle(w=[1, INF, 2]), {}),
    "negative": (triangle(w=[1, -2, 2]), {}),
    "long integers": (triangle(w=[2**60 + 1, 1, 1]), {}),
    "uint64": (triangle(w=np.array([2**60 + 1, 1, 1], np.uint64)), {}),
    "int8": (triangle(w=np.array([100, 100, 100], np.int8)), {}),
    "float32": (triangle(w=np.array([0.1, 0.2, 0.7], np.float32)), {}),
    "Int64": (triangle(w=pd.array([1, 2, 3], "Int64")), {}),
    "Float64": (triangle(w=pd.array([0.1, 2, 3], "Float64")), {}),
    "Float32": (triangle(w=pd.array([0.1, 0.2, 3], "Float32")), {}),
    "nullable gaps": (HILLS.convert_dtypes(), BY_HILL),
    "decimal commas": (triangle(w=["0,5", "2", "1,25"]), {}),
    "extreme ids": (pd.DataFrame({"u": [2**63 - 1, 0], "v": [0, -(2**63)]}), {}),
    "categories": (TOLLS.astype("category"), {"along": "toll"}),
    "strings": (TOLLS.astype("string"), {"along": "toll"}),
    "lists": (triangle(osmid=[[1, 2], 3, [4]], length=[1, 2, 3]), {}),
    "lists of one length": (triangle(lanes=[[1, 2], [3, 4], [4, 5]], length=[1, 2, 3]), {}),
    "dates": (triangle(date=pd.to_datetime(["2020-01-01", None, "2021-01-01"]), w=[1, 2, 3]), {}),
    "filtered rows": (TOLLS.iloc[::-2], {}),
    "past the sample": (pd.DataFrame({"u": range(300), "v": range(1, 301), "w": 0.5}), {}),
}
REFUSED = {
    "rivals": (triangle(length=[1, 2, 3], time=[4, 5, 1]), {}),
    "numbers under a label": (triangle(label=[4, 5, 1]), {}),
    "dir": (HILLS, {**BY_HILL, "direction": None}),
    "time_ba": (HILLS, {**BY_HILL, "reverse_weight": None}),
    "a cost of -1": (triangle(cost=[4, -1, 1]), {}),
    "two spellings among text": (pd.DataFrame({"u": ["a", "7"], "v": ["7.0", "a"]}), {}),
    "no such column": (TOLLS, {"weight": "minutes"}),
    "a gap": (triangle(w=[1, NAN, 2]), {}),
    "a nullable gap": (triangle(w=pd.array([1, None, 2], "Int64")), {}),
    "minus inf": (triangle(w=[1, -INF, 2]), {}),
    "the least int64": (triangle(w=[1, -(2**63), 2]), {}),
    "a word": (triangle(w=[1, "far", 2]), {}),
    "a bool": (triangle(w=[True, False, True]), {"weight": "w"}),
    "a list": (triangle(w=[1, [2, 3], 2]), {}),
    "negative along": (triangle(w=[1, 2, 3], toll=[1, -1, 1]), {"along": "toll"}),
    "a bad direction": (triangle(dir=[0, 2, 1]), {"direction": "dir"}),
    "mixed words": (triangle(directed=["true", "maybe", "false"]), {}),
    "a gap in directed": (triangle(directed=[True, None, False]), {}),
    "weight and unweighted": (TOLLS, {"weight": "toll", "unweighted": True}),
}


@pytest.mark.parametrize("name", [*READ, *REFUSED])
def test_edges_as_in_a_file(name, tmp_path):
    ours, theirs = both(*{**READ, **REFUSED}[name], tmp_path)
    assert ours == theirs
    assert isinstance(ours[0], str) == (name in REFUSED)


@pytest.mark.parametrize(
    "frame, message",
    [
        (pd.DataFrame({"u": ["a", None], "v": ["b", "a"]}), r"iloc\[1\].*empty"),
        (pd.DataFrame({"u": [1, 2], "v": [2, NAN]}), r"iloc\[1\].*empty"),
        (pd.DataFrame({"u": [1, 2], "v": [2, None]}, dtype="Int64"), r"iloc\[1\].*empty"),
        (pd.DataFrame({"u": ["a", " "], "v": ["b", "a"]}), r"iloc\[1\].*empty"),
        (pd.DataFrame({"u": [1, 2], "v": ["2", "3"]}), "one type"),
        (pd.DataFrame({"u": [[1], [2]], "v": [[2], [3]]}), "label"),
        (triangle(w=[1, 2, NAN]), r"iloc\[2\]"),
        (triangle().iloc[:0], "needs a row"),
        (triangle()[["source"]], "columns for the source and target"),
    ],
)
def test_refusals_name_the_row(frame, message):
    with pytest.raises(ValueError, match=message):
        apsp.solve(frame)


@pytest.mark.parametrize(
    "labels",
    [
        [3, 20, 100],
        ["c", "a", "b"],
        [(0, 1), (0, 0), (1, 1)],
        [2.5, 1.5, 0.5],
        [1, "a", 2.5],
        [2**63, 2**63 + 1, 2**64 - 1],
        list(pd.to_datetime(["2020-01-02", "2020-01-01", "2020-01-03"])),
    ],
)
@pytest.mark.parametrize("dtype", [None, object, "category"])
def test_labels_keep_their_type(labels, dtype):
    ends = {"u": pd.Series(labels[:2], dtype=dtype), "v": pd.Series(labels[1:], dtype=dtype)}
    net = apsp.prepare(pd.DataFrame(ends))
    for found in net.labels, net.route(labels[0], labels[2]).path, net.stats().to_pandas().index:
        assert [(type(each), each) for each in found] == [(type(each), each) for each in labels]
    assert net.solve()[labels[0], labels[2]] == 2


@pytest.mark.parametrize("index", ["source", ["source", "target"]])
def test_a_named_index_is_columns(index, tmp_path):
    ours, theirs = both(TOLLS.set_index(index), {}, tmp_path, index=True)
    assert ours == theirs == outcome(TOLLS, {})


def test_the_edges_of_osmnx():
    edges = table("u,v,key,length 7,8,0,2.5 7,8,1,1.5 8,9,0,1").set_index(["u", "v", "key"])
    route = apsp.route(edges, 7, 9)
    assert route.distance == 2.5 and list(edges.index[route.edges]) == [(7, 8, 1), (8, 9, 0)]


def test_integer_names_of_columns():
    rows = [("a", "b", 1, 10), ("b", "c", 2, 20)]
    assert apsp.solve(pd.DataFrame(rows).iloc[:, :3])["a", "c"] == 3
    assert apsp.solve(pd.DataFrame(rows), weight=3, columns=[1, 0])["c", "a"] == 30
    with pytest.raises(ValueError, match="weight"):
        apsp.solve(pd.DataFrame(rows))


def square(rows, labels="abc"):
    return pd.DataFrame(rows, index=list(labels), columns=list(labels))


SQUARE = square([[0, 4, INF], [INF, 0, 2.5], [7, 0, 0]])
ADJACENCY = square([[0, 1, 0], [0, 0, 1], [1, 0, 0]])


@pytest.mark.parametrize(
    "frame, keywords",
    [
        (SQUARE, {}),
        (SQUARE.iloc[::-1], {}),
        (SQUARE.replace(INF, NAN), {"zeros": "edge"}),
        (SQUARE, {"directed": False}),
        (SQUARE, {"unweighted": True}),
        (SQUARE, {"zeros": "absent"}),
        (SQUARE.astype("Float64"), {}),
        (SQUARE.replace(4, 0.1).astype("float32"), {}),
        (square([[0, 2**60 + 1, 1], [1, 0, 1], [1, 2**61, 0]]).astype("Int64"), {}),
        (square([[0, 4, 9], [NAN, 0, 2], [NAN, NAN, 0]]), {}),
        (square([[0, 4, 9], [NAN, 0, 2], [NAN, NAN, 0]]), {"directed": False}),
        (ADJACENCY, {}),
        (ADJACENCY, {"zeros": "absent"}),
        (ADJACENCY, {"zeros": "edge"}),
        (square([[0, 4, INF], [INF, 0, 2], [7, INF, 0]], [30, 10, 20]), {}),
        (square([["-", 4, 9], [1, "-", 2], [7, 1, "-"]]), {}),
        (square([[0, 4, 9], [1, 0, "far"], [7, 1, 0]]), {}),
    ],
)
def test_a_matrix_as_in_a_file(frame, keywords, tmp_path):
    (ours, our_warnings), (theirs, their_warnings) = both(frame, keywords, tmp_path, index=True)
    assert ours == theirs
    assert our_warnings == their_warnings


@pytest.mark.parametrize("rows, columns", [("to", None), (None, "from"), ("destination", "origin")])
def test_a_matrix_by_targets_lists_its_edges_by_source(rows, columns):
    turned = SQUARE.T.iloc[::-1].rename_axis(index=rows, columns=columns)
    for frame in turned, turned.reset_index():
        assert_array_equal(apsp.solve(frame), apsp.solve(SQUARE))
        assert_array_equal(apsp.betweenness(frame).edges, apsp.betweenness(SQUARE).edges)


def test_unused_columns_may_hold_anything():
    arrow = pytest.importorskip("pyarrow")
    lists = pd.array([[1, 2], None, [4]], pd.ArrowDtype(arrow.list_(arrow.int64())))
    frame = triangle(length=[1, 2, 3], osmid=lists, name=["a\0b", {}, None], key=[1j, 2j, 0])
    assert apsp.solve(frame)["a", "c"] == 3


def test_distances_read_back():
    distances = apsp.solve(pd.DataFrame({"u": [5, 6, 7], "v": [6, 7, 8]}))
    for frame in distances.to_pandas(), distances.to_pandas(long=True):
        again = apsp.solve(frame)
        assert again.sources == (5, 6, 7, 8)
        assert_array_equal(again, distances)


def test_a_small_bare_square_has_two_readings():
    frame = pd.DataFrame([[0, 1, 5], [1, 2, 3], [2, 0, 4]])
    with pytest.raises(ValueError, match="format="):
        apsp.solve(frame)
    assert apsp.solve(frame, format="edgelist")[0, 2] == 8
    assert apsp.solve(frame, format="matrix", zeros="absent")[0, 2] == 4


def test_a_refusal_gives_numbered_columns_their_own_names():
    ratings = pd.DataFrame([(7, 8, 2, 1400), (8, 7, 3, 1500)])
    with pytest.raises(ValueError, match="columns 0, 1, 2, 3; choose it with weight"):
        apsp.stats(ratings)
    assert apsp.stats(ratings, weight=2).diameter == 3
