"""The server for phones and the table screen. It knows nothing of this laptop's own page."""

import re
import socket
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from engine.phrases import phrase
from p2p_ttr.errors import Failure
from p2p_ttr.session import HostLimits, Rate
from p2p_ttr.ui.phones import Phones
from p2p_ttr.ui.web.html import render
from p2p_ttr.ui.web.lan.lan_window import LanWindow
from p2p_ttr.ui.web.lan.phone_window import PhoneWindow
from p2p_ttr.ui.web.lan.table_screen import PublicWindow
from p2p_ttr.ui.web.site import Site, same_secret

GUESS_RATE, ALL_GUESSES_RATE = Rate(10, 6.0), Rate(60, 1.0)
_TYPED = re.compile(r"/([a-z0-9]{4,16})/?")
_COOKIE, _COOKIE_SECONDS = "ttr-peer-seat", 30 * 24 * 3600
_PORTS_TRIED = 10


class LanServer(Site[LanWindow]):
    def __init__(self, phones: Phones) -> None:
        self._phones = phones
        self._guesses = HostLimits(GUESS_RATE, ALL_GUESSES_RATE)
        listener = _listen(phones.setup.bind or "", phones.links.port)
        self.port: int = listener.getsockname()[1]
        super().__init__(phones.sessions, listener, [Route("/{word}", self._page_for_reader)])

    def withdraw(self) -> None:
        """Its links die, and the game goes on."""
        self._phones.unwatch(self._changed)
        self._loop.call_soon_threadsafe(self._close_windows)
        self._shut_down()

    def _close_windows(self) -> None:
        while self._windows:
            self._windows.popitem()[1].close()

    def _make_windows(self) -> None:
        self._windows[self._phones.links.screen_secret] = PublicWindow(self._phones)
        self._phones.watch(self._changed)
        self._catch_up()

    def _changed(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._catch_up)

    def _catch_up(self) -> None:
        """Each device has a window, and no other does."""
        devices = {device.secret: device for device in self._phones.devices}
        for secret in devices.keys() - self._windows.keys():
            self._windows[secret] = PhoneWindow(self._phones, devices[secret])
        for secret, window in list(self._windows.items()):
            if isinstance(window, PhoneWindow) and secret not in devices:
                self._windows.pop(secret).close()
            else:
                window.phones_changed()

    async def _page(self, request: Request) -> Response:
        if window := self._window(request):
            return _html(window)
        if not (typed := _TYPED.fullmatch(request.url.path.lower())):
            return _html(None, 403)
        links, address = self._phones.links, request.client.host if request.client else ""
        if self._guesses.wait(address):
            return _html(None, 429)
        if same_secret(links.knock_word, typed[1]):
            return self._lead_to_seat(request, address)
        if same_secret(links.screen_word, typed[1]):
            return RedirectResponse(f"/{links.screen_secret}/", 303)
        self._guesses.spend(address)
        return _html(None, 403)

    def _lead_to_seat(self, request: Request, address: str) -> Response:
        """A phone that has lost its tab scans again, and is known by its cookie."""
        shown = request.cookies.get(_COOKIE, "")
        known = (each for each in self._phones.devices if same_secret(each.secret, shown))
        device = next(known, None) or self._phones.arrive(address)
        self._catch_up()
        response = RedirectResponse(f"/{device.secret}/", 303)
        response.set_cookie(_COOKIE, device.secret, _COOKIE_SECONDS, httponly=True)
        return response


def _html(window: LanWindow | None, status: int = 200) -> Response:
    chosen = window.preferences if window else None
    kind = "public" if isinstance(window, PublicWindow) else "phone"
    page = render("page.html", chosen=chosen, kind=kind, guessing=status == 429)
    return HTMLResponse(page, status)


def _listen(address: str, port: int) -> socket.socket:
    """At the next free port, so that the address stays short and alike."""
    cause = ""
    for each in (*range(port, port + _PORTS_TRIED), 0):
        try:
            return socket.create_server((address, each))
        except (OSError, OverflowError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (")[0]
    raise Failure(phrase("Phones can't be served from this laptop: {cause}.", cause=cause))
