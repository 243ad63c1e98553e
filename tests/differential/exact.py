"""The right answers, by Bellman and Ford's method in exact arithmetic."""

from collections import deque
from copy import copy
from fractions import Fraction
from itertools import pairwise
from math import inf, lcm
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


class Place(NamedTuple):
    """A vertex of the line graph: a step that has been taken, or without `tail` a route's end."""

    tail: int | None
    head: int


def vertex_of(place):
    return place.head if isinstance(place, Place) else place


def line_graph(arcs, penalties, barred):
    """Routes start at the plain vertices, to which nothing leads."""
    line = {Place(None, v): {} for v in range(len(arcs))}
    for tail, onward in enumerate(arcs):
        line[tail] = {Place(tail, via): costs for via, costs in onward.items()}
        for via, (_, _, skims) in onward.items():
            line[Place(tail, via)] = {Place(None, via): (0, 0, (0,) * len(skims))}
            for head, costs in () if via in barred else arcs[via].items():
                if (penalty := penalties.get((tail, via, head), (0, 0))) is not None:
                    line[Place(tail, via)][Place(via, head)] = *map(add, costs, penalty), costs[2]
    return line


class Solution:
    def __init__(self, case):
        self.case = case
        weights = [value_of(1 if "unweighted" in case.options else w) for _, _, w, _ in case.arcs]
        tolls = [case.answers.values[edge] for *_, edge in case.arcs] if case.tolls else weights
        skims = [[value_of(skim[edge]) for skim in case.skims] for *_, edge in case.arcs]
        turns = {turn: value_of(p) for turn, p in case.turns.items() if p != inf}
        # Integers over one denominator are as exact as fractions, and far quicker.
        self.scale = scale = lcm(
            *(
                cost.denominator
                for costs in (weights, tolls, turns.values(), *skims)
                for cost in costs
            )
        )
        self.arcs = [{} for _ in range(case.vertices)]
        for (tail, head, _, _), w, t, more in zip(case.arcs, weights, tolls, skims, strict=True):
            costs = int(w * scale), int(t * scale), tuple(int(cost * scale) for cost in more)
            if "reverse" in case.options:
                tail, head = head, tail
            self.arcs[tail][head] = min(costs, self.arcs[tail].get(head, costs))
        # What each turn adds to the weight and to the toll; None for a ban.
        self.penalties = dict.fromkeys(case.turns)
        for turn, penalty in turns.items():
            self.penalties[turn] = int(penalty * scale), 0 if case.tolls else int(penalty * scale)
        if "reverse" in case.options:
            self.penalties = {turn[::-1]: costs for turn, costs in self.penalties.items()}
        barred = set(case.lists.get("no-through", ()))
        self.searched = line_graph(self.arcs, self.penalties, barred) if case.turns else self.arcs
        lowest = search(self.arcs, range(case.vertices), len(case.skims))
        self.has_negative_cycle = lowest is None
        self.rows, self.reached = {}, {}
        if lowest:
            self.depth = Fraction(-min(lowest.values())[0], scale)
            for s in case.sources:
                found = self.reached[s] = search(self.searched, [s], len(case.skims), barred)
                row = {t: found.get(self.end_at(t)) for t in range(case.vertices)} | {s: found[s]}
                self.rows[s] = {t: self.unscaled(*route) for t, route in row.items() if route}

    def end_at(self, target):
        return Place(None, target) if self.case.turns else target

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
        """The costs of a list of vertices; an error if an arc is missing or a turn is banned."""
        steps = [self.arcs[a][b] for a, b in pairwise(path)]
        hops = len(steps)
        steps += [self.penalties.get(tuple(path[i : i + 3]), (0, 0)) for i in range(hops - 1)]
        weight, toll = (sum(step[i] for step in steps) for i in (0, 1))
        return self.unscaled(weight, toll, (), hops + bool(self.case.turns and hops))
