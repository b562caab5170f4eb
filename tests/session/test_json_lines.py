"""`--json`, as a script meets it."""

import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_ttr.ui.line_reader import MAX_LINE
from tests.processes import (
    CODE,
    PATIENCE,
    PROGRAM,
    ROOT,
    TINY_MAP,
    Peer,
    agreed_result,
    eager,
    environment,
)

MANUAL = (ROOT / "docs" / "scripting.md").read_text("utf-8")
BAD_LINES = [
    (b"draw", "not JSON"),
    (b"\xff\xfe\x00{", "not JSON"),
    (b"[1]", "JSON object"),
    (b"[" * 19_000, "not JSON"),
    (b'{"a":' * 900 + b"1" + b"}" * 900, "type"),
    (b"x" * (200 * MAX_LINE), "at most"),
    (b'{"type": "claim", "route": ' + b"9" * 5000 + b"}", "not JSON"),
    ({"type": "fly"}, "type"),
    ({"type": ["draw"]}, "type"),
    ({"type": "claim", "route": True, "pay": {}}, "whole numbers"),
    ({"type": "claim", "route": 999, "pay": {"red": 1}}, "route"),
    ({"type": "claim", "route": 0, "pay": {"gold": 3}}, "colour"),
    ({"type": "claim", "route": 0, "pay": {"red": 30}}, ""),
    ({"type": "draw", "slot": 99}, ""),
    ({"type": "keep", "places": [0]}, ""),
    ({"type": "pass"}, "pass"),
    ({"type": "chat", "text": 7}, "string"),
    ({"type": "chat", "text": "a" * 301}, "300"),
    ({"type": "retire", "name": "Zed"}, "Nobody"),
    ({"type": "retire", "name": "Ann"}, "your own seat"),
    ({"type": "start"}, "lobby"),
]


def on_turn(turn):
    return turn["view"]["phase"] == "turn"


def solo(room, name, *flags):
    return room.start(name, "solo", "--map", TINY_MAP, "--level", "easy", *flags)


def test_scripts_play_a_game_through_bad_lines_and_chat(room):
    ann = room.host("Ann", "--players", 2, "--first", "Ann")
    ann.send({"type": "tickets"})
    ann.expect("refused", "not begun")
    bo = room.join("Bo", ann.address)
    bo.play()
    turn = ann.play_until(on_turn)
    turns = len(ann.said("turn"))

    for line, reason in BAD_LINES:
        ann.send(line)
        assert reason in ann.expect("refused")["reason"], line
    bo.send({"type": "draw", "card": "deck"})
    bo.expect("refused", "not your turn")
    ann.send({"type": "retire", "name": "bo"})
    ann.expect("refused", "within reach")
    assert len(ann.said("turn")) == turns

    bo.send({"type": "chat", "text": "\x1b[2J안녕\u202e <b>"})
    for peer in (ann, bo):
        assert peer.expect("chat", name="Bo")["text"] == "[2J안녕 <b>"
    for number in range(40):
        bo.send({"type": "chat", "text": str(number)})
    bo.expect("refused", "too many")

    ann.answer(turn["legal"][0])
    assert bo.expect("move", seat=0, action=turn["legal"][0])["step"] > 0
    ann.play()
    assert agreed_result(ann, bo)["audit"] == "ok"
    assert len(ann.said("refused")) == len(BAD_LINES) + 2
    assert ann.events[-1]["event"] == "result"

    [started] = bo.said("started")
    assert (started["seat"], started["players"]) == (1, ["Ann", "Bo"])
    assert started["game"] == ann.events[-1]["game"] and Path(started["record"]).is_file()
    steps = [move["step"] for move in ann.said("move")]
    assert steps == sorted(steps)
    own_moves = [move for move in ann.said("move") if move["seat"] == 0]
    assert len(own_moves) == len(ann.said("turn"))
    assert not any("tickets" in move["action"] for move in own_moves)

    for event in ann.events:
        row = re.search(rf"^\| `{event['event']}` .*", MANUAL, re.MULTILINE)[0]
        assert event["event"] == "table" or all(
            f"`{key}`" in row for key in event.keys() - {"event"}
        )
    assert all(f"`{key}`" in MANUAL for key in [*turn["view"], *turn["view"]["seats"][0]])


