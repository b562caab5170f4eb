"""Runs one laptop's part in a game, and shows it to a front end as snapshots."""

from p2p_ttr.client.snapshot import (
    FeedItem,
    Invitation,
    LobbyInfo,
    Progress,
    Reach,
    Result,
    SeatInfo,
    Snapshot,
    Stage,
    Tone,
)
from p2p_ttr.session.guest import NameTaken
from p2p_ttr.session.plans import Host, Join, Plan, Resume, Setup, Solo
from p2p_ttr.session.session import Refused, Session

__all__ = [
    "FeedItem",
    "Host",
    "Invitation",
    "Join",
    "LobbyInfo",
    "NameTaken",
    "Plan",
    "Progress",
    "Reach",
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
