"""Every call that a release accepted is still accepted, and means the same."""

import pickle
from inspect import Parameter, isclass, isfunction, signature
from operator import attrgetter
from pathlib import Path

import networkx
import pandas
import pytest
import released
from numpy.testing import assert_equal

import apsp

FIXTURES = Path(__file__).parents[1] / "fixtures"
FUNCTIONS = [name for name, value in vars(released).items() if isfunction(value)] + [
    f"{owner}.{name}"
    for owner, members in vars(released).items()
    if isclass(members)
    for name, value in vars(members).items()
    if isfunction(value)
]
ROADS = pandas.DataFrame(
    [("a", "b", 1, 10), ("b", "c", 2, 20), ("a", "c", 5, 1), ("c", "d", 1, 3), ("d", "c", 2, 3)],
    columns=["source", "target", "weight", "miles"],
)
ARGUMENTS = {
    "flows": [{("a", "d"): 2.5}],
    "route": ["a", "d"],
    "routes": [[("a", "d"), ("d", "a")]],
    "skims": [["miles"]],
    "within": [3],
}


def released_objects():
    """What the fixture's pickle holds."""
    net = apsp.prepare(ROADS)
    graph = networkx.from_pandas_edgelist(ROADS, edge_attr=True, create_using=networkx.DiGraph)
    return {
        "Betweenness": net.betweenness(),
        "Distances": net.solve(),
        "Flows": net.flows(*ARGUMENTS["flows"]),
        "Network": apsp.prepare(graph, cutoff=3),
        "Network of a table": net,
        "Route": net.route(*ARGUMENTS["route"]),
        "Routes": net.routes(*ARGUMENTS["routes"]),
        "Statistics": net.stats(harmonic=True, histogram=2, opportunities={"d": 5}),
    }


def reweighted_network():
    """What the pickle of 0.3.0 holds."""
    graph = networkx.from_pandas_edgelist(ROADS[:4], edge_attr=True)
    return apsp.prepare(graph, cutoff=9).with_weights([4, 6, 1.5, 2], reverse=[1, 8, 3, 7])


@pytest.fixture(scope="module")
def then():
    return pickle.loads((FIXTURES / "pickle-0.2.0.pkl").read_bytes())


@pytest.fixture(scope="module")
def now():
    return released_objects()


def test_public_names():
    assert set(released.__all__) <= set(apsp.__all__) & set(dir(apsp))
    assert issubclass(apsp.NegativeCycleError, released.NegativeCycleError)
    assert isinstance(apsp.__version__, str)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_signature(name):
    then, now = (signature(attrgetter(name)(module)).parameters for module in (released, apsp))
    for position, old in enumerate(then.values()):
        assert old.name in now
        new = now[old.name]
        assert new.kind in (old.kind, Parameter.POSITIONAL_OR_KEYWORD)
        assert old.kind == Parameter.KEYWORD_ONLY or list(now).index(old.name) == position
        assert old.default is Parameter.empty or new.default == old.default
    for new in (now[added] for added in now.keys() - then.keys()):
        variadic = new.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        assert variadic or new.default is not Parameter.empty


def test_a_released_result_loads():
    skim = apsp.load(FIXTURES / "version1-skim.bin")
    assert (skim.sources, skim.targets) == (("a", "c"), ("a", "b", "c", "d"))
    assert skim.matrix.tolist() == [[0, 10, 30, 65535], [65535, 65535, 0, 3]]


@pytest.mark.parametrize("name", released.KEYWORDS)
def test_keywords(name):
    arguments, keywords = ARGUMENTS.get(name, []), released.KEYWORDS[name]
    net = apsp.prepare(ROADS, **released.READING, **released.KEYWORDS["solve"])
    alone = getattr(apsp, name)(ROADS, *arguments, **released.READING, **keywords)
    assert type(getattr(net, name)(*arguments, **keywords)) is type(alone)


@pytest.mark.parametrize("name", released.ATTRIBUTES)
def test_a_released_pickle_has_every_attribute(name, then, now):
    assert type(then[name]) is getattr(apsp, name)
    for attribute in released.ATTRIBUTES[name]:
        assert_equal(getattr(then[name], attribute), getattr(now[name], attribute), attribute)
    for attribute in released.SUMMARY if name in ("Betweenness", "Flows", "Statistics") else ():
        assert hasattr(then[name], attribute)
        assert hasattr(now[name], attribute)


@pytest.mark.parametrize(
    "name", ["Betweenness", "Distances", "Flows", "Route", "Routes", "Statistics"]
)
def test_a_released_answer_makes_its_table(name, then, now):
    pandas.testing.assert_frame_equal(then[name].to_pandas(), now[name].to_pandas())


@pytest.mark.parametrize("name", ["Network", "Network of a table"])
def test_a_released_network_answers(name, then, now):
    def answers(net):
        return [
            net.solve().matrix,
            net.route("a", "c").edges,
            net.betweenness().edges,
            net.flows({("a", "c"): 2}).flow,
            net.with_weights([1] * len(ROADS)).solve().matrix,
        ]

    assert_equal(answers(then[name]), answers(now[name]))


def test_a_released_network_keeps_its_columns(then):
    """A table's copy is pandas' own pickle, which only some of its versions open."""
    assert then["Network"].skims(["miles"])["miles"]["a", "c"] == 30


def test_a_released_network_keeps_its_new_weights():
    def answers(net):
        return [
            net.labels,
            net.solve().matrix,
            net.betweenness().edges,
            {name: skim.matrix for name, skim in net.skims(["weight", "miles"]).items()},
            net.with_weights([1] * 4, reverse=[2] * 4).solve().matrix,
        ]

    stored = pickle.loads((FIXTURES / "pickle-0.3.0.pkl").read_bytes())
    assert (stored.solve()["a", "c"], stored.solve()["c", "a"]) == (5.5, 4)
    assert_equal(answers(stored), answers(reweighted_network()))
