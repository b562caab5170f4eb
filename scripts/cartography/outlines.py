"""Between lists of points, shapely's shapes and SVG path data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any

import shapely

from maps.picture.ground import path_data

Shape = Any  # shapely has no types


def point(at: complex) -> Shape:
    return shapely.Point(at.real, at.imag)


def line(points: Iterable[complex]) -> Shape:
    return shapely.LineString([(at.real, at.imag) for at in points])


def area(rings: Iterable[Sequence[complex]]) -> Shape:
    """A ring within another is a hole."""
    filled = (shapely.Polygon(line(ring).coords).buffer(0) for ring in rings if len(ring) > 3)
    return reduce(
        shapely.symmetric_difference, sorted(filled, key=shapely.length), shapely.Polygon()
    )


def band(spots: Sequence[tuple[complex, float]]) -> Shape:
    """A river, a lake or a range: a smooth line of centres, each with half the width there."""
    centres, widths = rounded([at for at, _ in spots]), rounded([half for _, half in spots])
    discs = [point(at).buffer(half.real) for at, half in zip(centres, widths, strict=True)]
    return shapely.union_all([(a | b).convex_hull for a, b in pairwise(discs)])


def rounded(points: Sequence[complex]) -> list[complex]:
    """Chaikin's corner cutting. The ends stay where they are."""
    for _ in range(3):
        cuts = (a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75))
        points = [points[0], *cuts, points[-1]]
    return list(points)


def softened(shape: Shape, inlets: float, capes: float) -> Shape:
    """Without the inlets and capes that are less than twice these in width."""
    for distance in (inlets, -inlets - capes, capes):
        shape = shape.simplify(capes / 4).buffer(distance, quad_segs=3)
    return shape


def bent(shape: Shape, bend: Callable[[complex], complex]) -> Shape:
    def move(coordinates: Any) -> Any:
        moved = coordinates.copy()
        for row in moved:
            at = bend(complex(*row))
            row[:] = at.real, at.imag
        return moved

    result = shapely.transform(shape, move)
    return result.buffer(0) if shape.area else result


def parts(shape: Shape) -> Iterator[Shape]:
    if hasattr(shape, "geoms"):
        for part in shape.geoms:
            yield from parts(part)
    elif not shape.is_empty:
        yield shape


def filled_path(shape: Shape, tolerance: float, least_area: float = 0) -> str:
    polygons = (part for part in parts(shape.simplify(tolerance)) if part.area)
    rings = (ring for polygon in polygons for ring in (polygon.exterior, *polygon.interiors))
    return "".join(
        path_data((complex(*at) for at in ring.coords[:-1]), closed=True)
        for ring in rings
        if shapely.Polygon(ring).area > least_area
    )


def stroked_path(shape: Shape, tolerance: float) -> str:
    lines = [part for part in parts(shape) if part.length]
    merged = shapely.line_merge(shapely.MultiLineString(lines)).simplify(tolerance)
    return "".join(
        path_data(complex(*at) for at in part.coords) for part in parts(merged) if part.length > 5
    )
