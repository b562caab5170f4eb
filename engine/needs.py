"""Chance is an input: these are the things that a game asks of whoever holds the piles."""

from dataclasses import dataclass

from engine.actions import Cards


@dataclass(frozen=True, slots=True)
class DealCards:
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class TurnUp:
    """Cards from the deck for all to see: for the row, or for a tunnel."""

    count: int


@dataclass(frozen=True, slots=True)
class ShuffleCards:
    """The deck is empty; these cards become the new one."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class OfferTickets:
    """Adds to the seat's offer."""

    seat: int
    count: int
    long: bool = False


@dataclass(frozen=True, slots=True)
class SettleOffer:
    """Ends an offer. Its other places leave the game."""

    seat: int
    kept: tuple[int, ...]
    under: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ShuffleTickets:
    """The ticket pile is down to the returned ones."""


@dataclass(frozen=True, slots=True)
class OpenTickets:
    seat: int


Need = DealCards | TurnUp | ShuffleCards | OfferTickets | SettleOffer | ShuffleTickets | OpenTickets
