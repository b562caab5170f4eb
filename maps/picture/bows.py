"""The first draft of a plan: the board's scale, and the side to which each link bows."""

from cmath import rect
from collections.abc import Iterator, Mapping
from itertools import pairwise
from math import ceil, sqrt

from engine.board import Board
from maps.layout.labels import links
from maps.picture.plan import APPROACH, GAUGE, PITCH, Pair
from maps.picture.shapes import Arc, NearbyIndex, crosses

CITIES_APART = 2 * APPROACH + PITCH
_TURNS = (0.0, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 1.9, -1.9)
_STEP = 36.0  # between the points at which a link is judged
_MOST_STEPS = 40
_NAME_ROOM = 95.0  # a link that passes a city any closer may leave no room for its name
_WORK_PER_CITY = 6000  # in pieces compared; a tangled map is left as it is after that
_SMALL_BOARD = 880.0  # high
_CROSSING = 4000.0  # costs are squared lengths
_BOWING = 260.0

_Piece = tuple[Pair, complex, complex, float]  # of a link: its two ends and half its width


def spread_cities(board: Board, room: float) -> dict[str, complex]:
    """The map's positions, at a scale that gives most links room for their cars."""
    # Screens are wide, so an upright board is made a little less narrow.
    aspect = max(board.aspect, board.aspect**0.55)
    at = {city.name: complex(city.x * aspect, city.y) for city in board.cities}
    scales = sorted(
        (max(route.length for route in routes) * PITCH + 2 * APPROACH + 8) / distance
        for (a, b), routes in links(board).items()
        if (distance := abs(at[a] - at[b])) > 0.002
    )
    scale = 1.3 * CITIES_APART * sqrt(len(at) / aspect)
    if scales:
        # A small board can afford room for nearly all. So must one whose lengths ignore distance.
        most, nearly_all = scales[len(scales) * 3 // 5], scales[len(scales) * 9 // 10]
        wanted = max(most, min(nearly_all, _SMALL_BOARD), 0.82 * nearly_all)
        scale = min(max(scale, wanted), 5 * scale)
    scale *= room
    cities: dict[str, complex] = {}
    placed: NearbyIndex[complex] = NearbyIndex(CITIES_APART)
    for name in sorted(at):
        spot, tries = at[name] * scale, 0
        # Cities that a map puts on one spot go on a spiral round it.
        while any(abs(spot - other) < PITCH for other in placed.near(spot, PITCH)):
            tries += 1
            spot = at[name] * scale + rect(PITCH * sqrt(tries), 2.4 * tries)
        placed.add(spot, spot)
        cities[name] = spot
    return cities


class Bows:
    """Each link as an arc from city to city, bowed where that keeps it from the others."""

    def __init__(self, board: Board, cities: Mapping[str, complex]) -> None:
        self._links = links(board)
        self._middle = sum(cities.values()) / len(cities)
        self._cities: NearbyIndex[tuple[str, complex]] = NearbyIndex(2 * _STEP)
        for name, spot in cities.items():
            self._cities.add(spot, (name, spot))
        self.arcs = {(a, b): Arc(cities[a], cities[b]) for a, b in self._links}
        self._pieces: NearbyIndex[tuple[Arc, _Piece]] = NearbyIndex(_STEP)
        for pair in self.arcs:
            self._lay(pair)
        self._work_left = _WORK_PER_CITY * (len(cities) + 20)

    def improve(self) -> None:
        """The longest links go first, since they have the most room to give way."""
        for pair in sorted(self.arcs, key=lambda pair: -self.arcs[pair].length):
            if self._work_left < 0:
                return
            best, least = self.arcs[pair], float("inf")
            for turn in _TURNS:
                arc = self.arcs[pair]._replace(turn=turn)
                if (cost := self._cost(pair, arc, least)) < least:
                    best, least = arc, cost
            if best != self.arcs[pair]:
                self.arcs[pair] = best
                self._lay(pair)

    def crossings(self) -> set[tuple[Pair, Pair]]:
        """The links that still cross, each two in both orders."""
        return {
            (pair, other)
            for pair, arc in self.arcs.items()
            for _, start, end, _ in self._cut(pair, arc)
            for other, a, b, _ in self._near(pair, (start + end) / 2)
            if crosses(start, end, a, b)
        }

    def _cut(self, pair: Pair, arc: Arc) -> Iterator[_Piece]:
        steps = min(ceil(arc.length / _STEP), _MOST_STEPS)
        half = len(self._links[pair]) * GAUGE / 2
        # Uneven, so that on a regular map two links don't cross just where their pieces end.
        points = [arc.at((step / steps) ** 1.01) for step in range(steps + 1)]
        return ((pair, start, end, half) for start, end in pairwise(points))

    def _lay(self, pair: Pair) -> None:
        for piece in self._cut(pair, self.arcs[pair]):
            self._pieces.add((piece[1] + piece[2]) / 2, (self.arcs[pair], piece))

    def _near(self, pair: Pair, point: complex) -> list[_Piece]:
        found = list(self._pieces.near(point, _STEP))
        self._work_left -= len(found) + 10
        return [piece for arc, piece in found if piece[0] != pair and self.arcs[piece[0]] is arc]

    def _cost(self, pair: Pair, arc: Arc, enough: float) -> float:
        needed = max(route.length for route in self._links[pair]) * PITCH + 2 * APPROACH
        cost = _BOWING * abs(arc.turn) * (1 + abs(arc.turn)) + max(0, needed - arc.length) ** 2 / 2
        # The sea is usually towards the edge of a board, and the mountains towards the middle.
        outward = (
            abs(arc.at(0.5) - self._middle) > abs((arc.start + arc.end) / 2 - self._middle) + 1
        )
        if needed > abs(arc.end - arc.start) and any(
            route.tunnel if outward else route.wilds for route in self._links[pair]
        ):
            cost += _BOWING * (1 if outward else 2)
        for _, start, end, half in self._cut(pair, arc):
            if cost >= enough:
                break
            middle = (start + end) / 2
            for other, a, b, other_half in self._near(pair, middle):
                cost += _CROSSING * crosses(start, end, a, b)
                if (depth := half + other_half + 6 - abs(middle - (a + b) / 2)) > 0:
                    cost += depth**2 / (3 if other[0] in pair or other[1] in pair else 1)
            for name, spot in self._cities.near(middle, _NAME_ROOM):
                if name not in pair:
                    cost += 3 * max(0, half + _STEP - abs(middle - spot)) ** 2
                    cost += max(0, _NAME_ROOM - abs(middle - spot)) ** 2 / 12
        return cost
