"""Where cities and routes go on a grid of characters, and the search that decides it."""

from maps.layout.cache import AREAS, layout_for
from maps.layout.labels import badge_parts, badge_width, cells, city_labels, district_signs, links
from maps.layout.model import Box, Cell, Layout, Line, Plate

__all__ = [
    "AREAS",
    "Box",
    "Cell",
    "Layout",
    "Line",
    "Plate",
    "badge_parts",
    "badge_width",
    "cells",
    "city_labels",
    "district_signs",
    "layout_for",
    "links",
]
