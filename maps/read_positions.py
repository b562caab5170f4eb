"""The positions that a map gives its cities, in whichever unit most of them use."""

from collections.abc import Mapping

from engine.board import City
from engine.phrases import phrase
from maps.arranging import Spot
from maps.fields import Section
from maps.positions import FARTHEST

_EAST = ("lon", "lng", "long", "longitude")
_NORTH = ("lat", "latitude")
POSITION_KEYS = ("x", "y", *_NORTH, *_EAST)


def read_positions(cities: Mapping[City, Section]) -> tuple[dict[str, Spot], bool]:
    """The spot of each city that has one, and whether they are in degrees."""
    flat = {city.name: at for city, at in cities.items() if "x" in at or "y" in at}
    globe = {
        city.name: at for city, at in cities.items() if any(key in at for key in _EAST + _NORTH)
    }
    degrees = len(globe) > len(flat)
    for table in (flat if degrees else globe).values():
        table.fault(
            None,
            phrase("The map gives positions both as x and y, and as lat and lon."),
            phrase("Use one pair for every city."),
        )
    if degrees:
        return {
            name: (_degrees(at, _EAST, 360), _degrees(at, _NORTH, 90)) for name, at in globe.items()
        }, True
    # One stray number among fractions is a slip, and no reason to squeeze the rest into a corner.
    pixels = 2 * sum(map(_is_beyond_fractions, flat.values())) > len(flat)
    low, high = (-FARTHEST, FARTHEST) if pixels else (0, 1)
    return {
        name: (at.number("x", low, high), at.number("y", low, high)) for name, at in flat.items()
    }, False


def _degrees(table: Section, spellings: tuple[str, ...], most: int) -> float:
    key, *others = [key for key in spellings if key in table] or spellings[:1]
    for other in others:
        table.fault(other, phrase("{name} is given twice.", name=f'"{key}"'), phrase("Keep one."))
    return table.number(key, -most, most)


def _is_beyond_fractions(table: Section) -> bool:
    values = table.unquoted("x"), table.unquoted("y")
    return any(isinstance(value, int | float) and not 0 <= value <= 1 for value in values)
