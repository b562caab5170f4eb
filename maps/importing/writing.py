"""Writes the lines of a map file."""

import json
from collections.abc import Mapping, Sequence

from engine.board import Board
from maps import limits
from maps.importing.entries import CityEntry, RouteEntry, TicketEntry
from maps.importing.tables import Findings, Origin
from maps.positions import placed

Line = tuple[str, Origin | None]  # of the map's text, with the row that it comes from


def map_lines(
    title: str,
    cities: Sequence[CityEntry],
    routes: Sequence[RouteEntry],
    tickets: Sequence[TicketEntry],
    findings: Findings,
) -> list[Line]:
    degrees = any(city.degrees for city in cities)
    places = placed(
        [city.name for city in cities],
        ((route.a, route.b, route.length) for route in routes),
        {city.name: city.spot for city in cities if city.spot and city.degrees == degrees},
        degrees=degrees,
    )
    findings.assumed += places.assumed
    # The first release reads format 1, but no longer names.
    version = 1 if all(len(city.name) <= limits.NAME for city in cities) else 2
    aspect = places.aspect or Board.aspect
    head = [
        f"format = {version}",
        f"title = {_toml_value(title)}",
        f"aspect = {aspect}",
        "",
        "cities = [",
    ]
    lines: list[Line] = [(line, None) for line in head]
    for city in cities:
        x, y = (round(part, 3) for part in places.spots[city.name])
        lines.append((_entry_line({"name": city.name, "x": x, "y": y}), city.origin))
    lines += [("]", None), ("routes = [", None)]
    for route in routes:
        ends = {"from": route.a, "to": route.b, "length": route.length, "colour": route.colour}
        kind = {"tunnel": route.tunnel, "wilds": route.wilds or None}
        lines.append((_entry_line({**ends, **kind}), route.origin))
    lines += [("]", None), ("tickets = [", None)]
    return [*lines, *((ticket_line(ticket), ticket.origin) for ticket in tickets), ("]", None)]


def _toml_value(value: object) -> str:
    """JSON writes strings, numbers and flags as TOML does."""
    if isinstance(value, str):  # whatever no name may hold is spelled out, for the check to refuse
        plain = json.dumps(value, ensure_ascii=False)
        return "".join(c if c.isprintable() else _escaped(ord(c)) for c in plain)
    return json.dumps(value)


def _escaped(code: int) -> str:
    return f"\\U{0 if 0xD800 <= code <= 0xDFFF else code:08x}"


def _entry_line(values: Mapping[str, object]) -> str:
    """Leaves out what is false or None."""
    pairs = (
        f"{k} = {_toml_value(v)}" for k, v in values.items() if v is not None and v is not False
    )
    return f"  {{ {', '.join(pairs)} }},"


def ticket_line(ticket: TicketEntry) -> str:
    return _entry_line(
        {"from": ticket.a, "to": ticket.b, "points": ticket.points, "long": ticket.long}
    )


def rule_lines(rules: Mapping[str, int]) -> list[str]:
    return ["", "[rules]", *(f"{key} = {value}" for key, value in rules.items())]
