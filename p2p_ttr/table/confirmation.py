"""After a restart, a peer may have forgotten a move: its folder may be an older copy.

To choose anew would be to sign twice, so it waits until every other peer says, since the
restart, that it is at the same place and holds no move of ours.
"""

from p2p_ttr.table.log.replica import Replica
from p2p_ttr.table.presence import PING_EVERY, Presence
from p2p_ttr.wire.pings import EchoPing, Ping


class Confirmation:
    def __init__(
        self, replica: Replica, presence: Presence, run: int, *, resumed: bool, whole: bool
    ) -> None:
        self._replica = replica
        self._presence = presence
        self._run = run
        self._restarted_at = replica.step
        self._sure = not resumed or replica.me is None
        self._whole = whole
        self._waived = False
        self._confirmed = b""  # a head
        self._first_heard: dict[int, float] = {}
        self._fresh: dict[int, int] = {}  # each peer's step, when it first spoke since the restart

    @property
    def allows_move(self) -> bool:
        return self._sure or self._waived or self._confirmed == self._replica.head

    @property
    def may_have_moved(self) -> bool:
        """We know that the journal lost something, and a rival could be hiding it."""
        return not (self._whole or self._sure)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The peers that have yet to confirm this position."""
        me = self._replica.me
        if self.allows_move or me is None:
            return ()
        return tuple(p for p in self._replica.protocol_state.others(me) if not self._confirms(p))

    def note_forgotten(self) -> None:
        """A peer has shown us a move of ours that the journal lacks."""
        self._whole = False

    def note_ping(self, peer: int, ping: Ping, now: float) -> None:
        me = self._replica.me
        if self._sure or me is None:
            return
        if isinstance(ping, EchoPing):
            fresh = ping.runs[me : me + 1] == (self._run,)
        else:  # those that were queued for our last run arrive all at once
            fresh = now - self._first_heard.setdefault(peer, now) >= PING_EVERY / 2
        if fresh:
            self._fresh.setdefault(peer, ping.step)

    def waive(self) -> None:
        """Moves are allowed unconfirmed. That makes us no surer, so `may_have_moved` stands."""
        self._waived = True

    def work(self) -> bool:
        """Whether it has just allowed a move."""
        if self._sure:
            return False
        allowed, self._sure = self.allows_move, self._is_past_the_old_run()
        if not self.awaited:
            self._confirmed = self._replica.head
        return self.allows_move and not allowed

    def _confirms(self, peer: int) -> bool:
        ping, replica = self._presence.pings.get(peer), self._replica
        if ping is None or peer not in self._fresh:
            return False
        return ping.previous == replica.head and replica.me not in ping.holds

    def _is_past_the_old_run(self) -> bool:
        """Our old run got to no step that follows a message signed since it ended."""
        replica = self._replica
        others = {peer for peer in replica.live if peer != replica.me}
        if not others or not others <= self._fresh.keys():
            return not others
        # The others may have gone back too, or say so.
        reached = max(self._restarted_at, *(self._fresh[peer] for peer in others))
        return any(not others.isdisjoint(step) for step in replica.steps[reached + 1 :])
