"""Simulated time: a queue of things to do, in one order for one seed."""

import heapq
import math
from itertools import count


class Clock:
    def __init__(self):
        self.now = 0.0
        self._planned = []
        self._routine = []
        self._order = count()

    def after(self, delay, action, *arguments):
        heapq.heappush(self._planned, (self.now + delay, next(self._order), action, arguments))

    def routinely_after(self, delay, action, *arguments):
        """For what goes on even when nothing happens, and so may be put off."""
        heapq.heappush(self._routine, (self.now + delay, next(self._order), action, arguments))

    @property
    def next_planned(self):
        return self._planned[0][0] if self._planned else math.inf

    def put_off_routine(self, seconds):
        self._routine = sorted((at + seconds, *rest) for at, *rest in self._routine)

    def advance(self):
        planned, routine = self._planned, self._routine
        first = planned if planned and not (routine and routine[0] < planned[0]) else routine
        self.now, _, action, arguments = heapq.heappop(first)
        action(*arguments)
