"""The door's and the lobby's messages where protocol 1 differs from the latest."""

from typing import Annotated

from msgspec import Meta

from p2p_ttr.wire.codec import Wire
from p2p_ttr.wire.lobby_messages import Begin, MapFile, Port, Seats, Talk
from p2p_ttr.wire.messages import MAX_SEATS, Member, Text


class Request(Wire, frozen=True):
    member: Member
    mesh_port: Port
    watch: bool
    any_name: bool


class Reply(Wire, frozen=True):
    refusal: Text = ""  # in English
    game: bytes = b""
    name_taken: bool = False


class Here(Wire, frozen=True):
    member: Member
    map_digest: bytes
    after: bytes


class LobbySeat(Wire, frozen=True, tag="Place"):
    name: Text
    bot: Text
    link_key: bytes  # empty for a bot
    here: bool


class LobbyState(Wire, frozen=True, tag="Gathering"):
    places: Annotated[tuple[LobbySeat, ...], Meta(min_length=1, max_length=MAX_SEATS)]
    starts_at: Seats
    first: Text


class Leave(Wire, frozen=True):
    trouble: Text = ""  # why a guest can't play the host's map


LobbyMessage = Here | LobbyState | MapFile | Talk | Leave | Begin
