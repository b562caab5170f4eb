"""Put each city's name where it covers nothing, and can be taken for no other city's."""

from cmath import rect
from collections.abc import Iterator, Mapping
from heapq import merge
from itertools import count, islice
from math import pi
from typing import NamedTuple

from maps.picture.lettering import in_two_lines, text_width
from maps.picture.plan import CITY, GAUGE, BoardPicture, disc_shares, rail_shares
from maps.picture.shapes import Bounds, NearbyIndex

LINE = 1.04  # the height of a line, in ems
_GAPS = (CITY + 3, CITY + 6, CITY + 11, CITY + 17)  # from a city's centre to its name
_SMALLER = ((1.0, 0.0), (0.9, 9.0), (0.8, 20.0), (0.7, 36.0))  # each size, and its cost
_TWO_LINES = 7.0
_POINTER = 45.0
_TRIES_PER_CITY = 300  # after these, the names of a tangled map get a coarser search
_CHOICES = 12  # kept for each name, before the names are fitted to each other

_Disc = tuple[complex, float]


class PlacedName(NamedTuple):
    lines: tuple[str, ...]
    size: float
    box: Bounds
    pointer: bool  # it is too far from its city to do without a line to it


class _Spot(NamedTuple):
    cost: float
    name: PlacedName


def place_names(plan: BoardPicture, labels: Mapping[str, str]) -> dict[str, PlacedName]:
    """`labels` gives the text for each city. The names with the least choice go first."""
    room = _Room(plan)
    choices = {city: room.best(city, labels[city]) for city in plan.cities}
    names = {}
    for city in sorted(choices, key=lambda city: -choices[city][-1].cost):
        free = (choice for choice in choices[city] if room.is_unnamed(choice.name.box))
        names[city] = (next(free, None) or room.best(city, labels[city])[0]).name
        room.take(names[city].box)
    return {city: names[city] for city in plan.cities}


def wanted_boxes(plan: BoardPicture, labels: Mapping[str, str]) -> dict[str, Bounds]:
    """For each name, the place beside its city from which the least would have to give way."""
    room = _Room(plan)
    boxes = {}
    for city in plan.cities:
        boxes[city] = room.least_crowded(city, labels[city])
        room.take(boxes[city])
    return boxes


def letter_size(plan: BoardPicture) -> float:
    """Larger on a board that a screen must shrink more to show it whole."""
    return round(min(max(plan.frame.height / 50, plan.frame.width / 80, 17), 25))


