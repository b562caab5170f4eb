"""What peers sign and never store: pings and chat."""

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


class EchoPing(Ping, frozen=True):
    """Shows each peer that it was signed since that peer last started."""

    protocols = (2,)
    runs: Annotated[tuple[Count, ...], Meta(max_length=MAX_SEATS)]  # as last heard, by peer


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


Passing = Ping | EchoPing | Chat | SeatChat
