"""Who gets a seat, and what the others are told."""

import json
import random
import socket
from contextlib import suppress

import pytest
import zmq

from maps import load_map
from p2p_ttr.client.commands import Refused, SendChat
from p2p_ttr.client.lobby_commands import AddBot, ChooseMap, RemoveBot, StartGame
from p2p_ttr.client.snapshot import Reach, Stage
from p2p_ttr.lobby import guest, host
from p2p_ttr.net import parse_address
from p2p_ttr.session import NameTaken
from p2p_ttr.wire.codec import pack
from p2p_ttr.wire.messages import Batch
from tests.processes import agreed_result
from tests.session import altered

AUTO = ("--auto", "easy")


def test_people_come_and_go_until_the_host_starts(room):
    ann = room.host("Ann", "--bots", 1, "--level", "easy", "--first", "bo")
    room.join("Zed", ann.address, "--code", "otter-piano-tulips").fails(1, "not the code")
    ann.expect("notice", "wrong code")
    room.join("ANN", ann.address, home="Zed").fails(1, "already taken")

    cy = room.join("Cy", ann.address, "--code", " OTTER piano–Tulip")
    cy.expect("seats", players=["Ann", "Rocket", "Cy"])
    room.join("Zed", ann.address).fails(1, "full", "--watch")
    cy.send({"type": "chat", "text": "Must go"})
    ann.expect("chat", name="Cy", text="Must go")
    cy.send({"type": "start"})
    cy.expect("refused", "Only the host")
    cy.process.terminate()
    ann.expect("notice", "Cy left")

    killed = room.join("Bo", ann.address)
    killed.expect("seats", players=["Ann", "Rocket", "Bo"])
    killed.kill()
    bo = room.join("Bo", ann.address)
    bo.expect("seats", players=["Ann", "Rocket", "Bo"])
    ann.send({"type": "start"})
    assert bo.turn()["view"]["turn"] == bo.expect("started")["seat"] == 2

    room.join("Zed", ann.address).fails(1, "already started", "--watch")
    assert not list(room.folder.glob("Zed/games/*"))
    ann.play(), bo.play()
    assert agreed_result(ann, bo)["players"][1]["name"] == "Rocket"


def test_two_default_names_share_an_account_and_a_home(room):
    one = room.host(None, "--players", 2, home="shared")
    two = room.join(None, one.address, home="shared")
    first, second = one.expect("started"), two.expect("started")
    assert second["players"][1] == f"{first['players'][0][:22]} 2"
    assert first["record"] != second["record"]
    room.join(None, one.address, home="shared").fails(1, "already started")

    for come_back in (
        lambda: room.resume(None, home="shared"),
        lambda: room.join(None, one.address, home="shared"),
    ):
        turn = two.turn()
        two.kill()
        two = come_back()
        assert two.turn() == turn
    one.play(), two.play()
    assert agreed_result(one, two)["audit"] == "ok"


def test_both_sides_see_that_versions_differ(room):
    ann = room.host("Ann")
    newer = altered.program(altered.speaks_another_protocol)
    room.join("Bo", ann.address, program=newer).fails(1, "protocol version", "They need a newer")
    ann.expect("notice", "You need a newer")


def test_both_sides_see_a_bad_map_and_no_game_begins(room):
    ann = room.host("Ann", "--players", 2, program=altered.program(altered.sends_a_broken_map))
    room.join("Bo", ann.address).fails(1, "can't be played", "Atlantis")
    assert "Atlantis" in ann.expect("notice", "Bo can't play")["text"]
    ann.expect("notice", "Bo left")
    assert not list(room.folder.glob("*/games/*/record.ttr"))


def test_a_guest_refuses_a_game_that_the_lobby_did_not_show(room):
    ann = room.host("Ann", "--players", 2, program=altered.program(altered.begins_another_game))
    room.join("Bo", ann.address).fails(1, "another game than the one that the lobby showed")
    assert not list(room.folder.glob("Bo/games/*"))


def test_a_start_with_a_dead_guest_is_refused(room):
    ann = room.host("Ann")
    bo = room.join("Bo", ann.address)
    bo.expect("seats")
    bo.kill()
    ann.send({"type": "chat", "text": "Bo?"})
    ann.expect("chat")
    ann.send({"type": "start"})
    ann.expect("refused", "Bo")
    assert not ann.said("started")


