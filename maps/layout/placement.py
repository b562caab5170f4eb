"""The first stage: anneal the plates, with straight strings standing in for the lines."""

from collections.abc import Callable
from math import hypot, log
from random import Random

from maps.layout.model import Cell
from maps.layout.problem import Problem

_TRIES = 8  # moves at each visit to a city, which share one look at its surroundings
_CROSSING = 120.0
_OVERLAP = 200.0
_CROWDING = 45.0
_GRAZING = 40.0  # a string that runs through a plate
_NO_ROOM = 12.0  # for each cell that a badge lacks
_BENT = 3.0
_MOST_NEIGHBOURS = 40  # bounds the work on maps whose links run everywhere


def place(
    problem: Problem, rng: Random, sweeps: int, progress: Callable[[float], None]
) -> list[Cell]:
    """The left end of each plate."""
    placement = _Placement(problem, rng)
    for sweep in range(sweeps):
        done = sweep / sweeps
        for city in range(len(problem.cities)):
            placement.visit(city, 9 * 0.06**done, 1 + problem.spacing * 0.45 * (1 - done))
        progress(done)
    return placement.places


def crowding(problem: Problem, city: int, places: list[Cell], others: list[int]) -> float:
    """The cost of plates nearer to this one than an even spread would put them."""
    widths = problem.widths
    (x, y), width = places[city], widths[city]
    reach, cost = problem.spacing * 0.85, 0.0
    for other in others:
        ox, oy = places[other]
        across, down = max(0, ox - x - width, x - ox - widths[other]), 2 * abs(oy - y)
        if across < 2 and down < 4:
            cost += _OVERLAP
        if (distance := hypot(across + 1, down)) < reach:
            cost += _CROWDING * (1 - distance / reach) ** 2
    return cost


def nearby(problem: Problem, city: int, places: list[Cell], reach: float) -> list[int]:
    (x, y), widths = places[city], problem.widths
    left, right, rows = x - reach, x + widths[city] + reach, reach / 2
    return [
        other
        for other, (ox, oy) in enumerate(places)
        if -rows < oy - y < rows and left - widths[other] < ox < right and other != city
    ]


class _Placement:
    def __init__(self, problem: Problem, rng: Random) -> None:
        self.problem, self.rng = problem, rng
        self.places = [
            (max(0, int(home.real - width / 2)), round(home.imag / 2))
            for home, width in zip(problem.homes, problem.widths, strict=True)
        ]
        self.points = [problem.centre(city, at) for city, at in enumerate(self.places)]

    def visit(self, city: int, heat: float, stride: float) -> None:
        problem, rng, places = self.problem, self.rng, self.places
        close = nearby(problem, city, places, problem.spacing * 1.2 + stride)
        ends = [sum(problem.links[index][:2]) - city for index in problem.links_at[city]]
        around = sorted({*close[:_MOST_NEIGHBOURS], *ends})
        indices = sorted({index for other in around for index in problem.links_at[other]})
        strings = [link[:2] for i in indices if city not in (link := problem.links[i])[:2]]
        strings = strings[: 3 * _MOST_NEIGHBOURS]
        cost = self._cost(city, close, around, strings, float("inf"))
        for _ in range(_TRIES):
            x, y = old = places[city]
            if ends and rng.random() < 0.15:
                new = x, places[rng.choice(ends)][1]
            else:
                new = x + round(rng.gauss(0, stride)), y + round(rng.gauss(0, stride / 2))
            if new == old or not problem.holds(city, new):
                continue
            bar = cost - heat * log(1 - rng.random())
            self._move(city, new)
            if (tried := self._cost(city, close, around, strings, bar)) < bar:
                cost = tried
            else:
                self._move(city, old)

    def _move(self, city: int, at: Cell) -> None:
        self.places[city] = at
        self.points[city] = self.problem.centre(city, at)

    def _cost(
        self,
        city: int,
        close: list[int],
        around: list[int],
        strings: list[tuple[int, int]],
        bar: float,
    ) -> float:
        """All that depends on one city's place. Gives up once it is past the bar."""
        problem, places, points = self.problem, self.places, self.points
        cost = problem.untruth(city, places) + crowding(problem, city, places, close)
        ends = []
        for index in problem.links_at[city]:
            a, b, badge = problem.links[index][:3]
            ends.append(a + b - city)
            cost += self._link_cost(*problem.gaps(a, places[a], b, places[b]), badge)
        if cost > bar:
            return cost
        here = points[city]
        cost += sum(self._grazing(city, points[a], points[b]) for a, b in strings)
        for end in ends:
            if cost > bar:
                break
            there = points[end]
            cost += sum(self._grazing(other, here, there) for other in around if other != end)
            along = (there - here).conjugate()
            for a, b in strings:
                p, q = points[a] - here, points[b] - here
                if (p * along).imag * (q * along).imag < 0 and end != a and end != b:
                    across = (q - p).conjugate()
                    if (p * across).imag * ((points[a] - there) * across).imag < 0:
                        cost += _CROSSING
        return cost

    def _link_cost(self, across: int, down: int, badge: int) -> float:
        lack: float
        if down == 0:
            lack, bent = badge + 2 - across, 0.0
        elif across < -1:
            lack, bent = 2 * (2 - down) + (down == 2) / 3, 0.0
        else:
            lack, bent = (0 if down > 2 else min(badge + 1 - across, 5 - 2 * down)), _BENT
        length = max(0, across) + 2 * down
        return _NO_ROOM * max(0, lack) + bent + 1.5 * (length / self.problem.spacing) ** 2

    def _grazing(self, city: int, start: complex, end: complex) -> float:
        along = end - start
        if not along:
            return 0.0
        seen = (self.points[city] - start) / along
        if not 0 < seen.real < 1:
            return 0.0
        length = abs(along)
        reach = (
            self.problem.spacing * 0.4 + self.problem.widths[city] * 0.4 * abs(along.imag) / length
        )
        gap = abs(seen.imag) * length
        return _GRAZING * (1 - gap / reach) ** 2 if gap < reach else 0.0
