"""How a player in a playout joins its tickets, and which it keeps."""

from heapq import heappop, heappush

from p2p_ttr.bots.expert.playout import NOT_YET, Playout
from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import CLOSED, UNIT, Tables, joined

_CITY_BITS = 10  # a cost and a city share one number, which a heap sorts fastest
_CITY = (1 << _CITY_BITS) - 1
_STATION_TURNS = 2


def turns_to_come(game: Playout, seat: Seat) -> float:
    """Those that the seat can expect before a rival has ended the game, this one included."""
    if game.turns_left != NOT_YET:
        return 1.0
    tables, fewest = game.tables, 1e9
    stride = tables.pace.stride * seat.habits.stride
    for other in game.seats:
        if other is not seat:
            pieces = other.pieces - tables.rules.last_round_at
            turns = pieces / stride + 1.5
            lacking = (pieces + 2) * seat.habits.waste - other.cards
            if lacking > 0:
                turns += lacking / 2
            if turns < fewest:
                fewest = turns
    return fewest


def best_way(tables: Tables, costs: list[int], ticket: int, limit: int) -> tuple[int, list[int]]:
    """The points of the goal that pays best for its cost, and all the links to it.

    There are no points if each goal costs `limit` more than it scores.
    """
    exits, prizes = tables.graph.exits, tables.prizes[ticket]
    best = [CLOSED] * len(exits)
    came_by = [-1] * len(exits)
    frontier = tables.starts[ticket][:]
    for city in frontier:
        best[city] = 0
    top, gain, end = tables.top_prize[ticket] * UNIT, -limit, -1
    while frontier:
        key = heappop(frontier)
        cost, city = key >> _CITY_BITS, key & _CITY
        if cost > best[city]:
            continue
        if city in prizes and prizes[city] * UNIT - cost > gain:
            gain, end = prizes[city] * UNIT - cost, city
        if top - cost <= gain:
            break
        for other, link in exits[city]:
            further = cost + costs[link]
            if further < best[other]:
                best[other], came_by[other] = further, link
                heappush(frontier, further << _CITY_BITS | other)
    if end < 0:
        return 0, []
    way, city, links = [], end, tables.graph.links
    while came_by[city] >= 0:
        edge = links[came_by[city]]
        way.append(edge.id)
        city = edge.a + edge.b - city
    return prizes[end], way


