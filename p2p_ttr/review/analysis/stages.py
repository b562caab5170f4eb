"""A whole review, stage by stage. It depends on the game and the seed alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

from p2p_ttr.review.analysis.facts import facts_of
from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.analysis.luck import luck_tasks
from p2p_ttr.review.model import Luck, Progress, Review, Stage

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # as `map`


def reviews(
    history: History, seed: int, effort: float = 1.0, spread: Spread = map
) -> Iterator[Review]:
    """Ever fuller ones; the last is done."""
    seats = history.open_seats
    review = Review(left_out=tuple(seat for seat in range(history.seats) if seat not in seats))
    facts = tuple(spread(partial(facts_of, history), seats))
    yield (review := replace(review, facts=facts, progress=Progress(Stage.LUCK, 0.01)))
    found = [pair for pairs in spread(call, luck_tasks(history, seed, effort)) for pair in pairs]
    found.sort(key=lambda pair: pair[1].moment)
    luck = tuple(Luck(seat, tuple(event for s, event in found if s == seat)) for seat in seats)
    yield replace(review, luck=luck, progress=Progress(Stage.DONE, 1.0))
