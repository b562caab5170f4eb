"""Boards and their editions as TOML files, and the loader that checks them."""

from maps.faults import Fault, MapError
from maps.loading import DEFAULT_MAP, built_in_maps, load_map
from maps.parse import GameMap, parse_map

__all__ = [
    "DEFAULT_MAP",
    "Fault",
    "GameMap",
    "MapError",
    "built_in_maps",
    "load_map",
    "parse_map",
]
