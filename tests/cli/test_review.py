import json
import re
import shutil

import pytest

from engine.notation import parse_action
from p2p_ttr.review.replay import open_replay
from tests.review.made_up import RECORD, Analysis, made_up
from tests.store.fixtures import command, fast, home
from tests.table.party import Party

__all__ = ["command", "fast", "home"]


@pytest.fixture
def analysis(monkeypatch):
    return Analysis(monkeypatch)


def test_json_has_the_agreed_keys_and_moves_that_can_be_read_back(command, analysis):
    status, out, err = command("review", RECORD, "--json")
    review, found = json.loads(out), made_up(open_replay(str(RECORD)))
    assert (status, err, set(review)) == (0, "", {"curve", "players"})
    assert review["curve"] == [{"step": it.step, "chances": [*it.chances]} for it in found.curve]
    assert {tuple(player) for player in review["players"]} == {("name", "luck", "mistakes")}
    assert [player["luck"] for player in review["players"]] == [it.total for it in found.luck]
    said = [
        it | {key: parse_action(it[key]) for key in ("played", "better")}
        for it in review["players"][0]["mistakes"]
    ]
    keys = "step", "played", "better", "cost", "error"
    assert said and said == [{key: getattr(it, key) for key in keys} for it in found.mistakes]


def test_a_seat_with_no_seed_is_left_out_and_every_form_says_so(command, fast, analysis, tmp_path):
    party = Party()
    party.pause_at_turn(party.ann, after=15).go_on_without(party.bob).ann.plays = True
    record, page = party.finish().ann.save(tmp_path), tmp_path / "game.html"
    _, out, err = command("review", record, "--json", "--html", page)
    bob = {"name": "Bob", "luck": None, "mistakes": [], "left_out": True}
    assert json.loads(out)["players"][2] == bob
    status, text, _ = command("review", record)
    assert status == 0 and "Bob: No clear mistake" not in text
    for said in (err, text, page.read_text(encoding="utf-8")):
        assert re.search("Bob.{1,5}s cards and moves are left out", said)


@pytest.mark.parametrize("flags", [["--json"], [], ["--html", "game.html"]])
def test_an_unfinished_or_missing_game_shows_nothing(flags, command, fast, tmp_path, monkeypatch):
    party = Party()
    record = party.pause_at_turn(party.ann).ann.save(tmp_path)
    (folder := tmp_path / "empty").mkdir()
    monkeypatch.chdir(folder)
    status, out, err = command("review", record, *flags)
    assert (status, out) == (1, "") and "hidden cards" in err
    status, out, err = command("review", "nothing", *flags)
    assert (status, out) == (2, "") and "no saved game" in err
    assert list(folder.iterdir()) == []


def test_only_html_is_overwritten_and_a_bad_path_costs_no_work(command, analysis, tmp_path):
    record = shutil.copy(RECORD, tmp_path / "record.html")
    paths = {record: "no HTML", tmp_path: "no HTML", tmp_path / "no" / "a.html": "Can't write"}
    for path, cause in (paths | {"a\0b": "Can't write"}).items():
        status, out, err = command("review", record, "--html", path)
        assert (status, out) == (2, "") and cause in err
    assert not analysis.jobs and record.read_bytes() == RECORD.read_bytes()
    page = tmp_path / "game.html"
    for language, word in (("en", "Chances of winning"), ("ko", "승률")):
        status, out, _ = command("review", record, "--html", page, "--lang", language)
        assert status == 0 and page.name in out and word in page.read_text(encoding="utf-8")
    assert {file.name for file in tmp_path.iterdir()} <= {"game.html", "record.html", "home"}
