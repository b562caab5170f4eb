"""One computation for each game, for as long as anyone looks on."""

from dataclasses import replace

import pytest

from p2p_ttr.client.snapshot import Snapshot
from p2p_ttr.review import job, shared
from p2p_ttr.review.model import Stage
from p2p_ttr.review.shared import ReplayAtReview, ReviewWatch
from tests.review.made_up import Analysis, made_up_story
from tests.ui.web.guests import soon


def watching(game=None, **how):
    return ReviewWatch(game or made_up_story().replay, lambda: None, **how)


def test_the_last_to_leave_cancels_and_a_finished_review_is_kept(monkeypatch):
    analysis = Analysis(monkeypatch, held=True)
    idle = watching(idle=True)
    assert not (idle.in_use or analysis.jobs)
    one, other = watching(), watching()
    soon(lambda: idle.status.progress.stage is Stage.CURVE)
    assert idle.in_use and other.status.story.review.facts
    one.close()
    assert analysis.cancelled == [False]
    other.close()
    assert analysis.cancelled == [True] and not idle.in_use
    again = watching()
    analysis.go_on.set()
    soon(lambda: again.status.done)
    again.close()
    assert watching().status.done and len(analysis.jobs) == 2


def test_another_game_or_seed_has_another_review_and_few_are_kept(monkeypatch):
    analysis, replay = Analysis(monkeypatch), made_up_story().replay
    games = [ReplayAtReview.of(replace(replay, game=f"{n // 2}"), n % 2) for n in range(8)]
    for game in games:
        watch = watching(game)
        soon(lambda watch=watch: watch.status.done)
        watch.close()
    assert len(analysis.jobs) == len(games) > len(shared._reviews)


def test_a_lost_record_and_a_bug_are_told_and_can_be_tried_again(monkeypatch):
    Analysis(monkeypatch)
    lost = watching(Snapshot(game="1", record="lost.ttr", result=made_up_story().replay.result))
    assert "lost.ttr" in soon(lambda: lost.status.error)
    with monkeypatch.context() as patch:
        patch.setattr(job, "reviews", lambda *_: 1 / 0)
        failed = watching()
        assert "ZeroDivisionError" in soon(lambda: failed.status.error)
    watching()
    assert soon(lambda: failed.status.done)


@pytest.mark.parametrize("effort", ["much", "0", "nan"])
def test_an_effort_that_is_no_share_is_refused(effort, monkeypatch):
    Analysis(monkeypatch)
    monkeypatch.setenv(shared.EFFORT, effort)
    watch = watching()
    assert soon(lambda: watch.status.error).startswith(f"{shared.EFFORT} must be a number")
