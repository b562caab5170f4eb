"""Shapes as the short strings that SVG attributes hold."""

from cmath import phase
from collections.abc import Iterable
from itertools import pairwise
from math import degrees

from maps.picture import Arc, Bounds, Car, TrackShape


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


def outlines(cars: Iterable[Car], width: float, shorter: float) -> str:
    """One path for all the cars, since a page pans more smoothly with few elements."""
    shapes = []
    for car in cars:
        corners = car.corners(width, shorter)
        steps = " ".join(point(b - a) for a, b in pairwise(corners))
        shapes.append(f"M{point(corners[0])}l{steps}z")
    return "".join(shapes).replace(" -", "-")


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
