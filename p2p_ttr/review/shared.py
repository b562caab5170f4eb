"""One review of each game for all the front ends of this process, worked out while any looks on."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial

from engine.phrases import phrase, reason
from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.errors import BadInput, Failure
from p2p_ttr.review.job import ReviewJob
from p2p_ttr.review.model import Progress, Review, Stage
from p2p_ttr.review.replay import Replay, open_replay
from p2p_ttr.review.story import Story

EFFORT = "TTR_PEER_REVIEW_EFFORT"
_LEAST_EFFORT, _MOST_EFFORT = 0.01, 100
_KEPT = 4  # games that nobody is looking at
_STEPS = 50  # of the progress bar, each of which redraws every front end
_DOING = {
    Stage.FACTS: phrase("Counting the points..."),
    Stage.LUCK: phrase("Weighing the luck..."),
    Stage.CURVE: phrase("Working out the chances..."),
    Stage.MISTAKES: phrase("Looking for mistakes..."),
}


@dataclass(frozen=True, slots=True)
class ReplayAtReview(Replay):
    """One that a front end opens at its review."""

    seed: int = 0

    @classmethod
    def of(cls, replay: Replay, seed: int | None = None) -> "ReplayAtReview":
        known = {field.name: getattr(replay, field.name) for field in fields(Replay)}
        return cls(**known, seed=_seed_of(replay) if seed is None else seed)


FinishedGame = Replay | Snapshot  # the latter must have a result


@dataclass(frozen=True, slots=True)
class ReviewStatus:
    story: Story | None = None  # none while the record is checked; a new one for each stage
    progress: Progress = Progress()  # noqa: RUF009
    error: str = ""

    @property
    def done(self) -> bool:
        return self.progress.stage is Stage.DONE

    @property
    def working(self) -> bool:
        return not (self.done or self.error)

    @property
    def doing(self) -> str:
        if not self.working:
            return self.error
        return _DOING[self.progress.stage] if self.story else phrase("Checking the record...")


class ReviewWatch:
    """A front end's hold on a review. The listener is called on any thread, and must not block.

    One that is `idle` starts no work and keeps none going: it only sees what the others look at.
    """

    def __init__(
        self, game: FinishedGame, listener: Callable[[], object], *, idle: bool = False
    ) -> None:
        assert game.result
        self.listener, self.idle = listener, idle
        key = game.game, game.result.state_hash, _seed_of(game)
        with _lock:
            known = _reviews.pop(key, None)
            self._shared = _reviews[key] = known or _SharedReview(game)
            self._shared.join(self)
            for unwatched in [k for k, each in _reviews.items() if not each.watches][:-_KEPT]:
                del _reviews[unwatched]

    @property
    def status(self) -> ReviewStatus:
        return self._shared.status

    @property
    def in_use(self) -> bool:
        """Is anyone looking at the review, beside those who are idle?"""
        return self._shared.in_use

    def close(self) -> None:
        """The last to leave cancels the work."""
        with _lock:
            self._shared.leave(self)


class _SharedReview:
    """Its methods are called with the lock held, but for those on the threads that it starts."""

    def __init__(self, game: FinishedGame) -> None:
        self.watches: list[ReviewWatch] = []
        self.status = ReviewStatus()
        self._record = game.record if isinstance(game, Snapshot) else ""
        self._replay = game if isinstance(game, Replay) else None
        self._seed = _seed_of(game)
        self._run: object = None  # the present attempt; an earlier one may still be winding down
        self._job: ReviewJob | None = None

    @property
    def in_use(self) -> bool:
        return any(not watch.idle for watch in self.watches)

    def join(self, watch: ReviewWatch) -> None:
        self.watches.append(watch)
        if self.in_use and not (self._run or self.status.done):
            self._run = run = object()
            self.status = ReviewStatus(Story(self._replay, Review()) if self._replay else None)
            threading.Thread(target=self._work, args=(run,), daemon=True).start()
        self._tell(but=watch)

    def leave(self, watch: ReviewWatch) -> None:
        if watch in self.watches:
            self.watches.remove(watch)
            if not self.in_use:
                self._run = None
                if self._job:
                    self._job.cancel()
            self._tell()

    def _work(self, run: object) -> None:
        try:
            replay = self._replay = self._replay or open_replay(self._record, for_review=True)
            with _lock:
                if run is not self._run:
                    return
                self._advance(run, replay, Review())
                advance = partial(self._advance, run, replay)
                job = self._job = ReviewJob(replay, advance, self._seed, _effort())
            job.wait()
        except Failure as error:
            self._fail(run, reason(error))
        except Exception as error:  # the game and its rematch must outlive a bug here
            self._fail(run, phrase("The review failed: {cause}.", cause=repr(error)))

    def _advance(self, run: object, replay: Replay, review: Review) -> None:
        with _lock:
            story, progress = self.status.story, review.progress
            if story is None or story.review.progress.stage is not progress.stage:
                story = Story(replay, review)
            progress = replace(progress, fraction=int(progress.fraction * _STEPS) / _STEPS)
            if run is self._run and (status := ReviewStatus(story, progress)) != self.status:
                self.status = status
                self._tell()

    def _fail(self, run: object, error: str) -> None:
        with _lock:
            if run is self._run:
                self._run, self.status = None, replace(self.status, error=error)
                self._tell()

    def _tell(self, but: ReviewWatch | None = None) -> None:
        for watch in self.watches:
            if watch is not but:
                watch.listener()


_lock = threading.RLock()
_reviews: dict[object, _SharedReview] = {}  # the last to be opened comes last


def _effort() -> float:
    """The share of the usual sampling."""
    with suppress(ValueError):
        if _LEAST_EFFORT <= (effort := float(os.environ.get(EFFORT) or 1)) <= _MOST_EFFORT:
            return effort
    raise BadInput(
        phrase(
            "{name} must be a number from {least} to {most}.",
            name=EFFORT,
            least=_LEAST_EFFORT,
            most=_MOST_EFFORT,
        )
    )


def _seed_of(game: FinishedGame) -> int:
    return game.seed if isinstance(game, ReplayAtReview) else 0
