"""Styled lines of text, measured and cut in terminal cells."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from p2p_ttr.wrapping import wrap as wrap

cells = lru_cache(maxsize=16384)(get_cwidth)  # its own cache is behind a slower call
Click = Callable[[], object]
CURSOR = "[cursor]"  # the style of an empty span, where the terminal's cursor goes
GAP = "\0"  # the value for a place in a template which `filled` will fill


class Span(NamedTuple):
    text: str
    style: str = ""
    click: Click | None = None


Line = list[Span]


def width_of(line: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in line])


def head(text: str, width: int) -> str:
    """The longest start of `text` that fits."""
    if text.isascii():
        return text[: max(0, width)]
    for index, char in enumerate(text):
        width -= cells(char)
        if width < 0:
            return text[:index]
    return text


def cut(text: str, width: int) -> str:
    return text if cells(text) <= width else head(text, width - 1) + "…"[: max(0, width)]


def pad(text: str, width: int) -> str:
    text = cut(text, width)
    return text + " " * (width - cells(text))


def centre(text: str, width: int) -> str:
    text = cut(text, width)
    return pad(" " * ((width - cells(text)) // 2) + text, width)


def clipped(line: Line, width: int) -> Line:
    if width_of(line) <= width:
        return line
    kept: Line = []
    for span in line:
        if cells(span.text) >= width:
            return [*kept, span._replace(text=cut(span.text + "…", width))]
        kept.append(span)
        width -= cells(span.text)
    return kept


def padded(line: Line, width: int) -> Line:
    line = clipped(line, width)
    return [*line, Span(" " * (width - width_of(line)))]


def centred(line: Line, width: int) -> Line:
    return [Span(" " * ((width - width_of(line)) // 2)), *line]


def joined(parts: Iterable[Line], gap: str = " ") -> Line:
    line: Line = []
    for part in parts:
        line += [Span(gap), *part] if line else part
    return line


def filled(text: str, inset: Line) -> Line:
    """Puts a part with its own styles into a whole sentence, wherever the language wants it."""
    before, _, after = text.partition(GAP)
    return [Span(before), *inset, Span(after)]


def clickable(line: Line, click: Click | None) -> Line:
    return [Span(span.text, span.style, span.click or click) for span in line]


def first_that_fits(choices: Iterable[Line], width: int) -> Line:
    """`choices` go from the fullest to the shortest, which is cut if need be."""
    line: Line = []
    for line in choices:
        if width_of(line) <= width:
            break
    return clipped(line, width)


def flowed(parts: Iterable[Line], width: int, gap: str = "  ") -> list[Line]:
    """Fills lines with whole parts."""
    lines: list[Line] = []
    for part in parts:
        if lines and width_of(lines[-1]) + cells(gap) + width_of(part) <= width:
            lines[-1] += [Span(gap), *part]
        else:
            lines.append(list(part))
    return lines


def paragraph(text: str, width: int, style: str = "") -> list[Line]:
    return [[Span(part, style)] for part in wrap(text, width)]


def around(count: int, chosen: int, room: int) -> range:
    """Which items of a list to show, so that the chosen one is among them."""
    first = max(0, min(chosen - room // 2, count - room))
    return range(first, min(count, first + room))


def side_by_side(blocks: Sequence[tuple[Sequence[Line], int]], gap: str = " ") -> list[Line]:
    """Each block comes with its width."""
    height = max((len(lines) for lines, _ in blocks), default=0)
    return [
        joined((padded(lines[y] if y < len(lines) else [], width) for lines, width in blocks), gap)
        for y in range(height)
    ]
