"""From the globe to a board, so that each city falls on its place."""

from cmath import rect
from collections.abc import Sequence
from math import cos, log, pi, radians, sin, sqrt

import numpy as np

_ANCHORS = 12


def flatten(place: complex, centre: complex) -> complex:
    """Lambert's azimuthal projection, in Earth radii, y downward. It has no seam at 180 degrees."""
    east, north, middle = (
        radians(place.real - centre.real),
        radians(place.imag),
        radians(centre.imag),
    )
    nearness = 1 + sin(middle) * sin(north) + cos(middle) * cos(north) * cos(east)
    up = cos(middle) * sin(north) - sin(middle) * cos(north) * cos(east)
    return complex(cos(north) * sin(east), -up) * sqrt(2 / max(nearness, 1e-9))


class Spline:
    """A thin-plate spline (Bookstein, 1989). A stiffer one misses its targets by more."""

    def __init__(
        self, sources: Sequence[complex], targets: Sequence[complex], stiffness: float
    ) -> None:
        self.centre = sum(sources) / len(sources)
        self.radius = max(abs(source - self.centre) for source in sources)
        known = [(source - self.centre) / self.radius for source in sources]
        # Anchors far out, where the best flat fit puts them, keep the margins from folding.
        fit = np.linalg.lstsq(np.array(list(map(_affine, known))), np.array(targets))[0]
        anchors = [rect(2.6, 2 * pi * index / _ANCHORS) for index in range(_ANCHORS)]
        wanted = [*targets, *(np.dot(_affine(anchor), fit) for anchor in anchors), 0, 0, 0]
        self._known = known + anchors
        size = len(self._known)
        rows = np.array([self._terms(at) for at in self._known])
        rows[:, :size] += stiffness * np.eye(size)
        balance = np.hstack([rows[:, size:].T, np.zeros((3, 3))])
        self._weights = np.linalg.solve(np.vstack([rows, balance]), np.array(wanted))

    def __call__(self, point: complex) -> complex:
        return complex(np.dot(self._terms((point - self.centre) / self.radius), self._weights))

    def _terms(self, at: complex) -> list[float]:
        distances = (abs(at - known) for known in self._known)
        return [*(r * r * log(r) if r else 0 for r in distances), *_affine(at)]


def _affine(at: complex) -> list[float]:
    return [1, at.real, at.imag]
