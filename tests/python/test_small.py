"""Small answers on graphs that are large enough for the methods that only they take."""

import gc

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import block_diag, csr_array
from scipy.sparse.csgraph import dijkstra, johnson

import apsp


def grid(side, seed, kind="whole"):
    """Streets of which some are one-way."""
    chance = np.random.default_rng(seed)
    cells = np.arange(side * side).reshape(side, side)
    a, b = np.r_[cells[1:], cells.T[1:]].ravel(), np.r_[cells[:-1], cells.T[:-1]].ravel()
    kept = chance.random(2 * len(a)) < 0.85
    count = kept.sum()
    weights = {
        "whole": chance.integers(1, 9, count),
        "zeros": chance.integers(0, 2, count),
        "equal": np.ones(count),
        "real": chance.random(count),
    }[kind]
    return csr_array((weights.astype(float), (np.r_[a, b][kept], np.r_[b, a][kept])))


def social(size, seed):
    """Hubs, many leaves, and vertices that reach nothing."""
    chance = np.random.default_rng(seed)
    tails = np.r_[1:size, chance.integers(1, size, size)]
    heads = (size * chance.random(len(tails)) ** 3).astype(int)
    links = csr_array((np.ones(len(tails)), (tails, heads)), (size, size))
    return csr_array(links > 0, dtype=float)


KINDS = ["whole", "zeros", "equal", "real"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("target_count", [1, 40, 1600])
@pytest.mark.parametrize("reverse", [False, True])
def test_the_nearest_are_the_least_of_each_row(kind, target_count, reverse):
    graph = grid(40, 1, kind)
    targets = np.random.default_rng(2).permutation(1600)[:target_count]
    rows = dijkstra(graph.T if reverse else graph, limit=12)[:, targets]
    near = apsp.nearest(graph, 4, targets=targets, reverse=reverse, cutoff=12)
    order = np.argsort(rows, kind="stable")[:, :4]
    least = np.take_along_axis(rows, order, 1)
    assert_allclose(near.distances[:, :target_count], least, rtol=1e-12)
    assert_array_equal(near.targets[:, :target_count], np.where(np.isinf(least), -1, order))
    assert (near.targets[:, target_count:] == -1).all()
    assert len(near.to_pandas()) == near.pairs == np.isfinite(least).sum()


def test_the_nearest_under_negative_weights():
    listed, heights = grid(30, 3).tocoo(), np.random.default_rng(4).integers(0, 30, 900)
    listed.data += heights[listed.row] - heights[listed.col] + 0.5
    rows = johnson(listed.tocsr())[:, ::9]
    near = apsp.nearest(listed, 3, targets=range(0, 900, 9))
    assert_array_equal(near.distances, np.sort(rows)[:, :3])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "question",
    [{}, {"cutoff": 7}, {"sources": range(0, 1500, 7)}, {"targets": range(5, 900, 11)}]
    + [{"no_through": range(0, 1500, 13)}],
)
def test_the_diameter_is_that_of_stats(directed, question):
    pieces = block_diag([grid(30, 5), grid(25, 6) * 3, social(80, 7)], format="csr")
    for graph in *(grid(40, 8, kind) for kind in KINDS), social(2000, 9), pieces:
        with apsp.prepare(graph, directed=directed, **question) as net:
            found = net.diameter()
            assert found.distance == pytest.approx(net.stats().diameter, 1e-12)
            pair = net.solve(sources=[found.source], targets=[found.target])
            assert pair.matrix[0, 0] == pytest.approx(found.distance, 1e-12)


