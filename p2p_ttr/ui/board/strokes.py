"""The characters that lines are drawn with."""

from collections.abc import Sequence
from typing import Literal

from maps.layout import Cell

Stroke = Literal["single", "double", "dashed", "claimed", "lit"]
LEVEL, UPRIGHT = 0, 1
CARS = "▰▮"  # on a level line, and on an upright one

# Level, upright, then the corners: top left, top right, bottom left, bottom right.
_UNICODE: dict[Stroke, str] = {
    "single": "─│╭╮╰╯",
    "double": "═║╔╗╚╝",
    "dashed": "╌╎╭╮╰╯",
    "claimed": "━┃┏┓┗┛",
    "lit": "╍╏┏┓┗┛",
}
# Each corner has a character of its own, so that lines side by side can't be mixed up.
_ASCII: dict[Stroke, str] = {
    "single": "-|,.`'",
    "double": "-|,.`'",
    "dashed": "-:,.`'",
    "claimed": "=#,.`'",
    "lit": "-|,.`'",
}


def pieces(stroke: Stroke, ascii_only: bool) -> str:
    return (_ASCII if ascii_only else _UNICODE)[stroke]


def crossing(ascii_only: bool) -> str:
    """Lines never branch, so both go straight on."""
    return "+" if ascii_only else "┼"


def shapes(path: Sequence[Cell]) -> list[int]:
    """For each cell between a path's ends, which of a stroke's pieces it is."""
    found = []
    for (x0, y0), (x, y), (x1, y1) in zip(path, path[1:], path[2:], strict=False):
        if y0 == y1:
            found.append(LEVEL)
        elif x0 == x1:
            found.append(UPRIGHT)
        else:
            found.append(2 + (min(x0, x1) < x) + 2 * (min(y0, y1) < y))
    return found
