"""A board as numbered cities and links, which is the form that path searches need."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine.board import Board, Route
from engine.legal import route_prices

CLOSED = 1e9  # the cost of a link that can't be used


@dataclass(frozen=True, slots=True)
class Edge:
    """The tracks between two cities that differ in nothing but colour."""

    id: int
    a: int
    b: int
    length: int
    points: int
    tracks: tuple[Route, ...]
    tunnel: bool
    wilds: int
    takes_wilds: bool


class Ends(NamedTuple):
    """One goal of a ticket. A country stands for several cities."""

    starts: tuple[int, ...]
    stops: tuple[int, ...]
    points: int


class Graph:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.city = {city.name: number for number, city in enumerate(board.cities)}
        self.links = self._links()
        self.link_of = {track.id: link for link in self.links for track in link.tracks}
        self.exits: list[list[tuple[int, int]]] = [[] for _ in board.cities]
        for link in self.links:
            self.exits[link.a].append((link.b, link.id))
            self.exits[link.b].append((link.a, link.id))
        self.goals = [
            tuple(Ends(self._place(g.a), self._place(g.b), g.points) for g in ticket.goals)
            for ticket in board.tickets
        ]
        self.penalty = [min(goal.points for goal in goals) for goals in self.goals]
        self.districts = [
            (points, [n for n, city in enumerate(board.cities) if city.district == district])
            for district, points in sorted(board.districts.items())
        ]

    def path(
        self, costs: Sequence[float], starts: Iterable[int], stops: Collection[int]
    ) -> tuple[float, list[int]]:
        """The cheapest links from any start to any stop. With no way, the cost is CLOSED."""
        exits = self.exits
        best = [CLOSED] * len(exits)
        came_by = [-1] * len(exits)
        frontier = [(0.0, city) for city in sorted(starts)]
        for _, city in frontier:
            best[city] = 0.0
        while frontier:
            cost, city = heappop(frontier)
            if city in stops:
                return cost, self._way_back(came_by, city)
            if cost > best[city]:
                continue
            for other, link in exits[city]:
                further = cost + costs[link]
                if further < best[other]:
                    best[other], came_by[other] = further, link
                    heappush(frontier, (further, other))
        return CLOSED, []

    def spread(self, costs: Sequence[float], starts: Iterable[int]) -> list[tuple[int, int, int]]:
        """The cheapest ways out from `starts`, nearest first: each city, its parent, their link."""
        exits = self.exits
        best = [CLOSED] * len(exits)
        frontier = [(0.0, city, city, -1) for city in sorted(starts)]
        for _, city, _, _ in frontier:
            best[city] = 0.0
        tree = []
        while frontier:
            cost, city, parent, came_by = heappop(frontier)
            if cost > best[city]:
                continue
            if came_by >= 0:
                tree.append((city, parent, came_by))
            for other, link in exits[city]:
                further = cost + costs[link]
                if further < best[other]:
                    best[other] = further
                    heappush(frontier, (further, other, city, link))
        return tree

    def groups(self, links: Iterable[int]) -> list[list[int]]:
        """The cities of each connected part of `links`, the largest part first."""
        group: dict[int, list[int]] = {}
        for number in links:
            link = self.links[number]
            first, second = group.setdefault(link.a, [link.a]), group.setdefault(link.b, [link.b])
            if first is not second:
                first += second
                for city in second:
                    group[city] = first
        parts = [cities for city, cities in group.items() if cities[0] == city]
        return sorted(parts, key=len, reverse=True)

    def scores(self, links: Iterable[int], tickets: Iterable[int]) -> list[int]:
        """What each ticket scores for the owner of `links`."""
        part = {city: cities[0] for cities in self.groups(links) for city in cities}

        def met(goal: Ends) -> bool:
            return any(
                a in part and part[a] == part.get(b) for a in goal.starts for b in goal.stops
            )

        return [
            max((g.points for g in self.goals[ticket] if met(g)), default=-self.penalty[ticket])
            for ticket in tickets
        ]

    def looped(self, links: Iterable[int], tickets: Iterable[int]) -> list[int]:
        """The tickets that two separate ways join. Both must end at the same two cities."""
        tickets = list(tickets)
        scores = self.scores(self._in_loops(links), tickets)
        return [ticket for ticket, score in zip(tickets, scores, strict=True) if score > 0]

    def _in_loops(self, links: Iterable[int]) -> list[int]:
        """Each link that joins two cities a second time closes a loop with the way between them."""
        ways: dict[int, int] = {}  # by city: its way from the first of its part, a bit for a link
        parts: dict[int, list[int]] = {}
        numbers, in_loops = list(links), 0
        for place, number in enumerate(numbers):
            a, b = self.links[number].a, self.links[number].b
            first, second = parts.setdefault(a, [a]), parts.setdefault(b, [b])
            round_trip = ways.get(a, 0) ^ ways.get(b, 0) ^ 1 << place
            if first is second:
                in_loops |= round_trip
                continue
            first += second
            for city in second:
                parts[city], ways[city] = first, ways.get(city, 0) ^ round_trip
        return [number for place, number in enumerate(numbers) if in_loops >> place & 1]

    def _way_back(self, came_by: list[int], city: int) -> list[int]:
        way = []
        while came_by[city] >= 0:
            link = self.links[came_by[city]]
            way.append(link.id)
            city = link.a + link.b - city
        return way

    def _place(self, name: str) -> tuple[int, ...]:
        return tuple(self.city[city] for city in self.board.places[name])

    def _links(self) -> list[Edge]:
        alike: dict[tuple[int, int, int, bool, int, bool], list[Route]] = {}
        for route, price in zip(self.board.routes, route_prices(self.board), strict=True):
            a, b = sorted((self.city[route.a], self.city[route.b]))
            key = (a, b, route.length, route.tunnel, route.wilds, price.takes_wilds)
            alike.setdefault(key, []).append(route)
        points = self.board.rules.route_points
        return [
            Edge(number, a, b, length, points[length], tuple(tracks), tunnel, wilds, takes)
            for number, ((a, b, length, tunnel, wilds, takes), tracks) in enumerate(alike.items())
        ]


@lru_cache(maxsize=8)
def graph_of(board: Board) -> Graph:
    return Graph(board)
