"""Pipes, NUL, child processes, and files that another program holds, as Windows has them."""

import json
import subprocess
import sys

import pytest

from p2p_ttr.store.entry_file import write_entries
from tests.processes import ONLY_HERE, PATIENCE, TINY_MAP, environment
from tests.windows.wine import windows_path

pytestmark = pytest.mark.full
# Runs the program with its output in a pipe of Windows' own, which nobody reads.
WITH_CLOSED_PIPE = """
import subprocess, sys
child = subprocess.Popen([sys.executable, "-m", "p2p_ttr", *sys.argv[1:]], stdout=subprocess.PIPE)
child.stdout.close()
sys.exit(child.wait())
"""
# Runs the program with a real NUL for each stream that is named.
WITH_NUL = """
import subprocess, sys
streams = dict.fromkeys(sys.argv[1].split(), subprocess.DEVNULL)
sys.exit(subprocess.call([sys.executable, "-m", "p2p_ttr", *sys.argv[2:]], **streams))
"""
HOLDING = """
import _winapi, sys, threading
from pathlib import Path
from p2p_ttr.store import disk, entry_file, seat_folder
path = Path(sys.argv[1])
def hold(path, seconds=None):
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    if seconds:
        threading.Timer(seconds, _winapi.CloseHandle, [handle]).start()
def attempt(deed):
    try:
        print(deed())
    except disk.Failure as failure:
        print(failure)
"""


@pytest.fixture
def run(windows, tmp_path):
    def run(*words):
        command = [*windows.command, *map(str, words)]
        done = subprocess.run(
            command, input=b"", capture_output=True, env=environment(tmp_path), timeout=PATIENCE
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.mark.parametrize(
    "words", [("maps", "show", "usa"), ("solo", "--map", TINY_MAP, "--auto", "easy", "--json")]
)
def test_a_closed_pipe_ends_it_in_silence(run, words):
    assert run("-c", WITH_CLOSED_PIPE, *words) == (1, "", "")


def test_output_can_go_to_nul(run):
    assert run("-c", WITH_NUL, "stdout", "maps", "show", "usa") == (0, "", "")


def test_nul_is_taken_for_no_screen_and_no_keyboard(run):
    words = ("solo", "--map", TINY_MAP, "--auto", "easy", "--name", "민수")
    status, _, errors = run("-c", WITH_NUL, "stdin stdout", *words)
    assert (status, errors) == (0, "")


def test_a_file_that_is_held_for_a_moment_is_waited_for(run, tmp_path):
    write_entries(tmp_path / "journal.ttr", "journal", [b"old"])
    script = """
hold(path, 0.3); print(list(entry_file.read_entries(path, "journal")))
hold(path, 0.3); entry_file.write_entries(path, "journal", [b"new"])
hold(path, 0.3); writer = entry_file.EntryWriter(path); writer.append(b"more"); writer.close()
print(list(entry_file.read_entries(path, "journal")))
"""
    status, said, errors = run("-c", HOLDING + script, windows_path(tmp_path / "journal.ttr"))
    assert (status, said.splitlines()) == (0, ["[b'old']", "[b'new', b'more']"]), errors


def test_a_file_that_stays_held_is_not_taken_for_damaged(run, tmp_path):
    for name in ("journal.ttr", "secrets.json", "notes.json"):
        (tmp_path / name).write_text("{}")
    script = """
for file in path.glob("*.*"): hold(file)
attempt(lambda: list(entry_file.read_entries(path / "journal.ttr", "journal")))
attempt(lambda: disk.write_whole(path / "journal.ttr", b""))
attempt(lambda: seat_folder.read_secrets(path))
attempt(lambda: seat_folder.read_notes(path).doubtful)
"""
    status, said, errors = run("-c", HOLDING + script, windows_path(tmp_path))
    *refusals, doubtful = said.splitlines()
    assert (status, doubtful) == (0, "True"), errors
    assert ["Close any program that has it open" in line for line in refusals] == [True] * 3


def test_an_arena_runs_workers_and_outside_programs(run, room):
    def words(python):
        outsider = f'"{python}" -m p2p_ttr bot --level easy'
        size = "--games", 2, "--jobs", 2, "--timeout", 120  # Wine is slow to start a program
        return "arena", "easy", outsider, "--map", TINY_MAP, *size

    python = run("-c", "import sys; print(sys.executable)")[1].strip()
    status, said, errors = run("-m", "p2p_ttr", *words(python), "--json")
    assert status == 0 and "forfeit" not in errors, errors
    *on_linux, _standings = room.report("linux", *words(sys.executable))
    assert len(on_linux) == 2
    assert list(map(json.loads, said.splitlines()[:-1])) == on_linux


def test_ctrl_break_unwinds_a_lobby(run, tmp_path):
    script = """
import signal, sys, threading, time
from p2p_ttr.cli import main
from p2p_ttr.store.home import games_dir
def interrupt():
    while not list(games_dir().glob("*/notes.json")):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGBREAK)
threading.Thread(target=interrupt, daemon=True).start()
sys.exit(main())
"""
    assert run("-c", script, "host", "--json", "--port", 0, *ONLY_HERE)[0] == 149
    assert not list(tmp_path.glob("games/*"))


def test_windows_is_asked_for_its_language(run):
    asking = "from p2p_ttr.catalogues import system; print(system._windows_language_id())"
    status, said, _ = run("-c", asking)
    assert status == 0 and int(said) > 0
    assert "使い方" in run("-m", "p2p_ttr", "games", "--lang", "ja", "--help")[1]
