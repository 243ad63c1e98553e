"""Where the vertices lie, and which of them is nearest to a point."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._amounts import as_reals
from ._messages import warn

EARTH_RADIUS = 6_371_008.8  # the mean, in metres
# WGS 84, NAD83 and ETRS89, also in older OSMnx's {"init": ...}; and PROJ's own wording.
GEOGRAPHIC = re.compile(
    r"(\W*init\W+)?(epsg:)?(4326|4269|4258)\b.*|.*proj=longlat.*", re.IGNORECASE
)
FAR = 3  # times the network's width


class Coordinates(NamedTuple):
    points: NDArray[np.float64]  # each vertex's x and y: NaN if it has none, inf if they are bad
    degrees: bool | None  # None if nothing says


def coordinates_of_table(read: bytes) -> Coordinates | None:
    """From the library's node_coordinates."""
    numbers = np.frombuffer(read)
    return Coordinates(numbers[1:].reshape(-1, 2), bool(numbers[0]) or None) if read else None


def as_coordinate(value: Any) -> float:
    try:
        return np.nan if value is None else float(value)
    except (TypeError, ValueError, OverflowError):
        return np.inf


def coordinates_of_object(graph: Any) -> Coordinates | None:
    """The vertices' attributes x and y, in the graph's `crs`."""
    if not hasattr(graph, "vs"):  # so it is NetworkX's, and not igraph's
        points = [(held.get("x"), held.get("y")) for _, held in graph.nodes(data=True)]
        crs = graph.graph.get("crs")
    elif {"x", "y"} <= set(graph.vs.attributes()):
        points = list(zip(graph.vs["x"], graph.vs["y"], strict=True))
        crs = graph["crs"] if "crs" in graph.attributes() else None
    else:
        return None
    if all(x is None for x, _ in points):
        return None
    degrees = getattr(crs, "is_geographic", True if GEOGRAPHIC.fullmatch(str(crs)) else None)
    return Coordinates(np.array([[*map(as_coordinate, point)] for point in points]), degrees)


def coordinates_of_array(given: ArrayLike, count: int) -> Coordinates:
    points = as_reals(given, "coordinates")
    if points.shape != (count, 2):
        raise ValueError(
            f"coordinates has shape {points.shape}; give an x and a y for each of the {count}"
            " vertices, in the order of labels"
        )
    return Coordinates(points, None)


def may_be_degrees(points: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Longitude may also run from 0 to 360."""
    return (abs(points[:, 0]) <= 360) & (abs(points[:, 1]) <= 90)


def check_degrees(points: NDArray[np.float64], whose: str) -> None:
    for x, y in points[~may_be_degrees(points)][:1].tolist():
        raise ValueError(
            f"{whose} lies at x={x}, y={y}, which is no longitude and latitude; give the points"
            " and the vertices in one system, x first, and degrees=False if it is projected"
        )


class Snapper:
    """A k-d tree of some vertices. Degrees become points on a sphere, where the nearest by the
    chord is the nearest by the great circle."""

    def __init__(
        self,
        given: Coordinates,
        labels: Sequence[Hashable],
        usable: NDArray[np.bool_],
        degrees: bool | None,
    ) -> None:
        from scipy.spatial import KDTree  # it would slow every import of the package

        for vertex in np.flatnonzero(np.isinf(given.points).any(axis=1))[:1]:
            raise ValueError(
                f"the coordinates of the vertex {labels[vertex]!r} cannot be read; give each vertex"
                " one x and one y, as numbers with a decimal point and no thousands separators"
            )
        known = ~np.isnan(given.points).any(axis=1)
        self.vertices = np.flatnonzero(usable & known)
        points = given.points[self.vertices]
        if len(points) == 0:
            raise ValueError("no vertex of the largest strong component has coordinates")
        self.degrees = given.degrees if degrees is None else degrees
        # A few bad rows among degrees must not make the rest a plane.
        if self.degrees is None and 2 * may_be_degrees(points).sum() > len(points):
            raise ValueError(
                "the vertices' coordinates may be longitude and latitude, or lie on a plane; pass"
                " degrees=True or degrees=False"
            )
        if self.degrees:
            check_degrees(points, "a vertex")
        if lacking := int(usable.sum()) - len(points):
            warn(f"{lacking} of the vertices have no coordinates, so no point is snapped to them")
        self.tree = KDTree(self.in_space(points))

    def in_space(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        if not self.degrees:
            return points
        east, north = np.radians(points).T
        ring = np.cos(north)
        return np.column_stack([ring * np.cos(east), ring * np.sin(east), np.sin(north)])

    def nearest(self, x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The vertices and their distances, in the shape of x."""
        xs, ys = as_reals(x, "x"), as_reals(y, "y")
        if xs.shape != ys.shape:
            raise ValueError(f"x has shape {xs.shape}, but y has {ys.shape}")
        points = np.column_stack([xs.ravel(), ys.ravel()])
        for at in np.flatnonzero(~np.isfinite(points).all(axis=1))[:1]:
            raise ValueError(f"the point at position {at} has no finite x and y; leave it out")
        if self.degrees:
            check_degrees(points, "a point")
        distances, found = self.tree.query(self.in_space(points))
        width = np.linalg.norm(self.tree.maxes - self.tree.mins)
        if len(points) > 0 and distances.min() > FAR * width > 0:
            warn(
                "every point lies far outside the network: are x and y swapped, or in other units?"
            )
        if self.degrees:
            distances = 2 * EARTH_RADIUS * np.arcsin(np.minimum(distances / 2, 1))
        return self.vertices[found].reshape(xs.shape), distances.reshape(xs.shape)
