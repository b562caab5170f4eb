"""Shows a canvas through prompt_toolkit, which sends the terminal only what has changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from p2p_ttr.ui.screen.kit.canvas import Canvas
from p2p_ttr.ui.screen.kit.lines import Span, cells
from p2p_ttr.ui.theme import Theme, blank_is_bare

_ASCII = str.maketrans("─━│·…–—×►◄✓✗←→↑↓█░●’“”", '-=|-~--x><vx<>^v#.o\'""')
# The renderer erases from the last cell that has ink or colour to the end of the row.
_INKED = "fg:ansidefault "


class Surface(Window):
    """Hands over whole runs of one style as single wide cells, several times faster."""

    def __init__(
        self, paint: Callable[[int, int], Canvas], mouse: MouseHandler, *, ascii_only: bool
    ) -> None:
        super().__init__()
        self._paint, self._mouse, self._ascii_only = paint, mouse, ascii_only

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._paint(width, height)
        everywhere = defaultdict[int, MouseHandler](lambda: self._mouse)
        for y in range(height):
            row = screen.data_buffer[y]
            for x, text, style in _merged(canvas.spans(y)):
                row[x] = _run(text, style, self._ascii_only)
            if row:
                _end_row(row)
            mouse_handlers.mouse_handlers[y] = everywhere
        screen.height = height
        screen.show_cursor = canvas.cursor is not None
        screen.set_cursor_position(self, Point(*canvas.cursor or (0, 0)))


def in_ascii(text: str) -> str:
    """Of the same width. Names in other scripts stay as they are."""
    return Theme(ascii_only=True).text(text.translate(_ASCII))


def _merged(spans: Iterable[tuple[int, Span]]) -> list[tuple[int, str, str]]:
    """Blanks join the run before them where that looks the same, which halves the runs."""
    runs: list[tuple[int, str, str]] = []
    start, run, ink = 0, "", ""
    for x, (text, style, _) in spans:
        if style == ink or (text.isspace() and blank_is_bare(style) and blank_is_bare(ink)):
            run += text
        else:
            if run:
                runs.append((start, run, ink))
            start, run, ink = x, text, style
    return [*runs, (start, run, ink)] if run else runs


@lru_cache(maxsize=8192)
def _run(text: str, style: str, ascii_only: bool) -> Char:
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " * cells(char) for char in text)
    return Char(in_ascii(text) if ascii_only else text, style)


def _end_row(row: dict[int, Char]) -> None:
    """Gives the row's last character a cell of its own, so that no run is erased by half."""
    start, last = row.popitem()
    rest, end = last.char[:-1], last.char[-1:]
    if rest:
        row[start] = _run(rest, last.style, False)
    row[start + cells(rest)] = _run(end, _INKED + last.style, False)
