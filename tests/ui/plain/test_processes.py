import re

import pytest

from p2p_ttr.store.games import saved_games
from tests.ui.plain.process import ONLY_HERE, Person, run

SOLO = ["solo", "--level", "easy", "--seed", "7", "--name", "Ada"]
NEW_YORK = [*SOLO, "--map", "new-york"]
# Where a game only has to reach its end, it is one of a few moves with a small deck.
BRIEF = """format = 1
title = "Brief"
cities = [{ name = "A", x = 0, y = 0 }, { name = "B", x = 1, y = 0 }, { name = "C", x = 1, y = 1 }]
routes = [{ from = "A", to = "B", length = 2 }, { from = "B", to = "C", length = 2 }]
tickets = [{ from = "A", to = "B", points = 2, copies = 4 }]

[rules]
max_players = 2
pieces = 4
cards = { red = 20 }
first_offer = 2
first_keep = 1
"""


@pytest.fixture
def brief(tmp_path):
    path = tmp_path / "brief.toml"
    path.write_text(BRIEF, encoding="utf-8")
    return path


def ending(said):
    return re.search(r"(?s)The game is over\..*(wins|share the win) with [^\n]*", said)[0]


def test_a_newcomer_plays_a_whole_game_which_a_script_repeats_and_replay_retells(
    tmp_path, monkeypatch
):
    with Person(tmp_path / "live", *NEW_YORK) as ada:
        typed = ada.play_by_the_prompts()
        ada.hear("^Type rematch")
        ada.type("rematch")
        ada.hear("^Keep at least 1")
        ada.type("quit")
        ada.hear("The game is saved")
        assert ada.process.wait() == 0
    assert "Not " not in ada.heard
    assert "Audit: ok" in ada.heard

    status, said = run(tmp_path / "script", *NEW_YORK, lines=typed)
    assert (status, ending(said)) == (0, ending(ada.heard))

    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path / "script"))
    [game] = saved_games()
    status, told = run(
        tmp_path, "replay", game.record, lines=["", "hands", "9", "back", "zzz", "start"]
    )
    assert (status, ending(told)) == (0, ending(said))
    assert re.search(r"(?s)Ada holds .*> back\n8\. .*Not understood.*> start\n1\. ", told)


def test_input_that_ends_on_my_move_leaves_a_game_that_the_menu_resumes(tmp_path):
    menu = ["99", "solo", "Bo", "nowhere", "new york", "9", "2", "e"]
    status, said = run(tmp_path, lines=[*menu, "all", "hint", "draw deck", "hand"])
    assert (status, said.count("Not understood"), said.count("easy bot")) == (0, 3, 2)
    assert "Hint: " in said
    assert re.search(r"Input has ended.*\nThe game is saved.*resume \w+\n$", said)

    status, again = run(tmp_path, lines=["resume", "", "hand"])
    assert (status, "Take a second card" in again) == (0, True)
    assert re.search(r"> hand\n.*", again)[0] == re.search(r"> hand\n.*", said)[0]


def test_with_auto_it_ends_by_itself(tmp_path, brief):
    with Person(tmp_path, *SOLO, "--map", brief, "--auto", "easy") as ada:
        ada.hear("Audit: ok")
        assert ada.process.wait(180) == 0


def test_a_lobby_that_nobody_can_start_is_given_up(tmp_path):
    status, said = run(tmp_path, "host", "--port", 0, *ONLY_HERE)
    assert (status, "Input ended in the lobby" in said) == (1, True)


def test_friends_meet_in_the_lobby_talk_and_go_on_without_one_of_them(tmp_path):
    def friend(name, *args):
        return Person(tmp_path / name, *args, "--name", name, *ONLY_HERE)

    with friend("Ada", "host", "--port", 0) as ada:
        code = ada.hear("Table code: (.*)")[1]
        address = ada.hear("ttr-peer join (.*)")[1]
        with friend("Bo", "join") as bo, friend("Cy", "join", "--watch") as cy:
            bo.type("not an address!", address, code.upper(), "start", "say 안녕 \x1b[2J")
            bo.hear("^Not understood")
            bo.hear("^Not allowed")
            ada.hear(r"^Bo says: 안녕 \[2J$")
            ada.type("map new-york", "bot easy", "bot", "unbot", "first b")
            bo.hear("Lobby for New York. Players, 3 .* Bo moves first")
            ada.type("house pieces 1", "house pieces=14", "house hints off", "colour pink")
            ada.hear("^Not allowed. New York can't be played by those rules")
            ada.hear("^Your trains are pink")
            bo.hear(r"^Not as in the box: No hints, Pieces each: 14 \(box: 15\)")
            ada.type("order b")
            bo.hear(r"Players, 3 of at most 4: Bo \(you\), Ada")
            ada.type("start")
            for person in (ada, bo):
                person.hear("^Keep at least 1")
                person.type("all")
            bo.hear("^Your turn")
            ada.type("draw deck", "hint")
            ada.hear("^Not allowed. It is not your turn")
            ada.hear("^Not allowed. This table plays without hints")
            bo.process.kill()  # the watcher comes in while the table has yet to miss Bo
            cy.type(address, code)
            cy.hear("^You are watching New York")
            cy.type("hand", "players")
            cy.hear("^Not allowed. You are only watching")
            cy.hear("^Bo.*: 0 points, 14 taxis, 2 cards")
            ada.hear(r"^Waiting for Bo \(away since .*retire Bo")
            ada.type("retire bo")
            ada.hear("^Your (last )?turn")
            ada.type("players")
            ada.hear(r"^Bo \(\w+ bot standing in")


def test_a_player_hands_over_only_after_saying_yes(tmp_path, brief):
    table = ["--map", brief, "--players", 2, "--auto", "easy", "--port", 0, "--code", "x"]
    with Person(tmp_path / "a", "host", *table, "--first=Bo", "--name=Ada", *ONLY_HERE) as ada:
        address = ada.hear("ttr-peer join (.*)")[1]
        with Person(tmp_path / "b", "join", address, "--code=x", "--name=Bo", *ONLY_HERE) as bo:
            bo.hear("^Keep at least 1")
            bo.type("all")
            bo.hear("^Your turn")
            bo.type("hand over", "no", "hand over", "yes")
            bo.hear("^You stay at the table")
            bo.hear("^You have left the table")
            assert bo.process.wait(180) == 0
        ada.hear("Audit: ok")
