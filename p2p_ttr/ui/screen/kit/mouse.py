"""Reading a terminal's mouse reports, and telling a double click from two clicks."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

DOUBLE_CLICK_SECONDS = 0.5  # the default of Windows and macOS
_NUMBERS = re.compile(r"\x1b\[(<?)(\d{1,5});(\d{1,5});(\d{1,5})M")
_OFFSET = 32  # of the numbers in the two older kinds of report
_MODIFIERS = 4 | 8 | 16
_WHEEL_STEPS = {0: 0, 64: -1, 65: 1}


class Pointing(NamedTuple):
    x: int
    y: int
    wheel: int  # 0 for a press of the left button


@dataclass(frozen=True)
class Repeatable:
    """What a click does, if it is harmless and people click it quickly, as a scroll arrow."""

    action: Callable[[], object]

    def __call__(self) -> object:
        return self.action()


def read_report(report: str) -> Pointing | None:
    """None for other buttons, releases and moves, and for what only looks like a report."""
    if match := _NUMBERS.fullmatch(report):
        button, x, y = map(int, match.groups()[1:])
        button -= 0 if match[1] else _OFFSET
    elif report.startswith("\x1b[M") and len(report) == len("\x1b[Mbxy"):
        button, x, y = ((ord(char) & 0xFF) - _OFFSET for char in report[3:])
    else:
        return None
    step = _WHEEL_STEPS.get(button & ~_MODIFIERS)
    return None if step is None else Pointing(x - 1, y - 1, step)


class Clicks:
    def __init__(self) -> None:
        self._last = 0, 0, float("-inf")

    def repeats(self, x: int, y: int, now: float) -> bool:
        """Is this click part of the one before? A hand may slip by a cell between them."""
        (last_x, last_y, then), self._last = self._last, (x, y, now)
        return now - then < DOUBLE_CLICK_SECONDS and abs(x - last_x) <= 1 and abs(y - last_y) <= 1
