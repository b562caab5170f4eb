"""How a player in a playout joins its tickets, and which it keeps."""

from p2p_ttr.bots.expert.playout import NOT_YET, Playout
from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import CLOSED, UNIT, joined
from p2p_ttr.bots.expert.ways import best_way

_STATION_TURNS = 2
_SAVED = 8  # pieces that the shortest way may save over the cheapest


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


def ticket_bonus(game: Playout, seat: Seat) -> float:
    """What one more ticket is worth towards the bonus for the most."""
    bonus, most = game.tables.rules.most_tickets_bonus, game.tables.rules.first_keep
    for other in game.seats:
        if other is not seat and len(other.tickets) > most:
            most = len(other.tickets)
    close = -1 <= len(seat.tickets) - most <= 0
    return bonus * (seat.habits.keep_bonus + seat.habits.keep_bonus_close * close)


class Router:
    """Adds tickets to a seat's plan, one at a time."""

    def __init__(self, game: Playout, seat: Seat, turns: float) -> None:
        self.tables = tables = game.tables
        self.seat, self.turns, self.bonus = seat, turns, ticket_bonus(game, seat)
        hand, length, prices = seat.hand, tables.length, seat.prices
        turn, fullest, near = tables.pace.turn * UNIT, max(hand[: tables.wild]), 0
        lacking = int(seat.habits.price_lacking * turn * min(1, seat.cards / max(1, seat.pieces)))
        contested = int(seat.habits.price_near * turn)
        for other in game.seats:
            if other is not seat:
                near |= other.cities
        self.costs = costs = [CLOSED] * len(prices)
        for link, colours in enumerate(seat.colours):
            if colours:
                cost, cards = prices[link], fullest if len(colours) > 2 else hand[colours[0]]
                if hand[colours[-1]] > cards:
                    cards = hand[colours[-1]]
                if cards < length[link]:
                    cost += lacking * (length[link] - cards)
                if tables.ends[link] & near:
                    cost += contested
                costs[link] = cost if cost > 1 else 1
        if seat.stations:
            loan = int((tables.rules.station_points + _STATION_TURNS * tables.pace.turn) * UNIT)
            for link in game.taken:
                if not seat.colours[link]:
                    costs[link] = loan
        for link in seat.links + seat.lent:
            costs[link] = 0
        self.plan: list[int] = []
        self.frugal = False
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

    def add_tickets(self, tickets: list[int]) -> bool:
        """Says whether there are the pieces and the turns for them all."""
        whole = True
        for ticket in tickets:
            _, in_time, way = self.weigh(ticket)
            if in_time > self.seat.habits.give_up:
                self.add(way)
            else:
                whole = False
        return whole

    def points(self) -> int:
        total = 0
        for ticket in self.seat.tickets:
            total += self.tables.ticket_points(ticket, self.parts)
        return total

    def spare_pieces(self) -> None:
        """From now on it takes the shortest ways, not the cheapest."""
        self.costs, self.frugal = self._lengths(), True

    def _lengths(self) -> list[int]:
        return [
            length * 8 + 3 if 0 < cost < CLOSED and colours else cost
            for length, cost, colours in zip(
                self.tables.length, self.costs, self.seat.colours, strict=True
            )
        ]

    def weigh(self, ticket: int) -> tuple[float, float, list[int]]:
        """What a ticket would add in points, its chance of getting its turns, and its new links."""
        tables, seat, habits, costs = self.tables, self.seat, self.seat.habits, self.costs
        penalty = tables.penalty[ticket]
        bonus = self.bonus
        met = tables.ticket_points(ticket, self.parts)
        if met == tables.top_prize[ticket]:
            return met + bonus, 1.0, []
        settled = (met + bonus, 1.0) if met > 0 else (float(met), -1.0)
        if self.pieces >= seat.pieces and self.loans >= seat.stations:
            return settled[0], settled[1], []
        limit = int((2 * penalty + bonus + 2 * tables.pace.turn) * UNIT)
        points, way, pieces = self._way(costs, ticket, limit)
        if 0 < self.pieces + pieces - seat.pieces < _SAVED and not self.frugal:
            points, way, pieces = self._way(self._lengths(), ticket, limit)
        spare = seat.pieces - self.pieces - pieces
        if not way or spare < 0:
            return settled[0], settled[1], []
        in_time = self._in_time(len(way), pieces)
        risk = len(way) * (habits.keep_risk + habits.keep_squeeze / (2 + spare))
        cost = 0
        for link in way:
            cost += costs[link]
        gain = in_time / (1 + risk) * (points + bonus - settled[0]) - habits.keep_cost * cost / UNIT
        if met > 0 and gain <= 0:
            return settled[0], 1.0, []
        return settled[0] + max(0.0, gain), in_time, way

    def _in_time(self, links: int, pieces: int) -> float:
        """The chance of getting the turns for the plan, with this much more in it."""
        habits = self.seat.habits
        lacking = (self.pieces + pieces) * habits.own_waste - self.seat.cards * habits.usable
        work = len(self.plan) + links + max(0.0, lacking / 2)
        spread = 1 + 2 * habits.doubt * max(0.0, self.turns - 1)
        return min(1.0, max(0.0, 0.5 + (self.turns + 0.5 - work) / spread))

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
        seat.stale, seat.extras, seat.planned_at = False, None, seat.drawn


def make_plan(game: Playout, seat: Seat) -> None:
    """A plan that still stands gives way only to one that scores as much."""
    turns = turns_to_come(game, seat)
    tickets = sorted(seat.tickets, key=game.tables.penalty.__getitem__, reverse=True)
    best = Router(game, seat, turns)
    if not best.add_tickets(tickets):
        other = Router(game, seat, turns)
        if seat.stale:
            other.spare_pieces()
            other.add_tickets(tickets)
        else:
            other.add(seat.plan)
        if other.points() > best.points():
            best = other
    best.settle()


def keep_tickets(game: Playout, seat: Seat, offer: list[int], least: int) -> None:
    """It takes the best of the offer, then weighs the others beside that, and so on."""
    if seat.stale:
        make_plan(game, seat)
    router = Router(game, seat, turns_to_come(game, seat) - 1)
    router.add(seat.plan)
    bar, kept = seat.habits.keep_bar * game.tables.pace.turn, 0
    while offer:
        router.bonus = ticket_bonus(game, seat)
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
