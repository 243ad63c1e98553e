"""Betweenness and flows, from the program and the library, against a count in fractions."""

import ctypes as c
import json
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import numpy as np
import rules
from checks import expect, expect_equal, output
from exact import vertex_of
from library import Array, array, call, library, posed
from program import read_csv, run, write_csv

WITHOUT = ("second_cost", "types")


def count_routes(case, source):
    """The vertices in their routes' order; each one's number of routes; and their last steps."""
    barred = set(case.lists.get("no-through", ())) - {source}
    slack = 0 if case.weights.surely_exact(case) else rules.TIE
    least = {v: route[0] for v, route in case.truth.reached[source].items()}
    tight = {
        tail: [
            (head, weight <= 2 * slack * least[tail])
            for head, (weight, *_) in case.truth.searched[tail].items()
            if tail not in barred and least[tail] + weight <= least[head] * (1 + slack)
        ]
        for tail in least
    }
    zeros, routes, before, settled = {source: 0}, {source: 1}, {source: []}, []
    waiting = {source}
    while waiting:
        waiting.remove(tail := min(waiting, key=lambda v: (zeros[v], least[v])))
        settled.append(tail)
        for head, is_zero in tight[tail]:
            if head not in zeros or zeros[tail] + is_zero < zeros[head]:
                zeros[head], routes[head], before[head] = zeros[tail] + is_zero, 0, []
                waiting.add(head)
            if zeros[tail] + is_zero == zeros[head]:
                routes[head] += routes[tail]
                before[head].append(tail)
    return settled, routes, before


class Truth:
    """`trips` maps pairs to amounts; None gives each pair one."""

    def __init__(self, case, trips):
        expect(not case.weights.negative, "negative weights went unnoticed")
        self.arcs, self.passing, self.entering = (defaultdict(Fraction) for _ in range(3))
        self.routed = self.cost = 0
        for source in case.sources:
            settled, routes, before = count_routes(case, source)
            load = defaultdict(Fraction)
            for target in set(case.targets) - {source}:
                if route := case.truth.route(source, target):
                    amount = Fraction(1 if trips is None else trips.get((source, target), 0))
                    load[case.truth.end_at(target)] = amount
                    self.routed += amount
                    self.cost += amount * route.weight
            for head in reversed(settled):
                self.entering[vertex_of(head)] += load[head]
                for tail in before[head]:
                    share = load[head] * routes[tail] / routes[head]
                    load[tail] += share
                    if not case.turns or head.tail is not None:
                        self.arcs[vertex_of(tail), vertex_of(head)] += share
                        self.passing[vertex_of(tail)] += share * (tail != source)
        self.edges = self.spread(case)

    def spread(self, case):
        """[tail, head, forward, reverse] for each edge, in the order of the input."""
        edges = [[tail, head, 0, 0] for tail, head, _ in case.edges]
        for step, ways in lightest_ways(case).items():
            for edge, back in ways:
                edges[edge][2 + back] += self.arcs[step] / len(ways)
        return sorted(edges) if case.dense else edges


def lightest_ways(case):
    """For each (tail, head), a list of (edge, whether backwards)."""
    ways = defaultdict(list)
    for tail, head, weight, edge in case.arcs:
        weight = 1 if "unweighted" in case.options else rules.value_of(weight)
        if weight * case.truth.scale == case.truth.arcs[tail][head][0]:
            ways[tail, head].append((edge, tail != case.edges[edge][0]))
    return ways


def rows_of(case):
    """Each edge's row in a table of loads, which lists a matrix's cells in order."""
    order = sorted(range(len(case.edges)), key=lambda i: case.edges[i][:2] if case.dense else i)
    return {edge: row for row, edge in enumerate(order)}


def draw_selection(rng, case):
    """Asks for select-link of some edges, or of none, and gives them."""
    count = min(len(case.edges), rng.choice([0, 0, 1, 1, 4])) * (case.vertices <= 40)
    if selected := rng.sample(range(len(case.edges)), count):
        case.options["select-link"] = ",".join(str(rows_of(case)[edge] + 1) for edge in selected)
    return set(selected)


def routes_to(place, before):
    """Every shortest route, as its steps between vertices."""
    if not before[place]:
        yield []
    for earlier in before[place]:
        is_end = getattr(place, "tail", 0) is None
        step = [] if is_end else [(vertex_of(earlier), vertex_of(place))]
        yield from (route + step for route in routes_to(earlier, before))


