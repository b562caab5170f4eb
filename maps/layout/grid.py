"""The canvas as bit masks: a set of cells is one integer, so a shift moves all of them at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple


class CellPath(NamedTuple):
    """A routed line. Cells are bit numbers, and the masks leave out the two ends on plates."""

    path: tuple[int, ...]
    level: int
    upright: int
    corners: int
    badge: int
    cells: int  # all of the four above
    cost: int


@dataclass(slots=True)
class Grid:
    """A spare column and a spare row at each edge keep shifts from wrapping around."""

    stride: int
    inside: int
    plates: int = 0
    level: int = 0
    upright: int = 0
    corners: int = 0
    badges: int = 0

    @classmethod
    def empty(cls, width: int, height: int) -> "Grid":
        stride = width + 1
        return cls(stride, sum(run(stride * (y + 1), width) for y in range(height)))

    def cell(self, x: int, y: int) -> int:
        return self.stride * (y + 1) + x

    def place(self, cell: int) -> tuple[int, int]:
        return cell % self.stride, cell // self.stride - 1

    def copy(self) -> "Grid":
        return Grid(
            self.stride,
            self.inside,
            self.plates,
            self.level,
            self.upright,
            self.corners,
            self.badges,
        )

    def toggle(self, wire: CellPath) -> None:
        """Lay a wire, or lift one that is laid."""
        self.level ^= wire.level
        self.upright ^= wire.upright
        self.corners ^= wire.corners
        self.badges ^= wire.badge

    def solid(self) -> int:
        return self.plates | self.level | self.upright | self.corners | self.badges


def run(first: int, length: int) -> int:
    return ((1 << length) - 1) << first


def widen(mask: int) -> int:
    return mask | mask << 1 | mask >> 1


def members(mask: int) -> Iterator[int]:
    while mask:
        cell = mask.bit_length() - 1
        yield cell
        mask ^= 1 << cell
