"""The .map files of Kiryushin-Andrey/TicketToRide.

Hill; 50.1; 8.2     a city, with any other names before its latitude and longitude
|| Ford; 2          a route from it: one bar for each track, the far city and the length
"""

import re

from engine.phrases import phrase
from maps import limits
from maps.importing.tables import Findings, Origin, Table, make_row, too_many_rows

_ONLY_DRAWN = ("map-center", "map-zoom")


def read_bars(file: str, text: str, findings: Findings) -> list[Table]:
    cities = Table(file, "", [], ["name", "lat", "lon"])
    routes = Table(file, "", [], ["from", "to", "length", "tracks"])
    lines = text.rstrip().split("\n")
    if len(lines) > limits.TABLE_ROWS:
        raise too_many_rows()
    city = ""
    for number, line in enumerate(map(str.strip, lines), 1):
        origin, bars = Origin(routes, number), len(line) - len(line.lstrip("|"))
        cells = line[bars:].rstrip("; ").split(";")
        if not line or line.startswith(("--", "#", *_ONLY_DRAWN)):
            continue
        if re.fullmatch(r"[a-z-]+:[^;]*", line):
            findings.assume(phrase("This setting was left out."), origin)
        elif bars and city and len(cells) == 2:
            far, length = map(str.strip, cells)
            # Most such files were made from real railways by a program, and some have these flaws.
            if far == city.strip():
                findings.assume(phrase("A route from a city to itself was left out."), origin)
                continue
            if length == "0":
                findings.assume(phrase("A length of 0 was read as 1."), origin)
            routes.rows.append(make_row(number, [city, far, 1 if length == "0" else length, bars]))
        elif not bars and len(cells) >= 3:
            city = cells[0]
            cities.rows.append(make_row(number, [city, *cells[-2:]]))
        else:
            findings.fault(
                origin,
                phrase("This is neither a city nor a route under one."),
                phrase("Write a city as `Hill; 50.1; 8.2`, and each of its routes as `| Ford; 2`."),
            )
    return [routes, cities]
