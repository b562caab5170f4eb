"""Ways to cheat. Each changes a message that Eve's honest table has just made, or returns None."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from engine import Claim
from engine.notation import public_json
from p2p_ttr import deck
from p2p_ttr.deck import Context, group
from p2p_ttr.wire.messages import Blinded, Hello, Mix, MixProofs, Move, Play, Reveal, Shares
from tests.table.party import change_own_message

POINT, CIPHER, PROOF = 32, 64, 48
SMALL_ORDER = (2**255 - 20).to_bytes(32, "little")  # (0, -1)
NOT_CANONICAL = (2**255 - 19 + 3).to_bytes(32, "little")


@dataclass(frozen=True)
class Cheat:
    kind: type
    forge: Callable
    deed: str
    in_rebuild: bool = False
    believed: bool = False  # Eve's table goes on from the changed pile, and tries to prove it


def arm(eve, cheat, victims, honest_to_others=False):
    """Only `victims` get Eve's first false message. The others get the true one, or none."""
    forgeries = {}
    if cheat.believed:
        change_own_message(eve, cheat.kind, lambda payload: cheat.forge(eve, payload))
    kind, forge = (MixProofs, lambda _, same: same) if cheat.believed else (cheat.kind, cheat.forge)

    def on_signed(message):
        payload = message.body.payload
        if not forgeries and isinstance(payload, kind) and (false := forge(eve, payload)):
            forgeries[message.raw] = eve.step_message(false)

    def outgoing(raw, to):
        if raw in forgeries and to in victims:
            return [forgeries[raw]]
        if raw in forgeries.values() or (raw in forgeries and not honest_to_others):
            return []
        return [raw]

    eve.on_signed, eve.outgoing = on_signed, outgoing


def put(data, at, part):
    return data[:at] + part + data[at + len(part) :]


def flip(data, at):
    return put(data, at, bytes([data[at] ^ 1]))


def shift(data, at, by):
    return put(data, at, group.add(data[at : at + POINT], group.mul_base(by)))


def context(eve, purpose, **changes):
    return Context(**vars(eve.replica.protocol_state.context(purpose, eve.number)) | changes)


def key_of(eve, name):
    return deck.public_key(getattr(eve.party, name).identity.card_key)


def key_proof(**changes):
    def forge(eve, hello):
        proof = deck.prove_key(eve.identity.card_key, context(eve, "key", **changes))
        return replace(hello, proof=proof)

    return Cheat(Hello, forge, "rogue or copied key")


def copied_key(eve, hello):
    ann = eve.party.ann
    proof = deck.prove_key(ann.identity.card_key, context(ann, "key"))
    return replace(hello, key=key_of(eve, "ann"), proof=proof)


def rogue_key(eve, hello):
    others = group.add(key_of(eve, "ann"), key_of(eve, "bob"))
    return replace(hello, key=group.sub(hello.key, others))


def pile(change, believed=True, in_rebuild=False):
    def forge(eve, mix):
        return Mix((change(eve, mix.piles[0]), *mix.piles[1:]))

    return Cheat(Mix, forge, "false shuffle", in_rebuild, believed)


def one_more_wild(eve, data):
    protocol_state = eve.replica.protocol_state
    wild = protocol_state.fresh_pile("card", [len(protocol_state.card_numbers.colours) - 1])
    return put(data, 0, deck.pile_bytes(wild))


def mix_proof(change):
    return Cheat(MixProofs, lambda _, mine: MixProofs(change(mine.proofs)), "proof")


def shares(change, **flags):
    def forge(eve, mine):
        return Shares(change(eve, mine.data)) if len(mine.data) >= 2 * POINT + PROOF else None

    return Cheat(Shares, forge, "false share", **flags)


def blinding(change):
    return Cheat(Blinded, lambda _, mine: Blinded(change(mine.data)), "in a rebuild", True)


def payment(change, deed):
    def forge(eve, play):
        move = play.moves[0]
        false = change(eve, move) if move.slots else None
        return false and Play((false,))

    return Cheat(Play, forge, deed)


def opening(eve, move, places, seat=None):
    hand = eve.replica.protocol_state.piles.held[move.seat if seat is None else seat].hand
    if max(places) >= len(hand):
        return None
    ciphers = [hand[place].cipher for place in places]
    given = deck.give_shares(eve.identity.card_key, ciphers, context(eve, "pay"))
    return replace(move, slots=tuple(places), shares=given)


def colour_not_held(eve, play):
    """Claims a route that Eve can't afford, and opens other cards with true proofs."""
    game, seat = eve.replica.game, play.moves[0].seat
    if game.state.phase != "turn":
        return None
    for route in game.state.board.routes:
        if route.colour != "grey" and game.state.is_open(route.id, seat):
            claim = Claim(route.id, ((route.colour, route.length),))
            lacks = game.holdings[seat].hand.get(route.colour, 0) < route.length
            if lacks and route.length <= game.state.players[seat].pieces:
                [(_, owed)] = game.state.hidden_cost(seat, claim)
                move = Move(seat, public_json(game.state.board, claim), (), b"")
                move = opening(eve, move, range(owed))
                return move and Play((move,))
    return None


