"""What is wrong with a map, in words for the person who wrote it."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from heapq import nlargest
from itertools import pairwise

from engine.phrases import joined, phrase, sentences, series

_MOST_COMPARED = 8
_MOST_CHOICES_LISTED = 12
_MOST_QUOTED = 48
_MOST_EXAMPLES = 4


@dataclass(frozen=True)
class Fault:
    line: int  # 0 where no one line is to blame
    problem: str
    advice: str

    def __post_init__(self) -> None:
        self.phrase: str
        self.phrases: tuple[str, str]  # the problem and the advice, which can be translated
        vars(self).update(phrases=(self.problem, self.advice))
        said = sentences(self.phrases)
        if self.line:
            said = phrase("line {line}: {fault}", line=self.line, fault=said)
        # The fields are public, and some serialisers refuse a subclass of str.
        vars(self).update(phrase=said, problem=str(self.problem), advice=str(self.advice))

    def __str__(self) -> str:
        return str(self.phrase)


class MapError(Exception):
    """A map, or a file, that can't be used. `source` names the file, where there is one."""

    def __init__(self, faults: Iterable[Fault], source: str = "") -> None:
        self.faults = tuple(faults)
        self.source = source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        return str(self.phrase)

    @property
    def phrase(self) -> str:
        source, count, fault = printable(self.source), len(self.faults), self.faults[0]
        if count > 1:
            heading = phrase(
                "{file} has {count} faults:", file=source or phrase("The map"), count=count
            )
            return joined("\n  ", [heading, *self.faults])
        return joined(", " if fault.line else ": ", [source, fault]) if source else fault.phrase


def refusal(problem: str, advice: str, line: int = 0) -> MapError:
    return MapError([Fault(line, problem, advice)])


def printable(text: str) -> str:
    """The text with anything that could steer a terminal spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """A value from a file, short and safe enough to repeat in a message."""
    if isinstance(value, str):
        return f'"{printable(value[:_MOST_QUOTED])}{"..." if value[_MOST_QUOTED:] else ""}"'
    if isinstance(value, list | dict):
        return phrase("a list") if isinstance(value, list) else phrase("a table")
    return str(value).lower()[:_MOST_QUOTED]


def first_few(items: Iterable[object]) -> str:
    """'A, B, C, D and 7 more'."""
    listed = list(items)
    if more := len(listed[_MOST_EXAMPLES:]):
        return phrase("{some} and {count} more", some=series(listed[:_MOST_EXAMPLES]), count=more)
    return series(listed)


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice of which `word` may be a misspelling, or ""."""
    word = _letters(word[:_MOST_QUOTED])
    by_key = {_letters(choice): choice for choice in choices}
    pieces = {*word, *pairwise(word)}
    # difflib is slow, so it sees only the choices with the most letters and pairs in common.
    likely = nlargest(_MOST_COMPARED, by_key, key=lambda key: -len(pieces ^ {*key, *pairwise(key)}))
    near = get_close_matches(word, likely, n=1, cutoff=0.66)
    return by_key[near[0]] if near else ""


def _letters(word: str) -> str:
    """Taken apart, so that a wrong vowel spoils one letter of a Korean syllable, not all of it."""
    return unicodedata.normalize("NFD", word.casefold())


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The nearest choice; failing that, `otherwise` or the choices themselves."""
    listed = list(choices)
    if near := nearest(word, listed):
        return phrase('Did you mean "{name}"?', name=near)
    if otherwise:
        return otherwise
    first = series(listed[:_MOST_CHOICES_LISTED])
    if listed[_MOST_CHOICES_LISTED:]:
        return phrase("Choose from: {choices}, ...", choices=first)
    return phrase("Choose from: {choices}.", choices=first)
