"""Guesses at a rival's tickets from its routes.

A set of tickets is the likelier, the more of those routes its ways explain, and the fewer links
they still lack. Guesses are drawn by Gibbs sampling: one ticket at a time, given the others.
"""

from bisect import bisect
from random import Random

from engine.state import State
from p2p_ttr.bots.expert.tables import CLOSED, UNIT, Tables
from p2p_ttr.bots.expert.ways import best_way
from p2p_ttr.bots.hard.pace import TURNS_A_CARD
from p2p_ttr.bots.planning.open_routes import open_routes_of

# These were fitted to games between `hard`s, for the likelihood of each true ticket given the rest.
_CLAIM_PRICE = 2.5  # a route costs this, and 2 for each piece ...
_POINTS_PRICE = 0.75  # ... less this for each point
_OWN_PRICE = 0.22  # the share of that for a built one, so that a way along them is still direct
_LOAN_PRICE = 16
_EXPLAINED = 6.0  # how much likelier a poor route is with a ticket that needs it
_EXPLAINED_RICH = 3.0  # the same for one that is worth building for its points
_TOUCHED = 3.5  # how much likelier a ticket is for each end on the routes ...
_PRIZE = 0.05  # ... and, as a share, for each of its points
_UNBUILT = 0.9  # the odds that a link of a way is still open, times the share of the pieces left
_LEAST_UNBUILT = 0.12
_HOPELESS = 0.1  # the same for a whole ticket that is out of reach
_ROOM = 1.1  # tickets' ways, which overlap, seldom add up to more than this times those pieces ...
_CRAMPED = 0.2  # ... and the odds fall by this, for the square of the excess


class TicketOdds:
    """For one seat, as it looks to the others."""

    def __init__(self, tables: Tables, state: State, seat: int) -> None:
        self._tables, self._count = tables, state.players[seat].tickets
        routes = open_routes_of(state, seat)
        prices = [
            max(1, int((2 * link.length + _CLAIM_PRICE - _POINTS_PRICE * link.points) * UNIT))
            for link in tables.graph.links
        ]
        costs = [prices[link] if tracks else CLOSED for link, tracks in enumerate(routes.tracks)]
        if routes.stations or routes.stations_left:
            for link in routes.rivals:
                costs[link] = _LOAN_PRICE * UNIT
        for link in routes.own:
            costs[link] = int(prices[link] * _OWN_PRICE)
        pieces = tables.rules.pieces
        used = (pieces - routes.pieces) / pieces
        unbuilt = max(_LEAST_UNBUILT, _UNBUILT - _UNBUILT * used)
        bits = {link: 1 << place for place, link in enumerate(routes.own)}
        self._factors = [self._factor(link) for link in routes.own]
        self._explains: list[int] = []  # by ticket: a bit for each of the seat's links
        self._lacking: list[int] = []  # pieces
        self._room = routes.pieces * _ROOM
        cities = 0
        for link in routes.own:
            cities |= tables.ends[link]
        self._priors: list[float] = []
        for ticket in range(len(tables.goals) if self._count else 0):
            points, way = best_way(tables, costs, ticket, CLOSED // 2)
            explains, prior, lacking = 0, 1.0, 0
            for link in way:
                explains |= bits.get(link, 0)
                if link not in bits:
                    prior *= unbuilt
                    lacking += tables.length[link]
            prior *= 1 + _PRIZE * points
            for ends in (tables.start_set[ticket], tables.goals[ticket][0][0]):
                if ends & cities:
                    prior *= _TOUCHED
            self._lacking.append(lacking if lacking <= routes.pieces else 0)
            reachable = points and lacking <= routes.pieces
            self._explains.append(explains)
            self._priors.append(max(prior, 1e-4) if reachable else _HOPELESS * unbuilt * prior)
        self._sweeps = 2 if routes.own else 1
        self._likelihoods = {0: 1.0}

    def guess(self, rng: Random, ruled_out: list[int]) -> list[int]:
        tables = self._tables
        short = [ticket for ticket in tables.pile if ticket not in ruled_out]
        every = short + [ticket for ticket in tables.long_pile if ticket not in ruled_out]
        held = [-1] * self._count
        for step in range(self._count * self._sweeps):
            place = step % self._count
            held[place] = -1
            pool = every if place < tables.rules.first_long else short
            sums = self._odds(pool, held)
            total = sums[-1] if sums else 0.0
            if total:
                held[place] = pool[min(bisect(sums, rng.random() * total), len(pool) - 1)]
        return [ticket for ticket in held if ticket >= 0]

    def _odds(self, pool: list[int], held: list[int]) -> list[float]:
        """The running total of each ticket's odds of being held beside those."""
        explained, room, total = 0, self._room, 0.0
        for ticket in held:
            if ticket >= 0:
                explained |= self._explains[ticket]
                room -= self._lacking[ticket]
        room = max(0.0, room)
        sums: list[float] = []
        for ticket in pool:
            if ticket not in held:
                more, odds = self._explains[ticket] & ~explained, self._priors[ticket]
                if more:
                    odds *= self._likelihood(more)
                over = self._lacking[ticket] - room
                total += odds / (1 + _CRAMPED * over * over) if over > 0 else odds
            sums.append(total)
        return sums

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
