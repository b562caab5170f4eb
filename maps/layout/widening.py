"""Let plates grow into the room beside them, for names longer than a layout planned for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from engine.board import Board
from maps.layout.labels import badge_room
from maps.layout.model import Cell, Layout, Plate


def widened(board: Board, layout: Layout, wanted: Mapping[str, int]) -> Layout:
    """With each plate as near its wanted width as blank cells and its own lines allow."""
    if all(plate.width >= wanted[plate.city] for plate in layout.plates):
        return layout
    room, plates = _Room(board, layout), list(layout.plates)
    growing = list(range(len(plates)))
    while growing:  # a cell at a time, so that neighbours share what lies between them
        for index in growing.copy():
            plate = plates[index]
            if plate.width < wanted[plate.city] and (grown := room.grow(plate)):
                plates[index] = grown
            else:
                growing.remove(index)
    return replace(layout, plates=tuple(plates), lines=tuple(room.lines))


class _Room:
    def __init__(self, board: Board, layout: Layout) -> None:
        self.lines, self._width = list(layout.lines), layout.width
        self._plates = {(p.x + n, p.y) for p in layout.plates for n in range(p.width)}
        self._badges = {
            (line.badge[0] + n, line.badge[1])
            for line, width in zip(layout.lines, badge_room(board, layout), strict=True)
            for n in range(width)
        }
        self._paths = Counter(cell for line in layout.lines for cell in line.path[1:-1])

    def grow(self, plate: Plate) -> Plate | None:
        """One cell wider. Blank cells go before pieces of line."""
        ends = (plate.x + plate.width - 1, 1), (plate.x, -1)
        for take in (self._is_blank, self._shorten_line):
            for x, step in ends[:: -1 if plate.width % 2 else 1]:
                cell, beyond = (x + step, plate.y), (x + 2 * step, plate.y)
                stacked = {(cell[0], plate.y - 1), (cell[0], plate.y + 1)} & self._plates
                if not stacked and take((x, plate.y), cell, beyond):
                    self._plates.add(cell)
                    return replace(plate, x=min(plate.x, cell[0]), width=plate.width + 1)
        return None

    def _is_blank(self, end: Cell, cell: Cell, beyond: Cell) -> bool:
        taken = (
            at in self._plates or at in self._badges or self._paths[at] for at in (cell, beyond)
        )
        return 0 <= cell[0] < self._width and not any(taken)

    def _shorten_line(self, end: Cell, cell: Cell, beyond: Cell) -> bool:
        """A line that leaves the plate's end gives up a cell, if it has one to spare."""
        if self._paths[cell] != 1 or self._paths[beyond] != 1 or beyond in self._badges:
            return False
        for index, line in enumerate(self.lines):
            for way in (1, -1):
                if line.path[::way][:3] == (end, cell, beyond):
                    self.lines[index] = replace(line, path=line.path[::way][1:][::way])
                    del self._paths[cell]
                    return True
        return False
