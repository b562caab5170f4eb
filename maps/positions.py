"""From positions in degrees or pixels, or from none, to fractions of the board.

Positions are only ever drawn: no rule reads them, so they can't set two replicas apart.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.board import Board
from engine.phrases import phrase
from maps.arranging import Link, Spot, arranged
from maps.faults import first_few

FARTHEST = 1_000_000_000  # pixels from the corner, either way
_ASPECTS = 0.6, 2.4  # a board beyond these is stretched, to fill more of a screen
_EDGE = 0.04  # left free on each side


class Placed(NamedTuple):
    spots: Mapping[str, Spot]  # each from 0 to 1
    aspect: float | None  # None where the positions were given as fractions
    assumed: list[str]


def is_fraction(spot: Spot) -> bool:
    return 0 <= min(spot) <= max(spot) <= 1


def placed(
    cities: Sequence[str], links: Iterable[Link], given: Mapping[str, Spot], *, degrees: bool
) -> Placed:
    """In degrees, a spot is its longitude and then its latitude."""
    assumed: list[str] = []
    fractions = bool(given) and not degrees and all(map(is_fraction, given.values()))
    if given and degrees:
        given = _projected(given)
    elif given and not fractions:
        assumed.append(phrase("Positions were read as pixels, and scaled to fit the board."))
    if missing := [city for city in cities if city not in given]:
        assumed.append(
            phrase(
                "These had no position, and were placed by their routes: {cities}.",
                cities=first_few(missing),
            )
            if given
            else phrase("There were no positions, so they were made from the routes' lengths.")
        )
        given = arranged(cities, links, given)
    if fractions and all(map(is_fraction, given.values())):
        return Placed(given, None, assumed)
    spots, aspect = _fitted(given)
    return Placed(spots, None if fractions else aspect, assumed)


def _projected(given: Mapping[str, Spot]) -> dict[str, Spot]:
    """North is up, and distances are true at the middle latitude."""
    longitudes = sorted(east % 360 for east, _ in given.values())
    # The board begins after the widest gap, so it may lie across the 180th meridian.
    gaps = zip([longitudes[-1] - 360, *longitudes], longitudes, strict=False)
    _, west = max(gaps, key=lambda gap: gap[1] - gap[0])
    latitudes = [north for _, north in given.values()]
    middle = (min(latitudes) + max(latitudes)) / 2
    # Bhaskara's formula for the cosine: math.cos differs between systems in its last digit.
    narrowing = max(0.05, (32400 - 4 * middle * middle) / (32400 + middle * middle))
    return {
        city: ((east % 360 - west) % 360 * narrowing, -north)
        for city, (east, north) in given.items()
    }


def _fitted(given: Mapping[str, Spot]) -> tuple[dict[str, Spot], float]:
    xs, ys = zip(*given.values(), strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left, max(ys) - top

    def part(offset: float, size: float) -> float:
        # Cities in a line stay in one, though rounding has bent it.
        if size * 50 <= max(width, height):
            return 0.5
        return round(_EDGE + offset / size * (1 - 2 * _EDGE), 3)

    spots = {city: (part(x - left, width), part(y - top, height)) for city, (x, y) in given.items()}
    aspect = width / height if width and height else Board.aspect
    return spots, round(max(_ASPECTS[0], min(_ASPECTS[1], aspect)), 2)
