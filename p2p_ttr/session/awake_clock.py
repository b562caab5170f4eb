"""A clock for judging others' silence."""

import time

LONGEST_STEP = 2.0  # seconds


class AwakeClock:
    """Stands still while this program sleeps or is stopped. Read it at least once a second.

    `time.monotonic` runs on while a process is stopped, and on Windows also while the lid is shut.
    """

    def __init__(self) -> None:
        self._now = self._read_at = time.monotonic()

    def now(self) -> float:
        before, self._read_at = self._read_at, time.monotonic()
        self._now += min(self._read_at - before, LONGEST_STEP)
        return self._now
