"""Names as people type them, and shorter ones for small screens."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, combinations, count

from wcwidth import wcswidth

from engine.board import COLOURS, GREY, WILD
from maps import limits

_OTHER_WORDS = {"gray": GREY, "purple": "pink", "locomotive": WILD, "locomotives": WILD}
# Letters by category, yet drawn as nothing.
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "’": "'"})
_MOST_STACKED_MARKS = 3


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: str) -> str:
    """One key for a name in any letter case, spacing or composition of accents."""
    return tidy(unicodedata.normalize("NFKC", name[: limits.WORD]).casefold())


def colour_word(word: str) -> str:
    """Our word for a colour or a wild card; any other word comes back folded."""
    return _OTHER_WORDS.get(fold(word), fold(word))


ROUTE_COLOURS = (*COLOURS, GREY)
CARD_COLOURS = (*COLOURS, WILD)


def is_plain_text(name: str) -> bool:
    """False if the name could steer a terminal or hide what it says."""
    marks = 0
    for char in name:
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        hidden = category in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp") or char in _BLANK_LETTERS
        if hidden or marks > _MOST_STACKED_MARKS:
            return False
    return True


def cells(text: str) -> int:
    return max(0, int(wcswidth(text)))


class Names:
    """Finds a name however it was typed. Accents count only where two names need them."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {fold(name): name for name in names}
        self._loose: dict[str, str | None] = {}
        for key, name in self._exact.items():
            bare = _without_accents(key)
            self._loose[bare] = None if bare in self._loose else name

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact.values())

    def find(self, typed: str) -> str | None:
        key = fold(typed)
        return self._exact.get(key) or self._loose.get(_without_accents(key))


def _without_accents(key: str) -> str:
    letters = unicodedata.normalize("NFD", key.translate(_PLAIN_LETTERS))
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")


def medium_names(given: Mapping[str, str]) -> dict[str, str]:
    """A distinct medium name for each city; `given` has "" where the map has none."""
    fitting = {
        name: medium or (name if cells(name) <= limits.MEDIUM_CELLS else "")
        for name, medium in given.items()
    }
    return _distinct(fitting, {name: _medium_ideas(name) for name in given})


def short_names(given: Mapping[str, str]) -> dict[str, str]:
    """A distinct short name for each city; `given` has "" where the map has none."""
    return _distinct(given, {name: _short_ideas(name) for name in given})


def _distinct(given: Mapping[str, str], ideas: Mapping[str, Iterator[str]]) -> dict[str, str]:
    chosen = dict(given)
    taken = {fold(label) for label in given.values() if label}
    for name, label in given.items():
        if not label:
            chosen[name] = next(idea for idea in ideas[name] if fold(idea) not in taken)
            taken.add(fold(chosen[name]))
    return chosen


def _cut(text: str, width: int) -> str:
    while cells(text) > width:
        text = text[:-1]
    return text.rstrip()


def _medium_ideas(name: str) -> Iterator[str]:
    width = limits.MEDIUM_CELLS
    words = name.split()
    for kept in range(len(words) - 1, 0, -1):
        start = " ".join(words[:kept])
        if width // 2 < cells(start) <= width:
            yield start
    if len(words) > 1 and cells(initialled := f"{name[0]}. {words[-1]}") <= width:
        yield initialled
    yield _cut(name, width - 1) + "."
    for number in count(2):
        yield f"{_cut(name, width - len(str(number)))}{number}"


def _short_ideas(name: str) -> Iterator[str]:
    letters = [char for char in name.upper() if char.isalnum() and cells(char) > 0] or ["X"]
    first, rest = letters[0], letters[1:8]
    size = min(len(rest), limits.SHORT_LETTERS - 1 if cells(first) == 1 else 1)
    spelled = (first + "".join(others) for others in combinations(rest, size))
    numbered = (f"{first}{number}" for number in range(1, 100))
    for idea in chain(spelled, numbered, (f"{number:03}" for number in count(1))):
        if cells(idea) <= limits.SHORT_CELLS:
            yield idea
