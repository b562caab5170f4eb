"""Names for keys, and telling typing from text that the terminal pastes without brackets."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from prompt_toolkit.keys import Keys

GATHER_SECONDS = 0.002  # keys this close together are judged together
_BURST_KEYS = 2  # fingers don't manage as many in that time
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


class Bursts:
    def __init__(self) -> None:
        self._pasting_until = 0.0

    def sift(self, keys: Iterable[str], now: float) -> list[str | Paste]:
        """Of keys that arrived together, makes each run of text into a paste."""
        runs = [(text, list(run)) for text, run in groupby(keys, _is_text)]
        count = sum(len(run) for text, run in runs if text)
        if count < _BURST_KEYS and now >= self._pasting_until:
            return [key for _, run in runs for key in run]
        self._pasting_until = now + _BURST_TAIL_SECONDS if count else 0.0
        sifted: list[str | Paste] = []
        for text, run in runs:
            sifted += [Paste("".join(_AS_TEXT.get(key, key) for key in run))] if text else run
        return sifted


def _is_text(key: str) -> bool:
    return len(key) == 1 or key in _AS_TEXT
