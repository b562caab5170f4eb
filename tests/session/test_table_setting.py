"""House rules, colours and seats through real sessions, and an evening of games."""

import json

import pytest

from maps import load_map
from p2p_ttr.cli import main
from p2p_ttr.client.commands import AskRematch, Refused
from p2p_ttr.client.hints import hint
from p2p_ttr.client.house_rules import Terms
from p2p_ttr.client.lobby_commands import (
    Agree,
    ChooseColour,
    ChooseMap,
    ChooseTerms,
    OrderSeats,
    RemoveSeat,
    StartGame,
)
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.review.replay import open_replay
from p2p_ttr.session import Solo
from tests.processes import TINY_MAP, Room

BONUS = Terms({"longest_bonus": 7})


def test_a_script_sets_the_table_and_the_game_is_played_so(tmp_path):
    with Room(tmp_path) as room:
        flags = "--rule", "Pieces=11", "--rule=returns=box", "--clock", 90, "--no-hints"
        ann = room.host("Ann", *flags, "--colour", "Pink", "--bots", 1, game_map="new-york")
        refused = room.join("Di", ann.address, "--colour", "pink")
        bo = room.join("Bo", ann.address, "--color", "blue")
        assert "pink is already taken" in refused.expect("error")["message"]
        seats = bo.expect("seats", players=["Ann", "Rocket", "Bo"])
        assert seats["rules"] == {"pieces": 11, "returns": "box"}
        assert (seats["clock"], seats["hints"]) == (90, False)
        cy = room.join("Cy", ann.address)
        ann.expect("seats", players=["Ann", "Rocket", "Bo", "Cy"])
        for line, cause in [
            ({"type": "order", "names": ["Bo", "Bo", "Ann", "Cy"]}, "Name each player once"),
            ({"type": "order", "names": "Bo"}, "a list of strings"),
            ({"type": "remove", "name": "Zed"}, "Nobody at this table"),
            ({"type": "remove", "name": "Ann"}, "That is you"),
        ]:
            ann.send(line)
            assert cause in ann.expect("refused")["reason"]
        bo.send({"type": "remove", "name": "Cy"})
        assert "Only the host" in bo.expect("refused")["reason"]
        ann.send({"type": "remove", "name": "cy"})
        assert "removed you" in cy.expect("error")["message"]
        ann.expect("seats", players=["Ann", "Rocket", "Bo"])
        ann.send({"type": "order", "names": ["bo", "Ann", "Rocket"]})
        ann.send({"type": "start"})
        started = bo.expect("started", players=["Bo", "Ann", "Rocket"])
        assert started["colours"] == ["blue", "pink", "green"]
        assert [seat["pieces"] for seat in bo.turn()["view"]["seats"]] == [11] * 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solo --rule pieces=20", "USA can't be played by those rules. The ticket"),
        ("host --rule max_players=2 --players 3", "is for 2 players"),
        ("host --rule peices=30", 'Did you mean "pieces"'),
        ("solo --clock 2", "5 to 3600 seconds"),
        ("solo --colour mauve", "Choose from: blue, red"),
    ],
)
def test_bad_flags_are_refused_with_the_cause(words, cause, seats, capsys):
    here = ["--bind", "127.0.0.1", "--no-discovery", "--port", "0"] * words.startswith("host")
    assert main([*words.split(), *here, "--plain"]) == 2
    assert cause in capsys.readouterr().err


def test_a_person_agrees_and_chooses_a_colour_and_has_hints(seats):
    ann = seats.host("Ann", auto="", terms=BONUS)
    bo = seats.join("Bo", ann, auto="", attended=True)
    ann.until(lambda now: now.lobby.unagreed == ("Bo",))
    earlier = bo.until(lambda now: now.lobby and now.lobby.to_agree).lobby.to_agree
    bo.send(ChooseColour("blue"))
    ann.until(lambda now: now.colours == ("red", "blue"))
    with pytest.raises(Refused, match="Bo has taken blue"):
        ann.send(ChooseColour("blue"))
    with pytest.raises(Refused, match="can't be played by those rules"):
        ann.send(ChooseTerms(Terms({"pieces": 1})))
    ann.send(ChooseTerms(Terms({"longest_bonus": 8})))
    now = bo.until(lambda now: now.lobby.to_agree not in (None, earlier))
    assert "Longest path bonus: 8 (USA: 10)" in now.differences
    with pytest.raises(Refused, match="just changed"):
        bo.send(Agree(earlier))
    bo.send(Agree(now.lobby.to_agree))
    ann.send(StartGame())
    now = bo.until(lambda now: now.asked is not None)
    assert hint(now)[0] in now.view.legal and now.colours == ("red", "blue")


def test_a_person_whose_colour_is_taken_is_told_so_and_chooses_in_the_lobby(seats):
    ann = seats.host("Ann")
    ann.send(ChooseColour("pink"))
    ann.until(lambda now: now.colours == ("pink",))
    bo = seats.join("Bo", ann, colour="pink", attended=True)
    bo.hears("pink is already taken")
    assert bo.sees("Ann", "Bo").colours == ("pink", "red")


def test_a_solo_evening_changes_its_map_passes_the_first_turn_on_and_is_tallied(seats, capsys):
    plan = Solo(load_map(str(TINY_MAP)), bots=2, level="easy", terms=BONUS)
    ann = seats.open(plan, "Ann", colour="orange")
    ends = [ann.at(Stage.OVER)]
    ann.send(AskRematch())
    ends.append(ann.until(lambda now: now.result and now.game != ends[0].game))
    ann.send(AskRematch(with_changes=True))
    lobby = ann.sees("Ann", "Rocket", "Mallard")
    assert (lobby.tally, lobby.terms) == (ends[1].tally, BONUS)
    replays = [open_replay(end.record) for end in ends]
    first, second = (replay.moments[0].state.turn for replay in replays)
    assert (second, lobby.lobby.first) == ((first + 1) % 3, lobby.names[(first + 2) % 3])
    assert replays[1].colours == ("orange", "red", "green")

    ann.send(RemoveSeat("Rocket"))
    ann.sees("Ann", "Mallard")
    for command in OrderSeats(("Mallard", "Ann")), ChooseMap(load_map("new-york")), StartGame():
        ann.send(command)
    ends.append(end := ann.until(lambda now: now.result and now.board.title == "New York"))
    assert (end.solo, end.names, end.board.rules.longest_bonus) == (True, ("Mallard", "Ann"), 7)

    assert main(["tally", "--json"]) == 0
    tally = json.loads(capsys.readouterr().out)
    assert tally["games"] == end.tally.games == 3 and len(tally["players"]) == 3
    for row in tally["players"]:
        played = [
            (e.result.outcome, e.names.index(row["name"])) for e in ends if row["name"] in e.names
        ]
        assert row["wins"] == sum(seat in outcome.winners for outcome, seat in played)
        assert row["points"] == sum(outcome.scores[seat].total for outcome, seat in played)
