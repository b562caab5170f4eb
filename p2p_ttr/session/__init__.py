"""Runs one laptop's part in a game, and shows it to a front end as snapshots."""

from p2p_ttr.session.guest import NameTaken
from p2p_ttr.session.plans import Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.session.session import Refused, Session
from p2p_ttr.session.snapshot import (
    FeedItem,
    Invitation,
    Link,
    LobbyInfo,
    Progress,
    Result,
    SeatInfo,
    Snapshot,
    Stage,
    Tone,
)

__all__ = [
    "FeedItem",
    "Host",
    "Invitation",
    "Join",
    "Link",
    "LobbyInfo",
    "NameTaken",
    "Plan",
    "Progress",
    "Refused",
    "Result",
    "Resume",
    "SeatInfo",
    "Session",
    "Setup",
    "Snapshot",
    "Solo",
    "Stage",
    "Tone",
]
