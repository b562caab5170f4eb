"""docs/protocol.md against the code. The hashes are worked out here from its words alone."""

import hashlib
import json
import re
from pathlib import Path

import msgpack
import pytest
from msgspec import Struct
from nacl import bindings as sodium
from nacl.signing import VerifyKey

from p2p_ttr.wire import headers, messages, pings
from tests.table.party import Party

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
ORDER = 2**252 + 27742317777372353535851937790883648493
COLOURS = ["red", "orange", "yellow", "green", "blue", "pink", "white", "black", "wild"]


def test_the_page_lists_the_fields_of_every_structure():
    rows = re.findall(r"^\| `(\w+)` \| (1|2|1, 2) \|([^|]*)\|", PAGE, re.MULTILINE)
    listed = {name: tuple(re.findall(r"`(\w+)`", fields)) for name, _, fields in rows}
    defined = {
        name: kind
        for module in (headers, messages, pings)
        for name, kind in vars(module).items()
        if isinstance(kind, type)
        and issubclass(kind, Struct)
        and kind.__module__ == module.__name__
    }
    assert listed == {name: kind.__struct_fields__ for name, kind in defined.items()}
    for name, protocols, _ in rows:
        if name != "Terms":
            assert protocols == ", ".join(map(str, defined[name].protocols)), name


def framed(*parts):
    data = [part if isinstance(part, bytes) else str(part).encode() for part in parts]
    return b"".join(len(part).to_bytes(8, "little") + part for part in data)


def hashed(label, *parts, size=32):
    return hashlib.shake_256(framed("ttr-peer deck 1", label, *parts)).digest(size)


def commit(label, data):
    return hashed("commit", label, data)


def numbers(data, size):
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def scalars(label, *parts, count=1):
    return [n % (ORDER - 1) + 1 for n in numbers(hashed(label, *parts, size=64 * count), 64)]


def times(scalar, point=None):
    data = (scalar % ORDER).to_bytes(32, "little")
    if point is None:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(data)
    return sodium.crypto_scalarmult_ed25519_noclamp(data, point)


def proves_key(key, proof, context):
    [challenge], [response] = numbers(proof[:16], 16), numbers(proof[16:], 32)
    on_base = sodium.crypto_core_ed25519_sub(times(response), times(challenge, key))
    statement, identity = hashed("key statement", context, key, b"", b""), b"\1" + bytes(31)
    return hashed("key challenge", statement, on_base, identity, size=16) == proof[:16]


def read_log(header, record):
    """Each step's payloads by author, once its signatures and its place in the chain hold."""
    _, protocol, _, _, _, members, *_ = msgpack.unpackb(header)
    game = head = commit("game", header)
    for number, entry in enumerate(record):
        content, payloads = b"", {}
        for raw in msgpack.unpackb(entry)[1]:
            _, author, body, signature = msgpack.unpackb(raw)
            text = b"ttr-peer message %d\0%b%c%b" % (protocol, game, author, body)
            VerifyKey(members[author][2]).verify(text, signature)
            _, step, previous, _, payloads[author] = msgpack.unpackb(body)
            assert (step, previous) == (number, head)
            content += bytes([author]) + commit("message", body)
        if payloads[author][0] == "Vote":
            content = b"retire" + bytes(payloads[author][1])
        head = commit("step", head + content)
        yield payloads


@pytest.fixture(scope="module", params=[1, 2])
def party(request):
    party = Party(protocol=request.param)
    party.pause_at_turn(party.ann, after=12).bob.table.leave()
    party.run(lambda: party.ann.replica.gone).bob.online = False
    party.ann.plays = True
    return party.finish()


def test_keys_shuffles_and_seals_follow_from_the_page(party):
    header, add = party.roster.raw, sodium.crypto_core_ed25519_add
    log = list(read_log(header, party.ann.record))
    members, seats = msgpack.unpackb(header)[5:7]
    deal = commit("deal", msgpack.packb([len(seats), [member[4] for member in members]]))
    seed = log[-1][0][1]
    [secret], (_, key, proof, coin) = scalars("secret key", seed), log[0][0]
    assert (key, coin) == (times(secret), hashed("derive", "coin", seed))
    assert members[0][4:] == [commit("seed", seed), commit("coin", coin)]
    assert proves_key(key, proof, framed(deal, 0, "key", 0))

    joint, count = add(add(key, log[0][1][1]), log[0][2][1]), len(log[1][0][1][0]) // 64
    points = [
        sodium.crypto_core_ed25519_from_uniform(hashed("card", "card", n)) for n in range(count)
    ]
    fresh = [(times(1), add(point, joint)) for point in points]
    context, pile = framed(deal, 1, "shuffle card", 0), b"".join(a + b for a, b in fresh)
    ranks = numbers(hashed("shuffle order", seed, context, pile, size=32 * count), 32)
    masks = scalars("shuffle masks", seed, context, joint, pile, count=count)
    moved = zip(sorted(zip(ranks, fresh, strict=True)), masks, strict=True)
    mixed = b"".join(add(a, times(r)) + add(b, times(r, joint)) for (_, (a, b)), r in moved)
    assert mixed == log[1][0][1][0]

    if party.roster.protocol == 2:
        [said] = next(step[0][1] for step in log if step.get(0, [""])[0] == "Leavers")
        _, step, _, heir, sealed = msgpack.unpackb(msgpack.unpackb(said)[2])
        [mask] = scalars("seal mask", sealed[:32], times(secret, sealed[:32]))
        assert heir == 0 and times(numbers(sealed, 32)[1] - mask) == log[0][2][1]
        assert proves_key(sealed[:32], sealed[64:], framed(commit("game", header), step, "seal", 2))


def test_the_state_digest_follows_from_the_page(party):
    def cards(counts):
        return [[colour, counts[colour]] for colour in COLOURS if counts.get(colour)]

    s, result = party.ann.replica.game.state, party.ann.result
    seats = [
        [p.pieces, p.points, p.hidden, cards(p.shown), p.tickets, p.offered, p.stations]
        for p in s.players
    ]
    turn = [s.turn, s.phase, s.turns_left, s.passes]
    piles = [s.deck, cards(s.discards), s.ticket_pile, s.tickets_under]
    text = json.dumps([seats, turn, piles, s.owners, s.row, None], separators=(",", ":"))
    digest = hashlib.sha256(text.encode()).digest()
    assert digest == party.roster.open_step(party.ann.journal[-1]).body.state
    tickets = [[held.ticket.id for held in score.tickets] for score in result.outcome.scores]
    assert result.state_hash == hashlib.sha256(digest + msgpack.packb(tickets)).hexdigest()
