"""The move of `expert`: that of `hard`, unless playouts show that another is clearly better.

Playouts are noisy, and of ten moves one always looks better by luck. So each starts from a belief
that it is worse than `hard`'s, which its playouts must overcome. It drops out once the work that
is left is unlikely to bring it to the top.
"""

from dataclasses import dataclass, field
from math import sqrt

from engine import Action, Draw, Keep, View
from engine.state import Phase
from p2p_ttr.bots.expert.candidates import candidates
from p2p_ttr.bots.expert.futures import Futures
from p2p_ttr.bots.expert.known import only_own
from p2p_ttr.bots.expert.tables import tables_of
from p2p_ttr.bots.hard.decision import decide
from p2p_ttr.bots.hard.tuned import weights_for

# The most work for one decision, in turns of a playout on a board of the usual size.
_BUDGETS = {
    Phase.FIRST_TICKETS: 40_000,
    Phase.KEEP_TICKETS: 20_000,
    Phase.TURN: 20_000,
    Phase.SECOND_CARD: 4_000,
    Phase.TUNNEL: 1_000,
}
_USUAL_LINKS = 100
_FIRST_SAMPLES = 8
_MOST_SAMPLES = 600
_CLOSE = 0.4  # a lead of this share of the pieces counts as a likely win
_REACH = 1.5  # a move stays while it is behind by less than this times what it may still gain
_SURE = 1.6  # standard errors by which a move must beat that of `hard`
# All of the following are in turns' worth of points.
_MARGIN = 0.15  # what it must gain beyond that
_BIAS = 0.3  # how far off even endless playouts would be
# How much worse than `hard`'s move another one is, on average, and how much that varies.
_OTHER_CARD = (0.25, 0.4)
_OTHER_KEEP = (1.5, 2.0)
_OTHER_MOVE = (1.5, 1.5)


@dataclass
class _Trial:
    """One move, and what it gains over `hard`'s."""

    action: Action
    worse: float = 0.0
    spread: float = 0.0
    values: list[float] = field(default_factory=list)

    def outlook(self, usual: "_Trial", more_samples: float = 0) -> tuple[float, float]:
        """The gain to be believed now, and how far more samples may yet move that."""
        gain, error = difference(self.values, usual.values)
        count, variance = len(self.values), self.spread * self.spread
        noise = error * error * (1 + 4 / count)  # a few samples understate it
        now = variance / (variance + _BIAS * _BIAS + noise)
        then = variance / (variance + _BIAS * _BIAS + noise * count / (count + more_samples))
        return now * (gain + self.worse) - self.worse, self.spread * sqrt(max(0.0, then - now))

    def clearly_beats(self, usual: "_Trial") -> bool:
        gain, error = difference(self.values, usual.values)
        return gain > _SURE * error + _MARGIN


def move(view: View, seed: int | str, work: float = 1.0) -> Action:
    """`work` is the share of the usual search that is done."""
    assert view.seat is not None
    state, tables = view.state, tables_of(view.board)
    decision = decide(view, weights_for(view.board))
    first, *others = candidates(view, decision)
    budget = _BUDGETS[state.phase] * work / max(1.0, len(tables.length) / _USUAL_LINKS)
    if not others or _FIRST_SAMPLES * (1 + len(others)) * _turns_to_go(view) > budget:
        return first
    futures = Futures(state, only_own(view), f"{seed}/{view.seat}/{len(state.log)}")
    futures.follow(view.seat, decision)
    usual, trials = _Trial(first), [_trial(first, action) for action in others]
    samples, check = 0, _FIRST_SAMPLES
    while trials and samples < _MOST_SAMPLES and futures.turns < budget:
        before = futures.turns
        for trial in (usual, *trials):
            totals = futures.totals(samples, view.seat, trial.action)
            trial.values.append(_worth(totals, view) / tables.pace.turn)
        samples += 1
        if samples == check:
            check += check // 2
            playouts = (
                max(0.0, budget - futures.turns) * (len(trials) + 1) / (futures.turns - before)
            )
            room = max(2, int(len(others) * (1 - 2 * futures.turns / budget)))
            trials = _hopeful(trials, usual, min(playouts / 4, _MOST_SAMPLES - samples))[:room]
    if samples < _FIRST_SAMPLES:
        return first
    better = [trial for trial in trials if trial.clearly_beats(usual)]
    return next(iter(_hopeful(better, usual, 0)), usual).action


def difference(values: list[float], others: list[float]) -> tuple[float, float]:
    """The mean of paired differences, and its standard error."""
    total = squares = 0.0
    for value, other in zip(values, others, strict=True):
        total += value - other
        squares += (value - other) * (value - other)
    count = len(values)
    variance = max(0.0, squares - total * total / count) / max(1, count - 1)
    return total / count, sqrt(variance / count)


def _turns_to_go(view: View) -> float:
    """Roughly, of all seats."""
    players = view.state.players
    least = min(max(0, player.pieces - player.cards) / 2 + player.pieces / 4 for player in players)
    return view.state.turns_left or (1 + least) * len(players)


def _trial(usual: Action, action: Action) -> _Trial:
    if isinstance(usual, Draw) and isinstance(action, Draw):
        return _Trial(action, *_OTHER_CARD)
    return _Trial(action, *(_OTHER_KEEP if isinstance(action, Keep) else _OTHER_MOVE))


def _hopeful(trials: list[_Trial], usual: _Trial, more_samples: float) -> list[_Trial]:
    """Those that may yet prove the best, the most promising first."""
    outlooks = [trial.outlook(usual, more_samples) for trial in trials]
    best = max((0.0, *(gain for gain, _ in outlooks)))
    hopes = [gain + _REACH * change for gain, change in outlooks]
    ranked = sorted(range(len(trials)), key=lambda place: -hopes[place])
    return [trials[place] for place in ranked if hopes[place] >= best]


def _worth(totals: list[float], view: View) -> float:
    """The lead, with less for each further point. That takes fewer samples than counting wins."""
    assert view.seat is not None
    close = _CLOSE * view.board.rules.pieces
    lead = (totals.pop(view.seat) - max(totals)) / close
    return close * (lead / sqrt(1 + lead * lead) + lead / 5)
