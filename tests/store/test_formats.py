"""Games that were saved in any format must open in every later version. Never make these anew."""

import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest

from p2p_ttr.store.game_files import read_headers
from p2p_ttr.store.seat_folder import read_notes
from p2p_ttr.store.settings import remembered_name
from p2p_ttr.wire.headers import LATEST_PROTOCOL, read_header
from tests.store.make_samples import answer, next_event, play, program

FORMATS = sorted(Path(__file__).parent.glob("format*/"))
RECORDS = {
    "finished": "finished/bob/record.ttr",
    "retired": "retired.ttr",
    "handed over": "handed-over.ttr",
    "terms": "terms.ttr",
}
KEPT_KEYS = ("game", "state_hash", "audit", "winners", "split", "retired")


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def samples(request):
    return request.param


def expected(samples):
    return json.loads((samples / "expected.json").read_text(encoding="utf-8"))


def facts(result):
    return [result[key] for key in KEPT_KEYS], [player["total"] for player in result["players"]]


def install(samples, home, game):
    for name in "ann", "bob":
        shutil.copytree(samples / game / name, home / "games" / f"{game}-{name}")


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


def test_every_format_has_samples():
    numbers = [read_header(next(read_headers(each / "finished/ann"))).protocol for each in FORMATS]
    assert numbers == list(range(1, LATEST_PROTOCOL + 1))


@pytest.mark.parametrize(
    ("samples", "name"),
    [
        pytest.param(folder, name, id=f"{folder.name} {name}")
        for folder in FORMATS
        for name in RECORDS
        if name in expected(folder)
    ],
)
def test_a_finished_game_is_verified_and_replayed(samples, name, command):
    status, out, _ = command("verify", samples / RECORDS[name], "--json")
    assert (status, facts(json.loads(out))) == (0, facts(expected(samples)[name]))
    status, out, _ = command("replay", samples / RECORDS[name], "--json")
    *frames, result = map(json.loads, out.splitlines())
    assert (status, facts(result)) == (0, facts(expected(samples)[name]))
    assert len(frames) > 20 and None not in frames[-1]["hands"]


def test_the_games_are_listed(samples, command, home):
    install(samples, home, "finished")
    install(samples, home, "unfinished")
    games = [json.loads(line) for line in command("games", "--json")[1].splitlines()]
    assert sorted((game["name"], game["finished"], game["map"]) for game in games) == [
        (name, finished, "New York") for name in ("Ann", "Bob") for finished in (False, True)
    ]
    finished = expected(samples)["finished"]["game"]
    assert {game["game"] for game in games if game["finished"]} == {finished}


def test_the_unfinished_game_is_resumed_and_played_to_its_end(samples, command, home):
    install(samples, home, "unfinished")
    assert "ends before the game does" in command("verify", home / "games/unfinished-ann")[2]
    move_to_free_ports(home)
    with (
        ThreadPoolExecutor(2) as threads,
        program(home, "resume", "--name", "Bob") as bob,
        program(home, "resume", "--name", "Ann") as ann,
    ):
        turn = threads.submit(next_event, ann, "turn").result(300)
        held = expected(samples)["unfinished"]
        assert {key: turn["view"][key] for key in held} == held
        answer(ann, turn["legal"][0])
        endings = [threads.submit(play, process) for process in (ann, bob)]
        results = [ending.result(300) for ending in endings]
        assert (ann.wait(300), bob.wait(300)) == (0, 0)
    assert results[0] == results[1] and (results[0]["audit"], results[0]["retired"]) == ("ok", [])
    status, out, _ = command("verify", results[0]["game"], "--json")
    assert (status, facts(json.loads(out))) == (0, facts(results[0]))


def test_the_settings_are_read(samples, home):
    home.mkdir()
    shutil.copy(samples / "settings.toml", home)
    assert remembered_name() == "Zoë"
