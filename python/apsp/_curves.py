"""The parameters of congestion and the classes of vehicles, as the library takes them."""

import json
import os
from collections.abc import Callable, Mapping
from itertools import chain
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._graph_objects import EdgeList, costs
from ._inputs import copy_of_weights
from ._options import Options, text

Parameter = str | ArrayLike | None  # a column, a number, or a number for each edge
Classes = Mapping[str, Mapping[str, Any]] | str | os.PathLike[str]
NamedClasses = dict[str, dict[str, Any]]


class Curves(NamedTuple):
    options: Options
    edge_count: int
    arrays: list[NDArray[Any] | None]
    names_columns: bool
    may_need_columns: bool  # a parameter that is not given may have a column of its usual name


def load_classes(given: Classes) -> NamedClasses:
    """A copy. The trips that a JSON file names are found from its folder."""
    classes = given if isinstance(given, Mapping) else json.loads(Path(given).read_bytes())
    if not (isinstance(classes, Mapping) and classes) or not all(
        isinstance(name, str) and isinstance(own, Mapping) and "trips" in own
        for name, own in classes.items()
    ):
        raise ValueError('classes must give each name its trips, as {"car": {"trips": cars}}')
    if isinstance(given, Mapping):
        return {name: dict(own) for name, own in classes.items()}
    folder = Path(given).parent
    return {name: {**own, "trips": folder / own["trips"]} for name, own in classes.items()}


def with_attributes(
    given: Mapping[str, Any], classes: NamedClasses, edges: EdgeList
) -> dict[str, Any]:
    """With arrays in place of the attributes of a graph object that are named, or implied.

    The classes' attributes are replaced where they stand.
    """

    def total(factors: Mapping[str, float]) -> Any:
        parts = [factor * costs(edges, column, None, 0) for column, factor in factors.items()]
        return sum(parts) if parts else None

    found = dict(given)
    shared = found["cost"] if isinstance(found["cost"], Mapping) else {}
    if isinstance(found["cost"], Mapping):
        found["cost"] = None if classes else total(shared)
    for own in classes.values():
        if (cost := own.get("cost")) is None or isinstance(cost, Mapping):
            own["cost"] = total({**shared, **(cost or {})})
        elif shared:
            own["cost"] = np.add(cost, total(shared))
        if isinstance(own.get("closed"), str):
            own["closed"] = costs(edges, own["closed"], 0, 0)
    for name in "capacity", "alpha", "beta":
        if isinstance(found[name], str):
            found[name] = costs(edges, found[name], None, 0)
        elif found[name] is None and name in edges.attribute_names():
            found[name] = costs(edges, name, None, 0)
    return found


def take_class_costs(own: dict[str, Any], edge_index: Callable[[int], Any]) -> list[NDArray[Any]]:
    """Takes out of a class what JSON cannot hold; gives its arrays as costs."""
    arrays = []
    for name, value in list(own.items()):
        if value is None:
            del own[name]
        elif name == "cost" and isinstance(value, Mapping):
            own[name] = dict(value)
        elif name in ("cost", "closed") and not isinstance(value, str):
            array = copy_of_weights(own.pop(name), name, edge_index)
            arrays.append(array if name == "cost" else np.where(array > 0, np.inf, 0))
    return arrays


def take_curves(
    given: Mapping[str, Any], classes: NamedClasses, edge_index: Callable[[int], Any]
) -> Curves:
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
            options[name] = None if name == "cost" else "0"  # so that no column is read for it
    by_class = [take_class_costs(own, edge_index) for own in classes.values()]
    counts = {len(array) for array in chain(arrays, *by_class) if array is not None}
    if len(counts) > 1:
        raise ValueError("each array of the curves must have one number for each edge")
    count = max(counts, default=0)
    class_costs = [sum(own, np.zeros(count)) for own in by_class]
    arrays.append(np.concatenate(class_costs) if any(by_class) else None)
    options["classes"] = json.dumps(classes, default=float) if classes else None
    named = (
        bool(options.get("cost"))
        or any(isinstance(value, str) for value in given.values())
        or any(own.get("cost") or own.get("closed") for own in classes.values())
    )
    implied = any(value is None for name, value in given.items() if name != "cost")
    return Curves(options, count, arrays, named, named or implied)
