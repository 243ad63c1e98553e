"""Traffic equilibrium, from the program and the library, against its definition."""

import ctypes as c
import heapq
import json
import math
from collections import Counter, defaultdict

import rules
from checks import expect, expect_equal, output
from library import array, call, library, posed
from loads import Trips, draw_trips, write_trips
from program import read_csv, run

WITHOUT = ("second_cost", "types", "kernel", "cutoff")


def draw_curves(rng, case):
    case.options["capacity"] = rng.choice([3000, 10**5])
    case.options["alpha"] = rng.choice([0, 0.15, 1])
    case.options["beta"] = rng.choice([0, 1, 2.5, 4])
    case.options["iterations"] = 30
    case.options.pop("memory", None)  # the cap is drawn for a solve, which can go in batches


def least_times(case, arcs, source):
    barred = set(case.lists.get("no-through", ())) - {source}
    least, waiting = {}, [(0, source)]
    while waiting:
        time, tail = heapq.heappop(waiting)
        if tail not in least:
            least[tail] = time
            for head, step in () if tail in barred else arcs[tail]:
                heapq.heappush(waiting, (time + step, head))
    return least


def check_equilibrium(case, trips, flows, report):
    """`flows` has each edge's two ways."""
    expect(not case.weights.negative, "negative weights went unnoticed")
    capacity, alpha, beta = (case.options[name] for name in ("capacity", "alpha", "beta"))
    order = sorted(range(len(case.edges)), key=lambda i: case.edges[i][:2] if case.dense else i)
    of_edge = dict(zip(order, flows, strict=False))
    arcs, surplus, cost, least_cost = defaultdict(list), Counter(), 0, 0
    for tail, head, weight, edge in case.arcs:
        flow = of_edge[edge][tail != case.edges[edge][0]]
        expect(flow >= 0, f"edge {edge} has the flow {flow}")
        time = 1 if "unweighted" in case.options else float(rules.value_of(weight))
        time *= 1 + alpha * (flow / capacity) ** beta
        arcs[tail].append((head, time))
        cost += flow * time
        surplus.update({tail: -flow})
        surplus.update({head: flow})
    least = {s: least_times(case, arcs, s) for s in {trip[0] for trip in trips} & set(case.sources)}
    for origin, destination, amount in trips:
        if destination in case.targets and destination in least.get(origin, ()):
            least_cost += amount * least[origin][destination]
            surplus[origin] += amount
            surplus[destination] -= amount
    total = sum(trip[2] for trip in trips)
    expect(all(abs(each) <= 1e-9 * total for each in surplus.values()), "flow is not conserved")
    gap = 1 - least_cost / cost if cost else 0
    expect(abs(report["gap"] - gap) < 1e-9, f"the gap is {gap}, not {report['gap']}")
    expect(math.isclose(report["total_cost"], cost), f"the total cost is not {cost}")
    expect_equal("converged", report["converged"], report["gap"] <= 1e-6)
    expect(gap < 1e-3, f"the gap is still {gap}")


@output(without=WITHOUT, weight=2, on_gpu=False)
def equilibrium_file(rng, case, folder):
    draw_curves(rng, case)
    form = rng.choice(["npy", "tntp", "csv"])
    trips = draw_trips(rng, case, form == "npy")
    path = write_trips(case, folder, form, trips)
    report = run(case, folder, "assign", "--trips", path.name, "-o", "links.csv")
    flows = [(float(row[3]), float(row[5])) for row in read_csv(folder / "links.csv")[1:]]
    check_equilibrium(case, trips, flows, report)


class Assignment(c.Structure):
    _fields_ = (
        ("edge_count", c.c_size_t),
        ("ends", c.c_void_p * 2),
        *((name, c.POINTER(c.c_double)) for name in ("flow", "time", "back", "back_time")),
        ("figures", c.c_double * 2),
        ("iterations", c.c_size_t),
        ("converged", c.c_int),
        ("json", c.c_char_p),
    )


@output(without=("ways", *WITHOUT), weight=2, on_gpu=False)
def library_equilibrium(rng, case, folder):
    draw_curves(rng, case)
    case.options["keep-edges"] = True
    trips, made = draw_trips(rng, case, False), c.POINTER(Assignment)()
    origins, destinations, amounts = map(array, zip(*trips, strict=True))
    given = Trips(len(trips), amounts, origins, destinations)
    try:
        with posed(rng, case, folder) as (graph, options):
            call("apsp_assign", graph, options, c.byref(given), None, c.byref(made))
        found = made.contents
        flows = zip(found.flow[: found.edge_count], found.back[: found.edge_count], strict=True)
        check_equilibrium(case, trips, list(flows), json.loads(found.json))
    finally:
        library().apsp_assignment_free(made)
