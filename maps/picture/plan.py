"""Where a board's cities and cars lie, in units in which every board's cars are of one size."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple

from engine.board import Board, Route
from maps.layout.labels import links
from maps.picture.shapes import Arc, Bounds

PITCH = 46.0  # from one car to the next, where there is just enough room
SHORTEST, LONGEST = 0.86 * PITCH, 1.16 * PITCH
COUPLING = 4.0  # between two cars
GAUGE = 20.0  # the width of a track: that of a claimed car, with its edge
CITY = 13.0  # the radius kept free for a city, its ticket marker or its station
APPROACH = CITY + 3  # from a city's centre to the first car

Pair = tuple[str, str]


class Car(NamedTuple):
    centre: complex
    heading: complex
    length: float

    def corners(self, width: float, shorter: float = 0) -> list[complex]:
        along, across = self.heading * (self.length - shorter) / 2, self.heading * 0.5j * width
        back, front = self.centre - along, self.centre + along
        return [back - across, front - across, front + across, back + across]


class TrackShape(NamedTuple):
    """A route's cars lie along `arc`, and a thin rail joins its ends to the two cities."""

    arc: Arc
    cars: tuple[Car, ...]
    cities: tuple[complex, complex]
    side: float  # how far it lies to the right of its link's middle


@dataclass(frozen=True, eq=False)
class BoardPicture:
    board: Board
    cities: Mapping[str, complex]
    rows: Mapping[Pair, Arc]  # the middle line of each link's cars

    @cached_property
    def tracks(self) -> Mapping[int, TrackShape]:
        """By route id."""
        return {
            route.id: self._track(pair, route, side, max(twin.length for twin in routes))
            for pair, routes in links(self.board).items()
            for route, side in zip(routes, sides(len(routes)), strict=True)
        }

    @cached_property
    def frame(self) -> Bounds:
        """Holds every city and car."""
        cars = (car.centre for track in self.tracks.values() for car in track.cars)
        return Bounds.around([*self.cities.values(), *cars]).grown(GAUGE + 6)

    def _track(self, pair: Pair, route: Route, side: float, most: int) -> TrackShape:
        arc = self.rows[pair].beside(side)
        pitch = min(arc.length / most, LONGEST)
        arc = arc.trimmed((arc.length - pitch * route.length) / 2)
        # On a curve, the inner corners of two cars come closer than their middles.
        length = max(pitch - COUPLING - abs(arc.turn) / route.length * GAUGE / 4, pitch / 2)
        shares = ((index + 0.5) / route.length for index in range(route.length))
        cars = tuple(Car(arc.at(share), arc.heading(share), length) for share in shares)
        return TrackShape(arc, cars, (self.cities[pair[0]], self.cities[pair[1]]), side)


def sides(tracks: int) -> list[float]:
    return [(index - (tracks - 1) / 2) * GAUGE for index in range(tracks)]


def disc_shares(length: float) -> Iterator[float]:
    """Where discs as wide as a track must lie along a row of cars to cover it."""
    inset = min(GAUGE * 0.36 / (length or 1), 0.5)
    steps = max(1, ceil(length * (1 - 2 * inset) / (GAUGE * 0.7)))
    return (inset + (1 - 2 * inset) * step / steps for step in range(steps + 1))


def rail_shares(length: float) -> Iterator[float]:
    """The same for the rail from a city to the first car, beyond where all its rails meet."""
    return (distance / length for distance in range(30, int(length), 16))
