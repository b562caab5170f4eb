"""One of everything that protocol 1 sends, signs or hashes.

`w` holds the code under its released names: `internals`, or the release's own modules.
"""

from functools import partial
from types import SimpleNamespace
from unittest import mock

import spake2

from tests.released.pins import SAMPLES

A, B, C = (bytes([byte]) * 32 for byte in b"\xa1\xb2\xc3")


def wire_bytes(w):
    parts = _packed(w) | _signed(w) | _door(w) | _listing(w) | _link(w)
    return {name: data.hex() for name, data in parts.items()}


def messages(w):
    """Each with the shape by which its receiver reads it."""
    member = w.Identity(signing=A, seed=B).member("Zoë", C)
    move = w.Move(seat=1, action={"type": "keep", "places": [0, 2]}, slots=(3, 300), shares=b"s")
    claim = w.Move(seat=0, action={"route": 7, "pay": {"red": 2}}, slots=(), shares=b"")
    payloads = {
        "hello": w.Hello(key=A, proof=b"proof", coin=B),
        "mix": w.Mix(piles=(b"cards", b"tickets")),
        "mix proofs": w.MixProofs(proofs=(b"one", b"two")),
        "shares": w.Shares(data=b"shares"),
        "blinded": w.Blinded(data=b"blinded"),
        "play": w.Play(moves=(move, claim)),
        "reveal": w.Reveal(seed=A),
        "vote": w.Vote(gone=(1, 2), farewells=(b"bye",)),
    }
    frames = {
        "batch": w.Batch(game=A, messages=(b"one", b"two"), more=True),
        "dismissal": w.Dismissal(game=A, votes=(b"vote",)),
        "want": w.Want(game=A, step=70_000, holds=(0, 2)),
    }
    entries = {"step": w.Step(messages=(b"one",)), "evidence": w.Evidence(messages=(b"a", b"b"))}
    places = (
        w.Place(name="민준", bot="", link_key=A, here=True),
        w.Place(name="Rocket", bot="easy", link_key=b"", here=False),
    )
    lobby = {
        "here": w.Here(member=member, map_digest=A, after=B),
        "seats": w.Gathering(places=places, starts_at=3, first="Rocket"),
        "map": w.MapFile(text="format = 1\n", edition="mega"),
        "talk": w.Talk(name="Zoë", text="こんにちは"),
        "leave": w.Leave(trouble="no map"),
        "begin": w.Begin(header=b"header"),
    }
    contact = w.Contact(link_key=A, addresses=(("192.0.2.7", 4001),), door_port=4000)
    request = w.Request(member=member, mesh_port=4001, watch=False, any_name=True)
    groups = [
        ("payload", w.Payload, payloads),
        ("body", w.Body, _bodies(w)),
        ("frame", w.Frame, frames),
        ("entry", w.Entry, entries),
        ("lobby", w.LobbyMessage, lobby),
        ("mesh", w.Contacts, {"contacts": w.Contacts(contacts=(contact,))}),
        ("door", w.Request, {"request": request}),
        ("door", w.Reply, {"welcome": w.Reply(), "under way": w.Reply(game=A)}),
        ("door", w.Reply, {"name taken": w.Reply(refusal="Taken.", name_taken=True)}),
        ("table", w.Signed, {"envelope": w.Signed(author=1, body=b"body", signature=A + B)}),
        ("table", w.Header, {"header": _header(w, "format = 1\n", "mega")}),
    ]
    return {
        f"{group}: {name}": (value, shape)
        for group, shape, values in groups
        for name, value in values.items()
    }


def _bodies(w):
    ping = w.Ping(
        run=1,
        beat=2,
        step=3,
        previous=A,
        holds=(0,),
        hears=(1,),
        retirements=(w.Retirement(step=4, gone=(2,)),),
        wish=(2, 3),
        farewells=(b"bye",),
    )
    step = partial(w.StepBody, step=5, previous=A, state=B)
    return {
        "step": step(payload=w.Shares(data=b"shares")),
        "vote": step(payload=w.Vote(gone=(0,), farewells=())),
        "reveal": step(payload=w.Reveal(seed=C)),
        "ping": ping,
        "chat": w.Chat(run=1, number=2, text="안녕"),
        "farewell": w.Farewell(),
    }


