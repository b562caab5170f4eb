"""A disk that is full or read-only stops play with a sentence, before anything unsaved is sent."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from p2p_ttr.client.news import NewsLog
from p2p_ttr.session.plans import Setup
from p2p_ttr.session.running_game import RunningGame
from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.store.entry_file import EntryWriter, Torn, read_entries, write_entries
from p2p_ttr.store.game_files import start_game
from p2p_ttr.store.settings import remember_name, remembered_name
from p2p_ttr.wire.codec import unpack
from p2p_ttr.wire.messages import Batch, StepBody
from tests.store.saved import new_folder, reopened, save_seat
from tests.table.party import Party

resource = pytest.importorskip("resource", reason="these limits are those of POSIX")
FULL = Path("/dev/full")
NOBODY = 65534


@contextmanager
def files_up_to(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Modes don't bind root, so root becomes another user meanwhile."""
    paths, user = [folder, *folder.rglob("*")], os.geteuid()
    for path in paths:
        path.chmod(0o555 if path.is_dir() else 0o444)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o700)


@pytest.mark.parametrize("full", [False, True])
@pytest.mark.skipif(not FULL.exists(), reason="there is no /dev/full")
def test_a_message_is_sent_only_once_it_is_saved(full, fast, home):
    party, sent = Party(), []
    folder = new_folder(party.ann)
    files = start_game(folder, party.roster, map)
    if full:
        files.journal.close()
        files.journal = EntryWriter(FULL)

    def send(_, frame):
        for raw in unpack(frame, Batch).messages:
            if isinstance(party.roster.open(raw)[1], StepBody):
                sent.append(raw in read_entries(folder.journal, "journal"))

    with closing(RunningGame(folder, files, Setup(), NewsLog(), send, lambda: None)) as match:
        if full:
            with pytest.raises(CannotSave, match="No space left"):
                match.answer()
        else:
            match.answer()
    assert sent == ([] if full else [True, True])


def test_nothing_is_written_after_an_entry_that_did_not_fit(tmp_path):
    path = tmp_path / "record.ttr"
    write_entries(path, "record", [b"header"])
    with closing(EntryWriter(path)) as writer:
        with pytest.raises(CannotSave), files_up_to(100):
            writer.append(bytes(500))
        with pytest.raises(CannotSave):
            writer.append(bytes(500))
    with pytest.raises(Torn):
        list(read_entries(path, "record"))


def test_a_file_that_cant_be_replaced_stays_as_it_was(tmp_path):
    write_whole(tmp_path / "notes.json", b"old")
    with pytest.raises(CannotSave), files_up_to(100):
        write_whole(tmp_path / "notes.json", bytes(500))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"notes.json": b"old"}


def test_a_read_only_home_can_be_read_but_not_played_in(fast, command, monkeypatch):
    party = Party().finish()
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("TTR_PEER_HOME", home)
        folder = save_seat(party.ann)
        remember_name("Ann")
        verdict = command("verify", folder)
        with read_only(Path(home)):
            assert command("verify", folder) == verdict
            remember_name("Bob")
            assert remembered_name() == "Ann"
            with pytest.raises(CannotSave, match="make the folder writable"):
                new_folder(party.bob)
            with pytest.raises(CannotSave, match="make the folder writable"), reopened(folder):
                pass


def test_a_game_stops_when_the_disk_fills_and_is_resumed_to_its_end(home):
    def run(*words, **options):
        command = [sys.executable, "-B", "-m", "p2p_ttr", *words, "--auto", "easy", "--json"]
        return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (25_000, 25_000))

    stopped = run("solo", "--map", "new-york", "--seed", "1", "--level", "easy", preexec_fn=limit)
    assert stopped.returncode == 1 and '"move"' in stopped.stdout
    assert stopped.stderr.startswith(f"Can't save {home}") and stopped.stderr.count("\n") == 1
    resumed = run("resume")
    assert resumed.returncode == 0, resumed.stderr
    assert json.loads(resumed.stdout.splitlines()[-1])["audit"] == "ok"
