"""Map files that are dropped on the page. They stay in memory, and no name is used as a path."""

import asyncio

from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from engine.phrases import phrase
from maps import GameMap, MapError
from maps.decoding import GivenFile
from maps.faults import refusal
from maps.limits import FILE_BYTES
from maps.loading import map_from_files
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
            read = await asyncio.to_thread(_read, _files_in(data, request.query_params))
        try:
            window.take_map(read)
        except Refused as refused:
            return _answer(refused, 409)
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


def _files_in(data: bytes, query: QueryParams) -> list[GivenFile]:
    """The files come end to end. Each has a `name`, and each but the last its `size`."""
    *names, last = (clean(name, _MAX_FILE_NAME) for name in query.getlist("name") or [""])
    files = []
    for name, written in zip(names, query.getlist("size"), strict=False):
        size = int(written) if written.isdecimal() and len(written) < 16 else 0
        files.append(GivenFile(name, data[:size]))
        data = data[size:]
    return [*files, GivenFile(last, data)]


def _read(files: list[GivenFile]) -> GameMap | MapError:
    try:
        if files[1:] and sum(len(file.data) for file in files) > FILE_BYTES:
            problem = phrase("Together the files are over {most:,} bytes.", most=FILE_BYTES)
            raise refusal(problem, phrase("Give only those with its routes, tickets and cities."))
        return map_from_files(files)
    except MapError as error:
        return error


def _answer(text: str | Exception, status: int = 200) -> Response:
    return PlainTextResponse(shown(text), status)
