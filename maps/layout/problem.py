"""A board as the search sees it: numbered plates to place, and links to draw between them."""

from cmath import phase
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from engine.board import Board
from maps.layout.labels import badge_width, links, plate_widths
from maps.layout.model import Cell, Names

_BEARING = 22.0  # the cost of a link that points one radian off its true direction
_DRIFT = 2.0  # the cost of a city one spacing from its home


class CityPair(NamedTuple):
    a: int
    b: int
    badge: int  # its width
    cars: int  # the cells that its line needs, besides the badge, to show its length
    optional: bool = False  # a double's second track, which can share the line of the first


@dataclass(frozen=True)
class Problem:
    """Points are complex numbers in cell widths, so a row counts twice."""

    width: int
    height: int
    cities: list[str]
    widths: list[int]
    links: list[CityPair]
    links_at: list[list[int]]
    homes: list[complex]
    bearings: list[complex]  # of each link, from a to b
    spacing: float  # between neighbours, if cities were spread evenly

    @classmethod
    def of(cls, board: Board, width: int, height: int, names: Names) -> "Problem":
        cities = sorted(board.cities, key=lambda city: city.name)
        number = {city.name: index for index, city in enumerate(cities)}
        joined = [
            CityPair(number[a], number[b], badge_width(tracks), tracks[0].length)
            for (a, b), tracks in links(board).items()
        ]
        links_at = _links_at(len(cities), joined)
        needed = plate_widths(board, names)
        widths = [
            min(width, max(needed[city.name], len(at) - 2))  # a hub needs ports for its lines
            for city, at in zip(cities, links_at, strict=True)
        ]
        xs, ys = _evened([c.x for c in cities]), _evened([c.y for c in cities])
        homes = [
            complex(size / 2 + x * (width - size), 2 * y * (height - 1))
            for x, y, size in zip(xs, ys, widths, strict=True)
        ]
        # Directions are judged halfway between the printed board and the stretched one.
        aspect = sqrt(board.aspect * width / (2 * height))
        true = [complex(city.x * aspect, city.y) for city in cities]
        bearings = [true[link.b] - true[link.a] for link in joined]
        spacing = sqrt(2 * width * height / len(cities))
        return cls(width, height, list(number), widths, joined, links_at, homes, bearings, spacing)

    def with_second_tracks(self, board: Board) -> "Problem":
        """The same, with an optional link for each double after all the others."""
        joined, bearings = self.links.copy(), self.bearings.copy()
        for index, tracks in enumerate(links(board).values()):
            if len(tracks) == 2:
                a, b = joined[index][:2]
                joined.append(CityPair(a, b, badge_width(tracks[1:]), tracks[1].length, True))
                bearings.append(0j)  # the first track already pays for a false direction
        links_at = _links_at(len(self.cities), joined)
        return replace(self, links=joined, links_at=links_at, bearings=bearings)

    def centre(self, city: int, at: Cell) -> complex:
        return complex(at[0] + self.widths[city] / 2, 2 * at[1])

    def holds(self, city: int, at: Cell) -> bool:
        return 0 <= at[0] <= self.width - self.widths[city] and 0 <= at[1] < self.height

    def gaps(self, a: int, at_a: Cell, b: int, at_b: Cell) -> Cell:
        """Columns between two plates (below 0 if they overlap), and rows from one to the other."""
        across = max(at_b[0] - at_a[0] - self.widths[a], at_a[0] - at_b[0] - self.widths[b])
        return across, abs(at_a[1] - at_b[1])

    def untruth(self, city: int, places: list[Cell]) -> float:
        """The cost of a city's distance from home, and of its links' false directions."""
        here = self.centre(city, places[city])
        cost = _DRIFT * (abs(here - self.homes[city]) / self.spacing) ** 2
        for index in self.links_at[city]:
            if bearing := self.bearings[index]:
                a, b = self.links[index][:2]
                drawn = (
                    self.centre(b, places[b]) - here
                    if a == city
                    else here - self.centre(a, places[a])
                )
                error = phase(drawn / bearing) ** 2
                cost += _BEARING * error * (1 + error) / 2
        return cost


def _links_at(cities: int, joined: list[CityPair]) -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(cities)]
    for index, link in enumerate(joined):
        found[link.a].append(index)
        found[link.b].append(index)
    return found


def _evened(values: list[float]) -> list[float]:
    """From 0 to 1, halfway between each value and its rank, so crowded parts get more room."""
    low, high = min(values), max(values)
    ranks = {index: r for r, index in enumerate(sorted(range(len(values)), key=values.__getitem__))}
    last = max(1, len(values) - 1)
    return [
        (ranks[index] / last + ((value - low) / (high - low) if high > low else 0.5)) / 2
        for index, value in enumerate(values)
    ]
