"""Who is within reach, as told by pings. Nothing in the log depends on it."""

from p2p_ttr.wire.pings import Ping

PING_EVERY = 1.0
SLOW_AFTER = 3.5
AWAY_AFTER = 8.0


class Presence:
    def __init__(self, peers: int, now: float) -> None:
        self.pings: dict[int, Ping] = {}  # the latest from each peer that is on our log
        self.heard = [now] * peers
        self._beats: dict[int, tuple[int, int]] = {}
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
        """A relayed ping may be an old one, replayed to make its author look present."""
        beat = (ping.run, ping.beat)
        last = self._beats.get(peer, (-1, -1))
        if beat > last or (direct and ping.run != last[0]):
            self._beats[peer] = beat
            return True
        return False

    def note(self, peer: int, ping: Ping) -> None:
        self.pings[peer] = ping
        self.heard[peer] = self._now

    def note_link(self, peer: int) -> None:
        self._direct[peer] = self._now

    @property
    def linked(self) -> tuple[int, ...]:
        return tuple(p for p, at in sorted(self._direct.items()) if self._now - at < SLOW_AFTER)

    def silence(self, peer: int) -> float:
        return self._now - self.heard[peer]

    def is_away(self, peer: int) -> bool:
        return self.silence(peer) >= AWAY_AFTER

    def is_here(self, peer: int) -> bool:
        return peer in self.pings and self.silence(peer) < SLOW_AFTER

    def needs_relay(self, peer: int, author: int) -> bool:
        return peer != author and peer in self.pings and author not in self.pings[peer].hears
