"""The terminal: runs pages in it, and leaves it as it was found, however the program ends."""

import asyncio
import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any

from prompt_toolkit import Application
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.utils import is_dumb_terminal

from engine.phrases import phrase
from p2p_ttr.client.language import tr
from p2p_ttr.text import clean
from p2p_ttr.ui.languages import keyboard_languages
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.escapes import Escapes
from p2p_ttr.ui.screen.kit.foreign_keys import ForeignKeys, azerty_locale
from p2p_ttr.ui.screen.kit.keyboard import GATHER_SECONDS, Bursts, Paste, key_name, marks_pastes
from p2p_ttr.ui.screen.kit.language_key import LANGUAGE_KEY
from p2p_ttr.ui.screen.kit.lines import centred, paragraph
from p2p_ttr.ui.screen.kit.mouse import Clicks, Pointing, read_report
from p2p_ttr.ui.screen.kit.page import Page, T, Ways
from p2p_ttr.ui.screen.kit.signals import Signals
from p2p_ttr.ui.screen.kit.surface import Surface
from p2p_ttr.ui.theme import Theme

MIN_WIDTH, MIN_HEIGHT = 80, 24
_LAST_COLUMN = 1  # Windows reports a window without it
ESCAPE_SECONDS = 0.03  # how long a lone Esc may still become an arrow key
_SIGNALLED = 128
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}
_NOT_KEYS = {Keys.WindowsMouseEvent, Keys.ScrollUp, Keys.ScrollDown, Keys.CPRResponse, Keys.Ignore}


def usable() -> bool:
    """Is there a console for the full screen?"""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    try:
        create_output()
    except Exception:  # on Windows with no console, of a class that exists only there
        return False
    return not is_dumb_terminal()


