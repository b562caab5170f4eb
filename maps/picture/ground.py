"""What lies under the tracks. A map with no land of its own is drawn on an island."""

from cmath import rect
from collections.abc import Iterable
from itertools import pairwise
from math import pi, sin, tanh
from random import Random

from msgspec import Struct

from maps.picture.plan import BoardPicture
from maps.picture.shapes import Bounds, dot

_RAYS = 360
_SHORE = 34.0  # from the outermost city to the sea, at least
_MERIDIANS = 140  # apart


class Ground(Struct, frozen=True, omit_defaults=True):
    """Each layer is SVG path data, in the units of the plan."""

    land: str
    silhouette: str  # the land in few points, for tickets
    extent: Bounds | None = None  # where the land is cut off, unless it is an island
    tints: tuple[str, ...] = ()  # sets of countries, no two neighbours in one
    parks: str = ""
    streets: str = ""
    provinces: str = ""
    borders: str = ""
    rivers: str = ""
    lakes: str = ""
    peaks: str = ""
    graticule: str = ""
    credit: str = ""


def path_data(points: Iterable[complex], closed: bool = False) -> str:
    """In whole units and relative steps, which take the fewest bytes."""
    whole = [(round(point.real), round(point.imag)) for point in points]
    steps = [f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(whole) if (a, b) != (x, y)]
    if not steps:
        return ""
    text = f"M{whole[0][0]} {whole[0][1]}l{' '.join(steps)}{'z' if closed else ''}"
    return text.replace(" -", "-")


def island(plan: BoardPicture) -> Ground:
    """A hull of the cities and cars, with bays and capes, in a ruled sea."""
    centre = plan.frame.centre
    spots = [*plan.cities.values(), *(arc.at(0.5) for arc in plan.rows.values())]
    rng = Random(len(spots))
    waves = [(count, rng.gauss(0, 1.1) / count, rng.uniform(0, 2 * pi)) for count in range(3, 110)]
    ways = [rect(1, 2 * pi * ray / _RAYS) for ray in range(_RAYS)]
    walls = [(way, max(dot(spot - centre, way) for spot in spots) + _SHORE) for way in ways[::6]]
    coast = []
    for ray, way in enumerate(ways):
        reach = min(far / cos for wall, far in walls if (cos := dot(wall, way)) > 0.1)
        swell = sum(size * sin(count * 2 * pi * ray / _RAYS + at) for count, size, at in waves)
        coast.append(centre + way * (reach + 42 * (1 + tanh(swell))))
    left, top, right, bottom = map(round, plan.frame.grown(1200))
    lines = [f"M{x} {top}V{bottom}" for x in range(left, right, _MERIDIANS)]
    lines += [f"M{left} {y}H{right}" for y in range(top, bottom, _MERIDIANS)]
    land, silhouette = (path_data(coast[::step], closed=True) for step in (1, 3))
    return Ground(land, silhouette, graticule="".join(lines))
