"""Who is within reach, as told by pings. Nothing in the log depends on it."""

from collections import defaultdict
from collections.abc import Sequence

from p2p_ttr.wire.pings import Ping

PING_EVERY = 1.0
SLOW_AFTER = 3.5
AWAY_AFTER = 8.0
_RUNS_KEPT = 8


class Beats:
    """How far one peer has counted in each of its latest runs, which may come in any order."""

    def __init__(self) -> None:
        self._last: dict[int, int] = {}

    @property
    def run(self) -> int:
        return next(reversed(self._last), 0)

    def take(self, run: int, beat: int) -> bool:
        if beat <= self._last.get(run, -1):
            return False
        self._last.pop(run, None)
        self._last[run] = beat
        if len(self._last) > _RUNS_KEPT:
            del self._last[next(iter(self._last))]
        return True


class Presence:
    def __init__(self, peers: int, now: float) -> None:
        self.pings: dict[int, Ping] = {}  # the latest from each peer that is on our log
        self.heard = [now] * peers
        self._steady_since = [now] * peers
        self._beats = defaultdict[int, Beats](Beats)
        self._direct: dict[int, float] = {}
        self._now = now

    def tick(self, now: float) -> float:
        """Returns for how long we computed or the lid was shut, which is nobody's silence."""
        deaf, self._now = now - self._now - PING_EVERY, now
        if deaf <= PING_EVERY:
            return 0.0
        self.heard = [min(now, heard + deaf) for heard in self.heard]
        return deaf

    def is_new(self, peer: int, ping: Ping, direct: bool) -> bool:
        """A relayed ping of a lower run may be a late one, so it displaces no present run."""
        beats = self._beats[peer]
        late = ping.run < beats.run and not direct and self.is_here(peer)
        return not late and (beats.take(ping.run, ping.beat) or self._outranks(peer, ping))

    def _outranks(self, peer: int, ping: Ping) -> bool:
        """A liar may give each of us another ping for one beat. All keep the same one."""
        last = self.pings.get(peer)
        if last is None or (last.run, last.beat) != (ping.run, ping.beat):
            return False
        return (ping.step, ping.previous, ping.wish) > (last.step, last.previous, last.wish)

    def note(self, peer: int, ping: Ping) -> None:
        if self.is_away(peer) or self.pings.get(peer, ping).run != ping.run:
            self._steady_since[peer] = self._now
        self.pings[peer] = ping
        self.heard[peer] = self._now

    def note_link(self, peer: int) -> None:
        self._direct[peer] = self._now

    @property
    def linked(self) -> tuple[int, ...]:
        return tuple(p for p, at in sorted(self._direct.items()) if self._now - at < SLOW_AFTER)

    @property
    def runs(self) -> tuple[int, ...]:
        return tuple(self._beats[peer].run for peer in range(len(self.heard)))

    def steady_for(self, peer: int) -> float:
        """Seconds since it last restarted or came back."""
        return self._now - self._steady_since[peer]

    def silence(self, peer: int) -> float:
        return self._now - self.heard[peer]

    def is_away(self, peer: int) -> bool:
        return self.silence(peer) >= AWAY_AFTER

    def is_here(self, peer: int) -> bool:
        return peer in self.pings and self.silence(peer) < SLOW_AFTER

    def was_never_linked(self, peer: int) -> bool:
        return peer not in self._direct

    def are_linked(self, peers: Sequence[int]) -> bool:
        """Do their pings show a way between any two of them, through these peers alone?"""
        reached = set(peers[:1])
        for _ in peers:
            pings = (self.pings[peer] for peer in reached if peer in self.pings)
            reached |= {heard for ping in pings for heard in ping.hears if heard in peers}
        return len(reached) == len(peers)

    def needs_relay(self, peer: int, author: int) -> bool:
        return peer != author and peer in self.pings and author not in self.pings[peer].hears
