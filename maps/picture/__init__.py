"""Where a drawn board's cities, cars, names and land go. See docs/pictures.md."""

from maps.picture.drawings import Drawing, drawing_for
from maps.picture.lettering import default_labels, text_width
from maps.picture.names import Name, place_names
from maps.picture.plan import Car, Plan, Track
from maps.picture.shapes import Arc, Box

__all__ = [
    "Arc",
    "Box",
    "Car",
    "Drawing",
    "Name",
    "Plan",
    "Track",
    "default_labels",
    "drawing_for",
    "place_names",
    "text_width",
]
