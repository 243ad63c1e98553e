"""Random cases: a graph, and what is asked of it. A new option joins as one @feature."""

import itertools
import math
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import exact
import rules

KERNELS = {
    "cpu": ["auto", "sparse", "sparse", "dijkstra", "bellman-ford", "tiled", "naive", "reference"],
    "cuda": ["auto", "sparse", "sparse", "bellman-ford", "tiled", "collapsed", "naive"],
}
LOAD_KERNELS = ["auto", "sparse", "dijkstra", "bellman-ford"]
TYPES = ["u16", "i32", "i64", "f32", "f64"]
LARGE = 200  # from so many vertices, the exact solver can afford only a few rows


@dataclass
class Case:
    device: str
    vertices: int = 0
    edges: list = field(default_factory=list)  # (tail, head, weight), as Python's ints or floats
    kind: str = ""
    tolls: list | None = None  # the second cost, for each edge
    skims: list = field(default_factory=list)  # more such lists
    dense: bool = False
    matrix_as_text: bool = False
    # How a table says which ways each edge runs: the kind of column, and the values.
    ways: str = ""
    directions: list | None = None  # 0 both ways, 1 as written, -1 reversed
    reverses: list | None = None  # the weight from head to tail, or None
    turns: dict = field(default_factory=dict)  # the penalty of (from, via, to); inf is a ban
    as_movements: bool = False  # whether those are written as GMNS's
    options: dict = field(default_factory=dict)  # flags without their dashes; a switch is True
    lists: dict = field(default_factory=dict)  # the same, for lists of vertices
    amounts: dict | None = None  # the opportunities, by vertex
    output: str = ""  # the name of the function that asks it

    @property
    def accepts_rounding(self):
        """Named, f64 takes weights of any size, and so do predecessors."""
        return self.output == "predecessors" or self.options.get("dtype") == "f64"

    @property
    def asks_for_loads(self):
        return any(word in self.output for word in ("betweenness", "flows", "equilibrium"))

    @property
    def sources(self):
        return self.lists.get("sources", range(self.vertices))

    @property
    def targets(self):
        return self.lists.get("targets", range(self.vertices))

    @property
    def most_steps(self):
        """Bounds the numbers that a route adds up: under turns, each way and a penalty."""
        return self.vertices + 4 * len(self.edges) * bool(self.turns)

    def costs_of(self, numbers):
        return rules.Costs(numbers * (self.most_steps if self.turns else 1), self.most_steps)

    # These are cached, so only the last features may use them.
    @cached_property
    def lists_both_ways(self):
        """Whether `oneway` is left unapplied, since each two-way row has its reverse listed."""
        pairs = {e[:2] for e, d in zip(self.edges, self.directions or (), strict=False) if d == 0}
        return self.ways == "oneway" and all(pair[::-1] in pairs for pair in pairs)

    @cached_property
    def arcs(self):
        """(tail, head, weight, position of the edge)"""
        return [arc for i in range(len(self.edges)) for arc in rules.arcs_of_edge(self, i)]

    @cached_property
    def weights(self):
        unweighted = "unweighted" in self.options
        # An edge with one weight for both ways counts once.
        listed = dict.fromkeys((i, 1 if unweighted else w) for _, _, w, i in self.arcs)
        return self.costs_of([w for _, w in listed] + [*set(self.turns.values()) - {math.inf}])

    @cached_property
    def answers(self):
        """The costs whose totals are asked for."""
        return self.costs_of(self.tolls) if self.tolls else self.weights

    @cached_property
    def may_round_weights(self):
        """Whether some column may be too large to sum exactly, so that all become doubles."""
        columns = [self.weights, self.answers, *map(self.costs_of, self.skims)]
        large = any(c.places == 0 and not c.fit(rules.CAPACITY["i64"]) for c in columns)
        return self.accepts_rounding and large

    @cached_property
    def truth(self):
        return exact.Solution(self)

    @property
    def outputs(self):
        """The case itself; then, for each skim, one whose second cost is that skim."""
        views = [replace(self, tolls=skim) for skim in self.skims]
        for index, view in enumerate(views):
            view.truth = self.truth.of_skim(index)
            view.may_round_weights = self.may_round_weights
        return [self, *views]


def near_a_limit(rng):
    """Two or three of these add up to about the most that one of the types holds."""
    part = 2 ** rng.choice([15, 16, 24, 30, 31, 53, 62]) // rng.choice([1, 2, 3])
    return lambda: rng.choice([part, part, 0]) + rng.choice([0, 0, 1, 2]) * rng.choice([1, -1])


