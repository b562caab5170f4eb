"""Lines in and out. Input is read on a thread, so that news can be told while nobody types."""

import codecs
import io
import sys
import threading
from collections.abc import Callable, Iterator
from queue import Empty, Queue
from typing import TextIO

from p2p_ttr.text import clean

MAX_LINE = 1000
_LINES_AHEAD = 100
_NAP = 0.5  # on Windows, Ctrl-C is noticed only between waits


class Console:
    def __init__(self, read: Callable[[], bytes], out: TextIO, *, interactive: bool) -> None:
        """`read` blocks until there are bytes, and gives none at the end."""
        self.interactive = interactive
        self.ended = False  # every line has been taken, and no more can come
        self._out = out
        self._lines: Queue[str | None] = Queue(_LINES_AHEAD)
        self._stirred = threading.Event()
        threading.Thread(target=self._pump, args=(read,), daemon=True).start()

    @classmethod
    def standard(cls) -> "Console":
        buffer = getattr(sys.stdin, "buffer", None)
        if not isinstance(buffer, io.BufferedReader):
            return cls(bytes, sys.stdout, interactive=False)
        # A thread left waiting inside the buffer holds its lock, and Python aborts at exit.
        raw = buffer.raw
        return cls(lambda: raw.read(4096) or b"", sys.stdout, interactive=raw.isatty())

    def say(self, *lines: str) -> None:
        self._out.writelines(f"{line}\n" for line in lines)
        self._out.flush()

    def poll(self) -> str | None:
        """The next line, if there is one yet. Piped lines are echoed, as typed ones are."""
        try:
            line = self._lines.get_nowait()
        except Empty:
            return None
        if line is None:
            self.ended = True
            return None
        line = clean(line, MAX_LINE)
        if line and not self.interactive:
            self.say(f"> {line}")
        return line

    def ask(self, *prompt: str) -> str | None:
        """Waits for a line. None if input has ended."""
        self.say(*prompt)
        while (line := self.poll()) is None and not self.ended:
            self.wait()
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
        rest = rest[:MAX_LINE]
        data = read()
    if rest:
        yield rest
