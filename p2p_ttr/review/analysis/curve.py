"""Each seat's chance of winning as the game went on, from playouts with all hands open."""

from collections.abc import Sequence
from math import exp, sqrt
from statistics import fmean, pstdev, stdev

from engine.state import Phase
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.model import CurvePoint

_WORK = 120_000  # turns of playouts, for the whole curve
_POINTS = 36
_FEWEST_SAMPLES, _MOST_SAMPLES = 4, 200
# Players stray from the playouts, so each playout's win is blurred by this many points ...
BLUR = 1.0
BLUR_BY_SPREAD = 0.2  # ... and by this share of the playouts' own spread


def curve_moments(history: History, effort: float = 1.0) -> list[int]:
    """The starts of turns, evenly spread. The result itself is not among them."""
    moments = [move.moment for move in history.moves]
    turns = [at for at in moments if history.positions[at].state.phase is Phase.TURN]
    affordable = int(_WORK * effort / (_FEWEST_SAMPLES * _mean_work(history)))
    count = min(len(turns), _POINTS, max(2, affordable))
    return [turns[place * (len(turns) - 1) // max(1, count - 1)] for place in range(count)]


def samples_for(history: History, effort: float = 1.0) -> int:
    """The same for every point."""
    each = _WORK * effort / len(curve_moments(history, effort)) / _mean_work(history)
    return min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, round(each)))


def _mean_work(history: History) -> float:
    return (history.turns_after(0) / 2 + 10) * history.size


def playouts(history: History, seed: int, samples: int, moment: int) -> list[list[float]]:
    position = history.positions[moment]
    futures = Futures(position.state, position.holdings, f"{seed}/curve/{moment}")
    return [futures.totals(sample) for sample in range(samples)]


def curve_point(history: History, seed: int, samples: int, moment: int) -> CurvePoint:
    scores = history.outcome.scores
    may_win = [not score.position.redealt for score in scores]
    wins = blurred_wins(playouts(history, seed, samples, moment), may_win)
    by_seat = list(zip(*wins, strict=True))
    errors = (stdev(own) / sqrt(samples) for own in by_seat)
    return CurvePoint(history.step_at(moment), moment, tuple(map(fmean, by_seat)), tuple(errors))


def blurred_wins(
    totals: Sequence[Sequence[float]],
    may_win: Sequence[bool],
    blur: float = BLUR,
    blur_by_spread: float = BLUR_BY_SPREAD,
) -> list[list[float]]:
    """For each playout, each seat's share of the win."""
    may_win = may_win if any(may_win) else [True] * len(may_win)
    width = blur + blur_by_spread * fmean(pstdev(own) for own in zip(*totals, strict=True))
    wins = []
    for scores in totals:
        pairs = list(zip(scores, may_win, strict=True))
        best = max(score for score, may in pairs if may)
        weights = [exp((score - best) / width) if may else 0.0 for score, may in pairs]
        wins.append([weight / sum(weights) for weight in weights])
    return wins


def result_point(history: History) -> CurvePoint:
    winners, moment = history.outcome.winners, len(history.positions) - 1
    chances = tuple((seat in winners) / len(winners) for seat in range(history.seats))
    return CurvePoint(history.step_at(moment), moment, chances, (0.0,) * history.seats)
