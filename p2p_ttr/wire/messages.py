"""Everything that peers sign, send and store. docs/protocol.md tells how they fit together."""

from typing import Annotated

from msgspec import Meta

from p2p_ttr.wire.codec import Wire

PROTOCOL = 2  # of new games
MAX_SEATS = 8
MAX_MESSAGE = 1_500_000  # the proofs for the largest map that we accept take about half
MAX_PLAY = 16_000  # moves stay in the log, so nobody may pad them
MAX_BATCH = 2048  # messages

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Index = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Indexes = Annotated[tuple[Index, ...], Meta(max_length=MAX_SEATS)]
Count = Annotated[int, Meta(ge=0, lt=2**62)]
Text = Annotated[str, Meta(max_length=400)]
Farewells = Annotated[
    tuple[Annotated[bytes, Meta(max_length=256)], ...], Meta(max_length=MAX_SEATS)
]
Blobs = Annotated[tuple[bytes, ...], Meta(max_length=3)]  # one for each kind of pile
_FEW = Meta(max_length=16)
_Places = Annotated[list[int], Meta(max_length=64)]
_Payment = Annotated[dict[Text, int], _FEW]
MoveData = Annotated[dict[Text, Text | int | _Places | _Payment], _FEW]


# The header. Its hash is the game's id, which every signature covers.


class Member(Wire, frozen=True):
    name: Text
    sign_key: Key
    link_key: Key
    seed_commitment: Key
    coin_commitment: Key


class Seat(Wire, frozen=True):
    protocols = (1,)
    name: Text
    peer: Index
    bot: Text = ""  # its level


class Header(Wire, frozen=True):
    """Of protocol 1. Later ones are in `headers`."""

    protocols = (1,)
    protocol: int
    table: Key  # random
    map_text: str
    edition: Text
    members: Annotated[tuple[Member, ...], _FEW]
    seats: Annotated[tuple[Seat, ...], _FEW]
    first: Index | None


# What a peer owes for a step.


class Hello(Wire, frozen=True):
    key: Key
    proof: bytes
    coin: Key


class Mix(Wire, frozen=True):
    piles: Blobs


class MixProofs(Wire, frozen=True):
    proofs: Blobs


class Shares(Wire, frozen=True):
    data: bytes


class Blinded(Wire, frozen=True):
    data: bytes


class Move(Wire, frozen=True):
    seat: Index
    action: MoveData
    slots: Annotated[tuple[Count, ...], Meta(max_length=512)]  # the cards that it opens, by place
    shares: bytes


class StandInMove(Move, frozen=True):
    """Chosen by another than the seat's own player."""

    protocols = (2,)
    latecomer: Text  # the name of a person who has taken over a bot's seat
    bot: bool  # a bot chose it for the person


class Play(Wire, frozen=True):
    moves: Annotated[tuple[Move | StandInMove, ...], Meta(max_length=MAX_SEATS)]


class Reveal(Wire, frozen=True):
    seed: Key


class Vote(Wire, frozen=True):
    """Ends the step in another way: the peers that stay go on without the others."""

    gone: Indexes  # rising, earlier leavers included
    farewells: Farewells


class Leavers(Wire, frozen=True):
    """After a vote, each stayer repeats the farewells that it voted with."""

    protocols = (2,)
    farewells: Farewells
    new_piles: bool  # it has given shares on the old ones in another log


class Inherit(Wire, frozen=True):
    """A proof of knowing a leaver's key, or else the share that opens a false seal."""

    protocols = (2,)
    false_seal: Index | None  # its place among the leaver's seals
    proof: bytes


Payload = Hello | Mix | MixProofs | Shares | Blinded | Play | Reveal | Vote | Leavers | Inherit


# What is signed.


class StepBody(Wire, frozen=True):
    step: Count
    previous: Key
    state: Key
    payload: Payload


class Retirement(Wire, frozen=True):
    step: Count
    gone: Indexes


class Farewell(Wire, frozen=True):
    """Its author leaves for good, and signs nothing more."""

    protocols = (1,)


class Farewell2(Wire, frozen=True):
    """It counts only in a log that has come to this step and head."""

    protocols = (2,)
    step: Count
    previous: Key
    heir: Index | None  # none before there are keys
    sealed: bytes  # its author's card key


Journalled = StepBody | Farewell | Farewell2  # pings.py has the rest


class Signed(Wire, frozen=True):
    author: Index
    body: bytes
    signature: Annotated[bytes, Meta(min_length=64, max_length=64)]


# Frames: what goes over a link.


class Batch(Wire, frozen=True):
    game: Key
    messages: Annotated[tuple[bytes, ...], Meta(max_length=MAX_BATCH)]
    more: bool = False  # the sender is further ahead still


class Dismissal(Wire, frozen=True):
    """Shows a peer the votes by which the others went on without it."""

    game: Key
    votes: Annotated[tuple[bytes, ...], Meta(max_length=MAX_SEATS)]


class Want(Wire, frozen=True):
    """A watcher's ping."""

    game: Key
    step: Count
    holds: Indexes


Frame = Batch | Dismissal | Want


# A record's entries, after its header.


class Step(Wire, frozen=True):
    messages: Annotated[tuple[bytes, ...], Meta(min_length=1, max_length=MAX_SEATS)]


class Evidence(Wire, frozen=True):
    """One message that fails its checks here, or two for one step."""

    messages: Annotated[tuple[bytes, ...], Meta(min_length=1, max_length=2)]


Entry = Step | Evidence
