"""Names for keys, and telling typing from text that the terminal pastes without brackets."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from prompt_toolkit.keys import Keys

GATHER_SECONDS = 0.002  # keys this close together are judged together
_BURST_KEYS = 2  # fingers don't manage as many in that time
_BUNCHED_KEYS = 8  # but a slow link may bunch up this many
_BURST_TAIL_SECONDS = 0.05  # a long paste arrives in pieces
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace"}
_AS_TEXT = {"enter": "\n", "tab": "\t"}


@dataclass(frozen=True, slots=True)
class Paste:
    text: str
    bracketed: bool = False  # if not, it may be typing that a slow link has bunched up


def key_name(key: Keys | str) -> str:
    """A character, or a longer name such as 'enter', 'up' or 'c-u'."""
    return _NAMES.get(key.value, key.value) if isinstance(key, Keys) else key


def marks_pastes(environ: Mapping[str, str]) -> bool:
    """Does this kind of terminal put brackets round a paste, when asked to?"""
    if term := environ.get("TERM"):
        return not term.startswith(("vt", "ansi", "linux", "cons", "cygwin"))
    return sys.platform != "win32" or "WT_SESSION" in environ


class Bursts:
    def __init__(self, *, marked: bool = False) -> None:
        """Where pastes should come `marked`, only a long run of text is taken for one."""
        self._least = _BUNCHED_KEYS + 1 if marked else _BURST_KEYS
        self._pasting_until = 0.0

    def sift(self, keys: Iterable[str], now: float) -> list[str | Paste]:
        """Of keys that arrived together, makes each run of text into a paste."""
        runs = [(text, list(run)) for text, run in groupby(keys, _is_text)]
        count = sum(len(run) for text, run in runs if text)
        if count < self._least and now >= self._pasting_until:
            return [key for _, run in runs for key in run]
        self._pasting_until = now + _BURST_TAIL_SECONDS if count else 0.0
        sifted: list[str | Paste] = []
        for text, run in runs:
            sifted += [Paste("".join(_AS_TEXT.get(key, key) for key in run))] if text else run
        return sifted


def _is_text(key: str) -> bool:
    return len(key) == 1 or key in _AS_TEXT
