"""Breaks text into lines for a terminal, where a Korean or Japanese character takes two cells."""

from functools import lru_cache

from wcwidth import wcwidth

_NEVER_FIRST = "。、，．・：；？！ー…々）」』】〕〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ.,:;?!)]"
_NEVER_LAST = "（「『【〔〈《(["


def wrap(text: str, width: int) -> list[str]:
    """Breaks at spaces, between Japanese characters, and in a word that is longer than a line."""
    width = max(2, width)
    lines: list[str] = []
    while (most := _fitting(text, width)) < len(text):
        end = next((end for end in range(most, 0, -1) if _may_break(text, end)), most)
        lines.append(text[:end])
        text = text[end:].lstrip(" ")
    return [*lines, text]


def _fitting(text: str, width: int) -> int:
    """How many of its characters fit."""
    if text.isascii():
        return width
    for index, char in enumerate(text):
        width -= _cells(char)
        if width < 0:
            return index
    return len(text)


@lru_cache(maxsize=4096)
def _cells(char: str) -> int:
    return max(0, int(wcwidth(char)))


def _may_break(text: str, at: int) -> bool:
    before, after = text[at - 1], text[at]
    if after == " ":
        return True
    if before == " " or before in _NEVER_LAST or after in _NEVER_FIRST or not _cells(after):
        return False
    return _is_unspaced(before) or _is_unspaced(after)


def _is_unspaced(char: str) -> bool:
    """Kana, Han and their punctuation. Korean has spaces."""
    return "\u3001" <= char <= "\u30ff" or "\u3400" <= char <= "\u9fff" or char in "（）！？："
