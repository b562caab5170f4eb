"""A map file that is dropped on the page. It stays in memory, and its name is only ever shown."""

import asyncio

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from engine.phrases import phrase
from maps import GameMap, MapError, parse_map
from maps.decoding import decode
from maps.limits import FILE_BYTES
from p2p_ttr.client.commands import Refused
from p2p_ttr.client.describe import board_title
from p2p_ttr.client.language import shown, tr
from p2p_ttr.client.next_game import map_facts
from p2p_ttr.text import clean
from p2p_ttr.ui.web.guards import REQUEST_SECONDS
from p2p_ttr.ui.web.own_window import OwnWindow

_MAX_FILE_NAME = 80


class MapUploads:
    """One at a time. The outcome shows in the page, and is the answer too."""

    def __init__(self) -> None:
        self._busy = asyncio.Lock()

    async def receive(self, request: Request, window: OwnWindow) -> Response:
        if self._busy.locked():
            return _answer(phrase("Another map is still being read. Try again."), 429)
        async with self._busy:
            try:
                data = await asyncio.wait_for(_start_of(request), REQUEST_SECONDS)
            except (TimeoutError, ClientDisconnect):
                return _answer(phrase("The file did not arrive. Try again."), 408)
            name = clean(request.query_params.get("name", ""), _MAX_FILE_NAME)
            read = await asyncio.to_thread(_read, data, name)
        try:
            window.take_map(read)
        except Refused as refusal:
            return _answer(refusal, 409)
        if isinstance(read, MapError):
            return _answer(read, 413 if len(data) > FILE_BYTES else 422)
        return _answer(
            tr("{map}: {facts}", map=board_title(read.board), facts=map_facts(read.board))
        )


async def _start_of(request: Request) -> bytes:
    """Enough to tell that a file is too long."""
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > FILE_BYTES:
            break
    return bytes(data)


def _read(data: bytes, name: str) -> GameMap | MapError:
    try:
        return parse_map(decode(data, FILE_BYTES))
    except MapError as error:
        return MapError(error.faults, name)


def _answer(text: str | Exception, status: int = 200) -> Response:
    return PlainTextResponse(shown(text), status)
