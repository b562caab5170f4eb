"""What the system does to a program in a terminal: ends it, stops it, and lets it go on."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from p2p_ttr.streams import is_background_job

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGXCPU")
_STOPS = ("SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGCONT")
_STDIN = 0
_ENDING_SECONDS = 0.05  # for a signal that woke us to reach its handler
_CLOSE_EVENT = 2
_CLOSE_SECONDS = 4.5  # Windows allows five


class Signals:
    """`release` gives the screen back, and `take` draws it anew. `post` runs them in the loop."""

    def __init__(
        self,
        post: Callable[[Callable[[], object]], object],
        end: Callable[[int], object],
        release: Callable[[], object],
        take: Callable[[], object],
    ) -> None:
        self._post, self._end, self._release, self._take = post, end, release, take
        self.ending = 0  # the signal that ends the program, once there is one
        self._pausing = False
        self._found: list[Any] = []  # the terminal's modes before we changed them
        self._ours: list[Any] = []

    @contextmanager
    def handled(self) -> Iterator[None]:
        with ExitStack() as stack:
            if sys.platform == "win32":
                stack.enter_context(self._console_closing())
            elif os.isatty(_STDIN):
                import termios

                termios.tcdrain(_STDIN)  # if started in the background, stops here until `fg`
                self._found = termios.tcgetattr(_STDIN)
            for names, handler in ((_ENDINGS, self._on_ending), (_STOPS, self._on_stop)):
                for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
                    if signal.getsignal(number) is not signal.SIG_IGN:
                        stack.callback(signal.signal, number, signal.signal(number, handler))
            yield

    def taken(self) -> None:
        """Call once the terminal is in raw mode, which is then set again after each stop."""
        if sys.platform != "win32" and self._found:
            import termios

            self._ours = termios.tcgetattr(_STDIN)

    def suspend(self) -> bool:
        """Stops the whole job, as Ctrl-Z does. False if no shell could bring it back."""
        if sys.platform != "win32" and os.getsid(0) != os.getpgrp():
            self._pause(signal.SIGTSTP, whole_job=True)
            return True
        return False

    def _on_ending(self, number: int, _: object = None) -> None:
        self.ending = number
        self._post(partial(self._end, number))

    def _on_stop(self, number: int, _: object) -> None:
        if not self._pausing:
            self._pausing = True
            self._post(partial(self._pause, number))

    def _pause(self, number: int, *, whole_job: bool = False) -> None:
        """SIGCONT alone follows a stop that can't be caught, in which a shell had the terminal."""
        if sys.platform != "win32" and not self.ending:
            self._pausing = True
            with _disposed(signal.SIGTTOU, signal.SIG_IGN), suppress(OSError):
                self._release()
                _set_modes(self._found)
            if number != signal.SIGCONT:
                with _disposed(number, signal.SIG_DFL):
                    os.kill(0 if whole_job else os.getpid(), number)
            while is_background_job() and not self.ending:
                time.sleep(_ENDING_SECONDS)
                if is_background_job() and not self.ending:
                    with _disposed(signal.SIGTTOU, signal.SIG_DFL):
                        os.kill(0, signal.SIGTTOU)  # a launcher too, or `fg` would not wake us
            if not self.ending:
                _set_modes(self._ours)
                self._take()
            self._pausing = False

    @contextmanager
    def _console_closing(self) -> Iterator[None]:
        """Windows ends the process as soon as the handler returns, so that waits for us."""
        finished = threading.Event()

        def closing(event: int) -> bool:
            if event == _CLOSE_EVENT:
                self._on_ending(signal.SIGTERM)
                finished.wait(_CLOSE_SECONDS)
            return event == _CLOSE_EVENT

        with ExitStack() as stack:
            if sys.platform == "win32":
                handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(closing)
                register = ctypes.windll.kernel32.SetConsoleCtrlHandler
                register(handler, True)
                stack.callback(register, handler, False)
            stack.callback(finished.set)
            yield


@contextmanager
def _disposed(number: int, disposition: signal.Handlers) -> Iterator[None]:
    before = signal.signal(number, disposition)
    try:
        yield
    finally:
        signal.signal(number, before)


def _set_modes(modes: list[Any]) -> None:
    """In the background they are another program's."""
    if sys.platform != "win32" and modes and not is_background_job():
        import termios

        with suppress(termios.error):
            termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
