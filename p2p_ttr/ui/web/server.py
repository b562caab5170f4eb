"""The web server, on a thread of its own inside the peer."""

import asyncio
import secrets
import socket
import threading
from contextlib import suppress
from importlib import resources

import uvicorn
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from engine.phrases import phrase
from maps.limits import FILE_BYTES
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import LOOPBACK, JoinPrompt, PageLink, Sessions, Setup
from p2p_ttr.ui.web import guards
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.router import first_screen
from p2p_ttr.ui.web.tab import WRONG_LINK, Tab
from p2p_ttr.ui.web.uploads import MapUploads
from p2p_ttr.ui.web.window import PersonWindow

# Not by `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_STATIC = (resources.files("p2p_ttr.ui.web") / "static", resources.files("p2p_ttr.ui.picture"))
_CLOSE_PATIENCE = 3.0


class PageServer:
    """Listens at the link's port. If that is busy: at any other, unless the player chose it."""

    def __init__(
        self,
        sessions: Sessions,
        setup: Setup,
        link: PageLink,
        opening: JoinPrompt | Replay | None = None,
        *,
        chosen: bool,
    ) -> None:
        self._sessions, self._setup, self._opening = sessions, setup, opening
        self._socket = _listen(link.port, chosen=chosen)
        self.link = PageLink(self._socket.getsockname()[1], link.secret)
        self._windows: dict[str, PersonWindow] = {}  # by their secrets
        self._ready = threading.Event()
        self._uploads = MapUploads()
        self._loop = asyncio.SelectorEventLoop()
        routes = [
            Route("/static/{name}", _static_file),
            Route("/{secret}/", self._page),
            Route("/{secret}/map", self._map, methods=["POST"]),
            WebSocketRoute("/{secret}/socket", self._tab),
            Route("/{rest:path}", self._page),
        ]
        hosts = [f"{host}:{self.link.port}" for host in (LOOPBACK, "localhost")]
        config = uvicorn.Config(
            guards.OwnSiteOnly(Starlette(routes=routes), hosts),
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
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._stop)
        self._thread.join(_CLOSE_PATIENCE)

    def show(self, replay: Replay) -> None:
        def show() -> None:
            window = self._windows[self.link.secret]
            window.show(first_screen(window, replay))

        self._ready.wait(_CLOSE_PATIENCE)
        self._loop.call_soon_threadsafe(show)

    def _stop(self) -> None:
        for window in self._windows.values():
            window.redraw()
        self._loop.call_later(0.05, setattr, self._server, "should_exit", True)

    def _run(self) -> None:
        async def serve() -> None:
            window = PersonWindow(self._sessions, self._setup, self._opening)
            self._windows[self.link.secret] = window
            self._ready.set()
            await self._server.serve([self._socket])

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(serve())

    def _window(self, connection: HTTPConnection) -> PersonWindow | None:
        given = connection.path_params.get("secret", "").encode(errors="replace")
        found = (w for s, w in self._windows.items() if secrets.compare_digest(s.encode(), given))
        return next(found, None)

    async def _page(self, request: Request) -> Response:
        window = self._window(request)
        chosen = window.preferences if window else None
        page = render("page.html", chosen=chosen, program=own_command(), file_limit=FILE_BYTES)
        return HTMLResponse(page, 200 if window else 403)

    async def _map(self, request: Request) -> Response:
        window = self._window(request)
        return await self._uploads.receive(request, window) if window else Response(None, 403)

    async def _tab(self, socket: WebSocket) -> None:
        await socket.accept()  # a page can't see why a socket was never opened
        if window := self._window(socket):
            await Tab(socket, window).run()
        else:
            await socket.close(WRONG_LINK)


async def _static_file(request: Request) -> Response:
    name = request.path_params["name"]
    for file in (file for folder in _STATIC for file in folder.iterdir()):
        if file.name == name and (kind := _TYPES.get(name.rpartition(".")[2])):
            return Response(file.read_bytes(), media_type=kind)
    return Response(status_code=404)


def _listen(port: int, *, chosen: bool) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        if port and not chosen:
            return _listen(0, chosen=False)
        raise Failure(
            phrase(
                "The page can't use port {port}: {cause}. "
                "Give another with --web-port, or leave that out.",
                port=port,
                cause=str(getattr(error, "strerror", error)).partition(" (")[0],
            )
        ) from None
