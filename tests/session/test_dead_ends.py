"""Seats and watchers that have nowhere to go back to are told so, and hide nothing else."""

import os
import signal
import sys
import threading

import pytest

from p2p_ttr.client.snapshot import Stage
from p2p_ttr.store.games import remove_old_lobbies
from p2p_ttr.store.seat_folder import Notes, SeatFolder, Secrets
from tests.processes import PATIENCE

pytestmark = pytest.mark.full


def a_whole_turn(turn):
    return turn["view"]["phase"] == "turn"


def test_a_lobby_that_came_to_nothing_hides_no_unfinished_game(room):
    ann, bo = room.table("Ann", "Bo")
    ann.kill(), bo.kill()
    cy = room.host("Cy", "--players", 3)
    guest = room.join("Bo", cy.address)
    guest.expect("seats")
    cy.kill(), guest.kill()
    back = room.resume("Bo")
    back.expect("notice", "your game before it")
    assert back.expect("listening") and room.resume("Ann").expect("started")
    assert [event["game"] for event in back.said("started")] == [bo.started["game"]]


def test_only_old_lobbies_that_nobody_sits_in_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    notes = [Notes(name="Ann")] * 4 + [Notes(name="Ann", title="Its files are lost"), Notes()]
    old, fresh, in_use, *games = folders = [SeatFolder.create(Secrets.new("c"), n) for n in notes]
    games[0].journal.touch()
    for folder in folders:
        if folder is not in_use:
            folder.close()
        if folder is not fresh:
            os.utime(folder.path / "secrets.json", (10**9, 10**9))
    remove_old_lobbies()
    in_use.close()
    assert [folder for folder in folders if not folder.path.exists()] == [old]


def test_one_who_hands_over_is_not_waited_for_and_is_told_so_later(room):
    ann, bo, cy = room.table("Ann", "Bo", "Cy")
    ann.send({"type": "hand_over"})
    assert ann.finish() == 0
    for peer in (bo, cy):
        peer.expect("notice", "taken over")
        peer.kill()
        assert not peer.said("waiting")
    room.resume("Ann", ann.started["game"]).fails(1, "handed this seat to a bot")


def test_a_watcher_who_saw_a_move_that_the_game_went_on_without_is_told(room):
    ann, bo = room.table("Ann", "Bo")
    watcher = room.join("Wat", ann.address, "--watch")
    watcher.expect("started")
    bo.play()
    ann.play_until(a_whole_turn)
    bo.kill()
    ann.answer({"type": "tickets"})
    watcher.expect("move", action={"type": "tickets"})
    ann.kill()
    room.resume("Bo").send({"type": "retire", "name": "Ann"})
    watcher.fails(1, "Bo went on from before", "--watch")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_watcher_turns_to_another_player_when_its_own_sleeps(room):
    ann, bo = room.table("Ann", "Bo")
    watcher = room.join("Wat", ann.address, "--watch")
    watcher.expect("started")
    ann.process.send_signal(signal.SIGSTOP)
    watcher.expect("waiting", names=["Ann"])
    bo.send({"type": "chat", "text": "Still here"})
    watcher.expect("chat", text="Still here")


def test_all_may_hand_over_at_once(seats):
    ann = seats.host("Ann", auto="", players=2)
    table = ann, seats.join("Bo", ann, auto="")
    for seat in table:
        seat.at(Stage.PLAYING)
    together = threading.Barrier(2)  # neither hears the other before it has signed
    for seat in table:
        table_of_seat = seat._session_loop.game.table
        seat._post(lambda own=table_of_seat: (together.wait(PATIENCE), own.leave()))
    for seat in table:
        seat.at(Stage.LEFT)


def test_a_host_whom_nothing_can_start_is_told(room):
    ann = room.host("Ann")
    ann.process.stdin.close()
    ann.expect("notice", "--players")