def decimals(rng, most_units, places):
    return lambda: Fraction(rng.randint(0, most_units), 10**places)


# Each gives a function that draws one cost.
KINDS = {
    "equal": lambda rng: itertools.repeat(rng.choice([3, 3, 0, 0.7, 1 / 3, 2**40])).__next__,
    "ties": lambda rng: lambda: rng.randint(0, 3),
    "blurred": lambda rng: lambda: rng.randint(0, 3),
    "integers": lambda rng: decimals(rng, 10 ** rng.randint(2, 8), 0),
    "huge": lambda rng: decimals(rng, 2 ** rng.randint(45, 60), 0),
    "limits": near_a_limit,
    "tenths": lambda rng: decimals(rng, 7, 1),
    "decimals": lambda rng: decimals(rng, 10 ** rng.randint(2, 10), rng.randint(1, 9)),
    "long decimals": lambda rng: decimals(rng, 10**15, rng.randint(1, 9)),
    "inexact": lambda rng: lambda: rng.uniform(0.1, 10),
    "far apart": lambda rng: lambda: rng.uniform(1, 9) * 10.0 ** rng.choice([-12, 0, 0, 5, 19, 30]),
}


def plain(number):
    """As a caller would hold it."""
    whole = isinstance(number, int | Fraction) and number.denominator == 1
    return int(number) if whole else float(number)


def as_listed(rng, kind, numbers):
    """Blurred numbers are put in a random unit, in ways that round differently."""
    if kind != "blurred":
        return [plain(number) for number in numbers]
    a, b = rng.uniform(0.1, 1), 10 ** rng.uniform(-6, 3)
    unit = Fraction(a) * Fraction(b)
    return [
        k and rules.Blurred(rng.choice([k * a * b, k * b * a, a * b * k]), k * unit)
        for k in numbers
    ]


def draw_costs(rng, kind, count):
    draw = KINDS[kind](rng)
    return as_listed(rng, kind, [abs(draw()) for _ in range(count)])


