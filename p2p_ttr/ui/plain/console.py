"""Lines in and out."""

import sys
from collections.abc import Callable
from typing import TextIO

from p2p_ttr.client.language import shown
from p2p_ttr.text import clean
from p2p_ttr.ui.line_reader import LineReader

MAX_TYPED = 1000


class Console(LineReader):
    def __init__(
        self, read: Callable[[], bytes], out: TextIO | None = None, *, interactive: bool
    ) -> None:
        super().__init__(read, interactive=interactive)
        self._out = out or sys.stdout

    def say(self, *lines: str) -> None:
        self._out.writelines(f"{shown(line)}\n" for line in lines)
        self._out.flush()

    def poll(self) -> str | None:
        """Piped lines are echoed, as typed ones are."""
        if (line := super().poll()) is None:
            return None
        line = clean(line, MAX_TYPED)
        if line and not self.interactive:
            self.say(f"> {line}")
        return line

    def ask(self) -> str | None:
        """Waits for a line. None if input has ended."""
        while (line := self.poll()) is None and not self.ended:
            self.wait()
        return line
