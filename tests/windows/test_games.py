"""Whole games between a Windows peer, Minsu, and a Linux peer, Zoë."""

import signal
import socket
import subprocess
from contextlib import suppress

import pytest

from p2p_ttr.net.listener import MAX_UNPROVEN
from p2p_ttr.store.seat_folder import read_notes
from tests.processes import PATIENCE
from tests.session.test_resume import midgame, play_out
from tests.ui.web.served import plays_in_the_page
from tests.windows.wine import windows_path

pytestmark = pytest.mark.full
MINSU, ZOE = "민수", "Zoë"
HOLD = "import sys; file = open(sys.argv[1]); print('held', flush=True); sys.stdin.read()"


@pytest.fixture
def on_windows(windows):
    return {"program": (*windows.command, "-W", "error", "-m", "p2p_ttr")}


@pytest.fixture(params=["Windows hosts", "Windows joins"])
def pair(request, room, on_windows):
    if request.param == "Windows hosts":
        minsu = room.host(MINSU, "--players", 2, game_map="new-york", **on_windows)
        return minsu, room.join(ZOE, minsu.address)
    zoe = room.host(ZOE, "--players", 2, game_map="new-york")
    return room.join(MINSU, zoe.address, **on_windows), zoe


def test_windows_serves_the_page(room, on_windows):
    plays_in_the_page(room, **on_windows)


def test_windows_outlives_a_rival_who_quits_and_sleeps(pair, room):
    minsu, zoe = pair
    minsu.play()
    turn = zoe.play_until(midgame)
    zoe.process.send_signal(signal.SIGINT)
    assert zoe.finish() == 130
    minsu.expect("waiting", ZOE)

    zoe = room.resume(ZOE)
    assert zoe.turn() == turn
    minsu.expect("continuing")
    zoe.process.send_signal(signal.SIGSTOP)
    minsu.expect("waiting", ZOE)
    zoe.process.send_signal(signal.SIGCONT)
    play_out(minsu, zoe)
    assert minsu.errors == ""


def test_windows_is_killed_and_resumes(pair, room, on_windows):
    minsu, zoe = pair
    zoe.play()
    turn = minsu.play_until(midgame)
    room.resume(MINSU, **on_windows).fails(1, "already open in another window")
    minsu.kill()
    minsu = room.resume(MINSU, **on_windows)
    assert minsu.turn() == turn
    play_out(minsu, zoe)
    assert minsu.errors == ""


def test_windows_cuts_off_a_crowd_of_strangers_and_plays(room, on_windows):
    minsu = room.host(MINSU, "--players", 2, **on_windows)
    zoe = room.join(ZOE, minsu.address)
    minsu.turn()
    port = read_notes(next(minsu.home.glob("games/*"))).mesh_port
    crowd = [
        room.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        for _ in range(MAX_UNPROVEN + 5)
    ]
    for stranger in crowd:
        with suppress(ConnectionError):
            while stranger.recv(100):
                pass
    play_out(minsu, zoe)


def test_a_port_in_use_is_named(room, on_windows):
    port = room.host(ZOE).address.rpartition(":")[2]
    room.start(MINSU, "host", "--port", port, **on_windows).fails(1, f"Port {port} is in use")


def test_a_solo_game_is_the_same_on_both(room, on_windows):
    flags = ("--map", "new-york", "--seed", 7, "--auto", "hard", "--level", "hard")
    peers = room.start(MINSU, "solo", *flags, **on_windows), room.start(ZOE, "solo", *flags)
    ours, theirs = (peer.expect("result") for peer in peers)
    assert [peer.finish() for peer in peers] == [0, 0]
    assert ours["audit"] == "ok"
    totals = [[player["total"] for player in result["players"]] for result in (ours, theirs)]
    assert totals[0] == totals[1]
    [verdict] = room.report(MINSU, "verify", next(peers[0].home.glob("games/*")))
    assert verdict["state_hash"] == ours["state_hash"]


@pytest.mark.parametrize("let_go", [False, True])
def test_a_program_that_holds_the_notes_does_not_end_the_game(room, windows, on_windows, let_go):
    minsu = room.host(MINSU, "--players", 2, **on_windows)
    folder = next(minsu.home.glob("games/*"))
    command = [*windows.command, "-c", HOLD, windows_path(folder / "notes.json")]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as scanner:
        assert scanner.stdout.readline().strip() == b"held"
        zoe = room.join(ZOE, minsu.address)
        minsu.turn()
        assert not read_notes(folder).title
        if let_go:
            scanner.communicate()
        play_out(minsu, zoe)
    assert bool(read_notes(folder).title) == read_notes(folder).finished == let_go
    assert not list(folder.glob("*.new"))
