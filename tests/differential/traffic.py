"""Traffic equilibrium, from the program and the library, against its definition."""

import ctypes as c
import heapq
import json
import math
from collections import Counter, defaultdict
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np
from checks import expect, expect_equal, output
from library import TYPE_CODES, Array, array, call, library, posed, set_options
from loads import Selection, Trips, draw_selection, draw_trips, rows_of, write_trips
from program import read_csv, run, write_csv

WITHOUT = ("second_cost", "types", "kernel", "cutoff")
GAP = 1e-10
ROUNDING = 1e-11  # of a gap, which a flow of one part in 2^50 on a very dear link can cause
CURVES = {"capacity": [3000, 20000, 10**5], "alpha": [0, 0.15, 1], "beta": [0, 0.5, 1, 2.5, 4]}


class Vehicles(NamedTuple):
    trips: list
    pce: float
    costs: list  # by edge, beside the time; inf closes it


def draw_options(rng, case):
    case.options |= {name: rng.choice(values) for name, values in CURVES.items()} | {"gap": GAP}
    case.options.pop("memory", None)  # the cap is drawn for a solve, which can go in batches


def draw_curves(rng, case):
    return {name: rng.choices(values, k=len(case.edges)) for name, values in CURVES.items()}


def draw_prices(rng, case):
    """Like the weights, so that they matter."""
    weights = [1] if "unweighted" in case.options else [abs(w) for *_, w in case.edges]
    return [rng.choice([0, 0, float(rng.choice(weights))]) for _ in case.edges]


def draw_closures(rng, case):
    return [int(rng.random() < 0.15) for _ in case.edges]


def closing(numbers, closures):
    return [math.inf if shut else n for n, shut in zip(numbers, closures, strict=True)]