def test_the_host_sets_the_table(seats):
    ann = seats.host("Ann", first="Zed")
    with pytest.raises(Refused, match="Wait for a friend"):
        ann.send(StartGame())
    bo, watcher = seats.join("Rocket", ann), seats.join("Wat", ann, watch=True)
    ann.sees("Ann", "Rocket")
    assert isinstance(seats.join("ann", ann).at(Stage.FAILED).error, NameTaken)
    ann.send(AddBot("easy"))
    ann.sees("Ann", "Rocket", "Mallard")
    with pytest.raises(Refused, match="full"):
        ann.send(AddBot("easy"))
    ann.send(ChooseMap(load_map("usa")))
    for count in (4, 5):
        ann.until(lambda now: now.board.name == "usa")
        ann.send(AddBot("easy"))
        ann.until(lambda now, count=count: len(now.seats) == count)
    with pytest.raises(Refused, match="2 to 4"):
        ann.send(ChooseMap(load_map("new-york")))
    ann.send(RemoveBot())
    for seat in (ann, bo):
        seat.sees("Ann", "Rocket", "Mallard", "Zephyr")
    with pytest.raises(Refused, match="Only the host"):
        bo.send(StartGame())
    with pytest.raises(Refused, match="no seat"):
        watcher.send(SendChat("Hello"))

    ann.send(ChooseMap(load_map("new-york")))
    ann.send(StartGame())
    ann.hears("Nobody is called Zed")
    ends = [seat.at(Stage.OVER) for seat in (ann, bo, watcher)]
    assert len({(end.board.title, end.result.state_hash) for end in ends}) == 1
    assert ends[1].board.title == "New York"


def test_guests_hear_that_the_host_has_left(seats, tmp_path):
    ann = seats.host("Ann")
    bo, watcher = seats.join("Bo", ann), seats.join("Wat", ann, watch=True)
    bo.sees("Ann", "Bo"), watcher.sees("Ann", "Bo")
    ann.close()
    for seat in (bo, watcher):
        assert "closed the table" in str(seat.at(Stage.FAILED).error)
    assert not list(tmp_path.glob("games/*"))


def test_a_killed_guest_holds_up_the_start_and_then_loses_its_seat(room, seats, monkeypatch):
    ann = seats.host("Ann", bots=1)
    bo = room.join("Bo", ann.door)
    ann.until(lambda now: [seat.link for seat in now.seats] == [Reach.HERE] * 3)
    bo.kill()
    ann.until(lambda now: now.seats[2].link is Reach.SLOW)
    ann.send(StartGame())
    monkeypatch.setattr(host, "GUEST_PATIENCE", 2)
    ann.sees("Ann", "Rocket")


def test_a_guest_gives_up_on_a_killed_host(room, seats, monkeypatch):
    ann = room.host("Ann")
    ann.door = parse_address(ann.address)
    bo = seats.join("Bo", ann)
    bo.sees("Ann", "Bo")
    ann.kill()
    monkeypatch.setattr(guest, "ROUND", 0.1)
    assert "stopped answering" in str(bo.at(Stage.FAILED).error)


def pester(ports):
    """What a stranger can send with neither the code nor a key. Returns sockets left open."""
    unsigned = b"T" + pack(Batch(bytes(32), (b"unsigned",)))
    junk = [b"GET / HTTP/1.1\r\n\r\n", b"\xff" * 3_000_000, b"\x91" * 9000, unsigned]
    junk += [random.Random(size).randbytes(size) for size in (1, 64, 70_000)]
    for port in ports:
        for data in junk:
            with socket.create_connection(("127.0.0.1", port), 5) as line, suppress(OSError):
                line.sendall(data)
        with zmq.Context() as context, context.socket(zmq.DEALER) as dealer:
            dealer.linger = 200
            dealer.connect(f"tcp://127.0.0.1:{port}")
            with suppress(zmq.Again):
                dealer.send_multipart([unsigned, bytes(5_000_000)], zmq.DONTWAIT)
    return [socket.create_connection(("127.0.0.1", port), 5) for port in ports for _ in range(20)]


def test_a_stranger_at_both_ports_neither_crashes_nor_stalls_a_table(room):
    ann = room.host("Ann", "--players", 2)
    [notes] = room.folder.glob("Ann/games/*/notes.json")
    idle = pester([parse_address(ann.address).port])
    bo = room.join("Bo", ann.address, *AUTO)
    ann.turn()
    ports = json.loads(notes.read_text())
    idle += pester([ports["door_port"], ports["mesh_port"]])
    for line in idle:
        room.enter_context(line)
    ann.play()
    assert agreed_result(ann, bo)["audit"] == "ok"
