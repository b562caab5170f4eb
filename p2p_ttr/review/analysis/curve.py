"""Each seat's chance of winning as the game went on, with all hands open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from engine import View
from engine.state import Phase
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.tuned import weights_for
from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.trials import Evidence
from p2p_ttr.review.analysis.worth import planned
from p2p_ttr.review.model import CurvePoint

_WORK = 56_000  # turns of playouts, for the whole curve
_FEWEST_POINTS, _MOST_POINTS = 12, 28
_FEWEST_SAMPLES, _MOST_SAMPLES = 4, 200


class Blend(NamedTuple):
    """How forecasts become chances: a lead of one width makes a win `e` times as likely."""

    plans: float  # their share in a forecast; the rest is the playouts' mean
    width: float  # in points for each of a player's pieces ...
    width_by_spread: float  # ... and this share of the playouts' spread more


BLEND = Blend(0.5, 0.08, 0.6)


def curve_moments(history: History, effort: float = 1.0) -> list[int]:
    """The starts of turns, evenly spread. The result itself is not among them."""
    moments = [move.moment for move in history.moves]
    turns = [at for at in moments if history.positions[at].state.phase is Phase.TURN]
    affordable = int(_WORK * effort / (_FEWEST_SAMPLES * _mean_work(history)))
    count = min(len(turns), _MOST_POINTS, max(_FEWEST_POINTS, affordable))
    return [turns[place * (len(turns) - 1) // max(1, count - 1)] for place in range(count)]


def samples_for(history: History, effort: float = 1.0) -> int:
    """The same for every point."""
    each = _WORK * effort / len(curve_moments(history, effort)) / _mean_work(history)
    return min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, round(each)))


def _mean_work(history: History) -> float:
    return (history.turns_after(0) / 2 + 10) * history.size


@dataclass(frozen=True, slots=True)
class Outlook:
    """Two forecasts of the final scores, which err in different ways."""

    playouts: Sequence[Sequence[float]]  # each with a total for each seat
    plans: Sequence[float] | None  # what `hard` expects for each seat, if it can tell
    pieces: int
    may_win: Sequence[bool]

    def chances(self, blend: Blend = BLEND) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """Of each seat, and their standard errors."""
        by_seat = list(zip(*self.playouts, strict=True))
        share = blend.plans if self.plans else 0.0
        scores = [
            (1 - share) * fmean(own) + share * (self.plans[seat] if self.plans else 0.0)
            for seat, own in enumerate(by_seat)
        ]
        width = blend.width * self.pieces + blend.width_by_spread * fmean(map(_spread, by_seat))
        pairs = list(zip(scores, self.may_win, strict=True))
        best = max(score for score, may in pairs if may)
        weights = [exp((score - best) / width) if may else 0.0 for score, may in pairs]
        chances = [weight / sum(weights) for weight in weights]
        fields = [fmean(totals, chances) for totals in self.playouts]
        samples = len(fields)
        # One more playout is imagined, in which all share the win: a few can't make it certain.
        said, errors = [], []
        for chance, own, may in zip(chances, by_seat, self.may_win, strict=True):
            spread = _spread([total - field for total, field in zip(own, fields, strict=True)])
            error = chance * (1 - share) * spread / width / sqrt(samples)
            said.append((chance * samples + may / sum(self.may_win)) / (samples + 1))
            errors.append(may * hypot(error, 1 / (samples + 1)))
        return tuple(said), tuple(errors)


def outlook(history: History, seed: int, samples: int, moment: int) -> Outlook:
    position = history.positions[moment]
    state = position.state
    futures = Futures(state, position.holdings, f"{seed}/curve/{moment}")
    plans = []
    for seat, holding in enumerate(position.holdings):
        if holding and state.turns_left is None:
            view = View(replace(state, turn=seat), seat, holding)
            futures.follow(seat, decide(view, weights_for(state.board)))
            scorer, plan = planned(view)
            # A plan takes it to be its seat's turn, and each turn is one less for the rivals.
            wait = 2 * scorer.turn * ((seat - state.turn) % history.seats) / history.seats
            plans.append(state.players[seat].points + plan.value - wait)
    # A seat that was dealt anew can't win from then on, which is when its holding becomes known.
    seats = zip(history.outcome.scores, position.holdings, strict=True)
    may_win = [not (score.position.redealt and holding) for score, holding in seats]
    return Outlook(
        [futures.totals(sample) for sample in range(samples)],
        plans if len(plans) == history.seats else None,
        state.board.rules.pieces,
        may_win if any(may_win) else [True] * history.seats,
    )


def curve_point(history: History, seed: int, samples: int, moment: int) -> CurvePoint:
    chances, errors = outlook(history, seed, samples, moment).chances()
    return CurvePoint(history.step_at(moment), moment, chances, errors)


def result_point(history: History) -> CurvePoint:
    winners, moment = history.outcome.winners, len(history.positions) - 1
    chances = tuple((seat in winners) / len(winners) for seat in range(history.seats))
    return CurvePoint(history.step_at(moment), moment, chances, (0.0,) * history.seats)


def _spread(values: Sequence[float]) -> float:
    return Evidence.of(values, 0).spread
