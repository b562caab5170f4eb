"""Names as people type them, and shorter ones for small screens."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, combinations, count

from wcwidth import wcswidth

from engine.board import COLOURS, GREY, WILD
from maps import limits

_OTHER_WORDS = {"gray": GREY, "purple": "pink", "locomotive": WILD, "locomotives": WILD}
# Letters by category, yet drawn as nothing.
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "’": "'"})
_MOST_STACKED_MARKS = 3
_HALF_WIDTH = {
    ord(unicodedata.normalize("NFKC", chr(code))): chr(code) for code in range(0xFF65, 0xFFA0)
}
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
# Foreign sounds that Japanese spells in more than one way, and signs that people leave out.
_SAME_SOUND = {
    "ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ヴ": "ブ", "ツィ": "チ", "ィ": "イ",
    "ェ": "エ", "ォ": "オ", "ー": "", "'": "", "=": " ",
}  # fmt: skip
_SOUND = re.compile("|".join(_SAME_SOUND))
_WHOLE_WORD = {"saint": "st", "sainte": "ste", "street": "st", "and": ""}


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def fold(name: str) -> str:
    """One key for a name in any letter case, spacing or composition of accents."""
    return tidy(unicodedata.normalize("NFKC", name[: limits.WORD]).casefold())


def name_words(text: str) -> tuple[str, ...]:
    """Its words, whatever the case, accents, punctuation, width, or kind of kana."""
    bare = _without_accents(unicodedata.normalize("NFKC", text).casefold())
    letters = unicodedata.normalize("NFC", bare).translate(_KATAKANA)
    sounds = _SOUND.sub(lambda found: _SAME_SOUND[found[0]], letters)
    spaced = (" " if unicodedata.category(char)[0] in "PZC" else char for char in sounds)
    return tuple("".join(spaced).split())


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


def half_width(text: str) -> str:
    """Katakana take half the room in these forms."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_HALF_WIDTH))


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


class AnyNames(Names):
    """Also finds a name by its `others`, however spaced or punctuated, if they mean only one."""

    def __init__(self, names: Iterable[str], others: Callable[[str], Iterable[str]]) -> None:
        super().__init__(names)
        self._others: dict[str, str | None] = {}
        for name in self:
            keys = {key for other in others(name) for key in _keys(other)}
            for key in keys - {""}:
                self._others[key] = None if key in self._others else name

    def find(self, typed: str) -> str | None:
        return super().find(typed) or next(filter(None, map(self._others.get, _keys(typed))), None)


def _keys(name: str) -> tuple[str, str]:
    words = name_words(name[: limits.WORD])
    return "".join(words), "".join(_WHOLE_WORD.get(word, word) for word in words)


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
