"""What the live peers do to encrypted cards together: shuffle, share and blind them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from p2p_ttr import deck
from p2p_ttr.deck import Cipher, Pile, Point
from p2p_ttr.table.errors import Deed, Foul
from p2p_ttr.table.steps.piles import Kind, Slot
from p2p_ttr.table.steps.protocol_state import Mixed, ProtocolState
from p2p_ttr.table.steps.rounds import Own, Round, Script, ask
from p2p_ttr.wire.messages import Blinded, Mix, MixProofs, Shares


def shuffle(
    protocol_state: ProtocolState, piles: Mapping[Kind, Pile]
) -> Script[dict[Kind, list[Slot]]]:
    """The piles go round first and all proofs follow in one step, so that they overlap.

    Nothing is opened from a pile before that step has ended.
    """
    current = {kind: pile for kind, pile in piles.items() if pile}
    done: dict[int, list[Mixed]] = {}
    for peer in protocol_state.live:
        done[peer] = yield from _pass_piles(protocol_state, peer, current)
        current = {kind: mixed.after for kind, mixed in zip(current, done[peer], strict=True)}

    def prove(own: Own) -> MixProofs:
        seed, spread = own.identity.seed, protocol_state.spread
        return MixProofs(
            tuple(
                deck.prove_mix(m.before, m.after, m.key, seed, m.context, spread)
                for m in done[own.peer]
            )
        )

    def check(peer: int, payload: MixProofs, trusted: bool) -> None:
        if len(payload.proofs) != len(done[peer]):
            raise Foul(Deed.PROOF_MISSING)
        if not trusted:
            for m, proof in zip(done[peer], payload.proofs, strict=True):
                deck.check_mix(m.before, m.after, m.key, proof, m.context, protocol_state.spread)

    yield from ask(Round(protocol_state.live, MixProofs, prove, check, Deed.FALSE_SHUFFLE))
    protocol_state.mixes += [mixed for mixes in done.values() for mixed in mixes]
    return {kind: [Slot(kind, cipher) for cipher in current.get(kind, ())] for kind in piles}


def _pass_piles(
    protocol_state: ProtocolState, peer: int, piles: Mapping[Kind, Pile]
) -> Script[list[Mixed]]:
    key = protocol_state.joint_key
    jobs = [(protocol_state.context(f"shuffle {kind}", peer), pile) for kind, pile in piles.items()]

    def make(own: Own) -> Mix:
        mixed = (
            deck.mix(pile, key, own.identity.seed, ctx, protocol_state.spread) for ctx, pile in jobs
        )
        return Mix(tuple(map(deck.pile_bytes, mixed)))

    def read(_: int, payload: Mix, trusted: bool) -> list[Mixed]:
        if len(payload.piles) != len(jobs):
            raise Foul(Deed.PILE_MISSING)
        return [
            Mixed(ctx, key, pile, deck.read_pile(data, len(pile), protocol_state.spread))
            for (ctx, pile), data in zip(jobs, payload.piles, strict=True)
        ]

    results = yield from ask(Round((peer,), Mix, make, read, Deed.FALSE_SHUFFLE))
    return results[peer]


def share(
    protocol_state: ProtocolState, wanted: Sequence[tuple[Slot, Sequence[int]]]
) -> Script[list[Slot]]:
    """Adds to each slot the shares of the peers named beside it."""
    due = {
        peer: [place for place, (_, givers) in enumerate(wanted) if peer in givers]
        for peer in protocol_state.live
    }

    def ciphers(peer: int) -> list[Cipher]:
        return [wanted[place][0].cipher for place in due[peer]]

    def make(own: Own) -> Shares:
        context = protocol_state.context("share", own.peer)
        key = protocol_state.reader.keys[own.peer]
        return Shares(deck.give_shares(key, ciphers(own.peer), context, protocol_state.spread))

    def read(peer: int, payload: Shares, trusted: bool) -> tuple[Point, ...]:
        return read_shares(protocol_state, peer, "share", ciphers(peer), payload.data, trusted)

    owed = tuple(peer for peer in protocol_state.live if due[peer])
    results = yield from ask(Round(owed, Shares, make, read, Deed.FALSE_SHARE))
    shares = [dict(slot.shares) for slot, _ in wanted]
    for peer, given in results.items():
        for place, point in zip(due[peer], given, strict=True):
            shares[place][peer] = point
    return [replace(slot, shares=all_) for (slot, _), all_ in zip(wanted, shares, strict=True)]


def read_shares(
    protocol_state: ProtocolState,
    peer: int,
    purpose: str,
    ciphers: Sequence[Cipher],
    data: bytes,
    trusted: bool,
) -> tuple[Point, ...]:
    if trusted:
        return deck.read_shares(data, len(ciphers))
    context = protocol_state.context(purpose, peer)
    return deck.check_shares(
        protocol_state.keys[peer], ciphers, data, context, protocol_state.spread
    )


def tags(protocol_state: ProtocolState, slots: Sequence[Slot]) -> Script[list[Point]]:
    """A tag for each slot. Tags are equal where the cards are, and show nothing else."""
    ciphers = [slot.cipher for slot in slots]

    def make(own: Own) -> Blinded:
        context = protocol_state.context("blind", own.peer)
        return Blinded(deck.blind(ciphers, own.identity.seed, context, protocol_state.spread))

    def read(peer: int, payload: Blinded, trusted: bool) -> Pile:
        context = protocol_state.context("blind", peer)
        return deck.check_blind(ciphers, payload.data, context, protocol_state.spread)

    blinded = yield from ask(Round(protocol_state.live, Blinded, make, read, Deed.FALSE_BLINDING))
    summed = deck.add_piles(list(blinded.values()))
    wanted = [
        (Slot(s.kind, cipher), protocol_state.live) for s, cipher in zip(slots, summed, strict=True)
    ]
    opened = yield from share(protocol_state, wanted)
    return [deck.strip(slot.cipher, slot.shares.values()) for slot in opened]
