"""What peers sign and never store: pings, chat and nudges."""

from typing import Annotated

from msgspec import Meta

from p2p_ttr.wire.codec import Wire
from p2p_ttr.wire.messages import MAX_SEATS, Count, Farewells, Index, Indexes, Key, Retirement, Text


class Ping(Wire, frozen=True):
    run: Count  # new at each start of the process, and higher unless an old folder came back
    beat: Count
    step: Count
    previous: Key
    holds: Indexes  # whose messages for that step it has
    hears: Indexes  # directly
    retirements: Annotated[tuple[Retirement, ...], Meta(max_length=MAX_SEATS)]
    wish: Indexes  # the vote that it would sign
    farewells: Farewells


class StandIn(Wire, frozen=True):
    """Who plays one of its author's seats for now, as in a `StandInMove`."""

    protocols = (2,)
    seat: Index
    latecomer: Text = ""
    bot: bool = False


class EchoPing(Ping, frozen=True):
    """Shows each peer that it was signed since that peer last started."""

    protocols = (2,)
    runs: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)]  # as last heard, by peer
    stand_ins: Annotated[tuple[StandIn, ...], Meta(max_length=MAX_SEATS)] = ()
    clock: Count | None = None  # the milliseconds that are left of a turn there


class Chat(Wire, frozen=True):
    run: Count
    number: Count
    text: Text


class SeatChat(Wire, frozen=True):
    """From one of the people at its author's laptop."""

    protocols = (2,)
    run: Count
    number: Count
    text: Text
    seat: Index


class Ring(Wire, frozen=True):
    """A nudge. It is numbered with its author's chat."""

    protocols = (2,)
    run: Count
    number: Count
    seat: Index | None  # of the person who rings; none for the laptop's owner
    to: Indexes  # seats


Passing = Ping | EchoPing | Chat | SeatChat | Ring
