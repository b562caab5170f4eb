"""A table's door, where a visitor who knows the code trades one request for one reply."""

import asyncio
import contextlib
import errno
import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Self

from engine.phrases import phrase
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.net import pairing
from p2p_ttr.net.addresses import DEFAULT_PORT, EVERYWHERE, MAX_PORT, bound_address
from p2p_ttr.net.codes import normal_code
from p2p_ttr.net.errors import who_must_update
from p2p_ttr.net.host_limits import HostLimits, Rate
from p2p_ttr.net.pairing import DoorRefusal, DoorSign, Garbled, KeyExchange, Opening, Sealed, Share

MAX_VISITORS = 48
MAX_VISITORS_A_HOST = 16
MAX_FRIENDS = 64
# For each address, and for all addresses together.
WRONG_CODES = Rate(5, 10.0), Rate(30, 2.0)
PAIRINGS = Rate(30, 0.5), Rate(90, 0.1)
VERSION_NOTICES = Rate(3, 10.0), Rate(10, 2.0)


class Knock(NamedTuple):
    host: str
    request: bytes


class Door:
    port: int
    _server: asyncio.Server

    def __init__(
        self,
        code: str,
        sign: DoorSign,
        on_knock: Callable[[Knock], bytes],
        on_refused: Callable[[str], None],
    ) -> None:
        self._code = normal_code(code)
        self._sign = sign
        self._on_knock = on_knock
        self._on_refused = on_refused
        self._visitors: dict[asyncio.StreamWriter, str] = {}
        self._visits: set[asyncio.Task[None]] = set()
        self._friends: deque[str] = deque(maxlen=MAX_FRIENDS)
        self._wrong_codes = HostLimits(*WRONG_CODES)
        self._pairings = HostLimits(*PAIRINGS)
        self._version_notices = HostLimits(*VERSION_NOTICES)

    @classmethod
    async def open(
        cls,
        bind: str | None,
        port: int | None,
        *,
        code: str,
        protocol: int,
        mesh_port: int,
        link_key: bytes,
        on_knock: Callable[[Knock], bytes],
        on_refused: Callable[[str], None],
        prefer: int = DEFAULT_PORT,
    ) -> Self:
        """Listen on `port`; if that is None, on `prefer` or else any free port."""
        if port is not None and not 0 <= port <= MAX_PORT:
            raise BadInput(
                phrase(
                    "There is no port {port}. Choose 1 to {most}, or 0 for any.",
                    port=port,
                    most=MAX_PORT,
                )
            )
        host = bound_address(bind) or EVERYWHERE
        door = cls(code, DoorSign(protocol, link_key, mesh_port), on_knock, on_refused)
        for choice in (prefer, 0) if port is None else (port,):
            try:
                door._server = await asyncio.start_server(door._let_in, host, choice)
            except OSError as error:
                in_use = error.errno == errno.EADDRINUSE
            else:
                door.port = door._server.sockets[0].getsockname()[1]
                return door
        if not port:
            raise Failure(
                phrase(
                    "Can't listen on {host}. Check that this program may use the network.",
                    host=host,
                )
            )
        raise Failure(
            phrase(
                "Port {port} is in use. Choose another, or --port 0 for any free one.", port=port
            )
            if in_use
            else phrase(
                "Port {port} is not allowed here. Choose another, or --port 0 for any free one.",
                port=port,
            )
        )

    def offer(self, protocol: int) -> None:
        """From now on. A guest learns its table's protocol only after its own door is open."""
        self._sign = DoorSign(protocol, self._sign.link_key, self._sign.mesh_port)

    async def close(self) -> None:
        self._server.close()
        for writer in self._visitors:
            writer.transport.abort()
        if self._visits:
            await asyncio.wait(self._visits)

    def _let_in(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        name = writer.get_extra_info("peername")
        if not name or not self._server.is_serving():
            writer.transport.abort()
            return
        # The longest waiting gives way, so that idle connections can't keep a friend out.
        same_host = [other for other, host in self._visitors.items() if host == name[0]]
        if len(same_host) >= MAX_VISITORS_A_HOST:
            self._show_out(same_host[0])
        elif len(self._visitors) >= MAX_VISITORS:
            self._show_out(next(iter(self._visitors)))
        self._visitors[writer] = name[0]
        visit = asyncio.create_task(self._visit(name[0], reader, writer))
        self._visits.add(visit)
        visit.add_done_callback(self._visits.discard)

    def _show_out(self, writer: asyncio.StreamWriter) -> None:
        self._visitors.pop(writer, None)
        writer.transport.abort()

    async def _visit(
        self, host: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        try:
            with contextlib.suppress(*pairing.BROKEN_OFF):
                async with asyncio.timeout(pairing.PAIRING_SECONDS):
                    if last_word := await self._pair(host, reader, writer):
                        pairing.write(writer, last_word)
                    # The visitor hangs up first, when it has read everything.
                    await reader.read(1)
        finally:
            self._show_out(writer)

    async def _pair(
        self, host: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> Sealed | DoorRefusal | None:
        pairing.write(writer, sign := self._sign)
        opening = await pairing.read(reader)
        if not isinstance(opening, Opening):
            raise Garbled
        if opening.protocol != sign.protocol:
            self._report_version(host, opening.protocol)
            return None
        if refusal := self._must_wait(host, self._wrong_codes, self._pairings):
            return refusal
        self._pairings.spend(host)
        exchange = KeyExchange(self._code, sign, at_door=True)
        exchange.finish(opening.share)
        pairing.write(writer, Share(exchange.share))

        sealed = await pairing.read(reader, pairing.MAX_REQUEST)
        if not isinstance(sealed, Sealed):
            raise Garbled
        # Asked again, or guesses made side by side would all get past the first check.
        if refusal := self._must_wait(host, self._wrong_codes):
            return refusal
        request = exchange.unseal(sealed)
        if request is None:
            self._wrong_codes.spend(host)
            self._on_refused(
                phrase("Someone at {host} tried to join with a wrong code.", host=host)
            )
            return DoorRefusal("code")
        if len(request) > pairing.MAX_REQUEST:
            raise Garbled
        if host not in self._friends:
            self._friends.append(host)
        reply = self._on_knock(Knock(host, request))
        if len(reply) > pairing.MAX_REPLY:
            raise ValueError(f"a reply has at most {pairing.MAX_REPLY} bytes, not {len(reply)}")
        return exchange.seal(reply)

    def _must_wait(self, host: str, *limits: HostLimits) -> DoorRefusal | None:
        wait = max(each.wait(host, friend=host in self._friends) for each in limits)
        return DoorRefusal("wait", math.ceil(wait)) if wait else None

    def _report_version(self, host: str, theirs: int) -> None:
        if not self._version_notices.wait(host):
            self._version_notices.spend(host)
            ours = self._sign.protocol
            self._on_refused(
                phrase(
                    "Someone at {host} can't join: they have protocol version {theirs} and this "
                    "table has {ours}. {advice}",
                    host=host,
                    theirs=theirs,
                    ours=ours,
                    advice=who_must_update(theirs, ours),
                )
            )
