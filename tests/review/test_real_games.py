"""Real processes review the games that they have played, with a small share of the usual work."""

import pytest

from p2p_ttr.review.shared import EFFORT
from tests.processes import Room
from tests.ui.plain.process import Person, run

pytestmark = pytest.mark.full


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setenv(EFFORT, "0.02")


def test_the_real_review_of_a_real_game_names_the_steps_of_its_moves(tmp_path):
    with Room(tmp_path) as room:
        ann = room.start("Ann", "solo", "--map", "new-york", "--auto", "easy", "--seed", 3)
        result = ann.expect("result")
        steps = {move["step"] for move in ann.said("move")}
        first, same, other = (
            room.report("Ann", "review", result["game"], "--seed", seed)
            for seed in ("otter", "otter", 7)
        )
    assert first == same != other
    (review,) = first
    assert review["curve"] and {point["step"] for point in review["curve"]} <= steps
    assert all(sum(point["chances"]) == pytest.approx(1) for point in review["curve"])
    last = zip(review["players"], review["curve"][-1]["chances"], strict=True)
    assert [player["name"] for player, chance in last if chance] == result["winners"]


def test_a_real_review_follows_a_game_and_piped_lines_wait_for_it(tmp_path):
    with Person(tmp_path, "solo", "--map", "new-york", "--name", "Ann", "--seed", 1) as ann:
        ann.play_by_the_prompts()
        ann.hear("^Type rematch, review")
        ann.type("review", "quit")
        ann.hear("^Chances of winning"), ann.hear(r"^  Ann: (Won|Lost|Shared)")
        assert ann.process.wait() == 0
    (record,) = tmp_path.glob("games/*/record.ttr")
    status, said = run(tmp_path, "replay", record, lines=["review", "quit"])
    assert status == 0 and said.index("What decided the game") < said.index("> quit")
