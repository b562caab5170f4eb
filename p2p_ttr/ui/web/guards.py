"""What keeps other sites and other programs away from a page that shows a hand."""

import asyncio
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 64  # from one address
MAX_CONNECTIONS_IN_ALL = 128
MAX_TABS = 8  # for each person; the oldest gives way
MAX_HEADER_BYTES = 65_536  # other programs on this laptop leave their cookies for its address
MAX_MESSAGE_BYTES = 4096
MESSAGE_BURST, MESSAGE_RATE = 100, 40.0
REQUEST_SECONDS = 10.0  # for a new connection to say what it wants

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Over plain HTTP, browsers heed this on loopback only, and complain of it elsewhere.
_LOOPBACK_HEADERS = {"Cross-Origin-Opener-Policy": "same-origin"}
# Safari does not count a socket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class OwnSiteOnly:
    """Refuses a foreign `Host`, as DNS rebinding gives, and a foreign `Origin`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}").lower()
        address, port = scope["server"]  # at which this connection came in
        local = address.startswith("127.")
        hosts = [f"{name}:{port}" for name in (address, *["localhost"] * local)]
        added = _HEADERS | _LOOPBACK_HEADERS if local else _HEADERS

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"Content-Security-Policy": _POLICY.format(host=host)}
                MutableHeaders(scope=message).update(added | policy)
            await send(message)

        if host in hosts and origin == f"http://{host}":
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = "This page answers only at its own address, and only to itself."
            await PlainTextResponse(refusal, 403)(scope, receive, send)


class ImpatientHttp(H11Protocol):
    """Connections that ask for nothing give way, and so can't fill the server."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        address = (transport.get_extra_info("peername") or ("",))[0]
        crowd = [c for c in self.connections if _address_of(c) == address]
        if len(crowd) >= MAX_CONNECTIONS:
            _make_room(crowd, transport)
        elif len(self.connections) >= MAX_CONNECTIONS_IN_ALL:
            _make_room(self.connections, transport)
        super().connection_made(transport)
        self.made_at = self.loop.time()
        self.loop.call_later(REQUEST_SECONDS, self._drop_if_idle)

    @property
    def is_idle(self) -> bool:
        waiting = self.cycle is None or self.cycle.response_complete
        return waiting and not self.transport.is_closing()

    def _drop_if_idle(self) -> None:
        if self in self.connections and self.is_idle:
            self.transport.abort()


def _make_room(crowd: Iterable[object], newcomer: asyncio.Transport) -> None:
    silent = [each for each in crowd if isinstance(each, ImpatientHttp) and each.is_idle]
    (min(silent, key=lambda each: each.made_at).transport if silent else newcomer).abort()


def _address_of(connection: object) -> str:
    return (getattr(connection, "client", None) or ("",))[0]
