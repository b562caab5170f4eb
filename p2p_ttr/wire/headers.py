"""A game's header, read by the version that it names. Every version is read into the latest."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.phrases import phrase
from p2p_ttr.wire.codec import Wire, unpack, unpack_exactly
from p2p_ttr.wire.errors import LaterProtocol, Malformed
from p2p_ttr.wire.messages import MAX_SEATS, Header, Index, Key, Member, Text

LATEST_PROTOCOL = 2
MIN_CLOCK, MAX_CLOCK = 5, 3600  # seconds

TrainColour = Literal["red", "blue", "green", "yellow", "black", "white", "pink", "orange"]
_FEW = Meta(max_length=64)
RuleValue = bool | int | Text | Annotated[list[Text | int], _FEW] | Annotated[dict[Text, int], _FEW]
HouseRules = Annotated[dict[Text, RuleValue], Meta(max_length=64)]

# In every version, a header is a list that begins with its name and its protocol.
_START = re.compile(rb"(?:[\x92-\x9f]|\xdc..)\xa6Header([\x01-\x7f])", re.DOTALL)


class Player(Wire, frozen=True):
    """Whoever has one seat: a person at a laptop, or a bot that the laptop runs."""

    protocols = (2,)
    name: Text
    peer: Index
    bot: Text = ""  # its level
    colour: TrainColour | None = None  # none for the one that the seat's place gives


class Terms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Travels as a map without its defaults, so that a new term changes no earlier header."""

    rules: HouseRules = {}  # as under a map's [rules]
    clock: Annotated[int, Meta(ge=MIN_CLOCK, le=MAX_CLOCK)] | None = None  # for a turn
    hints: bool = True  # each laptop heeds it for its own people; nobody can check that


class Header2(Wire, frozen=True, tag="Header"):
    protocols = (2,)
    protocol: int
    table: Key  # random
    map_text: str
    edition: Text
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MAX_SEATS)]  # laptops
    seats: Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]  # in the order of play
    first: Index | None  # none to draw lots
    terms: Terms = Terms()
    after: Key | None = None  # the game of which this is the rematch


def protocol_of(header: bytes) -> int:
    """1 for anything that names no other."""
    named = _START.match(header)
    return named[1][0] if named else 1


def read_header(raw: bytes) -> Header2:
    """Checks only its form. Raises LaterProtocol, or else Malformed."""
    if (protocol := protocol_of(raw)) > LATEST_PROTOCOL:
        raise LaterProtocol(protocol)
    if protocol == 2:
        return unpack_exactly(raw, Header2)
    old: Header = unpack(raw, Header)
    if old.protocol != 1:
        raise Malformed(phrase("its fields are not as expected"))
    seats = tuple(Player(seat.name, seat.peer, seat.bot) for seat in old.seats)
    return Header2(1, old.table, old.map_text, old.edition, old.members, seats, old.first)
