"""Standard input, read on a thread, so that news can be told while nobody types."""

import codecs
import io
import sys
import threading
from collections.abc import Callable, Iterator
from queue import Empty, Queue
from typing import Self

from p2p_ttr.streams import is_terminal

MAX_LINE = 20_000
_LINES_AHEAD = 100
_NAP = 0.5  # on Windows, Ctrl-C is noticed only between waits


class LineReader:
    def __init__(self, read: Callable[[], bytes], *, interactive: bool) -> None:
        """`read` blocks until there are bytes, and gives none at the end."""
        self.interactive = interactive
        self.ended = False  # every line has been taken, and no more can come
        self._lines: Queue[str | None] = Queue(_LINES_AHEAD)
        self._stirred = threading.Event()
        threading.Thread(target=self._pump, args=(read,), daemon=True).start()

    @classmethod
    def standard(cls) -> Self:
        buffer = getattr(sys.stdin, "buffer", None)
        if not isinstance(buffer, io.BufferedReader):
            return cls(bytes, interactive=False)
        # A thread left waiting inside the buffer holds its lock, and Python aborts at exit.
        raw = buffer.raw
        return cls(lambda: raw.read(65536) or b"", interactive=is_terminal(buffer))

    def poll(self) -> str | None:
        """The next line, if there is one yet. One past MAX_LINE comes cut, but still past it."""
        try:
            line = self._lines.get_nowait()
        except Empty:
            return None
        self.ended = line is None
        return line

    def wait(self) -> None:
        """Returns when a line has come or `stir` was called, and sometimes sooner."""
        self._stirred.wait(_NAP)
        self._stirred.clear()

    def stir(self) -> None:
        self._stirred.set()

    def _pump(self, read: Callable[[], bytes]) -> None:
        try:
            for line in _lines(read):
                self._lines.put(line)
                self.stir()
        except (OSError, ValueError):
            pass  # a closed terminal is an end like any other
        self._lines.put(None)
        self.stir()


def _lines(read: Callable[[], bytes]) -> Iterator[str]:
    """A line past the limit is cut short as it comes, so memory stays flat."""
    data = read()
    # PowerShell saves text as UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if wide else "utf-8-sig")("replace")
    rest = ""
    while data:
        *whole, rest = (rest + decoder.decode(data)).split("\n")
        yield from whole
        rest = rest[: MAX_LINE + 1]
        data = read()
    if rest:
        yield rest
