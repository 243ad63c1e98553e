"""The right answers, by Bellman and Ford's method in exact arithmetic."""

from collections import deque
from copy import copy
from fractions import Fraction
from math import lcm
from operator import add
from typing import NamedTuple

from rules import is_within, value_of


class Route(NamedTuple):
    """Routes compare as these tuples do."""

    weight: Fraction
    toll: Fraction
    skims: tuple
    hops: int


def search(arcs, starts, skim_count, barred=()):
    """The least (weight, toll, skims, hops) to each vertex reached; None for a negative cycle."""
    best = dict.fromkeys(starts, (0, 0, (0,) * skim_count, 0))
    queue = deque(starts)
    while queue:
        tail = queue.popleft()
        weight, toll, skims, hops = best[tail]
        if hops >= len(arcs):
            return None
        if tail in barred and hops > 0:
            continue
        for head, (w, t, s) in arcs[tail].items():
            longer = weight + w, toll + t, tuple(map(add, skims, s)), hops + 1
            if head not in best or longer < best[head]:
                best[head] = longer
                if head not in queue:
                    queue.append(head)
    return best


class Solution:
    def __init__(self, case):
        self.case = case
        weights = [value_of(1 if "unweighted" in case.options else w) for _, _, w, _ in case.arcs]
        tolls = [case.answers.values[edge] for *_, edge in case.arcs] if case.tolls else weights
        skims = [[value_of(skim[edge]) for skim in case.skims] for *_, edge in case.arcs]
        # Integers over one denominator are as exact as fractions, and far quicker.
        self.scale = scale = lcm(
            *(cost.denominator for costs in (weights, tolls, *skims) for cost in costs)
        )
        self.arcs = [{} for _ in range(case.vertices)]
        for (tail, head, _, _), w, t, more in zip(case.arcs, weights, tolls, skims, strict=True):
            costs = int(w * scale), int(t * scale), tuple(int(cost * scale) for cost in more)
            if "reverse" in case.options:
                tail, head = head, tail
            self.arcs[tail][head] = min(costs, self.arcs[tail].get(head, costs))
        lowest = search(self.arcs, range(case.vertices), len(case.skims))
        self.has_negative_cycle = lowest is None
        self.rows = {}
        if lowest:
            self.depth = Fraction(-min(lowest.values())[0], scale)
            for s in case.sources:
                row = search(self.arcs, [s], len(case.skims), set(case.lists.get("no-through", ())))
                self.rows[s] = {t: self.unscaled(*route) for t, route in row.items()}

    def unscaled(self, weight, toll, skims, hops):
        skims = tuple(Fraction(total, self.scale) for total in skims)
        return Route(Fraction(weight, self.scale), Fraction(toll, self.scale), skims, hops)

    def of_skim(self, index):
        """The same routes, with a skim's totals as their tolls."""
        view = copy(self)
        view.rows = {
            s: {t: route._replace(toll=route.skims[index]) for t, route in row.items()}
            for s, row in self.rows.items()
        }
        return view

    def routes(self):
        """All from the sources, whatever the cutoff and the targets."""
        return [route for row in self.rows.values() for route in row.values()]

    def route(self, source, target):
        """None if there is none within the cutoff."""
        route = self.rows[source].get(target)
        cutoff = self.case.options.get("cutoff")
        if (
            route
            and cutoff is not None
            and not is_within(self.case, route.weight, value_of(cutoff))
        ):
            return None
        return route

    def distance(self, source, target):
        """What the matrix holds. Without a second cost, the toll is the weight."""
        route = self.route(source, target)
        return route and route.toll

    def distances(self):
        every = (self.distance(s, t) for s in self.case.sources for t in self.case.targets)
        return [d for d in every if d is not None]

    def along(self, path):
        """The costs of a list of vertices; a KeyError if an arc is missing."""
        steps = [self.arcs[a][b] for a, b in zip(path, path[1:], strict=False)]
        return self.unscaled(sum(s[0] for s in steps), sum(s[1] for s in steps), (), len(steps))
