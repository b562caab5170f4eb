"""Put a route on its cells: the line, its badge, and its cars or its owner's name if they fit."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.board import Route
from maps.layout import Cell
from maps.names import cells
from p2p_ttr.ui.board import routes, strokes
from p2p_ttr.ui.board.routes import Look, Sign
from p2p_ttr.ui.board.strokes import LEVEL, UPRIGHT
from p2p_ttr.ui.theme import Theme

_LONGEST_NAME = 8  # cells
_CROSSING = -1


class Course(NamedTuple):
    """A line's cells from its left end, with the piece of a stroke that each one is."""

    path: tuple[Cell, ...]
    shapes: tuple[int, ...]
    badge: Cell
    room: int  # the cells kept for the badge
    cars: bool

    @classmethod
    def of(
        cls, path: Sequence[Cell], badge: Cell, room: int, crossings: set[Cell], *, cars: bool
    ) -> "Course":
        path = path[::-1] if path[0] > path[-1] else path
        inner = tuple(path[1:-1])
        pieces = zip(inner, strokes.shapes(path), strict=True)
        shapes = tuple(_CROSSING if cell in crossings else shape for cell, shape in pieces)
        return cls(inner, shapes, badge, room, cars)

    def spare(self) -> list[int]:
        """Places on the line that may show something else. A level line keeps its two ends."""
        ends = 0, len(self.path) - 1
        return [
            place
            for place, shape in enumerate(self.shapes)
            if shape == UPRIGHT or (shape == LEVEL and place not in ends)
        ]

    def level_runs(self) -> list[list[int]]:
        """Spare places side by side, with a piece of plain line at both ends."""
        shapes, last = self.shapes, len(self.shapes) - 1
        runs = groupby(
            range(len(shapes)),
            lambda n: (
                0 < n < last and shapes[n] == LEVEL and _CROSSING not in shapes[n - 1 : n + 2]
            ),
        )
        return [list(run) for level, run in runs if level]


def paint(
    course: Course, tracks: tuple[Route, ...], looks: Sequence[Look], theme: Theme
) -> dict[Cell, Sign]:
    """The second cell of a wide character is left out."""
    signs, alone = routes.badge(tracks, looks, theme), looks[0] if len(looks) == 1 else None
    with_cars = course.cars and alone and alone.free and not theme.ascii_only
    length = tracks[0].length if with_cars else 0
    first, cars = _arrange(course, len(signs), length)
    if alone and alone.owner is not None:
        first, signs = _owner_label(course, alone, signs[0], theme) or (first, signs)
    shares = routes.stretches(tracks, looks, theme)
    cuts = _cuts(course, first, len(shares))
    drawn: dict[Cell, Sign] = {}
    for place, (cell, shape) in enumerate(zip(course.path, course.shapes, strict=True)):
        if shape != _CROSSING:
            style, stroke = shares[sum(place >= cut for cut in cuts)]
            pieces = strokes.CARS if place in cars else strokes.pieces(stroke, theme.ascii_only)
            drawn[cell] = Sign(style, pieces[shape], tracks)
    x, y = first
    for sign in signs:
        drawn[x, y] = sign
        if width_of(sign.char) == 2:
            x += 1
            del drawn[x, y]
        x += 1
    return drawn


@lru_cache(maxsize=512)
def width_of(char: str) -> int:
    return cells(char)


@lru_cache(maxsize=4096)
def _arrange(course: Course, width: int, length: int) -> tuple[Cell, frozenset[int]]:
    """A badge's first cell, and the places of the cars: close together, and near the middle."""
    path, (x, y) = course.path, course.badge
    if course.badge not in path:
        line_is_left = (x - 1, y) in path
        first = (x if line_is_left else x + course.room - width), y
        return first, frozenset(_train(course, [], length)[1])
    best: tuple[float, Cell, list[int]] | None = None
    for run in course.level_runs() if length else ():
        for start in range(len(run) - width + 1):
            badge = run[start : start + width]
            cost, cars = _train(course, badge, length)
            if cars and (best is None or cost < best[0]):
                best = cost, min(path[place] for place in badge), cars
    if best:
        return best[1], frozenset(best[2])
    return (x + (course.room - width) // 2, y), frozenset()


def _train(course: Course, badge: list[int], length: int) -> tuple[float, list[int]]:
    """The best places for cars, and how untidy they are. No places if they don't fit."""
    spare, best = [place for place in course.spare() if place not in badge], (1e9, list[int]())
    for start in range(len(spare) - length + 1 if length else 0):
        cars = spare[start : start + length]
        low, high = min(cars + badge), max(cars + badge)
        gaps = 3 * (cars[-1] - cars[0]) + high - low
        behind = bool(badge) and course.path[badge[0]] > course.path[cars[0]]
        best = min(best, (4 * gaps + abs(low + high + 1 - len(course.path)) + behind, cars))
    return best


def _owner_label(
    course: Course, look: Look, initial: Sign, theme: Theme
) -> tuple[Cell, list[Sign]] | None:
    """The name along the line, or else the initial in the middle of it."""
    run = max(course.level_runs(), key=len, default=[])
    name = theme.text(look.name)
    # Without colour a name would pass for a city's.
    fits = cells(name) <= min(_LONGEST_NAME, len(run)) and all(map(cells, name))
    if name and fits and theme.coloured:
        x, y = min(course.path[place] for place in run)
        return (x + (len(run) - cells(name)) // 2, y), [initial._replace(char=c) for c in name]
    last = len(course.path) - 1
    inner = [
        place
        for place in course.spare()
        if 0 < place < last and _CROSSING not in course.shapes[place - 1 : place + 2]
    ]
    if inner:
        return course.path[min(inner, key=lambda place: abs(2 * place - last))], [initial]
    return None


def _cuts(course: Course, badge: Cell, shares: int) -> list[int]:
    """Where each share of a line ends. Two shares meet at the badge, if it is on the line."""
    if shares == 2 and badge in course.path:
        return [course.path.index(badge)]
    return [-(-len(course.path) * share // shares) for share in range(1, shares)]
