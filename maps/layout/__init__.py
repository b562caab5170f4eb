"""Where cities and routes go on a grid of characters, and the search that decides it."""

from maps.layout.cache import AREAS, layout_for
from maps.layout.labels import badge_parts, badge_width, city_labels, district_signs, links
from maps.layout.model import Cell, CellRect, Layout, Plate, RouteLine

__all__ = [
    "AREAS",
    "Cell",
    "CellRect",
    "Layout",
    "Plate",
    "RouteLine",
    "badge_parts",
    "badge_width",
    "city_labels",
    "district_signs",
    "layout_for",
    "links",
]
