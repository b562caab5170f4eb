"""A whole review, stage by stage. It depends on the game and the seed alone."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any, TypeVar

from p2p_ttr.review.analysis.curve import curve_moments, curve_point, result_point, samples_for
from p2p_ttr.review.analysis.facts import facts_of
from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.luck import luck_tasks
from p2p_ttr.review.analysis.mistakes import Judge
from p2p_ttr.review.analysis.suspects import moves_to_look_at, suspects_among, without_repeats
from p2p_ttr.review.analysis.trials import run_trial
from p2p_ttr.review.model import Luck, Progress, Review, Stage

_Result = TypeVar("_Result")
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # as `map`

# The share of the work that is done when each part begins.
_LUCK, _CURVE, _SUSPECTS, _TRIALS = 0.01, 0.06, 0.22, 0.28
_STEP = 0.02  # less progress than this is not worth telling
_MOVES_A_TASK = 16


def reviews(
    history: History, seed: int, effort: float = 1.0, spread: Spread = map
) -> Iterator[Review]:
    """Ever fuller ones; the last is done."""
    seats = history.open_seats
    review = Review(left_out=tuple(seat for seat in range(history.seats) if seat not in seats))
    review = replace(review, facts=tuple(spread(partial(facts_of, history), seats)))

    work = _gather(spread, call, list(luck_tasks(history, seed, effort)))
    found = yield from _telling(work, review, Stage.LUCK, _LUCK, _CURVE)
    events = sorted((pair for pairs in found for pair in pairs), key=lambda pair: pair[1].moment)
    luck = (Luck(seat, tuple(event for s, event in events if s == seat)) for seat in seats)
    review = replace(review, luck=tuple(luck))

    point = partial(curve_point, history, seed, samples_for(history, effort))
    work = _gather(spread, point, curve_moments(history, effort))
    points = yield from _telling(work, review, Stage.CURVE, _CURVE, _SUSPECTS)
    review = replace(review, curve=(*points, result_point(history)))

    moves = moves_to_look_at(history, effort)
    batches = [moves[at : at + _MOVES_A_TASK] for at in range(0, len(moves), _MOVES_A_TASK)]
    work = _gather(spread, partial(suspects_among, history), batches)
    found = yield from _telling(work, review, Stage.MISTAKES, _SUSPECTS, _TRIALS)
    suspects = without_repeats(history, [suspect for batch in found for suspect in batch])
    judge = Judge(history, seed, effort, partial(spread, partial(run_trial, history)))
    yield from _telling(judge.work(suspects), review, Stage.MISTAKES, _TRIALS, 0.99)
    yield replace(review, mistakes=judge.mistakes, progress=Progress(Stage.DONE, 1.0))


def _gather(
    spread: Spread, work: Callable[[Any], Any], items: Sequence[Any]
) -> Generator[float, None, list[Any]]:
    """Yields the share that is done."""
    results = []
    for result in spread(work, items):
        results.append(result)
        yield len(results) / len(items)
    return results


def _telling(
    work: Generator[float, None, _Result], review: Review, stage: Stage, start: float, end: float
) -> Generator[Review, None, _Result]:
    """Does the work, and yields `review` with its progress now and then."""
    told = start
    yield replace(review, progress=Progress(stage, told))
    while True:
        try:
            done = start + (end - start) * next(work)
        except StopIteration as stop:
            result: _Result = stop.value
            return result
        if done >= told + _STEP:
            told = done
            yield replace(review, progress=Progress(stage, told))
