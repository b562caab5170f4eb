"""What a player can do, and the two ways in which a move is refused."""

from dataclasses import dataclass

Cards = tuple[tuple[str, int], ...]
"""Counts by colour, in the order of `COLOURS` with wilds last, and no zeros."""


class IllegalAction(Exception):
    """The rules forbid it. The message says why, in a player's words."""


class MalformedAction(Exception):
    """It could not be understood as a move."""


@dataclass(frozen=True, slots=True)
class Draw:
    slot: int | None = None  # a place in the face-up row, or None for the deck


@dataclass(frozen=True, slots=True)
class Claim:
    route: int
    pay: Cards


@dataclass(frozen=True, slots=True)
class Tickets:
    """Ask for an offer of tickets."""


@dataclass(frozen=True, slots=True)
class Keep:
    places: tuple[int, ...]  # in the offer, rising; they say nothing of the tickets themselves


@dataclass(frozen=True, slots=True)
class Pass:
    pass


@dataclass(frozen=True, slots=True)
class Tunnel:
    pay: Cards = ()  # the surcharge; with none, the player takes the cards back


@dataclass(frozen=True, slots=True)
class Station:
    city: str
    pay: Cards


Action = Draw | Claim | Tickets | Keep | Pass | Tunnel | Station
