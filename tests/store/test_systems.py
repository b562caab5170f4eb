"""A Mac's disk, and notes that can't be saved, staged here. Held files are in tests/windows."""

import errno
import os
import sys
from contextlib import closing

import pytest

from p2p_ttr.store.disk import CannotSave, write_whole
from p2p_ttr.store.entry_file import EntryWriter
from p2p_ttr.store.home import games_dir
from p2p_ttr.store.seat_folder import NOTES, Notes, SeatFolder, Secrets, read_notes
from tests.store.saved import flip_byte, reopened, save_seat
from tests.table.party import Party

F_FULLFSYNC = 51


@pytest.fixture
def mac(monkeypatch):
    """Starts logging syncs, on a disk that answers a full one with `refusal`."""
    fcntl = pytest.importorskip("fcntl")

    def start(refusal=0):
        def control(_, command):
            calls.append(command)
            if refusal:
                raise OSError(refusal, os.strerror(refusal))

        calls = []
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", F_FULLFSYNC, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", control)
        monkeypatch.setattr(os, "fsync", lambda _: calls.append("fsync"))
        return calls

    return start


@pytest.mark.parametrize(
    ("refusal", "each"), [(0, [F_FULLFSYNC]), (errno.ENOTSUP, [F_FULLFSYNC, "fsync"])]
)
def test_a_mac_syncs_past_the_drives_cache_where_it_can(tmp_path, mac, refusal, each):
    calls = mac(refusal)
    write_whole(tmp_path / "journal.ttr", b"")
    with closing(EntryWriter(tmp_path / "journal.ttr")) as writer:
        writer.append(b"move")
        writer.sync()
    assert calls == each * 3  # the file, its folder and the entry


def test_a_failed_sync_on_a_mac_is_reported(tmp_path, mac):
    mac(errno.EIO)
    with pytest.raises(CannotSave):
        write_whole(tmp_path / "journal.ttr", b"")


def block_notes(folder):
    (folder / NOTES).unlink()
    (folder / NOTES).mkdir()


def test_notes_that_cant_be_saved_are_kept_for_later(home):
    with closing(SeatFolder.create(Secrets.new("code"), Notes(name="Ann"))) as folder:
        block_notes(folder.path)
        folder.update(title="USA")
        folder.update(finished=True)
        (folder.path / NOTES).rmdir()
    assert read_notes(folder.path) == Notes(name="Ann", title="USA", finished=True)


def test_a_damaged_journal_is_not_mended_until_the_doubt_is_saved(fast, home):
    folder = save_seat(Party().finish().ann)
    flip_byte(folder / "journal.ttr", -1)
    damaged = (folder / "journal.ttr").read_bytes()
    block_notes(folder)
    with pytest.raises(CannotSave), reopened(folder):
        pass
    assert (folder / "journal.ttr").read_bytes() == damaged


def test_a_home_may_be_set_with_quotes(tmp_path, monkeypatch):
    monkeypatch.setenv("TTR_PEER_HOME", f'"{tmp_path}" ')
    assert games_dir() == tmp_path / "games"
