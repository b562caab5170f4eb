"""Finds the tables in JSON: lists of entries, and objects that are keyed by a city or an id."""

import json
import re
from collections.abc import Iterator

from engine.phrases import phrase
from maps import limits
from maps.faults import printable, quoted, refusal
from maps.importing.tables import (
    Table,
    cell_text,
    make_row,
    too_many_columns,
    too_many_rows,
    too_many_tables,
)
from maps.importing.words import column_role, table_role

_Entry = dict[str, object]
_STRING = r'("(?:[^"\\]|\\.?)*+"?)'
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[\[\]{{}}]", re.DOTALL)
# What people add to JSON: comments, and a comma after the last entry.
_EXTRAS = r"//[^\n]*+", r",(?=\s*+[\]}])"
_NEXT_VALUE = re.compile(r"[^\s,]")
_NESTING = 2 * limits.NESTING


def read_json(file: str, text: str) -> tuple[list[Table], str]:
    """The tables, and the title if there is one."""
    top = _loaded(text)
    tables: list[Table] = []
    rows = 0
    for name, entries in _lists("", top):
        rows += len(entries)
        if rows > limits.TABLE_ROWS:
            raise too_many_rows()
        if len(tables) == limits.TABLES:
            raise too_many_tables()
        tables.append(_table(file, name, entries))
    titles = [top.get(key) for key in ("title", "name")] if isinstance(top, dict) else []
    return tables, next((cell_text(title) for title in titles if isinstance(title, str)), "")


def _loaded(text: str) -> object:
    for extra in _EXTRAS:
        text = re.sub(f"{_STRING}|{extra}", lambda match: match[1] or "", text, flags=re.DOTALL)
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > _NESTING:
            problem = phrase("The file is nested more than {most} deep.", most=_NESTING)
            raise refusal(problem, phrase("Look for a bracket that is never closed."))
    # Numbers stay text, as in every other kind of file.
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
    )
    values, place = [], 0
    try:
        while start := _NEXT_VALUE.search(text, place):  # JSON Lines has several
            value, place = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        problem = phrase(
            "The file is not valid JSON at column {column} ({why}).",
            column=error.colno,
            why=printable(error.msg),
        )
        advice = phrase("Check the quotes, commas and brackets on this line and the one before.")
        raise refusal(problem, advice, error.lineno) from None
    return values[0] if len(values) == 1 and not _is_route(values[0]) else values


def _object(pairs: list[tuple[str, object]]) -> _Entry:
    entry: _Entry = {}
    for key, value in pairs:
        if entry.setdefault(key, value) != value:
            raise refusal(phrase("{name} is given twice.", name=quoted(key)), phrase("Keep one."))
    return entry


def _is_route(value: object) -> bool:
    return isinstance(value, dict) and {"from", "to"} <= set(map(column_role, value))


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list)


def _lists(name: str, value: object) -> Iterator[tuple[str, list[object]]]:
    """Each run of like entries, with the key that it stands under."""
    if isinstance(value, list):
        if value and table_role(name) == "cities" and not any(map(_is_nested, value)):
            yield name, [{"name": city} for city in value]
        elif any(map(_is_nested, value)):
            yield from _with_neighbours(name, value)
    elif isinstance(value, dict) and value:
        if _is_keyed(name, value):
            yield from _with_neighbours(name, [_keyed(key, inner) for key, inner in value.items()])
        else:
            for key, inner in value.items():
                yield from _lists(key, inner)


def _is_keyed(name: str, value: _Entry) -> bool:
    """Whether its keys are cities or ids, and not the parts of the file."""
    # A city may be called Tracks End, so only a whole key counts here.
    if not all(map(_is_nested, value.values())) or any(table_role(k, whole=True) for k in value):
        return False
    first, *others = value.values()
    if table_role(name) or all(isinstance(inner, list) for inner in value.values()):
        return True
    if not (others and isinstance(first, dict) and all(isinstance(o, dict) for o in others)):
        return False
    keys = [set(inner) for inner in value.values() if isinstance(inner, dict)]
    return bool(set.intersection(*keys)) or any(not inner.isdisjoint(value) for inner in keys)