def test_the_same_seed_and_moves_give_the_same_solo_game(room):
    moves = []

    def noted(turn):
        moves.append(eager(turn))
        return moves[-1]

    first = solo(room, "Ann", "--seed", "7", "--bots", 2)
    first.play(noted)
    result = agreed_result(first)

    again, other = (solo(room, name, "--seed", seed, "--bots", 2) for name, seed in ("A7", "B8"))
    again.send("\r\n".join(map(json.dumps, moves)).encode("utf-8-sig"))
    again.process.stdin.close()
    assert agreed_result(again)["state_hash"] == result["state_hash"]
    assert (again.said("turn"), again.said("move")) == (first.said("turn"), first.said("move"))
    assert other.turn() != first.said("turn")[0]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_solo_opens_no_socket_even_when_resumed_without_its_notes(room):
    def network_sockets(peer):
        proc = Path(f"/proc/{peer.process.pid}")
        rows = [row for kind in ("tcp", "udp") for row in (proc / "net" / kind).open()]
        inodes = {f"socket:[{row.split()[9]}]" for row in rows}
        return inodes & {str(fd.readlink()) for fd in (proc / "fd").iterdir()}

    assert network_sockets(room.host("Bo"))
    ann = solo(room, "Ann")
    turn = ann.play_until(on_turn)
    assert not network_sockets(ann)
    ann.kill()
    Path(ann.expect("started")["record"]).with_name("notes.json").write_text("{")
    ann = room.resume("Ann")
    assert ann.turn() == turn
    assert not network_sockets(ann)


def test_a_script_that_goes_away_is_told_how_to_come_back(room):
    ann = solo(room, "Ann")
    game = ann.expect("started")["game"]
    ann.process.stdin.close()
    ann.fails(1, "Standard input ended", f"ttr-peer resume {game[:8]}")
    assert ann.events[-1] == {"event": "error", "message": ann.errors.strip()}
    [saved] = room.report("Ann", "games")
    assert (saved["game"], saved["finished"]) == (game, False)

    assert agreed_result(room.resume("Ann", game[:8].upper(), "--auto", "easy"))["game"] == game
    room.resume("Ann").fails(1, "no unfinished game")


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_quitting_beside_a_dead_peer_says_how_to_come_back(room):
    ann, bo, cy = room.table("Ann", "Bo", "Cy")
    cy.process.send_signal(signal.SIGSTOP)
    for peer, number in ((ann, signal.SIGTERM), (bo, signal.SIGHUP)):
        peer.send({"type": "chat", "text": "This is queued for Cy."})
        peer.expect("chat", name=peer.started["players"][peer.started["seat"]])
        peer.process.send_signal(number)
        # A session that hung would be given up on after 10 s.
        assert peer.process.wait(9) == 128 + number
        peer.fails(128 + number, f"ttr-peer resume {peer.started['game'][:8]}")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("solo", "--map", "atlantis"), "no map"),
        (("solo", "--bots", "-1"), "--bots"),
        (("solo", "--map", "new-york", "--bots", 4), "2 to 4"),
        (("solo", "--plain"), "not allowed with"),
        (("solo", "--name", "\x1b "), "A name has"),
        (("host", "--players", 1), "2 to 6"),
        (("host", "--players", 2, "--bots", 2), "none for you"),
        (("host", "--port", 70000), "no port"),
        (("host", "--code", " - "), "code is empty"),
        (("join", "127.0.0.1:port", "--code", CODE), "port"),
        (("join", "127.0.0.1:1"), "--code"),
        (("join",), "--no-discovery"),
        (("resume", "feed"), "no saved game"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_wrong_usage_gets_one_sentence_and_status_2(room, words, cause):
    room.start("Ann", *words).fails(2, cause)
    assert not list(room.folder.glob("Ann/games/*"))


def test_flags_before_a_command_are_refused_rather_than_lost(room):
    peer = Peer([*PROGRAM, "--name", "Ann", "solo", "--json"], room.folder)
    room.callback(peer.close)
    peer.fails(2, "after the word solo")


def test_a_home_that_cannot_be_written_gets_one_sentence(room):
    (room.folder / "Ann").write_text("a file, where a folder should be")
    solo(room, "Ann").fails(1, "Can't save", "TTR_PEER_HOME")


@pytest.mark.skipif(sys.platform != "linux", reason="it writes to /dev/full")
def test_output_that_cannot_be_written_gets_one_sentence(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*PROGRAM, "solo", "--map", TINY_MAP, "--json", "--auto", "easy"],
            env=environment(tmp_path),
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            timeout=PATIENCE,
        )
    assert done.returncode == 1
    assert re.fullmatch(r".*No space left.*\n", done.stderr)


def test_the_manuals_script_plays_a_game(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TTR_PEER_HOME", str(tmp_path))
    script = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    exec(script.replace('"ttr-peer"', "*PROGRAM"), {"PROGRAM": PROGRAM})
    assert re.fullmatch(r"\['.+'\]\n", capsys.readouterr().out)


def test_a_taken_port_and_a_table_that_does_not_answer_get_one_sentence(room):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port, address = taken.getsockname()[1], f"127.0.0.1:{deaf.getsockname()[1]}"
        room.start("Ann", "host", "--port", port).fails(1, f"Port {port} is in use")
        room.join("Ann", address).fails(1, address, "firewall")
    assert not list(room.folder.glob("Ann/games/*"))
