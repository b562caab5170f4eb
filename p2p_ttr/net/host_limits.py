"""Rate limits for strangers: one for each address, and one that they all share."""

import time
from collections.abc import Callable
from typing import NamedTuple

from p2p_ttr.rate_limit import RateLimit

MAX_HOSTS = 1024


class Rate(NamedTuple):
    burst: int
    then_every: float  # seconds

    def limit(self) -> RateLimit:
        return RateLimit(self.burst, 1 / self.then_every)


class HostLimits:
    def __init__(
        self, each: Rate, together: Rate, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each = each
        self._together = together.limit()
        self._clock = clock
        self._hosts: dict[str, RateLimit] = {}

    def wait(self, host: str, *, friend: bool = False) -> float:
        """Seconds until `host` may act. A friend does not wait for what others have spent."""
        now = self._clock()
        own = self._hosts[host].wait(now) if host in self._hosts else 0.0
        return own if friend else max(own, self._together.wait(now))

    def spend(self, host: str) -> None:
        self._hosts[host] = self._hosts.pop(host, self._each.limit())
        for limit in (self._hosts[host], self._together):
            limit.spend(self._clock())
        if len(self._hosts) > MAX_HOSTS:
            del self._hosts[next(iter(self._hosts))]
