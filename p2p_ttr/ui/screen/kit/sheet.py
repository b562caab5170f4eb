"""Long text under tabs, on the whole screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from engine.phrases import phrase
from p2p_ttr.client.language import shown, tr
from p2p_ttr.ui.screen.kit.canvas import Box, Canvas
from p2p_ttr.ui.screen.kit.lines import Line, Span, joined
from p2p_ttr.ui.screen.kit.mouse import Repeatable
from p2p_ttr.ui.screen.kit.widgets import BACK, CHOSEN, Key, ruled
from p2p_ttr.ui.theme import Theme


class SheetTab(NamedTuple):
    title: str  # a phrase
    lines: Callable[[int], list[Line]]  # for a width


Tabs = Mapping[str, SheetTab]
KEYS = (Key("down", phrase("scroll"), "↑↓"), Key("tab", phrase("next page")), BACK)
_WIDEST = 120
_WHEEL_ROWS = 3


class Sheet:
    def __init__(self, tabs: Callable[[], Tabs], tab: str, from_end: str = "") -> None:
        """The tab `from_end` opens at its last line, and follows new ones."""
        self._tabs, self._from_end = tabs, from_end
        self._rows = self._most = 0
        self.turn_to(tab)

    def turn_to(self, tab: str) -> None:
        self.tab = tab
        self._top: int | None = None if tab == self._from_end else 0

    def key(self, key: str) -> bool:
        names, page = list(self._tabs()), max(1, self._rows - 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        steps |= {"home": -self._most, "end": self._most}
        if key in steps:
            self._scroll(steps[key])
        elif key in ("tab", "right", "s-tab", "left"):
            step = 1 if key in ("tab", "right") else -1
            self.turn_to(names[(names.index(self.tab) + step) % len(names)])
        else:
            return False
        return True

    def draw(self, canvas: Canvas, height: int, theme: Theme) -> None:
        tabs, width = self._tabs(), min(canvas.width - 2, _WIDEST)
        lines = tabs[self.tab].lines(width)
        self._rows = height - 2
        self._most = max(0, len(lines) - self._rows)
        top = self._most if self._top is None else min(self._top, self._most)
        labels = (
            [Span(f"[{shown(tab.title)}]", CHOSEN)]
            if name == self.tab
            else [Span(f" {shown(tab.title)} ", "", partial(self.turn_to, name))]
            for name, tab in tabs.items()
        )
        more = [
            [
                Span(
                    tr("{arrow} {count} more", arrow=sign, count=count),
                    theme.style("dim"),
                    Repeatable(partial(self.key, key)),
                )
            ]
            for sign, count, key in (("↑", top, "pageup"), ("↓", self._most - top, "pagedown"))
            if count
        ]
        x = (canvas.width - width) // 2
        visible = lines[top : top + self._rows]
        canvas.put(Box(x, 0, width, height - 1), [ruled(joined(labels), width, theme), *visible])
        canvas.put(Box(x, height - 1, width, 1), [joined(more, "  ")])
        canvas.on_wheel(canvas.box, lambda step: self._scroll(step * _WHEEL_ROWS))

    def _scroll(self, rows: int) -> None:
        top = self._most if self._top is None else min(self._top, self._most)
        top = max(0, min(self._most, top + rows))
        self._top = None if top == self._most and self.tab == self._from_end else top