def test_a_diameter_has_the_graphs_own_labels_or_none():
    links = pandas.DataFrame({"source": [10, 20], "target": [20, 30]})
    found = apsp.diameter(links)
    assert (found.distance, found.source, found.target) == (2, 10, 30)
    found = apsp.diameter(links, sources=[30])
    assert (found.distance, found.source, found.target) == (None, None, None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("kernel", ["auto", "dijkstra", "bellman-ford"])
@pytest.mark.parametrize("question", [{}, {"cutoff": 9}, {"no_through": [3, 50, 700]}])
def test_all_to_a_few_is_the_mirror_of_a_few_to_all(kind, kernel, question):
    graph, few = grid(40, 10, kind), [700, 3, 1201]
    mirrored = apsp.solve(graph.T, sources=few, **question).matrix.T
    with apsp.prepare(graph, targets=few, kernel=kernel, **question) as net:
        assert_allclose(net.solve().matrix, mirrored, rtol=1e-12)
        asked = np.repeat(range(1600), 3), np.tile(few, 1600)
        assert_allclose(net.pairs(*asked), mirrored.ravel(), rtol=1e-12)
        others = np.isfinite(mirrored) & (np.arange(1600)[:, None] != few)
        assert_array_equal(net.stats().reach, others.sum(axis=1))


@pytest.mark.parametrize("directed", [False, True])
def test_flows_to_one_vertex_are_the_sum_of_each_origins(directed):
    graph, origins = grid(8, 11), range(64)
    trips = np.arange(1.0, 65)[:, None]
    with apsp.prepare(graph, directed=directed, targets=[27]) as net:
        each = [net.flows(trips[[origin]], sources=[origin]) for origin in origins]
        together = net.flows(trips)
        assert_allclose(together.flow, sum(one.flow for one in each))
        assert_allclose(together.reverse_flow, sum(one.reverse_flow for one in each))
        assert together.unrouted_trips == sum(one.unrouted_trips for one in each)
        loads = sum(net.betweenness(sources=[origin]).vertices for origin in origins)
        assert_allclose(net.betweenness().vertices, loads)


@pytest.mark.parametrize("question", [{}, {"targets": range(0, 600, 2), "sources": range(300)}])
def test_leaves_are_loaded_as_other_sources_are(question):
    with apsp.prepare(social(600, 12), directed=False, device="cpu", **question) as net:
        folded, searched = (net.betweenness(kernel=name) for name in ("bfs", "dijkstra"))
    assert_allclose(folded.vertices, searched.vertices, atol=1e-9)
    assert_allclose(folded.edges, searched.edges, atol=1e-9)


def test_a_run_of_new_weights_outlives_its_first_network():
    graph, chance = grid(60, 13), np.random.default_rng(14)
    sources, targets = chance.integers(0, 3600, (2, 40))
    first = apsp.prepare(graph)
    for turn in range(12):
        changed = graph.copy()
        changed.data = (
            chance.random(graph.nnz) if turn % 2 else chance.integers(0, 50, graph.nnz) + 0.0
        )
        if turn % 3 == 2:
            changed.data[chance.integers(0, graph.nnz, 30)] = np.inf
        net = first.with_weights(changed.data)
        if turn == 11:
            first.close()
            gc.collect()
        wanted = dijkstra(changed, indices=sources)[:, targets]
        assert_allclose(net.solve(sources=sources, targets=targets).matrix, wanted, rtol=1e-12)
        routes = net.routes([(a, b) for a in sources[:20] for b in targets[:10]])
        totals = [changed.data[r.edges].sum() if r.path else np.inf for r in routes]
        assert_allclose(totals, wanted[:20, :10].ravel(), rtol=1e-12)


def test_a_route_among_zeros_is_the_one_of_the_predecessors():
    graph = social(3000, 15)
    graph.data = np.random.default_rng(16).integers(0, 2, graph.nnz).astype(float)
    sources = list(range(5, 3000, 150))
    before = apsp.shortest_path(graph, "D", False, True, indices=sources)[1]
    with apsp.prepare(graph, directed=False) as net:
        for row, source in enumerate(sources):
            for target in range(row, 3000, 400):
                path = net.route(source, target).path
                assert path[:-1] == before[row, path[1:]].tolist()
                assert path[-1:] == [target]


@pytest.mark.parametrize("kind", [*KINDS, "tenths", "thirds", "narrow"])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("more", [{}, {"limit": 2.3}, {"unweighted": True}, {"min_only": True}])
def test_a_few_searches_of_a_matrix_are_the_solvers(kind, directed, more):
    graph = grid(20, 17, kind if kind in KINDS else "whole")
    graph.data /= {"tenths": 10, "thirds": 3}.get(kind, 1)
    if kind == "narrow":
        graph = graph.astype(np.float32)
    asked = {"indices": [5, 390, 5], "return_predecessors": True, **more}
    quick = apsp.dijkstra(graph, directed, **asked)
    solved = apsp.dijkstra(graph, directed, kernel="dijkstra", **asked)
    assert_array_equal(quick[0], solved[0])
    for got, wanted in zip(quick[1:], solved[1:], strict=True):
        assert_array_equal(got, wanted)
