"""A seat's folder on a disk that keeps, through a crash, only what was synced.

The files are real, and the real store writes and reopens them.
"""

import os
from contextlib import suppress

import msgspec

from p2p_ttr.store.entry_file import Damage, first_line, framed, read_entries, write_entries
from p2p_ttr.store.game_files import reopen_game, start_game
from p2p_ttr.store.seat_folder import JOURNAL, NOTES, RECORD, SECRETS, SeatFolder


class Disk:
    def __init__(self, path, secrets, roster, rng):
        self.path, self.secrets = path, secrets
        self.record, self.journal = path / RECORD, path / JOURNAL
        self.folder = self.files = self.backup = None
        self._roster, self._rng = roster, rng
        self._writers = {}
        self._unsynced = {self.record: 0, self.journal: 0}  # bytes
        path.mkdir()
        (path / SECRETS).write_bytes(msgspec.json.encode(secrets))

    def open(self, watching):
        self.folder = SeatFolder(self.path)
        if self.files:
            self.files = reopen_game(self.folder, map)
        else:
            self.folder.update(watching=watching)
            self.files = start_game(self.folder, self._roster, map)
        self._writers = {self.record: self.files.record, self.journal: self.files.journal}
        return self.files

    def append(self, path, entry):
        self._writers[path].append(entry)
        self._unsynced[path] += len(framed(entry))

    def sync(self, path):
        self._unsynced[path] = 0

    def close(self):
        for writer in self._writers.values():
            writer.close()
        self.folder.close()

    def lose_power(self):
        """Returns the files that lost something."""
        self.close()
        shortened = []
        for path, size in self._unsynced.items():
            if lost := size and self._rng.choice((size, size, self._rng.randint(0, size))):
                os.truncate(path, path.stat().st_size - lost)
                shortened.append(path)
            self._unsynced[path] = 0
        return shortened

    def damage(self, path):
        """Flips a bit, most often near the end. One file always keeps the header."""
        rng, data = self._rng, bytearray(path.read_bytes() if path.exists() else b"")
        header = len(first_line("journal") + framed(self._roster.raw))
        start = header if path == self.journal else 0
        if len(data) <= start:
            return
        if path == self.record and rng.random() < 0.15:
            path.unlink()
            return
        data[-1 - int((len(data) - start) * rng.random() ** 4)] ^= 1 << rng.randrange(8)
        path.write_bytes(data)

    def cut_record(self, steps):
        """Leaves a sound record of that many entries at most, after its header."""
        entries = []
        with suppress(Damage):
            entries.extend(read_entries(self.record, "record"))
        write_entries(self.record, "record", [self._roster.raw, *entries[1 : 1 + steps]])

    def empty_journal(self):
        write_entries(self.journal, "journal", [self._roster.raw])

    def back_up(self):
        paths = (self.record, self.journal, self.path / NOTES)
        self.backup = {path: path.read_bytes() for path in paths}

    def restore_backup(self):
        for path, data in self.backup.items():
            path.write_bytes(data)