def check_selection(case, trips, selected, got_edges, got_pairs):
    """Against a list of the routes, and of the parallel edges that each may take."""
    ways, pairs = lightest_ways(case), Counter()
    edges = [[tail, head, 0, 0] for tail, head, _ in case.edges]
    before = {source: count_routes(case, source)[2] for source in case.sources}
    for s, t, amount in trips:
        if s == t or s not in before or t not in case.targets or not case.truth.route(s, t):
            continue
        routes = list(routes_to(case.truth.end_at(t), before[s]))
        for route in routes:
            choices = list(product(*(ways[step] for step in route)))
            share = Fraction(amount) / len(routes) / len(choices)
            for taken in (each for each in choices if selected & {edge for edge, _ in each}):
                pairs[s, t] += share
                for edge, back in taken:
                    edges[edge][2 + back] += share
    check_edges(got_edges, sorted(edges) if case.dense else edges)
    expect_equal("the selected pairs", [(int(s), int(t)) for s, t, *_ in got_pairs], sorted(+pairs))
    for s, t, amount, *_ in got_pairs:
        expect_close(f"the selection from {s} to {t}", float(amount), pairs[int(s), int(t)])


def expect_close(what, got, wanted, scale=None):
    allowed = Fraction(wanted if scale is None else scale) / 10**9
    expect(got >= 0 and abs(Fraction(got) - wanted) <= allowed, f"{what} is {got}, not {wanted}")


def is_halved(case):
    weights = defaultdict(list)
    for _, _, weight, edge in case.arcs:
        weights[edge].append(1 if "unweighted" in case.options else weight)
    return all(len(ways) == 2 and ways[0] == ways[1] for ways in weights.values())


def check_edges(got, wanted):
    """A file also lists a closed self-loop for each vertex without edges."""
    for index, (row, right) in enumerate(zip(got[: len(wanted)], wanted, strict=True)):
        expect_equal(f"the ends of edge {index}", [int(end) for end in row[:2]], list(right[:2]))
        loads = [float(load) for load in row[2:]]
        if right[0] == right[1]:  # a loop, by which a route may turn round, has no way back
            loads = [sum(loads), 0][: len(loads)]
        for load, exact in zip(loads, right[2:], strict=True):
            expect_close(f"the load of edge {index}", load, exact)
    for tail, head, *loads in got[len(wanted) :]:
        expect(tail == head and not any(map(float, loads)), "there is an edge too many")


def check_betweenness(case, vertices, edges):
    truth, divisor = Truth(case, None), 1 + is_halved(case)
    expect_equal("the number of vertices", len(vertices), case.vertices)
    for v, got in enumerate(vertices):
        expect_close(f"the betweenness of {v}", got, truth.passing[v] / divisor, truth.entering[v])
    check_edges(edges, [(*ends, (a + b) / divisor) for *ends, a, b in truth.edges])


def check_flows(case, listed, edges, report):
    trips = Counter()
    for origin, destination, amount in listed:
        trips[origin, destination] += Fraction(amount)
    truth, total = Truth(case, trips), sum(trips.values())
    within = sum(amount for (a, b), amount in trips.items() if a == b)
    check_edges(edges, truth.edges)
    expect_close("trips", report["trips"], total)
    expect_close("intrazonal_trips", report["intrazonal_trips"], within)
    expect_close("unrouted_trips", report["unrouted_trips"], total - within - truth.routed, total)
    expect_close("total_cost", report["total_cost"], truth.cost)
    return total - within > truth.routed


def draw_trips(rng, case, as_matrix):
    def amount():
        return rng.choice([0, 1, rng.randint(2, 10**4), rng.random()])

    def end(usual):
        return rng.choice(usual if rng.random() < 0.9 else range(case.vertices))

    if as_matrix:
        return [(s, t, amount()) for s in case.sources for t in case.targets]
    return [(end(case.sources), end(case.targets), amount()) for _ in range(rng.randint(1, 60))]


def write_trips(case, folder, form, trips):
    path = folder / f"trips.{form}"
    if form == "npy":
        np.save(path, np.reshape([float(t[2]) for t in trips], (len(case.sources), -1)))
    elif form == "tntp":
        path.write_text("".join(f"Origin {a}\n {b} : {amount};\n" for a, b, amount in trips))
    else:
        write_csv(path, [("origin", "destination", "trips"), *trips])
    return path


