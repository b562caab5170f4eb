"""A review that is being worked out, while the front end goes on."""

import threading
from collections.abc import Callable

from p2p_ttr.review.analysis.history import History, Position
from p2p_ttr.review.analysis.stages import reviews
from p2p_ttr.review.model import Review
from p2p_ttr.review.replay import Replay


class ReviewJob:
    """Starts at once. The listener gets each fuller review, on the job's own thread."""

    def __init__(
        self, replay: Replay, listener: Callable[[Review], None] | None = None, seed: int = 0
    ) -> None:
        self.review = Review()  # the fullest so far
        self._listener = listener
        self._cancelled = threading.Event()
        self._error: Exception | None = None
        self._thread = threading.Thread(
            target=self._run, args=(history_of(replay), seed), name="review", daemon=True
        )
        self._thread.start()

    def cancel(self) -> None:
        """Returns at once. It does no harm once the review is done."""
        self._cancelled.set()

    def wait(self) -> Review:
        """Until the review is done, or has been cancelled."""
        while self._thread.is_alive():
            self._thread.join(0.2)  # on Windows, Ctrl-C can't break a wait that has no limit
        if self._error:
            raise self._error
        return self.review

    def _run(self, history: History, seed: int) -> None:
        try:
            for review in reviews(history, seed):
                if self._cancelled.is_set():
                    return
                self.review = review
                if self._listener:
                    self._listener(review)
        except Exception as error:
            self._error = error


def history_of(replay: Replay) -> History:
    positions = tuple(Position(moment.state, moment.holdings) for moment in replay.moments)
    return History(positions, replay.result.outcome, replay.event_steps)
