"""What the first release printed for the same seed and lines."""

import pytest

from tests.processes import Room
from tests.released import commands
from tests.released.pins import SAMPLES, assert_events_kept, assert_kept, load

SOLO_GAMES = ("auto", "usa", "europe", "london", "new-york", "nordic-countries", "switzerland")
DEALS = load("deals.json")
PLAIN = load("plain/typed.json")
REPORTS = load("reports.json.xz")
ADDED_HELP = {
    "also NAME: one more person at this keyboard.",
    "autopilot, autopilot NAME: a bot plays for a while. back, back NAME: it stops.",
    "language: choose another language.",
    "phones: let friends play here from their phones. qr: the code to scan.",
    "tips on, tips off: explain each rule when it first matters.",
    "web: show this seat in the browser too.",
}


@pytest.mark.parametrize("name", SOLO_GAMES)
def test_a_solo_game_gives_the_same_events(name, home):
    old = load(f"solo/{name}.json.xz")
    new = commands.transcript(home, old["words"], old["lines"])
    assert_events_kept(old["events"], new["events"])
    assert new["status"] == old["status"]


def test_a_lobby_gives_the_same_events(tmp_path):
    with Room(tmp_path) as room:
        for old, new in zip(load("lobby.json"), commands.lobby(room), strict=True):
            assert_events_kept(old, new)


@pytest.mark.parametrize("edition", DEALS)
def test_a_seed_deals_the_same(edition, home):
    old = DEALS[edition]
    assert commands.deal(home, old["words"], old["lines"]) == old["deal"]


@pytest.mark.parametrize("name", PLAIN)
def test_plain_says_the_same(name, home):
    """Wording for people is no promise. When it changes on purpose, edit the sample."""
    old = (SAMPLES / "plain" / f"{name}.txt").read_text(encoding="utf-8")
    new = commands.plain(home, **PLAIN[name]).splitlines()
    assert [line for line in new if line not in ADDED_HELP] == old.splitlines()


def without_new_editions(old, new):
    return new | {"editions": [name for name in new["editions"] if name in old["editions"]]}


@pytest.mark.parametrize("words", [words for words in REPORTS if words.startswith("maps ")])
def test_a_map_is_reported_the_same(words, home):
    old, new = REPORTS[words], commands.report(home, *words.split())
    lines = list(map(without_new_editions, old["lines"], new["lines"]))
    assert len(lines) == len(new["lines"])
    assert_kept(old, new | {"lines": lines})


def test_the_maps_are_still_listed(home):
    new = {line["name"]: line for line in commands.report(home, "maps")["lines"]}
    for old in REPORTS["maps"]["lines"]:
        assert_kept(old, without_new_editions(old, new[old["name"]]))


MOVE = {"event": "move", "seat": 1, "pay": {"red": 1}}
NOTICE = {"event": "notice", "text": "Hello."}


def test_new_keys_and_new_kinds_of_event_pass():
    new = [{"event": "weather"}, MOVE | {"more": 1}, NOTICE | {"text": "Hi."}, NOTICE]
    assert_events_kept([MOVE, NOTICE], new)


@pytest.mark.parametrize(
    "new",
    [
        [NOTICE],
        [MOVE],
        [MOVE, MOVE, NOTICE],
        [MOVE | {"seat": True}, NOTICE],
        [MOVE | {"pay": {"red": 1, "wild": 1}}, NOTICE],
        [{"event": "move", "seat": 1}, NOTICE],
    ],
)
def test_changed_or_lost_events_fail(new):
    with pytest.raises(AssertionError):
        assert_events_kept([MOVE, NOTICE], new)
