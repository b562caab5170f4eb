"""What plates and badges say, and so how many cells the search must leave for them."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Literal

from wcwidth import wcswidth

from engine.board import Board, City, Route
from maps.layout.model import Names

LONGEST: dict[Names, int] = {"full": 24, "medium": 10, "short": 3}
STATION_CELLS = 2  # the sign and its owner's initial

# One part of a badge: what it is, its text, and the tracks that it speaks for.
Part = tuple[Literal["length", "track", "tunnel", "sign"], str, tuple[Route, ...]]


def cells(text: str) -> int:
    return max(0, int(wcswidth(text)))


def city_labels(board: Board, names: Names) -> dict[str, str]:
    """A different label for each city."""
    labels: dict[str, str] = {}
    taken: set[str] = set()
    for city in sorted(board.cities, key=lambda city: (not _given(city, names), city.name)):
        label = next(text for text in _candidates(city, names) if text and text not in taken)
        labels[city.name] = label
        taken.add(label)
    return labels


def district_signs(board: Board) -> dict[str, str]:
    """Districts that are numbered keep their numbers; others are numbered in order."""
    districts = sorted({city.district for city in board.cities if city.district})
    if all(name.isascii() and name.isdigit() and len(name) < 3 for name in districts):
        return {name: name for name in districts}
    return {name: str(number) for number, name in enumerate(districts, 1)}


def plate_widths(board: Board, names: Names) -> dict[str, int]:
    """Each plate has a cell for a ticket's mark, the label, and the signs that follow it."""
    labels, districts = city_labels(board, names), district_signs(board)
    widths = {}
    for city in board.cities:
        signs = bool(city.attraction) + len(districts.get(city.district, "")) + bool(city.country)
        signs += STATION_CELLS if board.rules.stations else 0
        widths[city.name] = 1 + cells(labels[city.name]) + max(1, signs)
    return widths


def links(board: Board) -> dict[tuple[str, str], tuple[Route, ...]]:
    """The tracks between each pair of cities."""
    found: dict[tuple[str, str], tuple[Route, ...]] = {}
    for route in board.routes:
        pair = min(route.a, route.b), max(route.a, route.b)
        found[pair] = (*found.get(pair, ()), route)
    return dict(sorted(found.items()))


def badge_parts(tracks: Sequence[Route]) -> list[Part]:
    """`2gb` for twins that differ only in colour, and `2g^/3o~` for those that differ more."""
    kinds: dict[tuple[int, bool, int, bool], tuple[Route, ...]] = {}
    for track in tracks:
        kind = track.length, track.tunnel, track.wilds, bool(track.any_cards)
        kinds[kind] = (*kinds.get(kind, ()), track)
    parts: list[Part] = []
    for (length, tunnel, wilds, any_cards), alike in kinds.items():
        if parts:
            parts.append(("sign", "/", tuple(tracks)))
        parts.append(("length", str(length), alike))
        parts += [("track", "?", (track,)) for track in alike]
        if tunnel:
            parts.append(("tunnel", "^", alike))
        if wilds:
            parts.append(("sign", "~" * wilds if wilds < 3 else f"~{wilds}", alike))
        if any_cards:
            parts.append(("sign", "!", alike))
    return parts


def badge_width(tracks: Sequence[Route]) -> int:
    return sum(len(text) for _, text, _ in badge_parts(tracks))


def _given(city: City, names: Names) -> str:
    return {"full": city.name, "medium": city.medium, "short": city.short}[names]


def _candidates(city: City, names: Names) -> Iterator[str]:
    yield _cut(_given(city, names), LONGEST["full"])
    room = LONGEST[names] if city.name.isascii() else max(4, LONGEST[names])
    yield _cut(city.name, room)
    stem = _cut(city.name, room - 1)
    yield from (stem + letter for letter in reversed(city.name) if letter.isalnum())
    yield from (f"{stem}{number}" for number in count(2))


def _cut(text: str, room: int) -> str:
    text = "".join(filter(str.isprintable, text[: room * 4]))
    while cells(text) > room:
        text = text[:-1]
    return text.strip()
