"""Rate limits for strangers: one allowance for each address, and one that they all share."""

import time
from collections.abc import Callable
from typing import NamedTuple

MAX_HOSTS = 1024


class Rate(NamedTuple):
    burst: int
    then_every: float  # seconds


class Throttle:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(
        self, each: Rate, together: Rate, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each = each
        self._together = together
        self._clock = clock
        self._host_full_at: dict[str, float] = {}
        self._all_full_at = clock()

    def wait(self, host: str, *, friend: bool = False) -> float:
        """Seconds until `host` may act. A friend does not wait for what others have spent."""
        now = self._clock()
        own = _wait(self._each, self._host_full_at.get(host, now) - now)
        return own if friend else max(own, _wait(self._together, self._all_full_at - now))

    def spend(self, host: str) -> None:
        now = self._clock()
        full_at = max(now, self._host_full_at.pop(host, now))
        self._host_full_at[host] = full_at + self._each.then_every
        self._all_full_at = max(now, self._all_full_at) + self._together.then_every
        if len(self._host_full_at) > MAX_HOSTS:
            del self._host_full_at[next(iter(self._host_full_at))]


def _wait(rate: Rate, until_full: float) -> float:
    return max(0.0, until_full - (rate.burst - 1) * rate.then_every)
