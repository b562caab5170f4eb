"""Arcs, boxes and a grid that finds what is near. Points are complex numbers, y downward."""

from cmath import rect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import hypot, sin
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
_STRAIGHT = 1e-3  # radians


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def crosses(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether the segments ab and cd cross, rather than touch."""
    first, second = (b - a).conjugate(), (d - c).conjugate()
    return ((c - a) * first).imag * ((d - a) * first).imag < -1e-6 and (
        ((a - c) * second).imag * ((b - c) * second).imag < -1e-6
    )


class Arc(NamedTuple):
    """Part of a circle, or a straight line. A share of 0 is its start, and 1 its end."""

    start: complex
    end: complex
    turn: float = 0  # radians, clockwise

    @property
    def length(self) -> float:
        chord, half = abs(self.end - self.start), self.turn / 2
        return chord if abs(self.turn) < _STRAIGHT else chord * half / sin(half)

    def at(self, share: float) -> complex:
        start, end, turn = self
        if abs(turn) < _STRAIGHT:
            return start + (end - start) * share
        return start + (end - start) * (rect(1, turn * share) - 1) / (rect(1, turn) - 1)

    def heading(self, share: float) -> complex:
        return unit(self.end - self.start) * rect(1, self.turn * (share - 0.5))

    def beside(self, distance: float) -> "Arc":
        """The parallel arc to the right."""
        side = 1j * distance
        return Arc(
            self.start + side * self.heading(0), self.end + side * self.heading(1), self.turn
        )

    def trimmed(self, by: float) -> "Arc":
        """Shorter by this much at each end."""
        share = min(0.49, by / (self.length or 1))
        return Arc(self.at(share), self.at(1 - share), self.turn * (1 - 2 * share))


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[complex]) -> "Bounds":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[complex, complex]:
        return complex(self.left, self.top), complex(self.right, self.bottom)

    def grown(self, by: float) -> "Bounds":
        return Bounds(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, by: complex) -> "Bounds":
        x, y = by.real, by.imag
        return Bounds(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def nearest(self, point: complex) -> complex:
        return complex(
            min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom)
        )

    def distance(self, point: complex) -> float:
        left, top, right, bottom = self
        x, y = point.real, point.imag
        return hypot(
            left - x if x < left else x - right if x > right else 0,
            top - y if y < top else y - bottom if y > bottom else 0,
        )

    def overlaps(self, other: "Bounds") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class NearbyIndex(Generic[T]):
    """Things by their place, so that the work of finding neighbours doesn't grow with the map."""

    def __init__(self, cell: float) -> None:
        self._cell = cell
        self._cells: defaultdict[tuple[int, int], list[T]] = defaultdict(list)

    def add(self, point: complex, thing: T) -> None:
        self._cells[int(point.real // self._cell), int(point.imag // self._cell)].append(thing)

    def within(self, box: Bounds) -> Iterator[T]:
        """All that is in the box, and some that is just outside it."""
        cell, cells = self._cell, self._cells
        for column in range(int(box.left // cell), int(box.right // cell) + 1):
            for row in range(int(box.top // cell), int(box.bottom // cell) + 1):
                yield from cells.get((column, row), ())

    def near(self, point: complex, reach: float) -> Iterator[T]:
        x, y = point.real, point.imag
        return self.within(Bounds(x - reach, y - reach, x + reach, y + reach))
