"""An outside program in a seat. It may hang, crash or flood, and none of that reaches the match."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from engine import Action, IllegalAction, MalformedAction, View
from engine.phrases import clause, phrase
from p2p_ttr.arena.protocol import MAX_ANSWER_BYTES, read_answer, turn_line
from p2p_ttr.text import clean

_LAST_WORDS = 2000  # bytes of its standard error that are kept
_GRACE = 1.0  # seconds to finish by itself once its input is closed
_QUOTE = 100


class Misbehaved(Exception):
    """The program loses the game. The message says what it did, as a clause."""


def can_start(command: str) -> bool:
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError:
        return False
    return bool(words) and shutil.which(words[0].strip('"')) is not None


class Program:
    """One process, for one game."""

    def __init__(self, command: str, timeout: float) -> None:
        self._timeout = timeout
        self._errors = b""
        self._turns: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise Misbehaved(
                phrase("it could not be started ({cause})", cause=error.strerror)
            ) from None
        # Pipes can't time out on every platform, so threads do the waiting.
        self._listener = threading.Thread(target=self._keep_last_words, daemon=True)
        self._listener.start()
        threading.Thread(target=self._converse, daemon=True).start()

    def move(self, view: View) -> Action:
        self._turns.put(turn_line(view).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            raise Misbehaved(
                phrase("it gave no answer in {seconds:g} s (see --timeout)", seconds=self._timeout)
            ) from None
        if not line:
            raise Misbehaved(self._obituary())
        if len(line) > MAX_ANSWER_BYTES:
            raise Misbehaved(phrase("its answer ran past {most} bytes", most=MAX_ANSWER_BYTES))
        try:
            return read_answer(view, line)
        except IllegalAction as error:
            said = phrase(
                "its answer `{line}` is an illegal move ({why})",
                line=_quote(line),
                why=clause(error),
            )
        except MalformedAction as error:
            why = clean(str(error), 2 * _QUOTE).rstrip(".")
            said = phrase("its answer `{line}` is no move ({why})", line=_quote(line), why=why)
        raise Misbehaved(said)

    def close(self, *, politely: bool) -> None:
        """Ends the program, and whatever it started."""
        self._turns.put(b"")
        try:
            if politely:
                self._wait()
        finally:
            with suppress(OSError):
                if sys.platform == "win32":
                    tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                    if self._process.poll() is None:
                        subprocess.run(tree, capture_output=True, check=False)
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()

    def _wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)

    def _obituary(self) -> str:
        self._wait()
        self._listener.join(_GRACE)
        status = self._process.returncode
        fate = (
            phrase("it closed its output")
            if status is None
            else phrase("it exited with status {status}", status=status)
        )
        lines = self._errors.strip().splitlines()
        if not lines:
            return fate
        return phrase("{fate}, after saying `{line}`", fate=fate, line=_quote(lines[-1]))

    def _converse(self) -> None:
        into, out = self._process.stdin, self._process.stdout
        assert into is not None and out is not None
        with out, suppress(OSError), into:
            while turn := self._turns.get():
                # A program that has stopped reading may still have answered.
                with suppress(OSError):
                    into.write(turn)
                    into.flush()
                self._answers.put(out.readline(MAX_ANSWER_BYTES + 1))

    def _keep_last_words(self) -> None:
        assert self._process.stderr is not None
        with self._process.stderr as errors:
            while more := os.read(errors.fileno(), 1 << 16):
                self._errors = (self._errors + more)[-_LAST_WORDS:]


def _quote(line: bytes) -> str:
    return clean(line.decode(errors="replace"), _QUOTE)
