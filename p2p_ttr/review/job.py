"""A review that is being worked out, while the front end goes on."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError

from p2p_ttr.child_processes import ChildProcesses, usable_cores
from p2p_ttr.review.analysis.history import History, Position
from p2p_ttr.review.analysis.stages import reviews
from p2p_ttr.review.model import Review
from p2p_ttr.review.replay import Replay

_MOST_CORES = 16  # more would spend longer on starting than on the work


class ReviewJob:
    """Starts at once. The listener gets each fuller review, on the job's own thread."""

    def __init__(
        self,
        replay: Replay,
        listener: Callable[[Review], None] | None = None,
        seed: int = 0,
        effort: float = 1.0,
    ) -> None:
        """`effort` is the share of the usual sampling that is done."""
        self.review = Review()  # the fullest so far
        self._listener = listener
        self._cancelled = threading.Event()
        self._error: Exception | None = None
        history = history_of(replay)
        self._children = ChildProcesses(min(usable_cores(), _MOST_CORES), kept=[history])
        self._thread = threading.Thread(
            target=self._run, args=(history, seed, effort), name="review", daemon=True
        )
        self._thread.start()

    def cancel(self) -> None:
        """Returns at once. It does no harm once the review is done."""
        self._cancelled.set()
        self._children.close()

    def wait(self) -> Review:
        """Until the review is done, or has been cancelled."""
        while self._thread.is_alive():
            self._thread.join(0.2)  # on Windows, Ctrl-C can't break a wait that has no limit
        if self._error:
            raise self._error
        return self.review

    def _run(self, history: History, seed: int, effort: float) -> None:
        try:
            for review in reviews(history, seed, effort, self._children.map):
                if self._cancelled.is_set():
                    return
                self.review = review
                if self._listener:
                    self._listener(review)
        except CancelledError:
            pass
        except Exception as error:
            self._error = error
        finally:
            self._children.close()


def history_of(replay: Replay) -> History:
    positions = tuple(Position(moment.state, moment.holdings) for moment in replay.moments)
    return History(positions, replay.result.outcome, replay.event_steps)