@output(without=WITHOUT, weight=3)
def betweenness_files(rng, case, folder):
    run(case, folder, "betweenness", "-o", "vertices.csv", "--edges", "edges.csv")
    vertices = {int(v): float(load) for v, load in read_csv(folder / "vertices.csv")[1:]}
    edges = [row[1:] for row in read_csv(folder / "edges.csv")[1:]]
    check_betweenness(case, [vertices[v] for v in sorted(vertices)], edges)


@output(without=WITHOUT, weight=3)
def flows_file(rng, case, folder):
    form = rng.choice(["npy", "tntp", "csv"])
    trips = draw_trips(rng, case, form == "npy")
    path = write_trips(case, folder, form, trips)
    selected = draw_selection(rng, case)
    words = ["--selected-trips", "pairs.csv"] * bool(selected)
    report = run(case, folder, "flows", "--trips", path.name, "-o", "links.csv", *words)
    rows = read_csv(folder / "links.csv")[1:]
    unrouted = check_flows(case, trips, [row[1:5] for row in rows], report)
    if selected:
        edges = [row[1:3] + row[5:] for row in rows]
        check_selection(case, trips, selected, edges, read_csv(folder / "pairs.csv")[1:])
    expect_equal("a warning", any("unrouted" in each for each in report["warnings"]), unrouted)


class Selection(c.Structure):
    _fields_ = (
        *((name, c.POINTER(c.c_double)) for name in ("flow", "back")),
        ("count", c.c_size_t),
        *((name, c.POINTER(c.c_uint32)) for name in ("origins", "destinations")),
        ("trips", c.POINTER(c.c_double)),
        ("classes", c.POINTER(c.c_int64)),
    )

    def pairs(self):
        columns = self.origins, self.destinations, self.trips, self.classes
        return [[column[i] for column in columns] for i in range(self.count)]


class Loads(c.Structure):
    _fields_ = (
        ("vertices", c.POINTER(c.c_double)),
        ("edge_count", c.c_size_t),
        *((name, c.POINTER(c.c_uint32)) for name in ("tails", "heads")),
        *((name, c.POINTER(c.c_double)) for name in ("edges", "reverse")),
        ("totals", c.c_double * 4),
        ("json", c.c_char_p),
        ("selection", Selection),
    )


class Trips(c.Structure):
    _fields_ = (
        ("count", c.c_size_t),
        *((name, Array) for name in ("amounts", "origins", "destinations")),
        ("path", c.c_char_p),
    )


def ask_library(rng, case, folder, function, *trips):
    """Perhaps of a graph that is given its own weights again."""
    case.options["keep-edges"] = True
    made, again = c.POINTER(Loads)(), c.c_void_p()
    try:
        with posed(rng, case, folder) as (graph, options):
            met = {v for edge in case.edges for v in edge[:2]}
            plain = len(met) == case.vertices and not case.dense
            if plain and "unweighted" not in case.options and rng.random() < 0.5:
                weights = c.c_size_t(len(case.edges)), array([w for *_, w in case.edges]), Array()
                call("apsp_graph_with_weights", graph, *weights, options, c.byref(again))
            call(function, again or graph, options, *trips, c.byref(made))
        loads = made.contents
        chosen = loads.selection
        columns = loads.tails, loads.heads, loads.edges, loads.reverse, chosen.flow, chosen.back
        edges = [[column[i] for column in columns if column] for i in range(loads.edge_count)]
        return loads.vertices[: case.vertices], edges, json.loads(loads.json), chosen.pairs()
    finally:
        library().apsp_loads_free(made)
        library().apsp_graph_free(again)


@output(without=("ways", *WITHOUT), weight=2)
def library_betweenness(rng, case, folder):
    check_betweenness(case, *ask_library(rng, case, folder, "apsp_betweenness")[:2])


@output(without=("ways", *WITHOUT), weight=2)
def library_flows(rng, case, folder):
    as_matrix = rng.random() < 0.5
    trips = draw_trips(rng, case, as_matrix)
    origins, destinations, amounts = map(array, zip(*trips, strict=True))
    given = Trips(len(trips), amounts, *[] if as_matrix else [origins, destinations])
    selected = draw_selection(rng, case)
    _, rows, report, pairs = ask_library(rng, case, folder, "apsp_flows", c.byref(given))
    check_flows(case, trips, [row[:4] for row in rows], report)
    if selected:
        check_selection(case, trips, selected, [row[:2] + row[4:] for row in rows], pairs)
