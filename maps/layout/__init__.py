"""Where cities and routes go on a grid of characters, and the search that decides it."""

from maps.layout.cache import AREAS, layout_for
from maps.layout.labels import badge_parts, badge_room, city_labels, district_signs, line_tracks
from maps.layout.model import Cell, CellRect, Layout, Plate, RouteLine
from maps.layout.widening import widened

__all__ = [
    "AREAS",
    "Cell",
    "CellRect",
    "Layout",
    "Plate",
    "RouteLine",
    "badge_parts",
    "badge_room",
    "city_labels",
    "district_signs",
    "layout_for",
    "line_tracks",
    "widened",
]
