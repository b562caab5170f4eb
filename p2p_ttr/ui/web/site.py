"""A web server on a thread of its own inside the peer, which shows windows by their secrets."""

import asyncio
import re
import secrets
import socket
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from importlib import resources
from typing import Generic, TypeVar

import uvicorn
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from p2p_ttr.catalogues import browser_language, catalogue
from p2p_ttr.client.language import speaking
from p2p_ttr.session import Sessions
from p2p_ttr.ui.review_file import file_name
from p2p_ttr.ui.web import guards
from p2p_ttr.ui.web.game.review.document import review_document
from p2p_ttr.ui.web.tab import WRONG_LINK, Tab
from p2p_ttr.ui.web.window import SessionWindow

W = TypeVar("W", bound=SessionWindow)

PATIENCE = 3.0  # seconds, for its thread
# Not by `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_UNREAD = re.compile(rb"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)
_STATIC = (resources.files("p2p_ttr.ui.web") / "static", resources.files("p2p_ttr.ui.picture"))


class Site(ABC, Generic[W]):
    """It runs from the moment that it is made."""

    def __init__(self, sessions: Sessions, listener: socket.socket, more: Sequence[Route]) -> None:
        self._sessions, self._socket = sessions, listener
        # Connections inherit it. Else an update waits until the one before has been acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._windows: dict[str, W] = {}  # by their secrets
        self._ready = threading.Event()
        self._loop = asyncio.SelectorEventLoop()
        routes = [
            Route("/static/{name}", _static_file),
            Route("/{secret}/", self._page_for_reader),
            WebSocketRoute("/{secret}/socket", self._tab),
            Route("/{secret}/review.html", self._review_file),
            *more,
            Route("/{rest:path}", self._page_for_reader),
        ]
        config = uvicorn.Config(
            guards.OwnSiteOnly(Starlette(routes=routes)),
            http=guards.ImpatientHttp,
            h11_max_incomplete_event_size=guards.MAX_HEADER_BYTES,
            ws="websockets-sansio",
            ws_max_size=guards.MAX_MESSAGE_BYTES,
            lifespan="off",
            log_config=None,  # the terminal belongs to the game
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Open tabs say that the game was closed, and not that it was lost."""
        self._sessions.quitting.set()
        self._shut_down()

    def _shut_down(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._stop)
        self._thread.join(PATIENCE)

    @abstractmethod
    def _make_windows(self) -> None:
        """On the server's thread, before the first request."""

    @abstractmethod
    async def _page(self, request: Request) -> Response: ...

    async def _page_for_reader(self, request: Request) -> Response:
        wishes = request.headers.get("accept-language", "")
        if window := self._window(request):
            window.meet(wishes)
        with speaking(window.language if window else catalogue(browser_language(wishes))):
            return await self._page(request)

    def _window(self, connection: HTTPConnection) -> W | None:
        given = connection.path_params.get("secret", "")
        return next((w for secret, w in self._windows.items() if same_secret(secret, given)), None)

    async def _review_file(self, request: Request) -> Response:
        """Only of the review that the window shows."""
        window = self._window(request)
        if not (window and (story := window.screen.finished_story)):
            return Response(status_code=404 if window else 403)
        with speaking(window.language):
            page = await asyncio.to_thread(review_document, story)
        saving = {"Content-Disposition": f'attachment; filename="{file_name(story.replay)}"'}
        return HTMLResponse(page, headers=saving)

    async def _tab(self, socket: WebSocket) -> None:
        await socket.accept()  # a page can't see why a socket was never opened
        if window := self._window(socket):
            window.meet(socket.headers.get("accept-language", ""))  # it may outlive a resume
            await Tab(socket, window).run()
        else:
            await socket.close(WRONG_LINK)

    def _stop(self) -> None:
        for window in self._windows.values():
            window.redraw()
        self._loop.call_later(0.05, setattr, self._server, "should_exit", True)

    def _run(self) -> None:
        async def serve() -> None:
            self._make_windows()
            self._ready.set()
            await self._server.serve([self._socket])

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())


def same_secret(secret: str, given: str) -> bool:
    return secrets.compare_digest(secret.encode(), given.encode(errors="replace"))


def as_sent(name: str, content: bytes) -> bytes:
    """A style sheet goes without its comments and indentation."""
    return _UNREAD.sub(b"", content) if name.endswith(".css") else content


async def _static_file(request: Request) -> Response:
    name = request.path_params["name"]
    for file in (file for folder in _STATIC for file in folder.iterdir()):
        if file.name == name and (kind := _TYPES.get(name.rpartition(".")[2])):
            return Response(as_sent(name, file.read_bytes()), media_type=kind)
    return Response(status_code=404)
