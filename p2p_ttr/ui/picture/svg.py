"""The pieces of the picture. Only the board is large, and it never changes during a game."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from engine.board import Board, Ticket
from maps.layout import district_signs
from maps.picture import (
    Bounds,
    Drawing,
    PlacedName,
    default_labels,
    drawing_for,
    place_names,
    text_width,
)
from maps.picture.names import LINE
from p2p_ttr.client.language import language
from p2p_ttr.store.home import cache_dir
from p2p_ttr.ui.picture import paths

STYLES = ("board-colours", "board-ground", "board-tracks", "board-trains", "board-cities")
"""The board's style sheets, in the order in which they apply."""

_TICKET_ASPECT = 1.5
_DISTRICT_COLOURS = 8
_FLAG_GAP = 28

_Texts = tuple[tuple[str, str], ...]  # each city, and what its label says


class _Lettering(NamedTuple):
    """A name is anchored at the side of its city, so a narrower face leaves no gap there."""

    name: PlacedName
    anchor: str
    lines: list[tuple[complex, str]]


def board_svg(board: Board, labels: Mapping[str, str] | None = None, title: str = "") -> Markup:
    """Ground, tracks, cities and names, with empty layers for trains, stations and marks.

    `labels` gives other text for any cities or countries, and `title` for the board.
    """
    return _board(board, _texts(board, labels), title, "whole")


def board_layers(board: Board, labels: Mapping[str, str], title: str) -> tuple[Markup, Markup]:
    """The same as two pictures of one size: the ground, and all that lies on it.

    The ground takes most of the time to paint, so a page keeps it apart from what changes.
    """
    texts = _texts(board, labels)
    return _board(board, texts, title, "ground"), _board(board, texts, title, "network")


def printable_svg(board: Board, labels: Mapping[str, str] | None = None, title: str = "") -> str:
    """The same picture as a file that needs nothing else. It is ASCII, so no shell spoils it."""
    svg = str(_board(board, _texts(board, labels), title, "file", lang=language().tag))
    return svg.encode("ascii", "xmlcharrefreplace").decode()


def signs_svg() -> Markup:
    """Shows nothing. A page holds it once, for the board and for `<use href="#sign-red">`."""
    return _render("signs")


def trains_svg(board: Board, route: int, seat: int, initial: str) -> Markup:
    """A claimed route, for the layer `trains`."""
    track = _drawing(board).plan.tracks[route]
    return _render("trains", route=route, track=track, seat=seat, initial=initial)


def station_svg(board: Board, city: str, seat: int, initial: str) -> Markup:
    """For the layer `stations`."""
    spot = _drawing(board).plan.cities[city]
    return _render("station", city=city, spot=spot, seat=seat, initial=initial)


def marker_svg(
    board: Board, city: str, text: str, *, done: bool = False, beside_station: bool = False
) -> Markup:
    """The letters of the tickets that name a city, for the layer `marks`."""
    width = max(25, text_width(text) * 15 + 8)
    spot = _drawing(board).plan.cities[city]
    if beside_station:
        spot += complex(width / 2 + 4, -17)
    return _render(
        "marker",
        city=next(place for place in board.cities if place.name == city),
        districts=_districts(board),
        spot=spot,
        text=text,
        width=width,
        done=done,
    )


def flag_svg(board: Board, site: int | str, text: str, kind: str, *, below: bool = False) -> Markup:
    """A word beside a route or a city, for the layer `marks`. It changes sides at the edge."""
    plan, half = _drawing(board).plan, complex(text_width(text) * 10 + 10, 16)
    if isinstance(site, str):
        spot, way = plan.cities[site], 1j
    else:
        arc = plan.tracks[site].arc
        spot, way = arc.at(0.5), arc.heading(0.5) * 1j
    way *= 1 if (way.imag > 0) == below else -1
    reach = _FLAG_GAP + abs(way.real) * half.real + abs(way.imag) * half.imag
    far, frame = spot + way * (reach + half.imag), plan.frame
    if not (frame.left < far.real < frame.right and frame.top < far.imag < frame.bottom):
        way = -way
    centre, tip = spot + way * reach, spot + way * _FLAG_GAP / 2
    return _render("flag", centre=centre, tip=tip, half=half, text=text, kind=kind)


