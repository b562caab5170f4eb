"""The deal's longest chain of work, as if each peer had a laptop and the network took no time.

Each peer has a clock that runs only while it works, and a message arrives when it is sent. A
second clock counts the group operations on that chain, each at its bare cost: the floor.
"""

import heapq
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from statistics import median
from unittest.mock import patch

from nacl import bindings

from benchmarks.row import Row
from benchmarks.tables import new_tables
from engine import Draw, Keep
from maps import load_map
from p2p_ttr import deck
from p2p_ttr.table import Table
from p2p_ttr.table.effects import Send

RUNS = 3
_OPERATIONS = (
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_core_ed25519_is_valid_point",
)


@dataclass(frozen=True, order=True)
class _Chain:
    seconds: float = 0.0
    bare: float = 0.0  # its operations, each at the cost of that operation alone
    operations: int = 0


def measure() -> Iterator[Row]:
    deck.prepare(110)  # as each peer does in the lobby
    for peers in (2, 4, 6):
        runs = [_deal_and_draw(peers) for _ in range(RUNS)]
        deal = sorted((run[0] for run in runs), key=lambda c: c.seconds / c.bare)[RUNS // 2]
        what = f"USA deal, {peers} peers ({deal.operations:,} operations)"
        yield Row(what, "ms", deal.seconds * 1e3, deal.bare * 1e3, at_most=1.5)
        yield Row(f"  one blind draw's work, {peers} peers", "ms", median(r[1] for r in runs) * 1e3)


def _deal_and_draw(peers: int) -> tuple[_Chain, float]:
    with _Lan(new_tables(load_map("usa"), peers)[0]) as lan:
        deal = lan.settle()
        for seat, table in enumerate(lan.tables):
            table.choose(seat, Keep((0, 1)))
        before = lan.settle()
        drawer = next(table for table in lan.tables if table.turns.deciders)
        drawer.choose(drawer.turns.deciders[0], Draw())
        return deal, lan.settle().seconds - before.seconds


def _bare_costs() -> dict[str, float]:
    scalar = bindings.crypto_core_ed25519_scalar_reduce(bytes(range(64)))
    point = bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)
    arguments = [(scalar, point), (scalar,), (point, point), (point, point), (point,)]
    costs = {}
    for name, given in zip(_OPERATIONS, arguments, strict=True):
        operation, start = getattr(bindings, name), time.process_time()
        for _ in range(1000):
            operation(*given)
        costs[name] = (time.process_time() - start) / 1000
    return costs


class _Lan(ExitStack):
    def __init__(self, tables: list[Table]) -> None:
        super().__init__()
        self.tables = tables
        self._clock = _Chain()
        self._bare, self._operations = 0.0, 0
        for name, cost in _bare_costs().items():
            counted = self._counted(getattr(bindings, name), cost)
            self.enter_context(patch.object(bindings, name, counted))

    def settle(self) -> _Chain:
        """Runs until every peer waits, and returns the clock of the last to finish."""
        order, links = count(), [member.link_key for member in self.tables[0].roster.members]
        clocks = [self._clock] * len(self.tables)
        # A peer is due to work, or to read a frame, at the time of each entry.
        due: list[tuple[_Chain, int, int, tuple[bytes, bytes] | None]] = [
            (self._clock, next(order), peer, None) for peer in range(len(clocks))
        ]
        while due:
            at, _, peer, frame = heapq.heappop(due)
            table, begun = self.tables[peer], max(at, clocks[peer])
            self._bare, self._operations, start = 0.0, 0, time.process_time()
            if frame:
                table.receive(*frame)
            busy = table.work()
            clocks[peer] = now = _Chain(
                begun.seconds + time.process_time() - start,
                begun.bare + self._bare,
                begun.operations + self._operations,
            )
            for sent in table.drain():
                if isinstance(sent, Send):
                    arrival = (links[peer], sent.frame)
                    heapq.heappush(due, (now, next(order), links.index(sent.link), arrival))
            if busy:
                heapq.heappush(due, (now, next(order), peer, None))
        self._clock = max(clocks)
        return self._clock

    def _counted(self, operation: Callable[..., object], cost: float) -> Callable[..., object]:
        def counted(*given: bytes) -> object:
            self._bare += cost
            self._operations += 1
            return operation(*given)

        return counted
