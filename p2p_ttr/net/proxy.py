"""Carries the bytes of each link between the network and ZeroMQ, which sees only loopback.

ZeroMQ has no call that ends one accepted connection, and aborts on Windows if its descriptor is
shut down from outside. Nor can it limit an unfinished multipart message. Holding the network's end
ourselves gives us both. The bytes are encrypted before they come here.
"""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from p2p_ttr.net.addresses import LOOPBACK, Address
from p2p_ttr.net.loop import new_loop

MAX_HELD = 2 * 1024 * 1024  # bytes given to ZeroMQ that have not come out of it as messages
_WRAPPING = 64  # at least what CurveZMQ adds to a message
_CHUNK = 64 * 1024
_FULL_PAUSE = 0.01
_FIRST_RETRY, _LAST_RETRY = 0.1, 1.0


class ProxyThread:
    """Proxies have a loop of their own, so that bytes flow while the mesh's loop computes."""

    def __init__(self) -> None:
        self.loop = new_loop()
        self._stopped = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="proxies", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._stopped.wait())


class Proxy:
    """For one ZeroMQ socket, which is to connect to `endpoint`. Raises OSError."""

    def __init__(self, thread: ProxyThread) -> None:
        self._loop = thread.loop
        self._entrance = socket.create_server((LOOPBACK, 0))
        self._entrance.setblocking(False)
        self.endpoint = f"tcp://{Address(*self._entrance.getsockname())}"
        self._sockets = [self._entrance]
        self._task: asyncio.Task[None] | None = None
        self._held = 0
        self._held_lock = threading.Lock()

    def answer(self, outer: socket.socket, on_end: Callable[[], object]) -> None:
        """Takes over a connection. `on_end` is called on the proxies' thread."""
        self._sockets.append(outer)
        self._loop.call_soon_threadsafe(self._start, self._answer(outer, on_end))

    def dial(self, source: str | None, address: Address) -> None:
        """Connects to `address` each time that ZeroMQ connects to us."""
        self._loop.call_soon_threadsafe(self._start, self._dial(source, address))

    def note_received(self, size: int) -> None:
        """A message has come out of ZeroMQ, which makes room for more."""
        self._hold(-size - _WRAPPING)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop)

    # The rest runs on the proxies' thread.

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._task = self._loop.create_task(work)
        self._task.add_done_callback(lambda _: self._close_sockets())

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        else:
            self._close_sockets()

    def _close_sockets(self) -> None:
        for each in self._sockets:
            each.close()

    def _hold(self, size: int) -> None:
        with self._held_lock:
            self._held = max(0, self._held + size)

    async def _answer(self, outer: socket.socket, on_end: Callable[[], object]) -> None:
        with suppress(OSError), await self._accept() as inner:
            self._entrance.close()
            await self._carry(outer, inner)
        on_end()

    async def _dial(self, source: str | None, address: Address) -> None:
        while True:
            try:
                with await self._accept() as inner, await self._connect(source, address) as outer:
                    self._hold(-self._held)  # ZeroMQ drops what a connection left unfinished
                    await self._carry(outer, inner)
            except OSError:
                await asyncio.sleep(_LAST_RETRY)

    async def _accept(self) -> socket.socket:
        # Not `sock_accept`, which loses a connection that arrives just as it is cancelled.
        await self._until_readable(self._entrance)
        return self._entrance.accept()[0]

    async def _until_readable(self, source: socket.socket) -> None:
        waiting = asyncio.Event()
        self._loop.add_reader(source.fileno(), waiting.set)
        try:
            await waiting.wait()
        finally:
            self._loop.remove_reader(source.fileno())

    async def _connect(self, source: str | None, address: Address) -> socket.socket:
        pause = _FIRST_RETRY
        while True:
            outer = socket.socket()
            try:
                outer.setblocking(False)
                if source:
                    outer.bind((source, 0))
                await self._loop.sock_connect(outer, address)
            except BaseException as error:
                outer.close()
                if not isinstance(error, OSError):
                    raise
            else:
                return outer
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY)

    async def _carry(self, outer: socket.socket, inner: socket.socket) -> None:
        """Ends when ZeroMQ hangs up, so that it has read all that the other side last sent."""
        for each in (outer, inner):
            each.setblocking(False)
            with suppress(OSError):  # a Mac refuses this once the connection is reset
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        async with asyncio.TaskGroup() as both:
            inward = both.create_task(self._carry_in(outer, inner))
            while data := await self._read(inner):
                with suppress(OSError):
                    await self._loop.sock_sendall(outer, data)
            inward.cancel()

    async def _carry_in(self, outer: socket.socket, inner: socket.socket) -> None:
        with suppress(OSError):
            while data := await self._read(outer):
                self._hold(len(data))
                await self._loop.sock_sendall(inner, data)
                while self._held > MAX_HELD:
                    await asyncio.sleep(_FULL_PAUSE)
            inner.shutdown(socket.SHUT_WR)

    async def _read(self, connection: socket.socket) -> bytes:
        """Nothing at its end, however it ended."""
        try:
            # It always yields, so a connection that always has more can't starve the others.
            await self._until_readable(connection)
            return await self._loop.sock_recv(connection, _CHUNK)
        except OSError:
            return b""
