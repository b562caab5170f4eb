"""Joins tickets into one network, each by the cheapest way beside what is planned already."""

from collections.abc import Iterable, Sequence
from math import fsum, inf
from typing import NamedTuple

from engine.loops import two_ways
from p2p_ttr.bots.planning.graph import CLOSED, Ends
from p2p_ttr.bots.planning.open_routes import OpenRoutes

_LOAN = 0.01  # above zero, so that a built station is not spent where own routes would do


class Met(NamedTuple):
    ticket: int | None  # None for a goal that is on no ticket
    goal: Ends
    way: tuple[int, ...]
    steps: int  # the network's links and loans up to this goal


class Loop(NamedTuple):
    ticket: int
    ways: tuple[int, ...]  # the links of both
    built: int  # how many of the network's links it takes to close it


class PlannedNetwork(NamedTuple):
    """What is still to be built, and what the tickets will score then."""

    links: tuple[int, ...] = ()
    loans: tuple[tuple[int, int], ...] = ()  # a station's city, built or not, and its link
    pieces: int = 0
    cost: float = 0.0
    points: int = 0
    met: tuple[Met, ...] = ()
    loops: tuple[Loop, ...] = ()

    @property
    def shape(self) -> tuple[object, ...]:
        """The same for networks that differ only in the order of their work."""
        return frozenset(self.links), self.loans, self.points


class Planner:
    def __init__(
        self, open_routes: OpenRoutes, prices: Sequence[float], station_price: float
    ) -> None:
        """`prices` has the cost of building each link."""
        self.open_routes = open_routes
        self.station_price = station_price
        self.prices = [
            price if tracks else CLOSED
            for price, tracks in zip(prices, open_routes.tracks, strict=True)
        ]
        for link in open_routes.own:
            self.prices[link] = 0.0

    def join(self, tickets: Iterable[int], network: PlannedNetwork | None = None) -> PlannedNetwork:
        """Takes the tickets in order, and gives up each that the pieces can't reach."""
        network = network or PlannedNetwork()
        graph = self.open_routes.graph
        for ticket in tickets:
            ways = [
                way for goal in graph.goals[ticket] if (way := self.reach(network, goal, ticket))
            ]
            if ways:
                network = max(ways, key=lambda way: way.points - way.cost)
            else:
                network = network._replace(points=network.points - graph.penalty[ticket])
        return network

    def reach(
        self, network: PlannedNetwork, goal: Ends, ticket: int | None = None
    ) -> PlannedNetwork | None:
        """`network` with one more goal met, if the pieces and the stations allow."""
        open_routes = self.open_routes
        costs = self.costs(network)
        way = self._extend(network, self._with_loans(network, costs), goal, ticket)
        if way is None:
            # The cheapest way may be too long where the shortest is not.
            lengths = [
                link.length + _LOAN if 0 < cost < CLOSED else cost
                for link, cost in zip(open_routes.graph.links, costs, strict=True)
            ]
            way = self._extend(network, lengths, goal, ticket)
        return way

    def loop(self, network: PlannedNetwork, ticket: int) -> PlannedNetwork | None:
        """`network` with two separate ways of our own for a ticket, if the pieces allow."""
        graph, links = self.open_routes.graph, network.links
        costs = [price if price < CLOSED else inf for price in self.prices]
        for link in links:
            costs[link] = 0.0
        found = (two_ways(graph.exits, costs, g.starts, g.stops) for g in graph.goals[ticket])
        ways = min(filter(None, found), key=lambda way: fsum(costs[n] for n in way), default=[])
        new = [link for link in ways if costs[link]]
        pieces = network.pieces + sum(graph.links[link].length for link in new)
        if not ways or pieces > self.open_routes.pieces:
            return None
        return network._replace(
            links=(*links, *new),
            pieces=pieces,
            cost=network.cost + fsum(costs[link] for link in new),
            loops=(*network.loops, Loop(ticket, tuple(ways), len(links) + len(new))),
        )

    def costs(self, network: PlannedNetwork) -> list[float]:
        """What each link would cost once `network` stands."""
        costs = self.prices[:]
        for link in network.links:
            costs[link] = 0.0
        for _, link in network.loans:
            costs[link] = 0.0
        return costs

    def _with_loans(self, network: PlannedNetwork, costs: list[float]) -> list[float]:
        open_routes = self.open_routes
        if len(network.loans) >= len(open_routes.stations) + open_routes.stations_left:
            return costs
        costs = costs[:]
        for link in open_routes.rivals:
            if costs[link] and (site := self._site(network.loans, link)) is not None:
                costs[link] = _LOAN if site in open_routes.stations else self.station_price
        return costs

    def _site(self, loans: Sequence[tuple[int, int]], link: int) -> int | None:
        """Where a station could borrow `link`, a built one first."""
        open_routes = self.open_routes
        used = [city for city, _ in loans]
        ends = open_routes.graph.links[link]
        free = [city for city in (ends.a, ends.b) if city not in used]
        sites = [city for city in free if city in open_routes.stations]
        if sum(city not in open_routes.stations for city in used) < open_routes.stations_left:
            sites += [city for city in free if city not in open_routes.occupied]
        return sites[0] if sites else None

    def _extend(
        self, network: PlannedNetwork, costs: list[float], goal: Ends, ticket: int | None
    ) -> PlannedNetwork | None:
        open_routes = self.open_routes
        total, way = open_routes.graph.path(costs, goal.starts, goal.stops)
        if total >= CLOSED:
            return None
        links, loans, pieces, cost = network.links, network.loans, network.pieces, network.cost
        for link in way:
            if not costs[link]:
                continue
            if open_routes.tracks[link]:
                links += (link,)
                pieces += open_routes.graph.links[link].length
                cost += self.prices[link]
            elif (site := self._site(loans, link)) is None:
                return None
            else:
                loans += ((site, link),)
                cost += 0 if site in open_routes.stations else self.station_price
        if pieces > open_routes.pieces:
            return None
        met = (*network.met, Met(ticket, goal, tuple(way), len(links) + len(loans)))
        return PlannedNetwork(
            links, loans, pieces, cost, network.points + goal.points, met, network.loops
        )
