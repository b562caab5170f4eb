"""Games that were saved in format 1 must open in every later version. Never make these anew."""

import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from p2p_ttr.store.seat_folder import read_notes
from p2p_ttr.store.settings import remembered_name
from tests.store.format1.make_samples import answer, next_event, play, program

SAMPLES = Path(__file__).with_name("format1")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
RECORDS = {"finished": "finished/bob/record.ttr", "retired": "retired.ttr"}
KEPT_KEYS = ("game", "state_hash", "audit", "winners", "split", "retired")


def facts(result):
    return [result[key] for key in KEPT_KEYS], [player["total"] for player in result["players"]]


def install(home, game):
    for name in "ann", "bob":
        shutil.copytree(SAMPLES / game / name, home / "games" / f"{game}-{name}")


def move_to_free_ports(home):
    """The saved ones may belong to another program by now."""
    folders = list((home / "games").iterdir())
    saved = [read_notes(folder) for folder in folders]
    with ExitStack() as stack:
        free = {
            str(port): stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for notes in saved
            for port in (notes.mesh_port, notes.door_port)
        }
    for path in (folder / "notes.json" for folder in folders):
        text = re.sub(r"(?<=[:,])\d{4,5}\b", lambda port: str(free[port[0]]), path.read_text())
        path.write_text(text)


@pytest.mark.parametrize("name", RECORDS)
def test_a_finished_game_is_verified_and_replayed(name, command):
    status, out, _ = command("verify", SAMPLES / RECORDS[name], "--json")
    assert (status, facts(json.loads(out))) == (0, facts(EXPECTED[name]))
    status, out, _ = command("replay", SAMPLES / RECORDS[name], "--json")
    *frames, result = map(json.loads, out.splitlines())
    assert (status, facts(result)) == (0, facts(EXPECTED[name]))
    assert len(frames) > 20 and None not in frames[-1]["hands"]


def test_the_games_are_listed(command, home):
    install(home, "finished")
    install(home, "unfinished")
    games = [json.loads(line) for line in command("games", "--json")[1].splitlines()]
    assert sorted((game["name"], game["finished"], game["map"]) for game in games) == [
        (name, finished, "New York") for name in ("Ann", "Bob") for finished in (False, True)
    ]
    assert {game["game"] for game in games if game["finished"]} == {EXPECTED["finished"]["game"]}


def test_the_unfinished_game_is_resumed_and_played_to_its_end(command, home):
    install(home, "unfinished")
    assert "ends before the game does" in command("verify", home / "games/unfinished-ann")[2]
    move_to_free_ports(home)
    with (
        ThreadPoolExecutor(2) as threads,
        program(home, "resume", "--name", "Bob") as bob,
        program(home, "resume", "--name", "Ann") as ann,
    ):
        turn = threads.submit(next_event, ann, "turn").result(300)
        assert {key: turn["view"][key] for key in EXPECTED["unfinished"]} == EXPECTED["unfinished"]
        answer(ann, turn["legal"][0])
        endings = [threads.submit(play, process) for process in (ann, bob)]
        results = [ending.result(300) for ending in endings]
        assert (ann.wait(300), bob.wait(300)) == (0, 0)
    assert results[0] == results[1] and (results[0]["audit"], results[0]["retired"]) == ("ok", [])
    status, out, _ = command("verify", results[0]["game"], "--json")
    assert (status, facts(json.loads(out))) == (0, facts(results[0]))


def test_the_settings_are_read(home):
    home.mkdir()
    shutil.copy(SAMPLES / "settings.toml", home)
    assert remembered_name() == "Zoë"