class Network:
    """The open ways, as (edge, whether backwards), at the times of the links that were found.

    `links` maps the names of the table's columns to their numbers.
    """

    def __init__(self, case, links, curves=None, closures=None):
        expect(not case.weights.negative, "negative weights went unnoticed")
        self.case, self.links, self.rows = case, links, rows_of(case)
        self.ends, self.times, self.leaving, self.goal = {}, {}, defaultdict(list), GAP
        for tail, head, weight, edge in case.arcs:
            way = edge, tail != case.edges[edge][0]
            if tail == head:  # a loop, by which a route may turn round, has either name
                way = edge, (edge, False) in self.ends or math.isnan(self.column("time", way))
            if closures and closures[edge]:
                continue
            capacity, alpha, beta = (curves[n][edge] if curves else case.options[n] for n in CURVES)
            time = 1 if "unweighted" in case.options else weight
            time *= 1 + alpha * (self.column("flow", way) / capacity) ** beta
            # A root is so steep near 0 that the rounding of other flows decides such a link's time.
            if 0 < beta < 1 and 0 < self.column("flow", way) < 1e-13 * max(links["flow"]):
                self.goal = 1e-7
            said = self.column("time", way)
            expect(math.isclose(said, time) or tail == head, f"{way} takes {time}, not {said}")
            self.ends[way], self.times[way] = (tail, head), time
            self.leaving[tail].append(way)

    def column(self, name, way):
        return self.links["reverse_" * way[1] + name][self.rows[way[0]]]

    def least_costs(self, source, costs, selected=()):
        """By destination and by whether the route takes a selected edge."""
        barred, settled = self.case.lists.get("no-through", ()), set()
        least, waiting = defaultdict(lambda: math.inf), [(0, source, (), False)]
        while waiting:
            cost, via, last, took = heapq.heappop(waiting)
            if (state := (via, last if self.case.turns else bool(last), took)) in settled:
                continue
            settled.add(state)
            least.setdefault((via, took), cost)
            for way in () if last and via in barred else self.leaving[via]:
                head = self.ends[way][1]
                turn = self.case.turns.get((self.ends[last][0], via, head), 0) if last else 0
                if (step := turn + self.times[way] + costs[way[0]]) < math.inf:
                    heapq.heappush(waiting, (cost + step, head, way, took or way[0] in selected))
        return least

    def check_carries(self, name, trips, slack):
        surplus = Counter()
        for way, (tail, head) in self.ends.items():
            expect((flow := self.column(name, way)) >= 0, f"{way} has a {name} of {flow}")
            surplus[tail] -= flow
            surplus[head] += flow
        for (origin, destination), amount in trips.items():
            surplus[origin] += amount
            surplus[destination] -= amount
        expect(all(abs(each) <= slack for each in surplus.values()), f"{name} is not conserved")

    def check_equilibrium(self, classes, report, selected, selected_trips):
        """`selected_trips` maps (class, origin, destination) to vehicles."""
        case, cars, selected_cars = self.case, Counter(), Counter()
        slack = 1e-9 * sum(own.pce * trip[2] for own in classes.values() for trip in own.trips)
        on_links = least_cost = selection_cost = dearest = 0
        for name, own in classes.items():
            routed, column = Counter(), f"flow_{name}" if name else "flow"
            least = {s: self.least_costs(s, own.costs, selected) for s in case.sources}
            for s, t, amount in own.trips:
                if s != t and s in least and t in case.targets:
                    routed[s, t] += amount * (min(least[s][t, 0], least[s][t, 1]) < math.inf)
            for (s, t), amount in (+routed).items():
                taking = selected_trips.pop((name, s, t), 0)
                parts = zip((amount - taking, taking), (least[s][t, 0], least[s][t, 1]))
                expect(taking <= amount * (1 + 1e-9), f"too many are selected from {s} to {t}")
                least_cost += amount * (cheapest := min(least[s][t, 0], least[s][t, 1]))
                dearest = max(dearest, cheapest)
                selection_cost += sum(part * cost for part, cost in parts if part > slack)
                selected_cars[s, t] += own.pce * taking
            self.check_carries(column, routed, slack)
            for way, time in self.times.items():
                flow = self.column(column, way)
                on_links += flow and flow * (time + own.costs[way[0]])
                cars[way] += own.pce * flow
        for way in self.times:
            expect(math.isclose(cars[way], self.column("flow", way)), "the classes do not add up")

        # No table has the turns' flows, so only what the penalties add is taken from the report.
        has_penalties = set(case.turns.values()) - {0, math.inf}
        cost = max(on_links, report["total_cost"]) if has_penalties else on_links
        gap = 1 - least_cost / cost if cost else 0
        expect(math.isclose(report["total_cost"], cost), f"the total cost is not {cost}")
        expect(abs(report["gap"] - gap) < ROUNDING, f"the gap is {gap}, not {report['gap']}")
        expect_equal("converged", report["converged"], report["gap"] <= GAP)
        # Searches cannot tell apart links that cost under 2^-44 of the dearest trip.
        unseen = cost and 2**-44 * dearest * cars.total() / cost
        expect(gap < self.goal + unseen + ROUNDING, f"the gap is still {gap}")
        expect_equal("the selected trips that have no route", selected_trips, {})
        if selected:
            expect(selection_cost <= cost * (1 + 1e-7), "selected trips take dear routes")
            self.check_selected_flows(selected, selected_cars, 100 * slack)

    def check_selected_flows(self, selected, trips, slack):
        self.check_carries("selected", trips, slack)
        crossings = 0
        for way in self.times:
            part, flow = self.column("selected", way), self.column("flow", way)
            expect(part == flow if way[0] in selected else part <= flow, f"{way} selects {part}")
            crossings += flow * (way[0] in selected)
        most = sum(edge in selected for edge, _ in self.times) * (trips.total() + slack)
        expect(trips.total() - slack <= crossings <= most, f"{trips.total()} trips are selected")

    def check_skims(self, costs, factor, skims):
        """The matrices of cost, time and price, for a class that pays `factor` times the price."""
        for s, *rows in zip(self.case.sources, *skims, strict=True):
            least = self.least_costs(s, costs)
            for t, cost, time, price in zip(self.case.targets, *rows, strict=True):
                wanted = least[t, False]
                expect(math.isclose(cost, wanted), f"from {s} to {t} costs {wanted}, not {cost}")
                if self.case.kind == "far apart":  # rounding decides which routes tie
                    continue
                parts = time + (factor and factor * price)
                expect(
                    math.isclose(cost, parts, rel_tol=1e-7),
                    f"the skims from {s} to {t} do not add up",
                )


