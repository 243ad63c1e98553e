"""Every call that a release accepted is still accepted, and means the same."""

from inspect import Parameter, isfunction, signature
from operator import attrgetter
from pathlib import Path

import pytest
import released

import apsp

FUNCTIONS = [name for name, value in vars(released).items() if isfunction(value)] + [
    f"Distances.{name}" for name, value in vars(released.Distances).items() if isfunction(value)
]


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
    skim = apsp.load(Path(__file__).parents[1] / "fixtures" / "version1-skim.bin")
    assert (skim.sources, skim.targets) == (("a", "c"), ("a", "b", "c", "d"))
    assert skim.matrix.tolist() == [[0, 10, 30, 65535], [65535, 65535, 0, 3]]
