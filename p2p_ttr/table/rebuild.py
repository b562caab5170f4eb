"""New piles for the peers that stay, since nobody can open the old ones without the leaver."""

from dataclasses import replace

from p2p_ttr.table import joint
from p2p_ttr.table.ledger import Ledger
from p2p_ttr.table.piles import Held, Kind, Piles, Slot
from p2p_ttr.table.reader import Redealt
from p2p_ttr.table.rounds import Script


def rebuild(ledger: Ledger, old: Piles) -> Script[Piles]:
    """Every slot that no stayer holds is replaced by a new one, so no count changes."""
    held = {
        seat: slots.changed(lambda slot: slot.without_peers(ledger.live))
        for seat, slots in enumerate(old.held)
        if seat not in ledger.orphans
    }
    numbers = {**ledger.catalogue.numbers, Kind.CARD: sorted(old.hidden)}
    spare = yield from joint.shuffle(
        ledger, {kind: ledger.fresh_pile(kind, numbers[kind]) for kind in Kind}
    )
    taken = [slot for slots in held.values() for slot in slots.in_play + slots.boxed]
    for kind in Kind:
        spare[kind] = yield from _without(ledger, spare[kind], [s for s in taken if s.kind is kind])

    def renewed(slot: Slot) -> Slot:
        return spare[slot.kind].pop()

    # What is left over in the end stands for the tickets that leavers put out of the game.
    draw = {kind: [renewed(slot) for slot in pile] for kind, pile in old.draw.items()}
    under = [renewed(slot) for slot in old.under]
    for seat in sorted(ledger.orphans):
        slots = replace(old.held[seat], boxed=[]).changed(renewed)
        held[seat] = yield from _deal(ledger, ledger.runners[seat], slots)
    for seat in sorted(ledger.orphans):
        ledger.feed(Redealt(seat, ledger.runners[seat], held[seat].copy()))
    ledger.orphans.clear()
    return Piles(draw, [held[seat] for seat in range(len(old.held))], old.hidden, under)


def _without(ledger: Ledger, pile: list[Slot], taken: list[Slot]) -> Script[list[Slot]]:
    """Drops from a fresh pile the cards that are in the stayers' hands."""
    if not taken:
        return pile
    tags = yield from joint.tags(ledger, pile + taken)
    in_hands = set(tags[len(pile) :])
    rest = [slot for slot, tag in zip(pile, tags, strict=False) if tag not in in_hands]
    assert len(rest) == len(pile) - len(taken), "the proofs make the match one to one"
    return rest


def _deal(ledger: Ledger, peer: int, slots: Held) -> Script[Held]:
    others = ledger.others(peer)
    shared = iter((yield from joint.share(ledger, [(slot, others) for slot in slots.in_play])))
    return slots.changed(lambda _: next(shared))
