"""What plates and badges say, and so how many cells the search must leave for them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from engine.board import GREY, Board, City, Route
from maps.layout.model import Layout, Names
from maps.names import cells

_LONGEST = 24  # cells; a longer name gives way to its medium one
STATION_CELLS = 2  # the sign and its owner's initial

_Kind = Literal["length", "colour", "wilds", "sign"]
# One part of a badge: what it is, its text, and the tracks that it speaks for.
Part = tuple[_Kind, str, tuple[Route, ...]]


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


def line_tracks(board: Board, layout: Layout) -> list[tuple[Route, ...]]:
    """The tracks that each of a layout's lines stands for."""
    tracks_of, found = links(board), []
    for line in layout.lines:
        tracks, lines = tracks_of[line.a, line.b], layout.lines_between(line.a, line.b)
        found.append(tracks if len(lines) == 1 else (tracks[lines.index(line)],))
    return found


def badge_room(board: Board, layout: Layout) -> list[int]:
    """The cells kept for each line's badge. A double's first line has room for both tracks."""
    tracks_of = links(board)
    return [
        badge_width(tracks_of[line.a, line.b][line != layout.line(line.a, line.b) :])
        for line in layout.lines
    ]


def badge_parts(tracks: Sequence[Route]) -> list[Part]:
    """`3r`; `3` if grey; `2gb` or `2/2` for twins; `2g^/3o~` for twins that differ more."""
    parts: list[Part] = []
    for alike in _kinds(tracks):
        first, grey = alike[0], all(track.colour == GREY for track in alike)
        if parts:
            parts.append(("sign", "/", tuple(tracks)))
        if grey and len(alike) == 2 and first.length < 10:
            parts += [("length", str(first.length), (first,)), ("sign", "/", alike)]
            parts.append(("length", str(first.length), alike[1:]))
        else:
            parts.append(("length", str(first.length), alike))
            if len(alike) > 1 or not grey:
                parts += [("colour", "?", (track,)) for track in alike]
        parts += [(kind, text, alike) for kind, text in _signs(first)]
    return parts


def badge_width(tracks: Sequence[Route]) -> int:
    """The most that a badge takes, whatever the tracks' colours and owners."""
    kinds = _kinds(tracks)
    texts = (
        str(alike[0].length) + "".join(text for _, text in _signs(alike[0])) for alike in kinds
    )
    return len("/".join(texts)) + len(tracks)


def _kinds(tracks: Sequence[Route]) -> list[tuple[Route, ...]]:
    """Tracks that differ only in colour go together."""
    kinds: dict[tuple[int, bool, int, bool], tuple[Route, ...]] = {}
    for track in tracks:
        kind = track.length, track.tunnel, track.wilds, bool(track.any_cards)
        kinds[kind] = (*kinds.get(kind, ()), track)
    return list(kinds.values())


def _signs(track: Route) -> Iterator[tuple[_Kind, str]]:
    if track.tunnel:
        yield "sign", "^"
    if track.wilds:
        yield "wilds", "~" * track.wilds if track.wilds < 3 else f"~{track.wilds}"
    if track.any_cards:
        yield "sign", "!"


def _label(city: City, names: Names) -> str:
    if names == "full" and cells(city.name) <= _LONGEST:
        return city.name
    return (city.short if names == "short" else "") or city.medium or city.name
