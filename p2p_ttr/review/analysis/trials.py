"""A move against a better one, in pairs of playouts that know only what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from engine import Action
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.known import only_own
from p2p_ttr.review.analysis.history import History, Move
from p2p_ttr.review.analysis.suspects import Suspect

_SETUP = 70  # reading a rival's routes is as much work as this many turns


@dataclass(frozen=True, slots=True)
class Trial:
    suspect: Suspect
    seed: str
    samples: int


@dataclass(frozen=True, slots=True)
class Evidence:
    """The costs that pairs of playouts gave, summed up."""

    samples: int = 0
    total: float = 0.0
    squares: float = 0.0
    work: float = 0.0  # in turns of a playout

    @classmethod
    def of(cls, costs: Sequence[float], work: float) -> "Evidence":
        return cls(len(costs), sum(costs), sum(cost * cost for cost in costs), work)

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(
            self.samples + other.samples,
            self.total + other.total,
            self.squares + other.squares,
            self.work + other.work,
        )

    @property
    def cost(self) -> float:
        return self.total / self.samples

    @property
    def spread(self) -> float:
        return sqrt(max(0.0, self.squares - self.total * self.cost) / (self.samples - 1))

    @property
    def error(self) -> float:
        return self.spread / sqrt(self.samples)


def pair_work(history: History, move: Move) -> float:
    """A forecast, for one pair of playouts."""
    return (2 * history.turns_after(move.moment) + 8 * history.seats + 4) * history.size


def run_trial(history: History, trial: Trial) -> Evidence:
    move, better = trial.suspect.move, trial.suspect.better
    view = history.view_before(move)
    futures = Futures(view.state, only_own(view), f"{trial.seed}/{move.moment}")

    def lead(sample: int, action: Action) -> float:
        totals = futures.totals(sample, move.seat, action)
        return totals.pop(move.seat) - fmean(totals)

    costs = [lead(n, better) - lead(n, move.action) for n in range(trial.samples)]
    return Evidence.of(costs, (futures.turns + _SETUP * (history.seats - 1)) * history.size)
