"""A whole game, from the keys to the audit."""

from engine import Game
from p2p_ttr import deck
from p2p_ttr.table import joint
from p2p_ttr.table.errors import Foul
from p2p_ttr.table.identity import coin_commitment, coin_of
from p2p_ttr.table.ledger import Ledger
from p2p_ttr.table.messages import Hello, Reveal
from p2p_ttr.table.moves import decide
from p2p_ttr.table.piles import Held, Kind, Piles
from p2p_ttr.table.reader import Redealt
from p2p_ttr.table.rebuild import rebuild
from p2p_ttr.table.rounds import Own, Round, Script, ask
from p2p_ttr.table.supply import supply


def play(ledger: Ledger) -> Script[None]:
    """Goes on from wherever the ledger stands, as it must after a retirement."""
    game = ledger.game or (yield from _begin(ledger))
    if ledger.piles is None:
        ledger.piles = yield from _first_piles(ledger)
    elif ledger.orphans:
        ledger.piles = yield from rebuild(ledger, ledger.piles)
    while game.outcome is None:
        yield from (supply if game.needs else decide)(ledger, game, ledger.piles)
    # Any seed is taken: a wrong one is for the audit to report, and can't undo the result.
    ledger.seeds = yield from ask(
        Round(
            ledger.live,
            Reveal,
            lambda own: Reveal(own.identity.seed),
            lambda _peer, payload, _trusted: payload.seed,
            "revealed a wrong seed",
        )
    )


def _begin(ledger: Ledger) -> Script[Game]:
    roster = ledger.roster

    def make(own: Own) -> Hello:
        key = own.identity.card_key
        proof = deck.prove_key(key, ledger.context("key", own.peer))
        return Hello(deck.public_key(key), proof, coin_of(own.identity.seed))

    def read(peer: int, hello: Hello, trusted: bool) -> Hello:
        deck.check_key(hello.key, hello.proof, ledger.context("key", peer))
        if coin_commitment(hello.coin) != roster.members[peer].coin_commitment:
            raise Foul("changed a share in the draw for the first player")
        return hello

    hellos = yield from ask(Round(ledger.live, Hello, make, read, "gave a rogue or copied key"))
    ledger.keys = {peer: hello.key for peer, hello in hellos.items()}
    seats = len(roster.seats)
    lot = deck.derive("first player", b"".join(hello.coin for hello in hellos.values()))
    named = roster.header.first
    ledger.first = int.from_bytes(lot) % seats if named is None else named
    ledger.game = ledger.reader.new_game(roster, ledger.first)
    return ledger.game


def _first_piles(ledger: Ledger) -> Script[Piles]:
    numbers = ledger.catalogue.numbers
    draw = yield from joint.shuffle(
        ledger, {kind: ledger.fresh_pile(kind, numbers[kind]) for kind in Kind}
    )
    for seat in sorted(ledger.orphans):
        ledger.feed(Redealt(seat, ledger.runners[seat], Held()))
    ledger.orphans.clear()
    return Piles(draw, [Held() for _ in ledger.runners], set(numbers[Kind.CARD]))
