"""Where a drawn board's cities, cars, names and land go. See docs/pictures.md."""

from maps.picture.drawings import Drawing, drawing_for
from maps.picture.lettering import default_labels, text_width
from maps.picture.names import PlacedName, place_names
from maps.picture.plan import BoardPicture, Car, TrackShape
from maps.picture.shapes import Arc, Bounds

__all__ = [
    "Arc",
    "BoardPicture",
    "Bounds",
    "Car",
    "Drawing",
    "PlacedName",
    "TrackShape",
    "default_labels",
    "drawing_for",
    "place_names",
    "text_width",
]
