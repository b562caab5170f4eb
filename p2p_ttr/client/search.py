"""Cities and routes, found by parts of any of their names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from engine.board import Board, City, Route
from maps.names import name_words
from maps.places import other_names
from p2p_ttr.client.city_names import shown_names

MAX_QUERY = 200
_LONGEST_NAME = 40

# How well a text names a city; less is better.
_WHOLE, _LABEL, _START, _LATER_WORD, _INSIDE = 0, 1, 2, 4, 8
_NOT_SHOWN = 1  # added for a name that no board shows
# While Hangul is typed, the start of a syllable first stands at the end of the one before.
_AS_INITIAL = str.maketrans("ᆨᆫᆮᆯᆷᆸᆺᆼᆽᆾᆿᇀᇁᇂ", "ᄀᄂᄃᄅᄆᄇᄉᄋᄌᄎᄏᄐᄑᄒ")
# While kana are typed in Latin letters, those of the next one stand after the last.
_UNFINISHED_KANA = re.compile("(?<=[ぁ-ゖー])[a-zａ-ｚ]{1,3}$")
_SAME_WORD = {"saint": "st", "st": "saint", "sainte": "ste", "ste": "sainte", "street": "st"}
_JOINERS = ("to", "and", "from")

Words = tuple[str, ...]


class _Spellings(NamedTuple):
    spellings: tuple[Words, ...]  # the full name, and the same with "st" for "saint"
    labels: tuple[str, ...]  # the short and medium names, and the initials
    extra: int = 0  # added to the cost


def ranked_cities(board: Board, query: str) -> list[list[City]]:
    """Matches in groups that are equally good, the best first."""
    words = _typed_words(query)
    if not words:
        return [] if query.strip() else [list(board.cities)]
    costs = _costs(board, words)
    return [
        [city for city in board.cities if costs.get(city.name) == cost]
        for cost in sorted(set(costs.values()))
    ]


def ranked_routes(board: Board, query: str) -> list[list[Route]]:
    """Matches in groups that are equally good, the best first."""
    words = _typed_words(query)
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
        for cut in range(1, min(len(words[0]), _LONGEST_NAME)):
            yield (words[0][:cut],), (words[0][cut:],)


def _costs(board: Board, words: Words) -> dict[str, int]:
    typed, costs = _in_letters(words), {}
    for city, names in _names(board).items():
        found = [cost + name.extra for name in names if (cost := _cost(name, typed)) is not None]
        if found:
            costs[city] = min(found)
    return costs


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
def _names(board: Board) -> Mapping[str, list[_Spellings]]:
    names = {}
    for city in board.cities:
        own, *translated = shown_names(city.name)
        others = (*other_names(city.name), *other_names(city.country))
        names[city.name] = [
            _spellings(own, city.short, city.medium),
            *map(_spellings, translated),
            *(_spellings(name)._replace(labels=(), extra=_NOT_SHOWN) for name in others),
        ]
    return names


def _spellings(name: str, *shorter: str) -> _Spellings:
    words = _in_letters(_words(name))
    labels = ["".join(_in_letters(_words(label))) for label in shorter]
    if len(words) > 1:
        labels.append("".join(word[0] for word in words))
    syllables = (char for char in "".join(_words(name)) if "가" <= char <= "힣")
    labels.append("".join(unicodedata.normalize("NFD", char)[0] for char in syllables))
    other = tuple(_SAME_WORD.get(word, word) for word in words)
    return _Spellings(tuple(dict.fromkeys([words, other])), tuple(filter(None, labels)))


def _typed_words(query: str) -> Words:
    return _words(_UNFINISHED_KANA.sub("", query[:MAX_QUERY]))


def _words(text: str) -> Words:
    return name_words(text[:MAX_QUERY])


def _in_letters(words: Words) -> Words:
    """Hangul is taken apart, so that a syllable which is half typed matches."""
    return tuple("".join(map(_letters_of, word)) for word in words)


def _letters_of(char: str) -> str:
    if "가" <= char <= "힣":
        return unicodedata.normalize("NFD", char).translate(_AS_INITIAL)
    return char
