"""A whole game, from the keys to the audit."""

from engine import Game
from engine.scoring import with_redealt
from p2p_ttr import deck
from p2p_ttr.table.errors import Deed, Foul
from p2p_ttr.table.steps import shuffles
from p2p_ttr.table.steps.card_reader import Reseated
from p2p_ttr.table.steps.hand_over import hand_over
from p2p_ttr.table.steps.moves import decide
from p2p_ttr.table.steps.piles import Held, Kind, Piles
from p2p_ttr.table.steps.protocol_state import ProtocolState
from p2p_ttr.table.steps.rebuild import rebuild
from p2p_ttr.table.steps.rounds import Own, Round, Script, ask
from p2p_ttr.table.steps.supply import supply
from p2p_ttr.wire.identity import coin_commitment, coin_of
from p2p_ttr.wire.messages import Hello, Reveal


def play(protocol_state: ProtocolState) -> Script[None]:
    """Goes on from wherever the protocol stands, as it must after a retirement."""
    first_protocol = protocol_state.roster.protocol == 1
    if protocol_state.leavers and not first_protocol:
        yield from hand_over(protocol_state)
    protocol_state.stale_piles |= bool(protocol_state.leavers)
    protocol_state.leavers.clear()
    game = protocol_state.game or (yield from _begin(protocol_state))
    if protocol_state.piles is None or protocol_state.stale_piles:
        old = protocol_state.piles
        new = yield from rebuild(protocol_state, old) if old else _first_piles(protocol_state)
        protocol_state.piles, protocol_state.stale_piles = new, False
    while game.outcome is None:
        yield from (supply if game.needs else decide)(protocol_state, game, protocol_state.piles)
    if protocol_state.redealt and not first_protocol:
        game.outcome = with_redealt(game.outcome, protocol_state.redealt, game.state.board.rules)
    # Any seed is taken: a wrong one is for the audit to report, and can't undo the result.
    protocol_state.seeds = yield from ask(
        Round(
            protocol_state.live,
            Reveal,
            lambda own: Reveal(own.identity.seed),
            lambda _peer, payload, _trusted: payload.seed,
        )
    )


def _begin(protocol_state: ProtocolState) -> Script[Game]:
    roster = protocol_state.roster

    def make(own: Own) -> Hello:
        key = own.identity.card_key
        proof = deck.prove_key(key, protocol_state.context("key", own.peer))
        return Hello(deck.public_key(key), proof, coin_of(own.identity.seed))

    def read(peer: int, hello: Hello, trusted: bool) -> Hello:
        deck.check_key(hello.key, hello.proof, protocol_state.context("key", peer))
        if coin_commitment(hello.coin) != roster.members[peer].coin_commitment:
            raise Foul(Deed.CHANGED_COIN)
        return hello

    hellos = yield from ask(Round(protocol_state.live, Hello, make, read, Deed.FALSE_KEY))
    protocol_state.own_keys = {peer: hello.key for peer, hello in hellos.items()}
    protocol_state.keys = dict(protocol_state.own_keys)
    seats = list(range(len(roster.seats)))
    if roster.protocol > 1:  # whoever saw the others' coins and left gets no second chance
        seats = [seat for seat in seats if seat not in protocol_state.orphans] or seats
    lot = deck.derive("first player", b"".join(hello.coin for hello in hellos.values()))
    named = roster.header.first
    protocol_state.first = seats[int.from_bytes(lot) % len(seats)] if named is None else named
    protocol_state.game = protocol_state.reader.new_game(roster, protocol_state.first)
    return protocol_state.game


def _first_piles(protocol_state: ProtocolState) -> Script[Piles]:
    numbers = protocol_state.card_numbers.numbers
    draw = yield from shuffles.shuffle(
        protocol_state, {kind: protocol_state.fresh_pile(kind, numbers[kind]) for kind in Kind}
    )
    for seat in sorted(protocol_state.orphans):
        protocol_state.feed(Reseated(seat, protocol_state.runners[seat], Held()))
    protocol_state.orphans.clear()
    return Piles(draw, [Held() for _ in protocol_state.runners], set(numbers[Kind.CARD]))
