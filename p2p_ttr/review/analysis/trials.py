"""A move against a better one, in pairs of playouts that know only what the player could see."""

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
    costs: tuple[float, ...] = ()  # one from each pair of playouts
    work: float = 0.0  # in turns of a playout

    def __add__(self, other: "Evidence") -> "Evidence":
        return Evidence(self.costs + other.costs, self.work + other.work)

    @property
    def cost(self) -> float:
        return fmean(self.costs)

    @property
    def spread(self) -> float:
        mean = self.cost
        return sqrt(sum((cost - mean) ** 2 for cost in self.costs) / (len(self.costs) - 1))

    @property
    def error(self) -> float:
        return self.spread / sqrt(len(self.costs))


def pair_work(history: History, move: Move) -> float:
    """A forecast, for one pair of playouts."""
    return (2 * history.turns_after(move.moment) + 8 * history.seats + 4) * history.size


def run_trial(history: History, trial: Trial) -> Evidence:
    move, better = trial.suspect.move, trial.suspect.better
    view = history.positions[move.moment].view(move.seat)
    futures = Futures(view.state, only_own(view), f"{trial.seed}/{move.moment}")

    def lead(sample: int, action: Action) -> float:
        totals = futures.totals(sample, move.seat, action)
        return totals.pop(move.seat) - fmean(totals)

    costs = tuple(lead(n, better) - lead(n, move.action) for n in range(trial.samples))
    return Evidence(costs, (futures.turns + _SETUP * (history.seats - 1)) * history.size)
