"""Games that the first release saved, on every board, open in every later one."""

import json
import shutil
import socket
from contextlib import ExitStack

import pytest

from tests.processes import ONLY_HERE, Room, agreed_result
from tests.released import commands
from tests.released.engine_games import BOARDS
from tests.released.pins import SAMPLES, assert_events_kept, assert_kept, load

GAMES = (*BOARDS, "usa-big-cities")
REPORTS = load("reports.json.xz")
THREE = {"Ann": "three-ann", "Bob": "three-bob", "Zoë": "three-zoe"}


def install(home, game):
    return shutil.copytree(SAMPLES / "games" / game, home / "games" / game)


def move_to_free_ports(folders):
    """The saved ones may belong to another program by now."""
    notes = {f / "notes.json": json.loads((f / "notes.json").read_bytes()) for f in folders}
    with ExitStack() as stack:
        free = {
            each[key]: stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for each in notes.values()
            for key in ("mesh_port", "door_port")
        }

    def moved(value):
        if isinstance(value, dict):
            return {key: moved(each) for key, each in value.items()}
        return list(map(moved, value)) if isinstance(value, list) else free.get(value, value)

    for path, each in notes.items():
        path.write_text(json.dumps(moved(each)), encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
def test_a_finished_game_is_verified_replayed_and_scored_the_same(name, home):
    record = install(home, f"finished-{name}") / "record.ttr"
    verified = commands.report(home, "verify", record)
    assert_kept(REPORTS[f"verify finished-{name}"], verified)
    assert verified["lines"][0]["valid"]
    replayed = commands.report(home, "replay", record)
    assert_events_kept(REPORTS[f"replay finished-{name}"]["lines"], replayed["lines"])
    assert replayed["status"] == 0
    words = load(f"solo/{name}.json.xz")["words"]
    result = REPORTS[f"verify finished-{name}"]["lines"][0]
    assert_kept(REPORTS[f"score {name}"], commands.score(home, result, words))


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_an_unfinished_record_is_refused_the_same(command, home):
    record = install(home, "unfinished-london") / "record.ttr"
    assert_kept(REPORTS[f"{command} unfinished-london"], commands.report(home, command, record))


def test_all_the_games_are_listed(home):
    shutil.copytree(SAMPLES / "games", home / "games")
    old, new = (
        {f"{line['game']} {line['name']}": line for line in report["lines"]}
        for report in (REPORTS["games"], commands.report(home, "games"))
    )
    assert len(old) == len(new) == 2 * len(GAMES) + len(THREE)
    assert_kept(old, new)


@pytest.mark.parametrize("name", GAMES)
def test_an_unfinished_game_resumes_at_the_same_turn(name, home):
    install(home, f"unfinished-{name}")
    old, new = load(f"resumed/{name}.json.xz"), commands.transcript(home, ["resume", *ONLY_HERE])
    assert_events_kept(old["events"], new["events"])
    assert new["status"] == old["status"]


@pytest.mark.parametrize("name", ["london", "new-york", "europe"])
def test_an_unfinished_game_is_played_to_its_end(name, home):
    folder = install(home, f"unfinished-{name}")
    ended = commands.transcript(home, ["resume", "--auto", "easy", *ONLY_HERE])
    [result] = [event for event in ended["events"] if event["event"] == "result"]
    assert (ended["status"], result["audit"]) == (0, "ok")
    [verified] = commands.report(home, "verify", folder / "record.ttr")["lines"]
    assert (verified["valid"], verified["state_hash"]) == (True, result["state_hash"])


def test_three_peers_resume_and_finish(tmp_path):
    old = load("resumed/three.json.xz")
    move_to_free_ports([install(tmp_path / name, game) for name, game in THREE.items()])
    with Room(tmp_path) as room:
        peers = [room.resume(name) for name in THREE]
        assert_kept(old["turn"], peers[0].turn())
        for peer in peers:
            peer.play()
        result = agreed_result(*peers)
    assert (result["game"], result["audit"], result["retired"]) == (old["game"], "ok", [])
    [verified] = commands.report(tmp_path / "Zoë", "verify", old["game"])["lines"]
    assert (verified["valid"], verified["state_hash"]) == (True, result["state_hash"])
