"""Make a layout: choose a canvas and names, then place the plates and route the lines."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil, sqrt
from random import Random

from engine.board import Board
from maps.layout.labels import badge_width, links, plate_widths
from maps.layout.model import NAMES, Cell, Layout, Names, Plate, RouteLine
from maps.layout.placement import place
from maps.layout.problem import Problem
from maps.layout.wiring import NoRoom, Sketch, Wiring

Progress = Callable[[float], None]

# Shares of the canvas that plates, badges and the stubs of lines may take.
_FULLEST: dict[Names, float] = {"full": 0.45, "medium": 0.6, "short": 0.7}
_NARROW = 80  # columns, too few for full names
_EASY = 0.24
_AIRY = 0.13
_ROOM_FOR_DOUBLES = _FULLEST["full"]
_MOST_STRETCH = 1.9  # of the printed board's shape, unless the map needs the room


@dataclass(frozen=True, slots=True)
class Effort:
    """Counted in work, not in time, so that a seed gives the same layout on a slow machine."""

    sweeps: int
    untangle: int
    polish: int

    @classmethod
    def quick(cls, board: Board) -> "Effort":
        """What a player can be asked to wait for."""
        cities, routes = len(board.cities), len(links(board))
        sweeps = max(2, min(40, 16_000 // (cities + routes)))
        # Untangling stops when it succeeds. Polishing goes on, and gains a large map little.
        return cls(sweeps, min(2000 * routes, 600_000) + 1, min(4000 * routes, 400_000) + 1)

    @classmethod
    def hasty(cls, board: Board) -> "Effort":
        """A fraction of a second's worth."""
        return cls(min(5, 600 // (len(board.cities) + len(links(board)))), 20_000, 20_000)

    def times(self, factor: int) -> "Effort":
        return Effort(self.sweeps * factor, self.untangle * factor, self.polish * factor)


@dataclass(frozen=True, slots=True)
class Attempt:
    layout: Layout
    missing: int  # links set below the map, for want of room on it
    cost: float


def search(
    board: Board,
    width: int,
    height: int,
    names: Names,
    seed: int,
    effort: Effort,
    progress: Progress = lambda _: None,
    start: Layout | None = None,
) -> Attempt:
    """One run on one canvas, afresh or from an earlier layout of the same cities.

    Raises NoRoom if the plates alone don't fit.
    """
    if max(plate_widths(board, names).values()) > width:
        raise NoRoom
    problem, rng = Problem.of(board, width, height, names), Random(seed)
    if start:
        places, paths = _carried_over(start, problem, rng)
    else:
        places, paths = place(problem, rng, effort.sweeps, _part(progress, 0, 0.3)), {}
    wiring = Wiring(problem, places, rng)
    wiring.adopt(paths)
    wiring.fill(effort.untangle, cross=False)
    wiring.untangle(effort.untangle, _part(progress, 0.3, 0.5))
    if wiring.now.missing():
        wiring.fill(effort.polish, cross=True)
    elif _ink(board, names) < _ROOM_FOR_DOUBLES * width * height:
        problem = problem.with_second_tracks(board)
        wiring.add_links(problem)
    wiring.polish(effort.polish, 2.5, _part(progress, 0.5, 1))
    missing = [index for index in wiring.now.missing() if not problem.links[index].optional]
    layout = _trimmed(_layout(problem, wiring.now, names))
    return Attempt(_with_footnotes(layout, problem, missing), len(missing), wiring.score())


def make_layout(board: Board, width: int, height: int, progress: Progress) -> Layout:
    """A layout for any board. It is larger than the area if the board needs more room."""
    effort, results = Effort.quick(board), []
    plans = _plans(board, width, height)
    for index, (names, columns, rows) in enumerate(plans):
        part = _part(progress, 1 - 0.3**index, 1 - 0.3 ** (index + 1))
        try:
            results.append(search(board, columns, rows, names, index, effort, part))
        except NoRoom:
            continue
        if not results[-1].missing:
            break
    progress(1.0)
    return min(results, key=lambda result: result.missing).layout


def draft_layout(board: Board, width: int, height: int) -> Layout:
    """A true but untidy layout, to show while `make_layout` works."""
    *plans, (names, columns, rows) = _plans(board, width, height)
    effort = Effort.hasty(board)
    for plan in plans[-1:]:
        with suppress(NoRoom):
            return search(board, *plan[1:], plan[0], 0, effort).layout
    return search(board, columns, rows, names, 0, effort).layout


def names_that_may_fit(board: Board, width: int, height: int) -> list[Names]:
    """The longest first. Longer names are not worth a crowded map."""
    return [names for names in NAMES if _ink(board, names) < _FULLEST[names] * width * height]


def canvas(board: Board, width: int, height: int, names: Names) -> tuple[int, int]:
    """As much of an area as the board can use without looking lost or stretched."""
    ink = _ink(board, names)
    width = min(
        width, max(ceil(2 * height * board.aspect * _MOST_STRETCH), ceil(ink / _EASY / height))
    )
    scale = min(1.0, sqrt(ink / _AIRY / (width * height)))
    widest = max(plate_widths(board, names).values())
    return max(ceil(width * scale), min(width, 2 * widest + 10)), max(ceil(height * scale), 5)


def _plans(board: Board, width: int, height: int) -> list[tuple[Names, int, int]]:
    """Names and canvases to try in turn. The last always has room for the plates."""
    plans: list[tuple[Names, int, int]] = [
        (names, *canvas(board, width, height, names))
        for names in names_that_may_fit(board, width, height)
    ]
    names: Names = "full" if width > _NARROW else "medium"
    area = _ink(board, names) / (_AIRY if plans else (_AIRY + _EASY) / 2)
    widest = max(len(board.routes_at[city.name]) for city in board.cities) + 40
    columns = max(widest, ceil(sqrt(2 * area * board.aspect)))
    return [*plans[:1], *plans[1:][-1:], (names, columns, max(8, ceil(area / columns)))]


def _ink(board: Board, names: Names) -> int:
    plates = sum(width + 2 for width in plate_widths(board, names).values())
    return plates + sum(badge_width(tracks) + 3 for tracks in links(board).values())


def _part(progress: Progress, start: float, end: float) -> Progress:
    return lambda done: progress(start + (end - start) * min(1.0, done))


def _carried_over(
    start: Layout, problem: Problem, rng: Random
) -> tuple[list[Cell], dict[int, list[Cell]]]:
    """A layout's places and paths, less some of its emptiest rows if it is too high."""
    used = Counter(plate.y for plate in start.plates)
    rows = sorted(range(1, start.height), key=lambda y: min(used[y], used[y - 1]) + rng.random())
    dropped = rows[: max(0, start.height - problem.height)]

    def moved(x: int, y: int) -> Cell:
        return x, y - sum(row <= y for row in dropped)

    paths = {}
    for index, link in enumerate(problem.links):
        for line in start.lines_between(problem.cities[link.a], problem.cities[link.b])[:1]:
            paths[index] = [cell for cell, _ in groupby(moved(*at) for at in line.path)]
    return [moved(*start.city_box(city)[:2]) for city in problem.cities], paths


def _layout(problem: Problem, sketch: Sketch, names: Names) -> Layout:
    cities, at = problem.cities, sketch.grid.place
    plates = tuple(
        Plate(city, x, y, width)
        for city, (x, y), width in zip(cities, sketch.places, problem.widths, strict=True)
    )
    lines = tuple(
        RouteLine(
            cities[a], cities[b], tuple(map(at, wire.path)), at(wire.badge.bit_length() - badge)
        )
        for (a, b, badge, *_), wire in zip(problem.links, sketch.wires, strict=True)
        if wire
    )
    return Layout(problem.width, problem.height, names, plates, lines)


def _trimmed(layout: Layout) -> Layout:
    """Without blank rows at the top and the bottom."""
    rows = [plate.y for plate in layout.plates] + [y for ln in layout.lines for _, y in ln.path]
    top = min(rows)
    plates = tuple(replace(plate, y=plate.y - top) for plate in layout.plates)
    lines = tuple(
        RouteLine(
            ln.a, ln.b, tuple((x, y - top) for x, y in ln.path), (ln.badge[0], ln.badge[1] - top)
        )
        for ln in layout.lines
    )
    return replace(layout, height=max(rows) - top + 1, plates=plates, lines=lines)


def _with_footnotes(layout: Layout, problem: Problem, missing: list[int]) -> Layout:
    """Set each link that found no way below the map, between copies of its two plates."""
    plates, lines = list(layout.plates), list(layout.lines)
    x, y, width = 0, layout.height + 1, layout.width
    for index in missing:
        a, b, badge = problem.links[index][:3]
        size = problem.widths[a] + badge + 2 + problem.widths[b]
        if x and x + size > layout.width:
            x, y = 0, y + 2
        start = x + problem.widths[a]
        end = start + badge + 2
        plates.append(Plate(problem.cities[a], x, y, problem.widths[a]))
        plates.append(Plate(problem.cities[b], end, y, problem.widths[b]))
        path = tuple((column, y) for column in range(start - 1, end + 1))
        lines.append(RouteLine(problem.cities[a], problem.cities[b], path, (start + 1, y)))
        width = max(width, x + size)
        x += size + 3
    height = y + 1 if missing else layout.height
    return Layout(width, height, layout.names, tuple(plates), tuple(lines))
