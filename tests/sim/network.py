"""A network that loses, repeats, delays and reorders frames, and whose links can be cut."""

from collections import Counter
from dataclasses import dataclass

LATENCY = (0.001, 0.004)


@dataclass(frozen=True)
class Weather:
    """The chance of each mishap, for each frame."""

    drop: float = 0.0
    duplicate: float = 0.0
    delay: float = 0.0
    longest_delay: float = 0.0

    @property
    def is_squall(self):
        return self.drop >= 0.1


class Network:
    def __init__(self, clock, rng, tally):
        self.weather = Weather()
        self.laptops = {}  # by link key
        self._clock, self._rng, self._tally = clock, rng, tally
        self._cuts = Counter()
        self._latest = {}  # when the newest frame that came over each link was sent

    def cut(self, links):
        """Each link is a sender and a receiver: it is cut in that direction only."""
        self._cuts.update(links)

    def mend(self, links):
        self._cuts.subtract(links)

    def joins(self, one, other):
        return not (self._cuts[one, other] or self._cuts[other, one])

    def send(self, sender, link_key, frame):
        rng, weather, receiver = self._rng, self.weather, self.laptops[link_key]
        if self._cuts[sender, receiver] or self._befalls("drop", weather.drop):
            return
        for _ in range(1 + self._befalls("duplicate", weather.duplicate)):
            delay, after = rng.uniform(*LATENCY), self._clock.routinely_after
            if self._befalls("delay", weather.delay):
                delay += weather.longest_delay * rng.random() ** 3
                after = self._clock.after
            after(delay, self._deliver, sender, receiver, frame, self._clock.now)

    def _deliver(self, sender, receiver, frame, sent):
        if sent < self._latest.get((sender, receiver), 0):
            self._tally["frames", "reordered"] += 1
        else:
            self._latest[sender, receiver] = sent
        receiver.receive(sender.link_key, frame)

    def _befalls(self, mishap, chance):
        if not chance or self._rng.random() >= chance:
            return False
        self._tally["frames", mishap] += 1
        return True


def between(some, others):
    """The links, both ways, from each of `some` to each of `others`."""
    return [link for a in some for b in others if a is not b for link in ((a, b), (b, a))]