class _Room:
    """What a name must keep clear of."""

    def __init__(self, plan: BoardPicture) -> None:
        self._plan, self._size = plan, letter_size(plan)
        self._tries_left = _TRIES_PER_CITY * (len(plan.cities) + 100)
        self._discs: NearbyIndex[_Disc] = NearbyIndex(40)
        self._cities: NearbyIndex[complex] = NearbyIndex(120)
        self._names: NearbyIndex[Bounds] = NearbyIndex(120)
        for spot in plan.cities.values():
            self._cities.add(spot, spot)
        for track in plan.tracks.values():
            for centre, heading, length in track.cars:
                for share in disc_shares(length):
                    spot = centre + heading * length * (share - 0.5)
                    self._discs.add(spot, (spot, GAUGE / 2 + 2))
            for city, end in zip(track.cities, track.arc[:2], strict=True):
                for share in rail_shares(abs(end - city)):
                    spot = city + (end - city) * share
                    self._discs.add(spot, (spot, 6))

    def take(self, box: Bounds) -> None:
        for step in range(int(box.width // 60) + 1):
            self._names.add(complex(box.left + 60 * step, box.centre.imag), box)

    def is_unnamed(self, box: Bounds) -> bool:
        """With a margin, so that two names are never read as one."""
        wider = Bounds(box.left - 12, box.top - 8, box.right + 12, box.bottom + 8)
        return not any(map(wider.overlaps, self._names.within(wider.grown(60))))

    def best(self, city: str, label: str) -> list[_Spot]:
        """Some free places, the best first. Far enough from the city there always is one."""
        spot = self._plan.cities[city]
        forms, step = list(self._forms(label)), 1
        if self._tries_left < 0:
            forms, step = forms[-1:], 5
        tries = islice(merge(*(_places(spot, *form) for form in forms)), 0, None, step)
        found: list[_Spot] = []
        for cost, name in tries:
            if len(found) == _CHOICES or (found and cost > min(found).cost + 14):
                break
            self._tries_left -= 1
            if self._is_free(spot, name):
                found.append(_Spot(cost + self._drawbacks(spot, name), name))
        return sorted(found)

    def least_crowded(self, city: str, label: str) -> Bounds:
        spot = self._plan.cities[city]
        best, least = Bounds(0, 0, 0, 0), float("inf")
        for form in self._forms(label):
            if form[1] != self._size:
                continue
            for cost, (_, _, box, _) in islice(_places(spot, *form), 2 * len(_AROUND)):
                if cost < least:
                    discs = self._discs.within(box.grown(GAUGE))
                    cost += sum(max(0, radius - box.distance(at)) ** 2 for at, radius in discs) / 6
                if cost < least:
                    cost += 3 * max(0, -self._lead(spot, box)) + self._overhang(box) / 4
                    cost += 60 * (not self.is_unnamed(box)) + 60 * self._cars_between(spot, box)
                if cost < least:
                    best, least = box, cost
        return best

    def _forms(self, label: str) -> Iterator[tuple[tuple[str, ...], float, float]]:
        for share, cost in _SMALLER:
            yield (label,), self._size * share, cost
            if lines := in_two_lines(label):
                yield lines, self._size * share, cost + (_TWO_LINES if len(label) < 16 else -1)

    def _is_free(self, spot: complex, name: PlacedName) -> bool:
        box = name.box
        for at, radius in self._discs.within(box.grown(GAUGE / 2 + 2)):
            if box.distance(at) < radius:
                return False
        if name.pointer:
            others = self._cities.within(box.grown(2 * CITY))
            clear = all(box.distance(other) > 2 * CITY for other in others)
        else:
            clear = self._lead(spot, box) >= 0 and not self._cars_between(spot, box)
        return clear and self.is_unnamed(box)

    def _lead(self, spot: complex, box: Bounds) -> float:
        """By how much more than is needed the name is nearer to its city than to any other."""
        needed = 2 * box.distance(spot) + 2
        middle = abs(box.centre - spot)
        return min(
            (
                min(box.distance(other) - needed, abs(box.centre - other) - middle)
                for other in self._cities.within(box.grown(needed + 30))
                if other != spot
            ),
            default=30,
        )

    def _cars_between(self, spot: complex, box: Bounds) -> int:
        way = box.nearest(spot) - spot
        points = (
            spot + way * far / abs(way) for far in range(int(CITY) + 3, int(abs(way)), 8)[:12]
        )
        return sum(
            any(abs(at - point) < radius - 3 for at, radius in self._discs.near(point, GAUGE / 2))
            for point in points
        )

    def _overhang(self, box: Bounds) -> float:
        return max(map(self._plan.frame.distance, box.corners))

    def _drawbacks(self, spot: complex, name: PlacedName) -> float:
        box = name.box
        near = self._discs.within(box.grown(GAUGE))
        air = min((box.distance(at) - radius for at, radius in near), default=6)
        cost = max(0, 6 - air) * 0.7 + self._overhang(box) / 5
        if name.pointer:
            return cost + 8 * self._cars_between(spot, box)
        return cost + max(0, 30 - self._lead(spot, box)) / 4


def _around() -> list[tuple[float, complex, complex]]:
    """Ways for a box to touch a circle: a cost, the direction, and the point of the box."""
    ways = [
        (1 + 1.5 * abs(slide), way, way + slide * way * 1j)
        for way in (1 + 0j, -1 + 0j, 1j, -1j)
        for slide in (0, 0.35, -0.35, 0.7, -0.7, 1, -1)
        if way.imag or abs(slide) != 0.35
    ]
    for corner in range(4):
        for part in (0.25, 0.5, 0.75):
            ways.append((2, rect(1, (corner + part) * pi / 2), (1 + 1j) * 1j**corner))
    return sorted(ways, key=lambda way: way[0])


_AROUND = _around()


def _places(spot: complex, lines: tuple[str, ...], size: float, cost: float) -> Iterator[_Spot]:
    """Every place for one form of a name, without end, the cheapest first."""
    across, down = max(map(text_width, lines)) * size / 2, len(lines) * LINE * size / 2
    for ring in count():
        beyond = ring - len(_GAPS) + 1
        gap = _GAPS[-1] + 7 * beyond + 1.7**beyond if beyond > 0 else _GAPS[ring]
        base = cost + gap - _GAPS[0] + (_POINTER if beyond > 0 else 0)
        for extra, way, touch in _AROUND[:: 1 if beyond < 4 else 5]:
            x = spot.real + way.real * gap + touch.real * across
            y = spot.imag + way.imag * gap + touch.imag * down
            box = Bounds(x - across, y - down, x + across, y + down)
            yield _Spot(base + extra, PlacedName(lines, size, box, beyond > 0))
