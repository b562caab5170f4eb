"""Different networks for one set of tickets, for the hand to choose from."""

import random
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from p2p_ttr.bots.hard.cards import Bill, strictest_first
from p2p_ttr.bots.hard.mandala import bonus_of, chance_to_close, with_loops
from p2p_ttr.bots.hard.threats import TUNNEL_DELAY, Threats
from p2p_ttr.bots.hard.trail import Trail, long_trail
from p2p_ttr.bots.planning.graph import CLOSED, Ends, Graph
from p2p_ttr.bots.planning.network import Loop, PlannedNetwork, Planner

_VARIANTS = 2
_NEAR = 8
_FRESH_LOOPS = 2
_KEPT = 0.3  # of its price, for a link of the draft that is being changed
_WORK = 60_000  # links looked at for one set of drafts; it bounds the work on huge maps


class Stake(NamedTuple):
    share: float  # of the draft's work that comes before it
    points: float  # the difference that meeting this goal makes
    tickets: int  # 1 if that completes a ticket


class Draft(NamedTuple):
    """A network, with all that can be said of it whatever the hand."""

    network: PlannedNetwork
    bills: list[Bill]
    claims: float  # turns
    points: float  # from its routes
    risk: float
    stakes: list[Stake]
    loads: dict[int, int]  # by link: the points that hang on it
    loop_loads: dict[int, int]  # the same for the Mandala
    standing: int  # what the tickets and their Mandala score as things stand
    done: int
    trail: Trail
    cities: frozenset[int]
    shortest: int  # of its links


