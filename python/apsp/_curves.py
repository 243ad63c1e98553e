"""The parameters of congestion, as the library takes them."""

from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NamedTuple

from numpy.typing import ArrayLike, NDArray

from ._graph_objects import EdgeList, costs
from ._inputs import copy_of_weights
from ._options import Options, text

Parameter = str | ArrayLike | None  # a column, a number, or a number for each edge


class Curves(NamedTuple):
    options: Options
    arrays: list[NDArray[Any] | None]
    names_columns: bool
    may_need_columns: bool  # a parameter that is not given may have a column of its usual name


def with_attributes(given: Mapping[str, Any], edges: EdgeList) -> dict[str, Any]:
    """With arrays in place of the attributes of a graph object that are named, or implied."""
    found = dict(given)
    for name, value in given.items():
        if name == "cost" and isinstance(value, Mapping):
            parts = [factor * costs(edges, column, None, 0) for column, factor in value.items()]
            found[name] = sum(parts) if parts else None
        elif isinstance(value, str):
            found[name] = costs(edges, value, None, 0)
        elif value is None and name != "cost" and name in edges.attribute_names():
            found[name] = costs(edges, name, None, 0)
    return found


def take_curves(given: Mapping[str, Any], edge_index: Callable[[int], Any]) -> Curves:
    """`given` has the capacity, alpha, beta and cost, in that order."""
    options: Options = {}
    arrays: list[NDArray[Any] | None] = [None] * len(given)
    for place, (name, value) in enumerate(given.items()):
        if name == "cost" and isinstance(value, Mapping):
            options[name] = ",".join(f"{column}={by}" for column, by in value.items()) or None
        elif name != "cost" and isinstance(value, str | Real):
            options[name] = text(value)
        elif value is not None:
            arrays[place] = copy_of_weights(value, name, edge_index)
    if len({len(array) for array in arrays if array is not None}) > 1:
        raise ValueError("each array of the curves must have one number for each edge")
    named = bool(options.get("cost")) or any(isinstance(value, str) for value in given.values())
    implied = any(value is None for name, value in given.items() if name != "cost")
    return Curves(options, arrays, named, named or implied)
