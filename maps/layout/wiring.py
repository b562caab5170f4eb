"""The second stage: route the lines, and anneal plates and lines together.

Every state is a true drawing, though some links may be missing from it. A move shifts a few plates
and routes the lines around them again. A link that stays missing grows dearer, until it is worth
displacing others for.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log
from random import Random

from maps.layout.grid import CellPath, Grid, run, widen
from maps.layout.model import Cell
from maps.layout.placement import crowding, nearby
from maps.layout.problem import Problem
from maps.layout.router import (
    BEND,
    BRUSH_LEVEL,
    BRUSH_UPRIGHT,
    CROSSING,
    RISE,
    LineFinder,
    PlateCells,
    dress,
)

_MISSING = 40  # what a missing link costs at first, beyond its shortest line
_ESSENTIAL = 400
_SHARED = 36  # a double whose tracks share one line
_NO_CARS = 5  # a line too short to show its length, and 1 more for each cell that it lacks
_DETOUR = 44  # the most that a line may cost beyond its shortest, crossings aside


@dataclass(slots=True)
class Sketch:
    grid: Grid
    places: list[Cell]
    wires: list[CellPath | None]

    def copy(self) -> "Sketch":
        return Sketch(self.grid.copy(), self.places.copy(), self.wires.copy())

    def missing(self) -> list[int]:
        return [index for index, wire in enumerate(self.wires) if wire is None]


class Wiring:
    def __init__(self, problem: Problem, places: list[Cell], rng: Random) -> None:
        self.problem, self.rng, self.router = problem, rng, LineFinder(rng)
        self.cross = False
        self.dearness = [_MISSING] * len(problem.links)
        grid = Grid.empty(problem.width, problem.height)
        self.now = Sketch(grid, places.copy(), [None] * len(problem.links))
        for city in range(len(places)):
            self._settle(city)

    def adopt(self, paths: dict[int, list[Cell]]) -> None:
        """Lay lines that an earlier layout had, by link, if they still fit."""
        now, grid = self.now, self.now.grid
        for index, path in paths.items():
            cells = [grid.cell(*at) for at in path]
            inner = sum(1 << cell for cell in set(cells[1:-1]))
            now.wires[index] = bare = CellPath(tuple(cells), 0, 0, inner, 0, inner, 0)
            simple = inner.bit_count() == len(cells) - 2 > 0
            if simple and self._attached(now, index) and not inner & (grid.solid() | ~grid.inside):
                grid.toggle(bare)
            else:
                now.wires[index] = None
        for index, wire in enumerate(now.wires):
            if wire:
                grid.toggle(wire)
                badge = self.problem.links[index].badge
                now.wires[index] = dressed = dress(grid, list(wire.path), badge, self.rng)
                if dressed:
                    grid.toggle(dressed)

    def add_links(self, problem: Problem) -> None:
        """Go on with a problem that has further links, which start as missing."""
        more = len(problem.links) - len(self.problem.links)
        self.problem = problem
        self.now.wires += [None] * more
        self.dearness += [_MISSING] * more

    def fill(self, work: int, *, cross: bool) -> None:
        """Route the missing links, shortest first. From now on, lines may or may not cross."""
        self.cross, now, until = cross, self.now, self.router.work + work
        for index in sorted(now.missing(), key=lambda index: self._least(now.places, index)):
            if self.router.work < until:
                self._lay(now, index, _ESSENTIAL)

    def untangle(self, work: int, progress: Callable[[float], None]) -> None:
        """Look for a drawing with every link and no crossing, and keep the nearest to it."""
        best, start = self.now.copy(), self.router.work
        while (missing := self.now.missing()) and self.router.work < start + work:
            index = self.rng.choice(missing)
            self.dearness[index] += 1
            if self.rng.random() < 0.25:
                self._stir(self.rng.randrange(len(self.now.places)), 3.0)
            else:
                self._rescue(index, 3.0)
            if self.now.wires.count(None) < best.wires.count(None):
                best = self.now.copy()
            progress((self.router.work - start) / work)
        self.now = best

    def polish(self, work: int, heat: float, progress: Callable[[float], None]) -> None:
        """Straighten and shorten lines, and give none up but a double's second."""
        self.dearness = [_SHARED if link.optional else _ESSENTIAL for link in self.problem.links]
        start = self.router.work
        while (done := (self.router.work - start) / work) < 1:
            warmth = heat * (0.3 / heat) ** done
            missing = self.now.missing()
            urgent = [index for index in missing if not self.problem.links[index].optional]
            if missing and self.rng.random() < (0.5 if urgent else 0.1):
                self._rescue(self.rng.choice(urgent or missing), warmth)
            else:
                self._stir(self.rng.randrange(len(self.now.places)), warmth)
            progress(done)
        self._centre_badges()

    def score(self) -> float:
        """The cost of the whole drawing, to choose between runs."""
        problem, now = self.problem, self.now
        cities = range(len(now.places))
        shape = sum(self._shape(now.places, [city]) for city in cities) / 2
        return (
            shape + _clutter(now.grid) + sum(self._cost(now, i) for i in range(len(problem.links)))
        )

    def _settle(self, city: int) -> None:
        """Put a plate down, on the nearest spot where it touches no other."""
        now, (x, y) = self.now, self.now.places[city]
        for reach in range(self.problem.width + self.problem.height):
            for down in range(-reach, reach + 1):
                for across in (reach - abs(down), abs(down) - reach):
                    now.places[city] = x + across, y + down
                    if self._put(now, city):
                        return
        raise NoRoom

    def _stir(self, city: int, heat: float) -> None:
        rng, links = self.rng, self.problem.links_at[city]
        if links and rng.random() < 0.15:
            self._attempt({}, rng.sample(links, min(len(links), rng.randint(1, 4))), heat)
        else:
            self._attempt(self._shift(city), [], heat)

    def _rescue(self, index: int, heat: float) -> None:
        """Route a missing link first, at the cost of the lines in its way."""
        problem, rng, now = self.problem, self.rng, self.now
        a, b, badge = problem.links[index][:3]
        end = rng.choice((a, b))
        moves: dict[int, Cell] = {}
        if (luck := rng.random()) < 0.45:
            moves = self._shift(end)
        elif luck < 0.7 and (close := nearby(problem, end, now.places, problem.spacing)):
            moves = self._shift(rng.choice(close))
        bare = Grid(now.grid.stride, now.grid.inside, now.grid.plates)
        for other in {*problem.links_at[a], *problem.links_at[b]}:
            if (wire := now.wires[other]) and rng.random() < 0.5:
                bare.toggle(wire)
        limit = self._least(now.places, index) + _DETOUR
        spans = self._span(now, a), self._span(now, b)
        wish = self.router.route(bare, *spans, badge, limit, cross=False, stray=4)
        in_way = self._under(now, wish.cells | widen(wish.badge)) if wish else problem.links_at[end]
        self._attempt(moves, list(in_way), heat, first=index)

    def _shift(self, city: int) -> dict[int, Cell]:
        """A small step for a city, alone or with the neighbours that it is lined up with."""
        problem, rng, places = self.problem, self.rng, self.now.places
        ends = [sum(problem.links[index][:2]) - city for index in problem.links_at[city]]
        x, y = places[city]
        luck = rng.random()
        across = rng.choice((-4, -3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3, 4))
        down = rng.choice((-2, -1, -1, -1, -1, 1, 1, 1, 1, 2))
        if luck < 0.4:
            down = 0
        elif luck < 0.65:
            across = 0
        elif luck < 0.75 and ends:
            down = max(-3, min(3, places[rng.choice(ends)][1] - y))
        elif luck < 0.85:
            across *= 2
        group = [city]
        if rng.random() < 0.25:
            for end in ends:
                gap, rows = problem.gaps(city, (x, y), end, places[end])
                if (rows == 0 or gap < 0) and rng.random() < 0.6:
                    group.append(end)
        return {each: (places[each][0] + across, places[each][1] + down) for each in group}

    def _attempt(
        self, moves: dict[int, Cell], lifted: list[int], heat: float, first: int | None = None
    ) -> None:
        """Make a move on a copy, and keep it if annealing accepts its cost."""
        problem, old, new = self.problem, self.now, self.now.copy()
        self.router.work += 10 + len(old.wires) // 12
        covered = self._move_plates(new, moves)
        if covered is None:
            return
        touched = {index for city in moves for index in problem.links_at[city]}
        redo = {index for index in touched if not self._attached(new, index)}
        redo.update(lifted, self._under(old, covered), () if first is None else (first,))
        order = sorted(redo)
        self.rng.shuffle(order)
        order.sort(key=lambda index: (index != first, old.wires[index] is None))
        allowance = -heat * log(1 - self.rng.random()) + _clutter(old.grid)
        allowance += self._shape(old.places, list(moves)) - self._shape(new.places, list(moves))
        for index in order:
            allowance += self._cost(old, index) - self._least(new.places, index)
            if wire := new.wires[index]:
                new.grid.toggle(wire)
                new.wires[index] = None
        for index in order:
            spare = int(allowance - _clutter(new.grid))
            if spare < 0:
                return
            self._lay(new, index, spare)
            allowance -= self._cost(new, index) - self._least(new.places, index)
        if allowance >= _clutter(new.grid):
            self.now = new

    def _move_plates(self, sketch: Sketch, moves: dict[int, Cell]) -> int | None:
        """The cells that the plates now cover, or None if they don't fit."""
        for city in moves:
            sketch.grid.plates ^= run(*self._span(sketch, city))
        others = sketch.grid.plates
        for city, at in moves.items():
            sketch.places[city] = at
            if not self._put(sketch, city):
                return None
        return sketch.grid.plates ^ others

    def _put(self, sketch: Sketch, city: int) -> bool:
        if not self.problem.holds(city, sketch.places[city]):
            return False
        grid, plate = sketch.grid, run(*self._span(sketch, city))
        if (widen(widen(plate)) | plate << grid.stride | plate >> grid.stride) & grid.plates:
            return False
        grid.plates |= plate
        return True

    def _lay(self, sketch: Sketch, index: int, spare: int) -> None:
        a, b, badge = self.problem.links[index][:3]
        least = self._least(sketch.places, index)
        detour = _DETOUR + (4 * CROSSING + 4 * least if self.cross else 0)
        wire = self.router.route(
            sketch.grid,
            self._span(sketch, a),
            self._span(sketch, b),
            badge,
            least + min(spare + 2, detour),
            cross=self.cross,
            stray=3 if spare < 24 else 6,
        )
        if wire:
            sketch.wires[index] = wire
            sketch.grid.toggle(wire)

    def _centre_badges(self) -> None:
        now = self.now
        for index, wire in 2 * list(enumerate(now.wires)):
            if wire and (laid := now.wires[index]):
                now.grid.toggle(laid)
                width = self.problem.links[index].badge
                now.wires[index] = laid = dress(now.grid, list(wire.path), width, self.rng) or laid
                now.grid.toggle(laid)

    def _span(self, sketch: Sketch, city: int) -> PlateCells:
        return PlateCells(sketch.grid.cell(*sketch.places[city]), self.problem.widths[city])

    def _attached(self, sketch: Sketch, index: int) -> bool:
        wire, (a, b) = sketch.wires[index], self.problem.links[index][:2]
        return (
            wire is not None
            and self._span(sketch, a).accepts(wire.path[0], wire.path[1])
            and self._span(sketch, b).accepts(wire.path[-1], wire.path[-2])
        )

    def _under(self, sketch: Sketch, cells: int) -> list[int]:
        """The wires on these cells, or with a badge right beside them."""
        cells |= widen(cells) & sketch.grid.badges
        if not cells & (sketch.grid.solid() ^ sketch.grid.plates):
            return []
        return [index for index, wire in enumerate(sketch.wires) if wire and wire.cells & cells]

    def _least(self, places: list[Cell], index: int) -> int:
        """The cost of a link's line if nothing were in its way."""
        a, b = self.problem.links[index][:2]
        across, down = self.problem.gaps(a, places[a], b, places[b])
        return max(0, across + 1) + RISE * down + (BEND if down and across >= 0 else 0)

    def _cost(self, sketch: Sketch, index: int) -> int:
        wire = sketch.wires[index]
        if wire is None:
            return self._least(sketch.places, index) + self.dearness[index]
        lack = self.problem.links[index].cars - (wire.level | wire.upright).bit_count()
        lack += 2 * bool(wire.level)  # the stubs at the ends of a level line stay lines
        return wire.cost + (_NO_CARS + lack if lack > 0 else 0)

    def _shape(self, places: list[Cell], cities: list[int]) -> float:
        """What these cities' places cost. Short lines are no gain, or the map would shrink."""
        problem, cost = self.problem, 0.0
        for city in cities:
            close = nearby(problem, city, places, problem.spacing)
            cost += problem.untruth(city, places) + crowding(problem, city, places, close)
        for index in {index for city in cities for index in problem.links_at[city]}:
            a, b = problem.links[index][:2]
            across, down = problem.gaps(a, places[a], b, places[b])
            length = max(0, across + 1) + RISE * down
            cost += 1.5 * (length / problem.spacing) ** 2 - length
        return cost


class NoRoom(Exception):
    """The canvas can't even hold the plates."""


def _clutter(grid: Grid) -> int:
    """The cost of what is drawn too close together."""
    text, turns = grid.plates | grid.badges, grid.upright | grid.corners
    stacked = text << grid.stride | text >> grid.stride
    touching = turns & (widen(grid.plates) | grid.upright << 1) | grid.upright & turns << 1
    near = turns & (turns << 2 | widen(grid.badges) & grid.corners)
    return (
        BRUSH_UPRIGHT * touching.bit_count()
        + BRUSH_LEVEL * ((grid.level | grid.badges) & stacked).bit_count()
        + near.bit_count()
        + 3 * CROSSING * (grid.level & grid.upright).bit_count()
    )
