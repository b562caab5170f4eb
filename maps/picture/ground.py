"""What lies under the tracks. A map with no land of its own is drawn on an island."""

from cmath import rect
from collections.abc import Iterable
from itertools import pairwise
from math import pi, sin
from random import Random

from msgspec import Struct

from maps.picture.plan import Plan
from maps.picture.shapes import Box, dot

_RAYS = 180
_SHORE = 62.0  # from the outermost city to the sea, on average


class Ground(Struct, frozen=True, omit_defaults=True):
    """Each layer is SVG path data, in the units of the plan."""

    land: str
    silhouette: str  # the land in few points, for tickets
    extent: Box | None = None  # where the land is cut off, unless it is an island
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


def island(plan: Plan) -> Ground:
    """A rounded hull of the cities and cars, with bays and capes."""
    centre = plan.frame.centre
    spots = [*plan.cities.values(), *(arc.at(0.5) for arc in plan.rows.values())]
    rng = Random(len(spots))
    waves = [(count, rng.uniform(0, 2 * pi)) for count in (5, 8, 13, 21, 34, 55)]
    ways = [rect(1, 2 * pi * ray / _RAYS) for ray in range(_RAYS)]
    walls = [(way, max(dot(spot - centre, way) for spot in spots) + _SHORE) for way in ways[::3]]
    coast = []
    for ray, way in enumerate(ways):
        reach = min(far / cos for wall, far in walls if (cos := dot(wall, way)) > 0.1)
        swell = sum(sin(count * 2 * pi * ray / _RAYS + at) / count**0.7 for count, at in waves)
        coast.append(centre + way * (reach + 36 * swell))
    return Ground(path_data(coast, closed=True), path_data(coast[::2], closed=True))
