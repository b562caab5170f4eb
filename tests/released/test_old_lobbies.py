"""Tables of protocol 1 are joined, and a laptop of protocol 1 is told to update."""

import asyncio
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2p_ttr import net
from p2p_ttr.client.commands import AskRematch
from p2p_ttr.client.snapshot import Stage
from p2p_ttr.lobby import versions
from p2p_ttr.lobby.refusals import NameTaken, turned_away
from p2p_ttr.session import Join, parse_address
from tests.processes import CODE, Room, agreed_result
from tests.released.pins import load
from tests.released.test_saved_games import THREE, install, move_to_free_ports
from tests.session import altered
from tests.session.seats import Seats

PINNED = {name: bytes.fromhex(data) for name, data in load("wire.json").items()}
OLD = altered.program(altered.speaks_only_protocol_1)
AUTO = ("--auto", "easy")


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


@pytest.mark.parametrize("name", ["here", "map", "talk", "leave", "begin"])
def test_a_released_message_is_read_and_written_back(name):
    data = PINNED[f"lobby: {name}"]
    assert versions.write(versions.read_message(data, 1), 1) == data


def test_a_released_lobby_is_read_and_written_back():
    data = PINNED["lobby: seats"]
    state = versions.read_message(data, 1)
    assert [seat.name for seat in state.header.seats] == ["민준", "Rocket"]
    assert (state.header.first, state.starts_at) == (1, 3)
    # The sample's bot is out of reach, which no host says.
    assert versions.write(state, 1) == data.replace(b"\xc4\x00\xc2", b"\xc4\x00\xc3")


def test_a_released_door_is_understood():
    request = versions.read_request(PINNED["door: request"], 1)
    assert versions.write(request, 1) == PINNED["door: request"]
    welcome, taken = (
        versions.read_reply(PINNED[f"door: {name}"], 1, request)
        for name in ("welcome", "name taken")
    )
    assert versions.write(welcome, 1) == PINNED["door: welcome"]
    assert isinstance(failure := turned_away(taken.refusal), NameTaken) and "Zoë" in str(failure)
    assert versions.fits_protocol_1(request)
    assert not versions.fits_protocol_1(replace(request, people=()))


def test_an_old_laptop_at_a_new_table_is_told_to_update(room):
    ann = room.host("Ann")
    room.join("Bo", ann.address, program=OLD).fails(1, "version 2", "You need a newer")
    ann.expect("notice", "They need a newer")


def test_a_new_laptop_plays_at_an_old_table_and_lets_old_watchers_in(room):
    ann = room.host("Ann", "--players", 2, *AUTO, program=OLD)
    room.join("Bo", ann.address, "--also", "Cy").fails(1, "seats its owner and nobody else")
    bo = room.join("Bo", ann.address)
    bo.expect("notice", "older ttr-peer")
    door = bo.expect("listening")["address"]
    room.join("Zed", door, program=OLD).fails(1, "already started")
    watcher = room.join("Wat", door, "--watch", program=OLD)
    watcher.expect("started")
    for line in ({"type": "nudge"}, {"type": "autopilot", "level": "easy"}):
        bo.send(line)
        bo.expect("refused", "older ttr-peer")
    bo.play()
    assert agreed_result(ann, bo, watcher)["audit"] == "ok"
    assert Path(bo.expect("started")["record"]).read_bytes().startswith(b"ttr-peer record 1\n")


def test_a_guest_that_dies_as_an_old_game_begins_joins_again(room):
    ann = room.host("Ann", "--players", 2, *AUTO, program=OLD)
    bo = room.join("Bo", ann.address, program=altered.program(altered.dies_on_getting_the_header))
    assert bo.finish() == altered.DIED
    assert agreed_result(ann, room.join("Bo", ann.address, *AUTO))["audit"] == "ok"


def test_a_resumed_game_offers_its_own_protocol_and_is_watched(room):
    move_to_free_ports([install(room.folder / "Ann", THREE["Ann"])])
    door = room.resume("Ann").expect("listening")["address"]
    with asyncio.Runner(loop_factory=net.new_loop) as runner:
        assert runner.run(net.ask_door(parse_address(door), bind="127.0.0.1")).protocol == 1
    watcher = room.join("Wat", door, "--watch")
    assert watcher.expect("started")["game"] == load("resumed/three.json.xz")["game"]


def test_the_rematch_of_an_old_game_is_open_to_its_old_laptops(home, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", str(home))
    seats = Seats()
    try:
        with monkeypatch.context() as old:
            old.setattr("p2p_ttr.lobby.seating.PROTOCOL", 1)
            old.setattr("p2p_ttr.session.links.PROTOCOL", 1)
            ann = seats.host("Ann", players=2)
        bo = seats.open(Join((ann.door,), CODE), "Bo")
        first = ann.at(Stage.OVER)
        bo.at(Stage.OVER)
        for seat in seats:
            seat.send(AskRematch())
        end = bo.until(lambda now: now.result and now.game != first.game)
    finally:
        for seat in seats:
            seat.close()
    assert Path(end.record).read_bytes().startswith(b"ttr-peer record 1\n")
