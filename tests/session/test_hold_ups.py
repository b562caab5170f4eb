"""What players are told, and can do, when a game can't simply go on."""

import json
import shutil
from pathlib import Path

import pytest

from p2p_ttr.client.commands import MakeMove, VoteOut
from p2p_ttr.client.questions import vote_question
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.session import Resume
from tests.namespaces import lan
from tests.processes import agreed_result
from tests.session import altered

pytestmark = pytest.mark.full

AUTO = ("--auto", "easy")


def a_whole_turn(turn):
    return turn["view"]["phase"] == "turn"


def notices(peer):
    return " ".join(notice["text"] for notice in peer.said("notice"))


def waits_for_her_turn(peer):
    """On a busy machine, a shuffle may take long enough to be waited for too."""
    return peer.said("move") and peer.events[-1] == {"event": "waiting", "names": ["Ann"]}


def test_a_thinker_is_warned_and_keeps_her_seat(room):
    impatient = altered.program(altered.finds_two_seconds_long)
    ann = room.host("Ann", "--players", 2, program=impatient)
    bo = room.join("Bo", ann.address, *AUTO, program=impatient)
    ann.play_until(a_whole_turn)
    ann.drop_turn()
    bo._wait(lambda: waits_for_her_turn(bo), "Ann to be long in thought")
    bo.send({"type": "retire", "name": "Ann"})
    ann.expect("notice", "a bot finishes your turn")
    ann.expect("notice", "A bot is finishing")
    assert a_whole_turn(ann.turn())
    ann.play()
    assert agreed_result(ann, bo)["retired"] == []
    assert "Ann is still thinking" in notices(bo) and "out of reach" not in notices(bo)


def test_an_older_copy_of_a_seat_waits_for_the_others_and_is_no_cheat(room, tmp_path):
    ann, bo = room.table("Ann", "Bo")
    bo.play()
    ann.play_until(a_whole_turn)
    folder = Path(ann.started["record"]).parent
    shutil.copytree(folder, tmp_path / "backup")
    ann.play(None)
    ann.answer({"type": "tickets"})
    offer = ann.turn()
    ann.kill(), bo.kill()
    shutil.copytree(tmp_path / "backup", folder, dirs_exist_ok=True)

    ann = room.resume("Ann")
    ann.expect("started")
    ann.send({"type": "tickets"})
    ann.expect("refused", "Bo must first confirm")
    bo = room.resume("Bo", *AUTO)
    assert ann.turn() == offer
    ann.expect("notice", "you may have made this move before")
    ann.play()
    assert agreed_result(ann, bo)["audit"] == "ok"


def test_a_copy_from_the_lobby_does_not_choose_its_first_tickets_again(room):
    ann, bo, cy = room.table("Ann", "Bo", "Cy")
    bo.turn(), ann.turn(), cy.turn()
    bo.kill(), cy.kill()
    notes = Path(bo.started["record"]).with_name("notes.json")
    notes.write_text(json.dumps(json.loads(notes.read_text()) | {"title": "", "run": 0}))
    for path in notes.parent.glob("*.ttr"):
        path.unlink()

    bo = room.resume("Bo", "--peer", ann.address)
    bo.expect("waiting", names=["Cy"])
    bo.send({"type": "keep", "places": [0]})
    bo.expect("refused", "Cy must first confirm")


def test_a_clock_that_was_set_back_changes_nothing(room):
    ann, bo = room.table("Ann", "Bo")
    bo.send({"type": "chat", "text": "Before"})
    ann.expect("chat", text="Before")
    bo.kill()
    notes = Path(bo.started["record"]).with_name("notes.json")
    first_run = json.loads(notes.read_text())["run"]
    bo = room.resume("Bo", program=altered.program(altered.has_its_clock_set_back))
    bo.turn()
    bo.send({"type": "chat", "text": "After"})
    ann.expect("chat", text="After")
    assert json.loads(notes.read_text())["run"] > first_run  # the first release hears no other


def ann_is_killed_at_the_last_step(room, **how):
    dying = altered.program(altered.dies_once_another_has_the_score)
    ann = room.host("Ann", "--players", 2, *AUTO, program=dying)
    bo = room.join("Bo", ann.address, *AUTO, **how)
    assert ann.finish() == altered.DIED
    return bo, bo.expect("result")


def test_a_peer_that_has_finished_stays_for_one_that_lacks_the_ending(room):
    bo, his = ann_is_killed_at_the_last_step(room)
    hers = agreed_result(room.resume("Ann"))
    assert (hers["state_hash"], hers["audit"], bo.finish()) == (his["state_hash"], "ok", 0)


def test_one_who_comes_too_late_is_told_how_to_get_the_ending(room):
    bo, his = ann_is_killed_at_the_last_step(room, program=altered.program(altered.does_not_linger))
    assert bo.finish() == 0
    ann = room.resume("Ann")
    ann.send({"type": "retire", "name": "Bo"})
    ann.expect("refused", f"resume {his['game'][:8]}")
    ann.expect("notice", "Bo may have finished this game")
    room.resume("Bo", his["game"][:8])
    hers = agreed_result(ann)
    assert (hers["state_hash"], hers["split"]) == (his["state_hash"], False)


def test_one_who_was_left_behind_is_told_and_may_watch(seats):
    ann = seats.host("Ann", auto="", players=2)
    bo = seats.join("Bo", ann, auto="")
    game = ann.at(Stage.PLAYING).game
    ann.close()
    bo.until(lambda now: now.waiting_for)
    bo.send(VoteOut("Ann"))
    bo.hears("taken over")

    ann = seats.open(Resume(game), "Ann", auto="")
    now = ann.until(lambda now: now.hold_up.left_behind_by == ("Bo",))
    assert now.asked is None
    [watch] = vote_question(now).commands
    ann.send(watch)
    ann.until(lambda now: now.view and now.seat is None and now.seats[0].stand_in)
    bo.send(MakeMove(bo.until(lambda now: now.asked).view.legal[0]))
    ann.hears("Bo kept")


def test_a_host_through_whom_the_guests_talk_keeps_its_seat(room):
    net = room.enter_context(lan(3))
    net[1].block_inbound(), net[2].block_inbound()
    ann, bo, cy = room.table("Ann", "Bo", "Cy", net=net, flags=("--no-discovery",))
    ann.send({"type": "hand_over"})
    ann.expect("refused", "reach each other only through this laptop")
    ann.kill()
    bo.expect("notice", "If Cy's game is running, a firewall is in the way")
    cy.expect("notice", "If Bo's game is running, a firewall is in the way")