def _keyed(key: str, value: object) -> object:
    """One of `"Hill": [3, 4]`, `"7": {"name": "Hill"}` and `"Hill": {"Ford": 2}`."""
    if isinstance(value, list):
        return {"name": key, "routes": value} if any(map(_is_nested, value)) else [key, *value]
    assert isinstance(value, dict)
    roles = set(map(column_role, value)) | {table_role(inner, whole=True) for inner in value}
    if roles <= {None}:
        return {"name": key, "routes": value}
    return {"id" if roles & {"name", "from"} else "name": key, **value}


def _with_neighbours(name: str, entries: list[object]) -> Iterator[tuple[str, list[object]]]:
    """The entries, and the routes that cities among them list as their own."""
    routes: list[object] = []
    for entry in entries:
        if not isinstance(entry, dict):
            continue
        city = next((entry[key] for key in entry if column_role(key) == "name"), None)
        for key in [key for key in entry if city and table_role(key, whole=True) == "routes"]:
            routes += (_route_from(city, far) for far in _neighbours(entry.pop(key)))
    if routes:
        yield "routes", routes
    if not routes or any(isinstance(entry, dict) and len(entry) > 1 for entry in entries):
        yield ("cities" if routes else name), entries


def _neighbours(listed: object) -> Iterator[object]:
    if isinstance(listed, list):
        yield from listed
    elif isinstance(listed, dict):
        for city, route in listed.items():
            for track in (
                route if isinstance(route, list) and all(map(_is_nested, route)) else [route]
            ):
                if isinstance(track, dict):
                    yield {"to": city, **track}
                else:
                    yield [city, *track] if isinstance(track, list) else [city, track]


def _route_from(city: object, far: object) -> object:
    if not isinstance(far, dict):
        return [city, *far] if isinstance(far, list) else [city, far]
    if _is_route(far):
        return far
    return {"from": city, **{"to" if column_role(k) == "name" else k: v for k, v in far.items()}}


def _table(file: str, name: str, entries: list[object]) -> Table:
    if not any(isinstance(entry, dict) for entry in entries):
        rows = (make_row(n, _values(entry)) for n, entry in enumerate(entries, 1))
        return Table(file, name, list(rows), listed=True)
    flat = [dict(_cells("", entry)) for entry in entries]
    headings = list(dict.fromkeys(key for entry in flat for key in entry))
    if len(headings) > limits.TABLE_COLUMNS:
        raise too_many_columns()
    rows = (make_row(n, map(entry.get, headings)) for n, entry in enumerate(flat, 1))
    return Table(file, name, list(rows), headings, listed=True)


def _values(entry: object) -> list[object]:
    return [value for _, value in _cells("", entry)]


def _cells(key: str, value: object) -> Iterator[tuple[str, object]]:
    """What is nested gets columns of its own: `"ends": [a, b]` gives "ends 1" and "ends 2"."""
    role = column_role(key)
    if isinstance(value, dict):
        names = [inner for name, inner in value.items() if column_role(name) == "name"]
        if role in ("from", "to") and names:
            yield from _cells(key, names[0])
        else:
            for name, inner in value.items():
                yield from _cells(name, inner)
    elif not isinstance(value, list):
        yield key, value
    elif role in ("length", "tracks") and all(isinstance(item, dict) for item in value):
        if role == "length":  # each space, or each track, is an entry
            yield key, len(value)
        else:
            for number, track in enumerate(value, 1):
                yield from ((f"{name} {number}", cell) for name, cell in _cells("", track))
    elif len(value) == 1 and isinstance(value[0], dict):
        yield from _cells(key, value[0])
    elif not key or not any(map(_is_nested, value)):
        for number, item in enumerate(value, 1):
            yield from _cells(f"{key} {number}", item)
