"""Plain, seeded piles: for bots' matches and look-ahead, never for a game between people."""

import random
from dataclasses import dataclass, field

from engine.board import Board
from engine.game import Game
from engine.needs import (
    DealCards,
    OfferTickets,
    OpenTickets,
    SettleOffer,
    ShuffleCards,
    ShuffleTickets,
    TurnUp,
)
from engine.payments import as_cards


@dataclass
class Dealer:
    """Serves a game that knows every holding. Piles are drawn from their end."""

    rng: random.Random
    deck: list[str]
    tickets: list[int]
    long_tickets: list[int] = field(default_factory=list)
    under: list[int] = field(default_factory=list)
    offers: dict[int, list[int]] = field(default_factory=dict)

    @classmethod
    def new(cls, board: Board, seed: int | str) -> "Dealer":
        rng = random.Random(seed)
        deck = [kind for kind, count in as_cards(board.rules.cards) for _ in range(count)]
        tickets = [ticket.id for ticket in board.tickets if not ticket.long]
        long_tickets = [ticket.id for ticket in board.tickets if ticket.long]
        rng.shuffle(deck)
        rng.shuffle(tickets)
        rng.shuffle(long_tickets)
        return cls(rng, deck, tickets, long_tickets)

    def serve(self, game: Game) -> None:
        """Meets all of the game's needs. Call it at the start, and after each move."""
        while game.needs:
            cards: list[str] = []
            tickets: list[int] = []
            match need := game.needs[0]:
                case DealCards() | TurnUp():
                    cards = [self.deck.pop() for _ in range(need.count)]
                case ShuffleCards():
                    self.deck = [kind for kind, count in need.cards for _ in range(count)]
                    self.rng.shuffle(self.deck)
                case OfferTickets():
                    pile = self.long_tickets if need.long else self.tickets
                    tickets = [pile.pop() for _ in range(need.count)]
                    self.offers.setdefault(need.seat, []).extend(tickets)
                case SettleOffer():
                    offer = self.offers.pop(need.seat)
                    self.under += [offer[place] for place in need.under]
                case ShuffleTickets():
                    self.tickets, self.under = self.under, []
                    self.rng.shuffle(self.tickets)
                case OpenTickets():
                    holding = game.holdings[need.seat]
                    assert holding is not None
                    tickets = holding.tickets
            game.supply(cards, tickets)
