"""A whole review, stage by stage."""

from collections.abc import Iterator

from p2p_ttr.review.analysis.history import History
from p2p_ttr.review.model import Progress, Review, Stage


def reviews(history: History, seed: int) -> Iterator[Review]:
    """Ever fuller ones; the last is done."""
    left_out = tuple(seat for seat in range(history.seats) if seat not in history.open_seats)
    yield Review(Progress(Stage.DONE, 1.0), left_out)