class Drafter:
    def __init__(self, threats: Threats, tickets: tuple[int, ...]) -> None:
        self.threats = threats
        graph = threats.graph
        self.scores = dict(
            zip(tickets, graph.scores(threats.open_routes.own, tickets), strict=True)
        )
        self.todo = sorted(
            (t for t in tickets if self.scores[t] < max(goal.points for goal in graph.goals[t])),
            key=lambda ticket: -graph.penalty[ticket],
        )
        self.effort = max(1, _WORK // (len(graph.links) * max(1, len(self.todo))) // 2)
        self._known: dict[PlannedNetwork, Draft] = {}
        self._near: dict[PlannedNetwork, list[PlannedNetwork]] = {}

    @cached_property
    def full(self) -> list[PlannedNetwork]:
        """Networks that try for every ticket."""
        networks = list(self._variants())
        looped = [larger for network in networks for larger in self.looped(network)]
        return [*self._with_extras(networks), *looped, *self._round_a_loop()]

    @cached_property
    def partial(self) -> list[PlannedNetwork]:
        """Networks that give up some tickets, for when time or pieces are short."""
        planner, todo = self.threats.planner, self.todo
        some = todo[: self.effort]
        networks = [PlannedNetwork(), *(planner.join([ticket]) for ticket in some)]
        if len(todo) > 2:
            networks += [planner.join(t for t in todo if t != ticket) for ticket in some]
        return networks

    def looped(
        self, network: PlannedNetwork, planner: Planner | None = None
    ) -> list[PlannedNetwork]:
        """`network` with ever more loops; none on a board with no Mandala."""
        met = {each.ticket for each in network.met}
        joined = [ticket for ticket, score in self.scores.items() if score > 0 or ticket in met]
        return list(with_loops(planner or self.threats.planner, network, joined, self.effort))

    def near(self, network: PlannedNetwork) -> list[PlannedNetwork]:
        """Networks for the same tickets that each do without one of the links of `network`."""
        if network not in self._near:
            tickets = [met.ticket for met in network.met if met.ticket is not None]
            links = sorted(network.links, key=lambda link: -self.threats.prices[link])
            planners = [self._without(network, link) for link in links[: min(_NEAR, self.effort)]]
            self._near[network] = [_rebuilt(planner, tickets, network) for planner in planners]
        return self._near[network]

    def _round_a_loop(self) -> Iterator[PlannedNetwork]:
        """A loop laid out afresh is often shorter than one that closes the cheapest single ways."""
        threats = self.threats
        for ticket in (
            self.todo[: min(_FRESH_LOOPS, self.effort)] if threats.rules.mandala_points else ()
        ):
            if loop := threats.planner.loop(PlannedNetwork(), ticket):
                network = _rebuilt(self._without(loop, None), self.todo, loop)
                yield network
                yield from self.looped(network)

    def _without(self, network: PlannedNetwork, dropped: int | None) -> Planner:
        threats = self.threats
        prices = threats.prices[:]
        for link in network.links:
            prices[link] *= _KEPT
        if dropped is not None:
            prices[dropped] = CLOSED
        return Planner(threats.open_routes, prices, threats.station_price)

    def draft(self, network: PlannedNetwork) -> Draft:
        # The key is all that a draft depends on, or a move would depend on earlier ones.
        key = network._replace(cost=0.0)
        if key not in self._known:
            self._known[key] = self._describe(key)
        return self._known[key]

    def _variants(self) -> Iterator[PlannedNetwork]:
        threats, todo = self.threats, self.todo
        yield threats.planner.join(todo)
        for variant in range(min(_VARIANTS, self.effort) if todo else 0):
            turned = (variant + 1) % len(todo)
            yield _variant_planner(threats, variant).join(todo[turned:] + todo[:turned])

    def _with_extras(self, networks: list[PlannedNetwork]) -> list[PlannedNetwork]:
        """Adds networks that go on to join their own parts, or a district."""
        threats = self.threats
        graph, planner, own = threats.graph, threats.planner, threats.open_routes.own
        for network in networks[:2] if threats.rules.longest_bonus else ():
            parts = graph.groups((*own, *network.links))
            if len(parts) > 1:
                gap = Ends(tuple(parts[0]), tuple(city for p in parts[1:] for city in p), 0)
                networks.append(planner.reach(network, gap) or network)
        for points, cities in graph.districts[: self.effort]:
            joined: PlannedNetwork | None = networks[0]
            for city in cities[1:]:
                goal = Ends((cities[0],), (city,), points if city == cities[-1] else 0)
                joined = joined and planner.reach(joined, goal)
            networks.append(joined or networks[0])
        return networks

    def _describe(self, network: PlannedNetwork) -> Draft:
        threats = self.threats
        graph, open_routes = threats.graph, threats.open_routes
        steps = max(1, len(network.links) + len(network.loans))
        stakes = []
        loads = dict.fromkeys(network.links, 0)
        for ticket, goal, way, step in network.met:
            stake = goal.points if ticket is None else goal.points - self.scores[ticket]
            if ticket is not None:
                stakes.append(Stake(step / steps, stake, self.scores[ticket] < 0))
            for number in way:
                if number in loads:
                    loads[number] += stake
        mandala = standing = bonus_of(graph, open_routes.own, self.scores)
        loop_loads = dict.fromkeys(network.links, 0)
        for _, ways, built in (*network.loops, Loop(0, network.links, len(network.links))):
            later = bonus_of(graph, (*open_routes.own, *network.links[:built]), self.scores)
            if gain := later - mandala:
                needed = [number for number in ways if number in loads]
                stakes.append(Stake(built / steps, gain * chance_to_close(threats, needed), 0))
                for number in needed:
                    loop_loads[number] += gain
            mandala = later
        slack = open_routes.pieces - network.pieces
        stations = threats.station_bills(network)
        claims, risk = float(len(network.links) + len(stations)), 0.0
        points = -float(threats.rules.station_points * len(stations))
        for number in network.links:
            link = graph.links[number]
            harm = threats.harm(threats.detour(number), loads[number], slack)
            risk += threats.threats[number] * harm * threats.weights.risk
            claims += TUNNEL_DELAY * link.tunnel
            points += link.points + threats.blocks[number]
        links = (*open_routes.own, *network.links)
        parts = graph.groups(links)
        cities = frozenset(city for part in parts for city in part)
        points += sum(graph.board.cities[city].attraction for city in cities)
        points += district_points(graph, parts)
        return Draft(
            network,
            strictest_first([*(threats.bills[link] for link in network.links), *stations]),
            claims,
            points,
            risk,
            stakes,
            loads,
            loop_loads,
            standing + sum(self.scores.values()),
            sum(score > 0 for score in self.scores.values()),
            long_trail(graph, links) if threats.rules.longest_bonus else Trail(),
            cities,
            min((graph.links[link].length for link in network.links), default=threats.rules.pieces),
        )


drafter_of = lru_cache(maxsize=16)(Drafter)


def _rebuilt(planner: Planner, tickets: list[int], like: PlannedNetwork) -> PlannedNetwork:
    """Joins the tickets, which makes them safe, and then closes the loops that `like` has."""
    network = planner.join(tickets)
    for loop in like.loops:
        network = planner.loop(network, loop.ticket) or network
    return network


def district_points(graph: Graph, parts: list[list[int]]) -> int:
    return sum(
        points
        for points, cities in graph.districts
        if any(all(city in part for city in cities) for part in parts)
    )


@lru_cache(maxsize=4 * _VARIANTS)
def _variant_planner(threats: Threats, variant: int) -> Planner:
    """The first variant spares pieces; the others see the usual prices through fixed noise."""
    if variant:
        noise = _noise(len(threats.prices), variant)
        prices = [price * factor for price, factor in zip(threats.prices, noise, strict=True)]
    else:
        prices = [(link.length + 1) * threats.turn / 3 for link in threats.graph.links]
    return Planner(threats.open_routes, prices, threats.station_price)


@lru_cache(maxsize=4 * _VARIANTS)
def _noise(links: int, variant: int) -> list[float]:
    rng = random.Random(variant)
    return [0.5 + rng.random() for _ in range(links)]
