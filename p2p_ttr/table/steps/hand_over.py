"""What follows a vote in protocol 2: a leaver's key, if it left one, is added to its heir's.

The joint key is then what it was, so the piles stay as they are, and the leaver's seats keep
their cards. Each stayer's own key still guards its own.
"""

from contextlib import suppress

from p2p_ttr import deck
from p2p_ttr.deck import BadProof
from p2p_ttr.table.errors import Deed, Foul
from p2p_ttr.table.steps.card_reader import Inherited, Reseated
from p2p_ttr.table.steps.piles import Piles
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rounds import Own, Round, Script, ask
from p2p_ttr.table.steps.sealed_keys import SealedKey, open_keys, seal_context
from p2p_ttr.wire.messages import Farewell2, Inherit, Leavers


def hand_over(protocol_state: ProtocolState) -> Script[None]:
    """Whichever leaver remains in the end has taken its key with it."""
    yield from _agree_on_farewells(protocol_state)
    while (piles := protocol_state.piles) and (due := _next_seal(protocol_state)):
        seal, heir = due
        seals = [seal, *protocol_state.inherited.get(seal.leaver, ())]
        if (yield from _open(protocol_state, heir, seals)):
            _inherit(protocol_state, piles, heir, seals)
        else:
            protocol_state.stale_piles = True
        protocol_state.leavers.remove(seal.leaver)


def _agree_on_farewells(protocol_state: ProtocolState) -> Script[None]:
    """The log's hash does not cover a vote's farewells, so a voter could show each peer others."""

    def make(own: Own) -> Leavers:
        heard = protocol_state.heard[own.peer]
        farewells = tuple(heard[peer] for peer in sorted(protocol_state.leavers & heard.keys()))
        return Leavers(farewells, own.wants_new_piles)

    said = yield from ask(
        Round(protocol_state.live, Leavers, make, lambda _, payload, _trusted: payload)
    )
    for payload in said.values():
        protocol_state.stale_piles |= payload.new_piles
        for author, farewell in filter(None, map(protocol_state.read_farewell, payload.farewells)):
            if author in protocol_state.leavers:
                protocol_state.farewells.setdefault(author, farewell)


def _next_seal(protocol_state: ProtocolState) -> tuple[SealedKey, int] | None:
    """A leaver's seal, and the live peer that can open it. Its heir may have left as well."""
    holders = {peer: peer for peer in protocol_state.live}
    for peer in protocol_state.live:
        holders |= {seal.leaver: peer for seal in protocol_state.inherited.get(peer, ())}
    for leaver in sorted(protocol_state.leavers):
        farewell = protocol_state.farewells.get(leaver)
        if isinstance(farewell, Farewell2) and farewell.heir in holders:
            with suppress(BadProof):
                context = seal_context(protocol_state.roster.game, farewell.step, leaver)
                deck.check_seal(farewell.sealed, context)
                public = protocol_state.own_keys[leaver]
                seal = SealedKey(leaver, farewell.heir, public, farewell.sealed)
                return seal, holders[farewell.heir]
    return None


def _open(protocol_state: ProtocolState, heir: int, seals: list[SealedKey]) -> Script[bool]:
    """The heir proves that it has the keys, or that a seal is false. It can't just refuse them."""
    context = protocol_state.context("inherit", heir)

    def make(_: Own) -> Inherit:
        keys = dict(protocol_state.reader.own_keys)
        if false := open_keys(keys, seals):
            cipher = deck.seal_cipher(false.sealed)
            return Inherit(
                seals.index(false), deck.give_shares(keys[false.heir], [cipher], context)
            )
        return Inherit(None, deck.prove_key(sum(keys[seal.leaver] for seal in seals), context))

    def read(_: int, payload: Inherit, _trusted: bool) -> bool:
        if payload.false_seal is None:
            key = protocol_state.keys[seals[0].leaver]
            deck.check_key(key, payload.proof, context)
            # Keys that cancel would leave the next heir a key that nobody can prove.
            deck.joint_key([key, protocol_state.keys[heir]])
            return True
        if payload.false_seal >= len(seals):
            raise Foul(Deed.REFUSED_KEY)
        seal = seals[payload.false_seal]
        public, cipher = protocol_state.own_keys[seal.heir], deck.seal_cipher(seal.sealed)
        [share] = deck.check_shares(public, [cipher], payload.proof, context)
        if seal.opened(share) is not None:
            raise Foul(Deed.REFUSED_KEY)
        return False

    results = yield from ask(Round((heir,), Inherit, make, read, Deed.FALSE_INHERITANCE))
    return results[heir]


def _inherit(
    protocol_state: ProtocolState, piles: Piles, heir: int, seals: list[SealedKey]
) -> None:
    leaver, keys = seals[0].leaver, protocol_state.keys
    keys[heir] = deck.summed(keys[heir], keys[leaver])
    protocol_state.inherited.setdefault(heir, []).extend(seals)
    protocol_state.feed(Inherited(heir, tuple(seals)))
    piles.held = [held.changed(lambda slot: slot.merged(leaver, heir)) for held in piles.held]
    for seat in [seat for seat, holder in protocol_state.orphans.items() if holder == leaver]:
        del protocol_state.orphans[seat]
        protocol_state.runners[seat] = heir
        protocol_state.feed(Reseated(seat, heir, piles.held[seat].copy()))
