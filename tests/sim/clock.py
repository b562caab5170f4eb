"""Simulated time: a queue of things to do, in one order for one seed."""

import heapq
from itertools import count


class Clock:
    def __init__(self):
        self.now = 0.0
        self._queue = []
        self._order = count()

    def after(self, delay, action, *arguments):
        heapq.heappush(self._queue, (self.now + delay, next(self._order), action, arguments))

    def advance(self):
        self.now, _, action, arguments = heapq.heappop(self._queue)
        action(*arguments)
