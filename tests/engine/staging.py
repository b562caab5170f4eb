"""Games set up card by card."""

from collections import Counter

import pytest

from engine import Claim, Dealer, Draw, Game, IllegalAction
from engine.payments import as_cards
from maps import built_in_maps, load_map

PLAIN_ROW = "red orange green blue pink"


def every_game():
    """(map, edition) for all that is built in."""
    return [(name, e) for name in built_in_maps() for e in ("", *load_map(name).editions)]


def cards(**counts):
    return as_cards(counts)


def route_id(board, a, b, colour=None):
    return next(
        route.id
        for route in board.routes
        if {route.a, route.b} == {a, b} and colour in (None, route.colour)
    )


class Table:
    """A game and its dealer. `top` lists the first cards of the deck, in the order drawn."""

    def __init__(self, name="usa", seats=2, edition="", first=0, seed=1, top=""):
        self.board = load_map(name, edition).board
        self.game = Game.new(self.board, seats, first)
        self.state = self.game.state
        self.dealer = Dealer.new(self.board, seed)
        for card in top.split():
            self.dealer.deck.remove(card)
        self.dealer.deck += reversed(top.split())
        self.dealer.serve(self.game)

    def begin(self):
        """Everyone keeps all that they may of their first tickets."""
        for seat in self.game.deciders:
            self.play(self.game.legal(seat)[-1], seat)
        return self

    def lay(self, row=PLAIN_ROW, deck="black " * 30, discards=""):
        """Replaces the piles. A dash in the row is an empty place."""
        self.state.row = [None if card == "-" else card for card in row.split()]
        self.dealer.deck = deck.split()[::-1]
        self.state.deck = len(self.dealer.deck)
        self.state.discards = dict(Counter(discards.split()))
        return self

    def give(self, seat, **hand):
        self.game.holdings[seat].hand = hand
        self.state.players[seat].hidden = sum(hand.values())
        self.state.players[seat].shown = {}
        return self

    def leave_tickets(self, count):
        del self.dealer.tickets[count:]
        self.state.ticket_pile = count
        return self

    def hand(self, seat):
        return dict(as_cards(self.game.holdings[seat].hand))

    def claim(self, a, b, colour=None, **pay):
        return Claim(route_id(self.board, a, b, colour), cards(**pay))

    def payments(self, a, b, colour=None):
        route = route_id(self.board, a, b, colour)
        legal = self.game.legal(self.state.turn)
        return [dict(a.pay) for a in legal if isinstance(a, Claim) and a.route == route]

    def play(self, action, seat=None):
        self.game.apply(self.state.turn if seat is None else seat, action)
        self.dealer.serve(self.game)

    def draw_two(self):
        self.play(Draw())
        self.play(Draw())

    def refuses(self, action, reason, seat=None):
        seat = self.state.turn if seat is None else seat
        before = self.game.view(seat)
        assert action not in self.game.legal(seat)
        with pytest.raises(IllegalAction, match=reason):
            self.game.apply(seat, action)
        assert self.game.view(seat) == before

    def events(self, kind):
        return [event for event in self.state.log if isinstance(event, kind)]


def staged(name="usa", seats=2, **piles):
    return Table(name, seats).begin().lay(**piles)
