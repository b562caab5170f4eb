"""The word `review`."""

import re

from p2p_ttr.client.language import shown, speaking
from p2p_ttr.ui.plain.review import ReviewTeller
from tests.pseudo_language import Pseudo, untranslated
from tests.review.made_up import Analysis, made_up_story
from tests.ui.web.guests import soon


def told_until(teller, words):
    lines = []
    soon(lambda: lines.extend(map(shown, teller.news())) or words in "\n".join(lines))
    return "\n".join(lines)


def test_each_part_is_told_once_it_is_ready_and_a_rematch_stops_the_work(monkeypatch):
    analysis, teller = Analysis(monkeypatch, held=True), ReviewTeller(lambda: None)
    assert teller.answer("rematch") is None and "finished game" in teller.answer("review")[0]
    teller.offer(made_up_story().replay, reader=0)
    teller.answer("Review")
    early = told_until(teller, "Review: 50%.")
    assert "never spent" in early and "Luck: +2.4" in early and "Chances" not in early
    assert teller.busy and "wait until" in teller.answer("review save")[0]
    teller.offer(None)
    assert analysis.cancelled == [True] and not teller.busy


def test_the_curve_is_told_and_a_mistakes_number_gives_its_cards(monkeypatch, tmp_path):
    _, teller, story = Analysis(monkeypatch), ReviewTeller(lambda: None), made_up_story()
    teller.offer(story.replay, reader=0)
    teller.answer("review")
    said = told_until(teller, "What decided the game")
    assert len(re.findall(r"Move \d+: <img src=x> \S+%, Bo \S+%\.", said)) == 8
    assert said.splitlines()[-1].startswith("  <img src=x>: ") and not teller.busy
    number, route = re.search(r"Move (\d+) was a mistake.* Played: claim (.*?) with", said).groups()
    move = "\n".join(map(shown, teller.answer(f"review {number}")))
    assert move.startswith(f"{number}. <img src=x> claimed {route}")
    assert "Better: " in move and "Face up: " in move and "<img src=x> holds" in move
    assert teller.answer("review 999")[0].startswith("Not understood. Type a number")
    page = tmp_path / "My Game.html"
    assert teller.answer(f'review save "{page}"') == [f"Saved as {page}"]
    assert f"Move {int(number) - 1} was a mistake" in page.read_text(encoding="utf-8")


def test_no_english_is_left(monkeypatch):
    _, teller = Analysis(monkeypatch), ReviewTeller(lambda: None)
    teller.offer(made_up_story(names=("가", "나")).replay)
    with speaking(Pseudo()):
        said = [*teller.answer("review"), told_until(teller, "Ｗｈａｔ")]
        said += [
            line for wish in ("2", "?", "stop", "2") for line in teller.answer(f"review {wish}")
        ]
        assert not untranslated(" ".join(map(shown, said)))
