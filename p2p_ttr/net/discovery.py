"""Announcing a table and finding tables, on whichever adapters the machine has at the moment."""

import asyncio
import contextlib
import itertools
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Self

from p2p_ttr.net.addresses import bound_address, own_addresses
from p2p_ttr.net.listing import FoundTable, TableInfo
from p2p_ttr.net.loop import new_loop

if TYPE_CHECKING:
    from p2p_ttr.net.mdns import Responder

CHECK_SECONDS = 3.0
# One question can be lost, or be dropped as the twin of another laptop's within a second.
_FIRST_PAUSES = (1.2, 1.2)
# A check that comes this late means that the machine slept, which can end its multicast groups.
_SLEPT_SECONDS = 20.0
_GATHER_SECONDS = 0.05
_PROBE_ID = "probe"
_DISCARD_PORT = 9


class _MdnsUser(ABC):
    """Keeps a responder on the current adapters, and keeps trying where mDNS is unusable."""

    def __init__(self, bind: str | None, on_news: Callable[[], None] | None = None) -> None:
        self._bind = bound_address(bind)
        self._on_news = on_news
        self._responder: Responder | None = None
        self._wake = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._close_responder()

    @abstractmethod
    async def _work(self, responder: "Responder", *, new: bool) -> None:
        """Runs at each check; `new` says that the responder has just been made."""

    async def _close_responder(self) -> None:
        if self._responder:
            await self._responder.close()
            self._responder = None

    async def _run(self) -> None:
        from p2p_ttr.net import mdns

        bound_to: list[str] = []
        checked = time.time()
        for pause in itertools.chain(_FIRST_PAUSES, itertools.repeat(CHECK_SECONDS)):
            self._wake.clear()
            # Listing adapters can take tens of milliseconds on Windows.
            hosts = [self._bind] if self._bind else await asyncio.to_thread(own_addresses, None)
            if hosts != bound_to or time.time() - checked > _SLEPT_SECONDS:
                await self._close_responder()
            bound_to, checked = hosts, time.time()
            try:
                new = self._responder is None
                self._responder = self._responder or mdns.Responder(hosts, self._on_news)
                await self._work(self._responder, new=new)
            except mdns.UNUSABLE:
                await self._close_responder()
            if self._on_news:
                self._on_news()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._wake.wait()


class Announcer(_MdnsUser):
    def __init__(self, bind: str | None, door_port: int, info: TableInfo) -> None:
        super().__init__(bind)
        self._door_port = door_port
        self._info = info
        self._announced: TableInfo | None = None

    @classmethod
    async def start(cls, bind: str | None, door_port: int, info: TableInfo) -> Self:
        return cls(bind, door_port, info)

    def update(self, info: TableInfo) -> None:
        if info != self._info:
            self._info = info
            self._wake.set()

    async def _work(self, responder: "Responder", *, new: bool) -> None:
        if new or self._info != self._announced:
            self._announced = self._info
            await responder.announce(self._door_port, self._info)


class TableFinder(_MdnsUser):
    def __init__(
        self,
        bind: str | None,
        on_change: Callable[[list[FoundTable]], None],
        *,
        with_probes: bool = False,
    ) -> None:
        super().__init__(bind, self._report_soon)
        self._on_change = on_change
        self._with_probes = with_probes
        self.tables: list[FoundTable] = []
        self._report_timer: asyncio.TimerHandle | None = None

    @classmethod
    async def start(cls, bind: str | None, on_change: Callable[[list[FoundTable]], None]) -> Self:
        return cls(bind, on_change)

    async def _work(self, responder: "Responder", *, new: bool) -> None:
        await responder.ask()

    def _report_soon(self) -> None:
        if self._report_timer is None:
            loop = asyncio.get_running_loop()
            self._report_timer = loop.call_later(_GATHER_SECONDS, self._report)

    def _report(self) -> None:
        self._report_timer = None
        heard = self._responder.tables() if self._responder else []
        tables = sorted(
            (table for table in heard if self._with_probes or table.info.id != _PROBE_ID),
            key=lambda table: (table.info.started, table.info.host, table.info.link_key),
        )
        if tables != self.tables and not self._task.done():
            self.tables = tables
            self._on_change(list(tables))


class Scan(NamedTuple):
    works: bool  # whether this machine heard its own announcement
    tables: list[FoundTable]


async def scan(bind: str | None, seconds: float) -> Scan:
    """Test mDNS with an announcement that no list of tables shows, and listen for tables."""
    probe = TableInfo(_PROBE_ID, "", "", 0, 0, False, 0, secrets.token_bytes(32), 0)
    announcer = Announcer(bind, _DISCARD_PORT, probe)
    try:
        heard = await _listen(bind, seconds, with_probes=True)
    finally:
        await announcer.close()
    works = any(table.info == probe for table in heard)
    return Scan(works, [table for table in heard if table.info.id != _PROBE_ID])


def find_tables(bind: str | None, seconds: float) -> list[FoundTable]:
    """Blocks while it listens, so call it outside any running loop."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(_listen(bind, seconds, with_probes=False))


async def _listen(bind: str | None, seconds: float, *, with_probes: bool) -> list[FoundTable]:
    browser = TableFinder(bind, lambda _: None, with_probes=with_probes)
    try:
        await asyncio.sleep(0)  # The browser loads zeroconf first, outside the time given.
        await asyncio.sleep(seconds)
        return browser.tables
    finally:
        await browser.close()
