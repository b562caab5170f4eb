"""Meets the engine's needs from the encrypted piles."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile

from engine import Game
from engine.needs import (
    DealCards,
    OfferTickets,
    OpenTickets,
    SettleOffer,
    ShuffleCards,
    ShuffleTickets,
    TurnUp,
)
from p2p_ttr.table import joint
from p2p_ttr.table.ledger import Ledger
from p2p_ttr.table.piles import Kind, Piles, Slot
from p2p_ttr.table.reader import Supplied
from p2p_ttr.table.rounds import Script

Opening = DealCards | TurnUp | OfferTickets | OpenTickets


def supply(ledger: Ledger, game: Game, piles: Piles) -> Script[None]:
    match need := game.needs[0]:
        case SettleOffer():
            _settle(piles, need)
        case ShuffleCards():
            numbers = ledger.catalogue.pick(need.cards, piles.hidden)
            fresh = ledger.fresh_pile(Kind.CARD, numbers)
            piles.draw |= yield from joint.shuffle(ledger, {Kind.CARD: fresh})
            piles.hidden.update(numbers)
        case ShuffleTickets():
            # The shares that were given on these would otherwise let bystanders read them.
            returned = tuple(slot.cipher for slot in piles.under)
            piles.draw |= yield from joint.shuffle(ledger, {Kind.TICKET: returned})
            piles.under = []
        case _:
            run = takewhile(lambda need: isinstance(need, Opening), game.needs)
            yield from _open(ledger, piles, [need for need in run if isinstance(need, Opening)])
            return
    ledger.feed(Supplied())


def _settle(piles: Piles, need: SettleOffer) -> None:
    held = piles.held[need.seat]
    for place, slot in enumerate(held.offer):
        if place in need.kept:
            held.tickets.append(slot)
        elif place in need.under:
            piles.under.append(Slot(slot.kind, slot.cipher))
        else:
            held.boxed.append(slot)
    held.offer = []


def _open(ledger: Ledger, piles: Piles, needs: Sequence[Opening]) -> Script[None]:
    """One step serves them all. Only here are shares given on cards that others hold or draw."""
    drawn: Counter[Kind] = Counter()
    plans: list[tuple[Sequence[Slot], Sequence[int]]] = []
    for need in needs:
        if isinstance(need, OpenTickets):
            plans.append((piles.held[need.seat].tickets, [ledger.runners[need.seat]]))
            continue
        kind = Kind.CARD
        if isinstance(need, OfferTickets):
            kind = Kind.LONG if need.long else Kind.TICKET
        slots = piles.draw[kind][drawn[kind] : drawn[kind] + need.count]
        drawn[kind] += need.count
        if isinstance(need, TurnUp):
            plans.append((slots, ledger.live))
        else:
            plans.append((slots, ledger.others(ledger.runners[need.seat])))
    wanted = [(slot, givers) for slots, givers in plans for slot in slots]
    shared = iter((yield from joint.share(ledger, wanted)))
    for kind, count in drawn.items():
        del piles.draw[kind][:count]
    for need, (planned, _) in zip(needs, plans, strict=True):
        ledger.feed(_hand_out(ledger, piles, need, tuple(islice(shared, len(planned)))))


def _hand_out(ledger: Ledger, piles: Piles, need: Opening, slots: tuple[Slot, ...]) -> Supplied:
    if isinstance(need, DealCards | OfferTickets):
        held = piles.held[need.seat]
        (held.hand if isinstance(need, DealCards) else held.offer).extend(slots)
        return Supplied(slots=slots, peer=ledger.runners[need.seat])
    opened = tuple(ledger.catalogue.read(slot) for slot in slots)
    if isinstance(need, TurnUp):
        piles.hidden.difference_update(opened)
    return Supplied(opened)
