"""Shapes as the short strings that SVG attributes hold."""

from cmath import phase
from collections.abc import Iterable
from itertools import pairwise
from math import degrees

from maps.picture import Arc, Bounds, Car, TrackShape

# The sign of each card colour, round the point where the pen is.
SIGNS = {
    "red": "m0 4.8c-8.6-5.8-3.4-12.2 0-7.3c3.4-4.9 8.6 1.5 0 7.3z",
    "orange": "m0-5l5.3 9.2h-10.6z",
    "yellow": "m0-5.5l1.6 3.7 4 .4-3 2.6.9 3.9-3.5-2-3.5 2 .9-3.9-3-2.6 4-.4z",
    "green": "m-1.7-4.8h3.4v3.1h3.1v3.4h-3.1v3.1h-3.4v-3.1h-3.1v-3.4h3.1z",
    "blue": "m0-5.6c1.4 2.4 3.9 4.5 3.9 7a3.9 3.9 0 0 1-7.8 0c0-2.5 2.5-4.6 3.9-7z",
    "pink": "m0-5.5l4.7 5.5-4.7 5.5-4.7-5.5z",
    "white": (
        "m0-4.7a4.7 4.7 0 0 1 0 9.4a4.7 4.7 0 0 1 0-9.4zm0 2.2a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5z"
    ),
    "black": "m1.2-4.9a4.9 4.9 0 1 0 3.8 7.2a4.2 4.2 0 0 1-3.8-7.2z",
}


def number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def point(at: complex) -> str:
    return f"{number(at.real)} {number(at.imag)}"


def view_box(box: Bounds) -> str:
    return f"{box.left:.0f} {box.top:.0f} {box.width:.0f} {box.height:.0f}"


def border(box: Bounds) -> str:
    return f"M{box.left:.0f} {box.top:.0f}H{box.right:.0f}V{box.bottom:.0f}H{box.left:.0f}z"


def tilt(car: Car) -> int:
    """In degrees, and never upside down."""
    return round((degrees(phase(car.heading)) + 90) % 180 - 90)


def along(arc: Arc) -> str:
    return f"M{point(arc.start)}{_arc_to(arc)}"


def rail(track: TrackShape) -> str:
    """From one city, under the cars, to the other."""
    arc, (a, b) = track.arc, track.cities
    leaving = arc.start - arc.heading(0) * abs(arc.start - a) / 2
    arriving = arc.end + arc.heading(1) * abs(arc.end - b) / 2
    first = f"M{point(a)}Q{point(leaving)} {point(arc.start)}"
    return f"{first}{_arc_to(arc)}Q{point(arriving)} {point(b)}"


def outlines(cars: Iterable[Car], width: float, shorter: float, lower: float = 0) -> str:
    """One path for all the cars, since a page pans more smoothly with few elements."""
    shapes = []
    for car in cars:
        corners = car.corners(width, shorter)
        steps = " ".join(point(b - a) for a, b in pairwise(corners))
        shapes.append(f"M{point(corners[0] + lower * 1j)}l{steps}z")
    return "".join(shapes).replace(" -", "-")


def signs(cars: Iterable[Car], colour: str) -> str:
    return "".join(f"M{point(car.centre)}{SIGNS[colour]}" for car in cars)


def axes(cars: Iterable[Car], share: float) -> str:
    """A line down the middle of each, for this share of its length."""
    steps = ((car.centre, car.heading * car.length * share) for car in cars)
    return "".join(f"M{point(centre - step / 2)}l{point(step)}" for centre, step in steps)


def windows(car: Car) -> str:
    """One on each side of the owner's initial."""
    spots = (car.centre + car.heading * side * (car.length / 4 + 2.5) for side in (-1, 1))
    return "".join(f"M{point(at - car.heading * 2.5)}l{point(car.heading * 5)}" for at in spots)


def _arc_to(arc: Arc) -> str:
    if abs(arc.turn) < 0.01:
        return f"L{point(arc.end)}"
    radius = number(arc.length / abs(arc.turn))
    return (
        f"A{radius} {radius} 0 {abs(degrees(arc.turn)) > 180:d} {arc.turn > 0:d} {point(arc.end)}"
    )
