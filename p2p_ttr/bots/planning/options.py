"""The legal moves of a view, sorted by kind, and the habits that all levels share."""

from collections.abc import Collection

from engine import Action, Claim, Draw, Keep, Station, Tickets, Tunnel, View
from engine.actions import Cards
from engine.board import WILD
from engine.events import Moved
from engine.payments import size


class Options:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat = view, view.seat
        self.draws: dict[str | None, Draw] = {}  # by card; None is the deck
        self.claims: dict[int, list[Claim]] = {}  # by route, fewest wilds first
        self.stations: dict[str, list[Station]] = {}
        self.keeps: list[Keep] = []
        self.tickets = False
        for action in view.legal:
            if isinstance(action, Claim):
                self.claims.setdefault(action.route, []).append(action)
            elif isinstance(action, Draw):
                card = None if action.slot is None else view.state.row[action.slot]
                self.draws.setdefault(card, action)
            elif isinstance(action, Station):
                self.stations.setdefault(action.city, []).append(action)
            elif isinstance(action, Keep):
                self.keeps.append(action)
            elif isinstance(action, Tickets):
                self.tickets = True
        # A draw between two tries at a tunnel means that the tries can't go on for ever.
        if self.draws and self._backed_out():
            routes = view.board.routes
            self.claims = {r: claims for r, claims in self.claims.items() if not routes[r].tunnel}

    @property
    def last_turn(self) -> bool:
        return self.view.state.turns_left is not None

    def may_also_keep(self, kept: Collection[int]) -> list[int]:
        """The places in the offer that could be kept beside these."""
        others = (place for place in range(len(self.view.offer)) if place not in kept)
        return [place for place in others if not self.view.state.too_many_long((*kept, place))]

    def draw(self, wanted: Collection[str]) -> Draw | None:
        """The first wanted card that is face up, or else the deck, or else any card."""
        for card in (*wanted, None, WILD, *self.draws):
            if card in self.draws:
                return self.draws[card]
        return None

    def longest_claim(self) -> Claim | None:
        routes = self.view.board.routes
        best = max(self.claims, key=lambda route: routes[route].length, default=None)
        return None if best is None else min(self.claims[best], key=lambda c: size(c.pay))

    def anything(self) -> Action:
        return self.draw(()) or self.longest_claim() or self.view.legal[0]

    def _backed_out(self) -> bool:
        for event in reversed(self.view.state.log):
            if isinstance(event, Moved) and event.seat == self.seat:
                return event.action == Tunnel()
        return False


def wilds_in(pay: Cards) -> int:
    return pay[-1][1] if pay and pay[-1][0] == WILD else 0