class Router:
    """Adds tickets to a seat's plan, one at a time."""

    def __init__(self, game: Playout, seat: Seat, turns: float) -> None:
        self.tables = tables = game.tables
        self.seat, self.turns = seat, turns
        hand, length, prices = seat.hand, tables.length, seat.prices
        held = int(seat.habits.price_held * tables.pace.turn * UNIT)
        self.costs = costs = [CLOSED] * len(prices)
        for link, colours in enumerate(seat.colours):
            if colours:
                cost = prices[link]
                if len(colours) <= 2 and (cards := max(hand[colours[0]], hand[colours[-1]])):
                    cost -= held * (cards if cards < length[link] else length[link])
                costs[link] = cost if cost > 1 else 1
        if seat.stations:
            loan = int((tables.rules.station_points + _STATION_TURNS * tables.pace.turn) * UNIT)
            for link in game.taken:
                if not seat.colours[link]:
                    costs[link] = loan
        for link in seat.links + seat.lent:
            costs[link] = 0
        self.plan: list[int] = []
        self.parts, self.pieces, self.loans = seat.parts, 0, 0

    def add(self, way: list[int]) -> None:
        tables = self.tables
        for link in way:
            self.costs[link] = 0
            self.plan.append(link)
            self.parts = joined(self.parts, tables.ends[link])
            if self.seat.colours[link]:
                self.pieces += tables.length[link]
            else:
                self.loans += 1

    def weigh(self, ticket: int) -> tuple[float, float, list[int]]:
        """What a ticket would add in points, its chance of getting its turns, and its new links."""
        tables, seat, habits, costs = self.tables, self.seat, self.seat.habits, self.costs
        penalty = tables.penalty[ticket]
        bonus = tables.rules.most_tickets_bonus * habits.keep_bonus
        met = tables.ticket_points(ticket, self.parts)
        if met == tables.top_prize[ticket]:
            return met + bonus, 1.0, []
        settled = (met + bonus, 1.0) if met > 0 else (float(met), 0.0)
        if self.pieces >= seat.pieces and self.loans >= seat.stations:
            return settled[0], settled[1], []
        limit = int((2 * penalty + bonus + 2 * tables.pace.turn) * UNIT)
        points, way, pieces = self._way(costs, ticket, limit)
        if pieces > seat.pieces - self.pieces and pieces < seat.pieces - self.pieces + 6:
            # The cheapest way may be too long where the shortest is not.
            lengths = [
                length * 4 + 1 if 0 < cost < CLOSED and colours else cost
                for length, cost, colours in zip(tables.length, costs, seat.colours, strict=True)
            ]
            points, way, pieces = self._way(lengths, ticket, limit)
        spare = seat.pieces - self.pieces - pieces
        if not way or spare < 0:
            return settled[0], settled[1], []
        lacking = (self.pieces + pieces) * habits.waste - seat.cards * habits.usable
        work = len(self.plan) + len(way) + (lacking / 2 if lacking > 0 else 0.0)
        in_time = 0.5 + (self.turns + 0.5 - work) / (1 + 2 * habits.doubt * (self.turns - 1))
        in_time = 0.0 if in_time < 0 else 1.0 if in_time > 1 else in_time
        risk = len(way) * (habits.keep_risk + habits.keep_squeeze / (2 + spare))
        cost = 0
        for link in way:
            cost += costs[link]
        gain = in_time / (1 + risk) * (points + bonus - settled[0]) - habits.keep_cost * cost / UNIT
        if met > 0 and gain <= 0:
            return settled[0], 1.0, []
        return settled[0] + max(0.0, gain), in_time, way

    def _way(self, costs: list[int], ticket: int, limit: int) -> tuple[int, list[int], int]:
        """The points, the links that are still to be built, and their pieces."""
        points, whole = best_way(self.tables, costs, ticket, limit)
        way, pieces, loans = [], 0, self.loans
        for link in whole:
            if costs[link]:
                way.append(link)
                if self.seat.colours[link]:
                    pieces += self.tables.length[link]
                else:
                    loans += 1
        return points, way, pieces if loans <= self.seat.stations else self.seat.pieces + 1

    def settle(self) -> None:
        """Makes it the seat's plan, with the links that leave no choice of colour first."""
        seat = self.seat
        seat.plan = [link for link in self.plan if len(seat.colours[link]) == 1]
        seat.plan += [link for link in self.plan if len(seat.colours[link]) != 1]
        seat.stale, seat.extras = False, None


def make_plan(game: Playout, seat: Seat) -> None:
    router = Router(game, seat, turns_to_come(game, seat))
    for ticket in sorted(seat.tickets, key=game.tables.penalty.__getitem__, reverse=True):
        _gain, in_time, way = router.weigh(ticket)
        if in_time > seat.habits.give_up:
            router.add(way)
    router.settle()


def keep_tickets(game: Playout, seat: Seat, offer: list[int], least: int) -> None:
    """It takes the best of the offer, then weighs the others beside that, and so on."""
    if seat.stale:
        make_plan(game, seat)
    router = Router(game, seat, turns_to_come(game, seat) - 1)
    router.add(seat.plan)
    bar, kept = seat.habits.keep_bar * game.tables.pace.turn, 0
    while offer:
        weighed = [router.weigh(ticket) for ticket in offer]
        place = 0
        for other in range(1, len(offer)):
            if weighed[other][0] > weighed[place][0]:
                place = other
        gain, in_time, way = weighed[place]
        if kept >= least and gain <= (bar if way else 0):
            break
        seat.tickets = [*seat.tickets, offer[place]]
        offer, kept = offer[:place] + offer[place + 1 :], kept + 1
        if in_time > seat.habits.give_up:
            router.add(way)
    router.settle()
