"""Loads on the real graphs in ../shared, if that is present, against igraph's and published ones.

igraph bars no zone, takes no zero weight, counts parallel edges as routes, and ties on doubles. So
it is given the lightest of parallel edges, with decimals scaled to integers and zeros made small.
"""

import csv
import os
import random
from pathlib import Path

import igraph
import numpy as np
import pytest

import apsp

GRAPHS = Path(os.environ.get("APSP_GRAPHS", Path(__file__).resolve().parents[3] / "shared/graphs"))
ARCS_SEARCHED = 300_000  # in each graph, which sets the number of sources
# Their routes differ by less than igraph's part in 10^10, so both sides get rounded weights.
TOO_FINE = ("Anaheim", "bejaia", "berlin")


def listed_graphs():
    """Each file once, with its flags as keywords."""
    if not (GRAPHS / "expected.tsv").exists():
        return []
    found = {}
    with open(GRAPHS / "expected.tsv") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            flags = (flag.split() for flag in row["args"].split("--")[1:])
            keywords = {name.replace("-", "_"): [*value, True][0] for name, *value in flags}
            if keywords.pop("undirected", False):
                keywords["directed"] = False
            if ".tntp" in row["file"]:
                keywords = {"through_zones": True}
            if row["probes"] != "negative_cycle":
                found[row["file"]] = keywords
    return [pytest.param(*item, id=item[0]) for item in found.items()]


def listed_ways(net):
    """Each edge's ends and its weight each way, from the network's pickle; and `directed`."""
    words = np.frombuffer(net.__getstate__()["graph"], np.int64)
    directed, whole, edges = words[6], words[9], words[11:].reshape(-1, 4)
    ends, ways = np.stack([edges[:, 0] & 0xFFFFFFFF, edges[:, 0] >> 32]), edges[:, 1:3].T.copy()
    closed = ways == np.iinfo(np.int64).min
    return ends, np.where(closed, np.inf, ways if whole else ways.view(np.float64)), directed


def lightest_arcs(ends, ways):
    """Each pair of a tail and a head as one integer, and its weight."""
    tails, heads, weights = ends.ravel(), ends[::-1].ravel(), ways.ravel()
    kept = np.flatnonzero(np.isfinite(weights) & (tails != heads))
    kept = kept[np.argsort(weights[kept])]
    pairs, first = np.unique((tails << 32 | heads)[kept], return_index=True)
    return pairs, weights[kept][first]


def for_igraph(weights):
    """igraph ties sums that agree to a part in 10^10, so a zero must stay larger than that."""
    for places in range(10):
        if (weights.round(places) == weights).all():
            units = (weights * 10**places).round()
            return np.maximum(units * (1 + min((units == 0).sum(), 500)), 1)
    return weights


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("name", "keywords"), listed_graphs())
def test_betweenness_is_igraphs(name, keywords):
    net = apsp.prepare(GRAPHS / name, **keywords)
    ends, ways, directed = listed_ways(net)
    if name.startswith(TOO_FINE):
        ways = ways.round(3)
        net = net.with_weights(*ways)
    pairs, weights = lightest_arcs(ends, ways)
    n = len(net.labels)
    sources = random.Random(1).sample(range(n), min(n, 1 + ARCS_SEARCHED // len(pairs)))
    found = net.betweenness(sources=[net.labels[source] for source in sources])

    peer = igraph.Graph(n, np.stack([pairs >> 32, pairs & 0xFFFFFFFF], 1).tolist(), directed=True)
    asked = {"weights": for_igraph(weights).tolist(), "sources": sources}
    divisor = 1 if directed else 2
    right = np.array(peer.betweenness(**asked)) / divisor
    np.testing.assert_allclose(found.vertices, right, rtol=1e-8, atol=1e-6)

    def by_unordered_pair(tails, heads, loads):
        keys = np.minimum(tails, heads) << 32 | np.maximum(tails, heads)
        return np.bincount(
            np.unique(keys[tails != heads], return_inverse=True)[1], loads[tails != heads]
        )

    right = np.array(peer.edge_betweenness(**asked)) / divisor
    np.testing.assert_allclose(
        by_unordered_pair(*ends, found.edges),
        by_unordered_pair(pairs >> 32, pairs & 0xFFFFFFFF, right),
        rtol=1e-8,
        atol=1e-6,
    )
