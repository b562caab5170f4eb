"""What is said at a table's door and in its lobby. The links vouch for who says it."""

from typing import Annotated

from msgspec import Meta, Struct

from p2p_ttr.wire.codec import Wire
from p2p_ttr.wire.messages import MAX_SEATS, Key, Member, Text

MAX_WATCHERS = 16

Port = Annotated[int, Meta(ge=0, le=65535)]
Endpoint = tuple[str, Port]


class Request(Wire, frozen=True):
    """Sent at the door. A watcher's member counts only for its link key."""

    member: Member
    mesh_port: Port
    watch: bool
    any_name: bool  # the player did not choose the name, so a number may be added to it


class Reply(Wire, frozen=True):
    refusal: Text = ""
    game: bytes = b""  # its id, once it has started
    name_taken: bool = False


class Here(Wire, frozen=True):
    """A guest says it each second, until it has the header."""

    member: Member
    map_digest: bytes
    after: bytes  # the id of the game before, when it asks for a rematch


class LobbySeat(Wire, frozen=True, tag="Place"):
    name: Text
    bot: Text
    link_key: bytes  # empty for a bot
    here: bool


class LobbyState(Wire, frozen=True, tag="Gathering"):
    places: Annotated[tuple[LobbySeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    starts_at: Annotated[int, Meta(ge=0, le=MAX_SEATS)]
    first: Text


class MapFile(Wire, frozen=True):
    text: str
    edition: Text


class Talk(Wire, frozen=True):
    name: Text
    text: Text


class Leave(Wire, frozen=True):
    trouble: Text = ""  # why a guest can't play the host's map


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
