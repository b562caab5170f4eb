"""Where each encrypted card lies. All of this is public."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from engine import Board
from engine.actions import Cards
from engine.payments import as_cards
from p2p_ttr import deck
from p2p_ttr.deck import Cipher, Point


class Kind(StrEnum):
    CARD = "card"
    TICKET = "ticket"
    LONG = "long ticket"


@dataclass(frozen=True, slots=True)
class Slot:
    """An encrypted card. A held one has every share but its holder's."""

    kind: Kind
    cipher: Cipher
    shares: Mapping[int, Point] = field(default_factory=dict)

    def without_peers(self, live: Sequence[int]) -> "Slot":
        """The same card under the key of `live` alone."""
        gone = [share for peer, share in self.shares.items() if peer not in live]
        kept = {peer: share for peer, share in self.shares.items() if peer in live}
        return Slot(self.kind, (self.cipher[0], deck.strip(self.cipher, gone)), kept)

    def merged(self, leaver: int, heir: int) -> "Slot":
        """The same card, once the leaver's key is added to the heir's."""
        shares = dict(self.shares)
        first, second = shares.pop(leaver, None), shares.pop(heir, None)
        if first and second:  # or else one of the two holds it
            shares[heir] = deck.summed(first, second)
        return Slot(self.kind, self.cipher, shares)


class CardNumbers:
    """Numbers the physical cards and tickets, each of which is a point of its own."""

    def __init__(self, board: Board) -> None:
        self.colours = [kind for kind, count in as_cards(board.rules.cards) for _ in range(count)]
        self.numbers = {
            Kind.CARD: list(range(len(self.colours))),
            Kind.TICKET: [ticket.id for ticket in board.tickets if not ticket.long],
            Kind.LONG: [ticket.id for ticket in board.tickets if ticket.long],
        }
        self._by_point = {
            deck.card_point(kind, number): number
            for kind, numbers in self.numbers.items()
            for number in numbers
        }

    def read(self, slot: Slot, last_shares: Iterable[Point] = ()) -> int:
        """The proofs leave no way for a slot with all its shares to be anything but a card."""
        return self._by_point[deck.strip(slot.cipher, [*slot.shares.values(), *last_shares])]

    def pick(self, cards: Cards, hidden: set[int]) -> list[int]:
        """Physical cards for a new deck: cards of one colour that all have seen are alike."""
        seen = [number for number in self.numbers[Kind.CARD] if number not in hidden]
        return [
            number
            for colour, count in cards
            for number in [n for n in seen if self.colours[n] == colour][:count]
        ]


@dataclass(slots=True)
class Held:
    """One seat's slots."""

    hand: list[Slot] = field(default_factory=list)
    tickets: list[Slot] = field(default_factory=list)
    offer: list[Slot] = field(default_factory=list)
    boxed: list[Slot] = field(default_factory=list)  # tickets that it saw and put out of the game

    @property
    def in_play(self) -> list[Slot]:
        return self.hand + self.tickets + self.offer

    def copy(self) -> "Held":
        return Held(self.hand[:], self.tickets[:], self.offer[:], self.boxed[:])

    def changed(self, change: Callable[[Slot], Slot]) -> "Held":
        groups = (self.hand, self.tickets, self.offer, self.boxed)
        return Held(*([change(slot) for slot in group] for group in groups))


@dataclass(slots=True)
class Piles:
    draw: dict[Kind, list[Slot]]  # the top comes first
    held: list[Held]
    hidden: set[int]  # the cards that are in the deck, or unseen in a hand
    under: list[Slot] = field(default_factory=list)  # returned tickets
