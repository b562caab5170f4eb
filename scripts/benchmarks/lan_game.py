"""A USA game of four real processes on loopback. The first is on the full screen."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from typing import Self

import pexpect
import pyte

PEERS = 4
_PROGRAM = [sys.executable, "-m", "p2p_ttr"]
_HERE_ONLY = ["--code", "bench", "--bind", "127.0.0.1", "--no-discovery"]


class LanGame(ExitStack):
    """With `auto`, bots play the other three; without it, they never move."""

    def __init__(self, auto: bool, host_flags: tuple[str, ...] = ()) -> None:
        super().__init__()
        self.pids: list[int] = []
        self._auto, self._host_flags = auto, host_flags
        self._screen = pyte.Screen(180, 50)
        self._stream = pyte.ByteStream(self._screen)

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def press(self, key: str, until: str) -> float:
        """Seconds until the program had written what shows `until`."""
        start = time.perf_counter()
        self._child.send(key)
        return self.see(until) - start

    def see(self, pattern: str) -> float:
        deadline = time.monotonic() + 120
        seen = time.perf_counter() if re.search(pattern, self.text) else None
        while seen is None:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{pattern!r} never showed:\n{self.text}")
            for at, chunk in self._burst():
                self._stream.feed(chunk)
                seen = seen or (at if re.search(pattern, self.text) else None)
        return seen

    def rest(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for _, chunk in self._burst():
                self._stream.feed(chunk)

    def _burst(self) -> list[tuple[float, bytes]]:
        chunks = []
        try:
            while True:
                data = self._child.read_nonblocking(1 << 16, 0.15)
                chunks.append((time.perf_counter(), data))
        except pexpect.TIMEOUT:
            return chunks

    def _start(self) -> None:
        home = self.enter_context(tempfile.TemporaryDirectory())
        env = {**os.environ, "TTR_PEER_HOME": home, "TERM": "xterm-256color"}
        table = ["--players", str(PEERS), "--port", "0", "--name", "Host", "--first", "Host"]
        words = [*_PROGRAM[1:], "host", *table, *_HERE_ONLY, *self._host_flags]
        self._child = pexpect.spawn(sys.executable, words, env=env, dimensions=(50, 180))
        self._child.delaybeforesend = self._child.delayafterread = None
        self.callback(self._child.close, force=True)
        self.pids.append(self._child.pid)
        self.see(address := r"127\.0\.0\.1:\d+")
        join = [*_PROGRAM, "join", re.findall(address, self.text)[0], "--json", *_HERE_ONLY]
        for _ in range(PEERS - 1):
            guest = subprocess.Popen(
                [*join, *(["--auto", "easy"] if self._auto else [])],
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
            )
            self.enter_context(guest)
            self.callback(guest.kill)
            self.pids.append(guest.pid)
        self.see("CHOOSE TICKETS")
        self.rest(0.5)
        self._child.send("a")
        self.rest(0.5)
        self._child.send("\r")
