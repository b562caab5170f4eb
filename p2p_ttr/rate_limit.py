"""A limit on how often something may happen."""

from dataclasses import dataclass


@dataclass(slots=True)
class RateLimit:
    """A token bucket: `burst` at once, then `rate` a second."""

    burst: float
    rate: float
    _spent: float = 0.0
    _at: float = 0.0

    def take(self, now: float) -> bool:
        allowed = self._shortfall(now) <= 0
        self._spent += allowed
        return allowed

    def wait(self, now: float) -> float:
        """Seconds until `take` would succeed."""
        return max(0.0, self._shortfall(now)) / self.rate

    def spend(self, now: float) -> None:
        """Counts even past the limit, which lengthens the wait."""
        self._shortfall(now)
        self._spent += 1

    def _shortfall(self, now: float) -> float:
        self._spent = max(0.0, self._spent - max(0.0, now - self._at) * self.rate)
        self._at = now
        return self._spent + 1 - self.burst
