"""Shares the playouts out among the suspects, and names those that fresh samples confirm."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt

from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.suspects import Suspect
from p2p_ttr.review.analysis.trials import Evidence, Trial, pair_work
from p2p_ttr.review.model import Mistake

_WORK = 450_000  # turns of playouts, for all the suspects
_FIRST_SHARE = 0.2  # of that, for a first look at each
_ROUNDS, _ROUND_SHARE = 3, 0.1  # then for those that are in doubt; the rest is for fresh samples
_FIRST_SAMPLES = 20
_MOST_SAMPLES = 600
_SETTLED = 1.5  # a suspect is not in doubt this many standard errors from the least cost
_HOPEFUL = 0.5  # and gets no fresh samples this far below it
_POWER = 4.0  # fresh samples should put a suspect's cost this many standard errors above zero
# A cost matters from this share of a player's pieces, and more where playouts scatter widely.
_LEAST, _LEAST_BY_SPREAD, _LEAST_AT_MOST = 0.09, 0.12, 0.18
_GUESS_BONUS = 0.04  # the same share: so that a suspect that is cheap to try is always tried
_DOUBT, _DOUBT_BY_GUESS = 0.12, 0.5  # how far off a guess may be

RunTrials = Callable[[Sequence[Trial]], Iterable[Evidence]]


@dataclass
class _Case:
    suspect: Suspect
    pair_work: float
    pieces: int  # the scale of this board's scores
    seen: Evidence = field(default_factory=Evidence)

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
        history, pieces = self._history, self._history.board.rules.pieces
        cases = [_Case(each, pair_work(history, each.move), pieces) for each in suspects]
        cases.sort(key=lambda c: -(c.suspect.guess + _GUESS_BONUS * pieces) / sqrt(c.pair_work))
        plan = _within(((case, _FIRST_SAMPLES) for case in cases), self._budget * _FIRST_SHARE)
        cases = [case for case, _ in plan]
        yield from self._sample(plan, "first")
        for number in range(_ROUNDS):
            doubtful = (case for case in cases if abs(case.excess) < _SETTLED)
            wanted = [
                (case, len(case.seen.costs))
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
            wanted.append((case, min(_MOST_SAMPLES, max(_FIRST_SAMPLES, ceil(samples)))))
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
            case.pair_work = case.seen.work / len(case.seen.costs)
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
