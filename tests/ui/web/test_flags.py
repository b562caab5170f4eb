"""`--web` on real processes, with a client in place of the browser."""

import json
import socket
import stat
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from p2p_ttr.ui.browser import launch_browser
from tests.processes import PATIENCE, PROGRAM, ROOT, TINY_MAP, Room, eager, environment
from tests.ui.plain.process import Person
from tests.ui.screen.players import hurried
from tests.ui.web.served import RawTab

WEB = ("--web", "--no-open", "--web-port", 0)
SOLO = ("solo", "--map", TINY_MAP, "--level", "easy", "--seed", 1)


@pytest.fixture
def room(tmp_path):
    with Room(tmp_path) as room:
        yield room


def test_a_stale_turn_is_refused_and_the_open_one_is_taken(room):
    ann = room.start("Ann", *SOLO)
    first = ann.turn()
    ann.answer(eager(first) | {"turn": first["id"]})
    second = ann.turn()
    assert second["id"] != first["id"]
    for wrong in (first["id"], str(second["id"])):
        ann.send(eager(second) | {"turn": wrong})
        ann.expect("refused", "not the open turn")
    ann.play(lambda turn: eager(turn) | {"turn": turn["id"]})
    ann.expect("result")
    assert (ann.finish(), ann.said("turn_closed"), len(ann.said("refused"))) == (0, [], 2)


def test_it_outlives_its_input_and_the_result(room):
    ann = room.start("Ann", *SOLO, *WEB, "--auto", "easy")
    ann.process.stdin.close()
    url = ann.expect("web")["url"]
    ann.expect("result")
    with RawTab(url) as tab:
        tab.until(lambda _: tab.parts.get("title"))
    ann.process.terminate()
    assert ann.finish() == 143


def test_resume_brings_back_each_seat_s_own_link(room, tmp_path):
    host = room.host("Ann", "--players", 2, *WEB)
    peers = {"Ann": host, "Bo": room.join("Bo", host.address, *WEB, home="Ann")}
    links = {name: peer.expect("web")["url"] for name, peer in peers.items()}
    for peer in peers.values():
        peer.turn()
    for peer in peers.values():
        peer.kill()
    assert len({urlsplit(link).path for link in links.values()}) == 2
    kept = list(tmp_path.glob("Ann/games/*/page.json"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in kept] == [0o600] * 2
    for name in ("Bo", "Ann"):
        again = room.resume(name, "--web", "--no-open", home="Ann")
        assert again.expect("web")["url"] == links[name]


def test_a_plan_that_fails_ends_the_process(room):
    room.resume("Ann", *WEB).fails(1, "no unfinished game")


def test_a_busy_port_says_what_to_do(room):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        room.start("Ann", *SOLO, "--web", "--web-port", port).fails(1, str(port), "--web-port")


def test_alone_it_prints_the_link_and_says_when_there_is_no_browser(tmp_path):
    bare = environment(tmp_path) | {"PATH": "", "BROWSER": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    command = [*PROGRAM, *map(str, SOLO), "--web", "--web-port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=bare, text=True, **pipes) as process:
        try:
            url = process.stdout.readline().split()[-1]
            trouble = next(line for line in process.stdout if "No browser" in line)
            assert url.startswith("http://127.0.0.1:") and url in trouble
        finally:
            process.terminate()
        assert "resume" in process.communicate(timeout=PATIENCE)[0]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system has a browser")
@pytest.mark.parametrize(("name", "started"), [("lynx", False), ("w3m", False), ("fox", True)])
def test_no_text_browser_is_started(name, started, tmp_path, monkeypatch):
    (program := tmp_path / name).write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    program.chmod(0o700)
    given = {
        "PATH": tmp_path,
        "BROWSER": name,
        "TERM": "xterm",
        "DISPLAY": "",
        "WAYLAND_DISPLAY": "",
    }
    for variable, value in given.items():
        monkeypatch.setenv(variable, str(value))
    assert launch_browser("http://127.0.0.1:1/") is started
    assert (tmp_path / "opened").exists() is started


def test_plain_gives_the_link_when_asked(tmp_path):
    with Person(tmp_path, *SOLO, *WEB[1:]) as ann:
        ann.type("web")
        url = ann.hear(r"browser at (\S+)")[1]
        with RawTab(url) as tab:
            tab.until(lambda _: tab.parts.get("title"))


def test_no_server_is_loaded_unless_it_is_wanted(tmp_path):
    code = "import sys; from p2p_ttr.cli import main; main(); print(list(sys.modules))"
    words = [*map(str, SOLO), "--json", "--auto", "easy"]
    done = subprocess.run(
        [sys.executable, "-c", code, *words], env=environment(tmp_path), capture_output=True
    )
    *_, result, modules = done.stdout.decode().splitlines()
    assert json.loads(result)["event"] == "result"
    assert not [name for name in ("uvicorn", "starlette", "jinja2") if f"'{name}'" in modules]


FINISHED = ROOT / "tests/released/samples/games/finished-london/record.ttr"


def test_a_replay_in_the_terminal_opens_in_the_page(tmp_path):
    with hurried("replay", FINISHED, *WEB[1:], home=tmp_path) as me:
        me.see("Move 0 of")
        me.press("w")
        with RawTab(me.see(r"http://\S+/")[0]) as tab:
            tab.until("Move 0 of").ask("quit")
            tab.until("Host a table").ask("quit")
            assert me.finish() == 0


def test_a_background_job_goes_on_serving(tmp_path):
    in_background = ("bash", "-mc", '"$@" & wait $!', "bash")
    with hurried("replay", FINISHED, *WEB, home=tmp_path, prefix=in_background) as me:
        with RawTab(me.see(r"http://\S+/")[0]) as tab:
            tab.until("Move 0 of").ask("quit")
            tab.until("Host a table").ask("quit")
            assert me.finish() == 0
        assert "press Enter" not in me.text
