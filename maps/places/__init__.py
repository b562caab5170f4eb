"""How cities are spelt on the printed boards, and what else they are called.

This is for showing and finding only, so it is no part of a map, its hash or a record. It goes by
a city's name alone, and so also serves old records and edited copies of a map.

Contains data from GeoNames (geonames.org), under CC BY 4.0.
"""

import csv
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class _Place(NamedTuple):
    printed: str = ""
    also: tuple[str, ...] = ()


def printed_name(name: str) -> str:
    return _places().get(name, _Place()).printed or name


def other_names(name: str) -> tuple[str, ...]:
    """English, local and former ones, and how those that have kanji are read."""
    return _places().get(name, _Place()).also


@cache
def _places() -> Mapping[str, _Place]:
    places: dict[str, _Place] = {}
    for file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".csv"):
            for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines()):
                known = places.get(row["name"], _Place())
                also = (*known.also, *filter(None, row["also"].split("|")))
                places[row["name"]] = _Place(row["printed"] or known.printed, also)
    return places
