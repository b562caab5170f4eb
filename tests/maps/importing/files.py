"""A small board in the shapes that fans keep theirs in."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from maps import MapError
from maps.decoding import GivenFile
from maps.loading import map_from_files

ROUTES = [
    ("Hill", "Ford", 2, "red"),
    ("Hill", "Ford", 2, "black"),
    ("Ford", "Port Ann", 3, "grey"),
    ("Port Ann", "Zürn", 1, "blue"),
    ("Zürn", "Hill", 4, "green"),
]
TICKETS = [("Hill", "Port Ann", 5), ("Ford", "Zürn", 4), ("Hill", "Zürn", 7), ("Ford", "Hill", 2)]
SPOTS = {"Hill": (100, 50), "Ford": (20, 300), "Port Ann": (420, 310), "Zürn": (400, 90)}


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


CSV = table([("From", "To", "Length", "Colour"), *ROUTES])


def imported(*unnamed, **named):
    """A file is text, bytes, or what goes into JSON."""
    files = {**{f"{number}": each for number, each in enumerate(unnamed)}, **named}
    return map_from_files([GivenFile(name, _bytes(each)) for name, each in files.items()])


def _bytes(content):
    if isinstance(content, list | dict):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def refusal_of(*unnamed, **named):
    with pytest.raises(MapError) as caught:
        imported(*unnamed, **named)
    return str(caught.value)


def routes_of(game_map):
    return [(route.a, route.b, route.length, route.colour) for route in game_map.board.routes]


def tickets_of(game_map):
    return [(goal.a, goal.b, goal.points) for t in game_map.board.tickets for goal in t.goals]


def said(game_map):
    return "\n".join(game_map.assumed)


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def with_sheet_xml(data, change):
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, change(xml) if name.endswith("sheet1.xml") else xml)
    return changed.getvalue()
