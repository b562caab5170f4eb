"""What plates and badges say, and so how many cells the search must leave for them."""

from collections.abc import Sequence
from typing import Literal

from engine.board import Board, City, Route
from maps.layout.model import Names
from maps.names import cells

_LONGEST = 24  # cells; a longer name gives way to its medium one
STATION_CELLS = 2  # the sign and its owner's initial

# One part of a badge: what it is, its text, and the tracks that it speaks for.
Part = tuple[Literal["length", "track", "sign"], str, tuple[Route, ...]]


def city_labels(board: Board, names: Names) -> dict[str, str]:
    return {city.name: _label(city, names) for city in board.cities}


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
        signs = bool(city.attraction) + len(districts.get(city.district, ""))
        if board.rules.stations:
            signs += STATION_CELLS + bool(city.country)
        elif city.country or names != "short" or not signs:
            signs += 1  # a closing bracket, or a blank
        widths[city.name] = 1 + cells(labels[city.name]) + signs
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
            parts.append(("sign", "^", alike))
        if wilds:
            parts.append(("sign", "~" * wilds if wilds < 3 else f"~{wilds}", alike))
        if any_cards:
            parts.append(("sign", "!", alike))
    return parts


def badge_width(tracks: Sequence[Route]) -> int:
    return sum(len(text) for _, text, _ in badge_parts(tracks))


def _label(city: City, names: Names) -> str:
    if names == "full" and cells(city.name) <= _LONGEST:
        return city.name
    return (city.short if names == "short" else "") or city.medium or city.name
