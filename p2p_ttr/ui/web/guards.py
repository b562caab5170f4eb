"""What keeps other sites and other programs away from a page that shows a hand."""

import asyncio
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 64
MAX_TABS = 8  # for each person; the oldest gives way
MAX_HEADER_BYTES = 65_536  # other programs on this laptop leave their cookies for its address
MAX_MESSAGE_BYTES = 4096
MESSAGE_BURST, MESSAGE_RATE = 100, 40.0
REQUEST_SECONDS = 10.0  # for a new connection to say what it wants

_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Safari does not count a socket as 'self'.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class OwnSiteOnly:
    """Refuses a foreign `Host`, as DNS rebinding gives, and a foreign `Origin`."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"http://{host}").lower()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = {"Content-Security-Policy": _POLICY.format(host=host)}
                MutableHeaders(scope=message).update(_HEADERS | policy)
            await send(message)

        if host in self._hosts and origin == f"http://{host}":
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = "This page answers only at its own address, and only to itself."
            await PlainTextResponse(refusal, 403)(scope, receive, send)


class ImpatientHttp(H11Protocol):
    """Connections that ask for nothing give way, and so can't fill the server."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        silent = [c for c in self.connections if isinstance(c, ImpatientHttp) and c.is_idle]
        if len(self.connections) >= MAX_CONNECTIONS:
            (min(silent, key=lambda c: c.made_at).transport if silent else transport).abort()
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
