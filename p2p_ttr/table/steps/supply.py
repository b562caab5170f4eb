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
from p2p_ttr.table.steps import shuffles
from p2p_ttr.table.steps.card_reader import Supplied
from p2p_ttr.table.steps.piles import Kind, Piles, Slot
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rounds import Script

Opening = DealCards | TurnUp | OfferTickets | OpenTickets


def supply(protocol_state: ProtocolState, game: Game, piles: Piles) -> Script[None]:
    match need := game.needs[0]:
        case SettleOffer():
            _settle(piles, need)
        case ShuffleCards():
            numbers = protocol_state.card_numbers.pick(need.cards, piles.hidden)
            fresh = protocol_state.fresh_pile(Kind.CARD, numbers)
            piles.draw |= yield from shuffles.shuffle(protocol_state, {Kind.CARD: fresh})
            piles.hidden.update(numbers)
        case ShuffleTickets():
            # The shares that were given on these would otherwise let bystanders read them.
            returned = tuple(slot.cipher for slot in piles.under)
            piles.draw |= yield from shuffles.shuffle(protocol_state, {Kind.TICKET: returned})
            piles.under = []
        case _:
            run = takewhile(lambda need: isinstance(need, Opening), game.needs)
            yield from _open(
                protocol_state, piles, [need for need in run if isinstance(need, Opening)]
            )
            return
    protocol_state.feed(Supplied())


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


def _open(protocol_state: ProtocolState, piles: Piles, needs: Sequence[Opening]) -> Script[None]:
    """One step serves them all. Only here are shares given on cards that others hold or draw."""
    drawn: Counter[Kind] = Counter()
    plans: list[tuple[Sequence[Slot], Sequence[int]]] = []
    for need in needs:
        if isinstance(need, OpenTickets):
            plans.append((piles.held[need.seat].tickets, [protocol_state.runners[need.seat]]))
            continue
        kind = Kind.CARD
        if isinstance(need, OfferTickets):
            kind = Kind.LONG if need.long else Kind.TICKET
        slots = piles.draw[kind][drawn[kind] : drawn[kind] + need.count]
        drawn[kind] += need.count
        if isinstance(need, TurnUp):
            plans.append((slots, protocol_state.live))
        else:
            plans.append((slots, protocol_state.others(protocol_state.runners[need.seat])))
    wanted = [(slot, givers) for slots, givers in plans for slot in slots]
    shared = iter((yield from shuffles.share(protocol_state, wanted)))
    for kind, count in drawn.items():
        del piles.draw[kind][:count]
    for need, (planned, _) in zip(needs, plans, strict=True):
        protocol_state.feed(
            _hand_out(protocol_state, piles, need, tuple(islice(shared, len(planned))))
        )


def _hand_out(
    protocol_state: ProtocolState, piles: Piles, need: Opening, slots: tuple[Slot, ...]
) -> Supplied:
    if isinstance(need, DealCards | OfferTickets):
        held = piles.held[need.seat]
        (held.hand if isinstance(need, DealCards) else held.offer).extend(slots)
        return Supplied(slots=slots, peer=protocol_state.runners[need.seat])
    opened = tuple(protocol_state.card_numbers.read(slot) for slot in slots)
    if isinstance(need, TurnUp):
        piles.hidden.difference_update(opened)
    return Supplied(opened)
