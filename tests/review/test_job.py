import threading

import pytest

from maps import load_map
from p2p_ttr.errors import Failure
from p2p_ttr.review import job
from p2p_ttr.review.analysis.stages import reviews
from p2p_ttr.review.model import Stage
from p2p_ttr.review.replay import open_replay
from tests.bots.playing import odd_board
from tests.maps.samples import EDITIONS
from tests.processes import PATIENCE, Room
from tests.review.games import played, played_at_random, played_on, without

LITTLE = 0.02


@pytest.fixture(scope="module")
def solo(tmp_path_factory):
    """A real game's events, and its replay."""
    with Room(tmp_path_factory.mktemp("review")) as room:
        ann = room.start("Ann", "solo", "--map", "new-york", "--seed", 1, "--auto", "easy")
        ann.expect("result")
        ann.finish()
    return ann, open_replay(str(next(ann.home.glob("games/*"))), for_review=True)


def check(history, review):
    assert review.done
    for part in (review.facts, review.luck):
        assert tuple(each.seat for each in part) == history.open_seats
    moments = [point.moment for point in review.curve]
    assert moments == sorted(set(moments)) and moments[-1] == len(history.positions) - 1
    assert all(sum(point.chances) == pytest.approx(1) for point in review.curve)
    assert [s for s, chance in enumerate(review.curve[-1].chances) if chance] == list(
        history.outcome.winners
    )
    for mistake in review.mistakes:
        legal = history.positions[mistake.moment].view(mistake.seat).legal
        assert mistake.better in legal and mistake.better != mistake.played
        assert mistake.cost > 2 * mistake.error


def test_parts_come_in_order_and_steps_are_those_of_the_move_events(solo):
    ann, replay = solo
    told = []
    review = job.ReviewJob(replay, told.append, effort=0.1).wait()
    history = job.history_of(replay)
    check(history, review)
    fractions = [each.progress.fraction for each in told]
    assert told[-1] is review and fractions == sorted(fractions)
    assert {each.progress.stage for each in told} == set(Stage) - {Stage.FACTS}
    for each in told:
        assert each.facts and bool(each.luck) == each.has(Stage.LUCK)
        assert bool(each.curve) == each.has(Stage.CURVE)
    events = [(event["step"], event["seat"]) for event in ann.said("move")]
    assert [(move.step, move.seat) for move in history.moves] == events
    assert {(mistake.step, mistake.seat) for mistake in review.mistakes} <= set(events)


def test_a_review_depends_on_the_seed_and_not_on_the_cores(solo, monkeypatch):
    replay = solo[1]
    monkeypatch.setattr(job, "usable_cores", lambda: 3)
    in_children = job.ReviewJob(replay, seed=5, effort=LITTLE).wait()
    assert in_children == list(reviews(job.history_of(replay), 5, LITTLE))[-1]
    assert in_children.curve != list(reviews(job.history_of(replay), 6, LITTLE))[-1].curve


def test_a_cancelled_review_stops(solo):
    begun = threading.Event()
    running = job.ReviewJob(solo[1], lambda _: begun.set(), effort=1000)
    assert begun.wait(PATIENCE)
    running.cancel()
    assert running.wait().facts and not running.review.done


def test_an_unfinished_game_is_refused(tmp_path):
    with Room(tmp_path) as room:
        ann = room.start("Ann", "solo", "--map", "new-york")
        ann.turn()
        ann.kill()
    with pytest.raises(Failure, match="would show hidden cards"):
        open_replay(str(next(ann.home.glob("games/*"))), for_review=True)


@pytest.mark.parametrize("hidden", [(1,), (0, 1, 2)])
def test_a_seat_with_no_revealed_seed_is_only_in_the_curve(hidden):
    history = played("new-york", 3, level="easy")
    for seat in hidden:
        history = without(history, seat)
    *_, review = reviews(history, 0, LITTLE)
    check(history, review)
    assert review.left_out == hidden and len(review.curve[0].chances) == 3
    assert not [mistake for mistake in review.mistakes if mistake.seat in hidden]


@pytest.mark.full
@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_board_is_reviewed(name, edition):
    history = played_on(load_map(name, edition).board, level="easy")
    check(history, list(reviews(history, 0, LITTLE))[-1])


@pytest.mark.parametrize("seed", range(10))
def test_random_play_on_maps_with_odd_rules_is_reviewed(seed):
    history = played_at_random(odd_board(seed), seed)
    check(history, list(reviews(history, 0, LITTLE))[-1])
