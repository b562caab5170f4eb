"""Cities and routes, found by parts of their names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.board import Board, City, Route

MAX_QUERY = 200

# How well a text names a city; less is better.
_WHOLE, _LABEL, _START, _LATER_WORD, _INSIDE = 0, 1, 2, 4, 8
# Marks are dropped, but these letters have none to drop.
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "ł": "l", "đ": "d", "'": "", "’": ""})
_SAME_WORD = {"saint": "st", "st": "saint", "sainte": "ste", "ste": "sainte", "street": "st"}
_JOINERS = ("to", "and", "from")

Words = tuple[str, ...]


class _Spellings(NamedTuple):
    spellings: tuple[Words, ...]  # the full name, and the same with "st" for "saint"
    labels: tuple[str, ...]  # the short and medium names, and the initials


def ranked_cities(board: Board, query: str) -> list[list[City]]:
    """Matches in groups that are equally good, the best first."""
    words = _words(query)
    if not words:
        return [] if query.strip() else [list(board.cities)]
    costs = _costs(board, words)
    return [
        [city for city in board.cities if costs.get(city.name) == cost]
        for cost in sorted(set(costs.values()))
    ]


def ranked_routes(board: Board, query: str) -> list[list[Route]]:
    """Matches in groups that are equally good, the best first."""
    words = _words(query)
    if not words:
        return [] if query.strip() else [list(board.routes)]
    best: dict[int, int] = {}
    for route, cost in _route_costs(board, words):
        best[route.id] = min(cost, best.get(route.id, cost))
    return [
        [route for route in board.routes if best.get(route.id) == cost]
        for cost in sorted(set(best.values()))
    ]


def _route_costs(board: Board, words: Words) -> Iterator[tuple[Route, int]]:
    for city, cost in _costs(board, words).items():
        for route in board.routes_at[city]:
            yield route, 2 * cost
    for first, second in _halves(words):
        starts = _costs(board, first)
        ends = _costs(board, second) if starts else {}
        for city, cost in starts.items():
            for route in board.routes_at[city]:
                other = route.b if route.a == city else route.a
                if other in ends:
                    yield route, cost + ends[other]


def _halves(words: Words) -> Iterator[tuple[Words, Words]]:
    if words[0] == "from" and len(words) > 2:
        yield from _halves(words[1:])
    for cut in range(1, len(words)):
        yield words[:cut], words[cut:]
        if words[cut] in _JOINERS and words[cut + 1 :]:
            yield words[:cut], words[cut + 1 :]
    # Chinese and Japanese are written without spaces.
    if len(words) == 1 and not words[0].isascii():
        for cut in range(1, len(words[0])):
            yield (words[0][:cut],), (words[0][cut:],)


def _costs(board: Board, typed: Words) -> dict[str, int]:
    costs = {city: _cost(name, typed) for city, name in _names(board).items()}
    return {city: cost for city, cost in costs.items() if cost is not None}


def _cost(name: _Spellings, typed: Words) -> int | None:
    joined = "".join(typed)
    wholes = ["".join(words) for words in name.spellings]
    if joined in wholes:
        return _WHOLE
    if joined in name.labels:
        return _LABEL
    if any(whole.startswith(joined) for whole in wholes):
        return _START
    fitting = [words for words in name.spellings if _begin_words(typed, words)]
    if fitting:
        return _START if any(words[0].startswith(typed[0]) for words in fitting) else _LATER_WORD
    if len(typed) > 1:
        return None
    if any(label.startswith(joined) for label in name.labels):
        return _LATER_WORD
    # One or two Latin letters are inside too many names to mean anything.
    telling = len(joined) > 2 or not joined.isascii()
    return _INSIDE if telling and joined in wholes[0] else None


def _begin_words(typed: Words, words: Words) -> bool:
    """Does each typed part begin a word of the name, in order?"""
    rest = iter(words)
    return all(any(word.startswith(part) for word in rest) for part in typed)


@lru_cache(maxsize=16)
def _names(board: Board) -> Mapping[str, _Spellings]:
    names = {}
    for city in board.cities:
        words = _words(city.name)
        labels = ["".join(_words(label)) for label in (city.short, city.medium)]
        if len(words) > 1:
            labels.append("".join(word[0] for word in words))
        other = tuple(_SAME_WORD.get(word, word) for word in words)
        names[city.name] = _Spellings((words, other), tuple(filter(None, labels)))
    return names


def _words(text: str) -> Words:
    letters = unicodedata.normalize("NFKD", text[:MAX_QUERY]).casefold().translate(_LETTERS)
    bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
    spaced = (" " if unicodedata.category(char)[0] in "PZC" else char for char in bare)
    return tuple("".join(spaced).split())
