"""Python's keywords keep to the library's table of options."""

import inspect

import apsp
from apsp._keywords import LISTS, OPTIONS, Everything

OWN_TO_PYTHON = {*LISTS, "dtype", "output", "progress"}
# `directed=False` stands for the first, and the package decides the others.
WITHOUT_A_KEYWORD = {"undirected", "keep_edges", "curves"}


def test_each_shared_keyword_is_an_option():
    assert set(Everything.__annotations__) - set(OPTIONS) == OWN_TO_PYTHON


def test_each_option_has_a_keyword():
    methods = inspect.getmembers(apsp.Network, inspect.isfunction)
    own = {name for _, method in methods for name in inspect.signature(method).parameters}
    assert set(OPTIONS) - set(Everything.__annotations__) - own == WITHOUT_A_KEYWORD


def test_solve_spells_out_every_shared_keyword():
    assert set(inspect.signature(apsp.solve).parameters) == {"graph", *Everything.__annotations__}
