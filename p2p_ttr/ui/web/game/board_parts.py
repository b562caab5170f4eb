"""The small parts that are laid on the board, which itself is sent only once."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup, escape

from engine.board import City
from p2p_ttr.client.advice import Track
from p2p_ttr.client.guidance import route_note
from p2p_ttr.client.language import shown
from p2p_ttr.client.recent import lately_built
from p2p_ttr.client.tickets import TicketProgress
from p2p_ttr.ui.picture import marker_svg, station_svg, trains_svg
from p2p_ttr.ui.web.game.model import TableModel
from p2p_ttr.ui.web.screen import Parts

_trains = lru_cache(maxsize=1024)(trains_svg)
_marker = lru_cache(maxsize=256)(marker_svg)


@dataclass
class Marks:
    """By the class that the script gives them: the ids of routes, and the names of cities."""

    routes: dict[str, Collection[int]] = field(default_factory=dict)
    cities: dict[str, Collection[str]] = field(default_factory=dict)
    only_payable: bool = False  # the other free routes fade


def board_parts(model: TableModel, marks: Marks, *, by_owner: bool) -> Parts:
    board, state, initials = model.board, model.state, model.initials
    parts = {
        f"trains/{route}": _trains(board, route, seat, initials[seat])
        for route, seat in enumerate(state.owners)
        if seat is not None
    }
    for seat, player in enumerate(state.players):
        for place, city in enumerate(player.stations):
            parts[f"stations/{seat}-{place}"] = station_svg(board, city, seat, initials[seat])
    return parts | ticket_markers(model) | _classes(model, marks, by_owner) | _notes(model)


def ticket_markers(model: TableModel) -> Parts:
    """Tickets that are done leave the board. Those on offer go by the keys that tick them."""
    tickets = [(letter, each) for letter, each in model.tickets if not each.done]
    tickets += [(str(place + 1), each) for place, each in enumerate(model.advice.offered)]
    stations = {city for player in model.state.players for city in player.stations}
    parts = {}
    for place, city in enumerate(() if model.now.result else model.board.cities):
        if marks := [mark for mark, each in tickets if _marks(each, city)]:
            # A longer one would cover cars and names.
            text = "·".join(marks) if len(marks) < 3 else f"{marks[0]}+"
            beside = city.name in stations
            parts[f"marks/{place}"] = _marker(model.board, city.name, text, beside_station=beside)
    return parts


def _marks(progress: TicketProgress, city: City) -> bool:
    """Of a country's many borders, only the one on the cheapest way."""
    way = progress.way.routes if progress.way else ()
    on_way = not city.country or any(city.name in (route.a, route.b) for route in way)
    return on_way and city.name in progress.cities


def _classes(model: TableModel, marks: Marks, by_owner: bool) -> Parts:
    state, advice = model.state, model.advice
    turns = 0 if model.now.result else 1 if model.holdings else len(state.players)
    routes = {
        "closed": [r.id for r in model.board.routes if advice.track(r.id) is Track.CLOSED],
        "recent": lately_built(state, turns, model.me)[0],
        "selected": [state.tunnel.route] if state.tunnel else [],
        **marks.routes,
    }
    classes = {
        "routes": {name: sorted(ids) for name, ids in routes.items()},
        "cities": {name: sorted(cities) for name, cities in marks.cities.items()},
        "board": "by-owner" if by_owner else "by-price" if marks.only_payable else "",
    }
    text = json.dumps(classes, ensure_ascii=False, separators=(",", ":"))
    return {"board-classes": escape(text)}


def _notes(model: TableModel) -> Parts:
    """Routes that lack the same share a note, so a new card changes only a few."""
    routes, advice, names = defaultdict(list), model.advice, model.now.names
    for route in model.board.routes:
        routes[route_note(advice, route, names)].append(route.id)
    note = Markup('<p data-of="{}">{}</p>')
    return {
        f"route-notes/{ids[0]}": note.format(" ".join(map(str, ids)), shown(text))
        for text, ids in routes.items()
        if text
    }