def write_classes(rng, case, folder):
    """Gives them, the last one's factor, and the curves. The case's skims serve as columns."""
    curves, prices, classes, written = draw_curves(rng, case), draw_prices(rng, case), {}, {}
    case.skims = [prices, closures := draw_closures(rng, case), *curves.values()]
    case.options |= {name: f"skim{i}" for i, name in enumerate(CURVES, 2)}
    for name in ("car", "van", "bus")[: rng.randint(1, 3)]:
        trips, pce, factor = (
            draw_trips(rng, case, False),
            rng.choice([1, 2.5]),
            rng.choice([0, 0.3]),
        )
        write_csv(folder / name, [("origin", "destination", "trips"), *trips])
        written[name] = {"trips": name, "pce": pce, "cost": {"skim0": factor}}
        classes[name] = Vehicles(trips, pce, costs := [factor * price for price in prices])
        if rng.random() < 0.5:
            written[name]["closed"], costs[:] = "skim1", closing(costs, closures)
    (folder / "classes.json").write_text(json.dumps(written))
    return classes, factor, curves


@output(without=WITHOUT, weight=3, on_gpu=False)
def equilibrium_file(rng, case, folder):
    draw_options(rng, case)
    curves, skims = None, []
    if case.dense or rng.random() < 0.4:
        form = rng.choice(["npy", "tntp", "csv"])
        trips = draw_trips(rng, case, form == "npy")
        classes = {"": Vehicles(trips, 1, [0] * len(case.edges))}
        words = ["--trips", write_trips(case, folder, form, trips).name]
    else:
        classes, factor, curves = write_classes(rng, case, folder)
        skims, last = ["cost", "time", "skim0"], list(classes)[-1]
        words = ["--classes", "classes.json", *(f"--skim={last}:{s}={s}.npy" for s in skims)]
    selected = draw_selection(rng, case)
    words += ["--selected-trips", "pairs.csv"] * bool(selected)
    report = run(case, folder, "assign", *words, "-o", "links.csv")
    columns = zip(*read_csv(folder / "links.csv"), strict=True)
    links = {name: [float(cell or "nan") for cell in cells] for name, *cells in columns}
    rows = read_csv(folder / "pairs.csv")[1:] if selected else []
    pairs = {("".join(name), int(s), int(t)): float(amount) for s, t, amount, *name in rows}
    network = Network(case, links, curves)
    network.check_equilibrium(classes, report, selected, pairs)
    if skims:
        matrices = [np.load(folder / f"{skim}.npy") for skim in skims]
        reals = [np.where(matrices[0] < math.inf, matrix, math.inf) for matrix in matrices]
        network.check_skims(classes[last].costs, factor, reals)


class Curves(c.Structure):
    _fields_ = (("count", c.c_size_t), *((n, Array) for n in (*CURVES, "cost", "class_costs")))


COLUMNS = "flow", "time", "reverse_flow", "reverse_time"


class Assignment(c.Structure):
    _fields_ = (
        ("edge_count", c.c_size_t),
        ("ends", c.c_void_p * 2),
        *((name, c.POINTER(c.c_double)) for name in COLUMNS),
        ("figures", c.c_double * 2),
        ("iterations", c.c_size_t),
        ("converged", c.c_int),
        ("class_count", c.c_size_t),
        ("by_class", c.POINTER(c.c_double) * 3),
        ("selection", Selection),
        ("json", c.c_char_p),
    )

    def links(self, classes):
        count = self.edge_count
        links = {name: getattr(self, name)[:count] for name in COLUMNS}
        for way, flows in zip(("", "reverse_"), self.by_class, strict=False):
            for k, name in enumerate(classes):
                links[f"{way}flow_{name}"] = flows[k * count : (k + 1) * count]
        chosen = self.selection
        if chosen.flow:
            links |= {"selected": chosen.flow[:count], "reverse_selected": chosen.back[:count]}
        return links


