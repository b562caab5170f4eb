"""Find a board's plan and ground: among those that we ship, in the cache, or by making them."""

import json
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.board import Board
from maps.layout.cache import save_quietly
from maps.layout.labels import links
from maps.picture.ground import Ground, island
from maps.picture.plan import BoardPicture
from maps.picture.settling import make_plan
from maps.picture.shapes import Arc

_FORMAT = 1


class Drawing(NamedTuple):
    key: str  # its geometry
    plan: BoardPicture
    ground: Ground


class _File(msgspec.Struct):
    geometry: str
    cities: list[tuple[float, float]]  # in order of name
    rows: list[tuple[float, float, float, float, float]]  # in order of link
    ground: Ground


def geometry(board: Board) -> str:
    """The same for boards that can share a drawing, whatever their tickets, rules and colours."""
    cities = sorted((city.name, f"{city.x:.3f}", f"{city.y:.3f}") for city in board.cities)
    rows = [
        (*pair, sorted(route.length for route in routes))
        for pair, routes in sorted(links(board).items())
    ]
    described = json.dumps([_FORMAT, f"{board.aspect:.2f}", cities, rows])
    return sha256(described.encode()).hexdigest()[:20]


@lru_cache(maxsize=16)
def drawing_for(board: Board, cache: Path | None = None) -> Drawing:
    if shipped := shipped_drawing(board):
        return shipped
    path = cache and cache / f"picture-{geometry(board)}.json"
    with suppress(OSError):
        if path and (cached := decode(board, path.read_bytes())):
            return cached
    plan = make_plan(board)
    drawing = Drawing(geometry(board), plan, island(plan))
    if path:
        save_quietly(path, encode(drawing))
    return drawing


def shipped_drawing(board: Board) -> Drawing | None:
    wanted = geometry(board).encode()
    entries = (files("maps") / "pictures").iterdir()
    contents = (entry.read_bytes() for entry in entries if entry.name.endswith(".json"))
    return next((decode(board, data) for data in contents if wanted in data), None)


def encode(drawing: Drawing) -> str:
    key, plan, ground = drawing
    cities = [(spot.real, spot.imag) for _, spot in sorted(plan.cities.items())]
    rows = [(a.real, a.imag, b.real, b.imag, turn) for _, (a, b, turn) in sorted(plan.rows.items())]
    body = msgspec.to_builtins(_File(key, cities, rows, ground))
    fields = (f'  "{name}": {json.dumps(value)}' for name, value in body.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def decode(board: Board, data: bytes) -> Drawing | None:
    """None if the file is damaged, or is not for this board as it is now."""
    try:
        file = msgspec.json.decode(data, type=_File)
        names = sorted(city.name for city in board.cities)
        cities = {name: complex(*spot) for name, spot in zip(names, file.cities, strict=True)}
        rows = {
            pair: Arc(complex(x0, y0), complex(x1, y1), turn)
            for pair, (x0, y0, x1, y1, turn) in zip(sorted(links(board)), file.rows, strict=True)
        }
    except (ValueError, msgspec.DecodeError):
        return None
    if file.geometry != geometry(board):
        return None
    return Drawing(file.geometry, BoardPicture(board, cities, rows), file.ground)
