"""The curve's shapes, in hundredths of the plot's width and height."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2p_ttr.review.story.chances import Chances
from p2p_ttr.ui.picture.paths import point

_LABELS_APART = 4.0


@dataclass(frozen=True, slots=True)
class Plot:
    chances: Chances
    last: int

    def at(self, seat: int, moment: int) -> complex:
        return self._spot(moment, self.chances.plotted(seat, moment)[1])

    def line(self, seat: int) -> str:
        return _path(self.at(seat, moment) for moment in self._moments)

    def band(self, seat: int) -> str:
        edges = [(moment, self.chances.plotted(seat, moment)) for moment in self._moments]
        top = [self._spot(moment, high) for moment, (_, _, high) in edges]
        foot = [self._spot(moment, low) for moment, (low, _, _) in reversed(edges)]
        return _path([*top, *foot]) + "z"

    def label(self, seat: int, taken: Iterable[complex]) -> complex:
        """On the seat's line, where it is furthest from the others and clear of any mark."""
        rivals = [other for other in range(len(self.chances.names)) if other != seat]
        marks = list(taken)

        def room(moment: int) -> tuple[bool, float]:
            here = self.at(seat, moment)
            inside = 5 < here.real < 90
            clear = all(abs(here.real - mark.real) > _LABELS_APART for mark in marks)
            return inside and clear, min(abs(here - self.at(other, moment)) for other in rivals)

        return self.at(seat, max(self._moments, key=room))

    @property
    def _moments(self) -> list[int]:
        return [0, *(each.moment for each in self.chances.points)]

    def _spot(self, moment: int, chance: float) -> complex:
        return complex(moment / self.last, 1 - chance) * 100


def _path(spots: Iterable[complex]) -> str:
    return "M" + "L".join(map(point, spots))
