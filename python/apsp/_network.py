"""A graph that is read once, and asked many questions."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from . import _native
from ._amounts import Amounts, amounts_by_vertex
from ._answers import ROUTE_ATTRIBUTES, Diameter, Nearest, Route, Routes, Statistics
from ._compact import CompactDistances, from_bytes, load
from ._curves import Classes, Parameter, load_classes, take_curves, with_attributes
from ._distances import Distances
from ._files import has_members, opened
from ._graph_objects import EdgeList
from ._inputs import Input, NewWeights, copy_of_weights, take_input, with_labels
from ._keywords import (
    LISTS,
    Asking,
    Assigning,
    Blocking,
    Everything,
    Measuring,
    Pairing,
    Reading,
    Routing,
    Solving,
    check_keywords,
    options_of,
    reporting,
)
from ._labels import Places, check_pairing
from ._loads import Assignment, Betweenness, Flows, edge_numbers, trips_by_pair
from ._messages import reworded, warn
from ._options import DTYPES, TYPE_CODES, Options, result_dtype, switch
from ._skims import Columns, Origin, distinct_columns
from ._snapping import Coordinates, Snapper, coordinates_of_array, coordinates_of_table
from ._tables import Role, is_pandas, is_table, series_as_frame, table_of
from ._trips import Trips, take_trips

if TYPE_CHECKING:
    from typing_extensions import Unpack

BLOCK_BYTES = 64 << 20
PLAIN_INTEGER = re.compile("0|-?[1-9][0-9]*")
NEW_WEIGHT = "new_weight"
Selection = tuple[NDArray[np.int64], tuple[Hashable, ...]]  # vertices, and their labels


class Question:
    """One question's graph, keywords and options, and the warnings that it has raised."""

    def __init__(self, given: Input, keywords: Mapping[str, Any]) -> None:
        self.graph = given.graph
        self.keywords = keywords
        self.options = options_of(keywords)
        self.rows = self.columns = given.labels
        self.warnings: list[str] = []
        self.trips: list[object] = []  # a sheet's temporary file lasts only while this is held
        self.answer: _native.Answer | None = None
        self.started = time.perf_counter()

    def running(self) -> AbstractContextManager[Options]:
        options: Options = {**self.options, "progress": None, "warn": listener(self.warnings)}
        progress = self.keywords.get("progress")
        return nullcontext(options) if progress is None else with_progress(options, progress)

    def vertices(self, name: str) -> NDArray[np.int64]:
        """The "sources" or the "targets"."""
        listed = self.options.get(name)
        count = _native.vertex_count(self.graph)
        return listed if isinstance(listed, np.ndarray) else np.arange(count, dtype=np.int64)

    def dtype(self, options: Options, of_pairs: bool = False) -> np.dtype[Any]:
        if (named := self.keywords.get("dtype")) is not None:
            return result_dtype(named)
        return DTYPES[_native.auto_type(self.graph, options, of_pairs)]

    def skims(self, names: list[Hashable]) -> dict[Hashable, Distances]:
        """By the names of the distances and of each of the graph's skims."""
        named = self.keywords.get("dtype")
        code = 0 if named is None else TYPE_CODES[result_dtype(named)]
        codes = np.full(len(names), code, np.int32)
        with self.running() as options:
            if named is None:
                _native.skim_types(self.graph, options, codes)
            shape = len(self.rows), len(self.columns)
            matrices = tuple(np.empty(shape, DTYPES[each]) for each in codes.tolist())
            _native.skims(self.graph, options, code, matrices)
        return {
            name: Distances(matrix, self.rows, self.columns)
            for name, matrix in zip(names, matrices, strict=True)
        }


@contextmanager
def with_progress(options: Options, progress: Any) -> Iterator[Options]:
    with reporting(progress) as options["progress"]:
        yield options


def listable(labels: Any) -> Any:
    """Labels as a table that the library reads, or else as Python's own objects."""
    labels = labels if isinstance(labels, str) else opened(labels, {})
    return labels.to_pylist() if hasattr(labels, "to_pylist") else labels


def listener(heard: list[str]) -> Any:
    def hear(message: str) -> None:
        heard.append(reworded(message))
        warn(message)

    return hear


