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
        self._spent = max(0.0, self._spent - max(0.0, now - self._at) * self.rate)
        self._at = now
        if self._spent + 1 > self.burst:
            return False
        self._spent += 1
        return True