def other_ticket(eve, mine):
    """At the end, gives the share that would open a ticket as another one."""
    if eve.replica.game.state.phase != "over":
        return None
    protocol_state = eve.replica.protocol_state
    slot = protocol_state.piles.held[eve.number].tickets[0]
    other = deck.card_point("ticket", int(protocol_state.reader.peek(eve.number, slot) == 0))
    return Shares(put(mine.data, 0, deck.strip(slot.cipher, [*slot.shares.values(), other])))


def earlier_shares(eve, mine):
    roster = eve.party.roster
    old = (roster.open_step(raw).body.payload for raw in eve.journal[:-1])
    return next((p for p in old if isinstance(p, Shares) and len(p.data) == len(mine.data)), None)


def shares_of_ann(eve, mine):
    signed = [eve.party.roster.open_step(raw).body for raw in eve.party.ann.journal[-1:]]
    return next((body.payload for body in signed if body.step == eve.replica.step), None)


CHEATS = {
    "rogue key": Cheat(Hello, rogue_key, "rogue or copied key"),
    "copied key": Cheat(Hello, copied_key, "rogue or copied key"),
    "key proof from another game": key_proof(game=bytes(32)),
    "key proof from another step": key_proof(step=1),
    "key proof from another author": key_proof(author=0),
    "another coin": Cheat(Hello, lambda _, hello: replace(hello, coin=bytes(32)), "first player"),
    "doubled card": pile(lambda _, data: put(data, 0, data[CIPHER : 2 * CIPHER])),
    "swapped card": pile(one_more_wild),
    "two cards whose sum holds": pile(lambda _, d: shift(shift(d, POINT, 5), 3 * POINT, -5)),
    "dropped card": pile(lambda _, data: data[CIPHER:], believed=False),
    "added card": pile(lambda _, data: data + data[:CIPHER], believed=False),
    "identity in a pile": pile(lambda _, data: put(data, 0, deck.IDENTITY), believed=False),
    "dropped pile": Cheat(Mix, lambda _, mix: Mix(mix.piles[1:]), "each pile"),
    "shuffle proof left out": mix_proof(lambda proofs: proofs[:-1]),
    "shuffle proof of another pile": mix_proof(lambda proofs: proofs[::-1]),
    "shuffle proof's first field": mix_proof(lambda p: (shift(p[0], 0, 1), *p[1:])),
    "last shuffle proof's last field": mix_proof(lambda p: (*p[:-1], flip(p[-1], len(p[-1]) - 9))),
    "false share": shares(lambda _, data: shift(data, 0, 1)),
    "two shares that cancel": shares(lambda _, data: shift(shift(data, 0, 5), POINT, -5)),
    "identity as a share": shares(lambda _, data: put(data, 0, deck.IDENTITY)),
    "share's challenge": shares(lambda _, data: flip(data, len(data) - PROOF)),
    "share's response": shares(lambda _, data: flip(data, len(data) - POINT)),
    "share left out": shares(lambda _, data: data[POINT:]),
    "shares from another step": Cheat(Shares, earlier_shares, "false share"),
    "shares from another author": Cheat(Shares, shares_of_ann, "false share"),
    "failed ticket hidden": Cheat(Shares, other_ticket, "false share"),
    "seed in place of shares": Cheat(Shares, lambda eve, _: Reveal(eve.identity.seed), "not due"),
    "card not held": Cheat(Play, colour_not_held, "paid with cards not held"),
    "another's slot": payment(lambda eve, m: opening(eve, m, m.slots, seat=0), "not in the hand"),
    "one slot twice": payment(lambda eve, m: opening(eve, m, m.slots[:1] * 2), "one card twice"),
    "slot past the hand": payment(lambda _, m: replace(m, slots=(99,)), "not in the hand"),
    "nothing opened": payment(lambda _, m: replace(m, slots=(), shares=b""), "cards not held"),
    "false share in a payment": payment(
        lambda _, move: replace(move, shares=shift(move.shares, 0, 1)), "not in the hand"
    ),
    "card swapped into the new pile": pile(one_more_wild, in_rebuild=True),
    "held card hidden": blinding(lambda d: shift(d, len(d) - PROOF - 2 * POINT, 1)),
    "card of the pile claimed": blinding(
        lambda d: put(d, len(d) - PROOF - POINT - CIPHER, d[:CIPHER])
    ),
    "two tags swapped": blinding(lambda d: d[CIPHER : 2 * CIPHER] + d[:CIPHER] + d[2 * CIPHER :]),
    "false share of a tag": shares(lambda _, data: shift(data, 0, 1), in_rebuild=True),
}

# These mean something only in the real group.
BAD_POINTS = {
    f"{name} {place}": cheat
    for name, point in {"small order": SMALL_ORDER, "not canonical": NOT_CANONICAL}.items()
    for place, cheat in {
        "key": Cheat(Hello, lambda _, hello, p=point: replace(hello, key=p), "rogue"),
        "card": pile(lambda _, data, p=point: put(data, 0, p), believed=False),
        "share": shares(lambda _, data, p=point: put(data, 0, p)),
    }.items()
} | {
    "share with a part of small order": shares(
        lambda _, data: put(data, 0, group.add(data[:POINT], SMALL_ORDER))
    )
}
