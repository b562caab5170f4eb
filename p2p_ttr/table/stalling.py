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
LONGEST_GRACE = 2 * (STALL_AFTER + GRACE)  # when we can't tell that a laptop's warning has run
_LEEWAY = (GRACE - WARNING) / 2  # after an honest laptop gives in, and before an honest one votes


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
        self._wish: Gone = ()
        self._agreed_before = 0.0  # the part of that time from before our wish last changed

    def clear(self) -> None:
        self._holders, self._ballot.asked, self._wish = set(), set(), ()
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

    def withdraw(self, peer: int) -> None:
        self._asked.discard(peer)
        self._ballot.asked.discard(peer)

    def count(self, seconds: float, unconfirmed: Collection[int]) -> None:
        """`unconfirmed` are the peers for whose word our own move waits."""
        ballot = self._ballot
        if ballot.asked:
            self._count_agreement(seconds)
        self._holders = self._slow_movers() | ballot.holdouts | set(unconfirmed)
        for peer in self._holders:
            self._held[peer] += seconds
        ballot.asked = self._asked & self._holders
        if self._wish and self._wish != ballot.wish:
            self._wish = ()

    def invite_votes(self) -> None:
        """An ask invites none until the time of those whom it names is nearly up."""
        ballot = self._ballot
        in_time = {peer for peer in ballot.only_asked if not self._may_have_had_its_grace(peer)}
        if ballot.invited is not None and in_time <= ballot.lost_to_us:
            ballot.invited.add(ballot.wish)

    def had_its_grace(self, peer: int) -> bool:
        """A warning begins anew when its reason has lapsed and come back. And of two who are
        asked, one may have to wait five minutes for the other before it can agree with us.
        """
        wish = self._ballot.wish
        agreed = self._agreed.get(wish, 0.0)
        unbroken = agreed - self._agreed_before if wish == self._wish else 0.0
        is_sure = self._presence.is_away(peer) or (
            self._ballot.only_asked == {peer} and self._has_counted(peer)
        )
        return agreed >= LONGEST_GRACE or (is_sure and unbroken >= GRACE)

    def _count_agreement(self, seconds: float) -> None:
        """Not while a stayer is silent, whose own count may be standing still."""
        replica, ballot, wish = self._replica, self._ballot, self._ballot.wish
        if wish != self._wish:
            self._wish, self._agreed_before = wish, self._agreed[wish]
        stayers = (peer for peer in replica.stayers(wish) if peer != replica.me)
        if ballot.is_wished_by_all and all(map(self._presence.is_here, stayers)):
            self._agreed[wish] += seconds
            self.invite_votes()

    def _may_have_had_its_grace(self, peer: int) -> bool:
        """At another laptop, whose count may be a little ahead of ours."""
        agreed = self._agreed.get(self._ballot.wish, 0.0) + _LEEWAY
        needed = GRACE if self._has_counted(peer, _LEEWAY) else LONGEST_GRACE
        return agreed >= needed or not self._presence.is_here(peer)

    def _has_counted(self, peer: int, leeway: float = 0.0) -> bool:
        """A laptop counts its five minutes anew after a restart, and its lid stops its clock."""
        return self._presence.steady_for(peer) + leeway >= STALL_AFTER + GRACE

    def _slow_movers(self) -> set[int]:
        """While another is away, a peer may be waiting for that one to confirm the position."""
        replica = self._replica
        away = {p for p in replica.live if p != replica.me and self._presence.is_away(p)}
        return {peer for peer in replica.missing if peer != replica.me and away <= {peer}}
