"""What is said at a table's door and in its lobby. The links vouch for who says it."""

from typing import Annotated

from msgspec import Meta, Struct

from p2p_ttr.wire.codec import Wire
from p2p_ttr.wire.headers import Header2, TrainColour
from p2p_ttr.wire.messages import MAX_SEATS, Count, Indexes, Key, Member, Text

MAX_WATCHERS = 16

Port = Annotated[int, Meta(ge=0, le=65535)]
Endpoint = tuple[str, Port]
Seats = Annotated[int, Meta(ge=0, le=MAX_SEATS)]


class Person(Wire, frozen=True):
    name: Text
    colour: TrainColour | None = None


People = Annotated[tuple[Person, ...], Meta(max_length=MAX_SEATS)]  # who play at one laptop


class Refusal(Wire, frozen=True):
    """Its reader makes the sentence. A code that it doesn't know is shown by its detail."""

    code: Text
    detail: Text = ""
    count: Count = 0


class Request(Wire, frozen=True):
    """Sent at the door. A watcher's member counts only for its link key."""

    member: Member
    people: People
    mesh_port: Port
    watch: bool
    any_name: bool  # the player did not choose the name, so a number may be added to it


class Reply(Wire, frozen=True):
    refusal: Refusal | None = None
    game: bytes = b""  # its id, if the refusal is that it has started


class Here(Wire, frozen=True):
    """A guest says it each second, until it has the header."""

    member: Member
    people: People
    map_digest: bytes
    after: bytes  # the id of the game before, when it asks for a rematch
    revision: Count = 0
    agreed: bytes = b""  # the id that the game would have, if it began as that revision says
    wants_change: bool = False  # so the rematch must not begin by itself


class LobbyState(Wire, frozen=True):
    revision: Count  # rises whenever the header or the map changes
    header: Header2  # as it would be now, but with no map text
    map_digest: bytes
    absent: Indexes  # the members that the host does not hear
    starts_at: Seats
    first: Text  # who is to begin, once somebody has that name
    reading: Indexes = ()  # the members that have seen this revision, and not agreed to it


class MapFile(Wire, frozen=True):
    text: str
    edition: Text


class Talk(Wire, frozen=True):
    name: Text  # a guest may give that of one of its people; else its owner speaks
    text: Text


class Leave(Wire, frozen=True):
    refusal: Refusal | None = None


class Begin(Wire, frozen=True):
    header: bytes


LobbyMessage = Here | LobbyState | MapFile | Talk | Leave | Begin


class Contact(Struct, frozen=True):
    link_key: Key
    addresses: Annotated[tuple[Endpoint, ...], Meta(max_length=16)]  # of its mesh
    door_port: Port = 0


class Contacts(Wire, frozen=True):
    """Where the sender last found each peer; its own entry gives only its door."""

    contacts: Annotated[tuple[Contact, ...], Meta(max_length=MAX_SEATS + 1)]