def draw_ends(rng, n):
    if n >= LARGE or rng.random() < 0.3:  # a chain with short cuts, which elimination shrinks
        ends = [(v, max(0, v - rng.randint(1, 4))) for v in range(n) for _ in range(2)]
        ends = [pair if rng.random() < 0.5 else pair[::-1] for pair in ends]
        return ends + [(rng.randrange(n), rng.randrange(n)) for _ in range(n // 4)]
    count = max(1, int(n * rng.choice([0.7, 1.5, 3, min(n, 12)])))
    return [(rng.randrange(n), rng.randrange(n)) for _ in range(count)]


FEATURES = []


def feature(draw):
    """Features are drawn in the order of this file."""
    FEATURES.append(draw)
    return draw


@feature
def graph(rng, case):
    # The larger sizes cross a batch of lanes, a tile, and what fits under a tight cap.
    shares = [8, 68, 16, 6, 0 if "batch" in case.output else 2]  # a batch takes all pairs
    sizes = rng.choices([(1, 4), (5, 14), (15, 40), (63, 140), (600, 800)], shares)[0]
    case.vertices = n = rng.randint(*sizes)
    case.kind = rng.choice([*KINDS, "blurred", "blurred"])
    draw = KINDS[case.kind](rng)
    edges = [(tail, head, abs(draw())) for tail, head in draw_ends(rng, n)]
    sign = rng.choices(["directed", "undirected", "shifted", "flipped"], [38, 34, 22, 6])[0]
    if case.asks_for_loads and sign in ("shifted", "flipped") and rng.random() < 0.8:
        sign = "directed"
    if case.kind == "blurred" and sign in ("shifted", "flipped"):
        # Rounding could take a cycle of weight 0 below that.
        sign, edges = "shifted", [(tail, head, w + 1) for tail, head, w in edges]
    if sign == "undirected":
        case.options["undirected"] = True
    elif sign == "shifted" and case.kind != "far apart":  # negative edges, but no negative cycle
        heights = [abs(draw()) // (2 if case.kind == "limits" else 1) for _ in range(n)]
        edges = [(tail, head, w + heights[tail] - heights[head]) for tail, head, w in edges]
    elif sign == "flipped" and n < LARGE and case.kind != "far apart":  # most likely with one
        edges = [(tail, head, -w if rng.random() < 0.15 else w) for tail, head, w in edges]
    weights = as_listed(rng, case.kind, [w for *_, w in edges])
    case.edges = [(tail, head, w) for (tail, head, _), w in zip(edges, weights, strict=True)]


@feature
def dense_input(rng, case):
    cells = {(tail, head): w for tail, head, w in case.edges if tail != head}
    if cells and case.vertices < LARGE and "skim" not in case.output and rng.random() < 0.15:
        case.dense = True
        case.edges = [(*ends, w) for ends, w in cells.items()]
        case.options["zeros"] = "edge"
        case.matrix_as_text = rng.random() < 0.5


@feature
def ways(rng, case):
    """Every edge keeps a way, whatever the flags, so that every cost counts."""
    if case.dense or rng.random() > 0.3:
        return
    weights = [w for _, _, w in case.edges]
    kinds = ["directed", "Type", "oneway", "direction", "reverse", "direction and reverse"]
    case.ways = rng.choice(kinds + ["reverse_cost", "reverse_cost_s"] * (min(weights) >= 0))
    if not case.ways.startswith("reverse"):
        choices = [0, 1] if case.ways in ("directed", "Type") else [0, 1, -1]
        case.directions = [rng.choice(choices) if w >= 0 else 1 for w in weights]
    if case.ways == "oneway" and case.vertices < LARGE and rng.random() < 0.4:  # as from OSMnx
        rows = zip(case.edges, case.directions, strict=True)
        backs = [(head, tail, abs(rng.choice(weights))) for (tail, head, _), d in rows if d == 0]
        case.edges += backs
        case.directions += [0] * len(backs)
    if "reverse" in case.ways:
        case.reverses = [
            abs(rng.choice(weights)) if direction == -1 or (w >= 0 and rng.random() < 0.6) else None
            for w, direction in zip(weights, case.directions or [0] * len(weights), strict=True)
        ]
    if "undirected" in case.options and rng.random() < 0.7:
        del case.options["undirected"]
    elif "undirected" not in case.options and rng.random() < 0.1:
        case.options["directed"] = True


@feature
def unweighted(rng, case):
    if rng.random() < 0.08:
        case.options["unweighted"] = True


@feature
def second_cost(rng, case):
    # Where a sum swallows a small weight, rounding decides which routes tie.
    if not case.dense and case.kind != "far apart" and rng.random() < 0.3:
        case.tolls = draw_costs(rng, rng.choice(list(KINDS)), len(case.edges))


@feature
def skims(rng, case):
    """Rounding may decide the ties in a cost whose sums swallow small values, so none follows."""
    if "skim" not in case.output:
        return
    if case.kind == "far apart":
        case.edges = [
            (tail, head, rng.uniform(1, 9) * rng.choice([1, 1e4])) for tail, head, _ in case.edges
        ]
    kinds = [
        "ties",
        "ties",
        "blurred",
        "blurred",
        "inexact",
        *(kind for kind in KINDS if kind != "far apart"),
    ]
    chosen = [*rng.choices(kinds, k=rng.randint(0, 3)), rng.choice([*kinds, "far apart"])]
    case.skims = [draw_costs(rng, kind, len(case.edges)) for kind in chosen]
    case.tolls = case.skims.pop(0) if len(chosen) > 1 and rng.random() < 0.3 else None


@feature
def turns(rng, case):
    """The penalties are among the weights, so that routes with and without them tie."""
    weights = [w for _, _, w in case.edges]
    suits = min(weights) >= 0 and len(weights) <= 100 and case.kind != "far apart"
    if not suits or rng.random() > 0.3:
        return
    steps, share = sorted({arc[:2] for arc in case.arcs}), rng.choice([0.1, 0.5, 0.9])
    for (tail, via), (start, head) in itertools.product(steps, steps):
        if via == start and rng.random() < share:
            case.turns[tail, via, head] = rng.choice([math.inf, rng.choice(weights)])
    case.as_movements = bool(case.turns) and not case.dense and rng.random() < 0.4


def some_vertices(rng, case, most):
    return rng.sample(range(case.vertices), rng.randint(1, min(most, case.vertices)))


@feature
def subsets(rng, case):
    n = case.vertices
    if n >= LARGE or rng.random() < (0.75 if n > 40 else 0.3):
        case.lists["sources"] = some_vertices(rng, case, 3 if n >= LARGE else 20)
    if rng.random() < 0.3:
        case.lists["targets"] = some_vertices(rng, case, rng.choice([n, n, 2]))


@feature
def repeats(rng, case):
    asking = "buffer", "library_skims", "blocks", "sparse_rows", "result_file", "matrix_csv"
    asking += "compact_file", "library_compact", "library_nearest", "diameter"
    if case.output in asking and rng.random() < 0.5:
        for vertices in case.lists.values():
            vertices += rng.choices(vertices, k=rng.randint(0, 3))
            rng.shuffle(vertices)


@feature
def reverse(rng, case):
    if (
        case.output in ("stats", "library_stats", "nearest_file", "library_nearest")
        and rng.random() < 0.4
    ):
        case.options["reverse"] = True


@feature
def barred(rng, case):
    if rng.random() < 0.3:
        case.lists["no-through"] = some_vertices(rng, case, 1 + case.vertices // 3)


@feature
def kernel(rng, case):
    case.options["device"] = case.device
    large = ["sparse", "bellman-ford", "tiled", "tiled"]
    choices = large if case.vertices >= LARGE else KERNELS[case.device]
    if case.asks_for_loads:
        choices = [name for name in KERNELS[case.device] if name in LOAD_KERNELS]
    by_hops = rng.random() < (0.6 if rules.has_equal_weights(case) else 0.01)
    case.options["kernel"] = "bfs" if by_hops else rng.choice(choices)


def rounding_may_decide_ties(case):
    """Whether a cost follows one whose integers would tie as doubles, though they differ."""
    columns = [[w for _, _, w in case.edges], *filter(None, [case.tolls]), *case.skims]
    deciding = [case.costs_of(column) for column in columns[:-1]]
    return any(costs.places == 0 and not costs.fit(2**53) for costs in deciding)


@feature
def types(rng, case):
    if rng.random() < 0.4:
        case.options["dtype"] = rng.choice([*TYPES, "f32", "f32", "f64"])
    if case.options.get("dtype") == "f64" and rounding_may_decide_ties(case):
        del case.options["dtype"]
    if rng.random() < 0.25:
        accepts_rounding = case.options.get("dtype") == "f32" and rng.random() < 0.7
        case.options["work-type"] = "f32" if accepts_rounding else rng.choice([*TYPES, "f64"])


@feature
def machine(rng, case):
    if rng.random() < 0.7:
        case.options["threads"] = rng.choice([1, 2, 3, 5])
    # Mostly none, so that a wrong answer reaches this test rather than the program's verifier.
    if rng.random() < 0.8:
        case.options["verify"] = rng.choice(["none", "none", "all", 1])


@feature
def caps(rng, case):
    if rng.random() < (0.8 if case.vertices >= LARGE else 0.15):
        case.options["memory"] = f"{rng.choice([rng.randint(15_000, 19_000)] * 3 + [1 << 20])}K"
    if case.device == "cuda" and rng.random() < 0.2:
        case.options["device-memory"] = f"{rng.choice([2, 8, 32, 1024])}M"


@feature
def cutoff(rng, case):
    """At a distance, or just beside one; but never so near that rounding would decide."""
    if rng.random() > 0.35 or case.truth.has_negative_cycle:
        return
    lengths = sorted({abs(route.weight) for route in case.truth.routes()})
    length = rng.choice(lengths)
    step = Fraction(1, 10 ** (case.weights.places or 0))
    for limit in rng.choice([length, length, length - step, length + step / 2]), length * 9 / 8:
        limit = plain(max(limit, 0))
        if rules.cutoff_is_clear(case, rules.value_of(limit)):
            case.options["cutoff"] = limit
            return


@feature
def opportunities(rng, case):
    if case.output not in ("stats", "library_stats") or rng.random() > 0.5:
        return
    listed = some_vertices(rng, case, case.vertices)
    case.amounts = {v: rng.choice([0, 1, rng.randint(2, 10**6), rng.random()]) for v in listed}
    if rng.random() < 0.6 and not case.truth.has_negative_cycle:
        farthest = max(map(abs, case.truth.distances()), default=0)
        case.options["decay"] = float(rng.choice([0, 0.3, 5, 40]) / (farthest or 1))


def draw_case(rng, device, ask):
    case = Case(device, output=ask.__name__)
    for draw in FEATURES:
        if draw.__name__ not in ask.without:
            draw(rng, case)
    return case
