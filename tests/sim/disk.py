"""A seat's folder on a disk that keeps, through a crash, only what was synced.

The files are real, and the real store writes and reopens them.
"""

import os

from msgspec.structs import replace

from p2p_ttr.store.entry_file import first_line, framed
from p2p_ttr.store.game_files import reopen_game, start_game
from p2p_ttr.store.seat_folder import JOURNAL, RECORD, Notes


class Disk:
    """Stands in for a `SeatFolder`."""

    def __init__(self, path, secrets, roster, rng):
        self.path, self.secrets = path, secrets
        self.notes = Notes(watching=all(m.link_key != secrets.link for m in roster.members))
        self.record, self.journal = path / RECORD, path / JOURNAL
        self.files = None
        self._roster, self._rng = roster, rng
        self._unsynced = {self.record: 0, self.journal: 0}  # bytes

    def update(self, **changes):
        self.notes = replace(self.notes, **changes)

    def save_notes(self):
        """Notes are never lost here."""

    def open(self):
        if self.files:
            self.files = reopen_game(self, map)
        else:
            self.files = start_game(self, self._roster, map)
        return self.files

    def append(self, path, entry):
        (self.files.record if path == self.record else self.files.journal).append(entry)
        self._unsynced[path] += len(framed(entry))

    def sync(self, path):
        self._unsynced[path] = 0

    def lose_power(self):
        """Returns the files that lost something."""
        self.files.close()
        shortened = []
        for path, size in self._unsynced.items():
            if lost := size and self._rng.choice((size, size, self._rng.randint(0, size))):
                os.truncate(path, path.stat().st_size - lost)
                shortened.append(path)
            self.sync(path)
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
