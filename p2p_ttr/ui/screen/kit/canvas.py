"""One frame: what is drawn where, and what the mouse does there."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from p2p_ttr.ui.screen.kit.lines import CURSOR, Line, Span, cells, clipped
from p2p_ttr.ui.screen.kit.mouse import Repeatable


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Canvas:
    """Lines are placed beside each other, never on top."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cursor: tuple[int, int] | None = None
        self._rows: list[list[tuple[int, Line]]] = [[] for _ in range(height)]
        self._pointers: list[tuple[Box, Callable[[int, int], object]]] = []
        self._wheels: list[tuple[Box, Callable[[int], object]]] = []

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def put(self, box: Box, lines: Iterable[Line]) -> None:
        """What does not fit is cut."""
        width = min(box.width, self.width - box.x)
        self.place(box, (clipped(line, width) for line in lines))

    def place(self, box: Box, lines: Iterable[Line]) -> None:
        """For lines that are known to be narrow enough."""
        for y, line in zip(range(box.y, min(box.y + box.height, self.height)), lines, strict=False):
            self._rows[y].append((box.x, line))

    def inset(self, part: "Canvas", top: int) -> None:
        """Takes over a frame of the same width, from the row `top` down."""
        self._rows[top : top + part.height] = part._rows
        self._pointers += [(box._replace(y=box.y + top), it) for box, it in part._pointers]
        self._wheels += [(box._replace(y=box.y + top), it) for box, it in part._wheels]

    def restyle(self, wanted: Callable[[Span], bool], style: str) -> None:
        for row in self._rows:
            row[:] = [
                (x, [span._replace(style=style) if wanted(span) else span for span in line])
                for x, line in row
            ]

    def on_click(self, box: Box, handler: Callable[[int, int], object]) -> None:
        """`handler` gets the place within `box`."""
        self._pointers.append((box, handler))

    def on_wheel(self, box: Box, handler: Callable[[int], object]) -> None:
        self._wheels.append((box, handler))

    def click(self, x: int, y: int) -> None:
        if action := self._action_at(x, y):
            action()
            return
        for box, handler in reversed(self._pointers):
            if box.holds(x, y):
                handler(x - box.x, y - box.y)
                return

    def click_again(self, x: int, y: int) -> None:
        """The rest of a double click, which was aimed before the first had changed the screen."""
        if isinstance(action := self._action_at(x, y), Repeatable):
            action()

    def _action_at(self, x: int, y: int) -> Callable[[], object] | None:
        for start, span in self.spans(y) if 0 <= y < self.height else ():
            if span.click and start <= x < start + cells(span.text):
                return span.click
        return None

    def wheel(self, x: int, y: int, step: int) -> None:
        for box, handler in reversed(self._wheels):
            if box.holds(x, y):
                handler(step)
                return

    def spans(self, y: int) -> Iterator[tuple[int, Span]]:
        """A whole row, gaps included, each span with its column."""
        x = 0
        for start, line in sorted(self._rows[y], key=lambda placed: placed[0]):
            if start > x:
                yield x, Span(" " * (start - x))
                x = start
            for span in line:
                if span.text:
                    yield x, span
                    x += cells(span.text)
                elif span.style == CURSOR:
                    self.cursor = (x, y)
        if x < self.width:
            yield x, Span(" " * (self.width - x))

    def text(self) -> list[str]:
        return ["".join(span.text for _, span in self.spans(y)) for y in range(self.height)]
