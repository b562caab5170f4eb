"""Runs the real program in a pseudo-terminal, and reads its screen as a person would."""

import os
import re
import sys
import time
from pathlib import Path

import pexpect
import pyte
import pytest
from wcwidth import wcswidth

from p2p_ttr.ui.screen.kit.keyboard import GATHER_SECONDS
from p2p_ttr.ui.screen.kit.mouse import DOUBLE_CLICK_SECONDS
from p2p_ttr.ui.screen.kit.terminal import ESCAPE_SECONDS

fcntl = pytest.importorskip("fcntl", reason="Windows has no pseudo-terminals of this kind")
termios = pytest.importorskip("termios")

PATIENCE = 120
KEYS = {
    "enter": "\r", "tab": "\t", "escape": "\x1b", "backspace": "\x7f", "space": " ",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~",
    "s-down": "\x1b[1;2B", "s-right": "\x1b[1;2C", "c-c": "\x03", "c-u": "\x15",
}  # fmt: skip
_FULL_SCREEN, _NORMAL_SCREEN = "\x1b[?1049h", "\x1b[?1049l"
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\].*?\x07")
# The program shows or leaves hidden the cursor after each frame, having reset the colours.
_FRAME_END = re.compile(r"(\x1b\[0m|\x1b\[\?25h|\x07|\x1b\[\d+ q)$")


def click_report(x, y):
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class _Screen(pyte.Screen):
    bells = 0

    def bell(self, *_):
        self.bells += 1


class Terminal:
    def __init__(self, *args, home, size=(80, 24), env=None, program=("-m", "p2p_ttr"), prefix=()):
        unset = ("NO_COLOR", "COLORTERM", "COLORFGBG", "PROMPT_TOOLKIT_COLOR_DEPTH")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"TERM": "xterm-256color", "TTR_PEER_HOME": str(home), "PYTHONUTF8": "1"}
        self.screen = _Screen(*size)
        self.raw = ""
        self._clicked = 0, 0, 0.0
        self._stream = pyte.Stream(self.screen)
        command, *words = [*prefix, sys.executable, *program, *map(str, args)]
        self.child = pexpect.spawn(
            command,
            words,
            env=environment | (env or {}),
            dimensions=size[::-1],
            encoding="utf-8",
            codec_errors="replace",
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def lines(self):
        columns = range(self.screen.columns)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in columns) for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def bottom(self):
        return self.lines[-1]

    @property
    def printed(self):
        """What is left on the normal screen."""
        after = self.raw.rpartition(_NORMAL_SCREEN)[2]
        return "" if _FULL_SCREEN in after else _ESCAPES.sub("", after).replace("\r", "")

    def read(self, timeout=0.02):
        """Takes in what the program has written. True if there was anything."""
        before = len(self.raw)
        try:
            while True:
                data = self.child.read_nonblocking(65536, timeout)
                self.raw += data
                self._stream.feed(data)
                timeout = 0 if _FRAME_END.search(self.raw[-12:]) else 0.5
        except (pexpect.TIMEOUT, pexpect.EOF):
            return len(self.raw) > before

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        self.read(0)
        while not (found := condition()):
            ended = not self.child.isalive()
            fresh = self.read(0.1)
            if time.monotonic() > deadline or (ended and not fresh):
                raise AssertionError(
                    f"Waited in vain for {what}:\n{self.text}\n{self.printed[-2000:]}"
                )
        return found

    def see(self, pattern):
        return self.until(lambda: re.search(pattern, self.text, re.MULTILINE), repr(pattern))

    def gone(self, pattern):
        self.until(lambda: not re.search(pattern, self.text), f"{pattern!r} to go")

    def send(self, data):
        self.child.send(data)

    def press(self, *keys):
        """Each key must change the screen; the next one waits for that, as fingers would.

        Where news may change it too, `see` each key's effect, or two may arrive as a paste.
        """
        for key in keys:
            self._changing(KEYS.get(key, key))

    def type(self, text):
        self.press(*text)

    def paste(self, text):
        self._changing(f"\x1b[200~{text}\x1b[201~")

    def find(self, pattern):
        """The column and row of the last match."""
        self.see(pattern)
        for y, line in reversed(list(enumerate(self.lines))):
            if match := re.search(pattern, line):
                return wcswidth(line[: match.start()]), y
        raise AssertionError(f"{pattern!r} spans lines")

    def click(self, pattern):
        self.click_at(*self.find(pattern))

    def click_at(self, x, y):
        """A click of its own, never the second half of a double click."""
        last_x, last_y, then = self._clicked
        if abs(x - last_x) <= 1 and abs(y - last_y) <= 1:
            time.sleep(max(0, then + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self._changing(click_report(x, y))
        self._clicked = x, y, time.monotonic()

    def wheel(self, x, y, down):
        self._changing(f"\x1b[<{64 + down};{x + 1};{y + 1}M")

    def resize(self, columns, rows):
        self.read(0)
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def finish(self):
        """Waits for the program to end, and returns its exit status."""
        self.until(lambda: not self.child.isalive(), "the program to end")
        self.read(0)
        return self.child.exitstatus

    def _looks(self):
        cursor = self.screen.cursor
        return [dict(row) for row in self.screen.buffer.values()], cursor.x, cursor.y

    def _changing(self, data):
        self.read(0)
        before = self._looks()
        self.send(data)
        self.until(lambda: self._looks() != before, f"an answer to {data!r}")
        # The screen also changes when others move, so that may not have been the answer.
        self._let_rest()
        # A key acts only once it has proved to be no part of a paste, or of a longer key.
        time.sleep(5 * GATHER_SECONDS + (ESCAPE_SECONDS if data == KEYS["escape"] else 0))
        self._let_rest()

    def _let_rest(self):
        deadline = time.monotonic() + PATIENCE
        while self._unread() or self._working():
            assert time.monotonic() < deadline, f"The program never came to rest:\n{self.text}"
            self.read(0.005)
        self.read(0)

    def _working(self):
        """Does the full screen's thread run, or wait for another thread? Known only on Linux."""
        if self.raw.rfind(_FULL_SCREEN) <= self.raw.rfind(_NORMAL_SCREEN):
            return False
        process = Path("/proc", str(self.child.pid))
        try:
            waits_for = (process / "wchan").read_text()
            state = (process / "stat").read_text().rpartition(") ")[2][0]
        except OSError:
            return False
        return state in "RD" or "futex" in waits_for

    def _unread(self):
        """How many bytes we sent that the program has yet to read; known only on Linux."""
        try:
            tty = os.open(f"/proc/{self.child.pid}/fd/0", os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        except OSError:
            return 0
        try:
            return int.from_bytes(fcntl.ioctl(tty, termios.FIONREAD, bytes(4)), sys.byteorder)
        except OSError:
            return 0
        finally:
            os.close(tty)
