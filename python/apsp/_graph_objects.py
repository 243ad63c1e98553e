"""The graphs of NetworkX and python-igraph, neither of which is imported here."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._amounts import as_decimals
from ._options import Options, switch, text

NUMBER_TYPES = (Real, Decimal, np.bool_)
LEAST_LONG_INTEGER = 2.0**53


class EdgeList(NamedTuple):
    labels: tuple[Hashable, ...]
    directed: bool
    ends: NDArray[np.int64]  # a row for each edge
    attribute: Callable[[Hashable], list[Any]]  # a value for each edge; None where it has none
    attribute_names: Callable[[], Iterable[Hashable]]
    unused: None  # stored pickles hold the fields by position
    usual_weight: int | None  # of an edge without one, by its library's convention


def as_ends(pairs: list[tuple[int, int]]) -> NDArray[np.int64]:
    return np.array(pairs, np.int64).reshape(-1, 2)


def networkx_edges(graph: Any) -> EdgeList:
    vertex = {label: number for number, label in enumerate(graph)}
    edges = list(graph.edges(data=True))
    return EdgeList(
        labels=tuple(vertex),
        directed=graph.is_directed(),
        ends=as_ends([(vertex[tail], vertex[head]) for tail, head, _ in edges]),
        attribute=lambda name: [attributes.get(name) for _, _, attributes in edges],
        attribute_names=lambda: dict.fromkeys(name for _, _, held in edges for name in held),
        unused=None,
        usual_weight=1,
    )


def igraph_edges(graph: Any) -> EdgeList:
    labels = tuple(graph.vs["name"] if "name" in graph.vs.attributes() else range(graph.vcount()))
    for label, count in Counter(labels).items():
        if count > 1:
            raise ValueError(f"{count} vertices have the name {label!r}")
    return EdgeList(
        labels=labels,
        directed=graph.is_directed(),
        ends=as_ends(graph.get_edgelist()),
        attribute=lambda name: (
            graph.es[name] if name in graph.es.attributes() else [None] * graph.ecount()
        ),
        attribute_names=graph.es.attributes,
        unused=None,
        usual_weight=None,
    )


def edge_list(graph: object) -> EdgeList:
    if isinstance(graph, EdgeList):
        return graph
    for module, edges_of in (("networkx", networkx_edges), ("igraph", igraph_edges)):
        if isinstance(graph, getattr(sys.modules.get(module), "Graph", ())):
            return edges_of(graph)
    raise TypeError(
        "expected a path, a table of pandas, Polars or Arrow, a matrix of NumPy or SciPy, or a"
        f" graph of NetworkX or igraph, not {type(graph).__name__}"
    )


def may_be_number(value: object) -> bool:
    """Durations count, and text with a digit, so that "5 km" is refused and not passed over."""
    if isinstance(value, str | timedelta):
        return re.search("[0-9]", str(value)) is not None
    return isinstance(value, NUMBER_TYPES) and value == value  # igraph fills gaps with NaN


def number_in(text: str) -> Any:
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text


class NumericAttributes(dict[Hashable, list[Any]]):
    """Those attributes that hold a number on some edge."""

    def __missing__(self, name: Hashable) -> NoReturn:
        known = ", ".join(sorted(map(repr, self))) or "none"
        raise ValueError(f"no edge has a number in the attribute {name!r}; those that do: {known}")


def copy_of_edges(graph: object) -> EdgeList:
    """The numbers of a graph, which later changes to it leave alone."""
    edges = edge_list(graph)
    columns = ((name, edges.attribute(name)) for name in edges.attribute_names())
    kept = NumericAttributes(each for each in columns if any(map(may_be_number, each[1])))
    return edges._replace(attribute=kept.__getitem__, attribute_names=kept.keys)


def costs(edges: EdgeList, name: Hashable, default: int | None, least: float) -> NDArray[Any]:
    def refuse(edge: int, expected: str) -> NoReturn:
        tail, head = (edges.labels[vertex] for vertex in edges.ends[edge])
        raise ValueError(
            f"the {name!r} of the edge from {tail!r} to {head!r} is {values[edge]!r},"
            f" not {expected}"
        )

    values = edges.attribute(name)
    if values and all(value is None for value in values):
        raise ValueError(f"no edge has the attribute {name!r}")
    values = [default if value is None else value for value in values]
    if any(issubclass(kind, str) for kind in set(map(type, values))):
        values = [number_in(value) if isinstance(value, str) else value for value in values]
    odd_types = {kind for kind in set(map(type, values)) if not issubclass(kind, NUMBER_TYPES)}
    if odd_types:
        refuse(next(at for at, value in enumerate(values) if type(value) in odd_types), "a number")
    numbers = as_weights(values, name)
    for edge in np.flatnonzero(~(numbers >= least))[:1]:
        refuse(edge, "a cost of 0 or more" if least == 0 else "a weight; write inf for no edge")
    return numbers


def as_weights(values: list[Any], name: Hashable) -> NDArray[Any]:
    """NumPy alone would round long integers that stand beside a 1.0, and they would look exact."""
    reals = as_decimals(values, f"the values of {name!r}")
    long_ones = [values[edge] for edge in np.flatnonzero(abs(reals) >= LEAST_LONG_INTEGER)]
    if (
        not any(isinstance(value, Integral) for value in long_ones)
        or (reals != reals.round()).any()
    ):
        return reals
    try:
        return np.array([int(value) for value in values], np.int64)
    except OverflowError:
        raise ValueError(
            f"the attribute {name!r} has integers from 2^53, which are exact only if every value"
            " fits int64; remove any infinite edge, or give floats to accept rounding"
        ) from None


def choose_weight(
    edges: EdgeList, keywords: Mapping[str, Any], options: Options
) -> Hashable | None:
    """The attribute `weight`; or else the library's choice among those that are no further cost."""
    if any(value is not None for value in edges.attribute("weight")):
        return "weight"
    facts: dict[Hashable, Any] = {}
    for name in edges.attribute_names():
        values = edges.attribute(name)
        if (number := next(filter(may_be_number, values), None)) is not None:
            facts[name] = str(name), str(number), type(None) in set(map(type, values))
    along = facts.pop(keywords.get("along"), [None])[0]
    skims = tuple(facts.pop(name)[0] for name in keywords.get("skims", ()) if name in facts)
    place = _native.choose_weight((*facts.values(),), {**options, "along": along, "skims": skims})
    return list(facts)[place] if place >= 0 else None


def graph_from_object(
    graph: object, keywords: Mapping[str, Any], options: Options
) -> tuple[_native.Graph, tuple[Hashable, ...], Hashable | None]:
    """The library's graph, the label of each vertex, and the weight's attribute."""
    directed, weight, unweighted, along = map(
        keywords.get, ("directed", "weight", "unweighted", "along")
    )
    edges, skims = edge_list(graph), keywords.get("skims", ())
    if directed and not edges.directed:
        raise ValueError("an undirected graph's edges have no direction for directed=True to use")
    if unweighted and weight is not None:
        raise ValueError("give weight or unweighted, not both")
    if weight is None and not unweighted:
        weight = choose_weight(edges, keywords, options)
    tails, heads = edges.ends.T.copy()
    options = {**options, "negatives": text(keywords.get("negatives"))}
    made = _native.graph_from_edges(
        len(edges.labels),
        tails,
        heads,
        None if weight is None else costs(edges, weight, edges.usual_weight, -sys.float_info.max),
        None if along is None else costs(edges, along, None, 0),
        tuple(costs(edges, name, None, 0) for name in skims),
        {**options, "undirected": switch(not (edges.directed if directed is None else directed))},
    )
    _native.check_weight(made, str(weight), options)
    return made, edges.labels, weight