def assign(cleanup, graph, options, classes, curves=None, start=None):
    set_options(options, {"classes": json.dumps({n: {"pce": v.pce} for n, v in classes.items()})})
    columns = [list(map(array, zip(*own.trips, strict=True))) for own in classes.values()]
    trips = (Trips * len(classes))(*(Trips(len(a.cells), a, s, t) for s, t, a in columns))
    made = c.POINTER(Assignment)()
    call("apsp_assign", graph, options, trips, curves and c.byref(curves), start, c.byref(made))
    cleanup.callback(library().apsp_assignment_free, made)
    return made


def final_skims(case, cleanup, graph, options, found, of_class):
    final, matrices = c.c_void_p(), np.empty((3, len(case.sources), len(case.targets)))
    call("apsp_graph_at_equilibrium", graph, found, c.c_size_t(of_class), options, c.byref(final))
    cleanup.callback(library().apsp_graph_free, final)
    buffers = (c.c_void_p * 3)(*(matrix.ctypes.data for matrix in matrices))
    sizes = c.c_size_t(3), c.c_size_t(matrices[0].size)
    call("apsp_skims", final, options, TYPE_CODES["f64"], buffers, *sizes)
    return matrices


def changed(rng, case, own, prices):
    """Gives a class with new costs and perhaps new trips, and its factor."""
    scaled = [(s, t, amount * rng.choice([0, 0.5, 1, 1.2])) for s, t, amount in own.trips]
    trips = rng.choice([own.trips, scaled, scaled + draw_trips(rng, case, False)])
    factor = rng.choice([0, 0.3])
    costs = [factor * price for price in prices]
    costs = rng.choice([costs, closing(costs, draw_closures(rng, case))])
    return Vehicles(trips, own.pce, costs), factor


@output(without=("ways", *WITHOUT), weight=3, on_gpu=False)
def library_equilibrium(rng, case, folder):
    """A second equilibrium starts from the first, with other curves, costs, trips and closures."""
    draw_options(rng, case)
    case.options["keep-edges"] = True
    case.skims = [] if case.dense else [draw_prices(rng, case)]
    selected, free = draw_selection(rng, case), [0] * len(case.edges)
    names = ("car", "van", "bus")[: rng.randint(1, 3)]
    classes = {n: Vehicles(draw_trips(rng, case, False), rng.choice([1, 2.5]), free) for n in names}

    def check(found, *changes):
        network = Network(case, found.links(classes), *changes)
        pairs = {(names[k], s, t): n for s, t, n, k in found.selection.pairs()}
        network.check_equilibrium(classes, json.loads(found.json), selected, pairs)
        return network

    with posed(rng, case, folder) as (graph, options), ExitStack() as cleanup:
        check((first := assign(cleanup, graph, options, classes)).contents)
        if case.dense:
            return
        count, closures, curves = first.contents.edge_count, None, draw_curves(rng, case)
        spare = [math.inf] * (count - len(case.edges))  # the loops of vertices without edges
        if "unweighted" not in case.options and rng.random() < 0.6:
            closures, whole, graph = draw_closures(rng, case), graph, c.c_void_p()
            weights = array(closing([w for *_, w in case.edges], closures) + spare), Array()
            call(
                "apsp_graph_with_weights",
                whole,
                c.c_size_t(count),
                *weights,
                options,
                c.byref(graph),
            )
            cleanup.callback(library().apsp_graph_free, graph)
        for name in names:
            classes[name], factor = changed(rng, case, classes[name], case.skims[0])
        arrays = [array(values + [1] * len(spare)) for values in curves.values()]
        costs = array([cost for own in classes.values() for cost in own.costs + spare])
        given = Curves(count, *arrays, Array(), costs)
        found = assign(cleanup, graph, options, classes, given, first)
        network = check(found.contents, curves, closures)
        skims = final_skims(case, cleanup, graph, options, found, len(names) - 1)
        network.check_skims(classes[names[-1]].costs, factor, skims)
