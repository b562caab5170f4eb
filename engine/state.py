"""A game's state, split into what everyone knows and what one seat knows."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.actions import Action, Cards, Claim, Station, Tunnel
from engine.board import Board
from engine.events import Event
from engine.payments import added, as_cards, without


class Phase(StrEnum):
    FIRST_TICKETS = "first_tickets"
    TURN = "turn"
    SECOND_CARD = "second_card"
    KEEP_TICKETS = "keep_tickets"
    TUNNEL = "tunnel"
    OVER = "over"


@dataclass(slots=True)
class Holding:
    """One seat's secrets."""

    hand: dict[str, int] = field(default_factory=dict)  # its shown cards included
    tickets: list[int] = field(default_factory=list)
    offer: list[int] = field(default_factory=list)
    dealt: list[str] = field(default_factory=list)  # the starting hand, then each blind draw

    def copy(self) -> "Holding":
        return Holding(dict(self.hand), self.tickets[:], self.offer[:], self.dealt[:])


@dataclass(slots=True)
class Player:
    """What everyone knows of one seat."""

    pieces: int
    points: int = 0  # from routes
    hidden: int = 0  # cards in hand that nobody else has seen
    shown: dict[str, int] = field(default_factory=dict)  # the others; they are spent first
    tickets: int = 0
    offered: int = 0
    stations: tuple[str, ...] = ()

    @property
    def cards(self) -> int:
        return self.hidden + sum(self.shown.values())


@dataclass(frozen=True, slots=True)
class TunnelAttempt:
    """The laid cards count as in hand, and as shown, until the tunnel is built."""

    route: int
    laid: Cards
    colour: str  # WILD if nothing else was laid
    revealed: tuple[str, ...] = ()
    extra: int = 0


@dataclass(slots=True)
class State:
    """What everyone knows. Every replica holds the same one."""

    board: Board
    players: list[Player]
    turn: int
    owners: list[int | None]  # by route id
    row: list[str | None]  # a card keeps its place; None where the cards ran out
    deck: int
    ticket_pile: int  # never offered yet, or shuffled since
    tickets_under: int = 0
    phase: Phase = Phase.FIRST_TICKETS
    discards: dict[str, int] = field(default_factory=dict)
    tunnel: TunnelAttempt | None = None
    turns_left: int | None = None  # in the last round, this turn included
    passes: int = 0  # in a row
    log: list[Event] = field(default_factory=list)

    @property
    def tickets_left(self) -> int:
        return self.ticket_pile + self.tickets_under

    @property
    def can_draw_blind(self) -> bool:
        return self.deck > 0 or any(self.discards.values())

    def decides(self, seat: int) -> bool:
        if self.phase is Phase.FIRST_TICKETS:
            return self.players[seat].offered > 0
        return seat == self.turn and self.phase is not Phase.OVER

    def must_keep(self, seat: int) -> int:
        rules = self.board.rules
        least = rules.first_keep if self.phase is Phase.FIRST_TICKETS else rules.keep
        return min(least, self.players[seat].offered)

    @property
    def long_keep_limit(self) -> int:
        """How many of the long tickets on offer may be kept; 0 if nothing limits them."""
        rules = self.board.rules
        binds = self.phase is Phase.FIRST_TICKETS and rules.long_keep_limit < rules.first_long
        return rules.long_keep_limit if binds else 0

    def too_many_long(self, places: Iterable[int]) -> bool:
        """The long tickets come first in an offer, so all can tell this without seeing it."""
        long = sum(place < self.board.rules.first_long for place in places)
        return 0 < self.long_keep_limit < long

    def is_open(self, route: int, seat: int) -> bool:
        """Could `seat` still claim it, given the cards and the pieces?"""
        owners = self.owners
        if owners[route] is not None:
            return False
        for twin in self.board.twins[route]:
            owner = owners[twin]
            if owner is not None and (owner == seat or not self.doubles_open):
                return False
        return True

    @property
    def doubles_open(self) -> bool:
        return len(self.players) >= self.board.rules.doubles_from

    def cost(self, action: Action) -> Cards:
        """All the cards that a move puts on the table."""
        if isinstance(action, Claim | Station):
            return action.pay
        if isinstance(action, Tunnel) and action.pay and self.tunnel:
            return added(self.tunnel.laid, action.pay)
        return ()

    def hidden_cost(self, seat: int, action: Action) -> Cards:
        """The part of `cost` that the others have not seen, and that the seat must prove."""
        return as_cards(without(dict(self.cost(action)), self.players[seat].shown.items()))

    def copy(self) -> "State":
        return replace(
            self,
            players=[replace(player, shown=dict(player.shown)) for player in self.players],
            owners=self.owners[:],
            row=self.row[:],
            discards=dict(self.discards),
            log=self.log[:],
        )

    def digest(self) -> bytes:
        """The same on every platform: only lists, whole numbers and text go in."""
        tunnel = self.tunnel
        facts = [
            [
                [p.pieces, p.points, p.hidden, as_cards(p.shown), p.tickets, p.offered, p.stations]
                for p in self.players
            ],
            [self.turn, self.phase.value, self.turns_left, self.passes],
            [self.deck, as_cards(self.discards), self.ticket_pile, self.tickets_under],
            self.owners,
            self.row,
            tunnel and [tunnel.route, tunnel.laid, tunnel.colour, tunnel.revealed, tunnel.extra],
        ]
        return hashlib.sha256(json.dumps(facts, separators=(",", ":")).encode()).digest()