class Network:
    """A graph, and what its questions have learnt so far; `apsp.prepare` makes one.

    Threads may share it, and their questions take turns. It pickles as its graph.
    """

    def __init__(
        self,
        graph: object,
        keywords: Mapping[str, Any],
        lasting: bool,
        routed: bool,
        skims: Columns = (),
    ) -> None:
        check_keywords(keywords, Solving if isinstance(graph, Network) else Everything)
        self._defaults: dict[str, Any] = {}
        self._input: Input | None
        self._origin: Origin | None = None
        self._new_weights: NewWeights | None = None
        if isinstance(graph, Network):
            self.__dict__.update(
                graph.__dict__, _input=graph._open(), _defaults=dict(graph._defaults)
            )
            for cached in "_usual_options", "_usual_distance", "_usual_route", "_snappers":
                self.__dict__.pop(cached, None)
        else:
            started = time.perf_counter()
            self._warnings: list[str] = []
            reading = {name: v for name, v in keywords.items() if name in Reading.__annotations__}
            for name in "through_zones", "member", "encoding":
                reading[name] = keywords.get(name)
            options: Options = {"keep-edges": switch(routed), "warn": listener(self._warnings)}
            with reporting(keywords.get("progress")) as options["progress"]:
                options.update(options_of(keywords))
                self._input = take_input(
                    graph, {**reading, "skims": skims} if skims else reading, options, lasting
                )
            if lasting and routed:
                self._origin = Origin(graph, reading, self._input)
            _native.prepare(self._input.graph)
            self._read_seconds = time.perf_counter() - started
        self._default_lists: dict[str, Selection] = {}
        for name, value in keywords.items():
            if name == "member" and has_members(graph):
                continue  # it named the graph
            if name not in Reading.__annotations__:
                value = listable(value) if name in LISTS else value
                listed = name in LISTS and isinstance(value, Iterable) and not is_table(value)
                self._defaults[name] = tuple(value) if listed else value

    def _open(self) -> Input:
        given = self._input
        if given is None:
            raise ValueError("the network is closed")
        return given

    @property
    def labels(self) -> tuple[Hashable, ...]:
        """In the vertices' order."""
        return self._open().labels

    def close(self) -> None:
        """Frees the memory, on the GPU too, once any running question has ended."""
        self._input = self._origin = self._new_weights = None
        for cached in (
            "_vertices",
            "_zones",
            "_label_array",
            "_usual_options",
            "_usual_distance",
            "_usual_route",
            "_snappers",
        ):
            self.__dict__.pop(cached, None)

    def __enter__(self) -> Network:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        given = self._input
        return f"<apsp.Network: {f'{len(given.labels)} vertices' if given else 'closed'}>"

    def __getstate__(self) -> dict[str, Any]:
        """New weights go beside the graph as it was read, under a key that version 0.2 cannot
        take for the present graph."""
        new = self._new_weights
        given = new.first if new else self._open()
        return {
            "first_graph" if new else "graph": _native.pack(given.graph),
            "new_weights": (new.forward, new.reverse) if new else None,
            "labels": given.labels,
            "is_dense": given.is_dense,
            "coordinates": given.coordinates and tuple(given.coordinates),
            "keywords": {name: v for name, v in self._defaults.items() if name != "progress"},
            "warnings": self._warnings,
            "origin": self._origin,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        new = state.get("new_weights")
        graph = _native.unpack(np.frombuffer(state["first_graph" if new else "graph"], np.int64))
        self._input = with_labels(graph, state["labels"], state["is_dense"])
        if placed := state.get("coordinates"):
            self._input = self._input._replace(coordinates=Coordinates(*placed))
        self._defaults, self._warnings = state["keywords"], state["warnings"]
        self._read_seconds, self._default_lists = 0.0, {}
        self._origin, self._new_weights = state.get("origin"), None
        _native.prepare(graph)
        if new:
            self._new_weights = NewWeights(self._input, *new)
            self._input = self._new_weights.given_to(self._input, {"warn": lambda message: None})

    @cached_property
    def _vertices(self) -> Places:
        return Places(self.labels)

    @cached_property
    def _zones(self) -> Places:
        """Where the vertices are labelled by integers, so are zones whose ids are integers."""
        first, texts = _native.zones(self._open().graph)
        if not first:
            return Places(self.labels[: len(texts)])
        if isinstance(self.labels[0], int) and all(map(PLAIN_INTEGER.fullmatch, texts)):
            return Places(tuple(map(int, texts)), first)
        return Places(texts, first)

    @property
    def _places(self) -> Places:
        """What trips and opportunities belong to."""
        return self._zones if self._zones.first else self._vertices

    @cached_property
    def _label_array(self) -> NDArray[Any]:
        return np.fromiter(self.labels, object, len(self.labels))

    def _select(self, question: Question, name: str, wanted: Any, places: Places) -> Selection:
        wanted = listable(wanted)
        if isinstance(wanted, str) and wanted == "zones":
            if not (places := self._zones).labels:
                raise ValueError(f"{name}: only a TNTP file or a table of nodes gives zones")
            return places.first + np.arange(len(places.labels), dtype=np.int64), places.labels
        if is_table(wanted) and not isinstance(wanted, str):
            role = Role.PLACES if places.first else Role.VERTICES
            read = np.frombuffer(self._read_table(question, role, wanted), np.uint32)
            places = self._zones if read[0] >= len(self.labels) else self._vertices
            positions = (read - places.first).tolist()
        else:
            positions = places.positions(name, wanted)
        labels = tuple([places.labels[position] for position in positions])
        return places.first + np.array(positions, np.int64), labels

    def _ask(
        self, keywords: Mapping[str, Any], allowed: type, of_places: tuple[str, ...] = ()
    ) -> Question:
        """The lists named in `of_places` hold what trips or opportunities belong to."""
        check_keywords(keywords, allowed)
        question = Question(self._open(), {**self._defaults, **keywords})
        zoned = bool(of_places and self._zones.first)
        for name in LISTS:
            wanted = question.keywords.get(name)
            if wanted is None and zoned and name != "no_through":
                wanted = "zones"
            if wanted is None or name not in allowed.__annotations__:
                continue
            if name in keywords or zoned:
                places = self._places if name in of_places else self._vertices
                vertices, labels = self._select(question, name, wanted, places)
            else:
                if name not in self._default_lists:
                    self._default_lists[name] = self._select(question, name, wanted, self._vertices)
                vertices, labels = self._default_lists[name]
            question.options[name.replace("_", "-")] = vertices
            if name == "sources":
                question.rows = labels
            if name == "targets":
                question.columns = labels
        return question

    def _read_table(
        self, question: Question, role: Role, given: object, amount: Hashable | None = None
    ) -> bytes:
        with question.running() as options:
            table = table_of(given, self._open().text_fault, options, amount)
            return _native.read_table(question.graph, role, table, options)

    def _answer(
        self, name: str, question: Question, trips: tuple[Trips, ...] = (), *more: Any
    ) -> list[dict[str, Any]]:
        """Asks the question of this command. Gives its figures, and then each table's columns."""
        with question.running() as options:
            question.answer, summary, *tables = _native.ask(
                name, question.graph, options, trips, *more
            )
        figures = json.loads(summary)
        total = self._read_seconds + time.perf_counter() - question.started
        figures["seconds"].update(read=self._read_seconds, total=total)
        figures["warnings"] = self._warnings + question.warnings
        return [figures] + [
            {column: np.frombuffer(cells, dtype) for column, (dtype, cells) in table.items()}
            for table in tables
        ]

    def _ends(self, edges: Mapping[str, NDArray[Any]]) -> dict[str, Any]:
        return {end: self._label_array.take(edges[end]) for end in ("source", "target")}

    def solve(self, **keywords: Unpack[Solving]) -> Distances:
        """The distances from the sources to the targets, which may repeat.

        >>> net.solve(sources=["York", "York"], targets=["Hull"]).matrix.tolist()
        [[60.0], [60.0]]
        """
        question = self._ask(keywords, Solving)
        output = question.keywords.get("output")
        fault = self._open().text_fault
        if output is not None and fault:
            raise ValueError(f"a result file holds labels as text: {fault}")
        labels, threads = (question.rows, question.columns), question.keywords.get("threads")
        with question.running() as options:
            dtype = question.dtype(options)
            if output is not None:
                path = os.fsencode(output)
                _native.solve_to_file(question.graph, options, TYPE_CODES[dtype], path)
            elif question.keywords.get("compact"):
                stored = _native.solve_compact(question.graph, options, TYPE_CODES[dtype])
                return from_bytes(stored, *labels, threads)
            else:
                matrix = np.empty((len(question.rows), len(question.columns)), dtype)
                _native.solve(question.graph, options, matrix)
                return Distances(matrix, *labels)
        if question.keywords.get("compact"):
            return CompactDistances(_native.open_result(path, False), *labels, threads)
        return Distances(load(output).matrix, *labels)

    def skims(
        self, costs: Iterable[Hashable], /, **keywords: Unpack[Blocking]
    ) -> dict[Hashable, Distances]:
        """The distances, under the weight's name, and the totals of more columns along the routes.

        Each pair has one route: that of least weight, then of least first cost, and so on.
        After `with_weights` the distances are named "new_weight", and the old column is a cost.

        >>> links = roads.assign(miles=[25, 40, 60, 25])
        >>> costs = apsp.prepare(links, weight="minutes").skims(["miles"])
        >>> {name: skim["Leeds", "Hull"] for name, skim in costs.items()}
        {'minutes': 95.0, 'miles': 65.0}
        """
        question, origin = self._ask(keywords, Blocking), self._origin
        if origin is None:
            raise ValueError("this network's pickle holds no columns; prepare the graph again")
        asked, new, name = distinct_columns(costs, None), self._new_weights, origin.name
        if new and origin.keywords.get("along") is None:
            name = NEW_WEIGHT
            if name in asked:
                raise ValueError(f"the new weights' totals are named {name!r}; rename that column")
        columns = distinct_columns(asked, name)
        with question.running() as options:
            skimmed = origin.with_skims(new.first if new else self._open(), columns, options)
            question.graph = (new.given_to(skimmed, options) if new else skimmed).graph
        return question.skims([name, *columns])

    def blocks(
        self, *, rows: int | None = None, **keywords: Unpack[Blocking]
    ) -> Iterator[tuple[int, NDArray[Any]]]:
        """The matrix as (first_row, array), in order: so many `rows` at a time, or else 64 MiB.

        A block is solved when it is asked for, and is the caller's to keep.

        >>> [(first, block.shape) for first, block in net.blocks(rows=2)]
        [(0, (2, 3)), (2, (1, 3))]
        """
        if rows is not None and rows < 1:
            raise ValueError(f"rows must be 1 or more, not {rows}")
        question = self._ask(keywords, Blocking)
        with question.running() as options:
            dtype = question.dtype(options)
        row_bytes = max(1, len(question.columns) * dtype.itemsize)
        return solve_blocks(question, dtype, rows or max(1, BLOCK_BYTES // row_bytes))

    def within(self, cutoff: float, **keywords: Unpack[Pairing]) -> csr_array:
        """The distances up to `cutoff`, as a sparse matrix of the sources by the targets.

        Time and memory follow the pairs kept. A distance of zero is stored; a vertex's to itself
        is too if `sources` or `targets` is given.

        >>> net.within(60).toarray().tolist()
        [[0.0, 35.0, 0.0], [40.0, 0.0, 60.0], [0.0, 0.0, 0.0]]
        """
        check_keywords(keywords, Pairing)
        if cutoff is None:
            raise TypeError("cutoff must be a distance, or inf for all reachable pairs")
        question = self._ask({**keywords, "cutoff": cutoff}, Blocking)
        shape = len(question.rows), len(question.columns)
        keeps_diagonal = "sources" in question.options or "targets" in question.options
        counts = np.zeros(shape[0] + 1, np.int64)
        with question.running() as options:
            dtype = question.dtype(options)
            columns, distances = _native.pairs(
                question.graph,
                options,
                TYPE_CODES[dtype],
                dtype.itemsize,
                keeps_diagonal,
                counts[1:],
            )
        offsets = counts.cumsum(dtype=np.int32 if counts.sum() < 2**31 else np.int64)
        return csr_array(
            (np.frombuffer(distances, dtype), np.frombuffer(columns, np.int32), offsets), shape
        )

    def stats(
        self,
        *,
        harmonic: bool = False,
        histogram: int | None = None,
        reverse: bool = False,
        opportunities: Amounts | None = None,
        amount: Hashable | None = None,
        decay: float | None = None,
        **keywords: Unpack[Asking],
    ) -> Statistics:
        """Diameter, mean distance, and each source's closeness, with no matrix kept.

        `histogram` is the most bins. With `reverse`, the distances run to each source.

        >>> net.stats(reverse=True).to_pandas()["eccentricity"].to_dict()
        {'Leeds': 40, 'York': 35, 'Hull': 95}

        `opportunities` adds `accessibility`: the amounts at the targets in reach, each weighed by
        exp(-decay * distance). It is a file or a DataFrame, whose column `amount` may name; a
        mapping or a Series by label; or an array like `labels`.

        >>> net.stats(opportunities={"York": 10, "Hull": 5}, cutoff=60).accessibility.tolist()
        [10.0, 15.0, 5.0]
        """
        question = self._ask(keywords, Asking, () if opportunities is None else ("targets",))
        opportunities = series_as_frame(opened(opportunities, question.options), 1)
        if is_table(opportunities, amount):
            read = self._read_table(question, Role.AMOUNTS, opportunities, amount)
            question.options["opportunities"] = np.frombuffer(read)
        elif opportunities is not None:
            places = self._places
            find = partial(places.positions, "opportunities")
            amounts = amounts_by_vertex(opportunities, places.labels, find)
            question.options["opportunities"] = np.pad(amounts, (places.first, 0))
        question.options |= options_of(
            {"harmonic": harmonic, "histogram": histogram, "reverse": reverse, "decay": decay}
        )
        figures, columns, _ = self._answer("stats", question)
        columns = {"harmonic": None, "accessibility": None, **columns, "vertex": question.rows}
        return Statistics._of(figures | columns)

    def diameter(self, **keywords: Unpack[Asking]) -> Diameter:
        """The diameter of `stats`, mostly from a few searches, and a pair that lies so far apart.

        >>> net.diameter(cutoff=60).distance
        60
        """
        figures, pair, _ = self._answer("diameter", self._ask(keywords, Asking))
        for end, found in pair.items():
            for vertex in found.tolist():
                places = self._vertices if vertex < len(self.labels) else self._zones
                figures[end] = places.labels[vertex - places.first]
        return Diameter._of(figures, distance=figures.pop("diameter"))

    def nearest(self, k: int = 1, *, reverse: bool = False, **keywords: Unpack[Asking]) -> Nearest:
        """The `k` nearest targets of each source; ties go to the earlier target.

        With `reverse`, the distances run from the targets to each source.

        >>> near = net.nearest(2, targets=["York", "Hull"])
        >>> near.distances.tolist(), near.targets.tolist()
        ([[35.0, 95.0], [0.0, 60.0], [0.0, inf]], [[0, 1], [0, 1], [1, -1]])
        """
        question = self._ask(keywords, Asking)
        question.options |= options_of({"k": k, "reverse": reverse})
        figures, _, cells = self._answer("nearest", question)
        figures |= {name: array.reshape(-1, figures["k"]) for name, array in cells.items()}
        return Nearest._of(figures, source_labels=question.rows, target_labels=question.columns)

    def betweenness(self, **keywords: Unpack[Asking]) -> Betweenness:
        """How many shortest routes from the sources to the targets pass each vertex and edge.

        Tied routes share a pair equally. It is not normalised, and is halved if every edge was
        read as two-way with one weight.

        >>> net.betweenness().to_pandas()["betweenness"].to_dict()
        {'Leeds': 0.0, 'York': 1.0, 'Hull': 0.0}
        """
        figures, vertices, edges = self._answer("betweenness", self._ask(keywords, Asking))
        figures.update(vertices=vertices["betweenness"], edges=edges["betweenness"])
        return Betweenness._of(figures | self._ends(edges), vertex=self.labels)

    def flows(
        self,
        trips: object,
        *,
        amount: Hashable | None = None,
        select_link: int | Iterable[int] | None = None,
        **keywords: Unpack[Asking],
    ) -> Flows:
        """Loads trips onto their shortest routes, which share them equally where they tie.

        `trips` is a file or a DataFrame, whose column `amount` may name; a matrix of the sources by
        the targets, dense or sparse; or a mapping or a Series by (origin, destination).
        `select_link` has the positions of edges, whose users are then given apart.

        >>> net.flows({("Leeds", "Hull"): 10, ("York", "Hull"): 5}).flow.tolist()
        [10.0, 15.0, 0.0, 0.0]
        """
        question = self._ask(keywords, Asking, ("sources", "targets"))
        question.options["select-link"] = edge_numbers(select_link)
        table = self._trips(question, trips, amount, question.options)
        return Flows._of(self._loads(self._answer("flows", question, (table,))))

    def _loads(self, found: list[dict[str, Any]], classes: tuple[str, ...] = ()) -> dict[str, Any]:
        figures, edges, pairs = found
        if pairs:
            labels = self.labels + self._zones.labels
            figures["selected_trips"] = trips_by_pair(pairs, labels, classes)
        return figures | edges | self._ends(edges)

    def _trips(
        self, question: Question, trips: object, amount: Hashable | None, options: Options
    ) -> Trips:
        """A table's column of amounts is named in the `options`."""
        question.trips.append(trips := series_as_frame(opened(trips, options), 2))
        if is_table(trips, amount):
            return Trips(table=table_of(trips, self._open().text_fault, options, amount))
        ends = question.vertices("sources"), question.vertices("targets")
        return take_trips(trips, *ends, partial(self._places.numbers, "trips"))

    def assign(
        self,
        trips: object = None,
        *,
        amount: Hashable | None = None,
        classes: Classes | None = None,
        capacity: Parameter = None,
        alpha: Parameter = None,
        beta: Parameter = None,
        cost: Mapping[str, float] | ArrayLike | None = None,
        gap: float | None = None,
        iterations: int | None = None,
        start: Assignment | None = None,
        select_link: int | Iterable[int] | None = None,
        **keywords: Unpack[Assigning],
    ) -> Assignment:
        """The flows at which no trip gains by changing its route; `trips` is as in `flows`.

        An edge takes weight * (1 + alpha * (flow / capacity) ** beta). Each of the three is a
        number, an array like the edges, or a column's or an attribute's name. `cost` is a fixed
        cost beside the time: an array, or a factor for each of some columns.

        In place of `trips`, `classes` maps each name to its "trips", and perhaps "amount", "pce",
        "cost" and "closed". `start` is an earlier answer for like edges and trips.

        >>> net.assign({("Leeds", "Hull"): 10}, capacity=100, gap=1e-9).converged
        True
        """
        if (trips is None) == (classes is None):
            raise TypeError("give either trips or classes")
        if not (start is None or isinstance(start, Assignment)):
            raise TypeError("start must be what an earlier assign gave")
        question = self._ask(keywords, Assigning, ("sources", "targets"))
        origin, new = self._origin, self._new_weights
        named = {} if classes is None else load_classes(classes)
        tables = [] if named else [self._trips(question, trips, amount, question.options)]
        for own in named.values():
            options = dict(question.options)
            tables.append(
                self._trips(question, own.pop("trips"), own.get("amount", amount), options)
            )
            own["amount"] = options.get("amount")
        given = {"capacity": capacity, "alpha": alpha, "beta": beta, "cost": cost}
        source = origin.held() if origin else None
        if isinstance(source, EdgeList):
            given, source = with_attributes(given, named, source), None
        curves = take_curves(given, named, origin.edge_index if origin else lambda levels: None)
        question.options |= options_of({"gap": gap, "iterations": iterations}) | curves.options
        question.options["select-link"] = edge_numbers(select_link)
        if origin and source is not None and curves.may_need_columns:
            with question.running() as options:
                read = origin.with_curves(new.first if new else self._open(), options)
                question.graph = (new.given_to(read, options) if new else read).graph
        elif curves.names_columns:
            raise ValueError("this graph holds no columns; give numbers or arrays")
        earlier = start and start._answer, curves.edge_count, *curves.arrays
        found = self._loads(self._answer("assign", question, tuple(tables), *earlier), tuple(named))
        zones = "zones" if self._zones.labels else None
        lists = {"sources": zones, "targets": zones, **self._defaults, **keywords}
        skim = partial(self._skims_at, question.answer, lists)
        return Assignment._of(found, classes=tuple(named), _answer=question.answer, _skim=skim)

    def _skims_at(
        self,
        answer: Any,
        lists: Mapping[str, Any],
        of_class: int,
        columns: Columns,
        keywords: Mapping[str, Any],
    ) -> dict[Hashable, Distances]:
        """At an equilibrium, which was found with the sources, targets and bars in `lists`."""
        kept = {name: lists[name] for name in (*LISTS, "through_zones") if name in lists}
        question = self._ask({**kept, **keywords}, Blocking)
        read = self._new_weights.first if self._new_weights else self._open()
        with question.running() as options:
            if columns and not self._origin:
                raise ValueError("this network's pickle holds no columns; prepare the graph again")
            read = self._origin.with_skims(read, columns, options) if self._origin else read
            question.graph = _native.graph_at_equilibrium(read.graph, answer, of_class, options)
        return question.skims(["cost", "time", *columns])

    def with_weights(self, array: ArrayLike, reverse: ArrayLike | None = None) -> Network:
        """Another network of the same edges, in the input's order, with new weights.

        A Series is aligned on the index of the DataFrame that was read, or on the ends of a graph
        object's edges. An edge runs the ways that it did when read, and back at `reverse`, which
        must be given if the ways back have weights of their own; inf closes a way. The two
        networks share what does not depend on the weights.

        >>> net.with_weights([35, 80, 100, 40]).route("Leeds", "Hull").edges
        [2]
        """
        started = time.perf_counter()
        other = Network(self, {}, lasting=True, routed=True)
        present = self._new_weights
        edge_index = self._origin.edge_index if self._origin else lambda levels: None
        new = other._new_weights = NewWeights(
            present.first if present else self._open(),
            copy_of_weights(array, "weights", edge_index),
            None if reverse is None else copy_of_weights(reverse, "reverse", edge_index),
        )
        if present and present.reverse is not None and reverse is None:
            new.given_to(self._open(), {})  # refuses to overwrite those; `first` lacks them
        other._warnings = []
        other._input = new.given_to(new.first, {"warn": listener(other._warnings)})
        other._read_seconds = time.perf_counter() - started
        return other

    @cached_property
    def _snappers(self) -> dict[bool | None, Snapper]:
        """Of the network's own coordinates, by the keyword `degrees`."""
        return {}

    def _snapper(self, coordinates: Any, degrees: bool | None) -> Snapper:
        question = self._ask({}, Routing)
        if coordinates is None:
            placed = self._open().coordinates
        elif is_table(table := opened(coordinates, question.options)):
            placed = coordinates_of_table(self._read_table(question, Role.COORDINATES, table))
        else:
            placed = coordinates_of_array(table, len(self.labels))
        if placed is None:
            raise ValueError(
                "the vertices have no coordinates; pass coordinates, as an array or as a table with"
                " the columns node_id, x_coord and y_coord"
            )
        with question.running() as options:
            usable = np.frombuffer(_native.largest_component(question.graph, options), np.bool_)
        return Snapper(placed, self.labels, usable, degrees)

    def snap(
        self, x: ArrayLike, y: ArrayLike, *, coordinates: object = None, degrees: bool | None = None
    ) -> tuple[Any, Any]:
        """Each point's nearest vertex in the largest strong component: labels, and distances.

        The vertices lie where `nodes` or the graph's attributes x and y say; or else `coordinates`,
        a table of nodes, or an array with an x and a y for each of `labels`. `degrees` says whether
        x and y are longitude and latitude; the distances are then metres.

        >>> towns = [(-1.55, 53.8), (-1.08, 53.96), (-0.34, 53.74)]
        >>> labels, metres = net.snap([-1.5, -0.4], [53.8, 53.7], coordinates=towns, degrees=True)
        >>> labels.tolist(), metres.round(-2).tolist()  # no road leaves Hull
        (['Leeds', 'York'], [3300.0, 53200.0])
        """
        kept = self._snappers if coordinates is None else {}
        if degrees not in kept:
            kept[degrees] = self._snapper(coordinates, degrees)
        vertices, distances = kept[degrees].nearest(x, y)
        return self._label_array[vertices], distances[()]

    @cached_property
    def _usual_options(self) -> _native.KeptOptions | None:
        """Those of a question about pairs that has no keywords, unless it reports its progress."""
        question = self._ask({}, Routing)
        return None if question.keywords.get("progress") else _native.keep_options(question.options)

    @cached_property
    def _usual_distance(self) -> Callable[[Hashable, Hashable], float]:
        if (kept := self._usual_options) is None:
            return partial(self._measure, {})
        question = self._ask({}, Measuring)
        with question.running() as options:
            code = TYPE_CODES[question.dtype(options, of_pairs=True)]
        return partial(_native.distances, question.graph, kept, code, self._vertices.finder)

    def _measure(self, keywords: Mapping[str, Any], source: Hashable, target: Hashable) -> float:
        question = self._ask(keywords, Measuring)
        with question.running() as options:
            code = TYPE_CODES[question.dtype(options, of_pairs=True)]
            return _native.distances(
                question.graph, options, code, self._vertices.finder, source, target
            )

    def distance(self, source: Hashable, target: Hashable, **keywords: Unpack[Measuring]) -> float:
        """One distance; inf if there is no route.

        >>> net.distance("Leeds", "Hull")
        95.0
        """
        if keywords:
            return self._measure(keywords, source, target)
        return self._usual_distance(source, target)

    def pairs(
        self,
        sources: Iterable[Hashable],
        targets: Iterable[Hashable],
        **keywords: Unpack[Measuring],
    ) -> NDArray[Any]:
        """The distance from each source to the target beside it, as a matrix would hold it.

        >>> net.pairs(["Leeds", "Hull"], ["Hull", "Leeds"]).tolist()
        [95.0, inf]
        """
        question, find = self._ask(keywords, Measuring), self._vertices.array
        starts, ends = find("sources", sources), find("targets", targets)
        check_pairing(starts, ends)
        with question.running() as options:
            found = np.empty(len(starts), question.dtype(options, of_pairs=True))
            _native.distances(
                question.graph, options, TYPE_CODES[found.dtype], None, starts, ends, found
            )
        return found

    def _router(self, options: Options | _native.KeptOptions) -> Callable[..., list[Route]]:
        given = self._open()
        about = given.labels, given.is_dense, Route, ROUTE_ATTRIBUTES
        return partial(_native.routes, given.graph, options, *about)

    @cached_property
    def _usual_route(self) -> Callable[[Hashable, Hashable], list[Route]] | None:
        kept = self._usual_options
        return None if kept is None else partial(self._router(kept), self._vertices.finder)

    def route(self, source: Hashable, target: Hashable, **keywords: Unpack[Routing]) -> Route:
        """A shortest route.

        >>> net.route("Leeds", "Hull")
        <apsp.Route: 'Leeds' to 'Hull', 2 edges, distance 95>
        """
        if keywords or (find := self._usual_route) is None:
            return self.routes([(source, target)], **keywords)[0]
        return find(source, target)[0]

    def _ends_of(self, question: Question, pairs: Any) -> NDArray[np.int64]:
        """The sources above the targets."""
        if is_pandas(pairs, "MultiIndex"):
            pairs = pairs.to_frame(index=False)
        if is_table(pairs):
            read = np.frombuffer(self._read_table(question, Role.PAIRS, pairs), np.uint32)
            return np.ascontiguousarray(read.reshape(-1, 2).T, np.int64)
        listed = list(pairs)
        if any(
            isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2
            for pair in listed
        ):
            raise TypeError("pairs must list a source and a target for each route")
        sources = self._vertices.array("source", [source for source, _ in listed])
        targets = self._vertices.array("target", [target for _, target in listed])
        return np.array([sources, targets], np.int64)

    def routes(
        self, pairs: Iterable[Any] | os.PathLike[str], **keywords: Unpack[Routing]
    ) -> Routes:
        """A shortest route for each (source, target), or for each row of a file or a DataFrame.

        >>> [route.path for route in net.routes([("York", "Hull"), ("Hull", "York")])]
        [['York', 'Hull'], []]
        """
        question = self._ask(keywords, Routing)
        ends = self._ends_of(question, series_as_frame(opened(pairs, question.options), 0))
        with question.running() as options:
            return Routes(self._router(options)(None, *ends))


def solve_blocks(
    question: Question, dtype: np.dtype[Any], rows: int
) -> Iterator[tuple[int, NDArray[Any]]]:
    sources = question.vertices("sources")
    with question.running() as options:
        progress = options.pop("progress")
        for first in range(0, len(sources), rows):
            if callable(progress):
                progress("solving", first / len(sources))
            chosen = sources[first : first + rows]
            block = np.empty((len(chosen), len(question.columns)), dtype)
            _native.solve(question.graph, {**options, "sources": chosen}, block)
            yield first, block
