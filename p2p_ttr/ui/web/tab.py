"""One open tab: sends it the parts that it lacks, and passes its requests on."""

import asyncio
import json
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from p2p_ttr.rate_limit import RateLimit
from p2p_ttr.ui.web.guards import MAX_TABS, MESSAGE_BURST, MESSAGE_RATE
from p2p_ttr.ui.web.screen import Parts
from p2p_ttr.ui.web.window import SessionWindow

HEARTBEAT = "{}"
_PAINT_SECONDS = 0.1  # after news, more would only keep the browser from painting it
# Why a socket was closed. After these the page does not try again by itself.
QUIT, WRONG_LINK, TOO_MANY_TABS, FLOOD = 4000, 4001, 4002, 1008


def difference(had: Parts, now: Parts) -> dict[str, str | None]:
    """None takes a part away. A new frame may have new holders, so it brings all its parts."""
    if had.get("app") != now.get("app"):
        had = {name: html for name, html in had.items() if name not in now}
    changed: dict[str, str | None] = {name: None for name in had if name not in now}
    return changed | {name: html for name, html in now.items() if had.get(name) != html}


class Tab:
    """Nothing is queued for a tab, so one that stalls costs no memory and delays nobody."""

    def __init__(self, socket: WebSocket, window: SessionWindow) -> None:
        self._socket = socket
        self._window = window
        self._due = asyncio.Event()
        self._asked = asyncio.Event()  # a request is answered at once

    async def run(self) -> None:
        tabs = self._window.tabs
        tabs.append(self._due)
        self._due.set()
        self._window.heard_at = time.monotonic()
        if len(tabs) > MAX_TABS:
            tabs.pop(0).set()
        tasks = [asyncio.create_task(work) for work in (self._listen(), self._send())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect):
                if code := done.pop().result():
                    await self._socket.close(code)
        finally:
            for task in tasks:
                task.cancel()
            if self._due in tabs:
                tabs.remove(self._due)

    async def _listen(self) -> int | None:
        limit = RateLimit(MESSAGE_BURST, MESSAGE_RATE)
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if not limit.take(time.monotonic()):
                return FLOOD
            self._window.heard_at = time.monotonic()
            data = message.get("text") or message.get("bytes") or ""
            if data == HEARTBEAT:
                await self._socket.send_text(HEARTBEAT)
            else:
                self._window.hear(data)
                self._asked.set()
        return None

    async def _send(self) -> int:
        had: Parts = {}
        while True:
            await self._due.wait()
            self._due.clear()
            if self._window.sessions.quitting.is_set():
                return QUIT
            if self._window.closed:
                return WRONG_LINK
            if self._due not in self._window.tabs:
                return TOO_MANY_TABS
            is_news = not self._asked.is_set()
            self._asked.clear()
            now = self._window.parts()
            if changed := difference(had, now):
                await self._socket.send_text(json.dumps(changed, ensure_ascii=False))
                if is_news:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_PAINT_SECONDS):
                            await self._asked.wait()
            had = now