class Terminal:
    """The `Shell` of a real terminal."""

    ways: Ways

    def __init__(self, theme: Theme, keys: Input | None = None, output: Output | None = None):
        self.theme = theme
        self.page = Page(self)
        self._canvas = Canvas(0, 0)
        self._title = ""
        self._keys: list[str] = []
        self._escapes, self._clicks = Escapes(), Clicks()
        self._bursts = Bursts(marked=marks_pastes(os.environ))
        self._foreign_keys = ForeignKeys(azerty=azerty_locale())
        self._signals = Signals(self.post, self._end, self._release, self._take)
        self._held = False
        self._context = copy_context()  # with the language, which other threads lack
        self._gathering: asyncio.TimerHandle | None = None
        self._mid_read = False  # while the keys of one read are handed to us
        self._late_frame: asyncio.TimerHandle | None = None
        self.app: Application[int] = Application(
            Layout(Surface(self._paint, self._mouse, ascii_only=theme.ascii_only)),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            color_depth=theme.depth,
            erase_when_done=True,
            include_default_pygments_style=False,
            # Windows has no signal for a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            input=keys,
            output=output,
        )
        self.app.ttimeoutlen = ESCAPE_SECONDS

    def run(self, show_first_page: Callable[[], object]) -> int:
        def begin() -> None:
            self._context = copy_context()
            asyncio.get_running_loop().set_exception_handler(self._crashed)
            self.post(self._signals.taken)
            show_first_page()
            if self._signals.ending:
                self._end(self._signals.ending)

        with self._signals.handled():
            try:
                self._take()
                return self.app.run(pre_run=begin, set_exception_handler=False)
            except EOFError:  # the window was closed
                return 1
            finally:
                with contextlib.suppress(OSError):
                    self._release()
                if parting := self.page.close():
                    with contextlib.suppress(OSError):
                        print(parting, flush=True)

    def show(self, page: Page) -> None:
        if page is not self.page:
            self.page.hidden()
        self.page = page
        self._canvas = Canvas(0, 0)

    def leave(self, status: int = 0, error: BaseException | None = None) -> None:
        if self.app.future is None or self.app.future.done():
            return
        if error:
            self.app.exit(exception=error)
        else:
            self.app.exit(result=status)

    def bell(self) -> None:
        self.app.output.bell()

    def post(self, callback: Callable[[], object]) -> None:
        if loop := self.app.loop:
            with contextlib.suppress(RuntimeError):  # the loop has just closed
                loop.call_soon_threadsafe(self._call, callback, context=self._context)

    def later(self, seconds: float, callback: Callable[[], object]) -> None:
        if loop := self.app.loop:
            loop.call_later(seconds, self._call, callback)

    def work(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        def run() -> None:
            try:
                self.post(partial(done, job()))
            except Exception as error:
                self.post(partial(self.leave, error=error))

        threading.Thread(target=run, daemon=True).start()

    def _call(self, callback: Callable[[], object]) -> None:
        callback()
        if self._late_frame:
            self._late_frame.cancel()
        if (delay := self.page.frame_delay) > 0 and self.app.loop:
            self._late_frame = self.app.loop.call_later(delay, self.app.invalidate)
        else:
            self.app.invalidate()

    def _crashed(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self.leave(error=context.get("exception") or RuntimeError(context["message"]))

    def _end(self, signal_number: int) -> None:
        self.leave(_SIGNALLED + signal_number)

    def _take(self) -> None:
        """The next frame switches on the rest."""
        self._title, self._held = "", True
        self._send(_SAVE_TITLE)

    def _release(self) -> None:
        self.app.renderer.reset()
        self.app.output.reset_attributes()
        self.app.output.enable_autowrap()
        if self._held:
            self._held = False
            self.app.output.clear_title()
            self._send(_RESTORE_TITLE)
        self.app.output.flush()

    def _suspend(self) -> None:
        if self.page.on_lan:
            self.page.refuse(
                phrase("Suspending would cut you off from the table. To quit, press q.")
            )
        elif not self._signals.suspend():
            self.page.refuse(phrase("This terminal can't suspend a program."))

    def _send(self, sequence: str) -> None:
        if os.environ.get("TERM", "").startswith(("xterm", "tmux", "screen")):
            self.app.output.write_raw(sequence)
        self.app.output.flush()

    def _paint(self, width: int, height: int) -> Canvas:
        canvas = self._canvas = Canvas(width, height)
        if self._too_small:
            note = tr(
                "This window is {size}. The game needs {least}.",
                size=f"{width}x{height}",
                least=f"{MIN_WIDTH}x{MIN_HEIGHT}",
            )
            lines = [centred(line, width) for line in paragraph(note, width)]
            canvas.put(Box(0, max(0, (height - len(lines)) // 2), width, height), lines)
        else:
            self.page.draw(canvas)
        if (title := self.page.title) != self._title:
            self._title = title
            self.app.output.set_title(clean(self._title, 100))
        return canvas

    @property
    def _too_small(self) -> bool:
        size = self.app.output.get_size()
        return size.columns + _LAST_COLUMN < MIN_WIDTH or size.rows < MIN_HEIGHT

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        # Naming each key puts it ahead of the library's own bindings for editing.
        for key in set(Keys) - _NOT_KEYS - {Keys.Any}:
            bindings.add(key, eager=True)(self._pressed)
        bindings.add(Keys.Any)(self._pressed)
        return bindings

    def _pressed(self, event: KeyPressEvent) -> Any:
        key = event.key_sequence[0].key
        if key in (Keys.ControlC, Keys.SIGINT):
            self._end(signal.SIGINT)
        elif key == Keys.BracketedPaste:
            self._deliver()
            self._give(Paste(event.data, bracketed=True))
        elif key == Keys.Vt100MouseEvent:
            return self._point(read_report(event.data))
        else:
            self._gather(key_name(key))
            return NotImplemented  # spares a redraw: nothing has changed yet
        return None

    def _gather(self, key: str) -> None:
        loop = asyncio.get_running_loop()
        if self._gathering:
            self._gathering.cancel()
            # On a busy machine the timer runs late, which must not turn typing into a paste.
            if self._keys and not self._mid_read and loop.time() > self._gathering.when():
                self._call(self._deliver)
        self._keys.append(key)
        self._gathering = loop.call_later(GATHER_SECONDS, self._call, self._deliver)
        self._mid_read = True
        loop.call_soon(setattr, self, "_mid_read", False)

    def _deliver(self) -> None:
        together, self._keys, now = self._keys, [], time.monotonic()
        for each in self._bursts.sift(self._escapes.decode(together, now), now):
            self._give(each)

    def _give(self, each: str | Paste) -> None:
        if each == "c-c":
            self._end(signal.SIGINT)
        elif each == "c-l":
            self.app.renderer.clear()
        elif each == LANGUAGE_KEY:
            keyboard_languages.choose_next()
        elif each == "c-z":
            self._suspend()
        elif not self._too_small:  # or nobody could see what a key does
            self.page.touched()
            if isinstance(each, Paste):
                self.page.paste(each)
            else:
                for key in [each] if self.page.field else self._foreign_keys.keys(each):
                    self.page.key(key)

    def _mouse(self, event: MouseEvent) -> Any:
        """From a Windows console that sends no reports."""
        pressed = event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT
        step = 0 if pressed else _WHEEL.get(event.event_type)
        return self._point(None if step is None else Pointing(*event.position, step))

    def _point(self, pointing: Pointing | None) -> Any:
        if pointing is None:
            return NotImplemented  # spares a redraw
        x, y, step = pointing
        if step:
            self._canvas.wheel(x, y, step)
        elif self._clicks.repeats(x, y, time.monotonic()):
            self._canvas.click_again(x, y)
        else:
            self._deliver()
            self.page.touched()
            self._canvas.click(x, y)
        return None
