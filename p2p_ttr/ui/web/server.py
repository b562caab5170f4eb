"""The server of this laptop's own page, which only loopback reaches."""

import socket

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from engine.phrases import phrase
from maps.limits import FILE_BYTES
from p2p_ttr.errors import Failure
from p2p_ttr.program import own_command
from p2p_ttr.review.replay import Replay
from p2p_ttr.session import LOOPBACK, JoinPrompt, PageLink, Sessions, Setup
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.own_window import OwnWindow
from p2p_ttr.ui.web.router import first_screen
from p2p_ttr.ui.web.site import PATIENCE, Site
from p2p_ttr.ui.web.uploads import MapUploads


class PageServer(Site[OwnWindow]):
    """Listens at the link's port. If that is busy: at any other, unless the player chose it."""

    def __init__(
        self,
        sessions: Sessions,
        setup: Setup,
        link: PageLink,
        opening: JoinPrompt | Replay | None = None,
        *,
        chosen: bool,
        phones: Phones | None = None,
    ) -> None:
        self._phones = phones or Phones(sessions, setup, lambda *_: None)
        self._opening = opening
        listener = _listen(link.port, chosen=chosen)
        self.link = PageLink(listener.getsockname()[1], link.secret)
        self._uploads = MapUploads()
        super().__init__(sessions, listener, [Route("/{secret}/map", self._map, methods=["POST"])])

    def show(self, replay: Replay) -> None:
        def show() -> None:
            window = self._windows[self.link.secret]
            window.show(first_screen(window, replay))

        self._ready.wait(PATIENCE)
        self._loop.call_soon_threadsafe(show)

    def _make_windows(self) -> None:
        self._windows[self.link.secret] = OwnWindow(self._phones, self._opening)

    async def _page(self, request: Request) -> Response:
        window = self._window(request)
        chosen = window.preferences if window else None
        page = render(
            "page.html", chosen=chosen, kind="own", program=own_command(), file_limit=FILE_BYTES
        )
        return HTMLResponse(page, 200 if window else 403)

    async def _map(self, request: Request) -> Response:
        window = self._window(request)
        return await self._uploads.receive(request, window) if window else Response(None, 403)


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
