"""Layouts as JSON files, each marked with the geometry that it was made for."""

import json
import re
from hashlib import sha256
from itertools import groupby, pairwise
from typing import Any

from engine.board import Board
from maps.layout.labels import badge_width, links, plate_widths
from maps.layout.model import Cell, Layout, Plate, RouteLine

_FORMAT = 1
_STEPS = {"E": (1, 0), "W": (-1, 0), "S": (0, 1), "N": (0, -1)}
_HEADINGS = {step: heading for heading, step in _STEPS.items()}


def geometry(board: Board) -> str:
    """The same for boards that can share a layout, whatever their tickets, rules and colours."""
    cities = sorted((city.name, f"{city.x:.3f}", f"{city.y:.3f}") for city in board.cities)
    badges = [(*pair, badge_width(tracks)) for pair, tracks in links(board).items()]
    return _digest([_FORMAT, f"{board.aspect:.2f}", cities, badges])


def encode(board: Board, layout: Layout) -> str:
    """A plate or a line on each row, so that a change reads well as a diff."""
    body: dict[str, Any] = {
        "geometry": geometry(board),
        "size": [layout.width, layout.height],
        "names": layout.names,
        "plates": [[plate.city, plate.x, plate.y, plate.width] for plate in layout.plates],
        "lines": [[ln.a, ln.b, ln.path[0], _headings(ln.path), ln.badge] for ln in layout.lines],
    }
    fields = []
    for key, value in (body | {"check": _digest(body)}).items():
        text = json.dumps(value)
        if key in ("plates", "lines"):
            rows = (f"\n    {json.dumps(row, ensure_ascii=False)}" for row in value)
            text = f"[{','.join(rows)}\n  ]"
        fields.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(fields) + "\n}\n"


def decode(board: Board, data: bytes) -> Layout | None:
    """None if the file is damaged, or is not for this board as it is now."""
    try:
        body = json.loads(data)
        if body.pop("check") != _digest(body) or body["geometry"] != geometry(board):
            return None
        plates = tuple(Plate(*plate) for plate in body["plates"])
        lines = tuple(
            RouteLine(a, b, _path(start, headings), (x, y))
            for a, b, start, headings, (x, y) in body["lines"]
        )
        width, height = body["size"]
        needed = plate_widths(board, body["names"])
        if any(plate.width < needed[plate.city] for plate in plates):
            return None
        return Layout(width, height, body["names"], plates, lines)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:20]


def _headings(path: tuple[Cell, ...]) -> str:
    steps = (_HEADINGS[x1 - x0, y1 - y0] for (x0, y0), (x1, y1) in pairwise(path))
    return " ".join(f"{heading}{len(list(same))}" for heading, same in groupby(steps))


def _path(start: Cell, headings: str) -> tuple[Cell, ...]:
    x, y = start
    path = [(x, y)]
    for heading, length in re.findall(r"([EWSN])(\d+)", headings):
        across, down = _STEPS[heading]
        for _ in range(int(length)):
            x, y = x + across, y + down
            path.append((x, y))
    return tuple(path)
