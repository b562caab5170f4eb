"""What the others may do about a connected peer that holds up a step.

After five minutes they may ask it to get on. An ask is a wish on which nobody votes until that
peer's laptop has had the time to warn its player and act by itself: see `hurry`.
"""

from collections import defaultdict
from collections.abc import Collection

from p2p_ttr.table.ballot import Ballot, Gone
from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import Presence

STALL_AFTER = 300.0
WARNING = 30.0
GRACE = 2 * WARNING
LONGEST_GRACE = 2 * (STALL_AFTER + GRACE)  # for one that keeps restarting


class Stalls:
    """It knows of the step in hand only."""

    def __init__(self, replica: Replica, presence: Presence, ballot: Ballot) -> None:
        self._replica = replica
        self._presence = presence
        self._ballot = ballot
        self._holders: set[int] = set()
        self._held = defaultdict[int, float](float)  # seconds
        self._asked: set[int] = set()
        self._agreed = defaultdict[Gone, float](float)  # for how long all stayers have wished it

    def clear(self) -> None:
        self._holders, self._ballot.asked = set(), set()
        for each in (self._held, self._asked, self._agreed):
            each.clear()

    def duration(self, peer: int) -> float | None:
        """For how long it has held up the step, if that is too long."""
        held = self._held.get(peer, 0.0)
        return held if peer in self._holders and held >= STALL_AFTER else None

    def ask(self, peer: int) -> None:
        if self.duration(peer) is not None:
            self._asked.add(peer)
            self._ballot.asked.add(peer)

    def count(self, seconds: float, unconfirmed: Collection[int]) -> None:
        """`unconfirmed` are the peers for whose word our own move waits."""
        ballot = self._ballot
        self._holders = self._slow_movers() | ballot.holdouts | set(unconfirmed)
        for peer in self._holders:
            self._held[peer] += seconds
        ballot.asked = self._asked & self._holders
        if ballot.asked and ballot.is_wished_by_all:
            self._agreed[ballot.wish] += seconds

    def had_its_grace(self, peer: int) -> bool:
        """A laptop counts its five minutes anew after a restart, and its lid stops its clock."""
        presence, agreed = self._presence, self._agreed.get(self._ballot.wish, 0.0)
        knows = presence.is_away(peer) or presence.steady_for(peer) >= STALL_AFTER + GRACE
        return agreed >= (GRACE if knows else LONGEST_GRACE)

    def _slow_movers(self) -> set[int]:
        """While another is away, a peer may be waiting for that one to confirm the position."""
        replica = self._replica
        away = {p for p in replica.live if p != replica.me and self._presence.is_away(p)}
        return {peer for peer in replica.missing if peer != replica.me and away <= {peer}}
