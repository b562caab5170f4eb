"""The curve of the players' chances, for those who can't see it and those who plot it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.phrases import phrase, series
from p2p_ttr.review.model import CurvePoint

BAND_ERRORS = 2  # standard errors, on each side of a line
_NEARLY = {"0%": "<1%", "100%": ">99%"}
_TOLD = 8  # points of the curve, in words


@dataclass(frozen=True, slots=True)
class Chances:
    points: Sequence[CurvePoint]
    names: Sequence[str]
    deal_number: int

    def plotted(self, seat: int, moment: float) -> tuple[float, float, float]:
        """The foot of the band, the line and the band's top, straight between two estimates."""
        place = bisect_right(self.points, moment, key=lambda point: point.moment)
        a, b = self.points[max(0, place - 1)], self.points[min(place, len(self.points) - 1)]
        share = (moment - a.moment) / (b.moment - a.moment) if b.moment > a.moment else 0.0
        chance = a.chances[seat] + share * (b.chances[seat] - a.chances[seat])
        spread = BAND_ERRORS * (a.errors[seat] + share * (b.errors[seat] - a.errors[seat]))
        return max(0.0, chance - spread), chance, min(1.0, chance + spread)

    def percent(self, seat: int, moment: int) -> str:
        """As it is plotted. Only the result is certain."""
        text = f"{self.plotted(seat, moment)[1]:.0%}"
        return text if moment >= self.points[-1].moment else _NEARLY.get(text, text)

    def text_at(self, moment: int) -> str:
        return series(
            phrase("{name} {score}", name=name, score=self.percent(seat, moment))
            for seat, name in enumerate(self.names)
        )

    @property
    def summary(self) -> str:
        best = _favourite(self.points[-1])
        if best is None:
            return phrase("The win was shared.")
        lead = [*takewhile(lambda point: _favourite(point) == best, reversed(self.points))]
        name, move = self.names[best], self.deal_number + lead[-1].moment
        if len(lead) == len(self.points):
            return phrase("{name} was the favourite from the first turn.", name=name)
        if len(lead) == 1:
            return phrase("{name} came out ahead only at the very end.", name=name)
        return phrase("{name} was the favourite from move {move} on.", name=name, move=move)

    @property
    def doubt(self) -> str:
        errors = [error for point in self.points[:-1] for error in point.errors]
        spread = BAND_ERRORS * sum(errors) / max(1, len(errors))
        return phrase("These are estimates, give or take about {share}.", share=f"{spread:.0%}")

    @property
    def lines(self) -> list[str]:
        """At even steps from the first turn to the end."""
        last = len(self.points) - 1
        places = dict.fromkeys(round(n * last / (_TOLD - 1)) for n in range(_TOLD))
        moments = (self.points[place].moment for place in places)
        return [
            phrase("Move {move}: {text}.", move=self.deal_number + at, text=self.text_at(at))
            for at in moments
        ]


def _favourite(point: CurvePoint) -> int | None:
    best = max(point.chances)
    return point.chances.index(best) if point.chances.count(best) == 1 else None
