"""Shares the playouts out among the suspects, and names those that fresh samples confirm."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt

from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.suspects import Suspect
from p2p_ttr.review.analysis.trials import Evidence, Trial, pair_work
from p2p_ttr.review.model import Mistake

_WORK = 320_000  # turns of playouts, for all the suspects
_FIRST_SHARE = 0.3  # of that, at most, for a first look at each
_ROUNDS, _ROUND_SHARE = 3, 0.1  # then for those that are in doubt; the rest is for fresh samples
_FEWEST_SAMPLES, _MOST_SAMPLES = 24, 600
_CHEAP = 30  # a suspect whose pairs of playouts take fewer turns is tried whatever its guess
# In standard errors:
_SETTLED = 1.5  # a suspect this far from the least cost that matters is not in doubt
_HOPEFUL = 0.25  # one this far below it gets no fresh samples
_POWER = 3.5  # those should put a suspect's cost this far above zero
# In points for each of a player's pieces, since scores grow with those:
_MOST_PIECES = 45  # beyond that a game is longer, but its moves are worth no more
_LEAST, _LEAST_AT_MOST = 0.07, 0.14  # the cost that matters
_LEAST_GUESS = 0.13  # for a suspect that is dear to try
_GUESS_BONUS = 0.04  # lets the cheap ones come first whatever their guess
_DOUBT = 0.09  # how far off a guess may be

_LEAST_BY_SPREAD = 0.1  # a cost must be larger where playouts scatter widely
_DOUBT_BY_GUESS = 0.25  # and a large guess may be further off

RunTrials = Callable[[Sequence[Trial]], Iterable[Evidence]]


@dataclass
class _Case:
    suspect: Suspect
    pair_work: float
    pieces: int  # the scale of this board's scores
    seen: Evidence = field(default_factory=Evidence)

    @property
    def is_worth_trying(self) -> bool:
        dearness = min(1.0, self.pair_work / _CHEAP - 1)
        return dearness < 0 or self.suspect.guess >= _LEAST_GUESS * self.pieces * dearness

    @property
    def least(self) -> float:
        least = _LEAST * self.pieces + _LEAST_BY_SPREAD * self.seen.spread
        return min(least, _LEAST_AT_MOST * self.pieces)

    @property
    def belief(self) -> tuple[float, float]:
        """Its cost and the doubt about that, from the guess and the samples together."""
        guess, error = self.suspect.guess, max(self.seen.error, 1e-6)
        doubt = _DOUBT * self.pieces + _DOUBT_BY_GUESS * abs(guess)
        trust = doubt * doubt / (doubt * doubt + error * error)
        return guess + trust * (self.seen.cost - guess), error * sqrt(trust)

    @property
    def excess(self) -> float:
        """Of its cost over the least that matters, in standard errors."""
        cost, doubt = self.belief
        return (cost - self.least) / doubt


class Judge:
    def __init__(self, history: History, seed: int, effort: float, run: RunTrials) -> None:
        self._history, self._seed, self._run = history, seed, run
        self._budget, self._spent = _WORK * effort, 0.0
        self.mistakes: tuple[Mistake, ...] = ()  # once `work` has ended

    def work(self, suspects: Iterable[Suspect]) -> Generator[float, None, None]:
        """Yields the share of the work that is done."""
        history, pieces = self._history, min(self._history.board.rules.pieces, _MOST_PIECES)
        cases = [_Case(each, pair_work(history, each.move), pieces) for each in suspects]
        cases = [case for case in cases if case.is_worth_trying]
        cases.sort(key=lambda c: -(c.suspect.guess + _GUESS_BONUS * pieces) / sqrt(c.pair_work))
        plan = _within(((case, _FEWEST_SAMPLES) for case in cases), self._budget * _FIRST_SHARE)
        cases = [case for case, _ in plan]
        yield from self._sample(plan, "first")
        for number in range(_ROUNDS):
            doubtful = (case for case in cases if abs(case.excess) < _SETTLED)
            wanted = [
                (case, case.seen.samples)
                for case in sorted(doubtful, key=lambda case: -case.excess)
            ]
            yield from self._sample(_within(wanted, self._budget * _ROUND_SHARE), f"more{number}")
        plan = self._fresh_plan(cases)
        fresh = yield from self._sample(plan, "fresh")
        named: dict[int, Mistake] = {}
        for (case, _), evidence in zip(plan, fresh, strict=True):
            if evidence.cost > 2 * evidence.error and case.seen.cost >= case.least:
                move, better = case.suspect.move, case.suspect.better
                where = move.seat, move.step, move.moment
                mistake = Mistake(*where, move.action, better, evidence.cost, evidence.error)
                named.setdefault(move.moment, mistake)
        self.mistakes = tuple(sorted(named.values(), key=lambda each: (each.seat, each.moment)))

    def _fresh_plan(self, cases: list[_Case]) -> list[tuple[_Case, int]]:
        """The numbers are fixed beforehand: stopping at a good moment would bias the test."""
        hopeful = [case for case in cases if case.excess > -_HOPEFUL]
        hopeful.sort(key=lambda case: -case.belief[0] / case.least)
        wanted = []
        for case in hopeful:
            samples = (_POWER * case.seen.spread / max(case.belief[0], case.least)) ** 2
            wanted.append((case, min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, ceil(samples)))))
        left = self._budget - self._spent
        plan = _within(wanted, left)
        spare = left / max(1.0, sum(case.pair_work * samples for case, samples in plan))
        return [(case, min(_MOST_SAMPLES, int(samples * spare))) for case, samples in plan]

    def _sample(
        self, plan: list[tuple[_Case, int]], name: str
    ) -> Generator[float, None, list[Evidence]]:
        trials = [Trial(case.suspect, f"{self._seed}/{name}", samples) for case, samples in plan]
        found = []
        for (case, _), evidence in zip(plan, self._run(trials), strict=True):
            case.seen += evidence
            case.pair_work = case.seen.work / case.seen.samples
            found.append(evidence)
            self._spent += evidence.work
            yield min(1.0, self._spent / self._budget)
        return found


def _within(wanted: Iterable[tuple[_Case, int]], work: float) -> list[tuple[_Case, int]]:
    """Those that the work pays for, the first being served first."""
    plan = []
    for case, samples in wanted:
        if samples * case.pair_work <= work:
            work -= samples * case.pair_work
            plan.append((case, samples))
    return plan
