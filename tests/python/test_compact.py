"""Compact results, and the distances and routes of single pairs."""

import pickle
from pathlib import Path

import networkx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import apsp

pytestmark = pytest.mark.filterwarnings("ignore:over a third")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def streets(side, weights, seed=0):
    """A grid with some one-way streets, labelled from 100. Few weights make many ties."""
    rng = np.random.default_rng(seed)
    cells = 100 + np.arange(side * side).reshape(side, side)
    steps = (cells[1:], cells[:-1]), (cells[:, 1:], cells[:, :-1])
    ends = np.concatenate([np.c_[a.ravel(), b.ravel()] for a, b in steps])
    ends = np.r_[ends, ends[rng.random(len(ends)) < 0.8, ::-1]]
    return pd.DataFrame(
        {"u": ends[:, 0], "v": ends[:, 1], "weight": rng.choice(weights, len(ends))}
    )


@pytest.fixture(params=["matrix", "matrix file", "compact", "compact file", "loaded", "pickled"])
def result(request, tmp_path):
    graph, path = streets(12, [1, 2, 5]), tmp_path / "d.bin"
    output = path if request.param.endswith(("file", "loaded")) else None
    found = apsp.solve(graph, output=output, compact="matrix" not in request.param, cutoff=30)
    if request.param == "loaded":
        found = apsp.load(path, check=True)
    if request.param == "pickled":
        found = pickle.loads(pickle.dumps(found))
    return found, apsp.solve(graph, cutoff=30).matrix


@pytest.mark.parametrize("count", [0, 3, 2000])
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, lambda ids: map(int, ids)])
def test_pairs_and_blocks(result, count, kind):
    found, matrix = result
    rows, columns = np.random.default_rng(1).integers(0, 144, (2, count))
    sources, targets = (100 + rows).tolist(), (100 + columns).tolist()
    pairs = found.pairs(kind(sources), kind(targets))
    assert pairs.dtype == matrix.dtype
    assert_array_equal(pairs, matrix[rows, columns])
    block = found.block(kind(sources[:70]), kind(targets))
    assert_array_equal(block, matrix[np.ix_(rows[:70], columns)])


def test_a_result_as_a_whole(result):
    found, matrix = result
    assert (found[100, 101], found[100, 243]) == (matrix[0, 1], np.inf)
    assert_array_equal(found, matrix)
    assert list(map(int, found.to_pandas().columns)) == list(range(100, 244))
    for unknown in [7], [100] * 300 + [7], [100] * 300 + [-1], ["a\0"]:
        with pytest.raises(KeyError):
            found.block([100], unknown)
    with pytest.raises(ValueError, match="a target for each source"):
        found.pairs([100], [100, 101])
    with pytest.raises(TypeError, match="list of labels"):
        found.pairs("100", "101")


def test_labels_keep_their_type_and_long_integers_their_digits():
    graph = networkx.DiGraph([((0, 1), "b", {"weight": 2**60 + 1})])
    found = apsp.solve(graph, compact=True)
    assert (found[(0, 1), "b"], found["b", (0, 1)]) == (2**60 + 1, np.inf)
    assert apsp.prepare(graph).distance((0, 1), "b") == 2**60 + 1


def test_stored_results_open():
    pickled = pickle.loads((FIXTURES / "pickle-compact-0.3.0.pkl").read_bytes())
    for found in apsp.load(FIXTURES / "version2.bin"), pickled:
        assert found.block(["Dock"], ["-7", "Brücke", "Dock"]).tolist() == [[0.4, 0.6, 0]]


def test_damage_is_found_when_it_is_met(tmp_path):
    apsp.solve(streets(30, [1, 2, 5]), output=tmp_path / "d.bin", compact=True)
    whole = bytearray((tmp_path / "d.bin").read_bytes())
    whole[len(whole) // 2] ^= 1
    (tmp_path / "bad.bin").write_bytes(whole)
    found = apsp.load(tmp_path / "bad.bin")
    for read in found.to_pandas, lambda: apsp.load(tmp_path / "bad.bin", check=True):
        with pytest.raises(ValueError, match="damaged"):
            read()


def stages_of(ask):
    seen = set()
    ask(progress=lambda stage, fraction: seen.add(stage))
    return seen


@pytest.mark.parametrize("weights", [[1], [0, 1, 2], [0.1, 0.2], [1 / 3, 2 / 3], [-1, 300, 400]])
@pytest.mark.parametrize("keywords", [{}, {"cutoff": 12}, {"no_through": range(100, 900, 7)}])
def test_every_way_to_a_pair_agrees(weights, keywords):
    graph = streets(30, weights)
    graph["weight"] = graph["weight"].where((graph["weight"] >= 0) | (graph["u"] > graph["v"]), 9)
    table = apsp.solve(graph, **keywords)
    sources, targets = np.random.default_rng(2).integers(100, 1000, (2, 200_000))
    few = list(zip(sources[:12].tolist(), targets[:12].tolist(), strict=True))
    searched = [apsp.route(graph, *pair, **keywords) for pair in few]
    # Many targets of one source are traced together, and not walked to one by one.
    traced = [apsp.routes(graph, [pair] * 60, **keywords)[-1] for pair in few]
    net = apsp.prepare(graph, **keywords)
    found = []
    assert "merging" in stages_of(lambda **more: found.append(net.pairs(sources, targets, **more)))
    np.testing.assert_allclose(found[0], table.pairs(sources, targets), rtol=1e-12)
    assert [net.route(s, t) for s, t in few] == searched == traced
    assert [net.distance(s, t) for s, t in few] == found[0][:12].tolist()


def test_a_few_pairs_build_nothing():
    net = apsp.prepare(streets(150, [1, 2, 5]))
    near = np.arange(100, 3100)
    assert not {"eliminating", "labelling"} & stages_of(lambda **k: net.pairs(near, near + 1, **k))


def test_pairs_of_other_graphs():
    tolls = pd.DataFrame({"u": [0, 1, 0], "v": [1, 2, 2], "weight": [1, 1, 3], "toll": [4, 5, 0]})
    net = apsp.prepare(tolls, weight="weight", along="toll")
    assert net.pairs([0, 2], [2, 0]).tolist() == [9, np.inf]
    dense = apsp.prepare(np.array([[0, 2, 9], [0, 0, 3], [0, 0, 0]]))
    assert (dense.distance(0, 2), dense.distance(0, 2, cutoff=4)) == (5, np.inf)
    assert dense.pairs([0, 2], [2, 0], dtype="uint16").tolist() == [5, 65535]
    assert dense.with_weights([1, 1, 1]).distance(0, 2) == 1
    with pytest.raises(ValueError, match="target: the graph has no vertex 3"):
        dense.distance(0, 3)
    with pytest.raises(ValueError, match="distances alone"):
        net.solve(compact=True)
    dense.close()
    with pytest.raises(ValueError, match="closed"):
        dense.distance(0, 2)
