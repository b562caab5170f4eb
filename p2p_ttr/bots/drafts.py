"""Different networks for one set of tickets, for the hand to choose from."""

import random
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from p2p_ttr.bots.atlas import CLOSED, Atlas, Ends
from p2p_ttr.bots.cards import Bill, strictest_first
from p2p_ttr.bots.network import Network, Planner
from p2p_ttr.bots.outlook import TUNNEL_DELAY, Outlook
from p2p_ttr.bots.trail import Trail, long_trail

_VARIANTS = 2
_NEAR = 8
_KEPT = 0.3  # of its price, for a link of the draft that is being changed
_WORK = 60_000  # links looked at for one set of drafts; it bounds the work on huge maps


class Stake(NamedTuple):
    share: float  # of the draft's work that comes before it
    points: int  # the difference that meeting this goal makes
    tickets: int  # 1 if that completes a ticket


class Draft(NamedTuple):
    """A network, with all that can be said of it whatever the hand."""

    network: Network
    bills: list[Bill]
    claims: float  # turns
    points: float  # from its routes
    risk: float
    stakes: list[Stake]
    loads: dict[int, int]  # by link: the points that hang on it
    standing: int  # what the tickets score as things stand
    done: int
    trail: Trail
    cities: frozenset[int]
    shortest: int  # of its links


class Drafter:
    def __init__(self, outlook: Outlook, tickets: tuple[int, ...]) -> None:
        self.outlook = outlook
        atlas = outlook.atlas
        self.scores = dict(zip(tickets, atlas.scores(outlook.survey.own, tickets), strict=True))
        self.todo = sorted(
            (t for t in tickets if self.scores[t] < max(goal.points for goal in atlas.goals[t])),
            key=lambda ticket: -atlas.penalty[ticket],
        )
        self.effort = max(1, _WORK // (len(atlas.links) * max(1, len(self.todo))) // 2)
        self._known: dict[Network, Draft] = {}
        self._near: dict[Network, list[Network]] = {}

    @cached_property
    def full(self) -> list[Network]:
        """Networks that try for every ticket."""
        return self._with_extras(list(self._variants()))

    @cached_property
    def partial(self) -> list[Network]:
        """Networks that give up some tickets, for when time or pieces are short."""
        planner, todo = self.outlook.planner, self.todo
        some = todo[: self.effort]
        networks = [Network(), *(planner.join([ticket]) for ticket in some)]
        if len(todo) > 2:
            networks += [planner.join(t for t in todo if t != ticket) for ticket in some]
        return networks

    def near(self, network: Network) -> list[Network]:
        """Networks for the same tickets that each do without one of the links of `network`."""
        if network not in self._near:
            tickets = [met.ticket for met in network.met if met.ticket is not None]
            links = sorted(network.links, key=lambda link: -self.outlook.prices[link])
            planners = [self._without(network, link) for link in links[: min(_NEAR, self.effort)]]
            self._near[network] = [planner.join(tickets) for planner in planners]
        return self._near[network]

    def _without(self, network: Network, dropped: int) -> Planner:
        outlook = self.outlook
        prices = outlook.prices[:]
        for link in network.links:
            prices[link] *= _KEPT
        prices[dropped] = CLOSED
        return Planner(outlook.survey, prices, outlook.station_price)

    def draft(self, network: Network) -> Draft:
        # The key is all that a draft depends on, or a move would depend on earlier ones.
        key = network._replace(cost=0.0)
        if key not in self._known:
            self._known[key] = self._describe(key)
        return self._known[key]

    def _variants(self) -> Iterator[Network]:
        outlook, todo = self.outlook, self.todo
        yield outlook.planner.join(todo)
        for variant in range(min(_VARIANTS, self.effort) if todo else 0):
            turned = (variant + 1) % len(todo)
            yield _variant_planner(outlook, variant).join(todo[turned:] + todo[:turned])

    def _with_extras(self, networks: list[Network]) -> list[Network]:
        """Adds networks that go on to join their own parts, or a district."""
        outlook = self.outlook
        atlas, planner, own = outlook.atlas, outlook.planner, outlook.survey.own
        for network in networks[:2] if outlook.rules.longest_bonus else ():
            parts = atlas.groups((*own, *network.links))
            if len(parts) > 1:
                gap = Ends(tuple(parts[0]), tuple(city for p in parts[1:] for city in p), 0)
                networks.append(planner.reach(network, gap) or network)
        for points, cities in atlas.districts[: self.effort]:
            joined: Network | None = networks[0]
            for city in cities[1:]:
                goal = Ends((cities[0],), (city,), points if city == cities[-1] else 0)
                joined = joined and planner.reach(joined, goal)
            networks.append(joined or networks[0])
        return networks

    def _describe(self, network: Network) -> Draft:
        outlook = self.outlook
        atlas, survey = outlook.atlas, outlook.survey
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
        slack = survey.pieces - network.pieces
        stations = outlook.station_bills(network)
        claims, risk = float(len(network.links) + len(stations)), 0.0
        points = -float(outlook.rules.station_points * len(stations))
        for number in network.links:
            link = atlas.links[number]
            harm = outlook.harm(outlook.detour(number), loads[number], slack)
            risk += outlook.threats[number] * harm * outlook.weights.risk
            claims += TUNNEL_DELAY * link.tunnel
            points += link.points + outlook.blocks[number]
        links = (*survey.own, *network.links)
        parts = atlas.groups(links)
        cities = frozenset(city for part in parts for city in part)
        points += sum(atlas.board.cities[city].attraction for city in cities)
        points += district_points(atlas, parts)
        return Draft(
            network,
            strictest_first([*(outlook.bills[link] for link in network.links), *stations]),
            claims,
            points,
            risk,
            stakes,
            loads,
            sum(self.scores.values()),
            sum(score > 0 for score in self.scores.values()),
            long_trail(atlas, links) if outlook.rules.longest_bonus else Trail(),
            cities,
            min((atlas.links[link].length for link in network.links), default=outlook.rules.pieces),
        )


drafter_of = lru_cache(maxsize=16)(Drafter)


def district_points(atlas: Atlas, parts: list[list[int]]) -> int:
    return sum(
        points
        for points, cities in atlas.districts
        if any(all(city in part for city in cities) for part in parts)
    )


@lru_cache(maxsize=4 * _VARIANTS)
def _variant_planner(outlook: Outlook, variant: int) -> Planner:
    """The first variant spares pieces; the others see the usual prices through fixed noise."""
    if variant:
        noise = _noise(len(outlook.prices), variant)
        prices = [price * factor for price, factor in zip(outlook.prices, noise, strict=True)]
    else:
        prices = [(link.length + 1) * outlook.turn / 3 for link in outlook.atlas.links]
    return Planner(outlook.survey, prices, outlook.station_price)


@lru_cache(maxsize=4 * _VARIANTS)
def _noise(links: int, variant: int) -> list[float]:
    rng = random.Random(variant)
    return [0.5 + rng.random() for _ in range(links)]