def _header(w, map_text, edition):
    members = (w.Identity(A, B).member("Ann", C), w.Identity(B, C).member("Zoë", A))
    seats = (w.Seat(name="Zoë", peer=1), w.Seat("Ann", 0), w.Seat("Rocket", 0, bot="easy"))
    return w.Header(
        protocol=1,
        table=B,
        map_text=map_text,
        edition=edition,
        members=members,
        seats=seats,
        first=2,
    )


def _packed(w):
    return {name: w.pack(value) for name, (value, _) in messages(w).items()}


def _signed(w):
    text = (SAMPLES / "new-york.toml").read_text(encoding="utf-8")
    roster, zoe = w.Roster(w.pack(_header(w, text, ""))), w.Identity(B, C)
    signed = {name: roster.sign(zoe, 1, body) for name, body in _bodies(w).items()}
    steps = {name: roster.open_step(signed[name]) for name in ("step", "vote", "reveal")}
    return {
        **{f"signed: {name}": raw for name, raw in signed.items()},
        **{f"hash: log after a {name}": w.head_after(A, [step]) for name, step in steps.items()},
        "hash: game": roster.game,
        "hash: deal": roster.deal,
        "hash: message": steps["step"].digest,
        "hash: card key": zoe.card_key.to_bytes(32),
        "hash: map": w.map_digest(w.MapFile(text=text, edition="mega")),
        "hash: commit": w.commit("label", b"data"),
        "hash: derive": w.derive("label", b"data"),
    }


def _door(w):
    sign = w.DoorSign(protocol=1, link_key=A, mesh_port=4001)
    code = w.normal_code("Otter-Piano ＴＵＬＩＰ")

    def fixed(side):
        return partial(side, entropy_f=lambda count: b"\x07" * count)

    sides = {name: fixed(getattr(spake2, name)) for name in ("SPAKE2_A", "SPAKE2_B")}
    with mock.patch.multiple(spake2, **sides), mock.patch("nacl.secret.random", bytes):
        visitor, door = (w.Exchange(code, sign, at_door=side) for side in (False, True))
        visitor.finish(door.share)
        door.finish(visitor.share)
        said = {
            "sign": sign,
            "opening": w.Opening(protocol=1, share=visitor.share),
            "share": w.Share(share=door.share),
            "sealed request": visitor.seal(b"request"),
            "sealed reply": door.seal(b"reply"),
            "wrong code": w.Refusal(reason="code"),
            "wait": w.Refusal(reason="wait", seconds=10),
        }
    written = {f"pairing: {name}": bytearray() for name in said}
    for message, sink in zip(said.values(), written.values(), strict=True):
        w.write(SimpleNamespace(write=sink.extend), message)
    return {"pairing: code": code.encode(), **written}


def listing(w):
    return w.TableInfo(
        id="0a1b",
        host="Zoë",
        map="New York",
        players=2,
        seats=4,
        started=True,
        protocol=1,
        link_key=A,
        mesh_port=4001,
    )


def _listing(w):
    record = w.to_text_record(listing(w))
    return {"mdns service": w.SERVICE.encode()} | {
        f"mdns: {key.decode()}": value for key, value in record.items()
    }


def _link(w):
    sent = []
    events = SimpleNamespace(greeting=w.greeting(b"run-id-8", 4001))
    link = w.Link(A, "192.0.2.7", events, lambda data: sent.append(data) or True, None)
    link.connected()
    link.send(b"frame")
    link.say_goodbye()
    link.send(bytes(200_000))
    hello, frame, goodbye, *pieces = sent
    return {
        "link: hello": hello,
        "link: frame": frame,
        "link: goodbye": goodbye,
        "link: flags of a long frame's pieces": bytes(piece[0] for piece in pieces),
        "link: channels": w._TABLE + w._LOBBY + w._CONTACTS,
    }
