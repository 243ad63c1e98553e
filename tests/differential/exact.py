"""The right answers, by Bellman and Ford's method in exact arithmetic."""

from collections import deque
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rules import value_of


class Route(NamedTuple):
    """Routes compare as these tuples do."""

    weight: Fraction
    toll: Fraction
    hops: int


def search(arcs, starts, barred=()):
    """The least (weight, toll, hops) to each vertex reached, or None for a negative cycle."""
    best = dict.fromkeys(starts, (0, 0, 0))
    queue = deque(starts)
    while queue:
        tail = queue.popleft()
        weight, toll, hops = best[tail]
        if hops >= len(arcs):
            return None
        if tail in barred and hops > 0:
            continue
        for head, (w, t) in arcs[tail].items():
            longer = weight + w, toll + t, hops + 1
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
        # Integers over one denominator are as exact as fractions, and far quicker.
        self.scale = scale = lcm(*(cost.denominator for cost in weights + tolls))
        self.arcs = [{} for _ in range(case.vertices)]
        for (tail, head, _, _), w, t in zip(case.arcs, weights, tolls, strict=True):
            costs = int(w * scale), int(t * scale)
            if "reverse" in case.options:
                tail, head = head, tail
            self.arcs[tail][head] = min(costs, self.arcs[tail].get(head, costs))
        lowest = search(self.arcs, range(case.vertices))
        self.has_negative_cycle = lowest is None
        self.rows = {}
        if lowest:
            self.depth = Fraction(-min(lowest.values())[0], scale)
            for s in case.sources:
                row = search(self.arcs, [s], set(case.lists.get("no-through", ())))
                self.rows[s] = {t: self.unscaled(*route) for t, route in row.items()}

    def unscaled(self, weight, toll, hops):
        return Route(Fraction(weight, self.scale), Fraction(toll, self.scale), hops)

    def routes(self):
        """All from the sources, whatever the cutoff and the targets."""
        return [route for row in self.rows.values() for route in row.values()]

    def route(self, source, target):
        """None if there is none within the cutoff."""
        route = self.rows[source].get(target)
        cutoff = self.case.options.get("cutoff")
        return None if route and cutoff is not None and route.weight > value_of(cutoff) else route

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
        return self.unscaled(sum(w for w, _ in steps), sum(t for _, t in steps), len(steps))
