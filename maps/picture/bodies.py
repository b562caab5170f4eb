"""Cities, rows of cars and names as bodies on springs. Each is covered by discs, which collide."""

from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass
from math import atan, ceil, copysign, tan

from maps.picture.plan import (
    APPROACH,
    CITY,
    GAUGE,
    LONGEST,
    PITCH,
    SHORTEST,
    disc_shares,
    rail_shares,
    sides,
)
from maps.picture.shapes import Arc, Bounds, dot, unit

_MOMENTUM = 0.75
_FASTEST = 3.0  # in one step, so that nothing jumps through anything else
_CLEARANCE = 1.5
_KINK = 0.8  # the most that a single track turns for each car after the first, in radians

# The stiffness of each spring.
_HOME = 0.012  # a city to where the map puts it
_RAIL = 0.02  # a row's end to its city
_STRAIGHT = 0.004
_EVEN = 0.012  # cars to the usual size
_LIMIT = 0.15  # cars to the sizes allowed
_NAME = 0.08  # a name to its city


def _capped(way: complex, most: float) -> complex:
    size = abs(way)
    return way if size <= most else way * (most / size)


class Point:
    __slots__ = ("at", "force", "speed")

    def __init__(self, at: complex) -> None:
        self.at, self.force, self.speed = at, 0j, 0j

    def move(self) -> None:
        self.speed = _capped(self.speed * _MOMENTUM + self.force, _FASTEST)
        self.at += self.speed
        self.force = 0j


@dataclass(slots=True, eq=False)
class Disc:
    """Lies a share of the way from one point to another, which take the forces on it."""

    body: "Body"
    radius: float
    first: Point
    second: Point
    share: float = 0
    offset: complex = 0j  # on a row, to the right of its heading
    row: "Row | None" = None  # if it follows that row's bow
    at: complex = 0j

    def locate(self) -> None:
        if row := self.row:
            turned = rect(1, row.turn * self.share)
            self.at = row.centre + (row.spoke + self.offset * row.right) * turned
        else:
            self.at = self.first.at + (self.second.at - self.first.at) * self.share + self.offset

    def push(self, force: complex) -> None:
        share = self.share
        self.first.force += force * (1 - share)
        self.second.force += force * share
        if row := self.row:
            row.bow.force += dot(force, row.left) * 4 * share * (1 - share)


class Town:
    """A city, which stays near where the map puts it."""

    def __init__(self, name: str, home: complex) -> None:
        self.name, self.home, self.point = name, home, Point(home)

    def discs(self) -> Iterator[Disc]:
        yield Disc(self, CITY + _CLEARANCE, self.point, self.point)

    def enlarge(self, factor: float) -> None:
        self.home *= factor
        self.point.at *= factor

    def step(self, tension: float) -> None:
        self.point.force += (self.home - self.point.at) * _HOME * tension
        self.point.move()


class Row:
    """The cars of one link, all its tracks together, on an arc whose ends are free to shift."""

    def __init__(self, a: Town, b: Town, arc: Arc, lengths: list[int]) -> None:
        self.pair, self._a, self._b = (a.name, b.name), a.point, b.point
        self._cars, self._tracks = max(lengths), len(lengths)
        # The cars of twins of different lengths are staggered, and would touch on a sharp curve.
        self._sharpest = min((self._cars - 1) * _KINK / self._tracks / len(set(lengths)) ** 2, 2.6)
        arc = arc.trimmed(max(APPROACH, (arc.length - self._cars * LONGEST) / 2))
        self._start, self._end = Point(arc.start), Point(arc.end)
        self.bow = Point(abs(arc.end - arc.start) / 2 * tan(arc.turn / 4))  # to the left
        self._shape()

    def _shape(self) -> None:
        start, chord = self._start.at, self._end.at - self._start.at
        most = abs(chord) / 2 * tan(self._sharpest / 4)
        self.bow.at = min(max(self.bow.at.real, -most), most)
        turn = 4 * atan(2 * self.bow.at / (abs(chord) or 1))
        # Never quite straight, so that there is always a centre.
        self.turn = turn if abs(turn) >= 1e-6 else 1e-6
        self.arc = Arc(start, self._end.at, self.turn)
        self.spoke = chord / (rect(1, self.turn) - 1)
        self.centre = start - self.spoke
        self.left = unit(chord) * -1j
        self.right = -self.left * rect(1, -self.turn / 2)  # at the start

    def discs(self) -> Iterator[Disc]:
        radius = GAUGE / 2 + _CLEARANCE
        for share in disc_shares(self.arc.length):
            for side in sides(self._tracks):
                yield Disc(self, radius, self._start, self._end, share, side, self)
        for city, end in ((self._a, self._start), (self._b, self._end)):
            for share in rail_shares(abs(end.at - city.at)):
                yield Disc(self, self._tracks * GAUGE / 3, city, end, share)

    def enlarge(self, factor: float) -> None:
        """The row keeps its size, and moves with its cities."""
        shift = self.arc.at(0.5) * (factor - 1)
        self._start.at += shift
        self._end.at += shift
        self._shape()

    def step(self, tension: float) -> None:
        along, length, bow = self.left * 1j, self.arc.length, self.bow
        # The inner track of a curve is the shortest, and the outer the longest.
        spread = abs(self.turn) * (self._tracks - 1) * GAUGE / 2
        stretch = (
            (self._cars * PITCH - length) * _EVEN * tension
            + max(0, self._cars * SHORTEST + spread - length) * _LIMIT
            - max(0, length - self._cars * LONGEST) * _LIMIT
        )
        self._start.force -= along * stretch
        self._end.force += along * stretch
        bow.force += stretch * self.turn * 0.66 - bow.at * _STRAIGHT * tension
        half = rect(1, self.turn / 2)
        ends = (self._a, self._start, along / half), (self._b, self._end, -along * half)
        for city, end, away in ends:
            astray = (end.at - city.at) / away - APPROACH  # further out, and to one side
            pull = (
                complex(min(astray.real, 18 + astray.real / 4), astray.imag * 1.5) * _RAIL * tension
            )
            if abs(astray.imag) > GAUGE:
                pull += (astray.imag - copysign(GAUGE, astray.imag)) * _LIMIT * 1j
            pull *= away
            end.force -= pull
            city.force += pull
            # A row that starts to one side of its city curves so as to point at it.
            bow.force += dot(away * 1j * astray.imag, self.left) * _RAIL * tension * 0.6
        for point in (self._start, self._end, bow):
            point.move()
        self._shape()


class Tag:
    """The room for a city's name, which may slide round the city."""

    def __init__(self, town: Town, box: Bounds) -> None:
        self.town, self.point = town, Point(box.centre)
        self._box = box.moved(-box.centre)

    def discs(self) -> Iterator[Disc]:
        radius = GAUGE / 2 + _CLEARANCE
        inner = self._box.grown(-min(radius - 6, self._box.width / 2, self._box.height / 2))
        columns, rows = (max(1, ceil(side / 14)) for side in (inner.width, inner.height))
        for column in range(columns + 1):
            for row in range(rows + 1):
                spot = complex(inner.width * column / columns, inner.height * row / rows)
                yield Disc(self, radius, self.point, self.point, 0, inner.corners[0] + spot)

    def enlarge(self, factor: float) -> None:
        self.point.at *= factor

    def step(self, tension: float) -> None:
        city = self.town.point
        way = self._box.moved(self.point.at).nearest(city.at) - city.at
        pull = unit(way or self.point.at - city.at) * min(abs(way) - APPROACH - 1, 12) * _NAME
        self.point.force -= pull
        city.force += pull
        self.point.move()


Body = Town | Row | Tag