def ticket_svg(board: Board, ticket: Ticket) -> Markup:
    """A small map, 3 wide to 2 high. Its land is that of the board on the same page."""
    key, plan, _ = _drawing(board)
    spots = {place: [plan.cities[it] for it in cities] for place, cities in board.places.items()}
    lines = []
    for place in dict.fromkeys(goal.a for goal in ticket.goals):
        # A country has several ends: all its lines start from the one that makes them shortest.
        goals = [spots[goal.b] for goal in ticket.goals if goal.a == place]
        fans = ([_nearest(start, ends) for ends in goals] for start in spots[place])
        lines += min(fans, key=lambda fan: sum(abs(a - b) for a, b in fan))
    height = max(plan.frame.height, plan.frame.width / _TICKET_ASPECT) * 1.12
    half = complex(_TICKET_ASPECT, 1) * height / 2
    frame = Bounds.around([plan.frame.centre - half, plan.frame.centre + half])
    ends = dict.fromkeys(end for line in lines for end in line)
    return _render("ticket", key=key, frame=frame, lines=lines, ends=ends)


@cache
def stylesheet() -> str:
    return "".join(_read(f"{name}.css") for name in STYLES)


def _texts(board: Board, labels: Mapping[str, str] | None) -> _Texts:
    defaults = default_labels(board).items()
    return tuple((city, (labels or {}).get(text, text)) for city, text in defaults)


@lru_cache(maxsize=16)
def _names(board: Board, texts: _Texts) -> Mapping[str, PlacedName]:
    return place_names(_drawing(board).plan, dict(texts))


@lru_cache(maxsize=16)
def _board(
    board: Board,
    texts: _Texts,
    title: str,
    part: Literal["whole", "ground", "network", "file"],
    lang: str = "",
) -> Markup:
    key, plan, ground = _drawing(board)
    names, standalone = _names(board, texts), part == "file"
    corners = (corner for name in names.values() for corner in name.box.grown(6).corners)
    return _render(
        "board",
        board=board,
        title=title or board.title,
        part=part,
        lang=lang,
        key=key,
        plan=plan,
        ground=ground,
        frame=Bounds.around([*plan.frame.corners, *corners]).grown(24 if standalone else 4),
        names={city: _lettering(name, plan.cities[city]) for city, name in names.items()},
        districts=_districts(board),
        style=Markup(stylesheet()) if standalone else "",
    )


def _nearest(start: complex, ends: list[complex]) -> tuple[complex, complex]:
    return start, min(ends, key=lambda end: abs(end - start))


def _districts(board: Board) -> dict[str, tuple[int, str]]:
    """The colour and the number of each."""
    signs = district_signs(board)
    return {name: (index % _DISTRICT_COLOURS, signs[name]) for index, name in enumerate(signs)}


def _lettering(name: PlacedName, city: complex) -> _Lettering:
    box = name.box
    anchor, x = "middle", box.centre.real
    if abs(city.real - x) > box.width / 4:
        anchor, x = ("start", box.left) if city.real < x else ("end", box.right)
    baselines = (box.top + (row * LINE + 0.84) * name.size for row in range(len(name.lines)))
    lines = [(complex(x, y), line) for y, line in zip(baselines, name.lines, strict=True)]
    return _Lettering(name, anchor, lines)


def _drawing(board: Board) -> Drawing:
    return drawing_for(board, cache_dir())


def _read(name: str) -> str:
    return (files("p2p_ttr.ui.picture") / name).read_text(encoding="utf-8")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FunctionLoader(lambda name: _one_line(_read(f"templates/{name}.svg"))),
        autoescape=True,
        undefined=StrictUndefined,
    )
    templates.filters |= {"n": paths.number, "xy": paths.point}
    templates.globals["paths"] = paths
    return templates


def _one_line(template: str) -> str:
    """Templates are indented for reading. A line that ends within a tag needs a space after it."""
    lines = (line.strip() for line in template.splitlines())
    return "".join(f"{line} " if line.endswith('"') else line for line in lines)


def _render(template: str, **values: object) -> Markup:
    return Markup(_templates().get_template(template).render(values))
