"""Guesses at a rival's tickets from its routes.

A set of tickets is the likelier, the more of those routes its ways explain, and the fewer links
they still lack. Guesses are drawn by Gibbs sampling: one ticket at a time, given the others.
"""

from bisect import bisect
from random import Random

from engine.state import State
from p2p_ttr.bots.expert.routing import best_way
from p2p_ttr.bots.expert.tables import CLOSED, UNIT, Tables
from p2p_ttr.bots.hard.pace import TURNS_A_CARD
from p2p_ttr.bots.planning.open_routes import open_routes_of

_OWN_PRICE = 0.35  # of a route that is built, so that a way along its routes is still a direct one
_EXPLAINED = 25.0  # how much likelier a poor route is with a ticket that needs it
_EXPLAINED_RICH = 2.0  # the same for one that is worth building for its points
_PROGRESS = 1.15  # tickets' routes are built sooner than others
_LEAST_UNBUILT = 0.12  # the odds that a link of a way is still open at the very end
_HOPELESS = 0.02  # the same for a whole ticket that is out of reach


class TicketOdds:
    """For one seat, as it looks to the others."""

    def __init__(self, tables: Tables, state: State, seat: int) -> None:
        self._tables, self._count = tables, state.players[seat].tickets
        routes = open_routes_of(state, seat)
        costs = [
            (2 * length + 3) * UNIT // 8 if tracks else CLOSED
            for length, tracks in zip(tables.length, routes.tracks, strict=True)
        ]
        if routes.stations or routes.stations_left:
            for link in routes.rivals:
                costs[link] = 2 * UNIT
        for link in routes.own:
            costs[link] = int((2 * tables.length[link] + 3) * UNIT / 8 * _OWN_PRICE)
        pieces = tables.rules.pieces
        used = (pieces - routes.pieces) / pieces
        unbuilt = max(_LEAST_UNBUILT, 1 - _PROGRESS * used)
        bits = {link: 1 << place for place, link in enumerate(routes.own)}
        self._factors = [self._factor(link) for link in routes.own]
        self._explains: list[int] = []  # by ticket: a bit for each of the seat's links
        self._priors: list[float] = []
        for ticket in range(len(tables.goals) if self._count else 0):
            points, way = best_way(tables, costs, ticket, CLOSED // 2)
            if len(tables.goals[ticket]) > 1 and routes.own:
                points, way = self._nearest_goal(costs, ticket, bits, points, way)
            explains, prior, lacking = 0, 1.0, 0
            for link in way:
                explains |= bits.get(link, 0)
                if link not in bits:
                    prior *= unbuilt
                    lacking += tables.length[link]
            reachable = points and lacking <= routes.pieces
            self._explains.append(explains)
            self._priors.append(max(prior, 1e-4) if reachable else _HOPELESS * unbuilt * prior)
        self._sweeps = 2 if routes.own else 1
        self._likelihoods = {0: 1.0}

    def _nearest_goal(
        self, costs: list[int], ticket: int, bits: dict[int, int], points: int, way: list[int]
    ) -> tuple[int, list[int]]:
        """A goal is worth its cost only if that is small, which `costs` understate."""
        dear = [
            cost if link in bits or cost >= CLOSED else 8 * cost for link, cost in enumerate(costs)
        ]
        return best_way(self._tables, dear, ticket, CLOSED // 2)

    def guess(self, rng: Random, ruled_out: list[int]) -> list[int]:
        tables = self._tables
        short = [ticket for ticket in tables.pile if ticket not in ruled_out]
        every = short + [ticket for ticket in tables.long_pile if ticket not in ruled_out]
        held = [-1] * self._count
        for step in range(self._count * self._sweeps):
            place = step % self._count
            held[place], explained = -1, 0
            for ticket in held:
                if ticket >= 0:
                    explained |= self._explains[ticket]
            pool = every if place < tables.rules.first_long else short
            total = 0.0
            sums: list[float] = []
            for ticket in pool:
                if ticket not in held:
                    more = self._explains[ticket] & ~explained
                    total += self._priors[ticket] * (self._likelihood(more) if more else 1.0)
                sums.append(total)
            if total:
                held[place] = pool[min(bisect(sums, rng.random() * total), len(pool) - 1)]
        return [ticket for ticket in held if ticket >= 0]

    def _factor(self, link: int) -> float:
        tables = self._tables
        rate = tables.points[link] / (1 + tables.length[link] * TURNS_A_CARD) / tables.pace.turn
        poor = min(1.0, max(0.0, 1.05 - rate) * 2)
        return _EXPLAINED_RICH + (_EXPLAINED - _EXPLAINED_RICH) * poor * poor

    def _likelihood(self, explained: int) -> float:
        if explained not in self._likelihoods:
            lowest = explained & -explained
            product = self._factors[lowest.bit_length() - 1] * self._likelihood(explained ^ lowest)
            self._likelihoods[explained] = min(product, 1e100)
        return self._likelihoods[explained]
