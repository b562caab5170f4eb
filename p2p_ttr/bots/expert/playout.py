"""The rules, cut down to what a playout needs.

It departs from the engine where that buys speed or evens out luck: cards can always be drawn, each
seat draws from an order of its own, a returned ticket is gone, and a station's loan is fixed when
it is built.
"""

from p2p_ttr.bots.expert.seat import Seat
from p2p_ttr.bots.expert.tables import Tables, joined
from p2p_ttr.bots.hard.drafts import district_points
from p2p_ttr.bots.hard.mandala import bonus_of
from p2p_ttr.bots.hard.trail import long_trail

NOT_YET = -1  # `turns_left` before the last round
_TIE_BREAK = 0.01  # for each ticket that is done


class Playout:
    __slots__ = (
        "deck",
        "endless",
        "offered",
        "row",
        "seats",
        "stock",
        "tables",
        "taken",
        "tickets_left",
        "tunnel_deck",
        "turn",
        "turns_left",
    )

    tables: Tables
    seats: list[Seat]
    turn: int
    turns_left: int  # in the last round, this turn included
    row: list[int]
    deck: list[int]  # for the row
    tunnel_deck: list[int]
    endless: list[int]  # a whole deck, for any order of cards that runs out
    stock: int  # the cards in the deck and the discards; below zero if more were drawn
    tickets_left: int
    offered: list[int]  # tickets that have left the pile
    taken: list[int]  # links that anyone has built

    def copy(self) -> "Playout":
        game = Playout()
        game.tables, game.seats = self.tables, [seat.copy() for seat in self.seats]
        game.turn, game.turns_left, game.row = self.turn, self.turns_left, self.row[:]
        game.deck, game.tunnel_deck, game.endless = self.deck[:], self.tunnel_deck[:], self.endless
        game.tickets_left, game.offered = self.tickets_left, self.offered[:]
        game.taken, game.stock = self.taken[:], self.stock
        return game

    def next_card(self, deck: list[int]) -> int:
        if not deck:
            deck += self.endless
        return deck.pop()

    def draw_blind(self, seat: Seat) -> None:
        seat.hand[self.next_card(seat.deck)] += 1
        seat.cards += 1
        seat.drawn += 1
        self.stock -= 1

    def take(self, seat: Seat, kind: int) -> None:
        row, tables = self.row, self.tables
        seat.hand[kind] += 1
        seat.cards += 1
        seat.drawn += 1
        self.stock -= 1
        row[row.index(kind)] = card = self.next_card(self.deck)
        if card == tables.wild and 0 < tables.rules.row_wild_limit <= row.count(card):
            self.row = [self.next_card(self.deck) for _ in row]

    def offer(self, seat: Seat) -> list[int]:
        tickets: list[int] = []
        while seat.pile and self.tickets_left and len(tickets) < self.tables.rules.offer:
            ticket = seat.pile.pop()
            if ticket not in self.offered:
                self.offered.append(ticket)
                self.tickets_left -= 1
                tickets.append(ticket)
        return tickets

    def surcharge(self, colour: int) -> int:
        extra, wild = 0, self.tables.wild
        for _ in range(self.tables.rules.tunnel_cards):
            card = self.next_card(self.tunnel_deck)
            if card == colour or card == wild:  # noqa: SIM109 - a tuple would be built each time
                extra += 1
        return extra

    def spend(self, seat: Seat, pay: list[int]) -> None:
        for kind, count in enumerate(pay):
            seat.hand[kind] -= count
            seat.cards -= count
            self.stock += count

    def build(self, seat: Seat, link: int, colour: int) -> None:
        """For a link that has been paid for, in that colour."""
        tables = self.tables
        ends = tables.ends[link]
        seat.pieces -= tables.length[link]
        seat.points += tables.points[link]
        seat.links = [*seat.links, link]
        seat.cities |= ends
        seat.parts = joined(seat.parts, ends)
        if link in seat.plan:
            seat.plan = [other for other in seat.plan if other != link]
        elif seat.extras and link in seat.extras and len(seat.extras) > 1:
            seat.extras = [other for other in seat.extras if other != link]
        else:
            seat.extras = None
        self.taken.append(link)
        doubles = len(self.seats) >= tables.rules.doubles_from
        for other in self.seats:
            if doubles and other is not seat:
                other.colours[link] = self._tracks_left(link, other.colours[link], colour)
                if not other.colours[link]:
                    other.lose(link)
            else:
                for twin in tables.parallel[link]:
                    other.colours[twin] = ()
                    other.lose(twin)

    def _tracks_left(self, link: int, colours: tuple[int, ...], paid: int) -> tuple[int, ...]:
        if self.taken.count(link) >= self.tables.tracks[link]:
            return ()
        if len(colours) != 2:
            return colours
        return colours[:1] if colours[1] == paid else colours[1:]

    def build_station(self, seat: Seat) -> None:
        """For one that has been paid for."""
        seat.stations -= 1
        seat.points -= self.tables.rules.station_points

    def lend(self, seat: Seat, link: int) -> None:
        seat.lent = [*seat.lent, link]
        seat.parts = joined(seat.parts, self.tables.ends[link])
        seat.plan = [other for other in seat.plan if other != link]

    def end_turn(self) -> None:
        if self.turns_left != NOT_YET:
            self.turns_left -= 1
        elif self.seats[self.turn].pieces <= self.tables.rules.last_round_at:
            self.turns_left = len(self.seats)
        self.turn = (self.turn + 1) % len(self.seats)

    def totals(self) -> list[float]:
        """The scores if the game ended now, with a trifle that settles most ties."""
        tables = self.tables
        graph, rules = tables.graph, tables.rules
        totals: list[float] = []
        done: list[int] = []
        for seat in self.seats:
            total, count = seat.points, 0
            for ticket in seat.tickets:
                points = tables.ticket_points(ticket, seat.parts)
                total += points
                count += points > 0
            for city in tables.sights:
                if seat.cities >> city & 1:
                    total += tables.attraction[city]
            if graph.districts:
                total += district_points(graph, graph.groups(seat.links))
            if rules.mandala_points:
                total += bonus_of(graph, seat.links, seat.tickets)
            totals.append(total + count * _TIE_BREAK)
            done.append(count)
        _reward(totals, done, rules.most_tickets_bonus)
        if rules.longest_bonus:
            trails = [long_trail(graph, seat.links).length for seat in self.seats]
            _reward(totals, trails, rules.longest_bonus)
        return totals


def _reward(totals: list[float], measures: list[int], bonus: int) -> None:
    most = max(measures)
    for seat, measure in enumerate(measures):
        if 0 < measure == most:
            totals[seat] += bonus
