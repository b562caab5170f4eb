"""Where each city and route of a board is drawn, in character cells from the top left."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Cell = tuple[int, int]  # column, row
Names = Literal["full", "medium", "short"]
NAMES: tuple[Names, ...] = ("full", "medium", "short")


class CellRect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Cell:
        return self.x + self.width // 2, self.y + self.height // 2


@dataclass(frozen=True, slots=True)
class Plate:
    """A city's name plate, one row high."""

    city: str
    x: int
    y: int
    width: int


@dataclass(frozen=True, slots=True)
class RouteLine:
    """It stands for all the tracks between two cities, unless a double has one for each."""

    a: str
    b: str
    path: tuple[Cell, ...]  # from a cell of a's plate to a cell of b's, both included
    badge: Cell  # its left end: on a level stretch of the path, or beside an upright one


@dataclass(frozen=True, eq=False)
class Layout:
    """Compared and hashed by identity, so it can key a cache."""

    width: int
    height: int
    names: Names
    plates: tuple[Plate, ...]  # a city appears again if one of its lines is set below the map
    lines: tuple[RouteLine, ...]

    def city_box(self, city: str) -> CellRect:
        plate = self._plate_of[city]
        return CellRect(plate.x, plate.y, plate.width, 1)

    def route_box(self, a: str, b: str) -> CellRect:
        """The smallest box around the line between two cities."""
        columns, rows = zip(*self.line(a, b).path, strict=True)
        x, y = min(columns), min(rows)
        return CellRect(x, y, max(columns) - x + 1, max(rows) - y + 1)

    def line(self, a: str, b: str) -> RouteLine:
        return self.lines_between(a, b)[0]

    def lines_between(self, a: str, b: str) -> list[RouteLine]:
        """One for all the tracks, or one for each in the board's order."""
        return self._lines_of.get(frozenset((a, b)), [])

    def fits(self, width: int, height: int) -> bool:
        return self.width <= width and self.height <= height

    @cached_property
    def crossings(self) -> int:
        cells = [cell for line in self.lines for cell in line.path[1:-1]]
        return len(cells) - len(set(cells))

    @cached_property
    def _plate_of(self) -> dict[str, Plate]:
        return {plate.city: plate for plate in reversed(self.plates)}

    @cached_property
    def _lines_of(self) -> dict[frozenset[str], list[RouteLine]]:
        found: dict[frozenset[str], list[RouteLine]] = {}
        for line in self.lines:
            found.setdefault(frozenset((line.a, line.b)), []).append(line)
        return found
