"""New piles for the peers that stay, since nobody can open the old ones without the leaver."""

from dataclasses import replace

from p2p_ttr.table.steps import shuffles
from p2p_ttr.table.steps.card_reader import Reseated
from p2p_ttr.table.steps.piles import Held, Kind, Piles, Slot
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rounds import Script


def rebuild(protocol_state: ProtocolState, old: Piles) -> Script[Piles]:
    """Every slot that no stayer holds is replaced by a new one, so no count changes."""
    held = {
        seat: slots.changed(lambda slot: slot.without_peers(protocol_state.live))
        for seat, slots in enumerate(old.held)
        if seat not in protocol_state.orphans
    }
    numbers = {**protocol_state.card_numbers.numbers, Kind.CARD: sorted(old.hidden)}
    spare = yield from shuffles.shuffle(
        protocol_state, {kind: protocol_state.fresh_pile(kind, numbers[kind]) for kind in Kind}
    )
    taken = [slot for slots in held.values() for slot in slots.in_play + slots.boxed]
    for kind in Kind:
        spare[kind] = yield from _without(
            protocol_state, spare[kind], [s for s in taken if s.kind is kind]
        )

    def renewed(slot: Slot) -> Slot:
        return spare[slot.kind].pop()

    # What is left over in the end stands for the tickets that leavers put out of the game.
    draw = {kind: [renewed(slot) for slot in pile] for kind, pile in old.draw.items()}
    under = [renewed(slot) for slot in old.under]
    for seat in sorted(protocol_state.orphans):
        slots = replace(old.held[seat], boxed=[]).changed(renewed)
        held[seat] = yield from _deal(protocol_state, protocol_state.runners[seat], slots)
    for seat in sorted(protocol_state.orphans):
        protocol_state.feed(Reseated(seat, protocol_state.runners[seat], held[seat].copy()))
    protocol_state.redealt.update(protocol_state.orphans)
    protocol_state.orphans.clear()
    return Piles(draw, [held[seat] for seat in range(len(old.held))], old.hidden, under)


def _without(
    protocol_state: ProtocolState, pile: list[Slot], taken: list[Slot]
) -> Script[list[Slot]]:
    """Drops from a fresh pile the cards that are in the stayers' hands."""
    if not taken:
        return pile
    tags = yield from shuffles.tags(protocol_state, pile + taken)
    in_hands = set(tags[len(pile) :])
    rest = [slot for slot, tag in zip(pile, tags, strict=False) if tag not in in_hands]
    assert len(rest) == len(pile) - len(taken), "the proofs make the match one to one"
    return rest


def _deal(protocol_state: ProtocolState, peer: int, slots: Held) -> Script[Held]:
    others = protocol_state.others(peer)
    shared = iter(
        (yield from shuffles.share(protocol_state, [(slot, others) for slot in slots.in_play]))
    )
    return slots.changed(lambda _: next(shared))
