"""A game outlives any of its processes, and damage to its files."""

import json
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.processes import PATIENCE, agreed_result, eager
from tests.session import altered


def midgame(turn):
    return turn["view"]["phase"] == "turn" and len(turn["view"]["log"]) > 5


def play_out(*peers):
    for peer in peers:
        peer.play()
    result = agreed_result(*peers)
    assert (result["audit"], result["retired"]) == ("ok", [])


def take_its_ports(room, peer):
    notes = json.loads(Path(peer.started["record"]).with_name("notes.json").read_text())
    for port in (notes["mesh_port"], notes["door_port"]):
        with suppress(OSError):
            room.enter_context(socket.create_server(("127.0.0.1", port)))


def test_host_joiner_and_both_are_killed_with_an_offer_pending(room):
    ann, bo = room.table("Ann", "Bo", game_map="new-york")
    first_offer = bo.turn()
    room.resume("Bo").fails(1, "already open in another window")
    bo.kill()
    bo = room.resume("Bo")
    assert bo.turn() == first_offer
    assert bo.expect("started")["seat"] == 1

    bo.play()
    ann.play_until(midgame)
    ann.play(None)
    ann.answer({"type": "tickets"})
    offer = ann.turn()
    assert offer["view"]["offered"] and offer["view"]["tickets"]
    ann.kill()
    ann = room.resume("Ann")
    assert ann.turn() == offer
    assert not ann.said("move")

    ann.kill(), bo.kill()
    ann, bo = room.resume("Ann"), room.resume("Bo")
    assert ann.turn() == offer
    play_out(ann, bo)


def test_all_are_killed_in_the_deal(room):
    dying = altered.program(altered.dies_with_its_shuffle_saved_but_not_sent)
    ann = room.host("Ann", "--players", 2)
    bo = room.join("Bo", ann.address, program=dying)
    assert bo.finish() == altered.DIED
    ann.kill()
    assert not ann.said("started")
    play_out(room.resume("Ann"), room.resume("Bo"))


def test_the_host_is_killed_before_it_sends_the_header(room):
    dying = altered.program(altered.dies_before_sending_the_header)
    ann = room.host("Ann", "--players", 3, program=dying)
    bo = room.join("Bo", ann.address, program=altered.program(altered.waits_long_for_the_host))
    cy = room.join("Cy", ann.address)
    assert ann.finish() == altered.DIED
    cy.kill()

    # Cy comes back first, to a door that is still shut; quitting then must not cost the seat.
    impatient = room.resume("Cy")
    with socket.create_server(("127.0.0.1", int(ann.address.split(":")[1]))) as door:
        door.settimeout(PATIENCE)
        door.accept()[0].close()
    impatient.process.terminate()
    impatient.finish()
    play_out(room.resume("Cy"), room.resume("Ann"), bo)


@pytest.mark.parametrize("way_back", ["resume", "join"])
def test_a_joiner_is_killed_before_it_saves_the_header(room, way_back):
    ann = room.host("Ann", "--players", 2)
    bo = room.join("Bo", ann.address, program=altered.program(altered.dies_on_getting_the_header))
    assert bo.finish() == altered.DIED
    room.join("Zed", ann.address, home="Bo").fails(1, "already started")
    play_out(ann, room.resume("Bo") if way_back == "resume" else room.join("Bo", ann.address))


def test_peers_on_new_ports_meet_through_one_address(room):
    table = room.table("Ann", "Bo", "Cy")
    for peer in table:
        peer.kill()
        take_its_ports(room, peer)
    ann = room.resume("Ann")
    address = ann.expect("listening")["address"]
    assert address != table[0].address
    bo, cy = room.resume("Bo", "--peer", address), room.join("cy", address, home="Cy")
    assert cy.expect("started") == table[2].started
    play_out(ann, bo, cy)


def test_torn_and_damaged_files_are_mended_from_peers(room):
    ann, bo = room.table("Ann", "Bo")
    ann.play()
    turn = bo.play_until(midgame)
    record = Path(bo.started["record"])
    journal = record.with_name("journal.ttr")

    def flipped(data):
        middle = len(data) * 3 // 4
        return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]

    for path, spoil, reported in (
        (record, lambda data: data[:-9], False),
        (record, flipped, True),
        (record, lambda data: b"", True),
        (journal, flipped, True),
    ):
        bo.kill()
        path.write_bytes(spoil(path.read_bytes()))
        bo = room.resume("Bo")
        assert bo.turn() == turn
        assert any("damaged" in notice["text"] for notice in bo.said("notice")) == reported
    play_out(ann, bo)
    assert room.report("Bo", "verify", record)[0]["valid"]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits a running process")
def test_a_full_disk_stops_play_before_anything_unsaved_is_sent(room):
    import resource

    ann, bo = room.table("Ann", "Bo")
    ann.play()
    turn = bo.play_until(midgame)
    limit = Path(bo.started["record"]).with_name("journal.ttr").stat().st_size + 20
    resource.prlimit(bo.process.pid, resource.RLIMIT_FSIZE, (limit, limit))
    bo.play(None)
    bo.answer({"type": "tickets"})
    bo.fails(1, "Can't save", "Free some space", f"ttr-peer resume {bo.started['game'][:8]}")

    # Had the first move left, this other one would be a second for one step: a cheat.
    bo = room.resume("Bo")
    assert bo.turn() == turn
    play_out(ann, bo)
    assert bo.expect("move", seat=1)["action"] == eager(turn)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_closed_lid_only_pauses_the_game(room):
    ann, bo, cy = room.table("Ann", "Bo", "Cy")
    bo.play(), cy.play()
    ann.play_until(midgame)
    ann.process.send_signal(signal.SIGSTOP)
    for peer in (bo, cy):
        peer.expect("waiting", names=["Ann"])
    bo.send({"type": "retire", "name": "Ann"})  # one vote of two is not enough
    bo.send({"type": "chat", "text": "Voted"})
    cy.expect("chat", text="Voted")
    ann.process.send_signal(signal.SIGCONT)
    bo.expect("continuing")
    play_out(ann, bo, cy)
