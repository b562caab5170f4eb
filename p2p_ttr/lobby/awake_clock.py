"""Time as it counts for others' silence."""

LONGEST_STEP = 2.0  # seconds


class AwakeClock:
    """Stands still while this program sleeps or is stopped. Tick it at least once a second.

    A monotonic clock runs on while a process is stopped, and on Windows also while the lid is shut.
    """

    def __init__(self, now: float) -> None:
        self._awake = self._ticked = now

    def tick(self, now: float) -> float:
        self._awake += min(now - self._ticked, LONGEST_STEP)
        self._ticked = now
        return self._awake
