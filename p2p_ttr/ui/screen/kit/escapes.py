"""The escape sequences that prompt_toolkit does not know, and hands over as Esc and characters."""

import re
import sys
from collections.abc import Iterable

from p2p_ttr.text import join_surrogates

_REST_SECONDS = 0.3  # how long the rest of a sequence may take on a slow link
_LONGEST = 4096
_ESC = "\x1b"
_AS_CHARS = {"escape": _ESC, "c-g": "\x07"}
_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O\d*|[\]P_^X][^\x07\x1b]*\x1b?)?")
_RXVT_SHIFTED = re.compile(r"\x1b\[\d\$")  # ends in what the standard calls no ending
_CSI_U = re.compile(r"\[(?P<code>\d{1,7})(?::(?P<shifted>\d{0,7})[\d:]*)?(?:;(?P<held>[\d:]*).*)?u")
_OTHER_KEYS = re.compile(r"\[27;(?P<held>\d+);(?P<code>\d{1,7})(?P<shifted>)~")
_SHIFT, _CONTROL, _LOCKS, _RELEASED = 1, 4, 64 | 128, "3"
_CURSOR = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_SEQUENCES = {
    **{f"{lead}{last}": key for lead in "[O" for last, key in _CURSOR.items()},
    # The keypad in application mode.
    **{f"O{last}": key for last, key in zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True)},
    "OM": "enter",
}
_KITTY_KEYPAD = (
    *"0123456789./*-+", "enter", *"=,",
    "left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete",
)  # fmt: skip
_CODES = {9: "tab", 13: "enter", 27: "escape", 127: "backspace", 8: "backspace"}
_CODES |= dict(enumerate(_KITTY_KEYPAD, 57399))


class Escapes:
    """Turns each sequence into its key. Alt with a key, and what is no key of ours, is dropped."""

    def __init__(self) -> None:
        self._begun = self._half = ""
        self._last = 0.0

    def decode(self, together: Iterable[str], now: float) -> list[str]:
        """`together` are keys that arrived at once, so only the last can be a lone Esc."""
        if now - self._last > _REST_SECONDS:
            self._begun = ""
        self._last = now
        keys = [key for each in together if (key := self._whole(self._next(each)))]
        if self._begun == _ESC:
            self._begun = ""
            keys.append("escape")
        return keys

    def _next(self, key: str) -> str:
        if not self._begun and key != "escape":
            return key
        if key == "escape" and not self._begun.startswith(tuple(_ESC + c for c in "]P_^X")):
            twice, self._begun = self._begun == _ESC, _ESC
            return key if twice else ""
        sequence = self._begun + _AS_CHARS.get(key, key if len(key) == 1 else "\0")
        more = _UNFINISHED.fullmatch(sequence) and not _RXVT_SHIFTED.fullmatch(sequence)
        self._begun = sequence[:_LONGEST] if more else ""
        return "" if more else _key_of(sequence[1:])

    def _whole(self, key: str) -> str:
        """Joins the two halves in which Windows hands over some characters."""
        half, self._half = self._half, ""
        if "\ud800" <= key <= "\udbff":
            self._half = key
            return ""
        if "\udc00" <= key <= "\udfff":
            return join_surrogates(half + key) if half else ""
        return key


def _key_of(sequence: str) -> str:
    if not (match := _CSI_U.fullmatch(sequence) or _OTHER_KEYS.fullmatch(sequence)):
        return _SEQUENCES.get(sequence, "")
    modifiers, _, event = (match["held"] or "").partition(":")
    held = (int(modifiers or 1) - 1) & ~_LOCKS
    code = int(match["shifted"] or match["code"])
    if event == _RELEASED or held & ~(_SHIFT | _CONTROL) or code > sys.maxunicode:
        return ""
    if code in _CODES:
        return "s-tab" if (_CODES[code], held) == ("tab", _SHIFT) else _CODES[code]
    if not (char := chr(code)).isprintable():
        return ""
    if held & _CONTROL:
        return f"c-{char.lower()}"
    return char.upper()[0] if held else char
