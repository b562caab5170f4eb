"""Turns what the protocol settled into the engine's input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine import Action, Draw, Game
from engine.events import Moved
from engine.needs import DealCards, OfferTickets, OpenTickets
from engine.state import Holding
from p2p_ttr import deck
from p2p_ttr.deck import Cipher, Scalar
from p2p_ttr.table.steps.piles import CardNumbers, Held, Slot
from p2p_ttr.table.steps.sealed_keys import SealedKey, open_keys
from p2p_ttr.wire.roster import Roster


@dataclass(frozen=True, slots=True)
class Applied:
    seat: int
    action: Action
    peer: int  # who signed it


@dataclass(frozen=True, slots=True)
class Supplied:
    opened: tuple[int, ...] = ()  # what everyone saw ...
    slots: tuple[Slot, ...] = ()  # ... or what only `peer` can read
    peer: int = 0


@dataclass(frozen=True, slots=True)
class Reseated:
    """A leaver's seat goes to `peer`, with its own slots or with new ones."""

    seat: int
    peer: int
    held: Held


@dataclass(frozen=True, slots=True)
class Inherited:
    heir: int
    seals: tuple[SealedKey, ...]


Input = Applied | Supplied | Reseated | Inherited


class CardReader:
    """Feeds a game, with the secrets of the peers whose keys it has."""

    def __init__(self, card_numbers: CardNumbers, keys: Mapping[int, Scalar]) -> None:
        self._catalogue = card_numbers
        self.own_keys = dict(keys)
        self.keys = dict(keys)  # each with those that its peer has inherited
        self._known: dict[Cipher, int] = {}

    def new_game(self, roster: Roster, first: int) -> Game:
        known = [place for place, seat in enumerate(roster.seats) if seat.peer in self.keys]
        return Game.new(roster.board, len(roster.seats), first, known)

    def peek(self, peer: int, slot: Slot) -> int:
        if slot.cipher not in self._known:
            last_share = deck.share(self.keys[peer], slot.cipher)
            self._known[slot.cipher] = self._catalogue.read(slot, [last_share])
        return self._known[slot.cipher]

    def feed(self, game: Game, given: Input) -> None:
        colours = self._catalogue.colours
        match given:
            case Applied():
                game.apply(given.seat, given.action, checked=True)
            case Supplied():
                numbers = given.opened or self._numbers(given.peer, given.slots)
                if isinstance(game.needs[0], OfferTickets | OpenTickets):
                    game.supply(tickets=numbers)
                else:
                    game.supply(cards=[colours[number] for number in numbers])
            case Inherited() if given.heir in self.keys:
                open_keys(self.own_keys, given.seals)
                self.keys[given.heir] += sum(self.own_keys[seal.leaver] for seal in given.seals)
            case Reseated() if given.peer in self.keys:
                hand = dict(game.state.players[given.seat].shown)
                for number in self._numbers(given.peer, given.held.hand):
                    hand[colours[number]] = hand.get(colours[number], 0) + 1
                tickets = self._numbers(given.peer, given.held.tickets)
                offer = self._numbers(given.peer, given.held.offer)
                game.holdings[given.seat] = Holding(hand, tickets, offer, _unseen(game, given.seat))
            case Reseated():
                game.holdings[given.seat] = None

    def _numbers(self, peer: int, slots: Sequence[Slot]) -> list[int]:
        return [self.peek(peer, slot) for slot in slots] if peer in self.keys else []


def _unseen(game: Game, seat: int) -> list[str]:
    """A blank for each card that a seat was dealt before it came to us, so later ones count on."""
    log = (event for event in game.state.log if isinstance(event, Moved) and event.seat == seat)
    drawn = sum(event.action == Draw() for event in log)
    due = sum(
        need.count for need in game.needs if isinstance(need, DealCards) and need.seat == seat
    )
    return [""] * (game.state.board.rules.hand + drawn - due)
